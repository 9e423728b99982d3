package tests

import (
	"encoding/binary"
	"math/bits"

	"github.com/edagent/ed-agent/internal/text/eight"
)

// A word is the hash of the first eight bytes of a run of ASCII letters, digits and underscores.
type word uint16

// A wordHasher reads text eight bytes at a time.
type wordHasher struct {
	// padded is the text with eight zero bytes after it.
	padded []byte
}

// appendWords appends the words of text.
func (h *wordHasher) appendWords(words []word, text string) []word {
	const padding = "\x00\x00\x00\x00\x00\x00\x00\x00"
	h.padded = append(append(h.padded[:0], text...), padding...)
	var carry uint64
	// Of each 64 bytes, the last eight only show how long the words before them are.
	for rest := h.padded; len(rest) > 8; rest = rest[min(56, len(rest)):] {
		inWord := wordBits(rest)
		for starts := inWord &^ (inWord<<1 | carry) & (1<<56 - 1); starts != 0; starts &= starts - 1 {
			start := bits.TrailingZeros64(starts)
			length := bits.TrailingZeros64(^(inWord >> start) | 1<<8)
			head := binary.LittleEndian.Uint64(rest[start:]) << (uint(64-8*length) % 64)
			words = append(words, word((head^head>>32)*golden>>48))
		}
		carry = inWord >> 55 & 1
	}
	return words
}

const golden = 0x9E3779B97F4A7C15

// wordBits has bit i set when byte i is part of a word. It reads up to 64 bytes of padded text.
func wordBits(text []byte) (inWord uint64) {
	for i := 0; i < 64 && i+8 < len(text); i += 8 {
		w := binary.LittleEndian.Uint64(text[i:])
		high := eight.Between(w, '0', '9') | eight.Between(w|0x20*eight.Each, 'a', 'z') | eight.Between(w, '_', '_')
		// The product gathers the high bit of each byte in its top byte.
		inWord |= high * 0x0002040810204081 >> 56 << i
	}
	return inWord
}
