package tools

import (
	"errors"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/memory"
)

// A taking turns one call's replies into answers.
type taking struct {
	*settling
	tx        *memory.Tx
	inAdvance bool
	byTarget  map[string][]assessors.Question
	// tried holds the offers made so far. The same offer again would change nothing.
	tried map[offer]bool
	// given and used are the new rows of [answers] and [usedAnswers].
	given map[string]Answer
	used  map[string]bool
}

// An offer is all about a reply that decides which questions it closes.
type offer struct {
	target string
	// stale is true for a reply that was used before these questions were asked.
	stale bool
}

// takeAll stores each reply against every question that it may close.
func (s *settling) takeAll(tx *memory.Tx, replies []reply, inAdvance bool) error {
	t := &taking{
		settling: s, tx: tx, inAdvance: inAdvance,
		byTarget: map[string][]assessors.Question{}, tried: map[offer]bool{}, given: map[string]Answer{}, used: map[string]bool{},
	}
	for _, q := range s.record.questions() {
		for _, target := range targetsOf(q) {
			t.byTarget[target] = append(t.byTarget[target], q)
		}
	}
	for _, r := range replies {
		if err := t.take(r); err != nil {
			return err
		}
	}
	return errors.Join(answers.PutAll(tx, t.given), usedAnswers.PutAll(tx, t.used))
}

func (t *taking) take(r reply) error {
	if len(t.byTarget[r.target]) == 0 {
		t.warn(r, "no open question matches it")
		return nil
	}
	if refusal := policy.CheckAnswer(r.text); refusal != nil {
		t.warn(r, refusal.Error())
		return nil
	}
	usedKey := assessors.Digest(r.target, r.text)
	used, _, err := usedAnswers.Get(t.tx, usedKey)
	o := offer{r.target, t.inAdvance && (used || t.used[usedKey])}
	if t.used[usedKey] = true; err != nil || t.tried[o] {
		return err
	}
	t.tried[o] = true
	for _, q := range t.byTarget[r.target] {
		if err := t.close(q, r, o.stale); err != nil {
			return err
		}
	}
	return nil
}

func (t *taking) close(q assessors.Question, r reply, stale bool) error {
	key, caller := answerKey(q), t.env.Caller
	if _, given := t.given[key]; given {
		return nil
	}
	switch earlier, answered, err := answers.Get(t.tx, key); {
	case err != nil:
		return err
	case stale && !answered:
		t.warn(r, "it was written for other content. Look at the questions as they are now, then answer again")
		return nil
	case !earlier.Assurance.AtLeast(caller.assurance()):
		t.given[key] = Answer{
			ID: q.ID, Text: r.text, By: caller.Name, Assurance: caller.assurance(), At: t.env.now(),
			Signature: t.signatures[q.ID], Stops: q.Stops, InAdvance: t.inAdvance,
		}
	}
	t.decided = true
	return nil
}
