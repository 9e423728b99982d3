// Package filler finds words and sentence shapes that take up room and say
// nothing, in English, Japanese and Chinese.
package filler

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/ascii"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// Kind is a class of filler.
type Kind string

// The kinds of filler.
const (
	Word      Kind = "word"
	Phrase    Kind = "phrase"
	Structure Kind = "structure"
	// Chat is an assistant's talk to its user, left in the text.
	Chat Kind = "chat"
)

// Fix says how filler may be taken out, where the grammar round it allows.
type Fix string

// The fixes. Swap puts [Match.Plain] in the filler's place; the others after it delete.
const (
	None      Fix = "none"
	Swap      Fix = "swap"
	Adjective Fix = "adjective"
	Adverb    Fix = "adverb"
	Opener    Fix = "opener"
	Sentence  Fix = "sentence"
)

// Strong is the weight from which a match is filler by itself. Lighter ones are
// everyday words that count only in company.
const Strong = 2

// A Match is one piece of filler.
type Match struct {
	// Start and End are byte offsets in the sentence.
	Start, End int
	Kind       Kind
	Weight     int
	Fix        Fix
	// Plain is the replacement for a [Swap], and the name of a [Structure].
	Plain string
}

// Weight sums the weights of matches.
func Weight(matches []Match) int {
	total := 0
	for _, m := range matches {
		total += m.Weight
	}
	return total
}

var legalWording = rx.New(`\b(?:shall|hereby|herein|hereunder|thereof|pursuant to|whereas|this agreement)\b|本契約|本規約|ものとする|本合同|本协议|甲方|乙方`)

// Legal reports whether a sentence in lower case is worded as a contract is.
func Legal(lower string) bool { return legalWording.Match(lower) }

// Find returns the filler of one sentence in order. own is text in lower case,
// at the same offsets, with whatever is not the author's blanked. In a contract,
// or a sentence worded like one, ordinary legal wording is not filler.
func Find(text, own string, contract bool) []Match {
	starts, shapely := catalogueFor(own).startsIn(own), structures(own)
	if len(starts) == 0 && shapely == nil {
		return nil
	}
	s := scan{text: text, own: own, legal: contract || Legal(own)}
	matches := s.phrases(starts)
	if !s.legal && shapely != nil {
		matches = append(matches, shapely...)
		slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	}
	return matches
}

func catalogueFor(own string) *catalogue {
	switch {
	case !mayBeEastern(own):
	case strings.ContainsFunc(own, func(r rune) bool { return r >= 'ぁ' && r <= 'ヺ' }):
		return japaneseCatalogue()
	case doc.ScriptOf(own) == doc.Chinese:
		return chineseCatalogue()
	}
	return englishCatalogue()
}

// mayBeEastern is false when text has no character from U+2000 on, and so no Han or kana.
func mayBeEastern(text string) bool {
	if rx.IsASCII(text) {
		return false
	}
	for i := range len(text) {
		if text[i] >= 0xE2 {
			return true
		}
	}
	return false
}

// A start is a place where a text holds an opening.
type start struct {
	at int
	*opening
}

// startsIn returns the openings that do not begin inside a word, from left to right and longest first.
func (c *catalogue) startsIn(own string) []start {
	var starts []start
	c.finder.Each(own, func(i, end int) {
		o := &c.openings[i]
		if at := end - len(o.text); at == 0 || !isWordByte(own[at]) || !isWordByte(own[at-1]) {
			starts = append(starts, start{at, o})
		}
	})
	slices.SortFunc(starts, func(a, b start) int { return cmp.Or(a.at-b.at, len(b.text)-len(a.text)) })
	return starts
}

func isWordByte(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || c == '-' || c == '_'
}

type scan struct {
	text, own string
	legal     bool
}

