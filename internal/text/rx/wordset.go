package rx

import (
	"slices"
	"strings"
	"sync"
)

// A WordSet is a [Set] that looks only for literals without spaces. What it says
// of some texts also holds for whatever is made of them by joining them with
// spaces, or by blanking parts. It is safe for concurrent use.
type WordSet struct {
	patterns []*Pattern
	once     sync.Once
	strainer *Strainer
}

// NewWordSet takes up to 64 patterns.
func NewWordSet(patterns ...*Pattern) *WordSet { return &WordSet{patterns: patterns} }

func (s *WordSet) build() {
	groups := make([][]string, len(s.patterns))
	for i, p := range s.patterns {
		for _, literal := range KeywordsOf(p) {
			groups[i] = append(groups[i], slices.MaxFunc(strings.Split(literal, " "), func(a, b string) int { return len(a) - len(b) }))
		}
	}
	s.strainer = NewStrainer(groups...)
}

// Candidates returns a mask whose bit i is clear only if pattern i matches no
// part of text. The masks of several texts may be combined with |.
func (s *WordSet) Candidates(text string) uint64 {
	s.once.Do(s.build)
	return s.strainer.In(text)
}

// Mask returns the bits of the given patterns, which must be in the set.
func (s *WordSet) Mask(patterns ...*Pattern) (mask uint64) {
	for _, p := range patterns {
		mask |= 1 << slices.Index(s.patterns, p)
	}
	return mask
}
