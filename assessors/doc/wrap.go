package doc

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/eight"
)

// A margin describes how a text is hard-wrapped.
type margin struct {
	// column is the length of the longest line that could have been broken.
	column int
	// evident is true when many lines break in the middle of a sentence.
	evident bool
}

const (
	widestMargin = 120
	// marginSample is how many lines are read to find the margin.
	marginSample = 2000
)

func marginOf(lines []*Line) margin {
	var m margin
	lines = lines[:min(len(lines), marginSample)]
	for _, l := range lines {
		text := strings.TrimSpace(l.Text)
		if width := columns(l.Text); !hasAnyPrefix(text, "#", "|") && (strings.Contains(text, " ") || strings.ContainsFunc(text, isWide)) {
			m.column = min(max(m.column, width), widestMargin)
		}
	}
	pairs, broken := 0, 0
	for i := 1; i < len(lines); i++ {
		above, below := lines[i-1].Text, strings.TrimSpace(lines[i].Text)
		if above == "" || below == "" {
			continue
		}
		pairs++
		first, _ := utf8.DecodeRuneInString(below)
		if (unicode.IsLower(first) || isWide(first)) && m.forces(columns(above), below) && !endsClause(above) {
			broken++
		}
	}
	m.evident = broken >= 2 && broken*4 >= pairs
	return m
}

// forces reports whether the first word of next had no room after a line of that width.
func (m margin) forces(width int, next string) bool {
	if first, _ := utf8.DecodeRuneInString(next); isWide(first) {
		return width+2 > m.column
	}
	word, _, _ := strings.Cut(next, " ")
	return width+1+columns(word) > m.column
}

// reached reports whether a line of that width ends near enough to the margin
// to have been wrapped there. People who wrap by hand stop short of it.
func (m margin) reached(width int, next string) bool {
	word, _, _ := strings.Cut(next, " ")
	return m.evident && m.forces(width, next) || width >= 20 && width+min(columns(word), 20) >= min(m.column*3/4, 56)
}

func endsClause(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(line, ` "')”’*`))
	return strings.ContainsRune(".!?:;。！？：；", last) || hasAnySuffix(line, "; and", "; or")
}

// columns returns the width of s on a terminal. It stops counting past the widest margin.
func columns(s string) int {
	n := 0
	for ; len(s) >= 8 && n+8 <= widestMargin && eight.Of(s)&eight.Tops == 0; s = s[8:] {
		n += 8
	}
	for _, r := range s {
		if n++; isWide(r) {
			n++
		}
		if n > widestMargin {
			break
		}
	}
	return n
}

func isWide(r rune) bool { return r >= 0x2E80 && (r <= 0x9FFF || r >= 0xFF00 && r <= 0xFF60) }

// follows reports whether two lines start with consecutive labels, as "2.1" and "2.2" do.
func follows(above, below string) bool {
	a, _, _ := strings.Cut(above, " ")
	b, _, _ := strings.Cut(below, " ")
	a, b = strings.TrimRight(a, ".)"), strings.TrimRight(b, ".)")
	if a == "" || b == "" {
		return false
	}
	last := len(a) - 1
	return b == a[:last]+string(rune(a[last]+1)) || b == a+"i" || b == a+".1" || a[last] == '9' && b[len(b)-1] == '0'
}
