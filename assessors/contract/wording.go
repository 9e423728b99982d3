package contract

import (
	"slices"
	"sync"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// A wording is a pattern that is put to many statements. In a long input, one
// pass over the text tells which statements may hold each wording.
type wording struct {
	*rx.Pattern
	// number indexes wordings.
	number int
}

var (
	wordings []*rx.Pattern
	sieve    = sync.OnceValue(func() *rx.Sieve { return rx.NewSieve(wordings) })
)

// newWording may be called only to set a package-level variable.
func newWording(expr string) *wording {
	w := &wording{rx.New(expr), len(wordings)}
	wordings = append(wordings, w.Pattern)
	return w
}

// worthSifting is the length of input, in bytes, from which the sieve repays its building.
const worthSifting = 128 << 10

// sift notes in each statement the wordings that it cannot hold.
func sift(statements []*statement) {
	var texts []string
	for batch := range slices.Chunk(statements, rx.SieveWidth) {
		texts = texts[:0]
		for _, s := range batch {
			texts = append(texts, s.Lower)
		}
		masks := sieve().Sift(texts)
		for i, s := range batch {
			s.masks, s.bit = masks, 1<<i
		}
	}
}

// mayHold is false only if the wording matches no part of the statement, in any case.
func (s *statement) mayHold(w *wording) bool { return s.masks == nil || s.masks[w.number]&s.bit != 0 }

// says reports whether the lower-case text matches.
func (s *statement) says(w *wording) bool { return s.mayHold(w) && w.Match(s.Lower) }

// find returns the first place that matches, in the lower-case text.
func (s *statement) find(w *wording) (place, bool) {
	if m := s.index(w, s.Lower); m != nil {
		return place{s, m[0]}, true
	}
	return place{}, false
}

// index returns the first match in text, which is the statement's Text or Lower.
func (s *statement) index(w *wording, text string) []int {
	if !s.mayHold(w) {
		return nil
	}
	return w.Index(text)
}

// indexes is index for every match.
func (s *statement) indexes(w *wording, text string) [][]int {
	if !s.mayHold(w) {
		return nil
	}
	return w.AllIndexes(text)
}
