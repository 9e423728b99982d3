package assessors

import (
	"context"
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/grounding"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/assessors/scope"
	"github.com/edagent/ed-agent/assessors/summary"
	"github.com/edagent/ed-agent/assessors/trust"
	"github.com/edagent/ed-agent/missions"
)

// Verdict is the answer to "should I trust this?".
type Verdict string

// The verdicts.
const (
	Clear Verdict = "clear"
	// Deliberate means that a question is open for a person.
	Deliberate Verdict = "deliberate"
	// Halt means that a red line is crossed.
	Halt Verdict = "halt"
)

// Options adjust a review.
type Options struct {
	// Families limits the rules that run. Empty means all of them.
	Families []rule.Family
	// Extra holds a project's rules and learned ones.
	Extra []rule.Rule
	// Progress, when set, hears the percentage of the rules' steps that are done.
	// Calls never overlap, and may come from another goroutine.
	Progress func(percent int)
}

// A Review is the result of running the rules over one document. Its methods
// reuse the rules' work, so it is not safe for concurrent use.
type Review struct {
	// Findings come most severe first.
	Findings []rule.Finding
	Coverage Coverage
	// Pass gives the rule packages' own results, such as a contract's clauses.
	Pass *rule.Pass
}

// Check reviews a document. With no mission in the brief, it is detected.
func Check(d *doc.Document, brief rule.Brief, opts Options) *Review {
	r, _ := CheckContext(context.Background(), d, brief, opts) // it fails only when the context ends
	return r
}

// CheckContext is [Check] that gives up soon after ctx ends, with its error.
func CheckContext(ctx context.Context, d *doc.Document, brief rule.Brief, opts Options) (*Review, error) {
	if brief.Mission == "" {
		brief.Mission = missions.OfDocument(d, brief.Intent)
	}
	set := Builtin().Only(opts.Families)
	if len(opts.Extra) > 0 {
		set = set.With(opts.Extra)
	}
	pass := &rule.Pass{Doc: d, Brief: brief}
	result, err := set.RunContext(ctx, pass, opts.Progress)
	if err != nil {
		return nil, err
	}
	return &Review{Findings: result.Findings, Coverage: coverageOf(pass, opts, result.NotChecked), Pass: pass}, nil
}

// Verdict returns the verdict of the findings alone, before any question is answered.
func (r *Review) Verdict() Verdict {
	switch {
	case slices.ContainsFunc(r.Findings, rule.Finding.CrossesRedLine):
		return Halt
	case slices.ContainsFunc(r.Findings, func(f rule.Finding) bool { return f.Severity.Stops() }):
		return Deliberate
	}
	return Clear
}

// Claims returns the claims of the summary and of the text, contradicted and
// ungrounded ones first.
func (r *Review) Claims() []grounding.Claim {
	claims := slices.Concat(summary.Claims(r.Pass), grounding.Claims(r.Pass))
	for i := range claims {
		c := &claims[i]
		c.Text, c.Reason, c.Source = redact.Text(c.Text), redact.Text(c.Reason), redact.Text(c.Source)
	}
	order := []grounding.State{grounding.Contradicted, grounding.Ungrounded, grounding.Grounded}
	slices.SortStableFunc(claims, func(a, b grounding.Claim) int { return slices.Index(order, a.State) - slices.Index(order, b.State) })
	return claims
}

// NonGoals returns how each non-goal was read, and whether it was kept.
func (r *Review) NonGoals() []scope.NonGoal {
	goals := slices.Clone(scope.NonGoals(r.Pass))
	for i := range goals {
		goals[i].Text, goals[i].Reason = redact.Text(goals[i].Text), redact.Text(goals[i].Reason)
	}
	return goals
}

// Done returns the criteria of done, checked where the change allows.
func (r *Review) Done() []scope.Criterion {
	criteria := slices.Clone(scope.Done(r.Pass))
	for i := range criteria {
		criteria[i].Text, criteria[i].Reason = redact.Text(criteria[i].Text), redact.Text(criteria[i].Reason)
	}
	return criteria
}

// Trust scores the work. Provenance and verified are the caller's word: they
// are recorded and earn nothing.
func (r *Review) Trust(provenance string, verified bool) trust.Score {
	return trust.Assess(trust.Evidence{
		Doc: r.Pass.Doc, Brief: r.Pass.Brief, Findings: r.Findings, Claims: r.Claims(),
		Provenance: redact.Text(provenance), Verified: verified,
	})
}
