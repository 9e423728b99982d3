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
