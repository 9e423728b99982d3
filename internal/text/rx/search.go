package rx

import (
	"regexp/syntax"
	"unicode/utf8"
)

// After this many choices, or with this many put off, a search starts to
// remember its choices, which keeps its time and memory linear.
const spareChoices, choicesPerByte, mostPending = 2000, 8, 1 << 12

// tooManyPending is where a search gives up, since its memory would grow with the text.
const tooManyPending = 1 << 18

// A search runs a program over one text by backtracking. It tries only where a
// match could start, and only the choices that suit the next byte.
type search struct {
	*program
	text string
	// work counts the places tried and the choices made.
	work int
	// patience is the work after which choices are remembered.
	patience int
	// tried has, for each step that is a choice, the offsets at which it has been made.
	tried  []window
	gaveUp bool
}

func newSearch(p *program, text string) search {
	return search{program: p, text: text, patience: spareChoices + choicesPerByte*len(text)}
}

// next returns the first match at or after from. Both offsets are -1 when there is none.
// It puts the offsets of the groups in marks, unless that is nil.
func (s *search) next(from int, marks []int) (start, end int) {
	// The choices that ended the last match did not fail.
	for i := range s.tried {
		s.tried[i].remove(from)
	}
	unmark(marks)
	text, first, scanned := s.text, &s.steps[s.start].ahead, scan{at: max(from-1, 0)}
	for start = from; !s.gaveUp; start++ {
		switch {
		case start == 0:
		case s.anchored:
			return -1, -1
		case s.openings != nil:
			start = s.openings.next(text, &scanned)
		default:
			for start < len(text) && !first.has(text[start]) {
				start++
			}
		}
		if start < 0 || start > len(text) {
			break
		}
		if start < len(text) && !first.has(text[start]) || insideCharacter(text, start) {
			continue
		}
		if end = s.matchAt(start, marks); end >= 0 {
			return start, end
		}
	}
	return -1, -1
}

func unmark(marks []int) {
	for i := range marks {
		marks[i] = -1
	}
}

// all returns the offsets of every match and its groups. As in package regexp,
// an empty match does not count where another has just ended.
func (s *search) all() (matches [][]int) {
	var room [commonOffsets]int
	marks := s.marksIn(room[:])
	for from, last := 0, -1; from <= len(s.text); {
		start, end := s.next(from, marks)
		if start < 0 {
			break
		}
		if marks[0], marks[1] = start, end; end > last {
			matches = append(matches, append([]int(nil), marks...))
		}
		if from, last = end, end; start == end {
			from++
		}
	}
	return matches
}

// commonOffsets is enough for most patterns.
const commonOffsets = 16

func (p *program) marksIn(room []int) []int {
	if p.offsets > len(room) {
		return make([]int, p.offsets)
	}
	return room[:p.offsets]
}

func insideCharacter(text string, at int) bool {
	if at == len(text) || utf8.RuneStart(text[at]) {
		return false
	}
	for start := at - 1; start >= max(at-utf8.UTFMax+1, 0); start-- {
		if _, size := utf8.DecodeRuneInString(text[start:]); start+size > at {
			return true
		}
	}
	return false
}

// A retreat is a step to try at an offset and at each of a run of offsets before
// it, or else a group's offset to put back.
type retreat struct {
	at, run   int
	pc, group uint32
}

// matchAt returns the end of the match that starts at an offset, or -1.
func (s *search) matchAt(start int, marks []int) int {
	var room [8]retreat
	pending, pc, at, text, steps := room[:0], s.start, start, s.text, s.steps
	for s.work++; ; {
		here, step := pc, &steps[pc]
		pc = step.out
		fits := at == len(text) || step.ahead.has(text[at])
		switch {
		case !fits:
		case step.takesChar():
			if at < len(text) && text[at] < utf8.RuneSelf {
				at++
				continue
			}
			r, size := utf8.DecodeRuneInString(text[at:])
			at, fits = at+size, size > 0 && s.takesWide(step, r)
		case step.op == opChoice:
			if body := &steps[pc]; body.out == here {
				at = s.runOn(at, body, &steps[step.arg])
			}
			if s.work++; s.work > s.patience || len(pending) > mostPending {
				if s.tried == nil || len(pending) > tooManyPending {
					return s.startOver(start, marks)
				}
				fits = s.tried[here].add(at, start)
			}
			switch {
			case !fits:
			case at == len(text):
				pending = putOff(pending, step.arg, at)
			case s.fans != nil && s.fans[here] != nil:
				pc, pending = s.fans[here].choose(text[at], at, pending)
			case !steps[pc].ahead.has(text[at]):
				pc = step.arg
			case steps[step.arg].ahead.has(text[at]):
				pending = putOff(pending, step.arg, at)
			}
		case step.op == opAssert:
			fits = syntax.EmptyOp(step.arg)&^contextAt(text, at) == 0
		case step.op == opMatch:
			return at
		case marks != nil:
			pending = append(pending, retreat{at: marks[step.arg], group: step.arg})
			marks[step.arg] = at
		}
		if !fits {
			if pc, at, pending = goBack(pending, marks); at < 0 {
				return -1
			}
		}
	}
}

// runOn passes the ASCII characters that a loop over one character must take, since what follows it cannot.
func (s *search) runOn(from int, body, following *step) int {
	if !body.takesChar() || s.tried != nil {
		return from
	}
	text, at := s.text, from
	for at < len(text) && text[at] < utf8.RuneSelf && body.ahead.has(text[at]) && !following.ahead.has(text[at]) {
		at++
	}
	s.work += at - from
	return at
}

// startOver tries a place again, remembering choices. If they were remembered already, it gives up.
func (s *search) startOver(start int, marks []int) int {
	if s.gaveUp = s.tried != nil; s.gaveUp {
		return -1
	}
	s.patience, s.tried = 0, make([]window, len(s.steps))
	unmark(marks)
	return s.matchAt(start, marks)
}

func putOff(pending []retreat, pc uint32, at int) []retreat {
	if n := len(pending) - 1; n >= 0 && pending[n].pc == pc && pending[n].at == at-1 && pending[n].group == 0 {
		pending[n].at++
		pending[n].run++
		return pending
	}
	return append(pending, retreat{at: at, pc: pc})
}

// goBack returns the last step that was put off, with its offset, which is -1 if there is none.
func goBack(pending []retreat, marks []int) (pc uint32, at int, rest []retreat) {
	for n := len(pending) - 1; n >= 0; n-- {
		switch last := &pending[n]; {
		case last.group > 0:
			marks[last.group] = last.at
		case last.run > 0:
			last.at, last.run = last.at-1, last.run-1
			return last.pc, last.at + 1, pending[:n+1]
		default:
			return last.pc, last.at, pending[:n]
		}
	}
	return 0, -1, nil
}

// contextAt returns the assertions that hold at an offset. They look only at ASCII, so a byte stands for its character.
func contextAt(text string, at int) syntax.EmptyOp {
	before, after := rune(-1), rune(-1)
	if at > 0 {
		before = rune(text[at-1])
	}
	if at < len(text) {
		after = rune(text[at])
	}
	return syntax.EmptyOpContext(before, after)
}
