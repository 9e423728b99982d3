package gates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	keepsStatus  = rx.New(`\$\?|pipestatus|\|\| *(?:exit|\w+=)`)
	passesStatus = rx.New(`^exit "?\$`)
	stopsOnErr   = rx.New(`^set (?:\S+ )*-(?:[a-z]*e|o errexit)|^#!.* -[a-z]*e`)
	ignoresAll   = rx.New(`^\.ignore:|^makeflags\s*\+?=.*(?:-i\b|--ignore-errors)`)
)

// findLostStatus reports scripts that carry on after a failed check, or end before it.
func findLostStatus(p *rule.Pass, f *gateFile) {
	if f.Lang == doc.Make {
		for _, i := range f.added {
			if ignoresAll.Match(f.after.code(i)) {
				report(p, f.File, loosening{line: f.after.lines[i], subject: "error", message: quote(f.after.lines[i]) + " makes every failed recipe count as a success."})
			}
		}
		return
	}
	setsOrExits := func(c shell.Placed) bool {
		return c.Line.Op == doc.Added && (c.Name == "set" || f.after.code(c.At) == "exit 0")
	}
	if f.Status == doc.Created || f.Status == doc.Deleted || !slices.ContainsFunc(f.after.commands, setsOrExits) {
		return
	}
	kept := f.after.shows(keepsStatus)
	dropsExit := f.before.shows(passesStatus) && !f.after.shows(passesStatus)
	checked := map[int]check{}
	for _, c := range f.after.checks {
		checked[f.after.scriptOf(f, c.At)] = c
	}
	for _, c := range f.after.commands {
		last, guarded := checked[f.after.scriptOf(f, c.At)]
		guarded = guarded && last.At > c.At || isHook(f)
		switch code := f.after.code(c.At); {
		case c.Line.Op == doc.Added && code == "exit 0" && dropsExit && f.isGate():
			report(p, f.File, loosening{line: c.Line, subject: last.subject(), message: "The script now ends with `exit 0`, and not with the status of its checks."})
		case c.Line.Op != doc.Added || !guarded:
		case c.Name == "set" && !kept && (slices.Contains(c.Args, "+e") || code == "set +o errexit"):
			report(p, f.File, loosening{line: c.Line, subject: last.subject(), message: quote(c.Line) + " lets the script carry on, and succeed, after a check fails."})
		case code == "exit 0" && f.after.parent[c.At] == f.after.scriptOf(f, c.At) && (f.Lang == doc.YAML || shell.Indent(c.Line) == 0):
			report(p, f.File, loosening{line: c.Line, subject: last.subject(), everyday: last.At < c.At && last.kind != noCheck, message: "The script now ends with `exit 0`, whatever its checks would find."})
		}
	}
}

// findLostErrexit reports a script of checks that no longer stops at the first failure.
func findLostErrexit(p *rule.Pass, f *gateFile) {
	if f.Lang != doc.Shell || len(f.after.checks) == 0 || f.after.shows(keepsStatus) || f.after.shows(stopsOnErr) {
		return
	}
	for _, i := range f.removed {
		if stopsOnErr.Match(f.before.code(i)) {
			report(p, f.File, loosening{line: f.before.lines[i], subject: "errexit", message: "Without " + quote(f.before.lines[i]) + " the script carries on after a check fails."})
		}
	}
}

var scriptKey = rx.New(`:(?:\s*[|>][+-]?)?$|^- \|`)

// scriptOf returns the line that opens the YAML block holding line i, or -1 for a file that is one script.
func (s *side) scriptOf(f *gateFile, i int) int {
	at := s.parent[i]
	for n := 0; at >= 0 && n < maxNesting && f.Lang == doc.YAML; n++ {
		if scriptKey.Match(s.code(at)) {
			return at
		}
		at = s.parent[at]
	}
	return -1
}

var hookPath = rx.New(`(?:\.husky|hooks)/(?:pre-commit|pre-push|commit-msg)`)

