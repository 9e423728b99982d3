package testcase

import "github.com/edagent/ed-agent/assessors/doc"

// Changes returns the test cases that a document adds and removes, by name. A
// test that keeps its name in another file has moved, and is in neither list.
func Changes(d *doc.Document) (added, removed []*Test) {
	var before, after []*Test
	for _, f := range d.Files {
		if !Holds(f) {
			continue
		}
		if f.Deletions > 0 {
			before = append(before, readSide(f, doc.Added)...)
		}
		if f.Additions > 0 {
			after = append(after, readSide(f, doc.Removed)...)
		}
	}
	return unmatched(after, before), unmatched(before, after)
}

// unmatched returns the cases with a changed declaration that others has no changed namesake for.
func unmatched(tests, others []*Test) []*Test {
	changed := func(t *Test) bool { return t.Kind == Case && t.Decl != nil && t.Decl.Op != doc.Context }
	spare := map[string]int{}
	for _, t := range others {
		if changed(t) {
			spare[t.Name]++
		}
	}
	var left []*Test
	for _, t := range tests {
		if !changed(t) {
			continue
		}
		if spare[t.Name]--; spare[t.Name] < 0 {
			left = append(left, t)
		}
	}
	return left
}
