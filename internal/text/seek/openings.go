package seek

import (
	"regexp/syntax"
	"unicode/utf8"
)

// The ways in which a match can open share a few lanes, each of which knows the
// bytes that may stand at a few depths, from the byte before the match on. A bit for each lane at each depth fills a word.
const lanes, depths = 8, 8

// openings finds the places, after the start of a text, where a match could start.
type openings struct {
	// allowed has, for each byte, the bit depth*lanes+lane set if the byte may stand there.
	allowed [256]uint64
	// ended has the bits at which the match may be over, so that anything may stand there.
	ended uint64
	// used counts the ways.
	used int
}

// learn walks the first steps of a program.
func (o *openings) learn(p *program) {
	w := walk{p.steps, o, make([]uint64, len(p.steps))}
	w.enter(entry{pc: uint32(p.Start)}, map[entry]bool{})
}

type walk struct {
	steps []step
	*openings
	// reached has the bits at which each step has been visited.
	reached []uint64
}

// An entry is a step that is reached before any character is taken.
type entry struct {
	pc uint32
	// atBoundary is true after a \b.
	atBoundary bool
}

// wordBytes are those of \w.
var wordBytes = byteSet{0x03FF_0000_0000_0000, 0x07FF_FFFE_87FF_FFFE}

// enter gives a lane to each step that can take the first character.
func (w *walk) enter(e entry, seen map[entry]bool) {
	if seen[e] {
		return
	}
	seen[e] = true
	switch s := &w.steps[e.pc]; s.op {
	case syntax.InstAlt, syntax.InstAltMatch:
		w.enter(entry{s.out, e.atBoundary}, seen)
		w.enter(entry{s.arg, e.atBoundary}, seen)
	case syntax.InstCapture, syntax.InstNop, syntax.InstEmptyWidth:
		if !asserts(s.inst, syntax.EmptyBeginText) {
			w.enter(entry{s.out, e.atBoundary || asserts(s.inst, syntax.EmptyWordBoundary)}, seen)
		}
	default:
		before, bit := anyByte, uint64(1)<<(w.used%lanes)
		if e.atBoundary && s.ahead == (byteSet{s.ahead[0] & wordBytes[0], s.ahead[1] & wordBytes[1]}) {
			before[0], before[1] = ^wordBytes[0], ^wordBytes[1]
		}
		w.allow(before, bit)
		w.follow(e.pc, bit<<lanes)
		w.used++
	}
}

// follow notes the bytes that a step allows at a bit, which is 0 past the last depth.
func (w *walk) follow(pc uint32, bit uint64) {
	if bit&^w.reached[pc] == 0 {
		return
	}
	w.reached[pc] |= bit
	switch s := &w.steps[pc]; s.op {
	case syntax.InstFail:
	case syntax.InstMatch:
		for ; bit != 0; bit <<= lanes {
			w.ended |= bit
		}
	case syntax.InstAlt, syntax.InstAltMatch:
		w.follow(s.out, bit)
		w.follow(s.arg, bit)
	case syntax.InstRune:
		w.take(s, bit)
	default:
		w.follow(s.out, bit)
	}
}

func (w *walk) take(s *step, bit uint64) {
	if only := spelling(s.inst); only != "" {
		for i := range len(only) {
			w.allowed[only[i]] |= bit
			bit <<= lanes
		}
		w.follow(s.out, bit)
		return
	}
	w.allow(s.ahead, bit)
	w.follow(s.out, bit<<lanes)
	for size := 1; s.ahead.has(utf8.RuneSelf) && size < utf8.UTFMax; size++ {
		bit <<= lanes
		w.allow(byteSet{2: anyByte[2]}, bit) // continuation bytes
		w.follow(s.out, bit<<lanes)
	}
}

func (o *openings) allow(set byteSet, bit uint64) {
	for c := range set.all {
		o.allowed[c] |= bit
	}
}

// A scan is a search for openings that has read a text up to at.
type scan struct {
	at int
	// live has the bits of the openings that the last bytes agree with.
	live uint64
}

// next reads on to the next opening, and returns its offset or -1.
func (o *openings) next(text string, s *scan) int {
	const fresh, complete = 1<<lanes - 1, 1 << (lanes * (depths - 1))
	live, ended, at := s.live, o.ended, s.at
	for ; at < len(text); at++ {
		if live = (live<<lanes + fresh) & (o.allowed[text[at]] | ended); live >= complete {
			*s = scan{at + 1, live}
			return at + 2 - depths
		}
	}
	for ; at < len(text)+depths; at++ {
		if live = (live<<lanes + fresh) & ended; live >= complete {
			*s = scan{at + 1, live}
			return at + 2 - depths
		}
	}
	return -1
}
