package dashboard

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/assessors/grounding"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/pipeline"
	"github.com/edagent/ed-agent/tools"
)

type runPage struct {
	*tools.RunState
	Heading string
	State   label
	Steps   []step
	Desk    desk
	// Gate is the one that can be cleared now, if any.
	Gate           *pipeline.Gate
	NeedsSignature bool
	// Drafted is false while a red line in the request holds the run at intake.
	Drafted bool
	Work    lister
	Claims  []grounding.Claim
	Unmet   []string
	Looped  []pipeline.File
	// Relayed are the standing answers that rest on a model's word.
	Relayed   []pipeline.Decision
	Checks    []check
	Decisions []pastDecision
}

// A step is a stage, with a style: done, current or empty.
type step struct {
	Stage pipeline.Stage
	Style string
}

// A check is a receipt as a page shows it.
type check struct {
	Command, Reason string
	Passed, Stale   bool
}

type pastDecision struct {
	pipeline.Decision
	// Holds is false once the content has moved on.
	Holds bool
}

func (d *Dashboard) run(w http.ResponseWriter, r *http.Request) error {
	return d.lookAtRun(w, r, response{status: http.StatusOK})
}

func (d *Dashboard) lookAtRun(w http.ResponseWriter, r *http.Request, reply response) error {
	state, err := tools.Status(r.Context(), &d.env, tools.StatusArgs{RunID: r.PathValue("id")})
	if err != nil {
		return err
	}
	// A preview leads to a decision, so it too must be about what was on screen.
	if reply.form.Action == "preview" && !strings.HasPrefix(state.Run.Digests().Signoff, reply.form.Digest) {
		reply = stale(reply.form, "Look at the run as it is now.")
	}
	return d.showRun(w, r, state, reply)
}

func (d *Dashboard) decideRun(w http.ResponseWriter, r *http.Request) error {
	form, err := readDecision(r, "answer", "approve", "signoff", "preview", "reject", "withdraw")
	if err != nil {
		return err
	}
	if reply, stops := screen(form); stops {
		return d.lookAtRun(w, r, reply)
	}
	args := tools.DecideArgs{
		RunID: r.PathValue("id"), Digest: form.Digest, By: d.decider(form.By),
		Approve: form.Action == "approve", Signoff: form.Action == "signoff", Withdraw: form.Action == "withdraw",
	}
	switch form.Action {
	case "answer":
		args.Answers = []string{form.Question + ": " + form.Why}
	case "reject":
		args.Reject = []string{string(form.Node) + ": " + form.Why}
	}
	state, err := tools.Decide(r.Context(), &d.env, args)
	switch {
	case err != nil:
		return d.lookAtRun(w, r, response{status: http.StatusInternalServerError, form: form, notice: notice{"bad", "That did not finish.", []string{sentence(err.Error())}}})
	case state.Moved:
		state.Warnings = slices.DeleteFunc(state.Warnings, func(warning string) bool { return strings.HasPrefix(warning, "Nothing was decided") })
		return d.showRun(w, r, state, stale(form, "The changes are below. Look at them, then decide again."))
	case !tookEffect(form, state.Run):
		reply := refused(form, state.Warnings...)
		state.Warnings = nil
		return d.showRun(w, r, state, reply)
	}
	return done(w, r, pathOf(state.RunID), form.Action)
}

func tookEffect(form decision, run pipeline.Run) bool {
	switch form.Action {
	case "answer":
		return slices.ContainsFunc(run.Standing(), func(d pipeline.Decision) bool { return d.Question == form.Question })
	case "reject":
		return len(run.Rejections()) > 0
	case "withdraw":
		return len(run.Rejections()) == 0
	}
	return run.Gate(pipeline.Node(form.Action)).State == pipeline.GateCleared
}

