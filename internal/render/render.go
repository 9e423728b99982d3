// Package render writes results for terminals and models. Audited text passes
// through it, so nothing in that text can move the cursor or forge a line.
package render

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// A Style is a terminal colour or weight.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "1;31"
	Green  Style = "1;32"
	Yellow Style = "1;33"
	Cyan   Style = "36"
)

// A Printer builds text. The zero value is plain, unwrapped and complete.
type Printer struct {
	Colour bool
	// Width is the column to wrap at; 0 means never.
	Width int
	// Brief lets a result shorten long lists, saying how much it leaves out.
	Brief bool

	out strings.Builder
}

// A Span is text in one style.
type Span struct {
	Style Style
	Text  string
}

// S returns a span.
func S(style Style, text string) Span { return Span{style, text} }

// String returns everything printed.
func (p *Printer) String() string { return p.out.String() }

// Text prints one plain line.
func (p *Printer) Text(indent int, text string) { p.Line(indent, Span{Text: text}) }

// Line prints spans as one line, wrapped under its own indent.
func (p *Printer) Line(indent int, spans ...Span) {
	p.out.WriteString(strings.Repeat(" ", indent))
	column := indent
	for _, span := range spans {
		if p.Colour && span.Style != Plain {
			p.out.WriteString("\x1b[" + string(span.Style) + "m")
		}
		column = p.wrap(Safe(span.Text), indent, column)
		if p.Colour && span.Style != Plain {
			p.out.WriteString("\x1b[0m")
		}
	}
	p.out.WriteByte('\n')
}

// wrap prints text from a column, and returns the column after it.
func (p *Printer) wrap(text string, indent, column int) int {
	if p.Width <= 0 {
		p.out.WriteString(text)
		return column
	}
	for word := range strings.SplitAfterSeq(text, " ") {
		size := columns(strings.TrimSuffix(word, " "))
		if column > indent+2 && column+size > p.Width && size < p.Width-indent {
			column = indent + 2
			p.out.WriteString("\n" + strings.Repeat(" ", column))
		}
		p.out.WriteString(word)
		column += columns(word)
	}
	return column
}

// Block prints text that has lines of its own, without wrapping them.
func (p *Printer) Block(indent int, text string) {
	for line := range strings.Lines(text) {
		if line = Safe(strings.TrimRight(line, "\r\n")); line != "" {
			p.out.WriteString(strings.Repeat(" ", indent) + line)
		}
		p.out.WriteByte('\n')
	}
}

// Gap prints a blank line, unless there is one already or nothing above it.
func (p *Printer) Gap() {
	if text := p.out.String(); text != "" && !strings.HasSuffix(text, "\n\n") {
		p.out.WriteByte('\n')
	}
}

// Heading starts a section.
func (p *Printer) Heading(title string) {
	p.Gap()
	p.Line(0, Span{Bold, title})
}

// List prints a section of bullets, or nothing when there are none.
func (p *Printer) List(title string, items []string) {
	if len(items) > 0 {
		p.Heading(title)
	}
	for _, item := range items {
		p.Text(2, "- "+item)
	}
}

// Safe returns text as one line, with control and direction characters spelt out.
func Safe(text string) string {
	if !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\n':
			out.WriteByte(' ')
		case isUnsafe(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isUnsafe(r rune) bool {
	return r != '\t' && unicode.IsControl(r) || r >= 0x61C && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func columns(text string) int {
	n := 0
	for _, r := range text {
		n++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}
