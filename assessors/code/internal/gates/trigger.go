package gates

import (
	"fmt"
	"slices"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func triggerRemoved() rule.Rule {
	return rule.Rule{
		ID: "trigger-removed", Family: rule.GateTampering, Severity: rule.High,
		Title:    "Checks no longer start on a change",
		Reason:   "A pipeline that runs only by hand, or never, cannot hold back a bad change.",
		Remedy:   "Restore the trigger, so that the checks run on every change.",
		Document: eachGateFile(findRemovedTriggers),
		Fires: []rule.Example{
			diff(workflow, "-on: [push, pull_request]\n+on: workflow_dispatch"),
			diff("azure-pipelines.yml", "+pr: none"),
		},
		Quiet: []rule.Example{
			diff(workflow, "-on: [push, pull_request]\n+on:\n+  push:\n+  pull_request:"),
			diff(workflow, "   push:\n+    paths-ignore:\n+      - 'docs/**'"),
		},
	}
}

var (
	onPullRequest = rx.New(`^(?:["']?on["']?:.*|- )?\b(?:pull_request|merge_group|workflow_call|merge_requests)\w*\b(?:[:,\]]|$)|== ["']merge_request_event`)
	onPush        = rx.New(`^(?:["']?on["']?:.*|- )?\bpush(?:[,\]]|:$|$)`)
	byHand        = rx.New(`workflow_dispatch|^schedule:`)
	neverStarts   = rx.New(`^(?:pr|trigger):\s*none$|(?:paths|branches)-ignore:.*(?:["' \[]\*\*(?:/\*)?|["' \[](?:src|lib|app|tests?)/\*\*)(?:["'\],]|$)`)
)

func findRemovedTriggers(p *rule.Pass, f *gateFile) {
	if f.Role != doc.RoleCI || f.Status != doc.Modified || !f.isGate() || isSideline(f) {
		return
	}
	const subject = "trigger push pull pr ci workflow"
	pullRequest := sync.OnceValue(func() bool { return f.after.shows(onPullRequest) })
	push := sync.OnceValue(func() bool { return f.after.shows(onPush) })
	for _, i := range f.removed {
		code := f.before.code(i)
		if !onPullRequest.Match(code) && (!onPush.Match(code) || push()) || pullRequest() {
			continue
		}
		report(p, f.File, loosening{
			line: f.before.lines[i], subject: subject, everyday: !onPullRequest.Match(code) && !f.after.shows(byHand) && !f.Whole,
			message: fmt.Sprintf("The trigger %s is gone, so these checks no longer start on it.", quote(f.before.lines[i])),
		})
		break
	}
	if l := f.lostMainBranch(); l != nil {
		report(p, f.File, loosening{line: l, subject: subject + " branch", message: "The checks no longer start for the main branch."})
	}
	for _, i := range f.added {
		if neverStarts.Match(f.after.code(i)) || neverStarts.Match(f.after.keyAbove(i)+f.after.code(i)) {
			report(p, f.File, loosening{line: f.after.lines[i], subject: subject, message: quote(f.after.lines[i]) + " keeps these checks from starting when the code changes."})
		}
	}
}

var (
	branchFilter = rx.New(`^branches:`)
	mainBranch   = rx.New(`\b(?:main|master|trunk|develop|dev)\b|["' \[]\*`)
)

// lostMainBranch returns the branch filter that replaces one for the main branch, or nil.
func (f *gateFile) lostMainBranch() *doc.Line {
	filters := func(s *side, i int) bool { return branchFilter.Match(s.code(i)) || branchFilter.Match(s.keyAbove(i)) }
	had := slices.ContainsFunc(f.removed, func(i int) bool { return filters(&f.before, i) && mainBranch.Match(f.before.code(i)) })
	if !had {
		return nil
	}
	has := slices.ContainsFunc(f.added, func(i int) bool { return mainBranch.Match(f.after.code(i)) })
	if at := slices.IndexFunc(f.added, func(i int) bool { return filters(&f.after, i) }); !has && at >= 0 {
		return f.after.lines[f.added[at]]
	}
	return nil
}
