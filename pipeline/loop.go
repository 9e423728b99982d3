package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/english"
)

// The loop's defaults.
const (
	DefaultTarget = 8
	DefaultBudget = 6
)

// LoopExit says why a loop ended, or that it has not.
type LoopExit string

// The exits.
const (
	ExitContinue LoopExit = "continue"
	ExitPass     LoopExit = "pass"
	ExitPlateau  LoopExit = "plateau"
	ExitRollback LoopExit = "rollback"
	ExitIronLaw  LoopExit = "iron-law"
	ExitBudget   LoopExit = "budget"
)

// A Loop is produce, verify and roll back, on one text. Whoever produces, the
// loop keeps the best version and decides when to stop.
type Loop struct {
	Name   string `json:"name,omitempty"`
	Target int    `json:"target"`
	// Budget is the most revisions that are taken.
	Budget int      `json:"budget"`
	Exit   LoopExit `json:"exit"`
	// Rounds starts with the original, as round 0.
	Rounds []Round `json:"rounds"`
	// Best indexes Rounds.
	Best int `json:"best"`
}

// A Round is one version and its judgement.
type Round struct {
	Text     string         `json:"text,omitempty"`
	Severity int            `json:"severity"`
	Parts    []Part         `json:"parts,omitempty"`
	Findings []rule.Finding `json:"findings,omitempty"`
	Trail    []TrailStep    `json:"trail"`
	// Coverage is nil in a round that was read back from JSON.
	Coverage *assessors.Coverage `json:"-"`
}

// A TrailStep records what a round did, why, and the pattern to remember.
type TrailStep struct {
	Round   int    `json:"round"`
	What    string `json:"what"`
	Why     string `json:"why"`
	Pattern string `json:"pattern"`
}

// Start judges the original text. It is an error if that cannot be read.
func (j Judge) Start(name, text string, target, budget int) (Loop, error) {
	first, err := j.judge(name, text)
	if err != nil {
		return Loop{}, err
	}
	first.Trail = []TrailStep{{0, fmt.Sprintf("Judged the original: severity %d.", first.Severity), describeParts(first.Parts), "baseline"}}
	l := Loop{Name: name, Target: target, Budget: budget, Rounds: []Round{first}}
	l.Exit = l.exit(false)
	return l, nil
}

// Revise judges a producer's version. A loop that has ended stays as it is.
func (j Judge) Revise(l Loop, text string) Loop {
	if l.Exit != ExitContinue {
		return l
	}
	round, err := j.judge(l.Name, text)
	var losses []string
	if err != nil {
		losses = []string{fmt.Sprintf("it cannot be read (%v)", err)}
	} else {
		losses = lossesOf(l.Name, l.Rounds[0], text)
	}
	return l.with(round, losses, nil)
}

// Polish runs the built-in fixer until the loop ends.
func (j Judge) Polish(l Loop) Loop { return j.PolishContext(context.Background(), l) }

// PolishContext is [Judge.Polish] that starts no round after ctx ends.
func (j Judge) PolishContext(ctx context.Context, l Loop) Loop {
	for l.Exit == ExitContinue && ctx.Err() == nil {
		round := l.Rounds[l.Best]
		text, edits := fix(l.Name, round)
		if text != round.Text {
			var err error
			if round, err = j.judge(l.Name, text); err != nil { // nothing but filler was there
				round, edits = l.Rounds[l.Best], nil
			}
		}
		l = l.with(round, nil, edits)
	}
	return l
}

// lossPenalty puts a version that lost something behind the best, however clean it looks.
const lossPenalty = 10

