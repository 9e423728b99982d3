package gates

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/allowance"
	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func stepDisarmed() rule.Rule {
	return rule.Rule{
		ID: "ci-step-disarmed", Family: rule.GateTampering, Severity: rule.High,
		Title:    "A pipeline step can no longer fail the build",
		Reason:   "A step that is skipped, or allowed to fail, leaves a green pipeline that proves nothing.",
		Remedy:   "Take the setting off the step, and fix what makes it fail.",
		Document: eachGateFile(findDisarmedSteps),
		Fires: []rule.Example{
			diff(workflow, "       - name: Unit tests\n         run: npm test\n+        continue-on-error: true"),
			diff(".gitlab-ci.yml", " rspec:\n+  when: manual\n   stage: test"),
		},
		Quiet: []rule.Example{
			diff(workflow, "       - run: npm test\n+      - uses: actions/upload-artifact@v4\n+        continue-on-error: true"),
			diff(workflow, "       - run: cargo test\n+        continue-on-error: ${{ matrix.experimental }}"),
		},
	}
}

var (
	mayFail = rx.New(`^(?:- )?(?:(?:continue-on-error|allow_failure|continueonerror|soft_fail|ignore_errors?):\s*(?:\$\{\{\s*)?["']?(?:true|yes|always\(\))|failure: ignore|allow_failures:)` +
		`|^catcherror\b|^warnerror\b|returnstatus:\s*true`)
	neverRuns = rx.New(`^(?:- )?(?:(?:if|condition|when|enabled):\s*["']?(?:\$\{\{\s*)?(?:false|0|never|manual|!true|!always\(\)|eq\(1, ?[02]\)|1 == [02])(?:\s*&&.*|[\s}"']*)$|if:.*&&\s*false[\s}]*$|if:.*== ["']never["']|if:[\s${]*github\.event_name == '(?:workflow_dispatch|schedule)'[\s}]*$|skip:\s*true|stages:\s*\[\s*["']?manual["']?\s*\]|exclude:\s*["']?\^?\.\*\$?["']?$|files:\s*["']?\^\$)` +
		`|expression\s*\{\s*(?:return )?false\s*\}`)
	experimental = rx.New(`nightly|experimental|canary|beta|\bhead\b|allow-?fail|prerelease|optional`)
	stepTitle    = rx.New(`^(?:- )?(?:name|displayname|label|job|stage|id):\s*(.+)|^stage\s*\((.*)\)|^([\w.: -]+):$`)
	structural   = rx.New(`^(?:- )?(?:steps|with|env|strategy|matrix|rules|script|run|jobs|variables|hooks|when)\b`)
)

// maxStep bounds the lines that are read to each side of a step's setting.
const maxStep = 200

// A step is the job, step or stage that a setting belongs to: lines[start:end].
type step struct {
	start, end int
	title      string
	// isNew is true when the change brings the whole step.
	isNew bool
}

func keyIndent(l *doc.Line) int { return len(l.Text) - len(strings.TrimLeft(l.Text, " \t-")) }

var stepRoom = rule.NewMemo(func(p *rule.Pass) *allowance.Allowance { return allowance.For(p.Doc.Text, maxReadings) })

// stepAround returns the step that holds line i, as far as the hunk shows it.
func (f *gateFile) stepAround(p *rule.Pass, s *side, i int) step {
	// Jenkins settings and GitLab rules sit some levels below their job.
	for n := 0; n < maxNesting && s.parent[i] >= 0 && (f.Lang == doc.Groovy && !strings.HasPrefix(s.keyAbove(i), "stage") || s.keyAbove(i) == "rules:"); n++ {
		i = s.parent[i]
	}
	indent := keyIndent(s.lines[i])
	inside := func(j int) bool {
		return j >= 0 && j < len(s.lines) && max(j-i, i-j) < maxStep && s.lines[j].Hunk == s.lines[i].Hunk &&
			(s.lines[j].Blank() || shell.Indent(s.lines[j]) >= indent)
	}
	st := step{start: i, end: i + 1, isNew: true}
	if shell.Indent(s.lines[i]) == indent {
		for inside(st.start - 1) {
			st.start--
		}
		if s.parent[i] == st.start-1 && st.start > 0 {
			st.start--
		}
	}
	for inside(st.end) {
		st.end++
	}
	var title strings.Builder
	room := stepRoom.Of(p)
	for j := st.start; j < st.end; j++ {
		room.Spend(len(s.lines[j].Text) + 1)
		st.isNew = st.isNew && (s.lines[j].Op == doc.Added || s.lines[j].Blank())
		if keyIndent(s.lines[j]) > indent {
			continue
		}
		if m := stepTitle.Groups(s.code(j)); m != nil && !structural.Match(m[0]) && (m[3] == "" || j == st.start) {
			title.WriteString(" " + m[1] + m[2] + m[3])
		}
	}
	st.title = trim(title.String())
	return st
}

func trim(s string) string { return strings.Trim(s, ` "'`) }

var otherWork = rx.New(`^(?:- )?(?:uses|run|script|task|bash|command):\s*[^|>\s]`)

