package tests

import "math/bits"

// A lazySet is the tokens that the texts of some corpora give. It reads only
// texts that may have a token asked about, and none twice, so a few questions
// cost little and any number cost about as much as reading all.
type lazySet struct {
	// read adds what one text gives. The text must have what the probe of every such token asks for.
	read  func(into set, f *file, at int)
	parts []setPart
	// known holds the tokens that were read, and false for those that no text gives.
	known  set
	hasher wordHasher
}

// A setPart is how far a set has read one corpus.
type setPart struct {
	*corpus
	// unread has a bit for each text of each block.
	unread []uint64
	// spent is the weight of the searches so far.
	spent int
}

// patience is how many times its own weight is spent on searching a corpus before all of it is read.
const patience = 8

// blockWeight is the weight of a look at one block's words.
const blockWeight = 8

func newLazySet(read func(into set, f *file, at int), corpora ...*corpus) *lazySet {
	s := &lazySet{read: read, parts: make([]setPart, len(corpora))}
	for i, c := range corpora {
		s.parts[i].corpus = c
	}
	return s
}

func (s *lazySet) has(t token) bool {
	if found, answered := s.known[t]; answered {
		return found
	}
	if s.known == nil {
		s.known = set{}
	}
	p := newProbe(&s.hasher, t)
	for i := range s.parts {
		if s.search(&s.parts[i], &p, t) {
			return true
		}
	}
	s.known[t] = false
	return false
}

// search reads the texts of one part that the probe picks, until one gives t.
func (s *lazySet) search(part *setPart, p *probe, t token) bool {
	if part.unread == nil {
		part.open()
	}
	readsAll := part.spent > patience*part.weight
	if readsAll {
		p = &probe{}
	}
	for n, unread := range part.unread {
		block := part.blocks[n]
		part.spent += blockWeight
		for texts := block.words.narrow(unread, p.words); texts != 0; texts &= texts - 1 {
			i := bits.TrailingZeros64(texts)
			f, at := part.files[block.places[i].file], int(block.places[i].at)
			if text := part.text(f, at); !p.mayBeIn(text) {
				part.spent += weightOf(text)
				continue
			}
			part.unread[n] &^= 1 << i
			if s.read(s.known, f, at); !readsAll && s.known[t] {
				return true
			}
		}
	}
	if readsAll {
		part.unread = part.unread[:0]
	}
	return s.known[t]
}

// open marks every text as unread.
func (part *setPart) open() {
	if part.blocks == nil {
		part.index()
	}
	part.unread = make([]uint64, len(part.blocks))
	for n := range part.unread {
		part.unread[n] = firstTexts(part.count - n*blockSize)
	}
}

// readContent is a lazySet's read for the names and literals on a line.
func readContent(into set, f *file, i int) { into.addLine(&f.Lines[i]) }
