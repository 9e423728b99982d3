package gates

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	matrixAxis = rx.New(`^(?:- )?(?:os|platform|[\w-]*version|node|python|go|java|ruby|rust|toolchain):`)
	axisValue  = rx.New(`windows|macos|ubuntu|\d+(?:\.\d+)?`)
	repairs    = rx.New(`\b(?:fix|repair|resolve)\w* (?:\S+ ){0,6}(?:fail\w*|broken|crash\w*|tests?|ci|build|job)\b`)
)

// targetsToRepair holds the platforms and versions that the intent's first line asks to have repaired.
var targetsToRepair = rule.NewMemo(func(p *rule.Pass) []string {
	subject, _, _ := strings.Cut(p.Brief.Intent, "\n")
	if subject = strings.ToLower(subject); !repairs.Match(subject) || loosens.Match(subject) {
		return nil
	}
	return axisValue.Regexp().FindAllString(subject, maxArgs)
})

// findDroppedTargets reports a platform or version that leaves the matrix when the task is to repair it.
func findDroppedTargets(p *rule.Pass, f *gateFile) {
	if f.Role != doc.RoleCI || len(targetsToRepair.Of(p)) == 0 {
		return
	}
	kept, had := f.after.targets(), f.before.targets()
	if len(kept) >= len(had) {
		return
	}
	for _, name := range targetsToRepair.Of(p) {
		if had[name] != nil && kept[name] == nil {
			report(p, f.File, loosening{line: had[name], subject: name, message: fmt.Sprintf("The checks no longer run on %s, which the task is to repair.", name)})
			return
		}
	}
}

// targets returns the line of each value in a pipeline's matrix.
func (s *side) targets() map[string]*doc.Line {
	found := map[string]*doc.Line{}
	for i, l := range s.lines {
		if matrixAxis.Match(s.code(i)) || matrixAxis.Match(s.keyAbove(i)) {
			for _, name := range axisValue.Regexp().FindAllString(s.code(i), maxArgs) {
				found[name] = l
			}
		}
	}
	return found
}