func (d *Dashboard) showRun(w http.ResponseWriter, r *http.Request, state *tools.RunState, reply response) error {
	run := state.Run
	next := pipeline.Next(run)
	page := runPage{
		RunState: state, Heading: rule.Clip(strings.Join(strings.Fields(run.Spec.Requirement), " "), 160), State: stateOf(state.Status, next.Waits),
		Steps: stepsOf(next), Desk: d.deskOf(run.ID, run.Digests().Signoff, state.Questions, reply), Drafted: next.Stage != pipeline.StageIntake,
		Work: newLister(state.Findings), Checks: checksOf(run), Decisions: historyOf(run),
	}
	page.Desk.Nodes = []rejectable{{pipeline.NodeReview, "The work"}, {pipeline.NodeApprove, "The plan"}, {pipeline.NodeFrame, "The request"}}
	if (next.Waits == pipeline.NodeApprove || next.Waits == pipeline.NodeSignoff) && state.Status == pipeline.InDeliberation {
		facts := policy.Facts{Approvals: run.Conditions.Approvals, ProjectApprovals: run.Conditions.ProjectApprovals}
		page.Gate, page.NeedsSignature = new(run.Gate(next.Waits)), policy.Needed(policy.ClearGate, facts) == policy.Signed
	}
	page.Relayed = slices.DeleteFunc(run.Standing(), func(d pipeline.Decision) bool { return d.Question == "" || d.Assurance != policy.Relayed })
	if page.Drafted {
		page.addWork(run)
	}
	return show(d, w, r, reply.status, "run", frame[*runPage]{
		Title: page.Heading, Section: "runs", Notice: reply.notice, Watch: run.ID, Stamp: strconv.Itoa(len(run.Events())), Page: &page,
	})
}

// addWork puts what somebody wrote ahead of the built-in drafts, which start folded.
func (p *runPage) addWork(run pipeline.Run) {
	for _, builtin := range []bool{false, true} {
		for _, f := range run.Build.Files {
			if (f.By == pipeline.Builtin) != builtin {
				continue
			}
			p.Work.add(listing{Path: f.Name, Note: "by " + f.By, Folded: builtin, Whole: fileAddress(run.ID, pipeline.BuildFolder+f.Name) + "?raw"}, f.Text)
			if f.Loop != nil {
				p.Looped = append(p.Looped, f)
			}
		}
	}
	if input := run.Spec.Input; input.Text != "" {
		p.Work.add(listing{Path: cmp.Or(input.Name, "The input"), Note: "given as input", Folded: true}, input.Text)
	}
	for _, review := range run.Review.Files {
		p.Claims = append(p.Claims, review.Claims...)
		for _, criterion := range review.Unmet {
			p.Unmet = append(p.Unmet, review.Name+": "+criterion)
		}
	}
}

func fileAddress(id, name string) string {
	return pathOf(id) + "/files/" + (&url.URL{Path: name}).EscapedPath()
}

func stepsOf(next pipeline.Step) []step {
	steps := make([]step, len(stages))
	for i, stage := range stages {
		switch at := slices.Index(stages, next.Stage); {
		case next.Done || i < at:
			steps[i] = step{stage, "done"}
		case i == at:
			steps[i] = step{stage, "current"}
		default:
			steps[i] = step{stage, ""}
		}
	}
	return steps
}

var stages = []pipeline.Stage{
	pipeline.StageIntake, pipeline.StageContext, pipeline.StageAnalyze, pipeline.StageResearch, pipeline.StageLedger,
	pipeline.StagePlan, pipeline.StageProduce, pipeline.StageReview, pipeline.StageCertify,
}

func checksOf(run pipeline.Run) []check {
	var checks []check
	for _, receipt := range run.Receipts {
		isStale := slices.ContainsFunc(run.StaleChecks(), func(other pipeline.Receipt) bool { return other.ID == receipt.ID })
		checks = append(checks, check{receipt.Command, receipt.Reason, receipt.Passed, isStale})
	}
	return checks
}

// historyOf returns every decision, latest first.
func historyOf(run pipeline.Run) []pastDecision {
	var history []pastDecision
	standing := run.Standing()
	for _, decision := range slices.Backward(run.Decisions) {
		history = append(history, pastDecision{decision, decision.Choice == pipeline.Withdraw || slices.Contains(standing, decision)})
	}
	return history
}

type filePage struct {
	RunID string
	Files []pipeline.Artifact
	Work  lister
}

func (d *Dashboard) runFile(w http.ResponseWriter, r *http.Request) error {
	state, err := tools.Status(r.Context(), &d.env, tools.StatusArgs{RunID: r.PathValue("id")})
	if err != nil {
		return err
	}
	file, err := state.File(r.PathValue("name"))
	if err != nil {
		return errors.Join(errNoPage, err)
	}
	if r.URL.Query().Has("raw") {
		return plainText(w, file.Text)
	}
	page := filePage{RunID: state.RunID, Files: state.Files}
	page.Work.add(listing{Path: file.Name, Whole: fileAddress(state.RunID, file.Name) + "?raw"}, file.Text)
	return show(d, w, r, http.StatusOK, "file", frame[filePage]{Title: file.Name, Section: "runs", Page: page})
}
