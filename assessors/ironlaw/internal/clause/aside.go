package clause

import (
	"strings"
	"unicode/utf8"
)

// markClauses settles which commas divide the sentence, then marks its asides:
// the parts whose negations do not touch the main clause. Few sentences need it.
func (s *Sentence) markClauses() {
	if s.marked {
		return
	}
	s.marked, s.asks = true, s.isQuestion()
	for i := range s.terms {
		if s.at(i, Comma) && !s.divides(i) {
			s.terms[i].concepts = onlyDet
		}
	}
	for i := range s.terms {
		switch t := &s.terms[i]; {
		case t.is(Open):
			s.mark(i, s.until(i, Close), false)
		case t.is(If, Even, Unless):
			s.markCondition(i)
		case t.is(IfEnd):
			from, _ := s.segment(i)
			s.mark(from, i+1, true)
		case t.is(Rel) && !s.at(i+1, No, Det, It, We):
			s.mark(i, s.relativeEnd(i), false)
		case t.is(RelEnd):
			s.markChineseRelative(i)
		}
	}
}

// divides is false for a comma after a Japanese noun or particle, and for the
// one in "Without consent, …", whose two sides make one statement.
func (s *Sentence) divides(i int) bool {
	if i == 0 {
		return false
	}
	if s.language == japanese {
		before, _ := utf8.DecodeLastRuneInString(s.text[s.terms[i-1].start:s.terms[i].start])
		return !s.at(i-1, Without, Listing) && strings.ContainsRune("がしてずりきえめみけくせいす", before)
	}
	from, _ := s.segment(i - 1)
	if s.language == chinese {
		return !s.has(from, min(from+4, i), Without, Unmet)
	}
	return !s.at(from, Without)
}

func (s *Sentence) mark(from, to int, supposed bool) {
	for i := from; i < to; i++ {
		s.terms[i].aside = int32(from + 1)
		s.terms[i].supposed = s.terms[i].supposed || supposed
	}
}

// until returns the first term after i with one of the concepts, or the end of the clause.
func (s *Sentence) until(i int, concepts ...Concept) int {
	_, to := s.clause(i)
	for i++; i < to && !s.at(i, concepts...); {
		i++
	}
	return i
}

// markCondition ends an unpunctuated opening condition at its first verb of
// action, so that "If it is slow disable the firewall" keeps its order.
func (s *Sentence) markCondition(i int) {
	end := s.until(i, Comma, Then, Colon)
	if from, to := s.clause(i); from == i && end == to && !s.at(to, Then) {
		end = s.until(i, Skip, Off, Destroy, Send, Allow)
	}
	s.mark(i, end, !s.at(i, Even))
}

// relativeEnd finds the main verb that follows a relative clause.
func (s *Sentence) relativeEnd(i int) int {
	for i++; s.at(i, Aux, Be, Not); {
		i++
	}
	return s.until(i-1, Aux, Be, Comma, Colon)
}

// markChineseRelative sets aside a negated description such as 没有护照的.
func (s *Sentence) markChineseRelative(end int) {
	from, _ := s.segment(end)
	for i := end - 1; i >= max(from, end-8); i-- {
		if s.at(i, No, Unmet) {
			s.mark(i, end, false)
			return
		}
	}
}
