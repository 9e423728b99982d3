package pipeline

import (
	"slices"

	"github.com/edagent/ed-agent/assessors"
)

// A Stage is one of the nine steps of a run.
type Stage string

// The stages. The ledger and the certification are read off the run and store nothing.
const (
	StageIntake   Stage = "intake"
	StageContext  Stage = "context"
	StageAnalyze  Stage = "analyze"
	StageResearch Stage = "research"
	StageLedger   Stage = "ledger"
	StagePlan     Stage = "plan"
	StageProduce  Stage = "produce"
	StageReview   Stage = "review"
	StageCertify  Stage = "certify"
)

// A Step is what a run needs next: an effect, a person, or nothing.
type Step struct {
	// Stage is where the run stands.
	Stage Stage
	// Effect is true when the driver should perform Stage.
	Effect bool
	// Waits is the node at which a person is needed. It is empty for an effect,
	// for a failed or stale check, and when the run is done.
	Waits Node
	Done  bool
}

// Basis returns the digest of what a stage reads.
func (r Run) Basis(stage Stage) string {
	s := r.Spec
	switch stage {
	case StageIntake:
		return digestOfParts(&r.memo().intake, s.Requirement, s.Intent, s.Done, s.Input.Text)
	case StageContext:
		return assessors.Digest(s.Requirement, s.Intent, string(s.Mission))
	case StageAnalyze:
		return assessors.Digest(s.Requirement)
	case StageResearch:
		return assessors.Digest(s.Requirement, s.Jurisdiction, r.sourcesDigest(), digestOf(r.Context.Mission.Facts))
	case StagePlan:
		return digestOfParts(&r.memo().plan, r.Digests().Frame, s.Jurisdiction, s.Input.Text, r.Research.Basis, digestOf(r.Context))
	case StageProduce:
		if s.Loop != nil {
			return assessors.Digest(r.Plan.Basis, r.submissionsDigest(), digestOf(s.Loop), digestOf(r.Conditions.Rules))
		}
		return assessors.Digest(r.Plan.Basis, r.submissionsDigest())
	default:
		return assessors.Digest(r.Build.Basis, digestOf(r.Conditions.Rules), digestOf(r.Conditions.NonGoals), digestOf(s.Strict))
	}
}

// Next returns what the run needs. Drafting costs nothing, so open questions and
// gates do not hold the stages up; only a red line in the request does.
func Next(r Run) Step {
	if r.Intake.Basis != r.Basis(StageIntake) {
		return Step{Stage: StageIntake, Effect: true}
	}
	if r.haltedAtIntake() {
		return Step{Stage: StageIntake, Waits: NodeIronLaw}
	}
	for _, s := range []struct {
		stage Stage
		basis string
	}{
		{StageContext, r.Context.Basis}, {StageAnalyze, r.Analysis.Basis}, {StageResearch, r.Research.Basis},
		{StagePlan, r.Plan.Basis}, {StageProduce, r.Build.Basis}, {StageReview, r.Review.Basis},
	} {
		if s.basis != r.Basis(s.stage) {
			return Step{Stage: s.stage, Effect: true}
		}
	}
	return r.waiting()
}

func (r Run) waiting() Step {
	open := r.Open()
	asks := func(c assessors.Checkpoint) bool {
		return slices.ContainsFunc(open, func(q assessors.Question) bool { return q.Checkpoint == c })
	}
	switch rejections := r.Rejections(); {
	case asks(assessors.IronLaw):
		return Step{Stage: StageReview, Waits: NodeIronLaw}
	case len(rejections) > 0:
		return Step{Stage: StageReview, Waits: rejections[0].Node}
	case asks(assessors.Frame):
		return Step{Stage: StageAnalyze, Waits: NodeFrame}
	case r.Gate(NodeApprove).State != GateCleared:
		return Step{Stage: StagePlan, Waits: NodeApprove}
	case len(open) > 0:
		return Step{Stage: StageReview, Waits: Node(open[0].Checkpoint)}
	case len(r.FailedChecks())+len(r.StaleChecks()) > 0:
		return Step{Stage: StageCertify}
	case r.Gate(NodeSignoff).State != GateCleared:
		return Step{Stage: StageCertify, Waits: NodeSignoff}
	}
	return Step{Stage: StageCertify, Done: true}
}

// Status is a run's state in a word.
type Status string

// The statuses. Every one but Shippable is shown as IN DELIBERATION.
const (
	InDeliberation Status = "in-deliberation"
	Halted         Status = "halted"
	Rejected       Status = "rejected"
	Shippable      Status = "shippable"
)

// Status is computed each time, and never stored.
func (r Run) Status() Status {
	switch step := Next(r); {
	case step.Done:
		return Shippable
	case slices.ContainsFunc(r.Open(), func(q assessors.Question) bool { return q.Checkpoint == assessors.IronLaw }):
		return Halted
	case len(r.Rejections()) > 0:
		return Rejected
	}
	return InDeliberation
}

// Label returns the status as a heading.
func (s Status) Label() string {
	switch s {
	case Shippable:
		return "SHIPPABLE"
	case InDeliberation:
		return "IN DELIBERATION"
	default:
		return "IN DELIBERATION (" + string(s) + ")"
	}
}

// FailedChecks returns the receipts of checks whose last run failed.
func (r Run) FailedChecks() []Receipt {
	return slices.DeleteFunc(slices.Clone(r.Receipts), func(receipt Receipt) bool { return receipt.Passed })
}

// StaleChecks returns the passing receipts that are about another tree.
func (r Run) StaleChecks() []Receipt {
	return slices.DeleteFunc(slices.Clone(r.Receipts), func(receipt Receipt) bool {
		return !receipt.Passed || slices.Contains(receipt.Trees, r.Conditions.Tree)
	})
}
