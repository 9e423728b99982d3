package tools

import (
	"context"
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/contract"
	"github.com/edagent/ed-agent/assessors/finance"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/assessors/scope"
	"github.com/edagent/ed-agent/internal/render"
)

var redTeamTool = define(Tool{
	Name: "redteam", Title: "Look for faults as an expert would", ReadOnly: true,
	Description: "Review a diff, contract, marketing copy or financial text with its mission's rules. Each finding has a line, a reason and a remedy. " +
		"For a contract it also maps the clauses, and for an NDA the 17 standard terms; for finance it cites the jurisdiction's rules. Keeps nothing. Not legal advice.",
}, RedTeam)

// RedTeamArgs are the arguments of [RedTeam].
type RedTeamArgs struct {
	Artifact string `json:"artifact,omitempty" jsonschema_description:"The diff, source file or document."`
	Location
	BriefArgs
	Page
}

// An Attack is a red team's report. Its clauses and terms come whole, on the first page.
type Attack struct {
	Report
	NonGoals []scope.NonGoal `json:"nonGoals,omitempty"`
	// Anchors are the provisions that bear on a financial text.
	Anchors []finance.Anchor `json:"anchors,omitempty"`
	*Agreement
}

// An Agreement is the map of a contract.
type Agreement struct {
	Kind           contract.Kind     `json:"agreementKind,omitempty"`
	Clauses        []contract.Clause `json:"clauses,omitzero"`
	MissingClauses []string          `json:"missingClauses,omitempty"`
	Terms          []contract.Term   `json:"terms,omitzero"`
}

// RedTeam reviews work with its mission's rules.
func RedTeam(ctx context.Context, env *Env, args RedTeamArgs) (*Attack, error) {
	r, err := env.review(ctx, request{field: "artifact", text: args.Artifact, at: args.Location, BriefArgs: args.BriefArgs})
	if err != nil {
		return nil, err
	}
	defer r.close()
	a := &Attack{NonGoals: r.nonGoals()}
	if a.Report = r.report; a.Mission == rule.MissionContract && args.Offset == 0 {
		a.Agreement = &Agreement{contract.KindOf(r.Pass), contract.Clauses(r.Pass), contract.Missing(r.Pass), contract.Terms(r.Pass)}
		for i := range a.Terms {
			a.Terms[i].Evidence = redact.Text(a.Terms[i].Evidence)
		}
		a.Agreement = hideIn(r.settings.secrets, a.Agreement)
	}
	if a.Mission == rule.MissionFinance && args.Offset == 0 && r.Review != nil {
		a.Anchors = finance.AnchorsOf(r.Pass)
	}
	return a, env.paginate(a, &a.Report, args.Page, nil)
}

// Render prints the findings, then a contract's map or a financial text's anchors.
func (a *Attack) Render(p *render.Printer) {
	a.renderFindings(p, "")
	renderNonGoals(p, a.NonGoals)
	if a.Agreement != nil {
		a.renderAgreement(p)
	}
	if len(a.Anchors) > 0 {
		p.Heading("Rules to read")
	}
	for _, anchor := range a.Anchors {
		p.Text(2, fmt.Sprintf("%s, %s: %s", anchor.Instrument, anchor.Section, anchor.Duty))
	}
	a.renderCoverage(p)
}

func (a *Agreement) renderAgreement(p *render.Printer) {
	clauses := make([]string, len(a.Clauses))
	for i, c := range a.Clauses {
		clauses[i] = fmt.Sprintf("%s (line %d)", c.Type, c.Line)
	}
	p.Heading(fmt.Sprintf("Clauses (kind of agreement: %s)", a.Kind))
	if len(clauses) > 0 {
		p.Text(2, strings.Join(clauses, "; "))
	}
	if len(a.MissingClauses) > 0 {
		p.Text(2, "Missing: "+strings.Join(a.MissingClauses, "; "))
	}
	if len(a.Terms) > 0 {
		p.Heading("Standard terms")
	}
	for _, t := range a.Terms {
		evidence := ""
		if t.Line > 0 {
			evidence = fmt.Sprintf("line %d: %s", t.Line, t.Evidence)
		}
		renderJudged(p, string(t.State), t.ID+" "+t.Question, evidence)
	}
}
