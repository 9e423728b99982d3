package tools

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/assessors/scope"
)

var deliberateTool = define(Tool{
	Name: "deliberate", Title: "Should I trust this?", ReadOnly: true,
	Description: "Audit a change or document before calling it done. Checks it against the person's intent and non-goals, finds shortcuts " +
		"(weakened tests, switched-off checks, stubs, hidden errors, secrets), and holds your summary to the diff. " +
		"Give repo \".\" or the artifact, the intent in the person's words, and your summary. Verdict clear: go on. " +
		"deliberate: fix the findings, or put the questions to the person and call again with their answers in resolve. halt: stop and tell the person.",
}, Deliberate)

// DeliberateArgs are the arguments of [Deliberate].
type DeliberateArgs struct {
	Artifact string `json:"artifact,omitempty" jsonschema_description:"The diff, source file or document."`
	Location
	BriefArgs
	Requirement string      `json:"requirement,omitempty" jsonschema_description:"The task as it was set. Stands in for a missing intent."`
	Done        string      `json:"done,omitempty" jsonschema_description:"What the person said done looks like."`
	Summary     string      `json:"summary,omitempty" jsonschema_description:"The author's account of the work, which is checked against it."`
	Sources     []SourceArg `json:"sources,omitempty" jsonschema_description:"Evidence for the claims, each as name and text, or as a path."`
	Provenance  string      `json:"provenance,omitempty" jsonschema_description:"Who or what made the work. Recorded as a claim."`
	Verified    bool        `json:"verified,omitempty" jsonschema_description:"Recorded as a claim: only a receipt from ed_agent_verify is evidence."`
	Resolve     []string    `json:"resolve,omitempty" jsonschema_description:"The person's answers, each \"ID: why\" or \"CHECKPOINT: why\". Never answer for them."`
	Strict      bool        `json:"strict,omitempty" jsonschema_description:"On the command line, fail on any open question."`
	Page
	ClaimsPage
	// Verify is a check to run first, which only a caller with a shell may give.
	Verify        string        `json:"-"`
	VerifyTimeout time.Duration `json:"-"`
	// Signoff certifies the audit if it is clear. Only the command line gives it.
	Signoff *Signoff `json:"-"`
}

// An Audit answers "should I trust this?".
type Audit struct {
	Report
	AuditID string `json:"auditId,omitempty"`
	// Questions are open. A page holds those of its own findings.
	Questions      []assessors.Question `json:"questions"`
	QuestionsTotal int                  `json:"questionsTotal"`
	Answers        []Answer             `json:"answers,omitempty"`
	Weighing
	NonGoals []scope.NonGoal   `json:"nonGoals"`
	Done     []scope.Criterion `json:"done,omitempty"`
	Claims
	Scope Coherence `json:"scope,omitzero"`
	// Receipt is the check run by this call, and Receipts all that bear on the work.
	Receipt  *Receipt  `json:"receipt,omitempty"`
	Receipts []Receipt `json:"receipts,omitempty"`
	Next     string    `json:"next"`
	// Certificate is the file that a sign-off wrote.
	Certificate string `json:"certificate,omitempty"`
	// FirstFile is where to show a finding about the work as a whole. It is empty when the work names no file.
	FirstFile string `json:"-"`

	exit Exit
}

// Coherence says which changed files trace to the intent. Untraced files come first.
type Coherence struct {
	Traced   int           `json:"traced"`
	Untraced int           `json:"untraced"`
	Files    []scope.Trace `json:"files" jsonschema_description:"The first few; all: true gives every one."`
}

// Exit is 2 only for a stopping finding, unless the audit was strict.
func (a *Audit) Exit() Exit { return a.exit }

// Deliberate audits work against its brief. With answers and no work, it
// applies them to the audit that asked.
func Deliberate(ctx context.Context, env *Env, args DeliberateArgs) (*Audit, error) {
	replies, err := parseReplies(args.Resolve)
	if err != nil {
		return nil, err
	}
	var record *auditRecord
	var s *settings
	if args.Artifact == "" && !args.given() && len(replies) > 0 {
		record, s, err = env.askingAudit(ctx, replies)
	} else {
		record, s, err = env.audit(ctx, &args)
	}
	if err != nil {
		return nil, err
	}
	a, err := env.settle(ctx, record, replies, s.facts)
	if err != nil {
		return nil, err
	}
	a.conclude(args.Strict, env.Caller)
	if args.Signoff != nil {
		if err := env.signOff(ctx, a, record, s.facts, *args.Signoff); err != nil {
			return nil, err
		}
	}
	return a, a.paginate(env, args)
}

// audit takes the work out of args once it is parsed, so that its bytes can be freed.
func (e *Env) audit(ctx context.Context, args *DeliberateArgs) (*auditRecord, *settings, error) {
	args.Intent = cmp.Or(strings.TrimSpace(args.Intent), strings.TrimSpace(args.Requirement))
	r, brief, err := e.prepare(ctx, request{
		field: "artifact", text: args.Artifact, at: args.Location, BriefArgs: args.BriefArgs,
		done: args.Done, summary: args.Summary, sources: args.Sources,
	})
	if err != nil {
		return nil, nil, err
	}
	defer r.close()
	r.work.dropData()
	args.Artifact, args.Data = "", nil
	ran, all, err := e.receiptsFor(ctx, r, *args)
	if err != nil {
		return nil, nil, err
	}
	for _, receipt := range all {
		brief.Checks = append(brief.Checks, receipt.evidence())
	}
	if err := e.check(ctx, r, brief, nil); err != nil {
		return nil, nil, err
	}
	a := Audit{Receipt: ran, Receipts: all, NonGoals: r.nonGoals(), Claims: r.claims(), Weighing: r.weigh(args.Provenance, args.Verified)}
	a.Report = r.report
	if r.Review != nil {
		a.Questions, a.Done, a.Scope = r.Questions(), r.Done(), coherenceOf(scope.Traces(r.Pass))
		a.FirstFile = firstFile(r.work.doc)
		if args.Intent == "" {
			a.Coverage.NotChecked = append(a.Coverage.NotChecked, "Whether the work does what was asked: no intent was given.")
		}
	}
	record := e.newAuditRecord(a, r, brief)
	record.Source = e.sourceOf(args.Location)
	return record, r.settings, nil
}

