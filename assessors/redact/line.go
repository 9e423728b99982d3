package redact

import (
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// Reach is how many bytes ahead of a line bear on what is found in it, apart from a key's header.
const Reach = 256

// FindInLine returns what [Find] gives for one line of a text in which no line
// is an [OpensKey] one. before returns the text ahead of the line, or at least
// its last [Reach] bytes; most lines do not need it.
func FindInLine(line string, before func() string) []Match {
	return merge(inLine(line, before))
}

// A line is read for a kind of credential only when it holds that kind's cue.
const (
	openingCue = 1 << iota
	prefixCue
	subjectCue
)

var cues = sync.OnceValue(func() *rx.Strainer {
	prefixes := make([]string, 0, 3*len(issuers))
	for i := range issuers {
		prefixes = slices.AppendSeq(prefixes, strings.SplitSeq(issuers[i].prefixes, " "))
	}
	return rx.NewStrainer(strings.Fields(openings), prefixes, strings.Fields(subjects))
})

// inLine returns a line's credentials, other than a key's body, in no order.
func inLine(line string, before func() string) []Match {
	text := cursor.Unindented(line)
	if len(text) < len("://:a@") { // the shortest that holds one
		return nil
	}
	var matches []Match
	cued := cues().In(text)
	if cued&openingCue != 0 {
		matches = bareKeys(line)
	}
	if cued&prefixCue != 0 {
		matches = append(matches, tokens(line)...)
	}
	if at := newOperators(line); at.colon < len(line) || at.equals < len(line) {
		if at.colon < len(line) {
			matches = append(matches, addresses(line, at.colon)...)
		}
		if first := at.nextSecret(0); first < len(line) {
			ahead := before()
			ahead = ahead[max(0, len(ahead)-Reach):]
			matches = appendAt(matches, assignments(ahead+line, len(ahead)+first), -len(ahead))
		}
	}
	if cued&subjectCue != 0 {
		matches = append(matches, phrases(line)...)
	}
	return matches
}

// appendAt adds matches that were found in a text that starts at offset.
func appendAt(matches, found []Match, offset int) []Match {
	for _, m := range found {
		m.Start, m.End = m.Start+offset, m.End+offset
		matches = append(matches, m)
	}
	return matches
}

// indexFrom returns the offset of the first c from i on, or the length of text.
func indexFrom(text string, i int, c byte) int {
	if n := strings.IndexByte(text[i:], c); n >= 0 {
		return i + n
	}
	return len(text)
}