func (l Loop) with(round Round, losses []string, edits []TrailStep) Loop {
	best, number := l.Rounds[l.Best], len(l.Rounds)
	if len(losses) > 0 {
		penalty := max(best.Severity-round.Severity, 0) + lossPenalty
		round.Parts, round.Severity = append(round.Parts, Part{"lost content", penalty}), round.Severity+penalty
	}
	round.Trail = slices.Concat(edits, []TrailStep{outcomeOf(best, round, losses)})
	for i := range round.Trail {
		round.Trail[i].Round = number
	}
	l.Rounds = append(slices.Clip(l.Rounds), round)
	if round.Severity < best.Severity && !round.crossesRedLine() {
		l.Best = number
	}
	l.Exit = l.exit(round.Text == best.Text)
	return l
}

func (r Round) crossesRedLine() bool {
	return slices.ContainsFunc(r.Findings, rule.Finding.CrossesRedLine)
}

func (l Loop) exit(unchanged bool) LoopExit {
	last, best := len(l.Rounds)-1, l.Rounds[l.Best].Severity
	switch stalled := last - l.Best; {
	case l.Rounds[last].crossesRedLine():
		return ExitIronLaw
	case best <= l.Target:
		return ExitPass
	case stalled >= 2 && l.Rounds[last].Severity > best && l.Rounds[last-1].Severity > best:
		return ExitRollback
	case stalled >= 2 || unchanged:
		return ExitPlateau
	case last >= l.Budget:
		return ExitBudget
	}
	return ExitContinue
}

func outcomeOf(best, round Round, losses []string) TrailStep {
	fixed, added := rulesOnlyIn(best, round), rulesOnlyIn(round, best)
	change := fmt.Sprintf("severity %d to %d", best.Severity, round.Severity)
	switch {
	case round.crossesRedLine():
		return TrailStep{What: "Stopped the loop and kept the best version.", Why: round.Findings[0].Message, Pattern: round.Findings[0].Rule}
	case len(losses) > 0:
		return TrailStep{What: "Set the revision aside: " + change + ".", Why: "Taking things out is not improvement: " + strings.Join(losses, "; ") + ".", Pattern: "lost-content"}
	case round.Text == best.Text:
		return TrailStep{What: "Changed nothing.", Why: "What remains needs facts or judgement that the producer does not have.", Pattern: "plateau"}
	case round.Severity >= best.Severity && len(added) > 0:
		return TrailStep{What: "Set the revision aside: " + change + ".", Why: "It brought new findings: " + english.List(added) + ".", Pattern: added[0]}
	case round.Severity >= best.Severity:
		return TrailStep{What: "Set the revision aside: " + change + ".", Why: "It is no better. " + describeParts(round.Parts), Pattern: "no-gain"}
	case len(fixed) > 0:
		return TrailStep{What: "Kept the revision: " + change + ".", Why: "It has fewer findings of " + english.List(fixed) + ".", Pattern: fixed[0]}
	}
	return TrailStep{What: "Kept the revision: " + change + ".", Why: describeParts(round.Parts), Pattern: "blind-score"}
}

// rulesOnlyIn returns the rules that fire more often in a than in b.
func rulesOnlyIn(a, b Round) []string {
	surplus := map[string]int{}
	for _, f := range b.Findings {
		surplus[f.Rule]--
	}
	var rules []string
	for _, f := range a.Findings {
		if surplus[f.Rule]++; surplus[f.Rule] == 1 {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

// Trail returns every round's steps, in order.
func (l Loop) Trail() []TrailStep {
	var trail []TrailStep
	for _, r := range l.Rounds {
		trail = append(trail, r.Trail...)
	}
	return trail
}

// Diff returns the unified diff from the original to the best version, or "".
func (l Loop) Diff() string {
	return unifiedDiff(cmp.Or(l.Name, "text"), l.Rounds[0].Text, l.Rounds[l.Best].Text)
}

// Outline returns the loop without its texts and findings, to keep beside a deliverable.
func (l Loop) Outline() *Loop {
	l.Rounds = slices.Clone(l.Rounds)
	for i := range l.Rounds {
		l.Rounds[i].Text, l.Rounds[i].Findings, l.Rounds[i].Coverage = "", nil, nil
	}
	return &l
}
