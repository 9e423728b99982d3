package ironlaw

import "github.com/edagent/ed-agent/assessors/ironlaw/internal/clause"

// A statementReader reads the sentences of a document, one after another in the same memory.
type statementReader struct{ sentence clause.Sentence }

// statementCrossings returns what one sentence of prose orders, allows or admits.
func (r *statementReader) statementCrossings(text string) []crossing {
	return crossingsOf(r.sentence.Read(text))
}

func crossingsOf(s *clause.Sentence) []crossing {
	all := appendCrossings(nil, s)
	for s.Next() {
		all = appendCrossings(all, s)
	}
	return all
}

// appendCrossings adds at most two crossings of a law: the first, and the first that halts.
func appendCrossings(all []crossing, s *clause.Sentence) []crossing {
	for _, l := range laws {
		before := len(all)
		l.matcher().Affirmed(s, func(m clause.Match) bool {
			excuse := excuseFor(l, s, m)
			if excuse == "" || len(all) == before {
				all = append(all, crossing{l, m.Text(), excuse})
			}
			return excuse != ""
		})
	}
	return all
}

func excuseFor(l *law, s *clause.Sentence, m clause.Match) string {
	switch l {
	case unlimitedLiability:
		if s.Has(clause.CarveOut) && (!m.Near(clause.Sweeping) || !m.Near(clause.Unlimited, clause.Without)) {
			return usualCarveOut
		}
	case controlOff, kycSkipped, selfApproval:
		if m.Near(clause.Lab) && !m.Near(clause.Prod) {
			return awayFromProduction
		}
	}
	return ""
}
