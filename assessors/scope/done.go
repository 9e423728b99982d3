package scope

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/boundary"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// Done answers each criterion of the brief's definition of done, in order.
func Done(p *rule.Pass) []Criterion { return slices.Clone(criteria.Of(p)) }

var (
	criterionJoint = rx.New(`,? and |, |\. `)
	prohibition    = rx.New(`^(?:no|only|nothing|do not|don't|without)\b|\b(?:unchanged|untouched)$`)
	delivered      = rx.New(`\b(?:add(?:s|ed)?|updat(?:es?|ed)|writ(?:e|ten)|includ(?:es?|ed)|creat(?:es?|ed)|exists?|has|have|with|new|cover(?:s|ed)|documented|there is)\b|^an? |entry`)
	deliverables   = []struct {
		name  string
		said  *rx.Pattern
		sites *rule.Memo[change.Sample]
	}{
		{"changelog", rx.New(`\bchange ?log\b|release notes?`), change.FilesThat(change.IsChangelog)},
		{"README", rx.New(`\breadme\b`), change.FilesThat(change.IsReadme)},
		{"documentation file", rx.New(`\b(?:docs|documentation)\b`), change.FilesThat(change.IsDocs)},
		{"migration", rx.New(`\bmigration\b`), change.FilesThat(func(f *doc.File) bool { return f.Role == doc.RoleMigration })},
		{"test", rx.New(`\btests?\b`), rule.NewMemo(func(p *rule.Pass) change.Sample { return change.SampleOf(change.Tests.Of(p)) })},
	}
	// What may be left of a criterion that asks only for a file to change.
	bareRequest = rx.New(`^(?:\W|\b(?:the|an?|is|are|been|there|add(?:s|ed)?|updat(?:es?|ed)|writ(?:e|ten)|includ(?:es?|ed)|creat(?:es?|ed)|exists?|has|have|with|new|entry|unit|regression)\b)*$`)
)

var criteria = rule.NewMemo(func(p *rule.Pass) []Criterion {
	var answers []Criterion
	for _, text := range Split(p.Brief.Done) {
		if p.Cancelled() {
			break
		}
		state, reason := judgeParts(p, text)
		answers = append(answers, Criterion{redact.Text(text), state, redact.Text(reason)})
	}
	return answers
})

// judgeParts needs every part of a criterion to be met, and one to be unmet.
func judgeParts(p *rule.Pass, text string) (State, string) {
	parts := criterionJoint.Regexp().Split(strings.TrimRight(text, ". "), -1)
	if lower := strings.ToLower(text); len(strings.Fields(parts[0])) == 1 && change.SaysChecksPass(lower) && len(parts[len(parts)-1]) < 20 && change.SaysChecksPass(strings.ToLower(parts[len(parts)-1])) {
		parts = []string{text} // "lint and tests pass"
	}
	overall := Met
	var reasons []string
	given := map[string]bool{}
	for _, part := range parts {
		state, reason := judge(p, part)
		if state == Unmet {
			return Unmet, reason
		}
		if state == Unchecked {
			overall = Unchecked
		}
		if !given[reason] {
			given[reason], reasons = true, append(reasons, reason)
		}
	}
	return overall, strings.Join(reasons, " ")
}

func judge(p *rule.Pass, text string) (State, string) {
	lower := strings.ToLower(text)
	switch {
	case change.SaysChecksPass(lower):
		proof, _, reason := change.Receipts(lower, p.Brief.Checks)
		return map[change.Proof]State{change.NoRun: Unchecked, change.Passed: Met, change.Failed: Unmet}[proof], reason
	case prohibition.Match(lower):
		state, reason := explain(boundary.Check(p, text))
		return map[State]State{Respected: Met, Violated: Unmet, Unchecked: Unchecked}[state], reason
	case p.Doc.Kind == doc.Diff && delivered.Match(lower):
		if state, reason := judgeDelivery(p, lower); reason != "" {
			return state, reason
		}
	}
	return Unchecked, fmt.Sprintf("Whether %q holds cannot be told from the input.", rule.Clip(text, 80))
}

// judgeDelivery looks for the file that a criterion asks for. Finding it meets
// only a criterion that says nothing about its content.
func judgeDelivery(p *rule.Pass, text string) (State, string) {
	name, rest := "", ""
	var sites change.Sample
	if paths, _ := change.Paths(text); len(paths) > 0 && change.IsFile(paths[0]) {
		name, rest, sites = paths[0], strings.Replace(text, paths[0], "", 1), change.SampleOfFiles(change.Under(p, change.NewPlace(paths[0])))
	}
	for _, d := range deliverables {
		if name == "" && d.said.Match(text) {
			name, rest, sites = d.name, d.said.Replace(text, ""), d.sites.Of(p)
		}
	}
	switch {
	case name == "":
		return Unchecked, ""
	case sites.Count == 0 && (bareRequest.Match(rest) || !change.IsFile(name) && !strings.Contains(rest, "existing")) && !strings.Contains(rest, "exists"):
		return Unmet, "The change touches no " + name + "."
	case sites.Count == 0:
		return Unchecked, "The change touches no " + name + ", which may already be as asked."
	case bareRequest.Match(rest):
		return Met, sites.List() + "."
	}
	return Unchecked, sites.List() + ", but whether that is what was asked needs a person."
}

var doneUnmet = rule.Rule{
	ID: "done-unmet", Family: rule.Scope, Severity: rule.Medium,
	Title:  "Part of the definition of done is not met",
	Reason: "Work that is handed back as finished is rarely checked against the list it was given.",
	Remedy: "Finish that part, or say that it is left out.",
	Document: func(p *rule.Pass) {
		for _, c := range criteria.Of(p) {
			if c.State == Unmet {
				p.Report(rule.Hit{Evidence: c.Text, Message: fmt.Sprintf("%q is not met. %s", rule.Clip(c.Text, 120), c.Reason)})
			}
		}
	},
	Fires: []rule.Example{{Text: "+++ b/slug.py\n+    return text.strip(\"-\")\n", Brief: rule.Brief{Done: "a regression test is added"}}},
	Quiet: []rule.Example{{Text: "+++ b/slug.py\n+    return text.strip(\"-\")\n", Brief: rule.Brief{Done: "the tests pass"}}},
}
