package assessors

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/assessors/scope"
)

// Checkpoint names a point at which a person is asked.
type Checkpoint string

// The checkpoints.
const (
	Frame   Checkpoint = "frame"
	Trust   Checkpoint = "trust"
	RedTeam Checkpoint = "redteam"
	IronLaw Checkpoint = "ironlaw"
)

// A Question is something that only a person can settle.
type Question struct {
	// ID is the finding's ID, when a finding opened the question.
	ID         string     `json:"id"`
	Checkpoint Checkpoint `json:"checkpoint"`
	Text       string     `json:"text"`
	// Stops is true when a stopping finding stands behind the question.
	Stops bool `json:"stops,omitempty"`
	// Content is the digest of what the question is about. An answer holds only
	// while it stays the same.
	Content string `json:"-"`
}

// Questions returns what an audit asks: the intent when it is missing, one
// question for each stopping finding, and one for each unchecked non-goal.
func (r *Review) Questions() []Question {
	content := digestsOf(r.Pass.Doc)
	var questions []Question
	if strings.TrimSpace(r.Pass.Brief.Intent) == "" {
		questions = append(questions, Question{
			ID: Digest("intent", content.whole())[:idLength], Checkpoint: Frame, Content: content.whole(),
			Text: "What was this work meant to achieve? With no intent, it cannot be checked against one.",
		})
	}
	for _, f := range r.Findings {
		if !f.Severity.Stops() {
			continue
		}
		q := QuestionOf(f)
		if q.Content = content.ofPath(f.File); q.Content == "" {
			q.Content = content.whole()
		}
		questions = append(questions, q)
	}
	for _, goal := range r.NonGoals() {
		if goal.State == scope.Unchecked {
			questions = append(questions, Question{
				ID: Digest("non-goal", goal.Text)[:idLength], Checkpoint: Trust, Content: content.whole(),
				Text: fmt.Sprintf("Does the work keep to %q? %s", rule.Clip(goal.Text, 200), goal.Reason),
			})
		}
	}
	return questions
}

const idLength = 10

// QuestionOf returns the question that a stopping finding opens, with no Content.
func QuestionOf(f rule.Finding) Question {
	if f.CrossesRedLine() {
		return Question{ID: f.ID, Checkpoint: IronLaw, Stops: true, Text: f.Message + " This is a red line: change the work, or a person must waive it with a reason."}
	}
	return Question{ID: f.ID, Checkpoint: Trust, Stops: true, Text: f.Message + " Is that intended, and why?"}
}
