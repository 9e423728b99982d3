// Package prose judges the tone and quality of writing in English, Japanese and
// Chinese. Its findings only inform, and it never says who wrote a text.
package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	// index is the passage's place among them all.
	index int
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
					all = append(all, passage{s, f, len(all), own, filler.Find(s.Text, own, p.Brief.Mission == rule.MissionContract)})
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
	halves, inWord := 0, 0
	for at := 0; at < len(text); {
		if c := text[at]; c < utf8.RuneSelf {
			// Arithmetic is used because a branch at each word's edge cannot be predicted.
			isWord, isSpace := int(asciiWord[c>>6&1]>>(c&63)&1), int(asciiSpace[c>>6&1]>>(c&63)&1)
			halves, inWord, at = halves+2*(isWord&^inWord), (inWord|isWord)&^isSpace, at+1
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		switch at += size; {
		case r >= 0x2E80 && unicode.IsLetter(r):
			halves, inWord = halves+1, 0
		case unicode.IsSpace(r):
			inWord = 0
		case inWord == 0 && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			halves, inWord = halves+2, 1
		}
	}
	return (halves + 1) / 2
}

// asciiWord has a bit for each letter and digit, and asciiSpace for each kind of white space.
var (
	asciiWord  = [2]uint64{0x3FF << '0', 0x07FF_FFFE_07FF_FFFE}
	asciiSpace = [2]uint64{1<<' ' | 1<<'\t' | 1<<'\n' | 1<<'\v' | 1<<'\f' | 1<<'\r'}
)
