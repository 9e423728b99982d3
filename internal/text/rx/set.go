package rx

import (
	"math/bits"
	"sync"
)

// A Set screens a text for several patterns in one pass. It is built on first
// use, and is safe for concurrent use.
type Set struct {
	patterns []*Pattern
	once     sync.Once
	keywords *Keywords
}

// NewSet takes up to 64 patterns.
func NewSet(patterns ...*Pattern) *Set {
	if len(patterns) > mostGroups {
		panic("rx: more than 64 patterns")
	}
	return &Set{patterns: patterns}
}

// KeywordsOf returns keywords of which a match of any of the patterns holds one:
// the empty keyword, if some pattern has no literals. Nil patterns are skipped.
func KeywordsOf(patterns ...*Pattern) (keywords []string) {
	for _, p := range patterns {
		if p == nil {
			continue
		}
		if p.Literals() == nil {
			return []string{""}
		}
		keywords = append(keywords, p.Literals()...)
	}
	return keywords
}

func (s *Set) build() {
	groups := make([][]string, len(s.patterns))
	for i, p := range s.patterns {
		groups[i] = KeywordsOf(p)
	}
	s.keywords = NewKeywords(groups...)
}

// Candidates returns a mask whose bit i is clear only if pattern i matches
// neither text nor any part of it, in any ASCII case.
func (s *Set) Candidates(text string) uint64 {
	s.once.Do(s.build)
	return s.keywords.In(text)
}

// Matching returns a mask whose bit i is set when pattern i matches text.
func (s *Set) Matching(text string) uint64 {
	found := s.Candidates(text)
	for rest := found; rest != 0; rest &= rest - 1 {
		if i := bits.TrailingZeros64(rest); !s.patterns[i].Match(text) {
			found &^= 1 << i
		}
	}
	return found
}
