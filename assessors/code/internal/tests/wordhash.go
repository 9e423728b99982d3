package tests

import (
	"encoding/binary"
	"math/bits"
)

// A word is the hash of a run of ASCII letters, digits and underscores.
type word uint16

// A wordHasher reads text eight bytes at a time.
type wordHasher struct {
	// padded is the text with eight zero bytes on each side.
	padded []byte
	// edges holds the offsets in padded at which words start and end, in turn.
	edges []int
}

// appendWords appends the words of text.
func (h *wordHasher) appendWords(words []word, text string) []word {
	const padding = "\x00\x00\x00\x00\x00\x00\x00\x00"
	padded, edges := append(append(append(h.padded[:0], padding...), text...), padding...), h.edges[:0]
	var carry uint64
	for base, last := 8, len(padded)-8; base <= last; base += 64 {
		var inWord uint64
		for i := 0; i < 64 && base+i < last; i += 8 {
			inWord |= wordBits(binary.LittleEndian.Uint64(padded[base+i:])) << i
		}
		for rest := inWord ^ (inWord<<1 | carry); rest != 0; rest &= rest - 1 {
			edges = append(edges, base+bits.TrailingZeros64(rest))
		}
		carry = inWord >> 63
	}
	// A word is known by its length and its first and last eight bytes.
	for i := 1; i < len(edges); i += 2 {
		start, end := edges[i-1], edges[i]
		spare := uint(64-8*min(end-start, 8)) % 64
		head, tail := binary.LittleEndian.Uint64(padded[start:])<<spare>>spare, binary.LittleEndian.Uint64(padded[end-8:])>>spare
		words = append(words, word(((head*golden>>32)+tail+uint64(end-start))*golden>>48))
	}
	h.padded, h.edges = padded, edges
	return words
}

const (
	golden = 0x9E3779B97F4A7C15
	// eachByte times a byte repeats it eight times.
	eachByte = 0x0101010101010101
)

// wordBits has bit i set when byte i of eight is part of a word.
func wordBits(eight uint64) uint64 {
	ascii := eight & (0x7F * eachByte)
	high := between(ascii, '0', '9') | between(ascii|0x20*eachByte, 'a', 'z') | between(ascii, '_', '_')
	// The product gathers the high bit of each byte in its top byte.
	return (high &^ eight & (0x80 * eachByte)) * 0x0002040810204081 >> 56
}

// between has the high bit set in each ASCII byte that is from low to high.
func between(ascii, low, high uint64) uint64 {
	return (ascii + (0x80-low)*eachByte) &^ (ascii + (0x7F-high)*eachByte)
}
