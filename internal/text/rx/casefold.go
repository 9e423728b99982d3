package rx

import (
	"strings"
	"unicode/utf8"
)

const (
	eachByte = 0x0101010101010101
	topBits  = 0x80 * eachByte
)

func eightBytes(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// IsASCII reports whether every byte of text is below 128.
func IsASCII(text string) bool {
	var all uint64
	for ; len(text) >= 8 && all&topBits == 0; text = text[8:] {
		all |= eightBytes(text)
	}
	for i := range min(len(text), 8) {
		all |= uint64(text[i] & utf8.RuneSelf)
	}
	return all&topBits == 0
}

// LowerASCII returns text with its ASCII letters in lower case, so offsets agree.
func LowerASCII(text string) string {
	at := indexCapital(text)
	if at == len(text) {
		return text
	}
	var b strings.Builder
	b.Grow(len(text))
	for ; at < len(text); at = indexCapital(text) {
		b.WriteString(text[:at])
		b.WriteByte(lower(text[at]))
		text = text[at+1:]
	}
	b.WriteString(text)
	return b.String()
}

// indexCapital returns the offset of the first ASCII capital, or the length of text.
func indexCapital(text string) int {
	i := 0
	for ; i+8 <= len(text); i += 8 {
		w := eightBytes(text[i:])
		low := w &^ topBits
		if (low+(0x80-'A')*eachByte)&^(low+(0x7f-'Z')*eachByte)&^w&topBits != 0 {
			break
		}
	}
	for i < len(text) && lower(text[i]) == text[i] {
		i++
	}
	return i
}
