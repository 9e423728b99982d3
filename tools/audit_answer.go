package tools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/internal/certificate"
	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/memory"
	"github.com/edagent/ed-agent/pipeline"
)

// An Answer is a reply to one of an audit's questions, for exactly the content it was about.
type Answer struct {
	// ID is the question's.
	ID        string           `json:"id"`
	Text      string           `json:"text"`
	By        string           `json:"by"`
	Assurance policy.Assurance `json:"assurance"`
	At        time.Time        `json:"at"`
	// Signature is set for a signed answer.
	Signature string `json:"signature,omitempty"`
	// Stops is true when the question was about a stopping finding.
	Stops bool `json:"stops,omitempty"`
	// InAdvance is true when the answer came in the same call as the question.
	InAdvance bool `json:"inAdvance,omitempty"`
	// NotEnough says why the question is open in spite of this answer.
	NotEnough string `json:"notEnough,omitempty"`
}

var (
	// answers is keyed by question ID and content digest.
	answers = memory.NewTable[Answer]("audit-answers")
	// usedAnswers holds the digest of each reply that has closed something.
	usedAnswers = memory.NewTable[bool]("audit-used-answers")
)

func answerKey(q assessors.Question) string { return q.ID + "/" + q.Content }

func actionFor(q assessors.Question) policy.Action {
	switch {
	case q.Checkpoint == assessors.IronLaw:
		return policy.WaiveRedLine
	case q.Stops:
		return policy.AnswerFinding
	}
	return policy.AnswerQuestion
}

// A settling applies stored and new answers to one audit.
type settling struct {
	env    *Env
	record *auditRecord
	facts  policy.Facts
	result Audit
	// decided is true once one of the call's replies has been accepted.
	decided bool
	// signatures holds one for each question that a signing caller answers.
	signatures map[string]string
	warned     map[string]bool
}

// settle returns the audit with only its open questions, having stored them and the replies.
func (e *Env) settle(ctx context.Context, record *auditRecord, replies []reply, facts policy.Facts) (*Audit, error) {
	s := &settling{env: e, record: record, facts: facts, result: record.Audit, warned: map[string]bool{}}
	s.result.Warnings = slices.Clone(s.result.Warnings)
	if len(record.Audit.Questions) == 0 {
		for _, r := range replies {
			s.warn(r, "no open question matches it")
		}
		// An audit that asks nothing only tidies the inbox, and loses nothing if it cannot.
		_ = s.ask(ctx)
		return &s.result, nil
	}
	if len(replies) > 0 {
		if err := s.sign(ctx, replies); err != nil {
			return nil, err
		}
		record.prepareToKeep()
		return &s.result, e.store().Update(ctx, func(tx *memory.Tx) error { return s.answer(tx, replies) })
	}
	// The audit is worth having even when the store is not usable.
	if err := s.ask(ctx); err != nil {
		s.result.Warnings = append(s.result.Warnings, fmt.Sprintf("The questions were not kept, and earlier answers may be missing: %v.", err))
	}
	return &s.result, nil
}

// sign comes before the transaction, since a key may wait for a touch.
func (s *settling) sign(ctx context.Context, replies []reply) error {
	if !s.env.Caller.Signs {
		return nil
	}
	s.signatures = map[string]string{}
	firstFor := map[string]int{}
	for i, r := range slices.Backward(replies) {
		if policy.CheckAnswer(r.text) == nil {
			firstFor[r.target] = i
		}
	}
	for _, q := range s.record.questions() {
		i := len(replies)
		for _, target := range targetsOf(q) {
			if first, given := firstFor[target]; given {
				i = min(i, first)
			}
		}
		if i == len(replies) {
			continue
		}
		d := pipeline.Answering(q, replies[i].text)
		d.By = s.env.Caller.Name
		if err := s.env.sign(ctx, &certificate.Statement{}, &d, s.facts); err != nil {
			return err
		}
		s.signatures[q.ID] = d.Signature
	}
	return nil
}

func (s *settling) ask(ctx context.Context) error {
	var kept, indexed bool
	err := s.env.store().View(ctx, func(tx *memory.Tx) (err error) {
		if kept, err = s.record.kept(tx); err != nil {
			return err
		}
		if err = s.applyStored(tx); err == nil {
			indexed, err = s.indexed(tx)
		}
		return err
	})
	keep := !kept && len(s.result.Questions) > 0
	if err != nil || s.record.stored || indexed && !keep {
		return err
	}
	if !keep {
		return s.env.store().Update(ctx, s.index)
	}
	s.record.prepareToKeep()
	return s.env.store().Update(ctx, func(tx *memory.Tx) error { return errors.Join(s.record.keep(tx, s.decided), s.index(tx)) })
}

func (s *settling) answer(tx *memory.Tx, replies []reply) error {
	_, asked, err := audits.Get(tx, s.record.Audit.AuditID)
	if err == nil {
		err = s.takeAll(tx, replies, !asked)
	}
	if err == nil {
		err = s.record.keep(tx, s.decided)
	}
	if err == nil {
		err = s.applyStored(tx)
	}
	if err != nil {
		return err
	}
	return s.index(tx)
}

// applyStored splits the questions into those still open and those answered well enough.
func (s *settling) applyStored(tx *memory.Tx) error {
	var open []assessors.Question
	var given []Answer
	for _, q := range s.record.questions() {
		answer, answered, err := answers.Get(tx, answerKey(q))
		if err != nil {
			return err
		}
		facts := s.facts
		facts.Assurance = answer.Assurance
		if decision := policy.Decide(actionFor(q), facts); !decision.Allowed() {
			open, answer.NotEnough = append(open, q), decision.Reason
		}
		if answered {
			given = append(given, answer)
		}
	}
	s.result.Questions, s.result.Answers = open, given
	return nil
}

func (s *settling) warn(r reply, why string) {
	if warning := fmt.Sprintf("The answer for %s closed nothing: %s.", r.target, why); !s.warned[warning] {
		s.result.Warnings, s.warned[warning] = append(s.result.Warnings, warning), true
	}
}
