package pipeline

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/edagent/ed-agent/assessors"
)

// A Run is the state that a list of events folds to. Each stage's result names
// the digest of its inputs as its Basis, and is redone when they change.
type Run struct {
	Opening
	Created, Updated time.Time
	Spec             Spec
	Conditions       Conditions

	Intake   Intake
	Context  Context
	Analysis Analysis
	Research Research
	Plan     Plan
	Build    Build
	Review   Review

	Submissions []Submission
	Decisions   []Decision
	Receipts    []Receipt

	events []Event
	memos  *memos
}

// Fold returns the run that events describe.
func Fold(events []Event) Run { return Run{}.WithAll(events) }

// Events returns the run's history. The caller must not change it.
func (r Run) Events() []Event { return r.events }

// With returns the run after one more event, leaving r as it was.
func (r Run) With(e Event) Run { return r.WithAll([]Event{e}) }

// WithAll returns the run after more events, leaving r as it was.
func (r Run) WithAll(events []Event) Run {
	r.events, r.Decisions, r.memos = slices.Clip(r.events), slices.Clip(r.Decisions), r.memo()
	r.Submissions, r.Receipts = slices.Clone(r.Submissions), slices.Clone(r.Receipts)
	for _, e := range events {
		r.apply(e)
	}
	return r
}

// apply writes to the run's lists, which no other run may share.
func (r *Run) apply(e Event) {
	r.events, r.Updated = append(r.events, e), e.At
	if e.Opening != nil {
		r.Opening, r.Created = *e.Opening, e.At
	}
	replace(&r.Spec, e.Spec)
	replace(&r.Conditions, e.Conditions)
	replace(&r.Intake, e.Intake)
	replace(&r.Context, e.Context)
	replace(&r.Analysis, e.Analysis)
	replace(&r.Research, e.Research)
	replace(&r.Plan, e.Plan)
	replace(&r.Build, e.Build)
	replace(&r.Review, e.Review)
	switch {
	case e.Submission != nil:
		r.Submissions = upsert(r.Submissions, *e.Submission, func(s Submission) string { return s.Name })
	case e.Receipt != nil:
		r.Receipts = upsert(r.Receipts, *e.Receipt, func(receipt Receipt) string { return receipt.Command })
	case e.Decision != nil:
		d := *e.Decision
		d.At, d.position = e.At, len(r.events)-1
		r.Decisions = append(r.Decisions, d)
	}
}

func replace[T any](field, with *T) {
	if with != nil {
		*field = *with
	}
}

func upsert[T any](list []T, item T, key func(T) string) []T {
	name := key(item)
	return append(slices.DeleteFunc(list, func(old T) bool { return key(old) == name }), item)
}

// digestOf returns the digest of a value's JSON, which is what the store keeps.
func digestOf[T any](value T) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // every type here is plain data
	}
	return assessors.Digest(string(data))
}

// Differs reports whether appending e would change the run's spec, conditions,
// context or submissions, so that a driver can leave repeats out.
func (r Run) Differs(e Event) bool {
	switch {
	case e.Spec != nil:
		return digestOf(e.Spec) != digestOf(r.Spec)
	case e.Conditions != nil:
		return digestOf(e.Conditions) != digestOf(r.Conditions)
	case e.Context != nil:
		return digestOf(e.Context) != digestOf(r.Context)
	case e.Submission != nil:
		return !slices.ContainsFunc(r.Submissions, e.Submission.same)
	}
	return true
}
