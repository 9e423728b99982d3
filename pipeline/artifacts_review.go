package pipeline

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/grounding"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/english"
	"github.com/edagent/ed-agent/internal/text/markdown"
)

func findingsTable(p *markdown.Page, findings []rule.Finding, otherwise string) {
	rows := make([][]string, len(findings))
	for i, f := range findings {
		rows[i] = []string{string(f.Severity), fmt.Sprintf("%s:%d", f.File, f.Line), f.Rule, f.Evidence, f.Message + " " + f.Fix}
	}
	p.Table([]string{"Severity", "Where", "Rule", "Evidence", "Finding and remedy"}, rows, otherwise)
}

func (r Run) reviewPage() string {
	p := titled("Review")
	var files, goals [][]string
	for i, f := range r.Review.Files {
		criteria := "met"
		if len(f.Unmet) > 0 {
			criteria = strings.Join(f.Unmet, " ")
		}
		built := r.Build.Files[i]
		files = append(files, []string{f.Name, built.By, fmt.Sprintf("%d (%s)", f.Trust.Score, f.Trust.Band), strconv.Itoa(len(built.OpenItems)), criteria})
	}
	p.Table([]string{"Deliverable", "Written by", "Trust", "Open items", "Acceptance criteria"}, files, "There are no deliverables.")
	for _, goal := range r.Review.NonGoals {
		goals = append(goals, []string{goal.Text, string(goal.State), goal.Reason})
	}
	p.Heading(2, "Non-goals")
	p.Table([]string{"Non-goal", "State", "Reason"}, goals, "None was given.")
	for _, f := range r.Build.Files {
		if f.Loop == nil {
			continue
		}
		var steps [][]string
		for _, step := range f.Loop.Trail() {
			steps = append(steps, []string{strconv.Itoa(step.Round), step.What, step.Why, step.Pattern})
		}
		p.Heading(2, fmt.Sprintf("The loop on %s: %s", f.Name, f.Loop.Exit))
		p.Table([]string{"Round", "What", "Why", "Pattern"}, steps, "")
	}
	p.Heading(2, "Not checked")
	p.List(r.Review.NotChecked, "Nothing is known to be left out.")
	return p.String()
}

func (r Run) redTeamPage() string {
	p := titled("Red team and grounding")
	if r.Spec.Strict {
		p.Text("This run is strict: each critical or high finding, contradictions included, opens a question.")
	} else {
		p.Text("These findings are report-only. Red lines, non-goals and your own rules still open a question.")
	}
	findingsTable(p, r.Review.Findings, "No rule found anything.")
	p.Heading(2, "Claims")
	var rows [][]string
	grounded := 0
	for _, f := range r.Review.Files {
		for _, c := range f.Claims {
			if c.State == grounding.Grounded {
				grounded++
			} else {
				rows = append(rows, []string{string(c.State), f.Name, c.Text, strings.TrimSpace(c.Reason + " " + c.Source)})
			}
		}
	}
	p.Text(fmt.Sprintf("%d of %s grounded.", grounded, english.Count(grounded+len(rows), "claim")))
	p.Table([]string{"State", "Deliverable", "Claim", "Why"}, rows, "")
	return p.String()
}

// checkpointArtifacts gives FRAME and TRUST a file always, and the others one when they ask.
func (r Run) checkpointArtifacts() []Artifact {
	var artifacts []Artifact
	questions, answers := r.Questions(), r.answers()
	for _, checkpoint := range []assessors.Checkpoint{assessors.Frame, assessors.IronLaw, assessors.RedTeam, assessors.Trust} {
		var rows [][]string
		for _, q := range questions {
			if q.Checkpoint != checkpoint {
				continue
			}
			answer := "open"
			if d := answers[subjectOf(q)]; d != nil {
				answer = fmt.Sprintf("%s (%s, %s)", d.Text, d.By, d.Assurance)
			}
			rows = append(rows, []string{q.ID, q.Text, answer})
		}
		if len(rows) > 0 || (checkpoint == assessors.Frame || checkpoint == assessors.Trust) && !r.haltedAtIntake() {
			p := titled("Checkpoint: " + strings.ToUpper(string(checkpoint)))
			p.Table([]string{"ID", "Question", "Answer"}, rows, "Closed: nothing needed asking.")
			artifacts = append(artifacts, Artifact{Name: "checkpoint-" + string(checkpoint) + ".md", Text: p.String()})
		}
	}
	return artifacts
}

func (r Run) certificationPage() string {
	p := titled("Certification: " + r.Status().Label())
	p.Text(fmt.Sprintf("Run %s, %s mission.", r.ID, r.Spec.Mission))
	var lines []string
	for _, g := range r.Gates() {
		lines = append(lines, g.String())
	}
	p.List(append(lines, "open questions: "+strconv.Itoa(len(r.Open()))), "")
	p.Heading(2, "Decisions")
	var rows [][]string
	inAdvance := false
	for _, d := range r.Standing() {
		inAdvance = inAdvance || d.InAdvance
		rows = append(rows, []string{strings.TrimSpace(string(d.Node) + " " + d.Question), string(d.Choice), d.By, string(d.Assurance), d.At.Format(time.RFC3339), d.Digest[:min(len(d.Digest), 12)], d.Text})
	}
	p.Table([]string{"Node", "Choice", "By", "Assurance", "When", "Digest", "Reason"}, rows, "None holds for the present content.")
	if inAdvance {
		p.Text("Decisions were given in advance, with the request, before the content they are bound to could be read.")
	}
	p.Heading(2, "Checks")
	lines = nil
	for _, receipt := range r.Receipts {
		lines = append(lines, fmt.Sprintf("%s: %s (receipt %s)", receipt.Command, receipt.Reason, receipt.ID))
	}
	for _, receipt := range r.StaleChecks() {
		lines = append(lines, fmt.Sprintf("Receipt %s is stale: the tree has changed.", receipt.ID))
	}
	p.List(lines, "No check was run for this run.")
	if !r.haltedAtIntake() {
		items := r.Build.OpenItems()
		p.Heading(2, fmt.Sprintf("Open items (%d)", len(items)))
		p.List(items, "The drafts mark nothing as unknown.")
		p.Text(fmt.Sprintf("The review has %s: see 09-redteam-grounding.md. A certificate records who decided on what; it does not show that the work is right.", english.Count(len(r.Review.Findings), "finding")))
	}
	return p.String()
}