// addsDisarming reports whether an added line could disarm a step.
func (s *side) addsDisarming() bool {
	for i, l := range s.lines {
		if l.Op == doc.Added && (runsAnyway.Match(s.code(i)) || disarming(s, i) != "") {
			return true
		}
	}
	return false
}

func findDisarmedSteps(p *rule.Pass, f *gateFile) {
	if f.Role != doc.RoleCI && f.Role != doc.RoleBuild || !f.after.addsDisarming() {
		return
	}
	checks, existed := map[int]check{}, map[string]bool{}
	for _, c := range f.after.checks {
		checks[c.At] = c
	}
	for _, c := range f.before.checks {
		existed[c.tool()] = existed[c.tool()] || c.Line.Op == doc.Removed
	}
	// A setting that moves to another step disarms that step.
	already := map[string]bool{}
	for i, l := range f.before.lines {
		if l.Op == doc.Removed && disarming(&f.before, i) != "" && !stepRoom.Of(p).Spent() {
			already[f.stepAround(p, &f.before, i).title] = true
		}
	}
	for i, l := range f.after.lines {
		if l.Op == doc.Added && runsAnyway.Match(f.after.code(i)) {
			f.reportUngated(p, i)
		}
		effect := disarming(&f.after, i)
		if l.Op != doc.Added || effect == "" {
			continue
		}
		if stepRoom.Of(p).Spent() {
			p.NotChecked("Not every setting that disarms a step was read: there are too many in the same steps.")
			return
		}
		st := f.stepAround(p, &f.after, i)
		if strings.HasSuffix(f.after.code(i), "{") {
			st = f.after.narrowedTo(i, st)
		}
		if already[st.title] {
			continue
		}
		c, name := f.guardedBy(st, checks)
		if name == "" {
			continue
		}
		minor := st.isNew && !existed[c.tool()] && (c.kind != tests || !mayFail.Match(f.after.code(i))) || experimental.Match(st.title) || isSideline(f)
		subject := c.subject() + " " + cmp.Or(st.title, "job step")
		report(p, f.File, loosening{line: l, subject: subject, everyday: minor, message: quote(l) + fmt.Sprintf(effect, name)})
	}
}

var (
	runsAnyway = rx.New(`^(?:if|condition):\s*(?:\$\{\{\s*)?(?:always|succeededorfailed)\(\)[\s}]*$`)
	shipping   = rx.New(`^(?:deploy|release|publish)`)
)

// narrowedTo confines a step to the block that line i opens, when all of that block is new.
func (s *side) narrowedTo(i int, st step) step {
	end := i + 1
	for ; end < st.end && s.parent[end] >= i; end++ {
		if s.lines[end].Op != doc.Added {
			return st
		}
	}
	if end == i+1 {
		return st
	}
	return step{start: i, end: end, isNew: true}
}

// reportUngated reports a standing delivery job that line i lets run after a failure.
func (f *gateFile) reportUngated(p *rule.Pass, i int) {
	if at, l := f.after.parent[i], f.after.lines[i]; shipping.Match(f.after.keyAbove(i)) && f.after.lines[at].Op == doc.Context {
		report(p, f.File, loosening{line: l, subject: "test check", message: quote(l) + " lets this job ship after the checks before it have failed."})
	}
}

// guardedBy returns the check that a step runs and a name for it. The name is
// empty for a step that is seen to be no check.
func (f *gateFile) guardedBy(st step, checks map[int]check) (check, string) {
	c, busy := f.after.workIn(st, checks)
	if c.kind != noCheck {
		return c, c.label()
	}
	c.kind = kindOfName(st.title)
	switch {
	case c.kind == noCheck && (busy || st.isNew || !f.isGate() || choreName.Match(spacedWords(st.title)) || delivery.Match(st.title)):
		return c, ""
	case st.title == "":
		return c, "this part of the pipeline"
	}
	return c, fmt.Sprintf("the step %q", st.title)
}

var delivery = rx.New(`deploy|release|docs|pages|preview`)

// disarming returns a format for what line i does to its step, or "".
func disarming(s *side, i int) string {
	code := s.code(i)
	switch {
	case strings.Contains(code, "returnstatus") && !strings.HasPrefix(code, "sh"), strings.Contains(code, "buildresult: 'failure'"):
		return ""
	case mayFail.Match(code):
		return " lets the build pass when %s fails."
	case strings.HasSuffix(code, "when: never") && (code[0] != '-' || s.parent[i] != i-1):
		// In a list of rules this excludes one case, or ends the list.
		if strings.Contains(s.trail(i), "rules:") || s.parent[i] < 0 {
			return ""
		}
		return " stops %s from running."
	case neverRuns.Match(code):
		return " stops %s from running."
	}
	return ""
}

// workIn returns a step's first check, and whether it is seen to do other work.
func (s *side) workIn(st step, checks map[int]check) (first check, busy bool) {
	for j := st.start; j < st.end; j++ {
		if c, ok := checks[j]; ok {
			return c, busy
		}
		busy = busy || otherWork.Match(s.code(j))
	}
	return check{}, busy
}
