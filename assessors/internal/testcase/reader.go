package testcase

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// read gives each line of f to the readers of its side. In a source file they
// drop Loose lines, as those are the program and not its tests.
func read(f *doc.File, readers ...*reader) {
	for _, h := range f.Hunks {
		kind, name := opening(f, h)
		for _, r := range readers {
			if r.push(&Test{Kind: Loose}, -1); kind != Loose {
				r.push(&Test{Kind: kind, Name: name}, 0)
			}
		}
		for i := h.Start; i < h.End; i++ {
			l := line{Line: &f.Lines[i], at: i}
			for _, r := range readers {
				if l.Op != r.other {
					l.scan(f.Lang)
					r.take(&l)
				}
			}
		}
		for _, r := range readers {
			for r.flush(); len(r.open) > 0; {
				r.pop()
			}
		}
	}
}

// readSide returns the tests on the lines that are not marked other.
func readSide(f *doc.File, other doc.Op) []*Test {
	r := newReader(f, other, nil)
	read(f, r)
	return r.tests
}

// A line is what both sides need to know of one line.
type line struct {
	*doc.Line
	at      int
	scanned bool
	bare    string
	indent  int
	// kind and name are what it declares without the help of an annotation.
	kind Kind
	name string
}

func (l *line) scan(lang doc.Lang) {
	if l.scanned {
		return
	}
	// The three texts of a line agree on offsets, so its indentation is passed over once.
	indent, start := indentation(l.Text)
	l.scanned, l.bare = true, strings.TrimSpace(l.Bare[min(start, len(l.Bare)):])
	if l.bare == "" || endsString(l.bare) {
		return
	}
	code := l.bare
	if l.Code != l.Bare {
		code = strings.TrimSpace(l.Code[start:])
	}
	l.indent = indent
	l.kind, l.name = declaration(lang, code)
}

// A reader sorts the lines of one side of a file into tests.
type reader struct {
	file *doc.File
	// other marks the lines of the other side.
	other doc.Op
	tests []*Test
	// owners is filled in unless it is nil.
	owners []*Test
	// open holds the tests that have not ended, innermost last.
	open []frame
	// lines[:stacked] holds the lines of the open tests, and lines[closed:] those of the others.
	lines           []*doc.Line
	stacked, closed int
	// markers wait for their declaration; depth counts their open brackets.
	markers []int
	depth   int
}

// A frame is an open test, whose lines are stacked from start on.
type frame struct {
	*Test
	start, markers, indent int
}

func newReader(f *doc.File, other doc.Op, owners []*Test) *reader {
	n := len(f.Lines) - f.Additions
	if other == doc.Removed {
		n = len(f.Lines) - f.Deletions
	}
	return &reader{file: f, other: other, owners: owners, lines: make([]*doc.Line, n), closed: n}
}

func (r *reader) top() *frame { return &r.open[len(r.open)-1] }

func (r *reader) drops(t *Test) bool { return t.Kind == Loose && r.file.Role != doc.RoleTest }

// opening returns the test that a hunk begins in, as far as its heading shows.
func opening(f *doc.File, h doc.Hunk) (Kind, string) {
	if f.Whole {
		return Loose, ""
	}
	kind, name := declaration(f.Lang, h.Section)
	if kind != Loose || f.Lang != doc.Rust {
		return kind, name
	}
	if strings.Contains(h.Section, "fn test_") {
		kind, name = annotatedDeclaration(h.Section)
	}
	if kind == Loose && f.Role == doc.RoleSource && opensInRustTests(f, h) {
		kind = Group
	}
	return kind, name
}

var rustItem = rx.New(`^(?:pub|impl|fn|trait|mod|unsafe|async|const|static|macro_rules|struct|enum|where)\b`)

// opensInRustTests guesses at a hunk whose heading is missing, or is a line of a long string.
func opensInRustTests(f *doc.File, h doc.Hunk) bool {
	if rustItem.Match(h.Section) {
		return false
	}
	for i := h.Start; i < h.End; i++ {
		if l := &f.Lines[i]; showsRustTest(l.Bare) && Indent(l) > 0 {
			return true
		}
	}
	return false
}

