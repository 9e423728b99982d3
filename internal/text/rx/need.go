package rx

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// A need is what a text must hold for a match: all of its parts, or one of them,
// or when it has none, a literal of a set. The zero value needs nothing.
type need struct {
	parts []need
	one   bool
	// literals are those of the set, whose number counts from 1.
	literals []string
	set      int
}

// metBy returns the texts that meet the need, given those that hold each set.
func (n *need) metBy(holding []uint64) (texts uint64) {
	switch {
	case n.set > 0:
		return holding[n.set]
	case n.one:
		for i := range n.parts {
			texts |= n.parts[i].metBy(holding)
		}
		return texts
	}
	texts = ^texts
	for i := 0; i < len(n.parts) && texts != 0; i++ {
		texts &= n.parts[i].metBy(holding)
	}
	return texts
}

func (sp *speller) need(re *syntax.Regexp) need {
	switch {
	case re.Op == syntax.OpRepeat && re.Min > 1 && len(re.Sub[0].Sub) == 0:
		return sp.needEach(slices.Repeat(re.Sub, min(re.Min, longEnough)))
	case re.Op == syntax.OpCapture, re.Op == syntax.OpPlus, re.Op == syntax.OpRepeat && re.Min > 0:
		return sp.need(re.Sub[0])
	case re.Op == syntax.OpConcat:
		return sp.needEach(re.Sub)
	case re.Op == syntax.OpAlternate:
		n := need{one: true}
		for _, option := range re.Sub {
			n.parts = append(n.parts, sp.need(option))
		}
		return n
	}
	return needOneOf(sp.spell(re).starts)
}

// needEach joins the literals of neighbouring parts while that keeps them few.
func (sp *speller) needEach(parts []*syntax.Regexp) need {
	var n need
	run := nothing
	endRun := func() {
		if part := needOneOf(run); part.literals != nil {
			n.parts = append(n.parts, part)
		}
		run = nothing
	}
	for _, part := range parts {
		s := sp.spell(part)
		if !worthJoining(run, s.starts) {
			endRun()
		}
		if run = join(run, s.starts); !s.whole {
			endRun()
			n.parts = append(n.parts, sp.need(part))
		}
	}
	endRun()
	return n
}

// needOneOf needs nothing when one of the literals is in nearly any sentence.
func needOneOf(literals []string) need {
	var n need
	for _, l := range literals {
		if word := strings.Trim(l, " ,"); len(word) < 3 && strings.Trim(word, ".abcdefghijklmnopqrstuvwxyz") == "" {
			return need{}
		}
		n.literals = append(n.literals, l[:min(len(l), longestLiteral)])
	}
	slices.Sort(n.literals)
	n.literals = slices.Compact(n.literals)
	return n
}
