package rx

import (
	"math/bits"
	"unicode/utf8"
)

// A byteSet is exact in ASCII. Its last word serves all the bytes beyond, by their low five bits.
type byteSet [wideWord + 1]uint32

const wideWord, fullWord = utf8.RuneSelf / 32, 1<<32 - 1

var (
	anyByte    = byteSet{fullWord, fullWord, fullWord, fullWord, fullWord}
	asciiBytes = byteSet{fullWord, fullWord, fullWord, fullWord}
	// These are \d, \s and \w.
	digitBytes = byteSet{1: 0x03FF_0000}
	spaceBytes = byteSet{1<<'\t' | 1<<'\n' | 1<<'\f' | 1<<'\r', 1}
	wordBytes  = byteSet{0, 0x03FF_0000, 0x87FF_FFFE, 0x07FF_FFFE}
)

func (s *byteSet) has(c byte) bool { return s[min(uint(c)>>5, wideWord)]>>(c&31)&1 != 0 }
func (s *byteSet) add(c byte)      { s[min(uint(c)>>5, wideWord)] |= 1 << (c & 31) }

// addASCII adds the part of a range that is in ASCII.
func (s *byteSet) addASCII(first, last rune) {
	for last = min(last, utf8.RuneSelf-1); first <= last; first = first | 31 + 1 {
		s[first>>5] |= (2<<min(last-first, 31) - 1) << (first & 31)
	}
}

// addLead adds each byte that r may start with.
func (s *byteSet) addLead(r rune) {
	var spelt [utf8.UTFMax]byte
	utf8.EncodeRune(spelt[:], r)
	if s.add(spelt[0]); !isPlain(r) {
		s[wideWord] = fullWord
	}
}

func (s *byteSet) with(t byteSet) byteSet {
	return byteSet{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3], s[4] | t[4]}
}

func (s *byteSet) without(t byteSet) byteSet {
	return byteSet{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3], s[4] &^ t[4]}
}

func (s *byteSet) isEmpty() bool { return s[0]|s[1]|s[2]|s[3]|s[4] == 0 }

func (s *byteSet) all(yield func(byte) bool) {
	for i := range 256 / 32 {
		for word := s[min(i, wideWord)]; word != 0; word &= word - 1 {
			if !yield(byte(i*32 + bits.TrailingZeros32(word))) {
				return
			}
		}
	}
}
