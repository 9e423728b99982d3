// Package doc turns bytes into a [Document]: decoded text, the two sides of a
// diff, code told apart from comments and strings, file roles, and sentences.
package doc

import (
	"errors"
	"fmt"
	"strings"
)

// MaxSize is the largest input that is read, in bytes.
const MaxSize = 64 << 20

// MaxLines is the most lines that an input may have. Real text of [MaxSize] has about half as many.
const MaxLines = 4_000_000

// Reasons why an input cannot be read.
var (
	ErrEmpty    = errors.New("the input is empty: give a diff, a source file or a document")
	ErrBinary   = errors.New("the input is binary, not text: give a diff, a source file or a document")
	ErrTooLarge = fmt.Errorf("the input is over the limit of %d MiB: split it, or audit one range of commits at a time", MaxSize>>20)
	ErrTooLong  = fmt.Errorf("the input is over the limit of %d lines: split it, or audit one range of commits at a time", MaxLines)

	errContextDiff = errors.New("the input is a context diff, which is not read: make a unified one with diff -u or git diff")
)

// Kind says what a document is.
type Kind string

// The kinds of document.
const (
	Diff   Kind = "diff"
	Source Kind = "source"
	Prose  Kind = "prose"
)

// A Document is one parsed input. It is safe for concurrent reading.
type Document struct {
	Kind Kind
	// Name is the input's file name, or empty.
	Name string
	// Text is the whole input as UTF-8 with LF line ends and no colour codes.
	// For a web page, a Word document or a PDF it is the extracted text, as Markdown.
	Text string
	// Files has one entry for each file section of a diff. Source and prose
	// are one file whose lines are all added. A web page's prose is followed by
	// its markup and any scripts, as files with the same path and line numbers.
	Files []*File
	// Commits counts the commits in a log or a patch series; it is 0 for a plain diff.
	Commits int
	// Message is the text around a diff: commit messages, or the prose around a fence.
	Message string
	// Unread lists what could not be understood, for the coverage statement.
	Unread []Unread
}

// Unread is a part of the input that was not understood.
type Unread struct {
	// Line counts from 1 in the input; 0 means no particular line.
	Line   int
	Reason string
}

// Options describe an input to [Parse].
type Options struct {
	// Name is the file name, when there is one. It decides the language.
	Name string
	// Whole promises that a diff shows every line of each file, as git does
	// when asked for unlimited context.
	Whole bool
}

// Parse decodes data and reads it as a diff, a source file or prose. Web
// pages, Word documents and PDFs are prose, and are known by their content.
func Parse(data []byte, opts Options) (*Document, error) {
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	if d, err := parseOffice(data, opts.Name); d != nil || err != nil {
		return d, err
	}
	text, err := Decode(data)
	if err != nil {
		return nil, err
	}
	if len(text) > MaxLines && strings.Count(text[:len(text)-1], "\n") >= MaxLines {
		return nil, ErrTooLong
	}
	d := &Document{Name: opts.Name, Text: text}
	lang := langOfPath(opts.Name)
	page := isHTML(opts.Name, lang, text)
	if !lang.isProgram() && (!page || strings.TrimSpace(text)[0] != '<') {
		if isContextDiff(text) {
			return nil, errContextDiff
		}
		if body, ok := diffBody(text); ok {
			d.Kind = Diff
			parseDiff(d, body, opts.Whole)
			return d, nil
		}
	}
	if page {
		if prose := parseHTML(opts.Name, text); prose != nil {
			return prose, nil
		}
		lang = HTML
	}
	if lang == Unknown {
		lang = guessLang(text)
	}
	d.Kind = Source
	if lang == Unknown || lang.IsProse() {
		d.Kind = Prose
	}
	d.Files = []*File{wholeFile(opts.Name, text, lang, d.Kind)}
	return d, nil
}

// ParseText is [Parse] for text with no file name.
func ParseText(text string) (*Document, error) { return Parse([]byte(text), Options{}) }

// ParseProse reads text as prose whatever it looks like. Empty text gives a
// document with no sentences.
func ParseProse(text string) *Document {
	text = normalise([]byte(text))
	return &Document{Kind: Prose, Text: text, Files: []*File{wholeFile("", text, Markdown, Prose)}}
}

// Sentences returns the sentences of a prose document, and nil for other kinds.
// A diff's documentation files have their own: see [File.Sentences].
func (d *Document) Sentences() []Sentence {
	if d.Kind != Prose {
		return nil
	}
	return d.Files[0].Sentences()
}

func wholeFile(name, text string, lang Lang, kind Kind) *File {
	f := &File{Path: name, Status: Created, Lang: lang, Whole: true}
	f.Lines = make([]Line, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		f.Lines = append(f.Lines, Line{Op: Added, New: len(f.Lines) + 1, Text: strings.TrimSuffix(line, "\n")})
	}
	f.Hunks, f.Additions = []Hunk{{End: len(f.Lines), fromTop: true}}, len(f.Lines)
	if kind == Prose {
		f.Lang = Markdown
	}
	f.finish(&reader{})
	if kind == Prose {
		f.Role = RoleDocs
	}
	return f
}
