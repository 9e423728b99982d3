package tools

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/edagent/ed-agent/internal/git"
	"github.com/edagent/ed-agent/memory"
	"github.com/edagent/ed-agent/pipeline"
)

// A target picks a run: by its ID, or else this project's open run of the
// requirement, which is started if there is none.
type target struct {
	id, requirement string
	// out is a folder to write the artifacts to from now on.
	out string
}

// A driver performs one call's work on a run. It works in memory, outside any
// transaction, and its events are appended only if the run has not moved meanwhile.
type driver struct {
	ctx      context.Context
	env      *Env
	settings *settings
	// loaded is the run as it was read, and run the same with this call's events.
	loaded, run pipeline.Run
	// recall refreshes the context from memory, as a run call does and a look does not.
	recall   bool
	warnings []string
	learned  []LearnedRule
	// unconfirmed holds the decisions that would count if a person confirmed them.
	unconfirmed []pipeline.Decision
	// sitting takes decisions on run, and trial is run with those of unconfirmed.
	// Each is nil until it is needed.
	sitting, trial *pipeline.Sitting
	// files are run's artifacts, once the work is done.
	files []pipeline.Artifact
	// signErr fails the whole call, so that nothing is stored as signed that is not.
	signErr error
	// moved is set when a decision was refused because the run is not as it was shown.
	moved   bool
	changes []pipeline.Change
}

// mostAttempts bounds the retries when other processes keep moving the same run.
const mostAttempts = 100

// drive does work on a run, stores the result, and returns the run's state.
func (e *Env) drive(ctx context.Context, t target, work func(*driver) error) (*RunState, error) {
	for range mostAttempts {
		d, err := e.newDriver(ctx, t)
		if err == nil {
			err = work(d)
		}
		if err == nil {
			d.render()
			err = d.commit(t)
		}
		if errors.Is(err, memory.ErrMoved) {
			continue
		}
		if err != nil {
			return nil, err
		}
		return d.finish(t)
	}
	return nil, errors.New("other processes keep changing this run, and nothing of this call was stored: try again")
}

func (e *Env) newDriver(ctx context.Context, t target) (*driver, error) {
	run, err := e.findRun(ctx, t)
	if err != nil {
		return nil, err
	}
	d := &driver{ctx: ctx, env: e, loaded: run, run: run}
	if run.ID == "" {
		d.emit(pipeline.Event{Opening: &pipeline.Opening{ID: newID("r"), Project: e.project()}})
	}
	return d, d.readSettings()
}

// newID returns a random ID whose first letter says what it names.
func newID(kind string) string {
	id := make([]byte, 6)
	_, _ = rand.Read(id) // it never fails
	return kind + hex.EncodeToString(id)[:11]
}

// readSettings takes the settings of the run's own project, wherever the caller is.
func (d *driver) readSettings() (err error) {
	inProject := *d.env
	inProject.Access.Dir, inProject.Access.Anywhere = d.run.Project, d.run.Project != ""
	d.settings, err = inProject.settings(d.ctx, &work{})
	return err
}

// emit applies an event, unless it would change nothing.
func (d *driver) emit(e pipeline.Event) {
	if e.At = d.env.now(); d.run.Differs(e) {
		d.moveTo(d.run.With(e))
	}
}

func (d *driver) moveTo(run pipeline.Run) { d.run, d.sitting, d.trial = run, nil, nil }

func (d *driver) warn(warning string) { d.warnings = append(d.warnings, warning) }

// advance observes the world and performs every stage that is due.
func (d *driver) advance() error {
	if err := d.observe(); err != nil {
		return err
	}
	if d.recall && d.run.Context.Basis != "" {
		if err := d.recallContext(); err != nil {
			return err
		}
	}
	for step := pipeline.Next(d.run); step.Effect; step = pipeline.Next(d.run) {
		if err := cmp.Or(d.perform(step.Stage), d.ctx.Err()); err != nil {
			return err
		}
	}
	d.recall = false
	return nil
}

func (d *driver) perform(stage pipeline.Stage) error {
	if stage == pipeline.StageContext {
		return d.recallContext()
	}
	event, err := pipeline.PerformContext(d.ctx, d.run, stage)
	if err == nil {
		d.emit(event)
	}
	return err
}

func (d *driver) observe() error {
	s := d.settings
	c := &pipeline.Conditions{Rules: s.specs, NonGoals: s.config.NonGoals, Approvals: s.facts.Approvals, ProjectApprovals: s.facts.ProjectApprovals}
	if len(d.run.Receipts) > 0 {
		repo, err := git.Open(d.ctx, d.run.Project)
		if err == nil {
			c.Tree, err = repo.Digest(d.ctx)
		}
		if err != nil {
			d.warn(fmt.Sprintf("The project's tree cannot be read, so its receipts are stale: %v.", err))
		}
	}
	d.emit(pipeline.Event{Conditions: c})
	return d.ctx.Err()
}

// finish does what follows a commit. The run is stored by now, so a failure to
// note it in the ledger is only a warning.
func (d *driver) finish(t target) (*RunState, error) {
	if d.loaded.ID == "" || d.loaded.Status() != d.run.Status() {
		if err := d.env.memoryFile().AppendRun(d.ctx, ledgerEntry(d.run, d.files)); err != nil {
			d.warn(fmt.Sprintf("The run is stored, but the memory file's ledger was not updated: %v.", err))
		}
	}
	out, err := d.writeArtifacts(t.out)
	if err != nil {
		return nil, fmt.Errorf("run %s is stored, but its files were not written: %w", d.run.ID, err)
	}
	return d.state(out), nil
}
