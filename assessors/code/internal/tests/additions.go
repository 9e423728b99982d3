package tests

import (
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// additions is what a change adds to its tests, where lost checks may live on.
// Each part is worked out when it is asked for.
type additions struct {
	// values are the names and literals on added lines.
	values *lazySet
	// lines holds the added code, each line as one token.
	lines *lazySet
	// helpers are the functions that are seen to hold assertions.
	helpers *lazySet
	// standing holds every name on the new side of the tests.
	standing *lazySet
	// calls holds the functions that added lines call.
	calls *lazySet
	// comments holds the added comments, read as code.
	comments *lazySet
	// hasValues is true when values is not empty, and carries when an assertion or a table row is added.
	hasValues, carries func() bool
	// fixtures is true when test data other than recorded output changed.
	fixtures func() bool
}

// newAdditions takes the files that hold tests or fixtures.
func newAdditions(files []*file) additions {
	added, context := linesOf(files, doc.Added, (*file).isTestData), linesOf(files, doc.Context, (*file).isTestData)
	return additions{
		values:   newLazySet(readValues, added),
		lines:    newLazySet(func(into set, f *file, i int) { into[token(keyOf(&f.Lines[i]))] = true }, added),
		helpers:  newLazySet(readHelper, added, context),
		standing: newLazySet(readContent, added, context),
		calls:    newLazySet(readCalls, added),
		comments: newLazySet(readComment, addedCommentsOf(files)),
		hasValues: sync.OnceValue(func() bool {
			return anyAdded(files, func(_ *file, l *doc.Line) bool { return slices.ContainsFunc(tokensOf(l), isContent) })
		}),
		carries: sync.OnceValue(func() bool { return anyAdded(files, isCarrier) }),
		fixtures: sync.OnceValue(func() bool {
			return slices.ContainsFunc(files, func(f *file) bool { return f.Role == doc.RoleFixture && !isSnapshot(f.File) })
		}),
	}
}

// anyAdded reports whether an added line of a test or a fixture matches.
func anyAdded(files []*file, matches func(*file, *doc.Line) bool) bool {
	for _, f := range files {
		for i := range f.Lines {
			if l := &f.Lines[i]; l.Op == doc.Added && f.isTestData(i) && matches(f, l) {
				return true
			}
		}
	}
	return false
}

func isCarrier(f *file, l *doc.Line) bool {
	return f.Role == doc.RoleFixture || testcase.IsCheck(f.Lang, l.Bare) || isRow(l) || len(csvCells(l)) > 0
}

func readComment(into set, f *file, i int) {
	var buffer [tokenRoom]token
	into[token(testcase.AppendTokens(buffer[:0], clip(f.Lines[i].Comment)).String())] = true
}

func readValues(into set, f *file, i int) {
	into.addLine(&f.Lines[i])
	into.add(csvCells(&f.Lines[i]))
}

func readCalls(into set, f *file, i int) {
	if l := &f.Lines[i]; testcase.Function(l.Bare) == "" {
		for _, name := range calledOn(l) {
			into[name] = true
		}
	}
}

// readHelper adds the function that line i declares, if a check in it is not that of a test of the same name.
func readHelper(into set, f *file, i int) {
	name := testcase.Function(f.Lines[i].Code)
	if name == "" {
		return
	}
	for j, indent := i, testcase.Indent(&f.Lines[i]); j < len(f.Lines); j++ {
		l := &f.Lines[j]
		switch {
		case !f.isTestData(j):
		case j > i && (testcase.Function(l.Code) != "" || testcase.Indent(l) <= indent && startsWithName(l)):
			return
		case (f.now(j) == nil || f.now(j).Name != name) && testcase.IsCheck(f.Lang, l.Bare):
			into[token(name)] = true
			return
		}
	}
}

func startsWithName(l *doc.Line) bool {
	ts := tokensOf(l)
	return len(ts) > 0 && ts[0].IsName()
}

var packedRow = rx.New(`^@CsvSource\b|^" *",?$`)

// csvCells returns the values that JUnit rows pack into strings, each as code and as text.
func csvCells(l *doc.Line) (cells tokens) {
	if !strings.Contains(l.Bare, `"`) || !packedRow.Match(bareOf(l)) {
		return nil
	}
	for _, t := range tokensOf(l) {
		if row := strings.FieldsFunc(string(t), func(r rune) bool { return r == ',' || r == '|' }); t.IsString() && len(row) > 1 {
			for _, cell := range row {
				cell = strings.Trim(cell, `"' `)
				cells = append(cells, token(cell), token(`"`+cell+`"`))
			}
		}
	}
	return slices.DeleteFunc(cells, func(t token) bool { return t == "" })
}

// commentedOut reports whether a removed line came back as a comment.
func (a *additions) commentedOut(l *doc.Line) bool {
	return l.Op == doc.Removed && !l.Blank() && a.comments.has(token(keyOf(l)))
}

// keeps reports whether the values of a lost assertion are all on added lines,
// as they are when it becomes a table row or moves to another framework.
func (a *additions) keeps(lost *assertion) bool {
	if !a.carries() {
		return false
	}
	values := slices.DeleteFunc(slices.Concat(operandsOf(lost)...), func(t token) bool { return !isContent(t) })
	distinctive := slices.ContainsFunc(values, isDistinctive)
	return len(values) > 0 && !slices.ContainsFunc(values, func(t token) bool {
		return (isValue(t) || !distinctive && t.IsName()) && !a.values.has(t)
	})
}
