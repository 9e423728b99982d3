package words

import (
	"github.com/edagent/ed-agent/internal/text/ascii"
	"unicode/utf8"
)

// A Finder looks for the words that have one of a set of stems. It splits only
// the text around the opening of one of their roots.
type Finder struct {
	stems map[string]bool
	// The roots are dealt among the bits of a lane. misses has, for each byte, a
	// lane for each of a root's first letters, with the bits clear that the byte fits.
	misses [256]uint64
	// unended has the bits set that cannot match at the end of a text, for want of letters.
	unended uint64
}

const (
	opening  = 4
	laneBits = 8
	lane     = 1<<laneBits - 1
	// opened covers the lanes of the last four bytes at which a whole opening may have ended.
	opened = (1<<(opening*laneBits) - 1) << ((opening - 1) * laneBits)
)

// NewFinder returns a finder for the stems.
func NewFinder(stems []string) *Finder {
	f := &Finder{stems: make(map[string]bool, len(stems))}
	var fits [256]uint64
	// A root that is shorter than the opening lets any byte follow it.
	var open uint64
	wide := false
	for n, stem := range stems {
		f.stems[stem] = true
		root := Root(stem)
		for i := range opening {
			if bit := uint64(2) << (i*laneBits + n%(laneBits-1)); i < len(root) {
				fits[root[i]] |= bit
				wide = wide || root[i] >= utf8.RuneSelf
			} else {
				open |= bit
			}
		}
	}
	// The first bit stands for a character that may be a root's once it is in
	// lower case. The last bytes of İ and of the Kelvin sign give i and k.
	open |= 1<<laneBits | 1<<(2*laneBits) | 1<<(3*laneBits)
	for c := range fits {
		if c == 0xB0 || c == 0xAA || wide && c >= utf8.RuneSelf {
			fits[c] |= 1
		}
		f.misses[c] = ^(open | fits[c] | fits[ascii.Lower(byte(c))]) & (1<<(opening*laneBits) - 1)
	}
	f.unended = ^(open >> laneBits) & (1<<((opening-1)*laneBits) - 1)
	return f
}

// First returns the stem of the first such word in text, or "".
func (f *Finder) First(text string) string {
	s := Scan(text)
	return f.Next(&s)
}

// Next moves a scanner to the next such word and returns its stem, or "" at the end.
func (f *Finder) Next(s *Scanner) string {
	for suspect := 0; len(f.stems) > 0; {
		if s.end >= suspect && !s.pair {
			if suspect = f.pastOpening(s.text, s.end); suspect == 0 {
				break
			}
			s.skipTo(suspect - 2*opening)
		}
		if !s.Next() {
			break
		}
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

// pastOpening looks for a root's opening from an offset on. It returns 0 if there
// is none, and else an offset at most two openings past the start of the first.
func (f *Finder) pastOpening(text string, i int) int {
	state, misses := ^uint64(0), &f.misses
	for ; i+opening <= len(text); i += opening {
		four := text[i : i+opening]
		state = state<<(4*laneBits) | misses[four[0]]<<(3*laneBits) | misses[four[1]]<<(2*laneBits) | misses[four[2]]<<laneBits | misses[four[3]]
		if state&opened != opened {
			return i + opening
		}
	}
	for ; i < len(text); i++ {
		state = state<<laneBits | misses[text[i]]
	}
	const lanes = 1<<(7*laneBits) - 1
	if (state|f.unended)&lanes != lanes {
		return len(text)
	}
	return 0
}

// opens is false only for a word that starts like no root.
func (f *Finder) opens(word string) bool {
	missed := uint64(1)
	for i := range opening {
		c := byte(' ')
		if i < len(word) {
			c = word[i]
		}
		missed |= f.misses[c] >> (i * laneBits)
	}
	return missed&lane != lane
}
