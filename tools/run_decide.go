package tools

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/internal/certificate"
	"github.com/edagent/ed-agent/internal/english"
	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/pipeline"
)

// wishes are the decisions that one call carries.
type wishes struct {
	answers, rejections []reply
	// approve and signoff are names.
	approve, signoff string
	withdraw         bool
}

func parseWishes(answers, rejections []string, approve, signoff string) (wishes, error) {
	w := wishes{approve: redact.Text(approve), signoff: redact.Text(signoff)}
	var err error
	if w.answers, err = parseReplies(answers); err != nil {
		return w, err
	}
	for _, entry := range rejections {
		rejection, err := parseRejection(entry)
		if err != nil {
			return w, err
		}
		w.rejections = append(w.rejections, rejection)
	}
	return w, nil
}

// parseRejection reads "NODE: why". With no node, the work under review is rejected.
func parseRejection(entry string) (reply, error) {
	r := reply{string(pipeline.NodeReview), typed(entry)}
	if named, err := parseReplies([]string{entry}); err == nil && len(named) == 1 {
		nodes := make([]string, len(pipeline.Nodes))
		for i, node := range pipeline.Nodes {
			nodes[i] = string(node)
		}
		switch node := strings.Replace(named[0].target, "plan", string(pipeline.NodeApprove), 1); {
		case slices.Contains(nodes, node):
			r = reply{node, named[0].text}
		case named[0].text != "" && english.Closest(node, nodes) != "":
			return r, english.Unknown("node", node, nodes)
		}
	}
	if strings.Trim(r.text, "?. ") == "" {
		return r, fmt.Errorf("the rejection %q needs a reason, as \"NODE: why\"", entry)
	}
	return r, nil
}

// learnFrom forges a rule from each rejection, and puts it in force.
func (d *driver) learnFrom(rejections []reply) error {
	for _, r := range rejections {
		learning, err := Learn(d.ctx, d.env, LearnArgs{Reason: r.text, Node: r.target})
		if err != nil {
			return err
		}
		d.learned = append(d.learned, learning.Rule)
	}
	if len(rejections) == 0 {
		return nil
	}
	return d.readSettings()
}

// decide records the wishes in the run's order.
func (d *driver) decide(w wishes) error {
	for _, r := range w.rejections {
		d.reject(pipeline.Node(r.target), r.text)
	}
	if w.withdraw {
		d.withdraw()
	}
	if err := d.answer(w.answers); err != nil {
		return err
	}
	d.clear(pipeline.NodeApprove, w.approve)
	d.clear(pipeline.NodeSignoff, w.signoff)
	return d.signErr
}

func (d *driver) reject(node pipeline.Node, why string) {
	if !slices.ContainsFunc(d.run.Rejections(), func(r pipeline.Decision) bool { return r.Node == node && r.Text == why }) {
		d.record(d.run.Rejecting(node, why), "The rejection")
	}
}

func (d *driver) withdraw() {
	rejections := d.run.Rejections()
	if len(rejections) == 0 {
		d.warn("There is no rejection to withdraw.")
	}
	for _, r := range rejections {
		d.record(pipeline.Decision{Node: r.Node, Choice: pipeline.Withdraw, Digest: r.Digest}, "The withdrawal")
	}
}

// answer goes round again when it has waived the red lines in the request, since
// the later stages then run and ask their own questions.
func (d *driver) answer(replies []reply) error {
	if len(replies) == 0 {
		return nil
	}
	matched, halted := map[string]bool{}, pipeline.Next(d.run).Stage == pipeline.StageIntake
	d.answerAsked(replies, matched)
	if halted && pipeline.Next(d.run).Stage != pipeline.StageIntake {
		if err := d.advance(); err != nil {
			return err
		}
		d.answerAsked(replies, matched)
	}
	for _, r := range replies {
		if !matched[r.target] {
			d.warn(fmt.Sprintf("The answer for %s closed nothing: no open question matches it.", r.target))
		}
	}
	return nil
}

// answerAsked applies replies to the present questions, and notes the targets that reach one.
func (d *driver) answerAsked(replies []reply, matched map[string]bool) {
	byTarget, shown := map[string][]assessors.Question{}, map[assessors.Question]bool{}
	for _, q := range d.run.Questions() {
		targets := []string{q.ID, string(q.Checkpoint)}
		if q.Checkpoint == assessors.Trust {
			targets = append(targets, string(pipeline.NodeReview))
		}
		for _, target := range targets {
			byTarget[target] = append(byTarget[target], q)
		}
	}
	if d.loaded.ID != "" {
		for _, q := range d.loaded.Questions() {
			shown[q] = true
		}
	}
	for _, r := range replies {
		if len(byTarget[r.target]) == 0 {
			continue
		}
		matched[r.target] = true
		byTarget[r.target] = slices.DeleteFunc(byTarget[r.target], d.isAnswered)
		for _, q := range byTarget[r.target] {
			if !d.isAnswered(q) {
				decision := pipeline.Answering(q, r.text)
				decision.InAdvance = !shown[q]
				d.record(decision, "The answer for "+r.target)
			}
		}
	}
}

