package pipeline

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/internal/policy"
)

// Questions returns everything the run asks of its present content, answered or not.
func (r Run) Questions() []assessors.Question {
	questions := r.intakeQuestions()
	if r.haltedAtIntake() {
		return questions
	}
	digests := r.Digests()
	questions = append(questions, frameQuestions(r.Spec, digests.Frame)...)
	for _, q := range r.Review.Questions {
		q.Content = digests.Trust
		questions = append(questions, q)
	}
	return questions
}

// Open returns the questions that have no sufficient answer.
func (r Run) Open() []assessors.Question { return r.unanswered(r.Questions()) }

func (r Run) intakeQuestions() []assessors.Question {
	if len(r.Intake.RedLines) == 0 {
		return nil
	}
	var questions []assessors.Question
	content := assessors.Digest(r.Digests().Frame, r.Intake.Basis)
	for _, f := range r.Intake.RedLines {
		q := assessors.QuestionOf(f)
		q.Content = content
		questions = append(questions, q)
	}
	return questions
}

func (r Run) haltedAtIntake() bool { return len(r.unanswered(r.intakeQuestions())) > 0 }

// frameQuestions asks for the whole frame when the intent is missing. With an
// intent, a missing done or non-goal is only noted in the analysis.
func frameQuestions(s Spec, digest string) []assessors.Question {
	if strings.TrimSpace(s.Intent) != "" {
		return nil
	}
	var questions []assessors.Question
	for _, part := range []struct{ name, value, question string }{
		{"intent", s.Intent, "What is this work for? Give the intent in one sentence."},
		{"done", s.Done, "What does done look like?"},
		{"non-goals", s.NonGoals, "What must it not do? Give the non-goals, or say that there are none."},
	} {
		if strings.TrimSpace(part.value) == "" {
			questions = append(questions, assessors.Question{ID: questionID(part.name), Checkpoint: assessors.Frame, Text: part.question, Content: digest})
		}
	}
	return questions
}

func questionID(parts ...string) string { return assessors.Digest(parts...)[:10] }

// AnswerTo returns the latest decision that closes q.
func (r Run) AnswerTo(q assessors.Question) (Decision, bool) {
	return r.latest(func(d Decision) bool { return d.subject() == subjectOf(q) && r.closes(d) })
}

// A subject is a question about particular content.
type subject struct{ question, digest string }

func subjectOf(q assessors.Question) subject { return subject{q.ID, q.Content} }

func (d Decision) subject() subject { return subject{d.Question, d.Digest} }

func (r Run) closes(d Decision) bool { return d.Choice == Accept && r.permits(d).Allowed() }

// answers returns the latest decision that closes each subject.
func (r Run) answers() map[subject]*Decision {
	answers := make(map[subject]*Decision, len(r.Decisions))
	var last Decision
	closes := false
	for i, d := range r.Decisions {
		if i == 0 || d.Choice != last.Choice || d.Node != last.Node || d.Assurance != last.Assurance {
			last, closes = d, r.closes(d)
		}
		if closes {
			answers[d.subject()] = &r.Decisions[i]
		}
	}
	return answers
}

func (r Run) unanswered(questions []assessors.Question) []assessors.Question {
	if len(questions) == 0 {
		return questions
	}
	answers := r.answers()
	return slices.DeleteFunc(questions, func(q assessors.Question) bool { return answers[subjectOf(q)] != nil })
}

func (r Run) latest(matches func(Decision) bool) (Decision, bool) {
	for _, d := range slices.Backward(r.Decisions) {
		if matches(d) {
			return d, true
		}
	}
	return Decision{}, false
}

// permits says whether a decision's assurance is enough under the present settings.
func (r Run) permits(d Decision) policy.Decision {
	action := policy.AnswerQuestion
	switch {
	case d.Choice == Reject:
		return policy.Decision{Effect: policy.Allow, Reason: "anyone may reject"}
	case d.Choice == Withdraw, d.Node == NodeApprove, d.Node == NodeSignoff:
		action = policy.ClearGate
	case d.Node == NodeIronLaw:
		action = policy.WaiveRedLine
	}
	return policy.Decide(action, policy.Facts{Assurance: d.Assurance, Approvals: r.Conditions.Approvals, ProjectApprovals: r.Conditions.ProjectApprovals})
}
