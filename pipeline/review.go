package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/grounding"
	"github.com/edagent/ed-agent/assessors/learned"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/assessors/scope"
	"github.com/edagent/ed-agent/assessors/trust"
	"github.com/edagent/ed-agent/missions"
)

// A Review is the judgement of every deliverable.
type Review struct {
	Basis string `json:"basis"`
	// Digest covers the rules in force, the findings and the questions.
	Digest     string               `json:"digest"`
	Files      []FileReview         `json:"files"`
	Findings   []rule.Finding       `json:"findings,omitempty"`
	NonGoals   []scope.NonGoal      `json:"nonGoals,omitempty"`
	Questions  []assessors.Question `json:"questions,omitempty"`
	NotChecked []string             `json:"notChecked,omitempty"`
}

// A FileReview is the part of a review that is about one deliverable.
type FileReview struct {
	Name   string            `json:"name"`
	Trust  trust.Score       `json:"trust"`
	Claims []grounding.Claim `json:"claims,omitempty"`
	// Unmet holds the acceptance criteria that it falls short of.
	Unmet []string `json:"unmet,omitempty"`
}

func review(ctx context.Context, r Run, basis string) *Review {
	result := &Review{Basis: basis}
	extra, err := learned.Compile(r.Conditions.Rules)
	if err != nil {
		result.NotChecked = append(result.NotChecked, fmt.Sprintf("Some rules could not be used: %v.", err))
	}
	goals := map[string]int{}
	for _, f := range r.Build.Files {
		if ctx.Err() != nil {
			return nil
		}
		result.add(ctx, r, f, extra, goals)
	}
	for _, s := range r.Submissions {
		result.Findings = append(result.Findings, s.Secrets...)
	}
	result.Findings = rule.Finish(result.Findings)
	result.Questions = result.questions(r)
	result.Digest = assessors.Digest(basis, digestOf(result.Findings), digestOf(result.Questions))
	return result
}

// add reviews one file. goals holds the index of each non-goal that is in the result.
func (result *Review) add(ctx context.Context, r Run, f File, extra []rule.Rule, goals map[string]int) {
	file := FileReview{Name: f.Name, Unmet: r.deliverable(f.Name).Unmet(r.Brief(), f.Text)}
	d, err := doc.Parse([]byte(f.Text), doc.Options{Name: f.Name})
	if err != nil {
		file.Unmet = append(file.Unmet, fmt.Sprintf("It cannot be read: %v.", err))
		result.Files = append(result.Files, file)
		return
	}
	checked, err := assessors.CheckContext(ctx, d, r.reviewBrief(f.Name), assessors.Options{Extra: extra})
	if err != nil {
		return // the stage fails with the context's error
	}
	file.Trust, file.Claims = checked.Trust("", false), checked.Claims()
	result.Files = append(result.Files, file)
	for _, finding := range checked.Findings {
		finding.File = cmp.Or(finding.File, f.Name)
		result.Findings = append(result.Findings, finding)
	}
	for _, goal := range checked.NonGoals() {
		result.mergeNonGoal(f.Name, goal, goals)
	}
	for _, gap := range checked.Coverage.NotChecked {
		if !slices.Contains(result.NotChecked, gap) {
			result.NotChecked = append(result.NotChecked, gap)
		}
	}
}

// deliverable returns the zero value for a file that the mission did not ask for.
func (r Run) deliverable(name string) missions.Deliverable {
	for _, d := range r.Context.Mission.Deliverables {
		if d.Name == name {
			return d
		}
	}
	return missions.Deliverable{}
}

// Judge returns the judge for a loop on one of the run's files.
func (r Run) Judge(name string) Judge {
	extra, _ := learned.Compile(r.Conditions.Rules) // the review reports a rule that does not compile
	return Judge{r.reviewBrief(name), extra}
}

// reviewBrief adds the request itself to any sources, since a deliverable may repeat it.
func (r Run) reviewBrief(name string) rule.Brief {
	s := r.Spec
	brief := rule.Brief{
		Intent: cmp.Or(s.Intent, s.Requirement), Mission: cmp.Or(r.deliverable(name).Review, r.Context.Mission.Review), Jurisdiction: s.Jurisdiction,
		NonGoals: strings.TrimSpace(strings.Join(append([]string{s.NonGoals}, r.Conditions.NonGoals...), "\n")),
	}
	if len(s.Sources) > 0 {
		request := rule.Source{Name: "the request", Text: strings.Join([]string{s.Requirement, s.Intent, s.Done, s.Input.Text}, "\n\n")}
		brief.Sources = append(slices.Clone(s.Sources), request)
	}
	return brief
}

// mergeNonGoal keeps the worst state that a non-goal has in any file.
func (result *Review) mergeNonGoal(file string, goal scope.NonGoal, goals map[string]int) {
	order := []scope.State{scope.Respected, scope.Unchecked, scope.Violated}
	if goal.State != scope.Respected {
		goal.Reason = "In " + file + ": " + goal.Reason
	}
	switch i, known := goals[goal.Text]; {
	case !known:
		goals[goal.Text] = len(result.NonGoals)
		result.NonGoals = append(result.NonGoals, goal)
	case slices.Index(order, goal.State) > slices.Index(order, result.NonGoals[i].State):
		result.NonGoals[i] = goal
	}
}

// questions asks about red lines and about what the person themselves ruled
// out. The red team and grounding only report, unless the run is strict.
func (result *Review) questions(r Run) []assessors.Question {
	var questions []assessors.Question
	for _, f := range result.Findings {
		q := assessors.QuestionOf(f)
		q.Text = f.File + ": " + q.Text
		switch {
		case !f.Severity.Stops():
		case f.CrossesRedLine(), f.Family == rule.NonGoal, f.Family == rule.Learned:
			questions = append(questions, q)
		case r.Spec.Strict:
			q.Checkpoint = assessors.RedTeam
			questions = append(questions, q)
		}
	}
	ask := func(text string) {
		questions = append(questions, assessors.Question{ID: questionID(text), Checkpoint: assessors.Trust, Text: text})
	}
	for _, goal := range result.NonGoals {
		if goal.State == scope.Unchecked {
			ask(fmt.Sprintf("Does the work keep to %q? %s", goal.Text, goal.Reason))
		}
	}
	for _, f := range result.Files {
		if len(f.Unmet) > 0 {
			ask(fmt.Sprintf("%s falls short of its criteria. %s Is it acceptable as it is, and why?", f.Name, rule.Clip(strings.Join(f.Unmet, " "), 400)))
		}
	}
	for _, f := range r.Build.Files {
		if l := f.Loop; l != nil && l.Exit != ExitPass && l.Exit != ExitIronLaw {
			ask(fmt.Sprintf("The loop left %s at severity %d against a target of %d (%s). Is it good enough, and why?", f.Name, l.Rounds[l.Best].Severity, l.Target, l.Exit))
		}
	}
	for _, spec := range r.Conditions.Rules {
		if !spec.Checkable() {
			ask(fmt.Sprintf("An earlier rejection left a standing question: does the work keep to %q?", spec.Message))
		}
	}
	return questions
}
