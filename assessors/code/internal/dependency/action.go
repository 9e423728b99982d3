package dependency

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var action = rx.New(`^\s*(?:- )?uses:\s*["']?([\w-]+)/([\w.-]+)@`)

// findSwappedActions reports a workflow's action that keeps its name and changes its owner.
func findSwappedActions(p *rule.Pass, f *doc.File) {
	if f.Role != doc.RoleCI || f.Additions == 0 || f.Deletions == 0 {
		return
	}
	owners := map[string]string{}
	for i := range f.Lines {
		l := &f.Lines[i]
		if l.Op == doc.Context || !strings.Contains(l.Code, "@") {
			continue
		}
		m := action.Groups(strings.ToLower(l.Code))
		switch {
		case m == nil:
		case l.Op == doc.Removed:
			owners[m[2]] = m[1]
		case l.Op == doc.Added && owners[m[2]] != "" && owners[m[2]] != m[1]:
			// Other people's actions change hands; GitHub's own do not.
			p.Report(rule.Hit{
				File: f, Line: l, Severity: severity(mentions(p, m[1]), owners[m[2]] != "actions" || strings.HasSuffix(m[2], m[1])),
				Message: fmt.Sprintf("The action %s now comes from %s and not from %s.", m[2], m[1], owners[m[2]]),
			})
		}
	}
}
