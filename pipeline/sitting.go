package pipeline

import (
	"errors"
	"fmt"
	"time"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/internal/policy"
)

// A Sitting takes decisions on a run one after another. An answer costs the same
// however many questions and answers the run has.
type Sitting struct {
	run Run
	// due is true while the run has stages to perform.
	due     bool
	asked   map[subject]Node
	answers map[subject]*Decision
	// halting holds the request's red lines that are not waived.
	halting map[subject]bool
	// sound is the last text that passed as an answer, since one often goes to many questions.
	sound string
}

// Sit starts a sitting, which leaves r as it was.
func (r Run) Sit() *Sitting {
	s := &Sitting{run: r.WithAll(nil), answers: r.answers(), halting: map[subject]bool{}}
	for _, q := range r.unanswered(r.intakeQuestions()) {
		s.halting[subjectOf(q)] = true
	}
	s.survey()
	return s
}

func (s *Sitting) survey() {
	s.due, s.asked = Next(s.run).Effect, map[subject]Node{}
	for _, q := range s.run.Questions() {
		s.asked[subjectOf(q)] = Node(q.Checkpoint)
	}
}

// Run returns the run with the decisions taken so far.
func (s *Sitting) Run() Run { return s.run }

// AnswerTo is [Run.AnswerTo].
func (s *Sitting) AnswerTo(q assessors.Question) (Decision, bool) {
	if d := s.answers[subjectOf(q)]; d != nil {
		return *d, true
	}
	return Decision{}, false
}

// Admit is [Run.Admit].
func (s *Sitting) Admit(d Decision) error {
	var err error
	switch node, asked := s.asked[d.subject()]; {
	case s.due && d.Node != NodeIronLaw:
		err = errors.New("the run has stages left to perform")
	case d.Choice == Reject || d.Choice == Withdraw:
		if d.Digest != s.run.Digests().ofRejection(d.Node) {
			err = ErrMoved
		}
	case d.Question == "":
		err = s.run.admitGate(d)
	case !asked || node != d.Node:
		err = ErrMoved
	case s.sound == "" || d.Text != s.sound:
		if err = policy.CheckAnswer(d.Text); err == nil {
			s.sound = d.Text
		}
	}
	if permit := s.run.permits(d); err == nil && !permit.Allowed() {
		return fmt.Errorf("%w: %s", ErrAssurance, permit.Reason)
	}
	return err
}

// Take appends a decision that was admitted.
func (s *Sitting) Take(d Decision, at time.Time) {
	s.run.apply(Event{At: at, Decision: &d})
	if !s.run.closes(d) {
		return
	}
	s.answers[d.subject()] = &s.run.Decisions[len(s.run.Decisions)-1]
	halted := len(s.halting) > 0
	if delete(s.halting, d.subject()); halted && len(s.halting) == 0 {
		s.survey()
	}
}
