package tests

import (
	"math/bits"
	"slices"
)

// A wordIndex finds, among numbered texts, those that may have a given word: a
// run of ASCII letters, digits and underscores. It keeps only the words' hashes.
type wordIndex struct {
	// inWord has all bits set for the bytes of a word.
	inWord [256]uint32
	// words holds the words of every text in order, and starts where each text's begin and the last one's end.
	words  []uint32
	starts []int32
	// textAt holds the text of every stride-th word.
	textAt []int32
	// The words of a bucket are chained through next. A link is a place in words plus one.
	buckets []wordBucket
	next    []int32
}

const stride = 16

type wordBucket struct{ first, size int32 }

// anyText is the word that ends every text, by which a query with no words finds them all.
const anyText = 0

// newWordIndex makes room for a number of lines of code.
func newWordIndex(texts int) *wordIndex {
	x := &wordIndex{words: make([]uint32, 0, 6*texts), starts: make([]int32, 1, texts+1)}
	for _, c := range []byte("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz") {
		x.inWord[c] = ^uint32(0)
	}
	return x
}

// appendWords appends the hash of each word in text. Its loop has no branch for a word's end to mislead.
func (x *wordIndex) appendWords(words []uint32, text string) []uint32 {
	text = unindented(text)
	n := len(words)
	room := n + len(text)/2 + 1
	words = slices.Grow(words, room-n)[:room]
	var hash, was uint32
	for i := range len(text) {
		in := x.inWord[text[i]]
		words[n] = hash
		n += int(was &^ in & 1)
		hash, was = (hash*33+uint32(text[i]))&in, in
	}
	words[n] = hash
	return words[:n+int(was&1)]
}

// add gives the next number to a text. The index must not have been searched yet.
func (x *wordIndex) add(text string) {
	x.words = append(x.appendWords(x.words, text), anyText)
	x.starts = append(x.starts, int32(len(x.words)))
}

// extend gives more words to the text that is added next.
func (x *wordIndex) extend(text string) { x.words = x.appendWords(x.words, text) }

func (x *wordIndex) bucket(word uint32) *wordBucket {
	return &x.buckets[uint64(word*0x9E3779B1)*uint64(len(x.buckets))>>32]
}

func (x *wordIndex) link() {
	x.buckets, x.next = make([]wordBucket, 1<<bits.Len(uint(len(x.words)/16))), make([]int32, len(x.words))
	for i := len(x.words) - 1; i >= 0; i-- {
		b := x.bucket(x.words[i])
		x.next[i], b.first = b.first, int32(i+1)
		b.size++
	}
	x.textAt = make([]int32, 0, len(x.words)/stride+1)
	for text, end := range x.starts[1:] {
		for len(x.textAt)*stride < int(end) {
			x.textAt = append(x.textAt, int32(text))
		}
	}
}

// A wordSearch steps through the texts that may have one word.
type wordSearch struct {
	word uint32
	link int32
}

// search starts on the rarest of some words. Every text that has them all is found.
func (x *wordIndex) search(words []uint32) wordSearch {
	if x.buckets == nil {
		x.link()
	}
	rarest := uint32(anyText)
	for _, word := range words {
		if rarest == anyText || x.bucket(word).size < x.bucket(rarest).size {
			rarest = word
		}
	}
	return wordSearch{rarest, x.bucket(rarest).first}
}

// step returns the number of the next text, or -1. A text comes up once for each time that it has the word.
func (x *wordIndex) step(s *wordSearch) int {
	for s.link != 0 {
		at := s.link
		if s.link = x.next[at-1]; x.words[at-1] == s.word {
			text := int(x.textAt[(at-1)/stride])
			for x.starts[text+1] < at {
				text++
			}
			return text
		}
	}
	return -1
}

// holds is false only if a text that a search found lacks one of the words. It looks for the first few.
func (x *wordIndex) holds(text int, words []uint32) bool {
	if len(words) < 2 {
		return true
	}
	own := x.words[x.starts[text]:x.starts[text+1]]
	return !slices.ContainsFunc(words[:min(len(words), 8)], func(word uint32) bool { return !slices.Contains(own, word) })
}
