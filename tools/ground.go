package tools

import (
	"context"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/assessors/scope"
	"github.com/edagent/ed-agent/internal/render"
)

var groundTool = define(Tool{
	Name: "ground", Title: "Check claims against sources", ReadOnly: true,
	Description: "Split a text into claims and mark each grounded, ungrounded or contradicted against the sources you give, quoting the deciding passage. " +
		"Compares numbers, dates, names, quotations, negation and direction, and checks the text's own arithmetic. " +
		"It opens no link and is not general fact-checking.",
}, Ground)

// GroundArgs are the arguments of [Ground].
type GroundArgs struct {
	Artifact string `json:"artifact,omitempty" jsonschema_description:"The text whose claims are checked."`
	Location
	Sources []SourceArg `json:"sources,omitempty" jsonschema_description:"The evidence, each as name and text, or as a path."`
	BriefArgs
	Page
	ClaimsPage
}

// A Grounding is a report on a text's claims.
type Grounding struct {
	Report
	Claims
	NonGoals []scope.NonGoal `json:"nonGoals,omitempty"`
}

// Ground checks a text's claims against sources.
func Ground(ctx context.Context, env *Env, args GroundArgs) (*Grounding, error) {
	r, err := env.review(ctx, request{
		field: "artifact", text: args.Artifact, at: args.Location, BriefArgs: args.BriefArgs, sources: args.Sources,
		families: []rule.Family{rule.FalseClaim, rule.NonGoal, rule.IronLaw},
	})
	if err != nil {
		return nil, err
	}
	defer r.close()
	r.hideUnsought()
	g := &Grounding{Claims: r.claims(), NonGoals: r.nonGoals()}
	g.Report = r.report
	g.cut(args.ClaimsOffset, env.share(args.Page, pageSize*2/3))
	return g, env.paginate(g, &g.Report, args.Page, nil)
}

// Render prints the claims after the findings.
func (g *Grounding) Render(p *render.Printer) {
	g.renderFindings(p, "")
	g.renderClaims(p)
	renderNonGoals(p, g.NonGoals)
	g.renderCoverage(p)
}
