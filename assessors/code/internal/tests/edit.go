package tests

import (
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
)

// A valueEdit is a line of a test that changed in its literals and nothing else.
type valueEdit struct {
	old, new      *doc.Line
	before, after tokens
	// at lists the tokens that differ.
	at []int
}

// readEdits pairs removed lines with the added lines that replace them.
func (c *change) readEdits() {
	c.replacements, c.retiredHelpers = map[*doc.Line]int{}, map[*doc.Line]bool{}
	var removed, added []int
	for _, f := range c.files {
		for _, e := range f.edits {
			if !slices.ContainsFunc(f.before[e.Start:e.End], func(t *test) bool { return t != nil }) {
				continue
			}
			removed, added = removed[:0], added[:0]
			for i := e.Start; i < e.End; i++ {
				switch l := &f.Lines[i]; {
				case l.Blank():
				case l.Op == doc.Removed:
					removed = append(removed, i)
				default:
					added = append(added, i)
				}
			}
			if len(removed) > 0 && len(added) > 0 {
				c.replacements[&f.Lines[removed[len(removed)-1]]] = added[len(added)-1]
				c.pairValues(f, removed, added)
			}
			c.markRetiredHelpers(f, removed)
		}
	}
}

// replacementOf returns the line that replaces one of t's, when that is the last that an edit removes, or nil.
func (c *change) replacementOf(t *test, l *doc.Line) *doc.Line {
	if l.Op == doc.Removed {
		if i, ok := c.replacements[l]; ok {
			return &t.File.Lines[i]
		}
	}
	return nil
}

func (c *change) pairValues(f *file, removed, added []int) {
	if !slices.ContainsFunc(removed, func(i int) bool { return c.pairOf(f.was(i)) != nil }) {
		return
	}
	waiting := f.sameShapes(removed, added)
	if len(waiting) == 0 {
		return
	}
	var buffer [tokenRoom]token
	for _, i := range removed {
		l := &f.Lines[i]
		shape := shapeOf(appendTokensOf(buffer[:0], l))
		if len(waiting[shape]) == 0 || f.was(i) == nil || c.added.lines.has(token(keyOf(l))) {
			continue
		}
		j := waiting[shape][0]
		waiting[shape] = waiting[shape][1:]
		pr := c.pairOf(f.was(i))
		if pr == nil || pr.after != f.now(j) {
			continue
		}
		e := valueEdit{old: l, new: &f.Lines[j], before: tokensOf(l), after: tokensOf(&f.Lines[j])}
		for at := range e.before {
			if e.before[at] != e.after[at] {
				e.at = append(e.at, at)
			}
		}
		pr.edits = append(pr.edits, e)
	}
}

// sameShapes lists, by shape, the added lines that differ from every removed one, and from some only in literals.
func (f *file) sameShapes(removed, added []int) (waiting map[string][]int) {
	var buffer [tokenRoom]token
	shapes, stayed := map[string]bool{}, map[string]bool{}
	for _, i := range removed {
		if ts := appendTokensOf(buffer[:0], &f.Lines[i]); slices.ContainsFunc(ts, token.IsLiteral) {
			shapes[shapeOf(ts)], stayed[ts.String()] = true, true
		}
	}
	if len(shapes) == 0 {
		return nil
	}
	text := make([]byte, 0, 256)
	for _, i := range added {
		ts := appendTokensOf(buffer[:0], &f.Lines[i])
		if text = appendShape(text[:0], ts); shapes[string(text)] && !stayed[ts.String()] {
			if waiting == nil {
				waiting = map[string][]int{}
			}
			waiting[string(text)] = append(waiting[string(text)], i)
		}
	}
	return waiting
}

// shapeOf masks the literals of a line.
func shapeOf(ts tokens) string { return string(appendShape(make([]byte, 0, 128), ts)) }

func appendShape(shape []byte, ts tokens) []byte {
	for _, t := range ts {
		if t.IsLiteral() {
			t = "\x00"
		}
		shape = append(append(shape, t...), ' ')
	}
	return shape
}

// sameShape reports whether x and y have the same shapeOf.
func sameShape(x, y tokens) bool {
	return slices.EqualFunc(x, y, func(a, b token) bool { return a == b || a.IsLiteral() && b.IsLiteral() })
}

// markRetiredHelpers notes the removed lines that were inside a removed function other than a test.
func (c *change) markRetiredHelpers(f *file, removed []int) {
	helper := -1
	for _, i := range removed {
		switch l, t := &f.Lines[i], f.was(i); {
		case helper >= 0 && testcase.Indent(l) > helper:
			c.retiredHelpers[l] = true
		case t != nil && t.Kind != testcase.Case && t.Decl != l && testcase.Function(l.Bare) != "" && !slices.Contains(tokensOf(l), "class") && (t.File.Lang == doc.Go || !maybeTest.Match(l.Bare)):
			helper = testcase.Indent(l)
		default:
			helper = -1
		}
	}
}

// calledOn returns the names that a line calls.
func calledOn(l *doc.Line) tokens {
	var names tokens
	ts := tokensOf(l)
	for i, t := range ts {
		if t.IsName() && (i+1 < len(ts) && ts[i+1].Is("(", "!") || i == 0) {
			names = append(names, t)
		}
	}
	return names
}
