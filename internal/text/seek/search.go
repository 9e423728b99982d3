package seek

import (
	"regexp/syntax"
	"unicode/utf8"
)

// After this many choices, or with this many put off, a search starts to
// remember its choices, which keeps its time and memory linear.
const spareChoices, choicesPerByte, mostPending = 2000, 8, 1 << 12

// A search runs a program over one text by backtracking.
type search struct {
	*program
	text string
	// patience is how many more choices may be made without remembering them.
	patience int
	// tried has, for each step that is a choice, a bit for each offset at which it has been made.
	tried [][]uint64
	// groups holds each group's offsets plus one, so that 0 is none. It is nil until a group is entered.
	groups []int
}

// next returns the first match at or after from. Both offsets are -1 when there is none.
func (s *search) next(from int) (start, end int) {
	// The choices that ended the last match did not fail.
	for _, offsets := range s.tried {
		if offsets != nil {
			offsets[from/64] &^= 1 << (from % 64)
		}
	}
	if from == 0 {
		if end := s.matchAt(0); end >= 0 {
			return 0, end
		}
		from++
	}
	for scanned := (scan{at: from - 1}); s.openings.used > 0; {
		if start = s.openings.next(s.text, &scanned); start < 0 {
			break
		}
		if insideCharacter(s.text, start) {
			continue
		}
		if end := s.matchAt(start); end >= 0 {
			return start, end
		}
	}
	return -1, -1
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

// offsets returns the match just found with its groups, and makes ready for the next.
func (s *search) offsets(start, end int) []int {
	m := s.ownGroups()
	for i := range m {
		m[i]--
	}
	m[0], m[1], s.groups = start, end, nil
	return m
}

func (s *search) ownGroups() []int {
	if s.groups == nil {
		s.groups = make([]int, s.NumCap)
	}
	return s.groups
}

// A retreat is a step to try at an offset and at each of a run of offsets before
// it, or else a group's offset to put back.
type retreat struct {
	at, run   int
	pc, group uint32
}

// matchAt returns the end of the match that starts at an offset, or -1.
func (s *search) matchAt(start int) int {
	var room [16]retreat
	pending, pc, at, text, steps := room[:0], uint32(s.Start), start, s.text, s.steps
	for {
		here, step := pc, &steps[pc]
		pc = step.out
		fits := at == len(text) || step.ahead.has(text[at])
		switch op := step.op; {
		case !fits:
		case op == syntax.InstRune:
			if at < len(text) && text[at] < utf8.RuneSelf {
				at++
				continue
			}
			r, size := utf8.DecodeRuneInString(text[at:])
			at, fits = at+size, size > 0 && step.inst.MatchRune(r)
		case op == syntax.InstAlt, op == syntax.InstAltMatch:
			if s.patience--; s.patience == 0 || len(pending) > mostPending && s.patience > 0 {
				s.patience, s.tried, s.groups = -1, make([][]uint64, len(steps)), nil
				return s.matchAt(start)
			}
			switch fits = s.patience > 0 || s.isNew(here, at); {
			case !fits:
			case at == len(text):
				pending = putOff(pending, step.arg, at)
			case step.fan != nil:
				pc, pending = step.fan.choose(text[at], at, pending)
			case !steps[pc].ahead.has(text[at]):
				pc = step.arg
			case steps[step.arg].ahead.has(text[at]):
				pending = putOff(pending, step.arg, at)
			}
		case op == syntax.InstEmptyWidth:
			fits = syntax.EmptyOp(step.arg)&^contextAt(text, at) == 0
		case op == syntax.InstCapture:
			pending = append(pending, retreat{at: s.ownGroups()[step.arg], group: step.arg})
			s.groups[step.arg] = at + 1
		case op == syntax.InstMatch:
			return at
		default:
			fits = op == syntax.InstNop
		}
		if !fits {
			if pc, at, pending = s.goBack(pending); at < 0 {
				return -1
			}
		}
	}
}

// isNew notes a choice, and is false if it has been made before.
func (s *search) isNew(pc uint32, at int) bool {
	if s.tried[pc] == nil {
		s.tried[pc] = make([]uint64, len(s.text)/64+1)
	}
	word, bit := &s.tried[pc][at/64], uint64(1)<<(at%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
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
func (s *search) goBack(pending []retreat) (pc uint32, at int, rest []retreat) {
	for n := len(pending) - 1; n >= 0; n-- {
		switch last := &pending[n]; {
		case last.group > 0:
			s.groups[last.group] = last.at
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
