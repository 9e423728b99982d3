package rx

import (
	"slices"
	"strings"
)

// A Sieve screens many texts for any number of patterns in one pass. Where a
// [Set] asks for one literal of a pattern, a sieve asks for one from each of its
// parts, so it also serves patterns whose every word is common. It takes some
// milliseconds to build, and is safe for concurrent use.
type Sieve struct {
	finder *Finder
	// setsAt[from[i]:from[i+1]] are the sets that have a literal at the finder's end i.
	setsAt, from []int32
	sets         int
	needs        []need
}

// NewSieve prepares patterns.
func NewSieve(patterns []*Pattern) *Sieve {
	s := &Sieve{needs: make([]need, len(patterns))}
	var keywords []string
	var setOf []int32
	numbers := map[string]int{}
	var number func(*need)
	number = func(n *need) {
		for i := range n.parts {
			number(&n.parts[i])
		}
		key := strings.Join(n.literals, "\xff")
		if n.set = numbers[key]; n.set == 0 && n.literals != nil {
			s.sets++
			n.set, numbers[key] = s.sets, s.sets
			keywords, setOf = append(keywords, n.literals...), append(setOf, slices.Repeat([]int32{int32(n.set)}, len(n.literals))...)
		}
	}
	for i, p := range patterns {
		var sp speller
		if s.needs[i] = sp.need(p.parse()); sp.foldsASCII {
			s.needs[i] = need{parts: []need{s.needs[i], {literals: []string{kelvin, longS}}}, one: true}
		}
		number(&s.needs[i])
	}
	s.finder, s.from = NewFinder(keywords), []int32{0}
	for _, ends := range s.finder.ends {
		for _, keyword := range ends {
			s.setsAt = append(s.setsAt, setOf[keyword])
		}
		s.from = append(s.from, int32(len(s.setsAt)))
	}
	return s
}

// SieveWidth is how many texts are sifted at a time.
const SieveWidth = 64

// Sift returns a mask for each pattern, whose bit i is clear only if the pattern
// matches neither texts[i] nor any part of it, in any ASCII case. There may be up to [SieveWidth] texts.
func (s *Sieve) Sift(texts []string) []uint64 {
	holding := make([]uint64, s.sets+1)
	var rows [4 * longestQuarter]uint32
	for i, text := range texts {
		for more := true; more; {
			piece := text[:min(len(text), 4*longestQuarter-3*longestLiteral)]
			for _, row := range s.finder.endsIn(piece, &rows) {
				end := (row - s.finder.firstEnd) >> s.finder.shift
				for _, set := range s.setsAt[s.from[end]:s.from[end+1]] {
					holding[set] |= 1 << i
				}
			}
			if more = len(piece) < len(text); more {
				text = text[len(piece)-longestLiteral:]
			}
		}
	}
	masks := make([]uint64, len(s.needs))
	for i := range masks {
		masks[i] = s.needs[i].metBy(holding)
	}
	return masks
}

const longestQuarter = 256

// endsIn returns the rows at which keywords of up to longestLiteral bytes end.
// A large table misses the cache, so four overlapping quarters are walked at once, with no branch.
func (f *Finder) endsIn(text string, rows *[4 * longestQuarter]uint32) []uint32 {
	next, classes, walked := f.next, &f.classes, rows[:len(text)]
	var a, b, c, d uint32
	if len(text) < 3*longestLiteral {
		for i := range walked {
			a = next[a+uint32(classes[text[i]])]
			walked[i] = a
		}
	} else {
		size := (len(text) + 3*longestLiteral + 3) / 4
		second, third, fourth := text[size-longestLiteral:], text[2*(size-longestLiteral):], text[len(text)-size:]
		walked = rows[:4*size]
		for i := range size {
			a, b = next[a+uint32(classes[text[i]])], next[b+uint32(classes[second[i]])]
			c, d = next[c+uint32(classes[third[i]])], next[d+uint32(classes[fourth[i]])]
			*(*[4]uint32)(walked[4*i:]) = [4]uint32{a, b, c, d}
		}
	}
	found, lastPlain := 0, f.firstEnd-1
	for _, row := range walked {
		walked[found] = row
		found += int((lastPlain - row) >> 31)
	}
	return walked[:found]
}
