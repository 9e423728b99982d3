package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/edagent/ed-agent/memory"
	"github.com/edagent/ed-agent/pipeline"
)

// An AuditView is a stored audit with the work that it was about.
type AuditView struct {
	*Audit
	Title, Intent, Project string
	At                     time.Time
	// Name and Text are the work, redacted. Text is empty when it was too large to keep.
	Name, Text string
	// Digest identifies the work.
	Digest string
	// Waits is true while the audit is in the inbox.
	Waits bool
	// Outdated says why the audit can no longer be decided, and is otherwise empty.
	Outdated string
	// ReplacedBy is the later audit, when that one was kept too.
	ReplacedBy string
	// Changes lead from an Outdated audit's work to the work as it is now, and
	// otherwise from the version that a person last decided on to this one.
	Changes []pipeline.Change
	// Rejection has no text unless the person turned the work down.
	Rejection Answer

	record *auditRecord
}

// ViewAudit returns a stored audit, checked against later audits and against the work as it is now.
func ViewAudit(ctx context.Context, env *Env, id string) (*AuditView, error) {
	record, s, err := env.storedAudit(ctx, id)
	if err != nil {
		return nil, err
	}
	v := &AuditView{
		Title: record.title(), Intent: record.Intent, Project: record.Project, At: record.At,
		Name: record.Name, Text: record.Text, Digest: record.Digest, record: record,
	}
	if v.Audit, err = env.settle(ctx, record, nil, s.facts); err != nil {
		return nil, err
	}
	v.conclude(false, env.Caller)
	var latest standing
	var later, decided auditRecord
	err = env.viewIndexed(ctx, func(tx *memory.Tx) (err error) {
		switch latest, _, err = standings.Get(tx, record.subject()); {
		case err != nil:
		case latest.AuditID != id:
			later, _, err = audits.Get(tx, latest.AuditID)
		case latest.Decided != id:
			decided, _, err = audits.Get(tx, latest.Decided)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if latest.AuditID != id {
		v.Outdated, v.ReplacedBy, v.Changes = "A later audit has replaced this one.", later.Audit.AuditID, record.changesTo(later.Text)
		return v, nil
	}
	v.Waits, v.Rejection = latest.Waits != "", latest.Rejection
	if v.Outdated, v.Changes = record.moved(ctx); v.Outdated == "" {
		v.Changes = decided.changesTo(record.Text)
	}
	return v, ctx.Err()
}

// AuditDecision is a person's word on a stored audit.
type AuditDecision struct {
	AuditID string
	// Digest is the start of the digest that the person was shown.
	Digest string
	// Answers read "TARGET: why".
	Answers []string
	// Reject is a reason to turn the work down. It forges a rule, and the questions stay open.
	Reject string
}

// DecideAudit records a decision and returns the audit as it then stands. When
// the view is Outdated, nothing was recorded.
func DecideAudit(ctx context.Context, env *Env, decision AuditDecision) (*AuditView, error) {
	v, err := ViewAudit(ctx, env, decision.AuditID)
	if err != nil {
		return nil, err
	}
	if v.Outdated == "" && !strings.HasPrefix(v.Digest, decision.Digest) {
		v.Outdated = "This audit is not about the work that was shown."
	}
	if v.Outdated != "" {
		return v, nil
	}
	if decision.Reject != "" {
		if err := env.rejectAudit(ctx, v.record, decision.Reject); err != nil {
			return nil, err
		}
	}
	answered, err := AnswerAudit(ctx, env, decision.AuditID, decision.Answers)
	if err != nil {
		return nil, err
	}
	if v, err = ViewAudit(ctx, env, decision.AuditID); err != nil {
		return nil, err
	}
	v.Warnings = answered.Warnings
	return v, nil
}

func (e *Env) rejectAudit(ctx context.Context, record *auditRecord, reason string) error {
	rejection, err := parseRejection(string(pipeline.NodeReview) + ": " + reason)
	if err != nil {
		return err
	}
	if _, err := Learn(ctx, e, LearnArgs{Reason: rejection.text, Node: rejection.target}); err != nil {
		return err
	}
	return e.closeAudit(ctx, record, Answer{Text: rejection.text, By: e.Caller.Name, Assurance: e.Caller.Assurance, At: e.now()})
}

// DismissAudit takes an audit out of the inbox and decides nothing. It returns if it is asked again.
func DismissAudit(ctx context.Context, env *Env, id string) error {
	record, _, err := env.storedAudit(ctx, id)
	if err != nil {
		return err
	}
	return env.closeAudit(ctx, record, Answer{})
}

func (e *Env) closeAudit(ctx context.Context, record *auditRecord, rejection Answer) error {
	id := record.Audit.AuditID
	return e.store().Update(ctx, func(tx *memory.Tx) error {
		was, _, err := standings.Get(tx, record.subject())
		if err != nil || was.AuditID != id || was.Waits == "" && rejection.Text == "" {
			return err
		}
		now := standing{AuditID: id, Decided: was.Decided, Rejection: rejection}
		if rejection.Text != "" {
			now.Decided, record.Mark = id, markDecided
			err = audits.Put(tx, id, *record)
		}
		return errors.Join(err, record.stand(tx, was, now))
	})
}

// ErrNotStored means that the store has no run or audit with the given ID.
var ErrNotStored = errors.New("is not stored")

// Stored returns [ErrNotStored] unless id is the whole ID of a stored run or audit.
func Stored(ctx context.Context, env *Env, id string) error {
	return env.store().View(ctx, func(tx *memory.Tx) (err error) {
		var found bool
		if IsAuditID(id) {
			_, found, err = audits.Get(tx, id)
		} else {
			_, found, err = runSummaries.Get(tx, id)
		}
		if err == nil && !found {
			return fmt.Errorf("%q %w in %s", id, ErrNotStored, env.Home)
		}
		return err
	})
}
