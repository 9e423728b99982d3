package tests

import (
	"slices"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/memo"
)

type (
	test      = testcase.Test
	assertion = testcase.Assertion
	token     = testcase.Token
	tokens    = testcase.Tokens
)

// A change is the comparison of the tests on the two sides of a document.
type change struct {
	// files are the changed files that hold tests, and fileOf finds them.
	files  []*file
	fileOf map[*doc.File]*file
	// pairs are the tests that exist on both sides, whatever their name or file.
	// The Tag of each is its index here plus one.
	pairs []*pair
	// gone are the cases and groups with no successor, and fresh those with no predecessor.
	gone, fresh []*test
	// replacements gives, for the last line that an edit removes, the index of the last that it adds.
	replacements map[*doc.Line]int
	// retiredHelpers holds the lines of removed functions that were not tests.
	retiredHelpers map[*doc.Line]bool

	added  additions
	source *sourceChange
	intent func() *intent

	// subjectOf returns the telling words of a test's name.
	subjectOf func(*test) map[string]bool
	// gainsFirmTest reports whether a file has a new test that pins something down.
	gainsFirmTest func(*doc.File) bool
}

// A pair is one test before and after.
type pair struct {
	before, after *test
	// swaps are the assertions that were rewritten. lost and gained have no
	// counterpart; gained is read only for a test that lost or rewrote one.
	swaps        []swap
	lost, gained []*assertion
	edits        []valueEdit

	// These indexes by line are built on first use.
	swapAt   map[*doc.Line]*swap
	asserted map[*doc.Line]bool
}

// A swap is an assertion with what it became.
type swap struct{ old, new *assertion }

var changeOf = rule.NewMemo(func(p *rule.Pass) *change {
	brief := p.Brief
	c := &change{
		fileOf:    map[*doc.File]*file{},
		intent:    sync.OnceValue(func() *intent { return newIntent(brief) }),
		subjectOf: memo.Func(func(t *test) map[string]bool { return specific(t.Name) }),
	}
	c.gainsFirmTest = memo.Func(func(f *doc.File) bool {
		return slices.ContainsFunc(c.fileOf[f].tests, func(t *test) bool { return c.pairOf(t) == nil && anyAssertion(t, isFirm) })
	})
	files := make([]file, len(p.Doc.Files))
	var testData, source []*file
	for i, changed := range p.Doc.Files {
		f := &files[i]
		f.File = changed
		holds := testcase.Holds(changed)
		if holds {
			c.readTests(f)
		}
		if holds || f.Role == doc.RoleFixture {
			testData = append(testData, f)
		}
		if f.Role != doc.RoleTest && f.Role != doc.RoleDocs && f.Role != doc.RoleCI && f.Role != doc.RoleFixture {
			source = append(source, f)
		}
	}
	c.added = newAdditions(testData)
	c.source = newSourceChange(source, c.added.standing)
	c.pairTests()
	c.pairAssertions()
	c.readEdits()
	return c
})

func (c *change) readTests(f *file) {
	before, after := testcase.Sides(f.File)
	f.before, f.after, f.tests, f.edits = before.Owners, after.Owners, after.Tests, f.Edits()
	f.findSuspects()
	c.files, c.fileOf[f.File] = append(c.files, f), f
	c.gone, c.fresh = append(c.gone, before.Tests...), append(c.fresh, after.Tests...)
}

// pairOf returns the pair that t is in, or nil.
func (c *change) pairOf(t *test) *pair {
	if t == nil || t.Tag == 0 {
		return nil
	}
	return c.pairs[t.Tag-1]
}

// isNew reports whether t, from the new side, has no predecessor.
func (c *change) isNew(t *test) bool {
	return c.pairOf(t) == nil || t.Kind == testcase.Loose && t.File.Status == doc.Created
}
