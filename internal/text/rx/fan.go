package rx

import (
	"math/bits"
	"slices"
	"unicode/utf8"
)

// A fan is a choice with the choices nested in it, laid flat so that one look-up finds the branches that suit a byte.
type fan struct {
	branches []uint32
	// suited has a bit for each branch, by byte. Its last entry serves every byte beyond ASCII.
	suited [utf8.RuneSelf + 1]uint64
}

const fewestBranches, mostBranches = 5, 64

// spreadFans gives a fan to each wide choice. It takes in only choices that nothing else leads to.
func (p *program) spreadFans() []*fan {
	fans, ways := make([]*fan, len(p.steps)), make([]int32, len(p.steps))
	ways[p.start]++
	for pc := range p.steps {
		s := &p.steps[pc]
		if ways[s.out]++; s.op == opChoice {
			ways[s.arg]++
		}
	}
	var branches, inner []uint32
	var spread func(pc uint32)
	spread = func(pc uint32) {
		if s := &p.steps[pc]; s.op == opChoice && ways[pc] == 1 && len(inner)+2 < mostBranches {
			inner = append(inner, pc)
			spread(s.out)
			spread(s.arg)
		} else {
			branches = append(branches, pc)
		}
	}
	// An outer choice comes later in a program than those inside it.
	taken := make([]bool, len(p.steps))
	for pc := len(p.steps) - 1; pc >= 0; pc-- {
		s := &p.steps[pc]
		if s.op != opChoice || taken[pc] {
			continue
		}
		branches, inner = branches[:0], inner[:0]
		spread(s.out)
		spread(s.arg)
		for _, pc := range inner {
			taken[pc] = true
		}
		if len(branches) >= fewestBranches {
			fans[pc] = p.fanOf(branches)
		}
	}
	return fans
}

func (p *program) fanOf(branches []uint32) *fan {
	f := &fan{branches: slices.Clone(branches)}
	for i, pc := range branches {
		for c := range p.steps[pc].ahead.all {
			f.suited[min(c, utf8.RuneSelf)] |= 1 << i
		}
	}
	return f
}

// choose returns the first branch that suits a byte, and puts off the others that do.
// With none, it returns the last branch, which then fails.
func (f *fan) choose(c byte, at int, pending []retreat) (uint32, []retreat) {
	suited := f.suited[min(c, utf8.RuneSelf)]
	for suited&(suited-1) != 0 {
		last := bits.Len64(suited) - 1
		suited, pending = suited&^(1<<last), append(pending, retreat{at: at, pc: f.branches[last]})
	}
	return f.branches[min(bits.TrailingZeros64(suited), len(f.branches)-1)], pending
}
