package search

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// appendFolded appends text in one case, without hyphens and underscores.
func appendFolded(out []byte, text string) []byte {
	out = slices.Grow(out, len(text))
	into, n := out[len(out):][:len(text)], 0
	var seen byte
	for i := range len(text) {
		c := text[i]
		f := asciiFolds[c]
		into[n] = byte(f)
		n += int(f >> 8)
		seen |= c
	}
	if seen < utf8.RuneSelf {
		return out[:len(out)+n]
	}
	for _, r := range text {
		switch {
		case r == '_' || r == '-':
		case r < utf8.RuneSelf:
			out = append(out, byte(asciiFolds[r]))
		case r >= 0x2E00 && r < 0xA640: // Chinese and Japanese, which have no case
			out = utf8.AppendRune(out, r)
		default:
			out = utf8.AppendRune(out, unicode.ToLower(unicode.ToUpper(r)))
		}
	}
	return out
}

// asciiFolds holds each byte in lower case, and above it a 1 if the byte is kept.
var asciiFolds = func() (folds [256]uint16) {
	for c := range uint16(utf8.RuneSelf) {
		if c != '_' && c != '-' {
			folds[c] = 1<<8 | uint16(unicode.ToLower(rune(c)))
		}
	}
	return folds
}()

// InLower reports whether text, put in lower case, holds part.
func InLower(text, part string) bool {
	var space [256]byte
	if len(text) > len(space) {
		return strings.Contains(strings.ToLower(text), part)
	}
	for i := range len(text) {
		c := text[i]
		if c >= utf8.RuneSelf {
			return strings.Contains(strings.ToLower(text), part)
		}
		if c-'A' < 26 {
			c += 'a' - 'A'
		}
		space[i] = c
	}
	return bytes.Contains(space[:len(text)], []byte(part))
}

// Literal returns the longest part of a glob that every path it matches must hold.
func Literal(glob string) (longest string) {
	if i := strings.IndexAny(glob, `{[\`); i >= 0 {
		glob = glob[:i]
	}
	for part := range strings.FieldsFuncSeq(glob, func(r rune) bool { return r == '/' || r == '*' || r == '?' }) {
		if len(part) >= len(longest) {
			longest = part
		}
	}
	return longest
}
