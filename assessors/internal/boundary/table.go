package boundary

import (
	"slices"

	"github.com/edagent/ed-agent/assessors/internal/search"
	"github.com/edagent/ed-agent/internal/text/words"
)

// A table is a list of texts, its rows, that can be asked for roots.
type table struct {
	*search.Index
	spelt map[string][]int
}

func newTable(rows int, text func(row int) string) *table {
	return &table{Index: search.New(rows, text)}
}

// spelling returns, in order, every row with a word of the root, and some that only resemble it.
func (t *table) spelling(root string) []int {
	return cached(&t.spelt, root, func() []int {
		starts := stemsOf(root)
		for i, stem := range starts {
			starts[i] = words.Root(stem)
		}
		return t.Any(starts...)
	})
}

// spellingAll returns the rows that [table.spelling] gives for each of the roots.
func (t *table) spellingAll(roots []string) []int { return common(roots, t.spelling) }

// common returns the numbers that are in the ordered list of each root, and none for no roots.
func common(roots []string, listOf func(root string) []int) []int {
	var found []int
	for i, root := range roots {
		list := listOf(root)
		if i > 0 {
			list = intersection(found, list)
		}
		if found = list; len(found) == 0 {
			break
		}
	}
	return found
}

func intersection(a, b []int) (both []int) {
	if len(a) > len(b) {
		a, b = b, a
	}
	for _, n := range a {
		at, found := slices.BinarySearch(b, n)
		if b = b[at:]; found {
			both = append(both, n)
		}
	}
	return both
}

// stemsOf returns the stems that [rootsOf] turns into a root.
func stemsOf(root string) []string {
	stems := []string{root}
	for stem, short := range sameThing {
		if short == root {
			stems = append(stems, stem)
		}
	}
	return stems
}

// holding returns a test for a text whose first maxLine bytes have a word of the root.
func holding(root string) func(text string) bool {
	finder := words.NewFinder(stemsOf(root))
	return func(text string) bool {
		for s := words.Scan(text[:min(len(text), maxLine)]); finder.Next(&s) != ""; {
			if !words.IsStop(s.Lower()) {
				return true
			}
		}
		return false
	}
}

// A tally counts how many of some roots each row holds.
type tally struct {
	counts []uint16
	// rows lists those with a count, in no order.
	rows []int
}

// count replaces the counts with those for the roots.
func (t *tally) count(roots []string, rowsOf func(root string) []int) {
	for _, row := range t.rows {
		t.counts[row] = 0
	}
	t.rows = t.rows[:0]
	for _, root := range roots {
		rows := rowsOf(root)
		if len(rows) > 0 && rows[len(rows)-1] >= len(t.counts) {
			t.counts = append(t.counts, make([]uint16, rows[len(rows)-1]+1-len(t.counts))...)
		}
		for _, row := range rows {
			if t.counts[row]++; t.counts[row] == 1 {
				t.rows = append(t.rows, row)
			}
		}
	}
}
