package clause

import (
	"math/bits"
	"slices"
)

// A Match is one occurrence of a shape.
type Match struct {
	s *Sentence
	// slots holds the term that fills each slot.
	slots []int
}

func (m Match) first() int { return m.slots[0] }
func (m Match) last() int  { return m.slots[len(m.slots)-1] }

// Text returns the words from the first slot to the last.
func (m Match) Text() string { return m.s.text[m.s.terms[m.first()].start:m.s.terms[m.last()].end] }

// Near reports whether the match's own segments, or a short opening phrase
// just before them, mention one of the concepts.
func (m Match) Near(concepts ...Concept) bool {
	from, _ := m.s.segment(m.first())
	_, to := m.s.segment(m.last())
	if start, _ := m.s.clause(m.first()); m.s.at(from-1, Comma, Colon) && from-start < 8 {
		from = start
	}
	return m.s.has(from, to, concepts...)
}

// Affirmed calls yield, until it returns false, with the matches that the sentence
// orders, allows or owns up to. It leaves out those that the sentence denies,
// forbids, supposes, asks about, quotes or warns of. A match lasts for its call.
func (m *Matcher) Affirmed(s *Sentence, yield func(Match) bool) {
	for _, g := range m.groups {
		for rest := g.candidates(s); rest != 0; rest &= rest - 1 {
			if sh := &g.shapes[bits.TrailingZeros64(rest)]; sh.possible(s) && !sh.affirmed(s, yield) {
				return
			}
		}
	}
}

// affirmed returns false once yield has.
func (sh *shape) affirmed(s *Sentence, yield func(Match) bool) bool {
	s.markClauses()
	for i, end := s.judged(); i < end; i++ {
		if !s.terms[i].concepts.meets(&sh.slots[0].concepts) || !s.fits(&sh.slots[0], i) {
			continue
		}
		match := Match{s, s.fill(sh.slots[1:], append(s.filled[:0], i))}
		if match.slots != nil && !sh.vetoed(match) && match.resumes() && match.affirmed() && !yield(match) {
			return false
		}
	}
	return true
}

// Affirms reports whether the sentence affirms any match.
func (m *Matcher) Affirms(s *Sentence) (found bool) {
	m.Affirmed(s, func(Match) bool {
		found = true
		return false
	})
	return found
}

func (sh *shape) possible(s *Sentence) bool {
	for i := range sh.slots {
		if !s.mentions.meets(&sh.slots[i].concepts) {
			return false
		}
	}
	for i := range sh.needs {
		if !s.mentions.meets(&sh.needs[i]) {
			return false
		}
	}
	return true
}

func (sh *shape) vetoed(m Match) bool {
	for i := range sh.vetoes {
		from, to := m.s.clause(m.first())
		if slices.ContainsFunc(m.s.terms[from:to], func(t term) bool { return t.concepts.meets(&sh.vetoes[i]) }) {
			return true
		}
	}
	return false
}

// fits refuses a noun that only qualifies another, as in "the KYC banner".
func (s *Sentence) fits(sl *slot, i int) bool {
	if !s.terms[i].concepts.meets(&sl.concepts) {
		return false
	}
	next := i + 1
	if s.at(next, RelEnd) {
		next++
	}
	if s.at(i, Thing) && s.at(next, Accessory) {
		return false
	}
	before := i - 1
	for sl.subject && s.at(before, Det) {
		before--
	}
	return !sl.subject || !s.at(before, Prep)
}

// fill extends filled with a term for each remaining slot, or returns nil.
func (s *Sentence) fill(slots []slot, filled []int) []int {
	if len(slots) == 0 {
		return filled
	}
	sl, start := &slots[0], filled[len(filled)-1]+1
	for i, room := start, 2*sl.gap; i < min(len(s.terms), start+reach) && room >= 0; i++ {
		if s.fits(sl, i) {
			if whole := s.fill(slots[1:], append(filled, i)); whole != nil {
				return whole
			}
		}
		if s.blocks(i, sl) {
			break
		}
		room -= s.terms[i].width()
	}
	return nil
}

// blocks reports whether term i cuts a slot off from the one before it.
func (s *Sentence) blocks(i int, sl *slot) bool {
	t := &s.terms[i]
	switch {
	case t.is(Stop):
		return sl.gap < openGap || sl.gap < anyGap && !t.is(Then)
	case sl.gap >= openGap, t.is(Colon):
		return false
	case sl.gap >= wideGap:
		return t.is(And) && s.at(i-1, Comma) && s.has(i-4, i, Be)
	case s.language == japanese && t.is(Accessory):
		// The verb that follows acts on this noun.
		return sl.gap <= tightGap
	case t.joins():
		return !s.listsNoun(i + 1)
	}
	return t.is(If, Unless) || sl.gap <= tightGap && t.is(Prep, Rel, Without, Skip, Friction)
}

// listsNoun reports whether the segment at i adds an object to a list and has no verb of its own.
func (s *Sentence) listsNoun(i int) bool {
	for s.at(i, Det, And, Or) {
		i++
	}
	return s.at(i, Thing) && !s.at(i+1, Aux, Be, Need, Perform, Det) && (s.language == english || !s.at(i-1, Comma))
}
