package doc

import (
	"slices"
	"sync"
)

// Next returns the index of the first line of code after line i on the same
// side and in the same hunk, or -1. A context line counts as the new side.
func (f *File) Next(i int) int { return f.step(i, 1) }

// Prev is [File.Next] backwards.
func (f *File) Prev(i int) int { return f.step(i, -1) }

// nearby is how many lines are walked before the rest are looked up, so that
// asking of every line in a long comment stays linear.
const nearby = 64

func (f *File) step(i, by int) int {
	other := Removed
	if f.Lines[i].Op == Removed {
		other = Added
	}
	hunk := f.Hunks[f.Lines[i].Hunk]
	for j := i + by; j >= hunk.Start && j < hunk.End; j += by {
		if l := &f.Lines[j]; l.Op != other && !l.Blank() {
			return j
		}
		if (j-i)*by == nearby {
			return f.code.beyond(f, j, by, other)
		}
	}
	return -1
}

// codeLines lists the lines of code on each side of a file.
type codeLines struct {
	once          sync.Once
	before, after []int
}

// beyond is step from line i, which is not in the list that it searches.
func (c *codeLines) beyond(f *File, i, by int, other Op) int {
	c.once.Do(func() {
		for j := range f.Lines {
			l := &f.Lines[j]
			if l.Op != Added && !l.Blank() {
				c.before = append(c.before, j)
			}
			if l.Op != Removed && !l.Blank() {
				c.after = append(c.after, j)
			}
		}
	})
	side := c.after
	if other == Added {
		side = c.before
	}
	at, _ := slices.BinarySearch(side, i)
	if at += min(by, 0); at < 0 || at == len(side) || f.Lines[side[at]].Hunk != f.Lines[i].Hunk {
		return -1
	}
	return side[at]
}