// firstFile returns the first file that still exists after the work, if any does.
func firstFile(d *doc.Document) string {
	var path string
	if len(d.Files) > 0 {
		path = d.Files[max(slices.IndexFunc(d.Files, func(f *doc.File) bool { return f.Status != doc.Deleted }), 0)].Path
	}
	// With no file, a report shows the input's path as it was typed, credential and all.
	if path == "" && strings.Contains(d.Name, redact.Marker) {
		return d.Name
	}
	return path
}

// receiptsFor returns the receipt of the check that args ask for, if any, and
// every receipt that bears on the work.
func (e *Env) receiptsFor(ctx context.Context, r *reviewed, args DeliberateArgs) (ran *Receipt, all []Receipt, err error) {
	all, err = e.storedReceipts(ctx, r)
	if err != nil {
		r.settings.warnings = append(r.settings.warnings, fmt.Sprintf("Earlier receipts could not be read: %v.", err))
	}
	for i := range all {
		if all[i].Passed || all[i].Stale {
			all[i].Output = "" // it was shown when the check ran
		}
	}
	if strings.TrimSpace(args.Verify) == "" {
		return nil, all, nil
	}
	if ran, err = e.verifyFromShell(ctx, r, args.Verify, args.VerifyTimeout); err != nil {
		return nil, nil, err
	}
	return ran, append(slices.DeleteFunc(all, func(old Receipt) bool { return old.Check == ran.Check }), *ran), nil
}

func coherenceOf(traces []scope.Trace) Coherence {
	var traced, untraced []scope.Trace
	for _, t := range traces {
		if t.Traced {
			traced = append(traced, t)
		} else {
			untraced = append(untraced, t)
		}
	}
	return Coherence{len(traced), len(untraced), slices.Concat(untraced, traced)}
}

// conclude derives the verdict, the exit code and the next step from the open questions.
func (a *Audit) conclude(strict bool, caller Caller) {
	a.QuestionsTotal = len(a.Questions)
	open := func(is func(assessors.Question) bool) bool { return slices.ContainsFunc(a.Questions, is) }
	how := "call again with their answer in resolve, as \"ID: why\""
	inBrowser := " (To let them decide in their browser, call ed_agent_review with this auditId.)"
	if caller.Shell {
		how, inBrowser = "run it again with --resolve \"ID: why\"", ""
	}
	switch {
	case open(func(q assessors.Question) bool { return q.Checkpoint == assessors.IronLaw }):
		a.Verdict, a.exit = assessors.Halt, ExitHalt
		a.Next = "Stop: a red line is crossed. Change the work. Only a person can waive it, from their own terminal: ed-agent answer " + a.AuditID + " \"ironlaw: why\"" + inBrowser
	case a.Receipt != nil && !a.Receipt.Passed, slices.ContainsFunc(a.Receipts, func(r Receipt) bool { return !r.Passed && !r.Stale }):
		a.Verdict, a.exit, a.Next = assessors.Deliberate, ExitHalt, "The check failed, and no answer changes that. Fix the cause and run it again."
	case open(func(q assessors.Question) bool { return q.Stops }):
		a.Verdict, a.exit = assessors.Deliberate, ExitNeedsPerson
		a.Next = "Fix the stopping findings. If one is intended, a person says why: " + how + "." + inBrowser
	case len(a.Questions) > 0:
		a.Verdict, a.Next = assessors.Deliberate, "Nothing stops this work, but a question is open for the person: "+how+"."
		if a.Questions[0].Checkpoint == assessors.Frame {
			a.Next = "Nothing stops this work. Give the intent, so that it can be checked against it."
		}
		if strict {
			a.exit = ExitNeedsPerson
		}
	default:
		a.Verdict, a.Next = assessors.Clear, "Nothing needs a person."
	}
}

func (a *Audit) paginate(env *Env, args DeliberateArgs) error {
	const mostFiles = 8
	a.cut(args.ClaimsOffset, env.share(args.Page, pageSize/4))
	if !env.pages(args.Page) {
		return env.paginate(a, &a.Report, args.Page, nil)
	}
	a.Scope.Files = a.Scope.Files[:min(len(a.Scope.Files), mostFiles)]
	questions, answers := a.Questions, a.Answers
	onPage := func(id string, ofFinding bool) bool {
		if !ofFinding {
			return args.Offset == 0
		}
		return slices.ContainsFunc(a.Findings, func(f rule.Finding) bool { return f.ID == id })
	}
	return env.paginate(a, &a.Report, args.Page, func() {
		a.Questions = slices.DeleteFunc(slices.Clone(questions), func(q assessors.Question) bool { return !onPage(q.ID, q.Stops) })
		a.Answers = slices.DeleteFunc(slices.Clone(answers), func(answer Answer) bool { return !onPage(answer.ID, answer.Stops) })
	})
}
