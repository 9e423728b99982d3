package classify

import (
	"iter"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	// A longer sentence is read in windows that overlap by a cue's reach.
	windowTokens = 200
	// maxLeadTokens bounds how much of a list's introduction each item inherits.
	maxLeadTokens = 40
	// A sentence this short is taken as the title of those that follow.
	maxTitleTokens = 7
)

// A passage is a sentence, or a window of a long one, after the words that introduce it.
type passage struct {
	sentence   *doc.Sentence
	index      int
	tokens     []token
	leadTokens int
	title      []token
}

var listItem = rx.New(`^(?:\(?(?:[a-zA-Z]|[ivx]+|\d{1,2})\)|[a-z]|\d+(?:\.\d+)+\.? [a-z])`)

// passages yields the sentences in order. An item of a list starts with the end
// of its introduction, which often holds the "shall not" that governs it.
// A passage's tokens last until the next is yielded.
func (v *vocabulary) passages(sentences []doc.Sentence) iter.Seq[passage] {
	return func(yield func(passage) bool) {
		var lead, title, own, joined []token
		for i := range sentences {
			s := &sentences[i]
			own = v.appendTokens(own[:0], s.Lower)
			continues := i > 0 && (s.Block == sentences[i-1].Block || s.Lead != "" || listItem.Match(s.Text[:min(len(s.Text), 16)]))
			if !continues {
				lead = nil
			}
			for from := 0; from == 0 || from+reach < len(own); from += windowTokens - reach {
				window := own[from:min(len(own), from+windowTokens)]
				if len(lead) > 0 {
					joined = append(append(joined[:0], lead...), window...)
					window = joined
				}
				if !yield(passage{s, i, window, len(lead), title}) {
					return
				}
			}
			switch {
			case strings.HasSuffix(s.Text, ":") || strings.HasSuffix(s.Text, "："):
				lead = introduction(own)
			case len(own) > 1 && len(own) <= maxTitleTokens:
				title = append(title[:0], own...)
			}
		}
	}
}

func introduction(own []token) []token {
	lead := slices.Clone(own[max(0, len(own)-maxLeadTokens):])
	for i := range lead {
		lead[i].offset = 0
	}
	return lead
}
