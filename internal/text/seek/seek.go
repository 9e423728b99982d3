// Package seek finds where a regular expression matches, for patterns that
// match often. Package rx is quick to rule a text out, but leaves the place of a
// match to the regexp engine, which tries every choice at every position. This
// package tries only where a match could start, and only the choices that suit
// the next byte.
package seek

import (
	"slices"
	"sync"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// A Pattern gives the same results as an [rx.Pattern], in time linear in the
// text however many matches it has. It is safe for concurrent use.
type Pattern struct {
	*rx.Pattern
	expr    string
	once    sync.Once
	program *program
}

// New returns the pattern for expr, which is compiled on first use.
func New(expr string) *Pattern { return &Pattern{Pattern: rx.New(expr), expr: expr} }

func (p *Pattern) searchOf(text string) search {
	p.once.Do(func() { p.program = compile(p.expr) })
	return search{program: p.program, text: text, patience: spareChoices + choicesPerByte*len(text)}
}

// NewSet is [rx.NewSet] for patterns of this package.
func NewSet(patterns ...*Pattern) *rx.Set {
	plain := make([]*rx.Pattern, len(patterns))
	for i, p := range patterns {
		plain[i] = p.Pattern
	}
	return rx.NewSet(plain...)
}

// Match reports whether text contains a match.
func (p *Pattern) Match(text string) bool {
	s := p.searchOf(text)
	start, _ := s.next(0)
	return start >= 0
}

// Find returns the first match, or "".
func (p *Pattern) Find(text string) string {
	s := p.searchOf(text)
	if start, end := s.next(0); start >= 0 {
		return text[start:end]
	}
	return ""
}

// Index returns the offsets of the first match and its groups, or nil.
func (p *Pattern) Index(text string) []int {
	s := p.searchOf(text)
	if start, end := s.next(0); start >= 0 {
		return s.offsets(start, end)
	}
	return nil
}

// Groups returns the first match and its groups, or nil.
func (p *Pattern) Groups(text string) []string {
	m := p.Index(text)
	if m == nil {
		return nil
	}
	groups := make([]string, 0, len(m)/2)
	for group := range slices.Chunk(m, 2) {
		groups = append(groups, text[max(group[0], 0):max(group[1], 0)])
	}
	return groups
}

// AllIndexes is [Pattern.Index] for every match.
func (p *Pattern) AllIndexes(text string) [][]int {
	var all [][]int
	s := p.searchOf(text)
	start, end := s.next(0)
	for ; start < end; start, end = s.next(end) {
		all = append(all, s.offsets(start, end))
	}
	// Package regexp has rules of its own for an empty match.
	if start >= 0 {
		return p.Pattern.AllIndexes(text)
	}
	return all
}
