package pitch

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// A sieve sifts for the alternatives of the catalogue's wordings. Characters
// outside ASCII would make its table too wide for the processor's cache, so the
// alternatives that spell them have a second one, which only such text walks.
type sieve struct {
	// The alternatives of the wordings with id i are numbered from starts[i] up to starts[i+1].
	starts []int
	ascii  *rx.Sieve
	wide   func() *rx.Sieve
	// wideNumbers gives the number of each of wide's patterns.
	wideNumbers []int
}

func newSieve(all []*Wordings) *sieve {
	s := &sieve{starts: []int{0}}
	var ascii, wide []*rx.Pattern
	for _, w := range all {
		for _, expression := range alternatives(w.expression) {
			if !rx.IsASCII(expression) {
				wide, s.wideNumbers = append(wide, rx.New(expression)), append(s.wideNumbers, len(ascii))
			}
			// With DEL for each character outside ASCII, a pattern needs the same of ASCII text.
			ascii = append(ascii, rx.New(strings.Map(func(r rune) rune { return min(r, utf8.RuneSelf-1) }, expression)))
		}
		s.starts = append(s.starts, len(ascii))
	}
	s.ascii, s.wide = rx.NewSieve(ascii), sync.OnceValue(func() *rx.Sieve { return rx.NewSieve(wide) })
	return s
}

func (s *sieve) wordings() int { return len(s.starts) - 1 }

// sift is [rx.Sieve.Sift] for the alternatives.
func (s *sieve) sift(texts []string) []uint64 {
	masks := s.ascii.Sift(texts)
	var wideTexts [rx.SieveWidth]string
	var isWide uint64
	for i, text := range texts {
		if !rx.IsASCII(text) {
			wideTexts[i], isWide = text, isWide|1<<i
		}
	}
	if isWide != 0 {
		for i, mask := range s.wide().Sift(wideTexts[:]) {
			n := s.wideNumbers[i]
			masks[n] = masks[n]&^isWide | mask&isWide
		}
	}
	return masks
}
