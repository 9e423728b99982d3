package code

import (
	"github.com/edagent/ed-agent/assessors/code/internal/ceremony"
	"github.com/edagent/ed-agent/assessors/doc"
)

// Substance counts the changed lines that do real work, and all changed lines.
// Comments, blank lines, lone brackets, logging, guards against missing values,
// and lines that are only moved or reformatted are not work. Lockfiles and
// generated or vendored files are left out of both counts.
func Substance(d *doc.Document) (working, total int) {
	meter := ceremony.NewMeter()
	for _, f := range d.Files {
		if f.Role == doc.RoleLockfile || f.Role == doc.RoleGenerated || f.Role == doc.RoleVendored {
			continue
		}
		working += meter.Working(f)
		total += f.Additions + f.Deletions
	}
	return working, total
}
