// Package prose judges the tone and quality of writing in English, Japanese and
// Chinese. Its findings only inform, and it never says who wrote a text.
package prose

import (
	"slices"
	"strings"
	"unicode"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/prose/filler"
	"github.com/edagent/ed-agent/assessors/rule"
)

// Rules returns the rules of this package.
func Rules() []rule.Rule {
	return []rule.Rule{fillerWord, stockPhrase, formulaicStructure, assistantResidue, mannerism, unquantifiedBenefit}
}

// A passage is one of the author's new sentences.
type passage struct {
	*doc.Sentence
	file *doc.File
	// own is the sentence in lower case, without quotations and code.
	own    string
	filler []filler.Match
}

var passages = rule.NewMemo(func(p *rule.Pass) []passage {
	var all []passage
	for _, f := range p.Doc.Files {
		if f.Role != doc.RoleDocs {
			continue
		}
		sentences := f.Sentences()
		all = slices.Grow(all, len(sentences))
		for block := range blocksOf(sentences) {
			if !slices.ContainsFunc(block, func(s doc.Sentence) bool { return s.Changed && s.Authored() }) {
				continue
			}
			for s, own := range ownWords(block) {
				if s.Changed && s.Authored() {
					all = append(all, passage{s, f, own, filler.Find(s.Text, own, p.Brief.Mission == rule.MissionContract)})
				}
			}
		}
	}
	return all
})

// HasProse reports whether the document holds any sentence of the author's own.
func HasProse(p *rule.Pass) bool { return len(passages.Of(p)) > 0 }

func (s *passage) quote(m filler.Match) string {
	return rule.Clip(strings.Trim(s.Text[m.Start:m.End], " ,:，、"), 60)
}

// wordCount counts words, taking two Han or kana characters as one.
func wordCount(text string) int {
	halves, inWord := 0, false
	for _, r := range text {
		switch {
		case r >= 0x2E80 && unicode.IsLetter(r):
			halves, inWord = halves+1, false
		case unicode.IsSpace(r):
			inWord = false
		case !inWord && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			halves, inWord = halves+2, true
		}
	}
	return (halves + 1) / 2
}
