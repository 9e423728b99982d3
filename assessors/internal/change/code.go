package change

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// maxLine bounds the lines that are compared token by token.
const maxLine = 1000

// Runs reports whether a file is part of what the product does, unlike its tests, documents and tooling.
func Runs(f *doc.File) bool {
	return f.Role == doc.RoleSource && (f.Lang != doc.Unknown || f.Path == "" || IsFile(f.Path) && !IsConfig(f)) ||
		f.Role == doc.RoleMigration || f.Role == doc.RoleConfig && !strings.HasPrefix(baseName(f), ".")
}

var importLine = rx.New(`^\s*(?:import\b|from \S+ import\b|use |using [\w.]+;|#include|require[ (_]|extern crate )|\brequire\(|^\s*(?:\w+ )?"[\w./-]+"$`)

// IsImport reports whether a line brings in another module.
func IsImport(l *doc.Line) bool {
	code := cursor.Unindented(l.Code)
	if len(code) < len(`"a"`) {
		return false
	}
	switch code[:3] {
	case "imp", "fro", "use", "usi", "#in", "req", "ext":
	default:
		if code[len(code)-1] != '"' && !strings.Contains(code, "quire(") {
			return false
		}
	}
	return importLine.Match(l.Code)
}

// HasWord reports whether text holds name as a whole identifier or phrase.
func HasWord(text, name string) bool {
	for from := 0; name != ""; {
		at := strings.Index(text[from:], name)
		if at < 0 {
			break
		}
		start, end := from+at, from+at+len(name)
		if (!isWordAt(text, start-1) || !isWordAt(text, start)) && (!isWordAt(text, end) || !isWordAt(text, end-1)) {
			return true
		}
		// No match can start in the middle of a word.
		for from = start + 1; isWordAt(text, from-1) && isWordAt(text, from); {
			from++
		}
	}
	return false
}

// Enclosing returns the nearest line above that is indented less, within a short reach.
func Enclosing(f *doc.File, l *doc.Line) string {
	const reach = 40
	h := f.Hunks[l.Hunk]
	at, _ := slices.BinarySearchFunc(f.Lines[h.Start:h.End], l.New, func(other doc.Line, n int) int { return other.New - n })
	for i := h.Start + at - 1; i >= max(h.Start, h.Start+at-reach); i-- {
		if above := &f.Lines[i]; !above.Blank() && indentOf(above.Code) < indentOf(l.Code) {
			return above.Bare[:min(len(above.Bare), maxLine)]
		}
	}
	if indentOf(l.Code) == 0 {
		return ""
	}
	return h.Section[:min(len(h.Section), maxLine)]
}

// HasChanged reports whether an added or removed line passes a test.
func HasChanged(f *doc.File, test func(*doc.Line) bool) bool {
	for i := range f.Lines {
		if f.Lines[i].Op != doc.Context && test(&f.Lines[i]) {
			return true
		}
	}
	return false
}
