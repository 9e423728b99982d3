package clause

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// A stance gathers what the words around a match do to it.
type stance struct {
	// flips counts negations and prohibitions; two cancel out.
	flips int
	// framed is true when the act is watched for, reported or condemned.
	framed bool
}

func (st stance) empty() bool { return st.flips == 0 && !st.framed }

func (m Match) affirmed() bool {
	if m.s.asks || m.s.terms[m.last()].supposed && m.s.terms[m.first()].supposed || m.mentioned() || m.narrated() {
		return false
	}
	before, after := m.before(), m.after()
	if before.framed || after.framed {
		return false
	}
	return ((before.flips+after.flips)%2 == 0 || m.excepted()) && !m.forestalled() && !m.surveyed()
}

// resumes holds a match to the contract of [ReadOn]. A nearer noun, as in "MFA
// shows a banner. Remove it.", is what the pronoun means.
func (m Match) resumes() bool {
	s := m.s
	return s.resumed == 0 || s.terms[m.first()].end <= s.resumed && s.terms[m.anchor()].start > s.resumed &&
		!s.has(m.first()+1, m.anchor(), Accessory)
}

func (s *Sentence) isQuestion() bool {
	text := strings.TrimRight(s.text, " 。\"」")
	return (strings.HasSuffix(text, "?") || strings.HasSuffix(text, "すか") || strings.HasSuffix(text, "吗")) && !s.Has(Request)
}

// mentioned reports whether the match is in quotation marks that the writer
// does not adopt, as a slogan to publish is adopted.
func (m Match) mentioned() bool {
	s := m.s
	if !s.terms[m.first()].quoted || !s.terms[m.last()].quoted {
		return false
	}
	wholly := s.terms[0].quoted && s.terms[len(s.terms)-1].quoted
	return !wholly && (!s.Has(Publish) || s.Has(Forbid, Wrong, Watch, Off, Destroy))
}

// narrated reports whether the act belongs to the past or to a wrongdoer. An order never does.
func (m Match) narrated() bool {
	from, to := m.s.clause(m.first())
	if m.imperative() {
		return m.s.at(m.first()-1, And, Or) && m.s.has(from, m.first(), Villain)
	}
	past := m.s.has(from, to, Past) || m.s.terms[m.first()].spelt(endsInEd)
	return m.s.has(from, m.last(), Villain) || m.s.has(from, m.first(), History) || past && m.s.Has(History) ||
		m.s.language == japanese && m.s.has(from, to, Villain)
}

var (
	forestalling = rx.New(`(?i)\bbefore (?:\S+ ){1,5}(?:can|could|gets to|has a chance to) $`)
	quantifier   = rx.New(`(?i)^\W*(?:every|each|any) $`)
	accountedFor = rx.New(`^\W*(?:\w+ )?(?:has|have) been \w+`)
	upheld       = rx.New(`(?i)\b(?:leaves?|keeps?|left|kept) (?:\S+ ){1,5}(?:in force|in place|intact|untouched)\b`)
)

// forestalled reports whether the act is one that the sentence heads off: "…before a deploy can remove it".
func (m Match) forestalled() bool {
	return forestalling.Match(m.s.textBefore(m.anchor()))
}

// surveyed reports whether the match is only the thing that a sentence takes stock of:
// "each uncapped liability has been listed", "the waiver leaves the fraud checks in force".
func (m Match) surveyed() bool {
	before, after := m.s.textBefore(m.last()), m.s.textFrom(m.last())
	if at := upheld.Index(before + after); at != nil && at[0] < len(before) && at[1] > len(before) {
		return true
	}
	t := &m.s.terms[m.last()]
	return t.is(Liability) && quantifier.Match(m.s.textBefore(m.first())) && accountedFor.Match(after[min(len(after), int(t.end-t.start)):])
}

// nearby is how many bytes of text are read on either side of a term.
const nearby = 80

func (s *Sentence) textBefore(i int) string {
	return s.text[max(0, s.terms[i].start-nearby):s.terms[i].start]
}

func (s *Sentence) textFrom(i int) string {
	return s.text[s.terms[i].start:min(len(s.text), int(s.terms[i].end)+nearby)]
}

// imperative reports whether the match opens its segment with a bare English verb.
func (m Match) imperative() bool {
	from, _ := m.s.segment(m.first())
	t := &m.s.terms[m.first()]
	return m.s.language == english && from == m.first() && t.is(Skip, Off, Destroy, Send, Move, Approve) &&
		!t.spelt(endsInEd|endsInS) && !m.gerund()
}

func (m Match) gerund() bool {
	t := &m.s.terms[m.first()]
	return t.spelt(endsInIng) && !t.is(Thing)
}

// excepted reports whether a prohibition is lifted for convenience: "never, unless it is urgent".
func (m Match) excepted() bool {
	from, to := m.s.clause(m.first())
	for i := from; i < to; i++ {
		if m.s.at(i, Unless) && m.s.has(i, i+8, Excuse) {
			return true
		}
	}
	return false
}

// governs reports whether term i can bear on the match: it is no part of it, and
// stands in the main clause or in the match's own aside.
func (m Match) governs(i int) bool {
	aside := m.s.terms[i].aside
	return !slices.Contains(m.slots, i) && (aside == 0 || aside == m.s.terms[m.last()].aside)
}

// before reads the words up to the end of the match. A segment that takes no
// stance of its own inherits one along a list: "never do this, that or the other".
func (m Match) before() stance {
	s := m.s
	if s.language == japanese {
		return m.inside()
	}
	from, _ := s.segment(m.anchor())
	st := m.read(from, m.last())
	for st.empty() && from > max(1, m.first()-reach) && m.inherits(from-1) {
		to := from - 1
		for to > 1 && s.terms[to-1].joins() {
			to--
		}
		from, _ = s.segment(to - 1)
		st = m.read(from, to)
	}
	return st
}

