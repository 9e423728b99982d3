package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/memory"
	"github.com/edagent/ed-agent/missions"
	"github.com/edagent/ed-agent/pipeline"
)

var loopTool = define(Tool{
	Name: "loop", Title: "Refine a text until it passes", ReadOnly: true,
	Description: "Produce, verify and roll back until a text's severity meets the target. With producer builtin, safe edits are made for you. " +
		"With producer host, you revise: while exit is continue, fix the findings and call again with loopId and your version as artifact. " +
		"Deleting content, dropping facts or adding waivers never counts as improvement. Returns the best version and writes no file.",
}, Loop)

// LoopArgs are the arguments of [Loop].
type LoopArgs struct {
	Artifact string `json:"artifact,omitempty" jsonschema_description:"The text to refine, or with loopId your revision of it."`
	Path     string `json:"path,omitempty" jsonschema_description:"A file to read in place of artifact."`
	BriefArgs
	Sources []SourceArg `json:"sources,omitempty" jsonschema_description:"Evidence for the claims, each as name and text, or as a path."`
	Limits
	Producer string `json:"producer,omitempty" jsonschema_description:"builtin (the default) or host."`
	LoopID   string `json:"loopId,omitempty" jsonschema_description:"The loop to continue."`
	Page
	// Data is the text as bytes, and Produce a producer of the caller's own. Only the command line gives them.
	Data    []byte   `json:"-"`
	Produce Producer `json:"-"`
}

// Limits end a loop.
type Limits struct {
	MaxIter int  `json:"maxIter,omitempty" jsonschema_description:"The most revisions in a loop. Default 6."`
	Target  *int `json:"target,omitempty" jsonschema_description:"The severity at which a loop passes. Default 8."`
}

// A Producer returns a new version of a text.
type Producer func(ctx context.Context, task Task) (string, error)

// A Task is all that a producer is shown.
type Task struct {
	Name     string         `json:"name"`
	Text     string         `json:"text"`
	Findings []rule.Finding `json:"findings"`
	// WorkOrder is set when a run asks for a deliverable's first version.
	WorkOrder *WorkOrder `json:"workOrder,omitempty"`
}

// A LoopRecord is a stored loop. Its texts are redacted.
type LoopRecord struct {
	Loop    pipeline.Loop `json:"loop"`
	Brief   storedBrief   `json:"brief"`
	Updated time.Time     `json:"updated"`
}

type storedBrief struct {
	BriefArgs
	Sources []rule.Source `json:"sources,omitempty"`
}

func (b storedBrief) judge(s *settings) pipeline.Judge {
	brief := rule.Brief{Intent: b.Intent, NonGoals: b.NonGoals, Mission: rule.Mission(b.Mission), Jurisdiction: b.Jurisdiction, Sources: b.Sources}
	return pipeline.Judge{Brief: brief, Extra: s.rules}
}

var loops = memory.NewTable[LoopRecord]("loops")

// mostRounds bounds a loop's budget, as the loop-max preference is bounded.
const mostRounds = 100

// resolve fills the limits from the user's preferences, then from the defaults.
func (l Limits) resolve(preferred memory.Preferences) (target, budget int, err error) {
	target, budget = *cmp.Or(l.Target, preferred.Target, new(pipeline.DefaultTarget)), cmp.Or(l.MaxIter, preferred.LoopMax, pipeline.DefaultBudget)
	if target < 0 || budget < 1 || budget > mostRounds {
		return 0, 0, fmt.Errorf("the target is %d and the budget %d: give a target of 0 or more, and a budget of 1 to %d rounds", target, budget, mostRounds)
	}
	return target, budget, nil
}

