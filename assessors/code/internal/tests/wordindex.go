package tests

// blockSize is how many texts a wordBlock holds.
const blockSize = 64

// A wordBlock finds, among a few texts, those that may have given words. A word
// belongs to two rows, and bit i of a row is set when text i has one of its words.
type wordBlock [rows]uint64

const rows = 128

// add notes words as those of text number i.
func (b *wordBlock) add(i int, words []word) {
	bit := uint64(1) << i
	for _, w := range words {
		b[w%rows] |= bit
		b[w/rows%rows] |= bit
	}
}

// narrow drops texts that lack one of the first few words.
func (b *wordBlock) narrow(texts uint64, words []word) uint64 {
	for i := 0; i < min(len(words), 16) && texts != 0; i++ {
		texts &= b[words[i]%rows] & b[words[i]/rows%rows]
	}
	return texts
}

// firstTexts has a bit for each of a block's first n texts.
func firstTexts(n int) uint64 { return 1<<min(n, blockSize) - 1 }
