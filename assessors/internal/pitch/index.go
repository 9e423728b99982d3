package pitch

import (
	"iter"
	"math/bits"
	"slices"
	"sync"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// An index lists, for wordings by their id, the statements of some pages that
// could hold them. It says nothing of wordings beyond its length.
type index [][]candidate

type candidate struct {
	// number counts the statements of all the pages.
	number   int
	possible choice
}

// shareIndex gives pages one index, which is made when one of them first needs it.
func shareIndex(pages ...*Page) {
	x, first := sync.OnceValue(func() index { return newIndex(pages) }), 0
	for _, p := range pages {
		p.index, p.first = x, first
		first += len(p.Statements)
	}
}

func newIndex(pages []*Page) index {
	size := 0
	for _, p := range pages {
		size += p.size
	}
	s := catalogue.sieveFor(size)
	if s == nil {
		return nil
	}
	x := make(index, s.wordings())
	var texts []string
	var numbers []int
	for _, p := range pages {
		for i, statement := range p.Statements {
			if len(texts)+2 > rx.SieveWidth {
				x.add(s, texts, numbers)
				texts, numbers = texts[:0], numbers[:0]
			}
			texts, numbers = append(texts, statement.Lower), append(numbers, p.first+i)
			// A literal with a space in it may stand only where a quotation is blanked.
			if statement.Voice != statement.Lower {
				texts, numbers = append(texts, statement.Voice), append(numbers, p.first+i)
			}
		}
	}
	x.add(s, texts, numbers)
	return x
}

// add sifts texts, each of which belongs to the statement with its number.
func (x index) add(s *sieve, texts []string, numbers []int) {
	masks := s.Sift(texts)
	var possible [rx.SieveWidth]choice
	for id, list := range x {
		alternatives := masks[s.starts[id]:s.starts[id+1]]
		var passed uint64
		for _, mask := range alternatives {
			passed |= mask
		}
		if passed &= 1<<len(texts) - 1; passed == 0 {
			continue
		}
		for i, mask := range alternatives {
			for mask &= passed; mask != 0; mask &= mask - 1 {
				possible[bits.TrailingZeros64(mask)] |= only(i)
			}
		}
		if cap(list)-len(list) < bits.OnesCount64(passed) {
			list = slices.Grow(list, len(list)+bits.OnesCount64(passed))
		}
		for ; passed != 0; passed &= passed - 1 {
			text := bits.TrailingZeros64(passed)
			if len(list) == 0 || list[len(list)-1].number != numbers[text] {
				list = append(list, candidate{number: numbers[text]})
			}
			list[len(list)-1].possible |= possible[text]
			possible[text] = 0
		}
		x[id] = list
	}
}

// candidates yields, in order, the statements that could hold the wordings, and which of them.
func (p *Page) candidates(w *Wordings) iter.Seq2[*Statement, choice] {
	return func(yield func(*Statement, choice) bool) {
		x := p.index()
		if w.id >= len(x) {
			for _, s := range p.Statements {
				if !yield(s, everyAlternative) {
					return
				}
			}
			return
		}
		from, _ := slices.BinarySearchFunc(x[w.id], p.first, func(c candidate, first int) int { return c.number - first })
		for _, c := range x[w.id][from:] {
			if c.number-p.first >= len(p.Statements) || !yield(p.Statements[c.number-p.first], c.possible) {
				return
			}
		}
	}
}

// Candidates yields, in order, the statements that could hold the wordings: in
// any part of their Text, Lower or Voice.
func (p *Page) Candidates(w *Wordings) iter.Seq[*Statement] {
	return func(yield func(*Statement) bool) {
		for s := range p.candidates(w) {
			if !yield(s) {
				return
			}
		}
	}
}

// Says reports whether any statement matches.
func (p *Page) Says(w *Wordings) bool {
	for s, possible := range p.candidates(w) {
		if w.match(s.Lower, possible) {
			return true
		}
	}
	return false
}

// Any reports whether is holds for one of the [Page.Candidates].
func (p *Page) Any(w *Wordings, is func(*Statement) bool) bool {
	for s := range p.candidates(w) {
		if is(s) {
			return true
		}
	}
	return false
}

// Marks says, by a statement's index, whether it is among the [Page.Candidates] of any of the wordings.
func (p *Page) Marks(wordings ...*Wordings) []bool {
	marks := make([]bool, len(p.Statements))
	for _, w := range wordings {
		for s := range p.candidates(w) {
			marks[s.Index] = true
		}
	}
	return marks
}
