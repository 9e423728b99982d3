package rx

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

func compile(expr string) *program {
	p := &program{}
	withTree(expr, func(tree *syntax.Regexp, quick bool) {
		if p.offsets = 2 * (tree.MaxCap() + 1); !quick {
			tree = tree.Simplify()
		}
		p.steps = make([]step, 0, 1+mostSteps(tree))
		p.start = p.compile(tree, p.add(step{op: opMatch, ahead: anyByte, known: true}))
		for s := &p.steps[p.start]; !p.anchored && (s.op == opAssert || s.op == opMark); s = &p.steps[s.out] {
			p.anchored = s.asserts(syntax.EmptyBeginText)
		}
		if !p.anchored {
			p.needle = string(needleOf(tree))
		}
	})
	for pc := range p.steps {
		if !p.steps[pc].known {
			p.lookAhead(uint32(pc))
		}
	}
	return p
}

func mostSteps(re *syntax.Regexp) (n int) {
	for _, sub := range re.Sub {
		n += mostSteps(sub)
	}
	switch re.Op {
	case syntax.OpLiteral:
		return len(re.Rune)
	case syntax.OpConcat:
		return n
	case syntax.OpAlternate:
		return n + len(re.Sub) - 1
	case syntax.OpRepeat:
		return (n + 1) * max(re.Min, re.Max, 1)
	case syntax.OpCapture, syntax.OpStar:
		return n + 2
	default:
		return n + 1
	}
}

func (p *program) add(s step) uint32 {
	p.steps = append(p.steps, s)
	return uint32(len(p.steps) - 1)
}

var assertions = [...]syntax.EmptyOp{
	syntax.OpBeginLine: syntax.EmptyBeginLine, syntax.OpEndLine: syntax.EmptyEndLine,
	syntax.OpBeginText: syntax.EmptyBeginText, syntax.OpEndText: syntax.EmptyEndText,
	syntax.OpWordBoundary: syntax.EmptyWordBoundary, syntax.OpNoWordBoundary: syntax.EmptyNoWordBoundary,
}

// compile adds steps that match re and go on to next, and returns the first of them.
func (p *program) compile(re *syntax.Regexp, next uint32) uint32 {
	switch re.Op {
	case syntax.OpEmptyMatch:
	case syntax.OpLiteral:
		for _, r := range slices.Backward(re.Rune) {
			next = p.char(r, re.Flags&syntax.FoldCase != 0, next)
		}
	case syntax.OpNoMatch:
		return p.class(nil, next)
	case syntax.OpCharClass:
		return p.class(re.Rune, next)
	case syntax.OpAnyChar:
		return p.class([]rune{0, unicode.MaxRune}, next)
	case syntax.OpAnyCharNotNL:
		return p.class([]rune{0, '\n' - 1, '\n' + 1, unicode.MaxRune}, next)
	case syntax.OpCapture:
		end := p.add(step{op: opMark, arg: uint32(2*re.Cap + 1), out: next})
		return p.add(step{op: opMark, arg: uint32(2 * re.Cap), out: p.compile(re.Sub[0], end)})
	case syntax.OpConcat:
		for _, part := range slices.Backward(re.Sub) {
			next = p.compile(part, next)
		}
	case syntax.OpAlternate:
		rest := p.compile(re.Sub[len(re.Sub)-1], next)
		for _, option := range slices.Backward(re.Sub[:len(re.Sub)-1]) {
			rest = p.add(step{op: opChoice, out: p.compile(option, next), arg: rest})
		}
		return rest
	case syntax.OpQuest:
		return p.repeat(re, 0, 1, next)
	case syntax.OpStar:
		return p.repeat(re, 0, -1, next)
	case syntax.OpPlus:
		return p.repeat(re, 1, -1, next)
	case syntax.OpRepeat:
		return p.repeat(re, re.Min, re.Max, next)
	default:
		return p.add(step{op: opAssert, arg: uint32(assertions[re.Op]), out: next})
	}
	return next
}

// repeat takes -1 for no most.
func (p *program) repeat(re *syntax.Regexp, least, most int, next uint32) uint32 {
	sub, first := re.Sub[0], next
	oneMore := func(body uint32) step {
		if re.Flags&syntax.NonGreedy != 0 {
			return step{op: opChoice, out: next, arg: body}
		}
		return step{op: opChoice, out: body, arg: next}
	}
	if most < 0 {
		loop := p.add(step{})
		body := p.compile(sub, loop)
		switch p.steps[loop] = oneMore(body); {
		case least > 0:
			first, least = body, least-1
		case mayBeEmpty(sub):
			first = p.add(oneMore(body)) // as in package regexp, which lets such a loop match nothing once
		default:
			first = loop
		}
	}
	for range most - least {
		first = p.add(oneMore(p.compile(sub, first)))
	}
	for range least {
		first = p.compile(sub, first)
	}
	return first
}

func mayBeEmpty(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpNoMatch, syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return false
	case syntax.OpAlternate:
		return slices.ContainsFunc(re.Sub, mayBeEmpty)
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !mayBeEmpty(sub) })
	case syntax.OpRepeat:
		return re.Min == 0 || mayBeEmpty(re.Sub[0])
	default:
		return true
	}
}

func (p *program) char(r rune, anyCase bool, next uint32) uint32 {
	pc := p.add(step{op: opChar, arg: uint32(r), out: next, known: true})
	s := &p.steps[pc]
	if s.ahead.addLead(r); anyCase {
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			s.op = opAnyCase
			s.ahead.addLead(other)
		}
	}
	return pc
}

func (p *program) class(ranges []rune, next uint32) uint32 {
	s := step{op: opClass, out: next, known: true}
	for ; len(ranges) > 0; ranges = ranges[2:] {
		if s.ahead.addASCII(ranges[0], ranges[1]); ranges[1] >= utf8.RuneSelf {
			break
		}
	}
	if len(ranges) > 0 {
		i := slices.IndexFunc(p.classes, func(class []rune) bool { return slices.Equal(class, ranges) })
		if i < 0 {
			i, p.classes = len(p.classes), append(p.classes, slices.Clone(ranges))
		}
		s.arg, s.ahead[wideWord] = uint32(i), fullWord
	}
	return p.add(s)
}

// lookAhead works out a step's bytes. While it does, a loop back to the step rules nothing out.
func (p *program) lookAhead(pc uint32) *byteSet {
	s := &p.steps[pc]
	if s.known {
		return &s.ahead
	}
	s.ahead, s.known = anyByte, true
	switch {
	case s.op == opChoice:
		s.ahead = p.lookAhead(s.out).with(*p.lookAhead(s.arg))
	case s.asserts(syntax.EmptyEndText):
		s.ahead = byteSet{}
	default:
		s.ahead = *p.lookAhead(s.out)
	}
	return &s.ahead
}

// needleOf returns the longest literal that every match holds exactly.
func needleOf(re *syntax.Regexp) (needle []rune) {
	switch {
	case re.Op == syntax.OpLiteral:
		varies := func(r rune) bool { return !isPlain(r) || re.Flags&syntax.FoldCase != 0 && unicode.SimpleFold(r) != r }
		if !slices.ContainsFunc(re.Rune, varies) {
			return re.Rune
		}
	case re.Op == syntax.OpConcat, re.Op == syntax.OpCapture, re.Op == syntax.OpPlus, re.Op == syntax.OpRepeat && re.Min > 0:
		for _, sub := range re.Sub {
			if n := needleOf(sub); len(n) > len(needle) && (len(n) > 1 || n[0] != ' ') {
				needle = n
			}
		}
	}
	return needle
}
