package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/policy"
)

// A Change is one difference between a run as it was decided on and as it is.
type Change struct {
	What string `json:"what"`
	// Diff is a unified diff, for a deliverable or the plan.
	Diff string `json:"diff,omitempty"`
}

// Changes returns what has changed since the person last decided. A model's
// relayed answer does not count as their having looked, unless it is all there is.
func (r Run) Changes() []Change {
	last, decided := r.latest(func(d Decision) bool { return d.Assurance.AtLeast(policy.Confirmed) })
	if !decided {
		if last, decided = r.latest(func(Decision) bool { return true }); !decided {
			return nil
		}
	}
	return r.ChangesFrom(Fold(r.events[:last.position]))
}

// ChangesFrom returns how the run differs from an earlier state of itself.
func (r Run) ChangesFrom(then Run) []Change {
	var changes []Change
	for _, field := range [][3]string{
		{"requirement", then.Spec.Requirement, r.Spec.Requirement},
		{"intent", then.Spec.Intent, r.Spec.Intent},
		{"definition of done", then.Spec.Done, r.Spec.Done},
		{"list of non-goals", then.Spec.NonGoals, r.Spec.NonGoals},
		{"mission", string(then.Spec.Mission), string(r.Spec.Mission)},
		{"jurisdiction", then.Spec.Jurisdiction, r.Spec.Jurisdiction},
	} {
		if field[1] != field[2] {
			changes = append(changes, Change{What: fmt.Sprintf("The %s was %q and is now %q.", field[0], rule.Clip(field[1], 300), rule.Clip(field[2], 300))})
		}
	}
	note := func(differs bool, what string) {
		if differs {
			changes = append(changes, Change{What: what})
		}
	}
	note(!slices.Equal(then.Spec.Sources, r.Spec.Sources), "The sources changed.")
	note(then.Spec.Input != r.Spec.Input, "The input document changed.")
	note(then.Spec.Strict != r.Spec.Strict, fmt.Sprintf("Strict is now %v.", r.Spec.Strict))
	note(digestOf(then.Conditions.Rules) != digestOf(r.Conditions.Rules) || !slices.Equal(then.Conditions.NonGoals, r.Conditions.NonGoals), "The rules in force changed.")
	note(digestOf(then.Receipts) != digestOf(r.Receipts), "A check was run.")
	if then.Plan.Digest != "" && then.Plan.Digest != r.Plan.Digest {
		changes = append(changes, textChange("The plan", "plan", then.planPage(), r.planPage())...)
	}
	return append(changes, fileChanges(then.Build.Files, r.Build.Files)...)
}

func fileChanges(then, now []File) []Change {
	var changes []Change
	before := map[string]string{}
	for _, f := range then {
		before[f.Name] = f.Text
	}
	for _, f := range now {
		changes = append(changes, textChange(f.Name, f.Name, before[f.Name], f.Text)...)
		delete(before, f.Name)
	}
	for _, f := range then {
		if _, gone := before[f.Name]; gone {
			changes = append(changes, Change{What: f.Name + " is no longer a deliverable."})
		}
	}
	return changes
}

func textChange(what, name, before, after string) []Change {
	if before == after {
		return nil
	}
	patch := unifiedDiff(name, before, after)
	added, removed := strings.Count(patch, "\n+")-1, strings.Count(patch, "\n-")
	return []Change{{fmt.Sprintf("%s changed (+%d -%d).", what, added, removed), patch}}
}

func unifiedDiff(name, before, after string) string {
	_, patch, _ := strings.Cut(string(diff.Diff("a/"+name, []byte(before), "b/"+name, []byte(after))), "\n")
	return patch
}
