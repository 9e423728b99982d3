package rx

import (
	"regexp/syntax"
	"unicode/utf8"
)

// The ways in which a match can open share a few tracks, each of which knows the
// bytes that may stand at a few depths, from the byte before the match on. A bit for each track at each depth fills a word.
const tracks, depths = 8, 8

// openings finds the places, after the start of a text, where a match could start.
type openings struct {
	// allowed has, for each byte, the bit depth*tracks+track set if the byte may stand there.
	allowed [256]uint64
	// ended has the bits at which the match may be over, so that anything may stand there.
	ended uint64
	// used counts the ways.
	used int
}

// newOpenings walks the first steps of a program.
func newOpenings(p *program) *openings {
	w := walk{p.steps, &openings{}, make([]uint64, len(p.steps))}
	w.enter(entry{pc: p.start}, map[entry]bool{})
	return w.openings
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

// enter gives a track to each step that can take the first character.
func (w *walk) enter(e entry, seen map[entry]bool) {
	if seen[e] {
		return
	}
	seen[e] = true
	switch s := &w.steps[e.pc]; s.op {
	case opChoice:
		w.enter(entry{s.out, e.atBoundary}, seen)
		w.enter(entry{s.arg, e.atBoundary}, seen)
	case opMark, opAssert:
		if !s.asserts(syntax.EmptyBeginText) {
			w.enter(entry{s.out, e.atBoundary || s.asserts(syntax.EmptyWordBoundary)}, seen)
		}
	default:
		before, bit := anyByte, uint64(1)<<(w.used%tracks)
		if others := s.ahead.without(wordBytes); e.atBoundary && others.isEmpty() {
			before = anyByte.without(wordBytes)
		}
		w.allow(before, bit)
		w.follow(e.pc, bit<<tracks)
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
	case opMatch:
		for ; bit != 0; bit <<= tracks {
			w.ended |= bit
		}
	case opChoice:
		w.follow(s.out, bit)
		w.follow(s.arg, bit)
	case opChar, opAnyCase, opClass:
		w.take(s, bit)
	default:
		w.follow(s.out, bit)
	}
}

func (w *walk) take(s *step, bit uint64) {
	if s.op == opChar && isPlain(rune(s.arg)) {
		only := string(rune(s.arg))
		for i := range len(only) {
			w.allowed[only[i]] |= bit
			bit <<= tracks
		}
		w.follow(s.out, bit)
		return
	}
	w.allow(s.ahead, bit)
	w.follow(s.out, bit<<tracks)
	for size := 1; s.ahead[wideWord] != 0 && size < utf8.UTFMax; size++ {
		bit <<= tracks
		for c := byte(utf8.RuneSelf); bit != 0 && !utf8.RuneStart(c); c++ {
			w.allowed[c] |= bit
		}
		w.follow(s.out, bit<<tracks)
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
	const fresh, complete = 1<<tracks - 1, 1 << (tracks * (depths - 1))
	live, ended, at := s.live, o.ended, s.at
	for ; at < len(text); at++ {
		if live = (live<<tracks + fresh) & (o.allowed[text[at]] | ended); live >= complete {
			*s = scan{at + 1, live}
			return at + 2 - depths
		}
	}
	for ; at < len(text)+depths; at++ {
		if live = (live<<tracks + fresh) & ended; live >= complete {
			*s = scan{at + 1, live}
			return at + 2 - depths
		}
	}
	return -1
}
