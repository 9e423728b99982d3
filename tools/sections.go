package tools

import (
	"fmt"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/grounding"
	"github.com/edagent/ed-agent/assessors/scope"
	"github.com/edagent/ed-agent/assessors/trust"
	"github.com/edagent/ed-agent/internal/render"
)

// Weighing is how far work can be relied on, and whether it does anything.
type Weighing struct {
	Trust           trust.Score  `json:"trust"`
	Substance       trust.Weight `json:"substance" jsonschema:"enum=substance,enum=ceremony"`
	SubstanceReason string       `json:"substanceReason"`
}

func (r *reviewed) weigh(provenance string, verified bool) Weighing {
	if r.Review == nil {
		const reason = "There is no change to doubt."
		return Weighing{trust.Score{Score: 100, Band: trust.High, Factors: []trust.Factor{{Name: "no change", Points: 100, Reason: reason}}}, trust.Substance, reason}
	}
	w := Weighing{Trust: r.Trust(provenance, verified)}
	w.Substance, w.SubstanceReason = trust.Weigh(r.work.doc, r.Findings)
	return w
}

func (w *Weighing) renderTrust(p *render.Printer) {
	p.Heading(fmt.Sprintf("Trust %d/100 (%s)", w.Trust.Score, w.Trust.Band))
	for _, f := range w.Trust.Factors {
		p.Line(2, render.S(render.Plain, fmt.Sprintf("%+3d %s: ", f.Points, f.Name)), render.S(render.Dim, f.Reason))
	}
	p.Line(6, render.S(render.Plain, string(w.Substance)+": "), render.S(render.Dim, w.SubstanceReason))
}

var stateStyles = map[string]render.Style{
	string(scope.Respected): render.Green, string(scope.Met): render.Green, string(grounding.Grounded): render.Green,
	string(scope.Violated): render.Red, string(scope.Unmet): render.Red, string(grounding.Contradicted): render.Red,
	string(scope.Unchecked): render.Yellow, string(grounding.Ungrounded): render.Yellow,
}

// renderJudged prints something that was given a state, with the reasons under it.
func renderJudged(p *render.Printer, state, text string, reasons ...string) {
	p.Line(2, render.S(stateStyles[state], state+"  "), render.S(render.Plain, text))
	for _, reason := range reasons {
		if reason != "" {
			p.Line(4, render.S(render.Dim, reason))
		}
	}
}

func renderNonGoals(p *render.Printer, goals []scope.NonGoal) {
	if len(goals) > 0 {
		p.Heading("Non-goals")
	}
	for _, goal := range goals {
		renderJudged(p, string(goal.State), goal.Text, goal.Reason)
	}
}

// briefClaims is how many claims a terminal shows unasked.
const briefClaims = 8

func (c *Claims) renderClaims(p *render.Printer) {
	if c.ClaimsTotal > 0 {
		p.Heading(fmt.Sprintf("Claims (%d)", c.ClaimsTotal))
	}
	for i, claim := range c.Claims {
		if p.Brief && i == briefClaims {
			p.Text(2, fmt.Sprintf("%d more: --all shows them.", len(c.Claims)-i))
			break
		}
		renderJudged(p, string(claim.State), claim.Text, claim.Reason, claim.Source)
	}
	if c.NextClaimsOffset > 0 {
		p.Text(2, fmt.Sprintf("%d more: call again with claimsOffset %d.", c.ClaimsTotal-c.NextClaimsOffset, c.NextClaimsOffset))
	}
}

func (r *reviewed) claims() Claims {
	if r.Review == nil {
		return Claims{}
	}
	claims := hideIn(r.settings.secrets, r.Claims())
	return Claims{Claims: claims, ClaimsTotal: len(claims)}
}

// Questions is the review's, with secrets hidden.
func (r *reviewed) Questions() []assessors.Question {
	return hideIn(r.settings.secrets, r.Review.Questions())
}

// Done is the review's, with secrets hidden.
func (r *reviewed) Done() []scope.Criterion { return hideIn(r.settings.secrets, r.Review.Done()) }

// hideUnsought hides the work's secrets after a review that did not look for them.
func (r *reviewed) hideUnsought() {
	if r.Review != nil {
		r.settings.secrets.note(r.work.doc.Text)
		r.report = hideIn(r.settings.secrets, r.report)
	}
}

// nonGoals returns how each non-goal fared. An unchecked one keeps the verdict from clear.
func (r *reviewed) nonGoals() []scope.NonGoal {
	if r.Review == nil {
		return nil
	}
	goals := hideIn(r.settings.secrets, r.NonGoals())
	for _, goal := range goals {
		if goal.State == scope.Unchecked && r.report.Verdict == assessors.Clear {
			r.report.Verdict = assessors.Deliberate
		}
	}
	return goals
}
