package rx

import (
	"sync/atomic"
	"unicode/utf8"
)

// A table holds a dfa's transitions on ASCII in one block, so that a character
// costs one load. Readers take no lock: a full table is replaced by a larger
// copy, and the old one stays right, only less complete.
type table struct {
	// cells has a row of width cells for each state. A cell is 0 until it is
	// built, and then the next state's row.
	cells  []atomic.Uint32
	width  uint32
	states []*state
}

// firstRow leaves the numbers below it for an unbuilt cell and for the endings.
const firstRow = 4

var endings = [firstRow]*state{1: matched, 2: failed, 3: overflowed}

func newTable(width uint32, rows int) *table {
	return &table{cells: make([]atomic.Uint32, firstRow+int(width)*rows), width: width, states: make([]*state, rows)}
}

// add gives s the nth row, and returns the table that holds it. The caller holds the dfa's lock.
func (t *table) add(s *state, n int) *table {
	if n == len(t.states) {
		old := t
		t = newTable(old.width, min(2*n, mostStates))
		copy(t.states, old.states)
		copy(t.cells, old.cells) // only the holder of the lock writes to them
	}
	s.row, t.states[n] = firstRow+uint32(n)*t.width, s
	return t
}

// walk follows built transitions from s as far as they go, and returns the
// state reached and the number of bytes read.
func (t *table) walk(s *state, text string, classes *[utf8.RuneSelf]uint8) (*state, int) {
	cells, row, i := t.cells, s.row, 0
	for ; i < len(text) && text[i] < utf8.RuneSelf; i++ {
		next := cells[row+uint32(classes[text[i]])].Load()
		if next < firstRow {
			if next == 0 {
				break
			}
			return endings[next], i + 1
		}
		row = next
	}
	return t.states[(row-firstRow)/t.width], i
}
