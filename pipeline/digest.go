package pipeline

import "github.com/edagent/ed-agent/assessors"

// A Node is a place in the run where a person decides.
type Node string

// The checkpoints, the two gates, and the review, which can only be rejected.
const (
	NodeFrame   = Node(assessors.Frame)
	NodeIronLaw = Node(assessors.IronLaw)
	NodeRedTeam = Node(assessors.RedTeam)
	NodeTrust   = Node(assessors.Trust)

	NodeApprove Node = "approve"
	NodeReview  Node = "review"
	NodeSignoff Node = "signoff"
)

// Nodes lists every node.
var Nodes = []Node{NodeFrame, NodeApprove, NodeIronLaw, NodeRedTeam, NodeReview, NodeTrust, NodeSignoff}

// Digests are what decisions are bound to. Each covers the one before it.
type Digests struct {
	// Frame covers the requirement, intent, done, non-goals and mission.
	Frame string `json:"frame"`
	// Plan covers Frame and the plan.
	Plan string `json:"plan"`
	// Work covers Plan and the deliverables.
	Work string `json:"work"`
	// Trust covers Work, the rules in force and the findings.
	Trust string `json:"trust"`
	// Signoff covers Trust and the receipts.
	Signoff string `json:"signoff"`
}

// Digests returns the digests of the run as it stands. They are made from
// listed values, not from whole records, so a record can gain a field without
// making stored decisions stale.
func (r Run) Digests() Digests {
	var d Digests
	s := r.Spec
	d.Frame = digestOfParts(&r.memo().frame, s.Requirement, s.Intent, s.Done, s.NonGoals, string(s.Mission))
	d.Plan = assessors.Digest(d.Frame, r.Plan.Digest)
	parts := []string{d.Plan}
	for _, f := range r.Build.Files {
		parts = append(parts, f.Name, f.Text)
	}
	d.Work = digestOfParts(&r.memo().work, parts...)
	d.Trust = assessors.Digest(d.Work, r.Review.Digest)
	parts = []string{d.Trust}
	for _, receipt := range r.Receipts {
		parts = append(parts, receipt.ID)
	}
	d.Signoff = assessors.Digest(parts...)
	return d
}

// OfGate returns the digest that clearing a gate is bound to.
func (d Digests) OfGate(gate Node) string {
	if gate == NodeApprove {
		return d.Plan
	}
	return d.Signoff
}

// ofRejection returns the digest that a rejection is bound to. It leaves out
// the rules in force, or the rule that a rejection forges would lift it.
func (d Digests) ofRejection(node Node) string {
	switch node {
	case NodeFrame:
		return d.Frame
	case NodeApprove:
		return d.Plan
	default:
		return d.Work
	}
}
