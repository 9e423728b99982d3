package tests

import (
	"math/bits"
	"slices"
)

// A word is the hash of a run of ASCII letters, digits and underscores.
type word uint16

// anyText is the word that ends every text, by which a query with no words finds them all.
const anyText word = 0

// punctuation has a bit for each kind of byte that a text has, apart from words, spaces and quotes.
type punctuation uint32

// inWord is the kind of the bytes of a word.
const inWord punctuation = 1 << 31

// A wordIndex finds, among numbered texts, those that may have given words.
type wordIndex struct {
	kinds [256]punctuation
	// words holds the words of every text in order, and starts where each text's begin and the last one's end.
	words  []word
	starts []int32
	marks  []punctuation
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
	x := &wordIndex{words: make([]word, 0, 8*texts), starts: make([]int32, 1, texts+1), marks: make([]punctuation, 0, texts)}
	for i, c := range []byte(`!#$%&()*+,-./:;<=>?@[\]^{|}~`) {
		x.kinds[c] = 2 << i
	}
	for c := 0x80; c <= 0xFF; c++ {
		x.kinds[c] = 1
	}
	for _, c := range []byte("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz") {
		x.kinds[c] = inWord
	}
	return x
}

// appendWords appends the words of text. Its loop has no branch for a word's end to mislead.
func (x *wordIndex) appendWords(words []word, text string) ([]word, punctuation) {
	text = unindented(text)
	n := len(words)
	room := n + len(text)/2 + 1
	words = slices.Grow(words, room-n)[:room]
	var hash, was uint32
	var marks punctuation
	for i := range len(text) {
		kind := x.kinds[text[i]]
		in := uint32(int32(kind) >> 31)
		words[n] = word(hash)
		n += int(was &^ in & 1)
		hash, was, marks = (hash*33+uint32(text[i]))&in, in, marks|kind
	}
	words[n] = word(hash)
	return words[:n+int(was&1)], marks
}

// add gives the next number to a text made of parts. The index must not have been searched yet.
func (x *wordIndex) add(parts ...string) {
	var all, marks punctuation
	for _, part := range parts {
		x.words, marks = x.appendWords(x.words, part)
		all |= marks
	}
	x.words = append(x.words, anyText)
	x.starts, x.marks = append(x.starts, int32(len(x.words))), append(x.marks, all)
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

// mayHold is false only if a text lacks one of the marks, or of the first few words.
func (x *wordIndex) mayHold(text int, words []word, marks punctuation) bool {
	if marks&^x.marks[text] != 0 {
		return false
	}
	own := x.words[x.starts[text]:x.starts[text+1]]
	return !slices.ContainsFunc(words[:min(len(words), 8)], func(w word) bool { return !slices.Contains(own, w) })
}