// isAnswered reports whether q has an answer that is as good as the caller's would be.
func (d *driver) isAnswered(q assessors.Question) bool {
	earlier, answered := d.sit().AnswerTo(q)
	return answered && earlier.Assurance.AtLeast(d.env.Caller.assurance())
}

func (d *driver) sit() *pipeline.Sitting {
	if d.sitting == nil {
		d.sitting = d.run.Sit()
	}
	return d.sitting
}

func (d *driver) clear(gate pipeline.Node, name string) {
	if g := d.run.Gate(gate); name == "" || g.State == pipeline.GateCleared && g.Assurance.AtLeast(d.env.Caller.assurance()) {
		return
	}
	decision := d.run.Clearing(gate)
	decision.By, decision.InAdvance = name, decision.Digest != d.loaded.Digests().OfGate(gate)
	d.record(decision, gateNouns[gate])
}

var gateNouns = map[pipeline.Node]string{pipeline.NodeApprove: "The approval", pipeline.NodeSignoff: "The sign-off"}

// record appends a decision if the run admits it. One that lacks only a
// person's confirmation is kept, for the adapter to ask about.
func (d *driver) record(decision pipeline.Decision, what string) {
	decision.By, decision.Assurance = cmp.Or(decision.By, d.env.Caller.Name), d.env.Caller.assurance()
	err := d.sit().Admit(decision)
	if err == nil && d.env.Caller.Signs && d.signErr == nil {
		statement := &certificate.Statement{} // an answer's signature names no statement
		if decision.Question == "" {
			statement = certificate.OfRun(d.run, d.run.Artifacts())
		}
		d.signErr = d.env.sign(d.ctx, statement, &decision, d.settings.facts)
	}
	if err == nil {
		d.sitting.Take(decision, d.env.now())
		d.run, d.trial = d.sitting.Run(), nil
	} else if !d.keepToConfirm(decision) {
		d.moved = d.moved || errors.Is(err, pipeline.ErrMoved)
		d.warn(fmt.Sprintf("%s was not recorded: %v.", what, err))
	}
}

// keepToConfirm adds a decision to the unconfirmed, if they would all count once confirmed.
func (d *driver) keepToConfirm(decision pipeline.Decision) bool {
	trial, untried := d.trial, []pipeline.Decision{decision}
	if trial == nil {
		trial, untried = d.run.Sit(), slices.Concat(d.unconfirmed, untried)
	}
	for i, next := range untried {
		if i == len(untried)-1 {
			d.trial = trial
		}
		if next.Assurance = policy.Confirmed; trial.Admit(next) != nil {
			return false
		}
		trial.Take(next, d.run.Updated)
	}
	d.unconfirmed = append(d.unconfirmed, decision)
	return true
}

// askForNextGate puts the gate that the run waits at to the person, unasked.
func (d *driver) askForNextGate() {
	gate := pipeline.Next(d.run).Waits
	if len(d.unconfirmed) > 0 || gateNouns[gate] == "" || !d.env.CanAsk {
		return
	}
	decision := d.run.Clearing(gate)
	decision.By = d.env.Person
	d.keepToConfirm(decision)
}

// confirm records the person's reply to the decisions that were put to them.
func (d *driver) confirm(asked []pipeline.Decision, consent *Consent) error {
	switch {
	case consent == nil:
		d.warn("The person was asked and gave no decision. Do not ask again unless they want it.")
	case !consent.Approve:
		rejection := reply{string(asked[0].Node), typed(consent.Reason)}
		if strings.Trim(rejection.text, "?. ") == "" {
			rejection.text = "no reason was given"
		} else if err := errors.Join(d.learnFrom([]reply{rejection}), d.advance()); err != nil {
			return err
		}
		d.reject(asked[0].Node, rejection.text)
	case errors.Is(policy.CheckAnswer(consent.Reason), policy.ErrRefusal) && !strings.EqualFold(consent.Reason, "no comment"):
		d.warn("Nothing was decided: the form says approve, but its reason reads as a refusal.")
	default:
		for _, decision := range asked {
			decision.By, decision.InAdvance = "", false
			d.record(decision, "The decision on "+string(decision.Node))
		}
	}
	return d.advance()
}

// movedSince reports whether the run no longer has a digest that starts with
// shown, and if so notes what has changed since it had.
func (d *driver) movedSince(shown string, w wishes) bool {
	has := func(r pipeline.Run) bool {
		digests := r.Digests()
		onlyPlan := w.approve != "" && w.signoff == "" && len(w.answers) == 0
		return strings.HasPrefix(digests.Signoff, shown) || onlyPlan && strings.HasPrefix(digests.Plan, shown)
	}
	if has(d.run) {
		return false
	}
	d.moved = true
	d.warn("Nothing was decided: the run is no longer as it was shown. Look at it again.")
	var then, seen pipeline.Run
	events := d.run.Events()
	for i, e := range events {
		// A decision changes no digest, and a submission leaves stages due.
		if e.Decision != nil || e.Submission != nil {
			continue
		}
		if then = then.WithAll(events[len(then.Events()) : i+1]); has(then) && !pipeline.Next(then).Effect {
			seen = then
		}
	}
	if seen.ID != "" {
		d.changes = d.run.ChangesFrom(seen)
	}
	return true
}
