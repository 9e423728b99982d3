package classify

import (
	"math/bits"
	"strings"
)

// A cueHit is a cue that holds in a passage, and the token at which it starts.
type cueHit struct {
	*cue
	token int
}

// A matcher applies cues to the passages of one agreement.
type matcher struct {
	*cueSet
	// places lists, for each group, the tokens of the passage at which it starts, and present the groups that have any.
	places  [][]int
	present []int
	// possible has a bit for each cue that is worth trying.
	possible []uint64
}

func newMatcher(set *cueSet) *matcher {
	return &matcher{cueSet: set, places: make([][]int, len(set.groups)), possible: make([]uint64, len(set.cues)/64+1)}
}

// appendHits appends the cues that hold, in the order written. A cue that lies
// wholly in the first lead tokens belongs to an earlier passage and is left out.
func (m *matcher) appendHits(hits []cueHit, tokens []token, lead int) []cueHit {
	m.place(tokens)
	clear(m.possible)
	for _, group := range m.present {
		for _, i := range m.needing[group] {
			m.possible[i/64] |= 1 << (i % 64)
		}
	}
	for i, left := range m.possible {
		for ; left != 0; left &= left - 1 {
			c := &m.cues[i*64+bits.TrailingZeros64(left)]
			if at := m.find(c, lead); at >= 0 {
				hits = append(hits, cueHit{c, at})
			}
		}
	}
	return hits
}

// place finds where each group starts.
func (m *matcher) place(tokens []token) {
	for _, group := range m.present {
		m.places[group] = m.places[group][:0]
	}
	m.present = m.present[:0]
	for i, t := range tokens {
		var second byte
		if len(t.phrases) > 0 && i+1 < len(tokens) {
			second = tokens[i+1].text[0]
		}
		for j := range t.phrases {
			p := &t.phrases[j]
			if p.second != 0 && p.second != second || !p.startsAt(tokens[i:]) {
				continue
			}
			if len(m.places[p.group]) == 0 {
				m.present = append(m.present, p.group)
			}
			m.places[p.group] = append(m.places[p.group], i)
		}
	}
}

func (p *phrase) startsAt(tokens []token) bool {
	if len(tokens) < len(p.words) {
		return false
	}
	for i := 1; i < len(p.words); i++ {
		prefix, open := strings.CutSuffix(p.words[i], "*")
		if tokens[i].text != prefix && (!open || !strings.HasPrefix(tokens[i].text, prefix)) {
			return false
		}
	}
	return true
}

// find returns the token at which the cue's first condition starts, or -1.
func (m *matcher) find(c *cue, lead int) int {
	start, last := -1, -1
	for i, cond := range c.conditions {
		from, to := m.chain(cond.steps)
		if (from >= 0) == cond.absent {
			return -1
		}
		if last = max(last, to); i == 0 {
			start = from
		}
	}
	if last < lead {
		return -1
	}
	return start
}

// chain returns the first and last token of the latest run of the steps, or -1.
func (m *matcher) chain(steps []int) (from, to int) {
	ends := m.places[steps[len(steps)-1]]
	for i := len(ends) - 1; i >= 0; i-- {
		from = ends[i]
		for step := len(steps) - 2; step >= 0 && from >= 0; step-- {
			from = nearestBefore(m.places[steps[step]], from)
		}
		if from >= 0 {
			return from, ends[i]
		}
	}
	return -1, -1
}

func nearestBefore(places []int, at int) int {
	for i := len(places) - 1; i >= 0 && places[i] >= at-reach; i-- {
		if places[i] < at {
			return places[i]
		}
	}
	return -1
}
