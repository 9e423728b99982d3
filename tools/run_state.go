package tools

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/assessors/scope"
	"github.com/edagent/ed-agent/missions"
	"github.com/edagent/ed-agent/pipeline"
)

// ResourcePrefix starts the URI of a run's artifact, which goes on "RUN/NAME".
const ResourcePrefix = "ed-agent://runs/"

// A RunState is where a run stands and what happens next.
type RunState struct {
	RunID         string               `json:"runId"`
	Mission       rule.Mission         `json:"mission"`
	MissionReason string               `json:"missionReason"`
	Stage         pipeline.Stage       `json:"stage"`
	Status        pipeline.Status      `json:"status" jsonschema:"enum=in-deliberation,enum=halted,enum=rejected,enum=shippable"`
	Shippable     bool                 `json:"shippable"`
	Next          string               `json:"next"`
	Questions     []assessors.Question `json:"questions"`
	// QuestionsTotal and FindingsTotal count what a page leaves to the artifacts.
	QuestionsTotal int               `json:"questionsTotal"`
	Gates          []pipeline.Gate   `json:"gates"`
	Rejections     []string          `json:"rejections,omitempty"`
	Changes        []pipeline.Change `json:"changes,omitempty" jsonschema_description:"What has changed since the person last decided."`
	Findings       []rule.Finding    `json:"findings" jsonschema_description:"The most severe. 09-redteam-grounding.md has them all."`
	FindingsTotal  int               `json:"findingsTotal"`
	OpenItems      int               `json:"openItems"`
	Learned        []LearnedRule     `json:"learned,omitempty"`
	Artifacts      []ArtifactRef     `json:"artifacts"`
	WorkOrder      *WorkOrder        `json:"workOrder,omitempty"`
	// Out is the folder that this call wrote the artifacts to.
	Out      string   `json:"out,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// Artifact is the file that status was asked for.
	Artifact *ArtifactText `json:"artifact,omitempty"`

	// Asking is set when a person should be asked, by an adapter that can.
	Asking *Asking `json:"-"`
	// Moved is true when a decision was refused because the content had changed.
	Moved bool `json:"-"`
	// Run is the whole run, and Files are its artifacts.
	Run   pipeline.Run        `json:"-"`
	Files []pipeline.Artifact `json:"-"`
}

// An ArtifactRef names one of a run's files.
type ArtifactRef struct {
	Name string `json:"name"`
	URI  string `json:"uri"`
	// Text is given only in a result that is not paged.
	Text string `json:"text,omitempty"`
}

// A WorkOrder asks the host for the deliverables that are still built-in drafts
// or fall short of their criteria.
type WorkOrder struct {
	Brief        []string         `json:"brief"`
	Requirements []missions.Item  `json:"requirements"`
	Facts        []missions.Fact  `json:"facts"`
	Skills       []pipeline.Skill `json:"skills"`
	Deliverables []pipeline.Order `json:"deliverables"`
}

// Exit is 0 only for a shippable run.
func (s *RunState) Exit() Exit {
	switch {
	case s.Shippable:
		return ExitOK
	case s.Status == pipeline.Halted || len(s.Run.FailedChecks()) > 0:
		return ExitHalt
	}
	return ExitNeedsPerson
}

func (d *driver) state(out string) *RunState {
	r := d.run
	s := &RunState{
		RunID: r.ID, Mission: r.Spec.Mission, MissionReason: r.Spec.MissionReason, Stage: pipeline.Next(r).Stage, Status: r.Status(),
		Questions: r.Open(), Gates: r.Gates(), Learned: d.learned, Out: out, Moved: d.moved, Run: r, Files: d.files, Changes: d.changes,
		Warnings: distinct(slices.Concat(d.settings.warnings, d.warnings)), Findings: r.Intake.RedLines,
	}
	if s.Stage != pipeline.StageIntake {
		s.Findings, s.OpenItems = slices.Concat(s.Findings, r.Review.Findings), len(r.Build.OpenItems())
	}
	s.Shippable, s.QuestionsTotal, s.FindingsTotal = s.Status == pipeline.Shippable, len(s.Questions), len(s.Findings)
	for _, rejection := range r.Rejections() {
		s.Rejections = append(s.Rejections, fmt.Sprintf("%s: %s (%s, %s)", rejection.Node, rejection.Text, rejection.By, rejection.Assurance))
	}
	for _, a := range s.Files {
		s.Artifacts = append(s.Artifacts, ArtifactRef{a.Name, ResourcePrefix + r.ID + "/" + a.Name, a.Text})
	}
	if s.Changes == nil && !s.Shippable {
		s.Changes = r.Changes()
	}
	if s.Gates[0].State == pipeline.GateCleared && !s.Shippable {
		s.WorkOrder = workOrderOf(r)
	}
	s.Next = nextSentence(r, s.WorkOrder != nil, d.env)
	if len(d.unconfirmed) > 0 {
		s.Asking = &Asking{RunID: r.ID, Message: askingMessage(s, d.unconfirmed), decisions: d.unconfirmed, warnings: d.warnings}
		s.Warnings = append(s.Warnings, "A model's word cannot clear a gate or waive a red line, so that was not recorded. The person must decide it themselves.")
	}
	if !d.env.Unpaged {
		s.shorten()
	}
	return s
}

// distinct keeps the first of each text, in place.
func distinct(texts []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(texts, func(text string) bool {
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}

// shorten leaves the long lists to the artifacts, which hold them whole.
func (s *RunState) shorten() {
	const mostQuestions, mostFindings, longestDiff, longestBrief = 10, 3, 600, 100
	s.Questions, s.Findings = s.Questions[:min(len(s.Questions), mostQuestions)], s.Findings[:min(len(s.Findings), mostFindings)]
	s.Warnings = firstWarnings(s.Warnings)
	if w := s.WorkOrder; w != nil && len(w.Brief) > longestBrief {
		w.Brief = append(w.Brief[:longestBrief], fmt.Sprintf("%d more lines of memory and rules are in 02-context.md.", len(w.Brief)-longestBrief))
	}
	for i := range s.Artifacts {
		s.Artifacts[i].Text = ""
	}
	for i := range s.Changes {
		if len(s.Changes[i].Diff) > longestDiff {
			s.Changes[i].Diff = ""
		}
	}
}

func ordersLeft(r pipeline.Run) []pipeline.Order {
	return slices.DeleteFunc(slices.Clone(r.Plan.Orders), func(o pipeline.Order) bool {
		i := slices.IndexFunc(r.Build.Files, func(f pipeline.File) bool { return f.Name == o.Name })
		return i >= 0 && r.Build.Files[i].By != pipeline.Builtin && len(r.Review.Files[i].Unmet) == 0
	})
}

func workOrderOf(r pipeline.Run) *WorkOrder {
	w := &WorkOrder{Requirements: r.Analysis.Items, Facts: r.Research.Kept, Skills: r.Plan.Skills, Deliverables: ordersLeft(r)}
	if len(w.Deliverables) == 0 {
		return nil
	}
	for _, line := range [][2]string{
		{"Intent", r.Spec.Intent}, {"Done", r.Spec.Done}, {"Non-goals", strings.Join(scope.Split(r.Spec.NonGoals), "; ")},
		{"Jurisdiction", r.Spec.Jurisdiction}, {"Stack", strings.Join(r.Context.Stack, ", ")},
	} {
		if line[1] != "" {
			w.Brief = append(w.Brief, line[0]+": "+line[1])
		}
	}
	for _, d := range r.Standing() {
		if d.Node == pipeline.NodeFrame && d.Choice == pipeline.Accept && !slices.Contains(w.Brief, "Said at FRAME: "+d.Text) {
			w.Brief = append(w.Brief, "Said at FRAME: "+d.Text)
		}
	}
	w.Brief = append(w.Brief, r.Context.Style.Lines()...)
	for _, spec := range r.Conditions.Rules {
		w.Brief = append(w.Brief, "Rule: "+spec.Message)
	}
	return w
}
