// Package optimize reviews a text from five roles, takes out its filler and
// says what it is worth. It works by rule, and never invents a figure.
package optimize

import (
	"fmt"
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/prose"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
)

// The headings of a review's three parts.
const (
	DiagnosticHeading = "Expert diagnostic / 専門家による診断"
	OptimizedHeading  = "Optimized version / 最適化版"
	ValueHeading      = "Business-value assessment / ビジネス価値の評価"
)

// A Review is the five roles' work on one text.
type Review struct {
	Diagnostic Diagnostic `json:"diagnostic"`
	// Optimized is the text without its filler, marked where a figure is needed.
	// It is not redacted.
	Optimized     string `json:"optimized"`
	Edits         []Edit `json:"edits"`
	BusinessValue Value  `json:"businessValue"`
}

// A Diagnostic is the blind score of the text as given, and the debate over it.
type Diagnostic struct {
	prose.Diagnostic
	Tone   int         `json:"tone"`
	Debate []Challenge `json:"debate"`
}

// A Value says what the rewrite gained and what only the author can add. It
// forecasts nothing.
type Value struct {
	Summary string `json:"summary"`
	// ScoreAfter, GradeAfter and ToneAfter are those of the rewritten text.
	ScoreAfter int         `json:"scoreAfter"`
	GradeAfter prose.Grade `json:"gradeAfter" jsonschema:"enum=pass,enum=rework"`
	ToneAfter  int         `json:"toneAfter"`
	// Claims counts the text's benefits, statistics and boasts, and Sourced
	// those that name a source or method.
	Claims  int `json:"claims"`
	Sourced int `json:"sourced"`
	// Risks are the stopping findings that the rewrite leaves.
	Risks []string `json:"risks"`
	// Needed lists the figures and sources to supply.
	Needed []string `json:"needed"`
	// Measure says how to find out whether the new version works better.
	Measure string `json:"measure"`
}

// A Checker runs the caller's rules on a document.
type Checker func(*doc.Document) (*rule.Pass, []rule.Finding)

// Run reviews a prose document that has been checked already. check scores the
// rewritten text, and should apply the same rules.
func Run(p *rule.Pass, findings []rule.Finding, check Checker) Review {
	r := Review{Diagnostic: Diagnostic{Diagnostic: prose.Quality(p, findings), Tone: prose.Tone(p).Score}}
	r.Diagnostic.Debate = debate(p, findings, r.Diagnostic.Diagnostic)
	rewritten, edits := Rewrite(p.Doc.Text)
	after := &rule.Pass{Doc: doc.ParseProse(rewritten), Brief: rule.Brief{Mission: p.Brief.Mission}}
	quality, tone := r.Diagnostic.Diagnostic, r.Diagnostic.Tone
	if len(edits) > 0 {
		p, findings = check(after.Doc)
		quality, tone = prose.Quality(p, findings), prose.Tone(p).Score
		// The checker has found the benefits already, if it read the text in the same way.
		if p.Doc == after.Doc && p.Brief.Mission == after.Brief.Mission {
			after = p
		}
	}
	optimized, marks := markFigures(rewritten, after)
	r.Optimized, r.Edits = optimized, append(append([]Edit{}, edits...), marks...)
	r.BusinessValue = Value{ScoreAfter: quality.Score, GradeAfter: quality.Grade, ToneAfter: tone, Measure: measureFor(p.Brief.Mission)}
	r.BusinessValue.assess(p, findings)
	r.BusinessValue.Summary = r.BusinessValue.summarise(r.Diagnostic.Score)
	return r
}

// assess lists the claims and risks of the rewritten text.
func (v *Value) assess(p *rule.Pass, findings []rule.Finding) {
	for _, c := range prose.Claims(p) {
		v.Claims++
		switch {
		case c.Support == prose.Sourced:
			v.Sourced++
		case len(v.Needed) == mostListed:
		case c.Support == prose.NoFigure:
			v.Needed = append(v.Needed, "A measured figure for "+quote(c.Text))
		default:
			v.Needed = append(v.Needed, "A source for "+quote(c.Text))
		}
	}
	for _, f := range findings {
		if f.Severity.Stops() && !slices.Contains(v.Risks, f.Message) && len(v.Risks) <= mostListed {
			v.Risks = append(v.Risks, f.Message)
		}
	}
	if len(v.Risks) > mostListed {
		v.Risks[mostListed] = "More are among the findings."
	}
	if more := v.Claims - v.Sourced - mostListed; more > 0 {
		v.Needed = append(v.Needed, fmt.Sprintf("The same for %d more: optimize again once these are supplied.", more))
	}
	v.Risks, v.Needed = append([]string{}, v.Risks...), append([]string{}, v.Needed...)
}

const mostListed = 6

func (v Value) summarise(scoreBefore int) string {
	moved := fmt.Sprintf("The rewrite moves the score from %d to %d.", scoreBefore, v.ScoreAfter)
	if scoreBefore == v.ScoreAfter {
		moved = fmt.Sprintf("The score stays at %d.", scoreBefore)
	}
	switch {
	case len(v.Risks) > 0:
		return moved + " Publishing it carries risks that no change of wording removes."
	case v.GradeAfter == prose.Rework:
		return moved + " It still needs work that only the author can do."
	case len(v.Needed) > 0:
		return moved + " It passes, and would persuade more with the evidence listed."
	}
	return moved + " It passes, and no claim was found waiting for evidence."
}

func measureFor(mission rule.Mission) string {
	switch mission {
	case rule.MissionMarketing, rule.MissionFinance:
		return "Show each version to a random share of readers and compare how many take the next step, and how many later complain or cancel."
	case rule.MissionContract:
		return "Compare the queries and changes that the other side sends back on each version."
	default:
		return "Give each version to readers who are new to the subject and compare how many can state its point and act on it."
	}
}

func excerpt(text string) string { return rule.Clip(redact.Text(text), 140) }

func quote(text string) string { return "“" + excerpt(text) + "”" }
