package rx

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/edagent/ed-agent/internal/text/ascii"
	"github.com/edagent/ed-agent/internal/text/eight"
)

// A Strainer answers as [Keywords] does, for up to a few hundred keywords that
// text seldom holds. It takes microseconds to build, and no step of its scan
// waits for the load before it. It is safe for concurrent use.
//
// The keywords are dealt into buckets. The scan follows, for every bucket at
// once, whether the last few pairs of bytes could end one of its keywords, and
// compares the keywords themselves only where they could.
type Strainer struct {
	// refusals has a lane of bits for each of those pairs, the last one highest.
	// A bucket's bit is set when none of its keywords has the pair there.
	refusals [1 << (2 * pairBits)]uint64
	buckets  [laneBits][]strained
	// start is the state before any text.
	start  uint64
	always uint64
}

type strained struct {
	text  string
	group uint64
}

const (
	laneBits = 16
	lanes    = 64 / laneBits
	// tailBytes is how much of a keyword's end the lanes cover.
	tailBytes = lanes + 1
	// pairBits is how much of a byte tells pairs apart. It leaves out ASCII case.
	pairBits = 5
	pairMask = 1<<pairBits - 1
	// allRefuse is the least state in which no bucket has a keyword that may end here.
	allRefuse = (1<<laneBits - 1) << (64 - laneBits)
)

// NewStrainer takes up to 64 groups of keywords.
func NewStrainer(groups ...[]string) *Strainer {
	if len(groups) > mostGroups {
		panic("rx: more than 64 groups")
	}
	s := &Strainer{}
	var keywords []strained
	for i, group := range groups {
		for _, keyword := range group {
			if keyword == "" {
				s.always |= 1 << i
			} else {
				keywords = append(keywords, strained{keyword, 1 << i})
			}
		}
	}
	s.deal(keywords)
	s.fill()
	return s
}

func (k strained) tail() int { return min(len(k.text), tailBytes) }

// deal keeps short keywords apart, since they leave their bucket's first lanes open.
func (s *Strainer) deal(keywords []strained) {
	slices.SortFunc(keywords, func(a, b strained) int {
		return cmp.Or(a.tail()-b.tail(), int(a.text[len(a.text)-1])-int(b.text[len(b.text)-1]))
	})
	most := len(keywords)/(laneBits-tailBytes) + 1
	for b := 0; len(keywords) > 0; b++ {
		n := 1
		for n < min(most, len(keywords)) && keywords[n].tail() == keywords[0].tail() {
			n++
		}
		s.buckets[b], keywords = keywords[:n], keywords[n:]
	}
}

func (s *Strainer) fill() {
	closed := ^uint64(0)
	for b, bucket := range s.buckets {
		for lane := 0; len(bucket) > 0 && lane < lanes-bucket[0].tail(); lane++ {
			closed &^= 1 << (lane*laneBits + b)
		}
	}
	for pair := range s.refusals {
		s.refusals[pair] = closed
	}
	for range lanes {
		s.start = s.start<<laneBits | closed
	}
	for b, bucket := range s.buckets {
		for _, k := range bucket {
			for lane, at := lanes-1, len(k.text)-1; lane >= 0 && at >= 0; lane, at = lane-1, at-1 {
				s.allow(k.text[:at+1], 1<<(lane*laneBits+b))
			}
		}
	}
}

// allow clears a bit for the pair that ends text. Any byte may precede a keyword's first.
func (s *Strainer) allow(text string, bit uint64) {
	last := text[len(text)-1]
	if len(text) > 1 {
		s.refusals[pairOf(text[len(text)-2], last)] &^= bit
		return
	}
	for before := range byte(pairMask + 1) {
		s.refusals[pairOf(before, last)] &^= bit
	}
}

func pairOf(a, b byte) uint { return uint(a&pairMask) | uint(b&pairMask)<<pairBits }

// In returns a mask whose bit i is set when text holds a keyword of group i, in any ASCII case.
func (s *Strainer) In(text string) uint64 {
	if text == "" {
		return s.always
	}
	found, state := s.always, s.start<<laneBits|s.refusals[pairOf(0, text[0])]
	if state < allRefuse {
		found = s.compare(state, text[:1], found)
	}
	for at := 1; at < len(text); {
		state, at = s.skip(state, text, at)
		for end := min(len(text), at+8); at < end; at++ {
			if state = state<<laneBits | s.refusals[pairOf(text[at-1], text[at])]; state < allRefuse {
				found = s.compare(state, text[:at+1], found)
			}
		}
	}
	return found
}

// skip steps over each block of eight bytes in which no keyword can end.
func (s *Strainer) skip(state uint64, text string, at int) (uint64, int) {
	const (
		low  = pairMask * 0x0001000100010001
		high = low << pairBits
		pair = 1<<(2*pairBits) - 1
	)
	r, rest := &s.refusals, text[at-1:]
	for ; len(rest) > 8; rest = rest[8:] {
		x, y := eight.Of(rest), eight.Of(rest[1:])
		even, odd := x&low|x>>(8-pairBits)&high, y&low|y>>(8-pairBits)&high
		a := state<<laneBits | r[even&pair]
		b := a<<laneBits | r[odd&pair]
		c := b<<laneBits | r[even>>16&pair]
		d := c<<laneBits | r[odd>>16&pair]
		e := d<<laneBits | r[even>>32&pair]
		f := e<<laneBits | r[odd>>32&pair]
		g := f<<laneBits | r[even>>48&pair]
		h := g<<laneBits | r[odd>>48&pair]
		if a&b&c&d&e&f&g&h < allRefuse {
			break
		}
		state = h
	}
	return state, len(text) - len(rest) + 1
}

// compare adds to found the groups of the keywords that end text.
func (s *Strainer) compare(state uint64, text string, found uint64) uint64 {
	for open := ^uint16(state >> (64 - laneBits)); open != 0; open &= open - 1 {
		for _, k := range s.buckets[bits.TrailingZeros16(open)] {
			if found&k.group == 0 && k.ends(text) {
				found |= k.group
			}
		}
	}
	return found
}

func (k strained) ends(text string) bool {
	if len(text) < len(k.text) {
		return false
	}
	text = text[len(text)-len(k.text):]
	for i := len(text) - 1; i >= 0; i-- {
		if ascii.Lower(text[i]) != ascii.Lower(k.text[i]) {
			return false
		}
	}
	return true
}
