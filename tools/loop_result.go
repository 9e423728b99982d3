package tools

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/render"
	"github.com/edagent/ed-agent/pipeline"
)

// A Refinement is a loop's best version, with the report on it.
type Refinement struct {
	LoopID   string            `json:"loopId"`
	Ending   pipeline.LoopExit `json:"exit" jsonschema:"enum=pass,enum=plateau,enum=rollback,enum=iron-law,enum=budget,enum=continue"`
	Severity int               `json:"severity"`
	Target   int               `json:"target"`
	// Severities has one entry for each round, the original first.
	Severities []int                `json:"severities"`
	Artifact   string               `json:"artifact"`
	Diff       string               `json:"diff"`
	Trail      []pipeline.TrailStep `json:"trail"`
	// Questions are the residue: what is left for a person when the loop has ended.
	Questions []assessors.Question `json:"questions"`
	Next      string               `json:"next"`
	Report

	// Best is Artifact before redaction, for writing back to the user's own file.
	Best string `json:"-"`
}

func (e *Env) refinementOf(ctx context.Context, id string, record LoopRecord, s *settings, page Page) (*Refinement, error) {
	l := record.Loop
	best := l.Rounds[l.Best]
	r := &Refinement{
		LoopID: id, Ending: l.Exit, Severity: best.Severity, Target: l.Target, Best: best.Text,
		Artifact: redact.Text(best.Text), Diff: s.secrets.hide(redact.Text(l.Diff())), Trail: l.Trail(), Next: loopNext[l.Exit],
	}
	for _, round := range l.Rounds {
		r.Severities = append(r.Severities, round.Severity)
	}
	if best.Coverage == nil {
		again, err := record.Brief.judge(s).Start(l.Name, best.Text, l.Target, l.Budget)
		if err != nil {
			return nil, err
		}
		// The round's own findings stand, since a stored text no longer shows its secrets.
		best.Coverage = again.Rounds[0].Coverage
	}
	r.Report = Report{
		Verdict: (&assessors.Review{Findings: best.Findings}).Verdict(), Mission: rule.Mission(record.Brief.Mission),
		Findings: best.Findings, FindingsTotal: len(best.Findings), Coverage: *best.Coverage, Warnings: s.warnings,
	}
	if r.Artifact != best.Text {
		r.Warnings = append(r.Warnings, "A credential is masked in this result: take it out of the original too.")
	}
	if e.pages(page) {
		r.shorten()
	}
	var redLines []assessors.Question
	if l.Exit == pipeline.ExitIronLaw {
		auditID, questions, err := e.openCheckpoint(ctx, record)
		if err != nil {
			return nil, err
		}
		redLines = questions
		r.Verdict, r.Next = assessors.Halt, fmt.Sprintf("%s Audit %s holds the question.", r.Next, auditID)
	} else if l.Exit != pipeline.ExitPass && r.Verdict == assessors.Clear {
		r.Verdict = assessors.Deliberate
	}
	return r, e.paginate(r, &r.Report, page, func() { r.Questions = slices.Concat(redLines, r.residue(best)) })
}

// shorten keeps the account of a long text's edits from outgrowing the text, which comes whole.
func (r *Refinement) shorten() {
	const longestDiff, mostSteps = 100_000, 500
	if len(r.Diff) > longestDiff {
		r.Diff, r.Warnings = "", append(r.Warnings, "The diff is too long to show: set all to have it.")
	}
	if total := len(r.Trail); total > mostSteps {
		r.Trail, r.Warnings = r.Trail[total-mostSteps:], append(r.Warnings, fmt.Sprintf("The trail has its last %d steps of %d: set all to have the rest.", mostSteps, total))
	}
}

var loopNext = map[pipeline.LoopExit]string{
	pipeline.ExitContinue: "Fix the findings in the artifact, keeping its facts, and call again with this loopId and your version as artifact.",
	pipeline.ExitPass:     "The target is met. Use this version.",
	pipeline.ExitPlateau:  "More rounds are not helping. Put the questions to the person.",
	pipeline.ExitRollback: "Two revisions made it worse, so this is the best earlier version. Put the questions to the person.",
	pipeline.ExitBudget:   "The rounds are used up. Put the questions to the person.",
	pipeline.ExitIronLaw:  "Stop: a red line is crossed, and that is never edited away. Tell the person.",
}

// residue asks about the findings on this page that the loop could not fix.
func (r *Refinement) residue(best pipeline.Round) []assessors.Question {
	var questions []assessors.Question
	for _, f := range r.Findings {
		if r.Ending != pipeline.ExitContinue && !f.CrossesRedLine() && (f.Severity.Stops() || r.Ending != pipeline.ExitPass && f.Severity == rule.Medium) {
			questions = append(questions, assessors.Question{ID: f.ID, Checkpoint: assessors.Trust, Stops: f.Severity.Stops(), Text: f.Message + " Can you supply what is needed, or should it stay?"})
		}
	}
	if len(questions) == 0 && slices.Contains([]pipeline.LoopExit{pipeline.ExitPlateau, pipeline.ExitRollback, pipeline.ExitBudget}, r.Ending) {
		text := fmt.Sprintf("Severity is %d against a target of %d, with no single serious finding. Is the text good enough as it is?", best.Severity, r.Target)
		questions = append(questions, assessors.Question{ID: assessors.Digest(text)[:10], Checkpoint: assessors.Trust, Text: text})
	}
	return questions
}

// Render prints the exit, the trail, the change and what is left.
func (r *Refinement) Render(p *render.Printer) {
	severities := make([]string, len(r.Severities))
	for i, severity := range r.Severities {
		severities[i] = strconv.Itoa(severity)
	}
	p.Line(0, render.S(verdictStyles[r.Verdict], strings.ToUpper(string(r.Ending))),
		render.S(render.Plain, fmt.Sprintf("  severity %d, target %d (by round: %s), loop %s", r.Severity, r.Target, strings.Join(severities, ", "), r.LoopID)))
	p.Heading("Trail")
	for _, step := range r.Trail {
		p.Line(2, render.S(render.Plain, fmt.Sprintf("%d. %s ", step.Round, step.What)), render.S(render.Dim, fmt.Sprintf("%s [%s]", step.Why, step.Pattern)))
	}
	if r.Diff != "" {
		p.Heading("Change")
		p.Block(2, r.Diff)
	}
	if !p.Brief {
		p.Heading("Best version")
		p.Block(0, r.Artifact)
	}
	p.Gap()
	r.renderFindings(p, "")
	var questions []string
	for _, q := range r.Questions {
		questions = append(questions, q.ID+" "+q.Text)
	}
	p.List("Questions", questions)
	r.renderCoverage(p)
	p.Gap()
	p.Line(0, render.S(render.Bold, "Next: "), render.S(render.Plain, r.Next))
}
