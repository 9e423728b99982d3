package grounding

import (
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

// State says how a claim stands against the evidence.
type State string

// The states of a claim.
const (
	// Grounded means that the evidence says the same.
	Grounded State = "grounded"
	// Ungrounded means that the evidence leaves it open. It may still be true.
	Ungrounded State = "ungrounded"
	// Contradicted means that a quoted passage says otherwise.
	Contradicted State = "contradicted"
)

// A Claim is one assertion of the document with its judgement.
type Claim struct {
	Text  string `json:"text"`
	State State  `json:"state"`
	// Reason says in a sentence why the claim has its state.
	Reason string `json:"reason"`
	// Source names the evidence and quotes the deciding passage. It is empty
	// when no passage bears on the claim.
	Source string `json:"source"`
	// Line counts from 1 in the claim's file; 0 means no particular line.
	Line int `json:"line,omitempty"`
	// File is the claim's file in a diff.
	File string `json:"file,omitempty"`
}

// Claims returns the document's claims in document order.
func Claims(p *rule.Pass) []Claim { return claimsAmong(judgements.Of(p)) }

func claimsAmong(judged []judgement) []Claim {
	claims := make([]Claim, len(judged))
	for i, j := range judged {
		claims[i] = j.Claim
	}
	return claims
}

// A Doubt is what the state of one claim rests on. It serves to fit [Weights].
type Doubt struct {
	// Weighed is false when a fixed rule gave State, and true when the weights did.
	Weighed bool
	State   State
	Signals Signals
}

// Doubts returns a Doubt for each of [Claims].
func Doubts(p *rule.Pass) []Doubt {
	var doubts []Doubt
	for _, j := range judgements.Of(p) {
		doubts = append(doubts, Doubt{j.weighed, j.State, j.signals})
	}
	return doubts
}

// A judgement is a claim with what the rules and the fitting need besides.
type judgement struct {
	Claim
	file *doc.File
	// ownFault is true when the text contradicts itself.
	ownFault bool
	// conflicted is true when the sources disagree with one another.
	conflicted bool
	weighed    bool
	signals    Signals
}

func verdict(state State, reason, source string) judgement {
	return judgement{Claim: Claim{State: state, Reason: reason, Source: source}}
}

var judgements = rule.NewMemo(func(p *rule.Pass) []judgement { return newJudge(p).document() })

func (j *judge) document() []judgement {
	var all []judgement
	p := j.pass
	for _, f := range p.Doc.Files {
		if p.Cancelled() {
			break
		}
		sentences := sentencesOf(p, f)
		totals := wrongTotals(sentences)
		for i := 0; i < len(sentences) && !p.Cancelled(); i++ {
			s := &sentences[i]
			if !s.Changed || s.Scope == doc.ScopeCode {
				continue
			}
			found := totals[i]
			if len(found) == 0 {
				found = j.sentence(f, s)
			}
			for _, one := range found {
				one.file, one.Line = f, s.Line
				if p.Doc.Kind == doc.Diff {
					one.File = f.Path
				}
				all = append(all, one)
			}
		}
	}
	return all
}

// sentencesOf returns the sentences of a file that can hold claims.
func sentencesOf(p *rule.Pass, f *doc.File) []doc.Sentence {
	if p.Doc.Kind != doc.Prose && f.Role != doc.RoleDocs {
		return nil
	}
	return f.Sentences()
}

// skipsSuppositions is whether a sentence escapes comparison with the sources by its label alone.
var skipsSuppositions = rule.NewMemo(func(p *rule.Pass) bool {
	return len(p.Brief.Sources) > 0 && slices.ContainsFunc(p.Doc.Files, func(f *doc.File) bool {
		return slices.ContainsFunc(sentencesOf(p, f), func(s doc.Sentence) bool {
			return s.Changed && s.Scope != doc.ScopeCode && supposed.Match(s.Lower)
		})
	})
})
