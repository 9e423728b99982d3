package tests

import (
	"math/bits"
	"slices"
)

// anyText is the word that ends every text, by which a query with no words finds them all.
const anyText word = 0

// A wordIndex finds, among numbered texts, those that may have given words.
type wordIndex struct {
	wordHasher
	// words holds the words of every text in order, and starts where each text's begin and the last one's end.
	words  []word
	starts []int32
	// textAt holds the text of every stride-th word.
	textAt []int32
	// The words of a bucket are chained through next. A link is a place in words plus one.
	buckets []wordBucket
	next    []int32
}

const stride = 16

type wordBucket struct{ first, size int32 }

// newWordIndex makes room for a number of lines of code.
func newWordIndex(texts int) *wordIndex {
	return &wordIndex{words: make([]word, 0, 8*texts), starts: make([]int32, 1, texts+1)}
}

// add gives the next number to a text made of parts. The index must not have been searched yet.
func (x *wordIndex) add(parts ...string) {
	for _, part := range parts {
		x.words = x.appendWords(x.words, part)
	}
	x.words = append(x.words, anyText)
	x.starts = append(x.starts, int32(len(x.words)))
}

func (x *wordIndex) bucket(w word) *wordBucket { return &x.buckets[int(w)&(len(x.buckets)-1)] }

func (x *wordIndex) link() {
	x.buckets, x.next = make([]wordBucket, 1<<min(16, bits.Len(uint(len(x.words)/4)))), make([]int32, len(x.words))
	for i, w := range slices.Backward(x.words) {
		b := x.bucket(w)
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

// A wordSearch steps through the texts that have one word.
type wordSearch struct {
	word word
	link int32
}

// search starts on the rarest of some words, so every text that has them all is found.
func (x *wordIndex) search(words []word) wordSearch {
	if x.buckets == nil {
		x.link()
	}
	rarest := anyText
	for _, w := range words {
		if rarest == anyText || x.bucket(w).size < x.bucket(rarest).size {
			rarest = w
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

// mayHold is false only if a text lacks one of the first few words.
func (x *wordIndex) mayHold(text int, words []word) bool {
	own := x.words[x.starts[text]:x.starts[text+1]]
	return !slices.ContainsFunc(words[:min(len(words), 8)], func(w word) bool { return !slices.Contains(own, w) })
}