// push opens a test, which takes the waiting markers.
func (r *reader) push(t *Test, indent int) {
	if t.File = r.file; len(r.open) > 0 {
		t.Parent = r.top().Test
	}
	r.open = append(r.open, frame{t, r.stacked, len(r.markers), indent})
	if !r.drops(t) {
		r.tests = append(r.tests, t)
	}
	r.flush()
}

// pop ends the innermost test, and moves its lines off the stack.
func (r *reader) pop() {
	t := *r.top()
	end := r.closed
	r.closed -= r.stacked - t.start
	copy(r.lines[r.closed:], r.lines[t.start:r.stacked])
	t.lines = r.lines[r.closed:end:end]
	r.open, r.stacked = r.open[:len(r.open)-1], t.start
	if t.Body = t.lines; t.Decl != nil {
		t.Markers, t.Body = t.lines[:t.markers:t.markers], t.lines[t.markers+1:]
	}
	if t.Name == "" && t.Kind == Case && len(t.Body) > 0 {
		t.Name = leadingTitle(t.Body[0].Code)
	}
}

// keep gives line i to the innermost test.
func (r *reader) keep(i int) {
	t, l := r.top().Test, &r.file.Lines[i]
	if r.drops(t) {
		return
	}
	r.lines[r.stacked] = l
	r.stacked++
	t.Changed = t.Changed || l.Op != doc.Context
	if r.owners != nil {
		r.owners[i] = t
	}
}

// flush gives the waiting markers to the innermost test.
func (r *reader) flush() {
	for _, i := range r.markers {
		r.keep(i)
	}
	r.markers, r.depth = r.markers[:0], 0
}

func (r *reader) take(l *line) {
	i, bare, indent, lang := l.at, l.bare, l.indent, r.file.Lang
	switch {
	case r.depth > 0 || bare == "" && len(r.markers) > 0:
		r.markers, r.depth = append(r.markers, i), r.depth+Depth(bare)
		return
	case bare == "" || endsString(bare) || isDirective(lang, bare):
		r.keep(i)
		return
	}
	for indent < r.top().indent || indent == r.top().indent && !continues(bare) {
		r.flush()
		r.pop()
	}
	kind, name := l.kind, l.name
	if kind == Loose && r.annotated(bare) {
		kind, name = annotatedDeclaration(strings.TrimSpace(l.Code))
	}
	switch open := r.top(); {
	case kind != Loose && (open.Kind != Case || nests(lang) || open.Decl == nil):
		r.push(&Test{Kind: kind, Name: name, Decl: l.Line, At: i}, indent)
		r.keep(i)
	case isMarker(lang, bare):
		r.markers, r.depth = append(r.markers, i), Depth(bare)
	default:
		r.flush()
		r.keep(i)
		if indent == open.indent && ends(bare) {
			r.pop()
		}
	}
}

// annotated reports whether a trimmed line, or a marker waiting above it, marks a test.
// Only a line that can be a declaration pays for the search.
func (r *reader) annotated(bare string) bool {
	if marksTest(bare) {
		return true
	}
	if len(r.markers) == 0 || isMarker(r.file.Lang, bare) {
		return false
	}
	for _, i := range r.markers {
		if IsTestMarker(r.file.Lines[i].Bare) {
			return true
		}
	}
	return false
}

// endsString recognises the last line of a long string, whose indentation means nothing.
func endsString(bare string) bool { return isQuote(bare[0]) && !strings.HasSuffix(bare, "{") }

// continues reports whether a line level with a declaration is still part of it.
func continues(bare string) bool {
	return strings.IndexByte("{})]", bare[0]) >= 0 || bare == "end" || strings.HasPrefix(bare, "rescue") || bare == "ensure"
}

func ends(bare string) bool {
	return bare == "end" || bare[0] == '}' && Depth(bare) < 0 && !strings.HasSuffix(bare, "{")
}
