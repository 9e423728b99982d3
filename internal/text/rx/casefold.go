package rx

import (
	"strings"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/ascii"
	"github.com/edagent/ed-agent/internal/text/eight"
)

// IsASCII reports whether every byte of text is below 128.
func IsASCII(text string) bool {
	var all uint64
	for ; len(text) >= 8 && all&eight.Tops == 0; text = text[8:] {
		all |= eight.Of(text)
	}
	for i := range min(len(text), 8) {
		all |= uint64(text[i] & utf8.RuneSelf)
	}
	return all&eight.Tops == 0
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
		b.WriteByte(ascii.Lower(text[at]))
		text = text[at+1:]
	}
	b.WriteString(text)
	return b.String()
}

// indexCapital returns the offset of the first ASCII capital, or the length of text.
func indexCapital(text string) int {
	i := 0
	for ; i+8 <= len(text); i += 8 {
		if eight.Between(eight.Of(text[i:]), 'A', 'Z') != 0 {
			break
		}
	}
	for i < len(text) && ascii.Lower(text[i]) == text[i] {
		i++
	}
	return i
}
