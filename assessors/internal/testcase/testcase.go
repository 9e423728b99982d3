// Package testcase finds the tests in a file, their extents and their
// assertions, on either side of a change. Extents follow indentation, so it
// reads bare hunks as well as whole files.
package testcase

import (
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// Kind says what a [Test] is.
type Kind int

// The kinds of test.
const (
	// Loose holds a hunk's lines that are in no test that can be seen: imports,
	// helpers, or the middle of a test whose declaration is not shown.
	Loose Kind = iota
	// Case is one test or subtest.
	Case
	// Group is a class, module or describe block.
	Group
)

// A Test is a declaration with the lines that belong to it. It is not safe for concurrent use.
type Test struct {
	File *doc.File
	Kind Kind
	// Name is empty for a Loose test.
	Name string
	// Decl is nil for a Loose test, and when only a hunk's heading names the test.
	Decl   *doc.Line
	Parent *Test
	// Markers are the annotations above Decl.
	Markers []*doc.Line
	// Body holds the lines after Decl, less those of nested tests.
	Body []*doc.Line
	// At indexes Decl in File.Lines, when there is one.
	At int
	// Tag is zero, and free for the caller's use.
	Tag int
	// Changed is true when one of the test's lines is added or removed.
	Changed bool

	searched bool
	checks   []Check
	lines    []*doc.Line
}

// Lines returns the markers, declaration and body, in order. The caller must not change them.
func (t *Test) Lines() []*doc.Line {
	if t.Decl == nil {
		return t.Body
	}
	return t.lines
}

// Checks returns the test's checks, which are found on first use.
func (t *Test) Checks() []Check {
	if !t.searched {
		t.searched, t.checks = true, findChecks(t.File.Lang, t.Lines()[len(t.Markers):])
	}
	return t.checks
}

// Assertions returns what each of the test's checks asks.
func (t *Test) Assertions() []*Assertion {
	checks := t.Checks()
	assertions := make([]*Assertion, len(checks))
	for i := range checks {
		assertions[i] = checks[i].Assertion()
	}
	return assertions
}

// A Side is the tests on one side of a file.
type Side struct {
	// Tests are in order of declaration.
	Tests []*Test
	// Owners gives, for each of the file's lines, the test that it belongs to, or nil.
	Owners []*Test
}

// Sides returns the old and new sides of a file that [Holds] tests.
func Sides(f *doc.File) (before, after Side) {
	n := len(f.Lines)
	owners := make([]*Test, 2*n)
	old, now := newReader(f, doc.Added, owners[:n]), newReader(f, doc.Removed, owners[n:])
	read(f, old, now)
	return Side{old.tests, old.owners}, Side{now.tests, now.owners}
}

// Before returns the tests on the old side of f, in order of declaration.
func Before(f *doc.File) []*Test {
	if !Holds(f) {
		return nil
	}
	return readSide(f, doc.Added)
}

// After returns the tests on the new side of f, in order of declaration.
func After(f *doc.File) []*Test {
	if !Holds(f) {
		return nil
	}
	return readSide(f, doc.Removed)
}

var rustTests = rx.New(`#\[cfg\((all\()?test\b|#\[(\w+::)?(rs)?test\b|\bmod \w*tests?\b|\bfn test_|\bassert_(eq|ne)!`)

var rustWords = sync.OnceValue(func() *rx.Strainer { return rx.NewStrainer([]string{"test", "assert_"}) })

// showsRustTest is rustTests, after a look for the two words that it needs one of.
func showsRustTest(code string) bool {
	return rustWords().In(code) != 0 && rustTests.Match(code)
}

// Holds reports whether f may hold tests: it is a test file, or Rust source that shows some.
func Holds(f *doc.File) bool {
	if f.Role == doc.RoleTest {
		return true
	}
	if f.Lang != doc.Rust || f.Role != doc.RoleSource {
		return false
	}
	for _, h := range f.Hunks {
		if showsRustTest(h.Section) {
			return true
		}
	}
	for i := range f.Lines {
		if showsRustTest(f.Lines[i].Bare) {
			return true
		}
	}
	return false
}

// Indent returns the width of a line's indentation, with a tab as four columns.
func Indent(l *doc.Line) int {
	width, _ := indentation(l.Text)
	return width
}

// indentation also returns how many bytes make up the width.
func indentation(text string) (width, end int) {
	for ; end < len(text) && (text[end] == ' ' || text[end] == '\t'); end++ {
		if width++; text[end] == '\t' {
			width += 3
		}
	}
	return width, end
}

// Depth returns how many more brackets bare opens than it closes.
func Depth(bare string) int {
	depth := 0
	for i := range len(bare) {
		depth += bracket(bare[i])
	}
	return depth
}

func bracket(c byte) int {
	switch c {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}
