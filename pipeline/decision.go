package pipeline

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/internal/english"
	"github.com/edagent/ed-agent/internal/policy"
)

// Choice is what a decision says.
type Choice string

// The choices. Withdraw lifts a rejection.
const (
	Accept   Choice = "accept"
	Reject   Choice = "reject"
	Withdraw Choice = "withdraw"
)

// A Decision is a person's word on the content that has the given digest.
type Decision struct {
	Node Node `json:"node"`
	// Question is the ID of the question answered; it is empty for a gate or a rejection.
	Question  string           `json:"question,omitempty"`
	Choice    Choice           `json:"choice"`
	Digest    string           `json:"digest"`
	Text      string           `json:"text,omitempty"`
	By        string           `json:"by"`
	Assurance policy.Assurance `json:"assurance"`
	// InAdvance is true when it was given before the content could be seen.
	InAdvance bool `json:"inAdvance,omitempty"`
	// Signature is an armoured SSH signature, for a signed decision.
	Signature string `json:"signature,omitempty"`
	// At is set from the event.
	At time.Time `json:"at,omitzero"`

	// position is the event's index in the run's history.
	position int
}

// Reasons why a decision is not admitted.
var (
	// ErrAssurance means that the same decision would count if it came more surely from a person.
	ErrAssurance = errors.New("not enough assurance")
	// ErrMoved means that the content is no longer what the decision was about.
	ErrMoved = errors.New("the content has changed since it was shown")
)

// Answering returns the decision that would close q, with no author yet.
func Answering(q assessors.Question, text string) Decision {
	return Decision{Node: Node(q.Checkpoint), Question: q.ID, Choice: Accept, Digest: q.Content, Text: text}
}

// Clearing returns the decision that would clear a gate, with no author yet.
func (r Run) Clearing(gate Node) Decision {
	return Decision{Node: gate, Choice: Accept, Digest: r.Digests().OfGate(gate)}
}

// Rejecting returns the decision that would reject the run at a node, with no author yet.
func (r Run) Rejecting(node Node, why string) Decision {
	return Decision{Node: node, Choice: Reject, Digest: r.Digests().ofRejection(node), Text: why}
}

// Admit returns an error when d may not be appended to the run as it stands.
func (r Run) Admit(d Decision) error { return r.Sit().Admit(d) }

func (r Run) admitGate(d Decision) error {
	if d.Node != NodeApprove && d.Node != NodeSignoff {
		return fmt.Errorf("%s is not a gate", d.Node)
	}
	if err := policy.CheckName(d.By); err != nil {
		return fmt.Errorf("%q: %w", d.By, err)
	}
	switch status := r.Status(); {
	case d.Digest != r.Digests().OfGate(d.Node):
		return ErrMoved
	case r.haltedAtIntake():
		return errors.New("the request crosses a red line")
	case status == Rejected:
		return errors.New("the run was rejected, and has not changed since")
	case d.Node == NodeApprove:
		return nil
	}
	// Signing off comes last, so that nothing can be closed behind the signer's back.
	switch open := r.Open(); {
	case len(open) > 0:
		return fmt.Errorf("%s must be answered first", english.Count(len(open), "open question"))
	case r.Gate(NodeApprove).State != GateCleared:
		return errors.New("the plan must be approved first")
	case len(r.FailedChecks())+len(r.StaleChecks()) > 0:
		return errors.New("a check has failed or gone stale")
	}
	return nil
}

// Rejections returns the rejections of the present content that were not withdrawn.
func (r Run) Rejections() []Decision {
	digests := r.Digests()
	var standing []Decision
	for _, d := range r.Decisions {
		switch {
		case d.Choice == Accept || d.Digest != digests.ofRejection(d.Node):
		case d.Choice == Reject:
			standing = append(standing, d)
		case r.permits(d).Allowed():
			standing = slices.DeleteFunc(standing, func(rejection Decision) bool { return rejection.Node == d.Node })
		}
	}
	return standing
}

// GateState says whether a gate lets the run through.
type GateState string

// The states of a gate. A stale gate was cleared for other content.
const (
	GatePending  GateState = "pending"
	GateCleared  GateState = "cleared"
	GateStale    GateState = "stale"
	GateRejected GateState = "rejected"
)

// A Gate is one of the two approvals that a run needs.
type Gate struct {
	Name      Node             `json:"name"`
	State     GateState        `json:"state"`
	By        string           `json:"by"`
	Assurance policy.Assurance `json:"assurance"`
	InAdvance bool             `json:"inAdvance,omitempty"`
	// Digest is what a decision made now would be bound to.
	Digest string `json:"digest"`
}

// Gates returns both gates, in order.
func (r Run) Gates() []Gate { return []Gate{r.Gate(NodeApprove), r.Gate(NodeSignoff)} }

// Gate returns the state of NodeApprove or NodeSignoff.
func (r Run) Gate(name Node) Gate {
	g := Gate{Name: name, State: GatePending, Digest: r.Digests().OfGate(name)}
	as := func(state GateState, d Decision) Gate {
		g.State, g.By, g.Assurance, g.InAdvance = state, d.By, d.Assurance, d.InAdvance
		return g
	}
	for _, d := range r.Rejections() {
		if name == NodeSignoff || d.Node == NodeFrame || d.Node == NodeApprove {
			return as(GateRejected, d)
		}
	}
	cleared := func(d Decision) bool { return d.Node == name && d.Choice == Accept }
	if d, ok := r.latest(func(d Decision) bool { return cleared(d) && d.Digest == g.Digest && r.permits(d).Allowed() }); ok {
		return as(GateCleared, d)
	}
	if d, ok := r.latest(cleared); ok {
		return as(GateStale, d)
	}
	return g
}

// String describes the gate: "approve: cleared by Ada (confirmed, in advance)".
func (g Gate) String() string {
	how := string(g.Assurance)
	if g.InAdvance {
		how += ", given in advance"
	}
	switch g.State {
	case GatePending:
		return fmt.Sprintf("%s: pending", g.Name)
	case GateStale:
		return fmt.Sprintf("%s: stale, last cleared by %s (%s)", g.Name, g.By, how)
	default:
		return fmt.Sprintf("%s: %s by %s (%s)", g.Name, g.State, g.By, how)
	}
}

// Standing returns the decisions that hold for the present content, in the run's order.
func (r Run) Standing() []Decision {
	standing, answers := r.Rejections(), r.answers()
	for _, q := range r.Questions() {
		if d := answers[subjectOf(q)]; d != nil {
			standing = append(standing, *d)
		}
	}
	for _, g := range r.Gates() {
		if d, ok := r.latest(func(d Decision) bool {
			return d.Node == g.Name && d.Choice == Accept && d.Digest == g.Digest && r.permits(d).Allowed()
		}); ok {
			standing = append(standing, d)
		}
	}
	slices.SortFunc(standing, func(a, b Decision) int { return a.position - b.position })
	return standing
}
