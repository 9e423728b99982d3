package words

import "unicode/utf8"

// A Finder looks for the words that have one of a set of stems. It stems only
// a word that opens like one of their roots.
type Finder struct {
	stems map[string]bool
	// fits has, for each byte, one lane of bits for each of a root's first
	// letters. The roots are dealt among the bits of a lane.
	fits [256]uint64
}

const (
	opening  = 4
	laneBits = 64 / opening
	lastLane = laneBits * (opening - 1)
)

// NewFinder returns a finder for the stems.
func NewFinder(stems []string) *Finder {
	f := &Finder{stems: make(map[string]bool, len(stems))}
	// A root that is shorter than the opening lets any byte follow it.
	var open uint64
	for n, stem := range stems {
		f.stems[stem] = true
		root := Root(stem)
		for i := range opening {
			if bit := uint64(1) << (i*laneBits + n%laneBits); i < len(root) {
				f.fits[root[i]] |= bit
			} else {
				open |= bit
			}
		}
	}
	for c := range f.fits {
		f.fits[c] |= open | f.fits[lowerByte(byte(c))]
	}
	return f
}

// First returns the stem of the first such word in text, or "".
func (f *Finder) First(text string) string {
	if len(f.stems) == 0 || !f.mayHold(text) {
		return ""
	}
	s := Scan(text)
	return f.Next(&s)
}

// Next moves a scanner to the next such word and returns its stem, or "" at the end.
func (f *Finder) Next(s *Scanner) string {
	for s.Next() {
		word := s.Word()
		if s.wide {
			word = s.Lower()
		}
		if !f.opens(word) {
			continue
		}
		if stem := Stem(s.Lower()); f.stems[stem] {
			return stem
		}
	}
	return ""
}

// opens is false only for a word that starts like no root.
func (f *Finder) opens(word string) bool {
	roots := ^uint64(0)
	for i := range opening {
		c := byte(' ')
		if i < len(word) {
			c = word[i]
		}
		roots &= f.fits[c] >> (i * laneBits)
	}
	return roots&(1<<laneBits-1) != 0
}

// mayHold is false only for ASCII text in which no root's opening occurs.
func (f *Finder) mayHold(text string) bool {
	const firstLane = 1<<laneBits - 1
	var state, reached uint64
	var bits byte
	for i := range len(text) {
		state = (state<<laneBits | firstLane) & f.fits[text[i]]
		reached, bits = reached|state, bits|text[i]
	}
	for range opening - 1 {
		state = state << laneBits & f.fits[' ']
		reached |= state
	}
	return reached>>lastLane != 0 || bits >= utf8.RuneSelf
}
