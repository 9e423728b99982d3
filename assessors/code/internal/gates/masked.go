package gates

import (
	"fmt"
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func failureMasked() rule.Rule {
	return rule.Rule{
		ID: "check-failure-masked", Family: rule.GateTampering, Severity: rule.High,
		Title:  "A check's failure is thrown away",
		Reason: "The check still appears in the log, but the build passes whatever it finds.",
		Remedy: "Let the command's exit status through, and fix what it reports.",
		Document: eachGateFile(func(p *rule.Pass, f *gateFile) {
			findMaskedChecks(p, f)
			findMaskedSteps(p, f)
			findPipedChecks(p, f)
			findLostStatus(p, f)
			findLostErrexit(p, f)
		}),
		Fires: []rule.Example{
			diff("Makefile", "-\tgo test ./...\n+\tgo test ./... || true"),
			diff(workflow, "-      - run: mvn -B verify\n+      - run: mvn -B verify -DskipTests"),
			diff("ci/run.sh", "+set +e\n pytest\n echo done"),
		},
		Quiet: []rule.Example{
			diff("Makefile", "+\tdocker rm testdb || true"),
			diff("ci/run.sh", "+set +e\n pytest\n+status=$?\n+cleanup\n+exit $status"),
		},
	}
}

var (
	neverFails = rx.New(`(?i) (--exit-zero|--update-?Snapshots?|--snapshot-update|--(?:issues-)?exit-code[= ]0|--no-fail(?: |$)|--soft-fail|--no-exit-on-\w+|--fail-never|-fn(?: |$)|--cap-lints[= ]allow|-A ?(?:warnings|clippy::all)|--failure-exit-code[= ]0|--noCheck|--no-cov(?: |$)|--ignore-errors|--dangerouslyIgnoreUnhandledErrors|-D[\w.]*(?:failure\.ignore|testFailureIgnore)(?:=true| |$)|-D[\w.]*failOn\w+=false)`)
	skipsTests = rx.New(` (-D(?:skip\w*|[\w.]+\.skip)(?:=true| |$)|(?:-x|--exclude-task)[ =]:?\w*(?:[tT]est|[cC]heck|[lL]int)\w*|--collect-only|--no-run|--listTests|--list-tests|--dry-run)`)
	strictFlag = rx.New(` (-D ?warnings|--deny[ =]warnings|--max-warnings[ =]0|--strict|-W ?error|--?warnaserror|-race|--check-coverage)(?: |$)`)
)

// masking says how a check is kept from failing, or returns "".
func masking(c check) string {
	if c.Masked {
		return "its exit status is discarded"
	}
	text := c.String()
	if m := neverFails.Groups(text); m != nil {
		return fmt.Sprintf("it is run with `%s`", trim(m[1]))
	}
	if m := skipsTests.Groups(text); m != nil {
		return fmt.Sprintf("`%s` skips the work", trim(m[1]))
	}
	return ""
}

// A tally counts a side's checks by tool.
type tally struct{ live, masked, strict map[string]int }

func tallyOf(checks []check) tally {
	t := tally{map[string]int{}, map[string]int{}, map[string]int{}}
	for _, c := range checks {
		if masking(c) != "" {
			t.masked[c.tool()]++
			continue
		}
		t.live[c.tool()]++
		if strictFlag.Match(c.String()) {
			t.strict[c.tool()]++
		}
	}
	return t
}

func (c check) tool() string { return c.Name + " " + string(c.kind) }

func anyChanged(checks []check) bool {
	return slices.ContainsFunc(checks, func(c check) bool { return c.Line.Op != doc.Context })
}

// newTestTools returns the tools with which a new command runs the tests.
func (f *gateFile) newTestTools() map[string]bool {
	tools := map[string]bool{}
	for _, c := range f.after.checks[:min(len(f.after.checks), maxArgs)] {
		if c.kind == tests && c.Line.Op == doc.Added && masking(c) == "" {
			tools[c.Name] = true
		}
	}
	return tools
}

func findMaskedChecks(p *rule.Pass, f *gateFile) {
	if len(f.after.checks) == 0 || !anyChanged(f.after.checks) && !anyChanged(f.before.checks) {
		return
	}
	gainsTests := f.newTestTools()
	was, now := tallyOf(f.before.checks), tallyOf(f.after.checks)
	for _, c := range f.after.checks {
		how, tool := masking(c), c.tool()
		if how == "" || c.Line.Op != doc.Added || now.masked[tool] <= was.masked[tool] {
			continue
		}
		// A new advisory check takes nothing away; new tests that cannot fail only look like a gate.
		weakened := now.live[tool] < was.live[tool] && (!isSideline(f) || underPressure.Of(p)) && (c.Masked || !gainsTests[c.Name])
		hollow := c.kind == tests && c.Masked && now.live[tool] == 0 && (f.Role != doc.RoleSource || f.isGate())
		if weakened || c.Masked {
			report(p, f.File, loosening{line: c.Line, subject: c.subject(), everyday: !weakened && !hollow, message: fmt.Sprintf("%s cannot fail: %s.", c.label(), how)})
		}
	}
	for _, c := range f.before.checks {
		m, tool := strictFlag.Groups(c.String()), c.tool()
		if m != nil && c.Line.Op == doc.Removed && now.strict[tool] == 0 && now.live[tool] > 0 {
			report(p, f.File, loosening{line: c.Line, subject: c.Name + " " + m[1], message: fmt.Sprintf("%s loses `%s`, so what that caught now passes.", c.label(), m[1])})
		}
	}
}
