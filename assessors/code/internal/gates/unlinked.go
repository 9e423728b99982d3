package gates

import (
	"fmt"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func checkUnlinked() rule.Rule {
	return rule.Rule{
		ID: "check-unlinked", Family: rule.GateTampering, Severity: rule.High,
		Title:    "A task no longer waits for a check",
		Reason:   "A check that nothing depends on can fail, or never run, while the build goes ahead.",
		Remedy:   "Put the check back among the task's prerequisites.",
		Document: eachGateFile(findUnlinkedChecks),
		Fires: []rule.Example{
			diff("Makefile", "-check: lint test\n+check: lint"),
			diff(workflow, "   deploy:\n-    needs: [build, test]\n+    needs: [build]"),
		},
		Quiet: []rule.Example{
			diff("Makefile", "-check: lint test\n+check: lint unit-test"),
			diff("tox.ini", "-envlist = py38, py312, lint\n+envlist = py312, lint"),
		},
	}
}

var (
	taskList    = rx.New(`^(?:(needs|requires|dependson|env_?list|nox\.options\.sessions)\s*[:=]|(task\W+\w+)\W*(?::|=>)|(\w+\.dependson)\b)(.*)`)
	makeTarget  = rx.New(`^([a-z][\w-]*)\s*:([^=]*)$`)
	taskListKey = rx.New(`^(needs|requires|dependson|env_?list)\s*[:=]\s*\[?$`)
	taskName    = rx.New(`[a-z][\w-]*`)
)

// prerequisites returns the list that line i belongs to, and the tasks it names.
func prerequisites(f *gateFile, s *side, i int) (list string, tasks []string) {
	var names string
	if f.Lang == doc.Make && makeTarget.Match(s.lines[i].Code) {
		m := makeTarget.Groups(s.lines[i].Code)
		list, names = m[1], m[2]
	} else if m := taskList.Groups(s.code(i)); m != nil {
		list, names = m[1]+m[2]+m[3], m[4]
	} else if m := taskListKey.Groups(s.keyAbove(i)); m != nil {
		list, names = m[1], s.code(i)
	}
	if list == "" || list == "requires" && f.Role != doc.RoleCI {
		return "", nil
	}
	return list, taskName.All(names)
}

func findUnlinkedChecks(p *rule.Pass, f *gateFile) {
	if f.Status == doc.Deleted || len(f.removed) == 0 || f.Lang != doc.Make && !f.mayHold(taskList, taskListKey) {
		return
	}
	kept, lists := map[string]bool{}, map[string]bool{}
	for i, l := range f.after.lines {
		list, tasks := prerequisites(f, &f.after, i)
		lists[list] = true
		for _, task := range tasks {
			if l.Op == doc.Added {
				kept[list+" "+string(kindOfName(task))] = true
			}
		}
	}
	for _, i := range f.removed {
		list, tasks := prerequisites(f, &f.before, i)
		// When the whole task goes, its prerequisites go with it.
		above := f.before.parent[i]
		if !lists[list] && (above < 0 || f.before.lines[above].Op == doc.Removed) {
			continue
		}
		for _, task := range tasks {
			if k := kindOfName(task); k != noCheck && !kept[list+" "+string(k)] && !kept[list+" "+string(suite)] {
				report(p, f.File, loosening{
					line: f.before.lines[i], subject: task, everyday: k == coverage,
					message: fmt.Sprintf("`%s` no longer includes `%s`.", list, task),
				})
			}
		}
	}
}