// Loop starts a loop, or takes the host's next revision of one.
func Loop(ctx context.Context, env *Env, args LoopArgs) (*Refinement, error) {
	producer, err := oneOf("producer", args.Producer, []string{"builtin", "host"})
	if err != nil {
		return nil, fmt.Errorf("%w (a tool call never names a command)", err)
	}
	if args.LoopID != "" {
		return env.continueLoop(ctx, args)
	}
	r, brief, err := env.prepare(ctx, request{field: "artifact", text: args.Artifact, at: Location{Path: args.Path, Data: args.Data}, BriefArgs: args.BriefArgs, sources: args.Sources})
	if err != nil {
		return nil, err
	}
	defer r.close()
	target, budget, err := args.resolve(r.settings.memory.Preferences())
	if err != nil {
		return nil, err
	}
	name, text := r.work.editable()
	record := LoopRecord{Brief: storedBrief{BriefArgs{
		Intent: typed(brief.Intent), NonGoals: typed(brief.NonGoals), Jurisdiction: brief.Jurisdiction,
		Mission: string(cmp.Or(brief.Mission, missions.OfDocument(r.work.doc, brief.Intent))),
	}, brief.Sources}}
	judge := record.Brief.judge(r.settings)
	if record.Loop, err = judge.Start(name, text, target, budget); err != nil {
		return nil, err
	}
	switch {
	case args.Produce != nil:
		if record.Loop, err = env.produce(ctx, judge, record.Loop, args.Produce); err != nil {
			// Rounds that were gained before the producer failed are still worth having.
			if record.Loop.Best == 0 || ctx.Err() != nil {
				return nil, err
			}
			record.Loop.Exit, r.settings.warnings = pipeline.ExitPlateau, append(r.settings.warnings, fmt.Sprintf("The loop ended early: %v.", err))
		}
	case producer != "host":
		if record.Loop = judge.PolishContext(ctx, record.Loop); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	hideInRounds(r.settings.secrets, record.Loop.Rounds)
	id := newID("l")
	if record.Loop.Exit == pipeline.ExitContinue {
		err = env.keepLoop(ctx, id, record, 0)
	}
	if err != nil {
		return nil, err
	}
	return env.refinementOf(ctx, id, record, r.settings, args.Page)
}

// hideInRounds leaves each round's text, which is the user's to have back.
func hideInRounds(known secrets, rounds []pipeline.Round) {
	for i := range rounds {
		r := &rounds[i]
		if slices.ContainsFunc(r.Findings, func(f rule.Finding) bool { return f.Family == rule.Secret }) {
			known.note(r.Text)
		}
		r.Findings, r.Trail, r.Coverage = hideIn(known, r.Findings), hideIn(known, r.Trail), hideIn(known, r.Coverage)
	}
}

// editable returns the work as text that a producer can change. A Word or PDF
// file gives its extracted text, under a name that says so.
func (w *work) editable() (name, text string) {
	if text, err := doc.Decode(w.data); err == nil && !strings.HasPrefix(text, "%PDF") {
		return w.doc.Name, text
	}
	return w.doc.Name + ".txt", w.doc.Text
}

func (e *Env) produce(ctx context.Context, judge pipeline.Judge, l pipeline.Loop, produce Producer) (pipeline.Loop, error) {
	for l.Exit == pipeline.ExitContinue {
		best := l.Rounds[l.Best]
		if e.Progress != nil {
			e.Progress(fmt.Sprintf("round %d of %d: severity %d", len(l.Rounds), l.Budget, best.Severity))
		}
		text, err := produce(ctx, Task{Name: l.Name, Text: best.Text, Findings: best.Findings})
		if err != nil {
			return l, err
		}
		l = judge.Revise(l, doc.ParseProse(text).Text)
	}
	return l, nil
}

func (e *Env) continueLoop(ctx context.Context, args LoopArgs) (*Refinement, error) {
	var record LoopRecord
	var found bool
	err := e.store().View(ctx, func(tx *memory.Tx) (err error) {
		record, found, err = loops.Get(tx, args.LoopID)
		return err
	})
	if err == nil && !found {
		err = fmt.Errorf("no loop %q is waiting for a revision: leave loopId out to start one", args.LoopID)
	}
	s, settingsErr := e.settings(ctx, &work{})
	if err := errors.Join(err, settingsErr); err != nil {
		return nil, err
	}
	switch {
	case args.Artifact == "" && args.Path == "":
	case record.Loop.Exit != pipeline.ExitContinue:
		s.warnings = append(s.warnings, "The loop has ended, so the revision was not taken.")
	default:
		revision := doc.ParseProse(args.Artifact).Text
		if args.Path != "" {
			w, err := e.loadFile(args.Path)
			if err != nil {
				return nil, err
			}
			_, revision = w.editable()
		}
		rounds := len(record.Loop.Rounds)
		record.Loop = record.Brief.judge(s).Revise(record.Loop, revision)
		hideInRounds(s.secrets, record.Loop.Rounds[rounds:])
		if err := e.keepLoop(ctx, args.LoopID, record, rounds); err != nil {
			return nil, err
		}
	}
	return e.refinementOf(ctx, args.LoopID, record, s, args.Page)
}

// keepLoop stores a loop that had the given number of rounds when it was read.
func (e *Env) keepLoop(ctx context.Context, id string, record LoopRecord, had int) error {
	record.Updated, record.Loop.Rounds, record.Brief.Sources = e.now(), slices.Clone(record.Loop.Rounds), slices.Clone(record.Brief.Sources)
	for i := range record.Loop.Rounds {
		record.Loop.Rounds[i].Text = redact.Text(record.Loop.Rounds[i].Text)
	}
	for i := range record.Brief.Sources {
		record.Brief.Sources[i].Text = redact.Text(record.Brief.Sources[i].Text)
	}
	return e.store().Update(ctx, func(tx *memory.Tx) error {
		stored, _, err := loops.Get(tx, id)
		if err == nil && len(stored.Loop.Rounds) != had {
			err = errors.New("another revision reached this loop first: call again with loopId alone to see it")
		}
		if err != nil {
			return err
		}
		return loops.Put(tx, id, record)
	})
}

// openCheckpoint audits the version that crossed a red line, so that its question can be answered.
func (e *Env) openCheckpoint(ctx context.Context, record LoopRecord) (auditID string, questions []assessors.Question, err error) {
	whole := *e
	whole.Unpaged = true
	crossing := record.Loop.Rounds[len(record.Loop.Rounds)-1]
	audit, err := Deliberate(ctx, &whole, DeliberateArgs{Artifact: crossing.Text, BriefArgs: record.Brief.BriefArgs})
	if err != nil {
		return "", nil, err
	}
	return audit.AuditID, slices.DeleteFunc(audit.Questions, func(q assessors.Question) bool { return q.Checkpoint != assessors.IronLaw }), nil
}