// phrases returns the longest phrase that is accepted at each start, unless it lies in the match before.
func (s *scan) phrases(starts []start) []Match {
	var matches []Match
	end := 0
	for _, start := range starts {
		if start.at < end {
			continue
		}
		entries := start.entries()
		for i := range entries {
			if e := &entries[i]; s.accepts(e, start.at) {
				end = start.at + len(e.phrase)
				matches = append(matches, Match{start.at, end, e.kind, e.weight, e.fix, e.plain})
				break
			}
		}
	}
	return matches
}

func (s *scan) accepts(e *entry, start int) bool {
	if !strings.HasPrefix(s.own[start:], e.phrase) || s.legal && e.weight < Strong {
		return false
	}
	end := start + len(e.phrase)
	if isWordByte(s.own[end-1]) && end < len(s.own) && isWordByte(s.own[end]) || s.inName(start, end) {
		return false
	}
	return !slices.ContainsFunc(e.guards, func(g guard) bool { return !s.passes(g, start, end) })
}

// nearby is how many bytes on each side of a match are its context.
const nearby = 120

func (s *scan) passes(g guard, start, end int) bool {
	before, after := s.own[max(start-nearby, 0):start], s.own[end:min(end+nearby, len(s.own))]
	name, negated := strings.CutPrefix(g.name, "not-")
	holds := false
	switch name {
	case "legal":
		holds = !s.legal
	case "first":
		holds = start == 0
	case "compound":
		holds = utf8.RuneCountInString(before[len(strings.TrimRightFunc(before, isNounRune)):]) >= 2
	case "with":
		context := before + "\x00" + after
		holds = slices.ContainsFunc(g.values, func(v string) bool { return strings.Contains(context, v) })
	case "before":
		holds = slices.ContainsFunc(g.values, func(v string) bool {
			rest, found := strings.CutPrefix(strings.TrimLeft(after, " "), v)
			return found && (rest == "" || !isWordByte(rest[0]) || !isWordByte(v[0]))
		})
	case "after":
		holds = slices.ContainsFunc(g.values, func(v string) bool {
			rest, found := strings.CutSuffix(strings.TrimRight(before, " "), v)
			return found && (rest == "" || !isWordByte(rest[len(rest)-1]) || !isWordByte(v[0]))
		})
	}
	return holds != negated
}

func isNounRune(r rune) bool { return r == 'ー' || unicode.In(r, unicode.Han, unicode.Katakana) }

// inName reports whether a match is part of a path, an address or a proper name.
func (s *scan) inName(start, end int) bool {
	if !isWordByte(s.own[start]) {
		return false
	}
	if start > 0 && strings.IndexByte("/.@#=$", s.own[start-1]) >= 0 ||
		end+1 < len(s.own) && strings.IndexByte("/.@(=", s.own[end]) >= 0 && isWordByte(s.own[end+1]) {
		return true
	}
	if !ascii.IsUpper(s.text[start]) || strings.ContainsAny(s.own[start:end], ",!'") || s.inTitleCase(start) {
		return false
	}
	if start > 1 && s.own[start-1] == ' ' && (isWordByte(s.own[start-2]) && s.own[start-2] != '-' || s.own[start-2] == ',') {
		return !strings.HasPrefix(s.own[start:], "i ")
	}
	oneWord := !strings.ContainsAny(s.own[start:end], " -")
	return oneWord && end+2 < len(s.text) && s.text[end] == ' ' && ascii.IsUpper(s.text[end+1]) && !ascii.IsUpper(s.text[end+2])
}

// inTitleCase reports whether the words round an offset read as a headline,
// where a capital says nothing about names.
func (s *scan) inTitleCase(at int) bool {
	words := strings.Fields(s.text[max(at-nearby, 0):min(at+nearby, len(s.text))])
	return len(words) > 2 && !slices.ContainsFunc(words, func(w string) bool { return len(w) > 4 && w[0] >= 'a' && w[0] <= 'z' }) &&
		!strings.HasSuffix(s.text, ".")
}
