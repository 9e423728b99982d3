package tools

import (
	"cmp"
	"errors"
	"slices"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/memory"
	"github.com/edagent/ed-agent/pipeline"
)

// A standing says which audit of a subject is the latest, and whether it waits for a person.
type standing struct {
	// AuditID is empty when the latest audit asked nothing.
	AuditID string `json:"auditId,omitempty"`
	// Waits and Question describe the most pressing open question.
	Waits    pipeline.Node `json:"waits,omitempty"`
	Question string        `json:"question,omitempty"`
	// Decided is the last audit of the subject that a person answered or rejected.
	Decided string `json:"decided,omitempty"`
	// Rejection is the person's, if they turned the work down.
	Rejection Answer `json:"rejection,omitzero"`
}

// standings is keyed by subject. It has no row for a subject that never asked anything.
var standings = memory.NewTable[standing]("audit-standings")

// subject names what was audited: a project's change, one of its files, or text
// pasted in it. A later audit of the same subject replaces an earlier one.
func (r *auditRecord) subject() string {
	if r.Tree != "" {
		return projectKey(r.Project) + "\x00change"
	}
	return projectKey(r.Project) + "\x00file:" + r.Name
}

func (r *auditRecord) title() string {
	kind := "Pasted text"
	if r.Tree != "" {
		kind = "A change with no stated intent"
	}
	return oneLine(cmp.Or(r.Intent, r.Name, kind), 200)
}

// standingAfter returns the subject's stored standing, and what it is once this audit is settled.
func (s *settling) standingAfter(tx *memory.Tx) (was, now standing, err error) {
	id, open := s.record.Audit.AuditID, s.result.Questions
	was, _, err = standings.Get(tx, s.record.subject())
	switch {
	case s.record.stored && was.AuditID != id:
		now = was // answering a replaced audit does not bring it back
	case len(open) > 0 && was.AuditID == id && was.Rejection.Text != "":
		now = was
	case len(open) > 0:
		q := mostPressing(open)
		now = standing{AuditID: id, Waits: pipeline.Node(q.Checkpoint), Question: oneLine(q.Text, 240)}
	case len(s.record.Audit.Questions) > 0:
		now = standing{AuditID: id}
	}
	if now.Decided = was.Decided; s.decided && s.facts.Assurance.AtLeast(policy.Confirmed) && now.AuditID == id {
		now.Decided = id
	}
	return was, now, err
}

func mostPressing(open []assessors.Question) assessors.Question {
	redLine := slices.IndexFunc(open, func(q assessors.Question) bool { return q.Checkpoint == assessors.IronLaw })
	if redLine >= 0 {
		return open[redLine]
	}
	return open[max(0, slices.IndexFunc(open, func(q assessors.Question) bool { return q.Stops }))]
}

// indexed reports whether the inbox and the rule counts already reflect this
// audit, so that an everyday audit never has to write.
func (s *settling) indexed(tx *memory.Tx) (bool, error) {
	was, now, err := s.standingAfter(tx)
	if err != nil || was != now {
		return false, err
	}
	fresh, err := freshHits(tx, s.hits())
	return len(fresh) == 0, err
}

// index brings the inbox and the rule counts up to date with this audit.
func (s *settling) index(tx *memory.Tx) error {
	was, now, err := s.standingAfter(tx)
	if err == nil && was != now {
		err = s.record.stand(tx, was, now)
	}
	if err != nil {
		return err
	}
	return countHits(tx, s.hits())
}

func (r *auditRecord) stand(tx *memory.Tx, was, now standing) (err error) {
	if was.AuditID != "" {
		err = waiting.Delete(tx, was.AuditID)
	}
	if err == nil && now.Waits != "" {
		err = setWaiting(tx, now.AuditID, true, r.At)
	}
	return errors.Join(err, standings.Put(tx, r.subject(), now))
}

// indexAudits gives a standing to each project's last audit in a store from before standings.
func (e *Env) indexAudits(tx *memory.Tx) error {
	last, err := lastAudit.Scan(tx, "")
	if err != nil {
		return err
	}
	for _, row := range last {
		record, _, err := audits.Get(tx, row.Value)
		if err != nil {
			return err
		}
		if _, known, err := standings.Get(tx, record.subject()); err != nil {
			return err
		} else if known {
			continue
		}
		s := &settling{env: e, record: &record, result: record.Audit, facts: policy.Facts{Enforcing: true, ProjectApprovals: record.ProjectApprovals}}
		if err := errors.Join(s.applyStored(tx), standings.Put(tx, record.subject(), standing{AuditID: row.Value}), s.index(tx)); err != nil {
			return err
		}
	}
	return nil
}
