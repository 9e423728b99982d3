package prose

import (
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/prose/filler"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A survey is what the quality score knows of a whole text.
type survey struct {
	passages []passage
	contract bool
	// signs, support and repeats go by a passage's index.
	signs   []signs
	support []Support
	repeats []bool
	// details counts the distinct things that a reader could look up, run or
	// hold the writer to, and proofs those that back a statement.
	// Counting stops at plenty.
	details, proofs int
	// stepsUnder is the heading whose steps were last counted.
	stepsUnder *string
}

// No score changes once there are plenty of details. Each proof is a detail too.
const plenty = 200

func newSurvey(p *rule.Pass) *survey {
	all := passages.Of(p)
	v := &survey{
		passages: all, contract: p.Brief.Mission == rule.MissionContract,
		signs: passageSigns.Of(p), support: make([]Support, len(all)), repeats: make([]bool, len(all)),
	}
	for _, c := range Claims(p) {
		v.support[c.passage] = c.Support
	}
	said, details, proofs := make(map[string]bool, len(all)), map[string]bool{}, map[string]bool{}
	var key []byte
	for i := range all {
		s := &all[i]
		key = appendFingerprint(key[:0], s.Lower)
		known := len(said)
		if said[string(key)] = true; len(said) == known {
			v.repeats[i] = s.Scope == doc.ScopeBody && wordCount(s.own) > 3
			continue
		}
		if v.fillerWeight(s) > 0 || v.claimWeight(s) > 0 || v.vagueWords(s) > 0 {
			continue
		}
		if len(proofs) < plenty {
			v.collectProofs(s, proofs)
		}
		if len(details) < plenty {
			v.collectDetails(s, details)
		}
	}
	sentences := p.Doc.Sentences()
	for i := 0; i < len(sentences) && len(proofs) < plenty; i++ {
		if sentences[i].Scope == doc.ScopeCode {
			proofs[sentences[i].Text] = true
		}
	}
	v.details, v.proofs = len(details)+len(proofs), len(proofs)
	return v
}

var (
	reference = rx.New("`[^`]+`|https?://[^ ]+|[\\w.]+@\\w+\\.\\w+")
	// properName matches a capitalised word inside an English sentence, or a Latin word in Japanese or Chinese.
	properName = rx.New(`[a-z,] ([A-Z][A-Za-z]+)|[\p{Han}\p{Hiragana}\p{Katakana}] ?([A-Za-z]{2,})`)
	offer      = rx.New(`\b(?:a|per|each) (?:month|year|user|seat|day|hour)\b|/(?:mo|month|year|user)\b|\b(?:costs?|price|fee|trial|within|deadline|due|limit|timeout)\b|月額|年額|料金|以内|期限|每月|每年|价格|售价|截止`)
)

// collectProofs notes what a sound sentence backs itself with. A figure counts only when it is sourced.
func (v *survey) collectProofs(s *passage, proofs map[string]bool) {
	if v.support[s.index] == Sourced {
		proofs[s.Lower], proofs["method of "+s.Lower] = true, true
	}
	if v.signs[s.index].has(referenceSign) {
		for _, m := range reference.AllIndexes(s.Text[:min(len(s.Text), longestClaim)]) {
			proofs[s.Text[m[0]:m[1]]] = true
		}
	}
	for _, link := range s.Links {
		if isLive(link) {
			proofs[link.Target] = true
		}
	}
}

// collectDetails notes a sound sentence's names and steps, and the dates and terms that the writer can be held to.
func (v *survey) collectDetails(s *passage, details map[string]bool) {
	text := s.Text[:min(len(s.Text), longestClaim)]
	if s.Scope != doc.ScopeHeading {
		for _, m := range properName.AllIndexes(text) {
			details[text[max(m[2], m[4]):max(m[3], m[5])]] = true
		}
	}
	if isStep := s.Scope == doc.ScopeItem && listNumber.Match(text); (isStep || s.Scope == doc.ScopeTable) && wordCount(text) > 4 {
		if v.stepsUnder == nil || *v.stepsUnder != s.Heading {
			details["steps or rows under "+s.Heading] = true
		}
		v.stepsUnder = &s.Heading
	}
	isOffer := sync.OnceValue(func() bool { return offer.Match(s.own) })
	for _, q := range quantity.Find(text) {
		isTerm := (q.Kind == quantity.Money || q.Kind == quantity.Duration) && (v.contract || isOffer())
		if isTerm || q.Kind == quantity.Clock || q.Kind == quantity.Calendar && q.Date.Month > 0 {
			details[q.Text] = true
		}
	}
}

func (v *survey) fillerWeight(s *passage) int { return count(s.hasFiller()) * filler.Weight(s.filler) }

func (v *survey) vagueWords(s *passage) int {
	if !v.signs[s.index].has(vagueSign) {
		return 0
	}
	return len(vague.AllIndexes(s.own))
}

// claimWeight never falls when a bare figure is added to a claim.
func (v *survey) claimWeight(s *passage) int {
	switch v.support[s.index] {
	case NoFigure, Boast:
		return 2
	case NoSource:
		return 2 + count(!v.contract)
	case Implausible:
		return 4
	default:
		return 0
	}
}

// omissions charges for what a text lacks.
func (v *survey) omissions() []deduction {
	lack := func(dimension, label string, points int, message, fix string) deduction {
		return deduction{Flaw{Dimension: dimension, Message: message, Fix: fix}, label, max(points, 0)}
	}
	// Detail has diminishing returns, and none makes a text perfect.
	return []deduction{
		lack(Evidence, "limits to what a reader can check", 55*3/(3+2*v.proofs+min(v.details, 8)),
			"Filler and bare claims aside, the text gives a reader little to check.", "Add a sourced figure, a link or a worked example."),
		lack(Differentiation, "room for more specifics", 65*3/(3+v.details),
			"Few plain sentences tie the text to its subject.", "Give names, dates, terms or examples in sentences free of hype."),
		lack(AudienceFit, "nothing to act on", 30*count(!v.contract)-12*v.proofs-6*v.details,
			"The reader is left with no next step.", "End with a link, a command, a date or a contact."),
		lack(Discoverability, "no title", 35*count(!v.titled()),
			"No title says what the text is about.", "Open with a heading that names the subject."),
		lack(Discoverability, "a long stretch with no heading", 25*count(!v.contract && v.hasLongSection()),
			"A long stretch has no heading to find it by.", "Break it up under headings that name each part."),
	}
}

func (v *survey) titled() bool {
	opening := v.passages[:min(len(v.passages), 8)]
	return v.contract && wordCount(opening[0].Text) < 10 || slices.ContainsFunc(opening, func(s passage) bool {
		return s.Scope == doc.ScopeHeading || strings.HasPrefix(s.Lower, "title:") || strings.HasPrefix(s.Lower, "name:")
	})
}

func (v *survey) hasLongSection() bool {
	const longest = 600
	words := 0
	for _, s := range v.passages {
		switch s.Scope {
		case doc.ScopeHeading:
			words = 0
		case doc.ScopeBody:
			if words += wordCount(s.own); words > longest {
				return true
			}
		default:
		}
	}
	return false
}
