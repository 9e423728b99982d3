package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/missions"
)

// Perform does a stage's work and returns its event, with no time set.
// StageContext reads the outside world, so only a driver can perform it.
func Perform(r Run, stage Stage) (Event, error) {
	return PerformContext(context.Background(), r, stage)
}

// PerformContext is [Perform] that gives up soon after ctx ends, with its error.
func PerformContext(ctx context.Context, r Run, stage Stage) (Event, error) {
	basis := r.Basis(stage)
	switch stage {
	case StageIntake:
		return Event{Intake: &Intake{basis, redLinesOf(r.Spec)}}, nil
	case StageAnalyze:
		return Event{Analysis: &Analysis{basis, missions.Analyze(r.Spec.Requirement)}}, nil
	case StageResearch:
		return Event{Research: research(ctx, r, basis)}, ctx.Err()
	case StagePlan:
		return Event{Plan: plan(r, basis)}, nil
	case StageProduce:
		return Event{Build: produce(ctx, r, basis)}, ctx.Err()
	case StageReview:
		return Event{Review: review(ctx, r, basis)}, ctx.Err()
	default:
		return Event{}, fmt.Errorf("the %s stage is not one that the pipeline performs", stage)
	}
}

// Intake is the request, checked for red lines.
type Intake struct {
	Basis    string         `json:"basis"`
	RedLines []rule.Finding `json:"redLines,omitempty"`
}

// redLinesOf leaves the input document out: reviewing a bad contract is not
// asking for one, and what survives into a deliverable halts there.
func redLinesOf(s Spec) []rule.Finding {
	var found []rule.Finding
	for _, part := range []rule.Source{{Name: "requirement", Text: s.Requirement}, {Name: "intent", Text: s.Intent}, {Name: "done", Text: s.Done}} {
		review := assessors.Check(doc.ParseProse(part.Text), rule.Brief{Mission: rule.MissionCode}, assessors.Options{Families: []rule.Family{rule.IronLaw}})
		for _, f := range review.Findings {
			if f.File = part.Name; f.CrossesRedLine() {
				found = append(found, f)
			}
		}
	}
	return rule.Finish(found)
}

// Analysis is the requirement taken apart.
type Analysis struct {
	Basis string `json:"basis"`
	missions.Analysis
}

// A Plan is what the approval gate is about.
type Plan struct {
	Basis string `json:"basis"`
	// Digest covers the orders and everything that they are made from.
	Digest string  `json:"digest"`
	Orders []Order `json:"orders"`
	Skills []Skill `json:"skills,omitempty"`
}

// An Order asks for one deliverable.
type Order struct {
	Name     string   `json:"name"`
	Role     string   `json:"role"`
	Purpose  string   `json:"purpose"`
	Criteria []string `json:"criteria"`
}

// Brief returns what a drafter, built in or not, works from.
func (r Run) Brief() missions.Brief {
	s := r.Spec
	return missions.Brief{
		Requirement: s.Requirement, Intent: s.Intent, Done: s.Done, NonGoals: s.NonGoals, Jurisdiction: s.Jurisdiction, Input: s.Input,
		Analysis: r.Analysis.Analysis, Facts: r.Research.Kept, Stack: r.Context.Stack, Style: r.Context.Style, Engine: r.Context.Engine,
	}
}

func plan(r Run, basis string) *Plan {
	p, brief := &Plan{Basis: basis, Skills: r.Context.Skills}, r.Brief()
	for _, d := range r.Context.Mission.Deliverables {
		p.Orders = append(p.Orders, Order{d.Name, d.Role, d.Purpose, d.Criteria(brief)})
	}
	p.Digest = assessors.Digest(digestOf(p.Orders), digestOf(p.Skills), digestOf(brief.Analysis), digestOf(brief.Facts), r.Research.Basis, brief.Input.Text)
	return p
}

// A Build is the deliverables.
type Build struct {
	Basis string `json:"basis"`
	Files []File `json:"files"`
}

// Builtin is the author of a file that nobody has submitted.
const Builtin = "the built-in drafter"

// A File is one deliverable and who wrote it.
type File struct {
	missions.Draft
	By string `json:"by"`
	// Loop is the outline of the loop that refined it, if one ran.
	Loop *Loop `json:"loop,omitempty"`
}

func produce(ctx context.Context, r Run, basis string) *Build {
	b := &Build{Basis: basis}
	for _, draft := range r.Context.Mission.Draft(r.Brief()) {
		b.Files = append(b.Files, File{Draft: draft, By: Builtin})
	}
	drafted := len(b.Files)
	for _, s := range slices.SortedFunc(slices.Values(r.Submissions), func(a, b Submission) int { return strings.Compare(a.Name, b.Name) }) {
		file := File{Draft: missions.Draft{Name: s.Name, Text: s.Text, OpenItems: missions.OpenItems(s.Text)}, By: s.By}
		if i := slices.IndexFunc(b.Files[:drafted], func(f File) bool { return f.Name == s.Name }); i >= 0 {
			b.Files[i] = file
		} else {
			b.Files = append(b.Files, file)
		}
	}
	for i := 0; i < len(b.Files) && r.Spec.Loop != nil && ctx.Err() == nil; i++ {
		f, judge := &b.Files[i], r.Judge(b.Files[i].Name)
		// A file that cannot be read is the review's to report.
		if l, err := judge.Start(f.Name, f.Text, r.Spec.Loop.Target, r.Spec.Loop.Budget); err == nil {
			l = judge.PolishContext(ctx, l)
			f.Text, f.Loop = l.Rounds[l.Best].Text, l.Outline()
		}
	}
	return b
}

// OpenItems returns what the drafts mark as not yet known, each once.
func (b Build) OpenItems() []string {
	var items []string
	seen := map[string]bool{}
	for _, f := range b.Files {
		for _, item := range f.OpenItems {
			if !seen[item] {
				seen[item], items = true, append(items, item)
			}
		}
	}
	return items
}
