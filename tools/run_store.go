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
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/memory"
	"github.com/edagent/ed-agent/pipeline"
)

// A RunSummary is a run's line in a list, as of its last event. Only the run's
// events say whether it is shippable now.
type RunSummary struct {
	RunID       string          `json:"runId"`
	Requirement string          `json:"requirement"`
	Mission     rule.Mission    `json:"mission"`
	Project     string          `json:"project"`
	Status      pipeline.Status `json:"status"`
	Waits       pipeline.Node   `json:"waits,omitempty"`
	Created     time.Time       `json:"created"`
	Updated     time.Time       `json:"updated"`
	Events      int             `json:"events"`
	Costs       []pipeline.Cost `json:"costs,omitempty"`
}

var (
	runEvents    = memory.NewLog[pipeline.Event]("runs")
	runSummaries = memory.NewTable[RunSummary]("run-summaries")
	// openRuns maps a project and a requirement to the run that is not yet shippable.
	openRuns = memory.NewTable[string]("open-runs")
)

// project returns the folder that a new run belongs to.
func (e *Env) project() string {
	dir, _ := e.Access.Resolve(".") // a server that may read no files has no project
	return cmp.Or(e.projectRoot(), dir)
}

func openKey(project, requirement string) string {
	return assessors.Digest(project, strings.Join(strings.Fields(requirement), " "))
}

// findRun returns the zero run when the target is a requirement with no open run.
func (e *Env) findRun(ctx context.Context, t target) (run pipeline.Run, err error) {
	key := openKey(e.project(), t.requirement)
	err = e.store().View(ctx, func(tx *memory.Tx) (err error) {
		id := strings.TrimSpace(t.id)
		if id == "" && t.requirement == "" {
			return errors.New("give a runId: `ed-agent runs` lists them")
		}
		if id == "" {
			if id, _, err = openRuns.Get(tx, key); id == "" {
				return err
			}
		}
		if id, err = e.fullRunID(tx, id); err != nil {
			return err
		}
		events, err := runEvents.Read(tx, id)
		if err == nil && len(events) == 0 {
			err = fmt.Errorf("%s is %w: run %s is listed but has no events", e.store().Path(), memory.ErrDamaged, id)
		}
		run = pipeline.Fold(events)
		return err
	})
	return run, err
}

// fullRunID accepts the start of an ID, as git does.
func (e *Env) fullRunID(tx *memory.Tx, start string) (string, error) {
	const shortest = 5
	rows, err := runSummaries.Scan(tx, start)
	switch {
	case err != nil:
		return "", err
	case len(rows) == 0 || len(start) < shortest:
		return "", fmt.Errorf("no run %q is stored in %s: `ed-agent runs` lists them", start, e.Home)
	case len(rows) > 1:
		return "", fmt.Errorf("%d runs start with %q: give more of the ID", len(rows), start)
	}
	return rows[0].Key, nil
}

// commit appends this call's events, or returns [memory.ErrMoved].
func (d *driver) commit(t target) error {
	stored, run := len(d.loaded.Events()), d.run
	if len(run.Events()) == stored {
		return nil
	}
	summary, hits := summaryOf(run, d.files), hitsOfRun(run)
	return d.env.store().Update(d.ctx, func(tx *memory.Tx) error {
		key := openKey(run.Project, run.Spec.Requirement)
		open, _, err := openRuns.Get(tx, key)
		if err == nil && stored == 0 && open != "" {
			return fmt.Errorf("the open run of %q has %w", t.requirement, memory.ErrMoved)
		}
		if err == nil {
			err = deleteIfIs(tx, openRuns, openKey(run.Project, d.loaded.Spec.Requirement), run.ID)
		}
		if err == nil && summary.Status != pipeline.Shippable && (open == "" || open == run.ID) {
			err = openRuns.Put(tx, key, run.ID)
		}
		if err != nil {
			return err
		}
		return errors.Join(runEvents.Append(tx, run.ID, stored, run.Events()[stored:]...), runSummaries.Put(tx, run.ID, summary),
			summary.index(tx), countHits(tx, hits))
	})
}

func summaryOf(r pipeline.Run, artifacts []pipeline.Artifact) RunSummary {
	return RunSummary{
		RunID: r.ID, Requirement: rule.Clip(strings.Join(strings.Fields(r.Spec.Requirement), " "), 200), Mission: r.Spec.Mission, Project: r.Project,
		Status: r.Status(), Waits: pipeline.Next(r).Waits, Created: r.Created, Updated: r.Updated, Events: len(r.Events()), Costs: r.CostsOf(artifacts),
	}
}

func ledgerEntry(r pipeline.Run, artifacts []pipeline.Artifact) memory.Run {
	entry := memory.Run{ID: r.ID, When: r.Updated, Requirement: r.Spec.Requirement, Mission: string(r.Spec.Mission), Shippable: r.Status() == pipeline.Shippable}
	for _, g := range r.Gates() {
		entry.Gates = append(entry.Gates, g.String())
	}
	for _, c := range r.CostsOf(artifacts) {
		first := artifacts[slices.IndexFunc(artifacts, func(a pipeline.Artifact) bool { return a.Stage == c.Stage })]
		entry.Stages = append(entry.Stages, memory.Stage{Name: string(c.Stage), Agent: "ed-agent", Artifact: first.Name, In: c.TokensIn, Out: c.TokensOut})
	}
	return entry
}
