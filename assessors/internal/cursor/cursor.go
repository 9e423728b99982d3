// Package cursor takes a line apart from left to right, for the shapes that are
// read too often to leave to a regular expression.
package cursor

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

// Spaces are the bytes that \s stands for.
const Spaces = " \t\n\f\r"

// A Cursor is the text that is still to be read. A copy marks a place to return to.
type Cursor string

// Take steps over prefix, and reports whether it was there.
func (c *Cursor) Take(prefix string) bool {
	rest, found := strings.CutPrefix(string(*c), prefix)
	*c = Cursor(rest)
	return found
}

// TakeOne steps over one of the given bytes, and reports whether it was there.
func (c *Cursor) TakeOne(bytes string) bool {
	if *c == "" || strings.IndexByte(bytes, (*c)[0]) < 0 {
		return false
	}
	*c = (*c)[1:]
	return true
}

// Space steps over [Spaces], and reports whether there were any.
func (c *Cursor) Space() bool {
	const mask uint64 = 1<<' ' | 1<<'\t' | 1<<'\n' | 1<<'\f' | 1<<'\r'
	s, n := *c, 0
	// Indentation is stepped over eight bytes at a time.
	for step := 8; step == 8 && n+8 <= len(s); n += step {
		step = bits.TrailingZeros64(binary.LittleEndian.Uint64([]byte(s[n:n+8]))^0x2020202020202020) / 8
	}
	for n < len(s) && mask>>s[n]&1 != 0 {
		n++
	}
	*c = s[n:]
	return n > 0
}

// Unindented returns text without its leading [Spaces].
func Unindented(text string) string {
	c := Cursor(text)
	c.Space()
	return string(c)
}

// Word takes ASCII letters, digits, underscores and the extra bytes.
func (c *Cursor) Word(extra string) string {
	s, n := string(*c), 0
	for n < len(s) && (s[n]|0x20-'a' < 26 || s[n]-'0' < 10 || s[n] == '_' || strings.IndexByte(extra, s[n]) >= 0) {
		n++
	}
	*c = Cursor(s[n:])
	return s[:n]
}

// Until takes what comes before the first of the given ASCII bytes, or all that is left.
func (c *Cursor) Until(bytes string) string {
	s := string(*c)
	n := strings.IndexAny(s, bytes)
	if n < 0 {
		n = len(s)
	}
	*c = Cursor(s[n:])
	return s[:n]
}
