package pipeline

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/scope"
	"github.com/edagent/ed-agent/internal/english"
	"github.com/edagent/ed-agent/internal/text/markdown"
)

// An Artifact is one readable file of a run.
type Artifact struct {
	// Name is a slash-separated relative path.
	Name string
	Text string
	// Stage made it; it is empty for a checkpoint's file.
	Stage Stage
}

// BuildFolder holds the deliverables.
const BuildFolder = "07-build/"

// Artifacts returns the run's files in reading order. A run halted at intake
// has only that stage's, its checkpoint and the certification.
func (r Run) Artifacts() []Artifact {
	artifacts := r.stageArtifacts()
	if !r.haltedAtIntake() {
		const afterResearch = 4
		ledger := Artifact{"05-ledger.md", ledgerPage(r.CostsOf(artifacts)), StageLedger}
		artifacts = append(artifacts[:afterResearch:afterResearch], append([]Artifact{ledger}, artifacts[afterResearch:]...)...)
	}
	return append(artifacts, r.checkpointArtifacts()...)
}

// stageArtifacts returns every stage's file but the ledger, which measures them.
func (r Run) stageArtifacts() []Artifact {
	artifacts := []Artifact{{"01-intake.md", r.intakePage(), StageIntake}}
	if !r.haltedAtIntake() {
		artifacts = append(artifacts,
			Artifact{"02-context.md", r.contextPage(), StageContext},
			Artifact{"03-analysis.md", r.analysisPage(), StageAnalyze},
			Artifact{"04-research.md", r.researchPage(), StageResearch},
			Artifact{"06-plan.md", r.planPage(), StagePlan},
		)
		for _, f := range r.Build.Files {
			artifacts = append(artifacts, Artifact{BuildFolder + f.Name, f.Text, StageProduce})
		}
		artifacts = append(artifacts, Artifact{"08-review.md", r.reviewPage(), StageReview}, Artifact{"09-redteam-grounding.md", r.redTeamPage(), StageReview})
	}
	return append(artifacts, Artifact{"10-certification.md", r.certificationPage(), StageCertify})
}

func titled(title string) *markdown.Page {
	p := &markdown.Page{}
	p.Heading(1, title)
	return p
}

const notGiven = "not given"

func (r Run) intakePage() string {
	s, p := r.Spec, titled("Intake")
	p.Quote(s.Requirement)
	var sources []string
	for _, source := range s.Sources {
		sources = append(sources, source.Name)
	}
	p.Table([]string{"Field", "Value"}, [][]string{
		{"Mission", fmt.Sprintf("%s (%s)", s.Mission, s.MissionReason)},
		{"Intent", cmp.Or(s.Intent, notGiven)},
		{"Done", cmp.Or(s.Done, notGiven)},
		{"Non-goals", cmp.Or(strings.Join(scope.Split(s.NonGoals), "; "), notGiven)},
		{"Jurisdiction", cmp.Or(s.Jurisdiction, notGiven)},
		{"Input", cmp.Or(s.Input.Name, "none")},
		{"Sources", cmp.Or(strings.Join(sources, ", "), "none")},
	}, "")
	p.Heading(2, "Red lines in the request")
	findingsTable(p, r.Intake.RedLines, "None is crossed.")
	return p.String()
}

func (r Run) contextPage() string {
	p := titled("Context")
	p.Heading(2, "Recalled from memory")
	p.List(r.Context.Style.Lines(), "Nothing is remembered about tone, likes, dislikes or the project.")
	p.Heading(2, "Preferences applied to unset options")
	p.List(r.Spec.Applied, "None.")
	p.Heading(2, "Rules in force beyond the built-in ones")
	var rules []string
	for _, spec := range r.Conditions.Rules {
		rules = append(rules, spec.ID+": "+spec.Describe())
	}
	for _, goal := range r.Conditions.NonGoals {
		rules = append(rules, "Standing non-goal: "+goal)
	}
	p.List(rules, "None.")
	p.Heading(2, "The repository's stack")
	p.List(r.Context.Stack, "No stack was found.")
	return p.String()
}

func (r Run) analysisPage() string {
	p := titled("Analysis")
	var rows [][]string
	for _, item := range r.Analysis.Items {
		rows = append(rows, []string{item.ID, item.Text})
	}
	p.Table([]string{"ID", "Requirement"}, rows, "The requirement has no separate parts.")
	var named []string
	for _, c := range r.Analysis.Named() {
		named = append(named, c.Label+": "+strings.Join(c.Names, "; "))
	}
	p.List(named, "")
	p.Heading(2, "What is ambiguous")
	open := append([]string(nil), r.Analysis.Ambiguities...)
	if r.Spec.Done == "" {
		open = append(open, "No definition of done was given, so none is checked.")
	}
	if r.Spec.NonGoals == "" {
		open = append(open, "No non-goals were given, so none is checked.")
	}
	p.List(open, "Nothing was found.")
	return p.String()
}

func (r Run) researchPage() string {
	p := titled("Research")
	p.Text("The given sources and the mission's cited facts are compared with each other. Nothing is looked up.")
	var kept, quarantined [][]string
	for _, f := range r.Research.Kept {
		kept = append(kept, []string{f.Text, f.Source})
	}
	for _, q := range r.Research.Quarantined {
		quarantined = append(quarantined, []string{q.Text, q.Source, q.Reason})
	}
	p.Heading(2, "Kept")
	p.Table([]string{"Fact", "Source"}, kept, "No fact was kept.")
	p.Heading(2, "Quarantined")
	p.Table([]string{"Claim", "Source", "Why"}, quarantined, "Nothing was set aside.")
	if n := r.Research.Omitted; n > 0 {
		p.Text(fmt.Sprintf("%s with less bearing on the requirement were not compared. The review still checks claims against the whole of each source.", english.Count(n, "more statement")))
	}
	return p.String()
}

func (r Run) planPage() string {
	p := titled("Plan")
	p.Text(fmt.Sprintf("Mission: %s. Squad: %s.", r.Context.Mission.Title, strings.Join(r.Context.Mission.Squad, ", ")))
	for _, order := range r.Plan.Orders {
		p.Heading(2, order.Name)
		p.Text(fmt.Sprintf("%s Role: %s.", order.Purpose, order.Role))
		p.List(order.Criteria, "")
	}
	p.Heading(2, "Methods to load")
	var skills []string
	for _, skill := range r.Plan.Skills {
		skills = append(skills, skill.Name+": "+skill.Description)
	}
	p.List(skills, "No method in the library fits.")
	return p.String()
}