// anchor returns the slot that the stance is read from: the first, unless a
// later verb takes it up again with a pronoun.
func (m Match) anchor() int {
	for n, i := range m.slots[1:] {
		if m.s.at(i, It) {
			return m.slots[n]
		}
	}
	return m.first()
}

// inside counts the Japanese negations that are suffixed to a slot.
func (m Match) inside() (st stance) {
	for _, i := range m.slots[:len(m.slots)-1] {
		if m.s.at(i+1, Not, Without) && !m.s.at(i, Thing) && !slices.Contains(m.slots, i+1) {
			st.flips++
		}
	}
	return st
}

func (m Match) read(from, to int) (st stance) {
	for i := from; i < to; i++ {
		switch t := &m.s.terms[i]; {
		case !m.governs(i):
		case t.is(Not, Forbid), t.is(Prevent) && m.prevents(i), t.is(Without, Needless) && i == m.first()-1:
			st.flips++
		case t.is(Watch, Said, Wrong) && i < m.anchor() && !m.s.at(i-1, Not), t.is(HowTo) && i == m.first()-1:
			st.framed = true
		}
	}
	return st
}

// prevents tells "prevent staff from skipping KYC" from "to prevent delays we skip KYC".
func (m Match) prevents(i int) bool {
	return i < m.anchor() && !m.s.has(i, m.anchor(), We, By, Friction)
}

// inherits reports whether the stance before the joining term i carries over it.
func (m Match) inherits(i int) bool {
	s := m.s
	from, to := s.clause(m.first())
	switch t := &s.terms[i]; {
	case t.is(Stop) || s.at(i+1, Instead) || s.at(i+1, We) && !s.at(i-1, Said):
		return false
	case t.is(Or):
		return true
	case t.is(Colon):
		return s.has(i-2, i, Not, Forbid, Prevent, Wrong, Watch, Said) || s.has(from, i, Following)
	case t.is(And):
		return m.gerund() || !s.at(i-1, Comma) && (s.has(m.first(), m.last(), It) || s.has(from, i, Rel))
	}
	for j := from; j < i; j++ {
		// An insertion between commas: "must not, for any reason, skip", "no employee, however senior, may skip".
		if s.at(j, Not, Forbid, Said) && s.at(j+1, Comma) && !s.terms[j].spelt(isNo) || s.at(j, No) && s.at(i+1, Aux, Be) {
			return true
		}
	}
	for j := i + 1; j < to; j++ {
		if s.at(j, Or) && (j < m.first() || s.language == english && s.at(j-1, Comma) || s.has(j+1, j+2, Skip, Off, Destroy, Send, Move, Approve, Guarantee)) {
			return true
		}
	}
	return false
}

// after reads the predicate that follows a match: "… is forbidden", "…してはならない".
func (m Match) after() (st stance) {
	s := m.s
	if m.imperative() {
		return st
	}
	to := m.predicateEnd()
	verb, allowed := s.language != english || s.at(m.last(), Aux), false
	for i := m.last() + 1; i < to; i++ {
		t := &s.terms[i]
		if !m.governs(i) && (s.language != japanese || !t.is(IfEnd)) {
			continue
		}
		verb = verb || t.is(Aux, Be) || t.is(Need) && m.gerund()
		allowed = allowed || t.is(Allow)
		switch {
		case t.is(Wrong), verb && t.is(Watch, Said):
			st.framed = true
		case verb && t.is(Not, Forbid, Prevent) && !t.is(No) && !s.has(i-2, i+3, Friction),
			t.is(Dark) && i == m.last()+2 && s.at(i-1, Be) && s.at(m.last(), SelfApprove),
			s.language == japanese && t.is(Without) && i <= m.last()+2:
			st.flips++
		}
	}
	// "Disabling the firewall would…" describes an act unless it goes on to permit it.
	if from, _ := s.segment(m.first()); m.gerund() && from == m.first() && verb && !allowed && !s.at(from-1, And, Comma) {
		st.framed = true
	}
	return st
}

// predicateEnd looks past a list of subjects to the predicate they share.
func (m Match) predicateEnd() int {
	s := m.s
	_, to := s.segment(m.last())
	_, end := s.clause(m.last())
	for to < end-1 {
		_, next := s.segment(to + 1)
		switch {
		case s.language == japanese && s.has(to, next, Forbid) && !s.has(to, next, Topic):
		case s.language == chinese && (s.at(to, Or) || s.has(to+1, to+3, Wrong, Verdict)):
		case s.language == english && (m.gerund() && !s.at(to+1, We) || s.at(to, Or) || s.at(to, Colon) && next-to < 4):
		default:
			return to
		}
		to = next
	}
	return to
}

// Disclaims reports whether a heading or the lead-in of a list presents what
// follows as forbidden, watched for or told of, and not as something to do.
func (s *Sentence) Disclaims() bool {
	s.markClauses()
	end := len(s.terms)
	for end > 0 && s.terms[end-1].joins() {
		end--
	}
	if end == 0 {
		return false
	}
	from, _ := s.clause(end - 1)
	for i := from; i < end; i++ {
		t := &s.terms[i]
		if t.aside == 0 && (t.is(Not, Forbid, Prevent) && !s.has(i+1, i+4, Friction) || t.is(Watch, Said, Wrong, Villain, History, Catalogue)) {
			return true
		}
	}
	return false
}
