package tests

import (
	"github.com/edagent/ed-agent/assessors/doc"
)

// A file is a changed file, with the test that each line belongs to on each side.
type file struct {
	*doc.File
	// before and after are nil unless the file holds tests.
	before, after []*test
	// tests are those on the new side.
	tests    []*test
	edits    []doc.Edit
	suspects []suspect
}

func (f *file) was(i int) *test {
	if f.before == nil {
		return nil
	}
	return f.before[i]
}

func (f *file) now(i int) *test {
	if f.after == nil {
		return nil
	}
	return f.after[i]
}

// isTestData reports whether line i is on the new side of a test or a fixture.
func (f *file) isTestData(i int) bool {
	return f.now(i) != nil || f.Role == doc.RoleFixture && f.Lines[i].Op != doc.Removed
}

// isSource reports whether line i is outside the tests on both sides.
func (f *file) isSource(i int) bool { return f.was(i) == nil && f.now(i) == nil }

// count returns the number of lines that have op.
func (f *file) count(op doc.Op) int {
	switch op {
	case doc.Added:
		return f.Additions
	case doc.Removed:
		return f.Deletions
	default:
		return len(f.Lines) - f.Additions - f.Deletions
	}
}
