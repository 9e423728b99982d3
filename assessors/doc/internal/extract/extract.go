// Package extract reads the text of web pages and Word documents as blocks.
package extract

import (
	"fmt"
	"strings"
)

// Kind says what a block is.
type Kind int

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	Item
	Row
	Quote
	Code
)

// maxRow is the longest table row, in bytes, that is taken for data. A longer
// one lays out running text.
const maxRow = 400

// A Block is one paragraph, heading, list item, table row or code listing.
type Block struct {
	Kind Kind
	// Level is a heading's depth, from 1.
	Level int
	// Lines holds the text, with links written as in Markdown and " | " between cells.
	Lines []Line
}

// A Line is the part of a block that stands on one line, counted from 1.
type Line struct {
	Number int
	Text   string
}

// A Result is the text of a document, and a sentence for each thing left out of it.
type Result struct {
	Blocks []Block
	Unread []string
}

// skipped records that n things of one kind were not read.
func (r *Result) skipped(n int, what string) {
	switch {
	case n == 1:
		r.Unread = append(r.Unread, fmt.Sprintf("1 %s was not read", what))
	case n > 1:
		r.Unread = append(r.Unread, fmt.Sprintf("%d %ss were not read", n, what))
	}
}

// linkEnd closes a Markdown link, escaping what would end its target early.
func linkEnd(target string) string {
	const digits = "0123456789ABCDEF"
	var out strings.Builder
	for _, r := range strings.TrimSpace(target) {
		if r <= ' ' || r == '(' || r == ')' {
			out.Write([]byte{'%', digits[r>>4], digits[r&15]})
		} else {
			out.WriteRune(r)
		}
	}
	return "](" + strings.ReplaceAll(out.String(), "%280%29", "(0)") + ")"
}

// squeeze trims text and turns each run of space into one.
func squeeze(text string) string {
	var out strings.Builder
	text = strings.TrimSpace(text)
	out.Grow(len(text))
	for word := range strings.FieldsSeq(text) {
		if out.Len() > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(word)
	}
	return out.String()
}
