package seek

import (
	"math/bits"
	"regexp/syntax"
	"unicode"
	"unicode/utf8"
)

// A program is a compiled pattern, with the bytes that each instruction can go on with.
type program struct {
	*syntax.Prog
	steps    []step
	openings openings
}

// A step is an instruction of a program.
type step struct {
	// ahead holds each byte that the text may have here on the way to a match.
	// For a character it is exact in ASCII.
	ahead    byteSet
	out, arg uint32
	op       syntax.InstOp
	// fan is set for a wide choice.
	fan  *fan
	inst *syntax.Inst
}

type byteSet [4]uint64

var anyByte = byteSet{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}

func (s *byteSet) has(c byte) bool { return s[c>>6]>>(c&63)&1 != 0 }
func (s *byteSet) add(c byte)      { s[c>>6] |= 1 << (c & 63) }

func (s *byteSet) all(yield func(byte) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(byte(i*64 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

func compile(expr string) *program {
	tree, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		panic("seek: " + err.Error())
	}
	groups := tree.MaxCap()
	prog, err := syntax.Compile(tree.Simplify())
	if err != nil {
		panic("seek: " + err.Error())
	}
	prog.NumCap = 2 * (groups + 1)
	p := &program{Prog: prog, steps: make([]step, len(prog.Inst))}
	for pc := range p.steps {
		p.lookAhead(uint32(pc))
	}
	p.spreadFans()
	p.openings.learn(p)
	return p
}

// lookAhead fills in a step. While it does, a loop back to the step rules nothing out.
func (p *program) lookAhead(pc uint32) byteSet {
	s, inst := &p.steps[pc], &p.Inst[pc]
	if s.inst != nil {
		return s.ahead
	}
	*s = step{anyByte, inst.Out, inst.Arg, inst.Op, nil, inst}
	switch inst.Op {
	case syntax.InstMatch, syntax.InstFail:
	case syntax.InstAlt, syntax.InstAltMatch:
		a, b := p.lookAhead(inst.Out), p.lookAhead(inst.Arg)
		s.ahead = byteSet{a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]}
	case syntax.InstCapture, syntax.InstNop, syntax.InstEmptyWidth:
		if s.ahead = p.lookAhead(inst.Out); asserts(inst, syntax.EmptyEndText) {
			s.ahead = byteSet{}
		}
	default:
		s.op, s.ahead = syntax.InstRune, firstBytes(inst)
	}
	return s.ahead
}

func asserts(inst *syntax.Inst, what syntax.EmptyOp) bool {
	return inst.Op == syntax.InstEmptyWidth && syntax.EmptyOp(inst.Arg)&what != 0
}

// spelling returns the bytes of the one character that an instruction takes, or "" when it takes others.
func spelling(inst *syntax.Inst) string {
	if inst.Op != syntax.InstRune1 || inst.Rune[0] == utf8.RuneError {
		return ""
	}
	return string(inst.Rune[0])
}

// firstBytes returns the bytes that start the characters that an instruction takes.
func firstBytes(inst *syntax.Inst) (set byteSet) {
	if only := spelling(inst); only != "" {
		set.add(only[0])
		return set
	}
	add := func(from, to rune) {
		for r := from; r <= min(to, unicode.MaxASCII); r++ {
			set.add(byte(r))
		}
		if to > unicode.MaxASCII {
			set[2], set[3] = anyByte[2], anyByte[3]
		}
	}
	if len(inst.Rune) == 1 {
		first := inst.Rune[0]
		add(first, first)
		for r := unicode.SimpleFold(first); r != first; r = unicode.SimpleFold(r) {
			add(r, r)
		}
	}
	for i := 1; i < len(inst.Rune); i += 2 {
		add(inst.Rune[i-1], inst.Rune[i])
	}
	return set
}
