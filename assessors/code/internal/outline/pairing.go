package outline

import (
	"math/bits"
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
)

// A Pairing matches each removed thing with at most one equal added thing, by
// their hashes. The zero value is ready for [Pairing.Reset].
type Pairing struct{ cells []cell }

// A cell counts the things of one hash on each side that are free to be matched.
type cell struct {
	hash           uint64
	removed, added int32
}

// Reset starts again with the hashes of each side.
func (p *Pairing) Reset(removed, added []uint64) {
	size := 2*len(removed) + 1
	p.cells = slices.Grow(p.cells[:0], size)[:size]
	clear(p.cells)
	for _, hash := range removed {
		c := p.find(hash)
		c.hash = hash | 1
		c.removed++
	}
	for _, hash := range added {
		p.find(hash).added++
	}
}

// find returns the cell of hash, or an empty one. A cell in use has the lowest bit of its hash set.
func (p *Pairing) find(hash uint64) *cell {
	at, _ := bits.Mul64(hash|1, uint64(len(p.cells)))
	for p.cells[at].hash != 0 && p.cells[at].hash != hash|1 {
		if at++; at == uint64(len(p.cells)) {
			at = 0
		}
	}
	return &p.cells[at]
}

// Take reports whether the other side has a match left for a thing on the given side, and uses it up.
func (p *Pairing) Take(side doc.Op, hash uint64) bool {
	c := p.find(hash)
	left := &c.removed
	if side == doc.Removed {
		left = &c.added
	}
	if *left == 0 {
		return false
	}
	*left--
	return true
}
