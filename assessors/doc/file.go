package doc

import (
	"strings"
	"sync"
)

// Status says what a change does to a file.
type Status string

// The statuses of a file. A renamed file may be edited too.
const (
	Modified Status = "modified"
	Created  Status = "created"
	Deleted  Status = "deleted"
	Renamed  Status = "renamed"
)

// Op says which side of a diff a line is on.
type Op byte

// The sides of a diff.
const (
	Context Op = ' '
	Added   Op = '+'
	Removed Op = '-'
)

// A File is one file's part of a document.
type File struct {
	// Path is slash-separated and relative. A deleted file keeps its old path.
	// It is empty when the input named no file.
	Path string
	// OldPath is set only for a renamed file.
	OldPath string
	Status  Status
	Binary  bool
	Lang    Lang
	Role    Role
	// Commit is the file's commit in a series, counted from 1; 0 outside one.
	Commit int
	// Whole is true when Lines holds the entire file and not only hunks.
	Whole bool
	// Guessed is true when a hunk was taken to open inside a comment or string.
	Guessed bool
	// Lines holds every hunk's lines, both sides interleaved as in the diff.
	Lines []Line
	Hunks []Hunk
	// Additions and Deletions count the changed lines.
	Additions, Deletions int

	sentences []Sentence
	split     sync.Once
	code      codeLines
}

// A Hunk is a run of consecutive lines: File.Lines[Start:End]. A whole file is
// one hunk, so use [File.Edits] to learn which changes sit together.
type Hunk struct {
	Start, End int
	// Section is the text after the second @@, usually the enclosing function.
	Section string

	fromTop bool
}

// A Line is one line of a file. Text, Code and Bare agree byte for byte on
// offsets, so a match in one can be read from another; Code and Bare are
// shorter when a comment ends the line.
type Line struct {
	Op Op
	// Old and New count from 1 on each side. A line absent from a side carries
	// the number of the next line there.
	Old, New int
	// Hunk indexes File.Hunks.
	Hunk int
	// Text is the line without its diff marker and line end.
	Text string
	// Code is Text with comments and docstrings blanked.
	Code string
	// Bare is Code with the inside of strings blanked too. Quotes remain.
	Bare string
	// Comment is the text of the line's comments or docstring, without markers.
	Comment string
}

// Number is the line to show a reader: its new number, or its old one if removed.
func (l *Line) Number() int {
	if l.Op == Removed {
		return l.Old
	}
	return l.New
}

// Blank reports whether the line has no code, only space or a comment.
func (l *Line) Blank() bool { return strings.TrimSpace(l.Code) == "" }

// An Edit is a run of changed lines with no context between: File.Lines[Start:End].
type Edit struct{ Start, End int }

// Edits returns the file's runs of changed lines, in order.
func (f *File) Edits() []Edit {
	var edits []Edit
	for i := range f.Lines {
		if f.Lines[i].Op == Context {
			continue
		}
		if n := len(edits); n > 0 && edits[n-1].End == i && f.Lines[i-1].Hunk == f.Lines[i].Hunk {
			edits[n-1].End++
		} else {
			edits = append(edits, Edit{i, i + 1})
		}
	}
	return edits
}

// Before returns the lines of the old side: context and removed.
func (f *File) Before() []*Line { return f.without(Added) }

// After returns the lines of the new side: context and added.
func (f *File) After() []*Line { return f.without(Removed) }

func (f *File) without(op Op) []*Line {
	lines := make([]*Line, 0, len(f.Lines))
	for i := range f.Lines {
		if f.Lines[i].Op != op {
			lines = append(lines, &f.Lines[i])
		}
	}
	return lines
}

// A reader holds what the files of one document share while they are read.
type reader struct {
	lexer lexer
	// roles remembers the paths that a series of commits returns to.
	roles map[pathInLang]Role
}

type pathInLang struct {
	path string
	lang Lang
}

// finish derives everything that follows from the path and the raw lines.
func (f *File) finish(r *reader) {
	if f.Lang == Unknown {
		f.Lang = langOfFile(f)
	}
	r.lexer.file(f)
	f.Role = roleOfFile(f, r.roleOfPath(f))
}

func (r *reader) roleOfPath(f *File) Role {
	if f.Commit == 0 {
		return roleOfPath(f.Path, f.Lang)
	}
	key := pathInLang{f.Path, f.Lang}
	role, known := r.roles[key]
	if !known {
		if r.roles == nil {
			r.roles = map[pathInLang]Role{}
		}
		role = roleOfPath(f.Path, f.Lang)
		r.roles[key] = role
	}
	return role
}