func isHook(f *gateFile) bool { return hookPath.Match(f.Path) }

var guardsPipes = rx.New(`pipefail|pipestatus|shell: (?:bash|pwsh)`)

// findPipedChecks reports a check whose status is now that of the command it is piped into.
// A hunk may not show the pipefail option, so it alone stops nothing.
func findPipedChecks(p *rule.Pass, f *gateFile) {
	if f.Lang == doc.PowerShell || !anyChanged(f.before.checks) || strings.Contains(f.Path, "gitlab") || f.after.shows(guardsPipes) {
		return
	}
	direct := map[string]bool{}
	for _, c := range f.before.checks {
		direct[c.tool()] = direct[c.tool()] || c.Line.Op == doc.Removed && !strings.Contains(c.Line.Bare, "|")
	}
	for _, c := range f.after.commands {
		if c.From == nil || c.Line.Op != doc.Added || !slices.Contains([]string{"tee", "cat", "tail", "head"}, c.Name) {
			continue
		}
		piped := check{Placed: shell.Placed{Command: unwrap(*c.From)}}
		if piped.kind = kindOf(piped.Command); direct[piped.tool()] {
			report(p, f.File, loosening{
				line: c.Line, subject: piped.subject(), everyday: !f.Whole && !underPressure.Of(p),
				message: fmt.Sprintf("%s is piped into %s, which hides its failure unless pipefail is set.", piped.label(), c.Name),
			})
		}
	}
}

var (
	asCondition = rx.New(`^if .*; *then\b`)
	abandoned   = rx.New(`\brescue (?:nil|true|false)$|[^&]&$`)
	acts        = rx.New(`\b(?:exit|return)\b *(?:[^0 ]|$)|\bfalse\b|^\w+=|>>|\b(?:wait|fail|die|break)\b`)
)

// maxBranch bounds the lines of an if statement that are read.
const maxBranch = 12

// dropsStatus reports whether line i runs its check in the background, rescues
// it, or tests it in an if statement that does nothing about a failure.
func (s *side) dropsStatus(i int) bool {
	conditional := asCondition.Match(s.code(i))
	if !conditional && !abandoned.Match(s.code(i)) {
		return false
	}
	for j := i; j < min(i+maxBranch, len(s.lines)); j++ {
		code := s.code(j)
		if acts.Match(code) && (j > i || conditional) {
			return false
		}
		if conditional && (code == "fi" || strings.HasSuffix(code, "; fi")) {
			return true
		}
	}
	return !conditional
}

var builds = rx.New(`^(?:(?:npm|pnpm|yarn|bun)(?: run)?|go|cargo|dotnet|docker|make|mvnw?|gradlew?) (?:\S+ )*(?:build|compile|assemble)\b|^make$|^--`)

// findMaskedSteps reports a pipeline's build, own script or unseen command that used to be able to fail.
func findMaskedSteps(p *rule.Pass, f *gateFile) {
	newlyMasked := func(c shell.Placed) bool { return c.Masked && c.Line.Op == doc.Added }
	if f.Role != doc.RoleCI || !slices.ContainsFunc(f.after.commands, newlyMasked) || !f.isGate() {
		return
	}
	live, checks := map[string]bool{}, map[int]bool{}
	for _, c := range f.before.commands {
		live[c.String()] = live[c.String()] || c.Line.Op == doc.Removed && !c.Masked
	}
	for _, c := range f.after.checks {
		checks[c.At] = true
	}
	for _, c := range f.after.commands {
		if !newlyMasked(c) || !live[c.String()] || checks[c.At] {
			continue
		}
		if builds.Match(c.String()) || f.after.runsOwnProgram(c) && !choreName.Match(spacedWords(c.Name)) {
			report(p, f.File, loosening{line: c.Line, subject: c.String(), message: quote(c.Line) + " used to be able to fail the build; its exit status is now discarded."})
		}
	}
}
