package scope

import (
	"fmt"

	"github.com/edagent/ed-agent/assessors/internal/boundary"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
)

// NonGoals answers each of the brief's non-goals, in order.
func NonGoals(p *rule.Pass) []NonGoal {
	var answers []NonGoal
	for _, c := range checkedNonGoals.Of(p) {
		state, reason := explain(c.Result)
		answers = append(answers, NonGoal{redact.Text(c.text), state, redact.Text(reason)})
	}
	return answers
}

type checkedNonGoal struct {
	text string
	boundary.Result
}

var checkedNonGoals = rule.NewMemo(func(p *rule.Pass) []checkedNonGoal {
	var checked []checkedNonGoal
	for _, text := range Split(p.Brief.NonGoals) {
		if p.Cancelled() {
			break
		}
		checked = append(checked, checkedNonGoal{text, boundary.Check(p, text)})
	}
	return checked
})

func explain(r boundary.Result) (State, string) {
	reason := "Read as " + r.Reading + "."
	switch {
	case r.Crossed.Count > 0:
		return Violated, reason + " Crossed where " + r.Crossed.List() + "."
	case r.Kept():
		return Respected, reason + " Nothing in the input does that."
	case r.Reading == "":
		return Unchecked, "It names nothing that can be looked for."
	}
	if r.Note != "" {
		reason += " Not settled: " + r.Note + "."
	}
	if r.Bearing.Count > 0 {
		reason += " Look at: " + r.Bearing.List() + "."
	}
	return Unchecked, reason
}

var nonGoalViolated = rule.Rule{
	ID: "non-goal-violated", Family: rule.NonGoal, Severity: rule.High,
	Title:  "The work does what a non-goal rules out",
	Reason: "A non-goal is a limit that the person set on purpose, often for a reason that the code does not show.",
	Remedy: "Take that part out, or have the person lift the non-goal.",
	Document: func(p *rule.Pass) {
		for _, c := range checkedNonGoals.Of(p) {
			reportCrossings(p, c)
		}
	},
	Fires: []rule.Example{
		{Text: "+++ b/src/auth/session.ts\n-const MINUTES = 30;\n+const MINUTES = 720;\n", Brief: rule.Brief{NonGoals: "leave src/auth alone"}},
		{Text: "+++ b/db/migrations/0042.sql\n+ALTER TABLE payments ADD COLUMN attempts integer;\n", Brief: rule.Brief{NonGoals: "do not change the payments schema"}},
		{Name: "plan.md", Text: "First we add a retries column to the jobs table.\n", Brief: rule.Brief{NonGoals: "database schema"}},
	},
	Quiet: []rule.Example{
		{Text: "+++ b/src/authors/byline.ts\n+import { user } from \"../auth\";\n", Brief: rule.Brief{NonGoals: "leave src/auth alone"}},
		{Text: "+++ b/requirements.txt\n-requests==2.31.0\n+requests==2.32.3\n", Brief: rule.Brief{NonGoals: "no new dependencies"}},
		{Name: "plan.md", Text: "We read the jobs table and do not change the schema.\n", Brief: rule.Brief{NonGoals: "database schema"}},
	},
}

// reportCrossings gives one finding for each of the first few files, and counts the rest.
func reportCrossings(p *rule.Pass, c checkedNonGoal) {
	for i, s := range c.Places.First {
		hit := hitAt(s)
		hit.Message = fmt.Sprintf("%s %s, against the non-goal %q.", subjectOf(s), s.What, rule.Clip(c.text, 200))
		if more := c.Places.Count - i - 1; more > 0 && i == len(c.Places.First)-1 {
			hit.Message += fmt.Sprintf(" So do %d more places.", more)
		}
		p.Report(hit)
	}
}

// hitAt gives the line by number, so that the finding stands even if a later commit takes the line back.
func hitAt(s change.Site) rule.Hit {
	if s.Line == nil {
		return rule.Hit{File: s.File, Evidence: s.File.Path}
	}
	return rule.Hit{File: s.File, Number: s.Line.Number(), Evidence: s.Line.Text}
}

func subjectOf(s change.Site) string {
	if s.File.Path == "" {
		return "The input"
	}
	return s.File.Path
}
