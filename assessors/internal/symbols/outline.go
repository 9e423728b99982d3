package symbols

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
)

// An Edit is a changed line of code with the declarations that hold it.
type Edit struct {
	Line *doc.Line
	// Within names those declarations, outermost first. A declaration holds its own first line.
	Within []string
	// Blind is true when the hunk starts too late to show which function holds the line.
	Blind bool
}

// An Outline is the structure of one file's change.
type Outline struct {
	Before, After []*Decl
	// Edits lists the removed lines of code and then the added ones.
	Edits []Edit
}

// Read returns the outline of a file. It is empty for prose and data.
func Read(f *doc.File) Outline {
	if f.Lang.IsProse() || f.Lang.IsData() || f.Lang == doc.Unknown && f.Path != "" {
		return Outline{}
	}
	w := walker{file: f, edits: make([]Edit, 0, f.Additions+f.Deletions)}
	w.walk(f.Before())
	before := w.decls
	w.decls = nil
	w.walk(f.After())
	return Outline{before, w.decls, w.edits}
}

// A walker follows one side of a file, keeping the declarations that are open.
type walker struct {
	file  *doc.File
	open  []*Decl
	decls []*Decl
	edits []Edit
}

// maxDepth bounds the declarations that are kept open, and so the work for one line.
const maxDepth = 16

func (w *walker) walk(lines []*doc.Line) {
	hunk, signatureEnd := -1, -1
	for i, l := range lines {
		if l.Hunk != hunk {
			hunk = l.Hunk
			w.startHunk(w.file.Hunks[hunk].Section)
		}
		if l.Blank() {
			continue
		}
		code := strings.TrimSpace(l.Bare)
		if i > signatureEnd {
			w.close(indentOf(l.Bare), code)
			if d := w.declare(code, indentOf(l.Bare)); d != nil {
				signatureEnd = i + d.readSignature(w.file.Lang, lines[i:])
				w.decls = append(w.decls, d)
			}
		}
		if l.Op != doc.Context {
			w.edits = append(w.edits, w.edit(l))
		}
		if parent := w.parent(); parent != nil && code == "private" {
			parent.sealed = true
		}
	}
}

func (w *walker) startHunk(section string) {
	w.open = w.open[:0]
	if d := w.declare(strings.TrimSpace(section), 0); d != nil {
		d.header, d.Signature = true, section
	}
}

// close ends the declarations that a line at this indentation is outside of.
// A bracket on its own line still belongs to the declaration at its level.
func (w *walker) close(indent int, code string) {
	if code != "" && strings.ContainsAny(code[:1], "{})]") || code == "end" {
		indent++
	}
	for len(w.open) > 0 && w.parent().indent >= indent {
		w.open = w.open[:len(w.open)-1]
	}
}

func (w *walker) parent() *Decl {
	if len(w.open) == 0 {
		return nil
	}
	return w.open[len(w.open)-1]
}

func (w *walker) declare(code string, indent int) *Decl {
	d, ok := declared(w.file.Lang, code, w.parent())
	if !ok || len(w.open) == maxDepth || indent > 0 && w.isLocal(d, code, indent) {
		return nil
	}
	return w.enter(d, code, indent)
}

// enter opens a declaration inside those that are open.
func (w *walker) enter(d Decl, code string, indent int) *Decl {
	parent := w.parent()
	d.indent = indent
	if d.Owner == "" && parent != nil {
		d.Owner = parent.Name
	}
	d.Public = isPublic(w.file.Lang, &d, code, parent)
	w.open = append(w.open, &d)
	return &d
}

// isLocal reports whether an indented value or field is more likely inside a
// function that the hunk does not show than a member of a type.
func (w *walker) isLocal(d Decl, code string, indent int) bool {
	if d.Kind != Value && d.Kind != Field || exposed.Match(code) {
		return false
	}
	parent := w.parent()
	if parent == nil || w.file.Lang == doc.JavaScript && d.Kind == Value {
		return true
	}
	return parent.header && (indent > tabWidth || w.file.Lang == doc.JavaScript && strings.Contains(parent.Signature, "class ") && indent > 2)
}

func (w *walker) edit(l *doc.Line) Edit {
	e, parent := Edit{Line: l}, w.parent()
	if parent != nil {
		if parent.within == nil {
			parent.within = w.names()
		}
		e.Within = parent.within
	}
	shown := w.file.Whole || w.file.Lines[w.file.Hunks[l.Hunk].Start].New <= 1
	e.Blind = !shown && indentOf(l.Bare) > 0 && (parent == nil || parent.header && parent.Kind == Type)
	return e
}

// names lists the open declarations, after the owner of the outermost.
func (w *walker) names() []string {
	names := make([]string, 0, len(w.open)+1)
	if owner := w.open[0].Owner; owner != "" {
		names = append(names, owner)
	}
	for _, d := range w.open {
		names = append(names, d.Name)
	}
	return names
}

const tabWidth = 4

func indentOf(line string) int {
	indent := 0
	for i := 0; i < len(line) && (line[i] == ' ' || line[i] == '\t'); i++ {
		if indent++; line[i] == '\t' {
			indent += tabWidth - 1
		}
	}
	return indent
}
