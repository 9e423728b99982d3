package change

import (
	"iter"
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/search"
	"github.com/edagent/ed-agent/assessors/rule"
)

// A Text is all that a change shows, without the messages around it. Each file
// has a row for each of its two paths, for each hunk's heading and for each line.
type Text struct {
	*search.Index
	views []*View
	// first holds each file's first row, and then the number of rows.
	first []int
	// last is the file of the row asked for last, since rows are mostly read in order.
	last int
}

const pathRows = 2

// Texts holds the text of the change.
var Texts = rule.NewMemo(func(p *rule.Pass) *Text { return textOf(Views.Of(p)) })

func textOf(views []*View) *Text {
	t := &Text{views: views, first: make([]int, len(views)+1)}
	for i, v := range views {
		t.first[i+1] = t.first[i] + pathRows + len(v.Hunks) + len(v.Lines)
	}
	t.Index = search.New(t.Len(), t.Row)
	return t
}

// Len returns the number of rows.
func (t *Text) Len() int { return t.first[len(t.views)] }

// At returns the file of a row and the index of its line, which is negative for a path or a heading.
func (t *Text) At(row int) (v *View, line int) {
	if row < t.first[t.last] || row >= t.first[t.last+1] {
		next, _ := slices.BinarySearch(t.first, row+1)
		t.last = next - 1
	}
	v = t.views[t.last]
	return v, row - t.first[t.last] - pathRows - len(v.Hunks)
}

// Line returns the line of a row, or nil for a path or a heading.
func (t *Text) Line(row int) *doc.Line {
	if v, i := t.At(row); i >= 0 {
		return &v.Lines[i]
	}
	return nil
}

// Row returns the text of a row.
func (t *Text) Row(row int) string {
	v, i := t.At(row)
	switch hunk := i + len(v.Hunks); {
	case i >= 0:
		return v.Lines[i].Text
	case hunk >= 0:
		return v.Hunks[hunk].Section
	case hunk == -pathRows:
		return v.Path
	}
	return v.OldPath
}

// In returns those of some ordered rows that belong to a file.
func (t *Text) In(v *View, rows []int) []int {
	start, _ := slices.BinarySearch(rows, t.first[v.Number])
	end := start
	for end < len(rows) && rows[end] < t.first[v.Number+1] {
		end++
	}
	return rows[start:end]
}

// ByFile cuts ordered rows into one list for each file.
func (t *Text) ByFile(rows []int) iter.Seq2[*View, []int] {
	return func(yield func(*View, []int) bool) {
		for len(rows) > 0 {
			v, _ := t.At(rows[0])
			n := 1
			for n < len(rows) && rows[n] < t.first[v.Number+1] {
				n++
			}
			if !yield(v, rows[:n]) {
				return
			}
			rows = rows[n:]
		}
	}
}

// PathIndex has a row for each file, with its path and any old path.
var PathIndex = rule.NewMemo(func(p *rule.Pass) *search.Index {
	return search.New(len(p.Doc.Files), func(i int) string {
		if f := p.Doc.Files[i]; f.OldPath != "" {
			return f.Path + "\n" + f.OldPath
		}
		return p.Doc.Files[i].Path
	})
})

// Under returns the changed files that lie in any of the places, in order.
func Under(p *rule.Pass, places ...Place) []*View {
	var views []*View
	all := Views.Of(p)
	for _, place := range places {
		for i := range PathIndex.Of(p).Rows(place.Literal) {
			if place.Holds(all[i].File) {
				views = append(views, all[i])
			}
		}
	}
	if len(places) > 1 {
		slices.SortFunc(views, func(a, b *View) int { return a.Number - b.Number })
	}
	return slices.Compact(views)
}
