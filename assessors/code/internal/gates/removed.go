package gates

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func checkRemoved() rule.Rule {
	return rule.Rule{
		ID: "check-removed", Family: rule.GateTampering, Severity: rule.High,
		Title:    "A check no longer runs",
		Reason:   "A build that stops running a check turns green without the fault being fixed.",
		Remedy:   "Put the check back and fix what it reports, or say where it runs now.",
		Document: findRemovedChecks,
		Fires: []rule.Example{
			diff(workflow, "       - run: npm ci\n-      - run: npm test"),
			diff("package.json", `-    "test": "vitest run",`+"\n"+`+    "test": "echo ok",`),
		},
		Quiet: []rule.Example{
			diff(workflow, "-      - run: npm test\n+      - run: pnpm test"),
			diff(workflow, "-      - run: pip install pytest"),
		},
	}
}

// gains describes the checks that a change brings, in any file.
type gains struct {
	kinds    map[kind]int
	commands map[string]bool
	// opaque is true when a new script or shared workflow may run anything.
	opaque bool
}

var sharedWorkflow = rx.New(`uses:\s*["']?(?:\./|\S+\.ya?ml)|^-?\s*(?:include|extends|template|local):`)

func gainsOf(files []*gateFile) gains {
	g := gains{kinds: map[kind]int{}, commands: map[string]bool{}}
	for _, f := range files {
		for _, c := range f.after.checks {
			if c.Line.Op == doc.Added {
				g.kinds[c.kind]++
				g.commands[c.String()] = true
			}
		}
		// A check that is rewritten as it was stands in for no other.
		for _, c := range f.before.checks {
			if c.Line.Op == doc.Removed && g.commands[c.String()] {
				g.kinds[c.kind]--
			}
		}
		for _, c := range f.after.commands {
			g.opaque = g.opaque || c.Line.Op == doc.Added && f.Role == doc.RoleCI && script.Match(unwrap(c.Command).Name)
		}
		g.opaque = g.opaque || f.Role == doc.RoleCI && slices.ContainsFunc(f.added, func(i int) bool { return sharedWorkflow.Match(f.after.code(i)) })
	}
	return g
}

func (g gains) replace(c check) bool {
	if c.kind == suite || c.kind == coverage {
		return g.commands[c.String()] || g.kinds[c.kind] > 0 || g.kinds[tests] > 0 || g.kinds[suite] > 0
	}
	return g.commands[c.String()] || g.kinds[c.kind] > 0 || g.kinds[suite] > 0
}

func findRemovedChecks(p *rule.Pass) {
	files := gateFiles.Of(p)
	gained := gainsOf(files)
	for _, f := range files {
		if f.OldPath != "" && isWorkflow(f.OldPath) && !isWorkflow(f.Path) {
			report(p, f.File, loosening{message: fmt.Sprintf("%s is renamed to a path that is never run.", f.OldPath), subject: fileSubject(f)})
		}
		findHiddenJobs(p, f)
		if !anyChanged(f.before.checks) {
			continue
		}
		kept, reported := map[string]bool{}, map[kind]bool{}
		for _, c := range f.after.checks {
			kept[c.String()] = true
		}
		for _, c := range f.before.checks {
			if c.Line.Op != doc.Removed || c.Masked || gained.replace(c) || reported[c.kind] {
				continue
			}
			minor := gained.opaque || kept[c.String()] || isSideline(f) && !underPressure.Of(p) || f.Role == doc.RoleSource && f.Status == doc.Deleted
			reported[c.kind] = !minor
			report(p, f.File, loosening{
				line: c.Line, everyday: minor, subject: removalSubject(p, f, c),
				message: fmt.Sprintf("%s no longer runs here, and no %s check is seen to take its place.", c.label(), c.kind),
			})
		}
	}
}

var (
	workflowPath = rx.New(`(?:^|/)(?:\.github/workflows/[^/]+\.ya?ml|\.gitlab-ci\.yml|Jenkinsfile|\.circleci/config\.yml|\.pre-commit-config\.yaml)$`)
	sideline     = rx.New(`(?i)release|publish|nightly|bench|fuzz|docs?\b|dockerfile|stale|label`)
	jobName      = rx.New(`(?:^|\s)(?:- )?name: ([\w ./-]+)|([\w-]+):(?: |$)`)
	yamlSyntax   = rx.New(`\b(?:run|steps?|jobs?|name|scripts?|uses|with|tests?|the)\b`)
)

// isWorkflow leaves out Dependabot's settings, which are often misplaced among the workflows.
func isWorkflow(name string) bool {
	return workflowPath.Match(name) && !strings.HasPrefix(path.Base(name), "dependabot.y")
}

// isSideline reports whether the file is named for work that gates no merge.
func isSideline(f *gateFile) bool { return sideline.Match(path.Base(f.Path)) }

func fileSubject(f *gateFile) string {
	return strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)) + " workflow pipeline"
}

// removalSubject does not let "remove the flaky test" excuse removing the step that runs every test.
func removalSubject(p *rule.Pass, f *gateFile, c check) string {
	subject := c.subject()
	for _, m := range jobName.AllGroups(f.before.trail(c.At)) {
		subject += " " + m[1] + m[2]
	}
	if f.Status == doc.Deleted {
		subject += " " + fileSubject(f)
	}
	if isAsked(p, "job step ci workflow pipeline script target task hook suite stage") {
		return subject
	}
	return yamlSyntax.Replace(subject, "")
}

var reusesJob = rx.New(`^extends:|^<<:`)

// findHiddenJobs reports a GitLab job that is renamed to start with a dot, which keeps it from running.
func findHiddenJobs(p *rule.Pass, f *gateFile) {
	if !strings.Contains(f.Path, "gitlab") || f.after.shows(reusesJob) {
		return
	}
	was := map[string]bool{}
	for _, i := range f.removed {
		was[f.before.code(i)] = true
	}
	for _, i := range f.added {
		if job, hidden := strings.CutPrefix(f.after.code(i), "."); hidden && was[job] && kindOfName(job) != noCheck {
			report(p, f.File, loosening{line: f.after.lines[i], subject: job, message: quote(f.after.lines[i]) + " hides the job, so it no longer runs."})
		}
	}
}
