package rx

import (
	"regexp/syntax"
	"slices"
	"unicode"
)

// A program is a compiled pattern. It does not change once it is in use.
type program struct {
	steps []step
	start uint32
	// classes has, for each class that goes beyond ASCII, the ranges that do.
	classes [][]rune
	// offsets is how many a match has, with its groups.
	offsets int
	// anchored is set when a match can start only where the text does.
	anchored bool
	// needle is in every match, byte for byte. It may be empty.
	needle string

	// A guided program has openings, unless it is anchored, and a place for a fan at each step.
	openings *openings
	fans     []*fan
}

// A step is an instruction of a program. Out is the step after it.
type step struct {
	// ahead holds each byte that the text may have here on the way to a match.
	// For a character it is exact in ASCII.
	ahead    byteSet
	out, arg uint32
	op       operation
	// known is set once ahead is.
	known bool
}

type operation uint8

const (
	opChar    operation = iota // takes the character arg
	opAnyCase                  // takes the character arg in any case
	opClass                    // takes a character ahead, or beyond ASCII one of class arg
	opChoice                   // goes to out, and failing that to arg
	opAssert                   // needs the syntax.EmptyOp arg
	opMark                     // notes the place as offset arg
	opMatch
)

func (s *step) takesChar() bool { return s.op <= opClass }

func (s *step) asserts(what syntax.EmptyOp) bool {
	return s.op == opAssert && syntax.EmptyOp(s.arg)&what != 0
}

// takesWide reports whether a step takes r, which is beyond ASCII and starts with a byte ahead.
func (p *program) takesWide(s *step, r rune) bool {
	if s.op == opClass {
		i, exact := slices.BinarySearch(p.classes[s.arg], r)
		return exact || i%2 == 1
	}
	if s.op == opAnyCase {
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			if other == rune(s.arg) {
				return true
			}
		}
	}
	return r == rune(s.arg)
}

// guided returns the program with the tables that speed a search.
func (p *program) guided() *program {
	g := *p
	if g.fans = p.spreadFans(); !p.anchored {
		g.openings = newOpenings(p)
	}
	return &g
}
