package rx

import (
	"regexp/syntax"
	"strings"
)

// A Sieve screens many texts for any number of patterns in one pass. Where a
// [Set] asks for one literal of a pattern, a sieve asks for one from each of its
// parts, so it also serves patterns whose every word is common. It takes some
// milliseconds to build, and is safe for concurrent use.
type Sieve struct {
	// Most texts need only the literals in ASCII, whose table is far smaller without the others.
	ascii, wide mesh
	sets        int
	needs       []need
}

// NewSieve prepares patterns.
func NewSieve(patterns []*Pattern) *Sieve {
	s := &Sieve{needs: make([]need, len(patterns))}
	var sets [][]string
	numbers := map[string]int{}
	var number func(*need)
	number = func(n *need) {
		for i := range n.parts {
			number(&n.parts[i])
		}
		key := strings.Join(n.literals, "\xff")
		if n.set = numbers[key]; n.set == 0 && n.literals != nil {
			sets = append(sets, n.literals)
			n.set, numbers[key] = len(sets), len(sets)
		}
	}
	for i, p := range patterns {
		var sp speller
		withTree(p.expr, func(tree *syntax.Regexp, _ bool) { s.needs[i] = sp.need(tree) })
		if sp.foldsASCII {
			s.needs[i] = need{parts: []need{s.needs[i], {literals: []string{kelvin, longS}}}, one: true}
		}
		number(&s.needs[i])
	}
	s.ascii, s.wide, s.sets = newMesh(sets, true), newMesh(sets, false), len(sets)
	return s
}

// SieveWidth is how many texts are sifted at a time.
const SieveWidth = 64

// Sift returns a mask for each pattern, whose bit i is clear only if the pattern
// matches neither texts[i] nor any part of it, in any ASCII case. There may be up to [SieveWidth] texts.
func (s *Sieve) Sift(texts []string) []uint64 {
	holding := make([]uint64, s.sets+1)
	var rows [4 * longestQuarter]uint32
	for i, text := range texts {
		s.ascii.mark(text, holding, 1<<i, &rows)
		if !IsASCII(text) {
			s.wide.mark(text, holding, 1<<i, &rows)
		}
	}
	masks := make([]uint64, len(s.needs))
	for i := range masks {
		masks[i] = s.needs[i].metBy(holding)
	}
	return masks
}
