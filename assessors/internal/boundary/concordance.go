package boundary

import "github.com/edagent/ed-agent/internal/text/words"

// A concordance lists the rows whose text has a root. It searches a table for
// the first few roots, and then reads every word once.
type concordance struct {
	table *table
	size  int
	// text returns a row's text, or the part of it that counts.
	text     func(row int) string
	rows     map[string]*[]int
	complete bool
}

// searchesBeforeReading is how many searches cost about as much as reading every word.
const searchesBeforeReading = 32

// rowsWith returns the rows in order. The caller must not change them.
func (c *concordance) rowsWith(root string) []int {
	if c.rows[root] == nil && !c.complete && len(c.rows) == searchesBeforeReading {
		c.readAll()
	}
	return *cached(&c.rows, root, func() *[]int {
		var rows []int
		if !c.complete {
			holds := holding(root)
			for _, row := range c.table.spelling(root) {
				if holds(c.text(row)) {
					rows = append(rows, row)
				}
			}
		}
		return &rows
	})
}

func (c *concordance) readAll() {
	c.rows, c.complete = nil, true
	// lists holds the list of each word as it is written, or nil for one that has no root.
	var lists map[string]*[]int
	for row := range c.size {
		text := c.text(row)
		for s := words.Scan(text[:min(len(text), maxLine)]); s.Next(); {
			list := cached(&lists, s.Word(), func() *[]int {
				if words.IsStop(s.Lower()) {
					return nil
				}
				return cached(&c.rows, rootOf(words.Stem(s.Lower())), func() *[]int { return new([]int) })
			})
			if list != nil && (len(*list) == 0 || (*list)[len(*list)-1] != row) {
				*list = append(*list, row)
			}
		}
	}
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
