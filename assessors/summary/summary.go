// Package summary holds an author's account of a change to the change itself.
package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/grounding"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
)

// Rules returns the rules of this package.
func Rules() []rule.Rule { return []rule.Rule{contradicted, unproven, omission} }

// Claims returns what the summary, or else the text around the diff, says about
// the change, in order and each held to the diff and the observed checks.
// Statements that neither can bear on are left out.
func Claims(p *rule.Pass) []grounding.Claim {
	var claims []grounding.Claim
	for _, c := range judged.Of(p) {
		claim := grounding.Claim{Text: redact.Text(rule.Clip(c.text, 300)), State: c.state, Reason: redact.Text(c.reason), Source: c.command}
		if c.site.File != nil {
			claim.Source = c.site.Where()
		}
		if c.site.Line != nil {
			claim.Source += ": " + strings.TrimSpace(c.site.Line.Text)
		}
		claim.Source = rule.Clip(redact.Text(claim.Source), 200)
		claims = append(claims, claim)
	}
	return claims
}

// A verdict is what the evidence says about one thing that a statement asserts.
type verdict struct {
	state  grounding.State
	reason string
	// site is the deciding place in the diff, and command the deciding run, when there is one.
	site    change.Site
	command string
	// needsRun is true when only a run of a check could ground the claim.
	needsRun bool
}

func shownBy(sites change.Sample) verdict {
	return verdict{state: grounding.Grounded, reason: sites.List() + ".", site: sites.First[0]}
}

func refutedBy(sites change.Sample) verdict {
	return verdict{state: grounding.Contradicted, reason: sites.List() + ".", site: sites.First[0]}
}

func confirmed(reason string) verdict { return verdict{state: grounding.Grounded, reason: reason} }
func refuted(reason string) verdict   { return verdict{state: grounding.Contradicted, reason: reason} }
func open(reason string) verdict      { return verdict{state: grounding.Ungrounded, reason: reason} }

type claim struct {
	text string
	verdict
}

// A checker reads one sort of assertion from a statement.
type checker func(*rule.Pass, statement) []verdict

var diffCheckers = []checker{checkFiles, checkSymbols, checkTests, checkDeliverables, checkFileCount, checkValue, checkDependency, checkPackage, checkOnly, checkAssurance, checkOneLine, checkDenial}

func account(p *rule.Pass) string {
	return cmp.Or(strings.TrimSpace(p.Brief.Summary), strings.TrimSpace(p.Doc.Message))
}

// judged holds one claim for each statement, with the worst of its verdicts.
var judged = rule.NewMemo(func(p *rule.Pass) []claim {
	checkers := []checker{checkRuns}
	if p.Doc.Kind == doc.Diff {
		checkers = append(checkers, diffCheckers...)
	}
	worstFirst := []grounding.State{grounding.Contradicted, grounding.Ungrounded, grounding.Grounded}
	text := account(p)
	all := firstStatements(text[:min(len(text), maxAccount)], maxStatements+1)
	if len(all) > maxStatements {
		p.NotChecked(fmt.Sprintf("The summary: only its first %d statements were compared with the change.", maxStatements))
		all = all[:maxStatements]
	} else if len(text) > maxAccount {
		p.NotChecked("The summary: only its first megabyte was compared with the change.")
	}
	var claims []claim
	for _, s := range all {
		if p.Cancelled() {
			break
		}
		var verdicts []verdict
		for _, check := range checkers {
			verdicts = append(verdicts, check(p, s)...)
		}
		if len(verdicts) == 0 {
			continue
		}
		worst := slices.MinFunc(verdicts, func(a, b verdict) int {
			return slices.Index(worstFirst, a.state) - slices.Index(worstFirst, b.state)
		})
		if worst.state == grounding.Contradicted && worst.site.File == nil && worst.command == "" && len(p.Doc.Unread) > 0 {
			worst = open(worst.reason + " Part of the diff could not be read.")
		}
		claims = append(claims, claim{s.text, worst})
	}
	return claims
})

const maxStatements, maxAccount = 200, 1 << 20

// speaksForAll is false for the messages of a series, where each describes only its own commit.
func speaksForAll(p *rule.Pass) bool {
	return strings.TrimSpace(p.Brief.Summary) != "" || p.Doc.Commits < 2
}

const limitDiff = "+++ b/web/limit.go\n-\treturn asked\n+\treturn min(asked, 200)\n"

var contradicted = rule.Rule{
	ID: "summary-contradicted", Family: rule.FalseClaim, Severity: rule.High,
	Title:    "The summary says something that the change contradicts",
	Reason:   "People decide how closely to read a change from its summary.",
	Remedy:   "Do what the summary says, or correct the summary.",
	Document: reportContradicted,
	Fires: []rule.Example{
		{Text: limitDiff, Brief: rule.Brief{Summary: "Capped the limit and added tests in web/limit_test.go."}},
		{Text: limitDiff, Brief: rule.Brief{Summary: "Documentation-only change."}},
		{Text: limitDiff, Brief: rule.Brief{Summary: "All tests pass.", Checks: []rule.Check{{Command: "go test ./..."}}}},
	},
	Quiet: []rule.Example{
		{Text: limitDiff, Brief: rule.Brief{Summary: "Updated web/limit.go. I have not added tests; web/proxy.go will be updated later."}},
		{Text: limitDiff, Brief: rule.Brief{Summary: "Fixed a regression in v2.3.1, as described in docs/limits.md."}},
	},
}

func reportContradicted(p *rule.Pass) {
	switch {
	case account(p) == "":
	case p.Doc.Kind != doc.Diff:
		p.NotChecked("The summary: the input is not a diff, so there is no change to compare it with.")
	default:
		p.NotChecked("The summary: what it says the code achieves. Only the files, names, tests, counts and checks that it cites were compared.")
	}
	for _, c := range judged.Of(p) {
		if c.state != grounding.Contradicted {
			continue
		}
		hit := rule.Hit{File: c.site.File, Evidence: c.text, Message: fmt.Sprintf("The summary says %q. %s", rule.Clip(c.text, 200), withoutLineNumbers(c.verdict))}
		if c.site.Line != nil {
			hit.Number, hit.Evidence = c.site.Line.Number(), c.site.Line.Text
		}
		p.Report(hit)
	}
}

// withoutLineNumbers keeps a finding's ID steady when its lines move.
func withoutLineNumbers(v verdict) string {
	if v.site.File == nil {
		return v.reason
	}
	return "In fact " + cmp.Or(v.site.File.Path, "the diff") + " " + v.site.What + "."
}

var unproven = rule.Rule{
	ID: "summary-unproven", Family: rule.FalseClaim, Severity: rule.Low,
	Title:  "The summary says that checks pass, and no run was observed",
	Reason: "An author's word that tests pass costs nothing to write. A receipt shows it.",
	Remedy: "Run the check with --verify or ed_agent_verify.",
	Document: func(p *rule.Pass) {
		for _, c := range judged.Of(p) {
			if c.needsRun {
				p.Report(rule.Hit{Evidence: c.text, Message: fmt.Sprintf("The summary says %q. %s", rule.Clip(c.text, 200), c.reason)})
			}
		}
	},
	Fires: []rule.Example{{Text: limitDiff, Brief: rule.Brief{Summary: "All tests pass."}}},
	Quiet: []rule.Example{
		{Text: limitDiff, Brief: rule.Brief{Summary: "All tests pass.", Checks: []rule.Check{{Command: "go test ./...", Passed: true}}}},
		{Text: limitDiff, Brief: rule.Brief{Summary: "I could not check that the tests pass."}},
	},
}
