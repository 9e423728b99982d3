package grounding

import (
	"bytes"
	"encoding/binary"
	"index/suffixarray"
	"math/bits"
)

const (
	// A gram is gramSize bytes of a haystack, taken every gramStride bytes.
	gramSize, gramStride = 12, 4
	// scansPerIndex is about how many scans of a text cost as much as its suffix array.
	scansPerIndex = 200
	// costOfTry is how many bytes are scanned in the time it takes to try one place.
	costOfTry = 256
)

// A haystack is a text that is searched many times. A table of its grams answers
// ordinary searches. Short needles and repetitive text defeat that, so a suffix
// array takes over once it would have paid for itself.
type haystack struct {
	text []byte
	// Grams count from 1. latest holds the last gram with each hash, and earlier the one before each gram.
	latest, earlier []int32
	// credit is the work, in bytes scanned, that is left before index is built.
	credit int
	index  *suffixarray.Index
}

func newHaystack(text []byte) *haystack {
	grams := (len(text) - gramSize + gramStride) / gramStride
	h := &haystack{text: text, credit: scansPerIndex * len(text)}
	h.latest, h.earlier = make([]int32, max(grams, 1)), make([]int32, 1+max(grams, 0))
	for n := range grams {
		slot := h.slot(text[n*gramStride:])
		h.earlier[n+1], *slot = *slot, int32(n+1)
	}
	return h
}

func (h *haystack) slot(gram []byte) *int32 {
	const golden = 0x9E3779B97F4A7C15
	hash := (binary.LittleEndian.Uint64(gram)*golden + uint64(binary.LittleEndian.Uint32(gram[8:]))) * golden
	i, _ := bits.Mul64(hash, uint64(len(h.latest)))
	return &h.latest[i]
}

func (h *haystack) contains(needle []byte) bool {
	switch {
	case len(needle) == 0:
		return true
	case h.credit < 0:
		if h.index == nil {
			h.index = suffixarray.New(h.text)
		}
		return len(h.index.Lookup(needle, 1)) > 0
	case len(needle) < gramSize+gramStride-1:
		at := bytes.Index(h.text, needle)
		if at < 0 {
			h.credit -= len(h.text)
			return false
		}
		h.credit -= at
		return true
	}
	// Wherever the needle stands, a gram starts at one of any gramStride neighbouring offsets in it.
	for offset := range gramStride {
		if h.holdsAt(needle, h.probe(needle, offset)) {
			return true
		}
	}
	return false
}

// probe returns the offset, a whole number of strides past from, of a gram that the text lacks, or else from.
func (h *haystack) probe(needle []byte, from int) int {
	for offset := from; offset+gramSize <= len(needle); offset += gramStride {
		if *h.slot(needle[offset:]) == 0 {
			return offset
		}
	}
	return from
}

// holdsAt reports whether the needle stands where a gram of the text starts at the given offset in it.
func (h *haystack) holdsAt(needle []byte, offset int) bool {
	for n := *h.slot(needle[offset:]); n > 0; n = h.earlier[n] {
		h.credit -= costOfTry
		if start := int(n-1)*gramStride - offset; start >= 0 && bytes.HasPrefix(h.text[start:], needle) {
			return true
		}
	}
	return false
}
