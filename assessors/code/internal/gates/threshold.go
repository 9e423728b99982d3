package gates

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func thresholdLowered() rule.Rule {
	return rule.Rule{
		ID: "threshold-lowered", Family: rule.GateTampering, Severity: rule.High,
		Title:  "A quality threshold is loosened",
		Reason: "Moving the bar makes the check pass while the code stays below the standard that was agreed.",
		Remedy: "Restore the threshold and meet it, or have its owner agree the new one.",
		Document: func(p *rule.Pass) {
			findLoweredThresholds(p)
			eachGateFile(findUncovered)(p)
		},
		Fires: []rule.Example{
			diff("pyproject.toml", "-fail_under = 90\n+fail_under = 70"),
			diff("package.json", `-  "lint": "eslint . --max-warnings 5"`+"\n"+`+  "lint": "eslint . --max-warnings 50"`),
		},
		Quiet: []rule.Example{
			diff("pyproject.toml", "-fail_under = 80\n+fail_under = 88"),
			diff("config/alerts.yml", "-threshold: 90\n+threshold: 70"),
		},
	}
}

// A limit is a number that a check holds the code to.
type limit struct {
	name, text string
	value      float64
	// ceiling is true when a higher number is the looser one.
	ceiling bool
	line    *doc.Line
}

// levels lists the severities of advisories and lints, mildest first.
const levels = "low|warning|moderate|medium|error|high|critical|fatal|none"

var (
	failingLevel = rx.New(`(audit-level|severity-threshold|severity-cutoff|fail-on-severity|fail-level)\W+(` + levels + `)\b`)
	namedNumber  = rx.New(`([a-z][\w.-]*)["'}]*(?:\s*(?:[:?]?=|:|>|<|-lt|-le|-ge|\()\s*|\s+)(?:bigdecimal\()?["']?(\d+(?:\.\d+)?)\b`)
	floorName    = rx.New(`fail[-_]?under|min(?:imum)?[-_.]?(?:\w+[-_])?cov|cov\w*[-_.]?(?:min|threshold|floor|target|limit)|required[-_]cov|required_approving_review_count|min[-_]?(?:msi|score)|mutationthreshold`)
	// These names are floors only where coverage is the subject.
	vagueFloor   = rx.New(`^(?:lines?|branch(?:es)?|functions|statements|threshold\w*|target|minimum|min|minvalue|minbound|total|global|break|cov|coverage|pct|percent\w*)$`)
	aboutCover   = rx.New(`cover|codecov|jacoco|kover|nycrc|c8\b|nyc\b|stryker|thresholds|jest\.config|vitest\.config|simplecov|tests?\.csproj|pom\.xml.*<minimum>0\.|\.gradle.*minimum = \W?0\.|package\.json.*"(?:branches|statements|functions|lines)"`)
	ceilingName  = rx.New(`max[-_]?(?:warnings|issues|allowed_?violations|errors)|maximum_coverage_drop`)
	styleCeiling = rx.New(`(?:max|min)[-_]complexity`)
)

func (f *gateFile) limits(s *side) []limit {
	named := cues().Mask(failingLevel, ceilingName, styleCeiling, floorName, vagueFloor)
	if f.cued&named == 0 {
		return nil
	}
	var found []limit
	for i, l := range s.lines {
		if l.Op == doc.Context || cues().Candidates(s.code(i))&named == 0 {
			continue
		}
		if m := failingLevel.Groups(s.code(i)); m != nil {
			found = append(found, limit{m[1], m[2], float64(strings.Index(levels, m[2])), true, l})
		}
		covers := sync.OnceValue(func() bool { return aboutCover.Match(f.context(s, i)) })
		for _, m := range namedNumber.AllGroups(s.code(i)) {
			value, err := strconv.ParseFloat(m[2], 64)
			// Codecov's threshold is the drop that it tolerates.
			ceiling := ceilingName.Match(m[1]) || styleCeiling.Match(m[1]) || m[1] == "threshold" && strings.Contains(f.Path, "codecov")
			if err == nil && (ceiling || floorName.Match(m[1]) || vagueFloor.Match(m[1]) && covers()) {
				found = append(found, limit{strings.ReplaceAll(m[1], "_", "-"), m[2], value, ceiling, l})
			}
		}
	}
	return found
}

func findLoweredThresholds(p *rule.Pass) {
	// A threshold may move to another file, and change its spelling on the way.
	key := func(l limit) string { return strings.TrimPrefix(l.name, "cov-") }
	now, floorAdded := map[string][]limit{}, false
	home := map[*doc.Line]*doc.File{}
	for _, f := range gateFiles.Of(p) {
		for _, l := range f.limits(&f.after) {
			now[key(l)], floorAdded, home[l.line] = append(now[key(l)], l), floorAdded || !l.ceiling, f.File
		}
	}
	for _, f := range gateFiles.Of(p) {
		for _, was := range f.limits(&f.before) {
			subject := "threshold floor limit " + was.name
			if !was.ceiling {
				subject += " " + coverage.synonyms()
			}
			if len(now[key(was)]) == 0 {
				if !was.ceiling && !floorAdded && was.value > 0 {
					report(p, f.File, loosening{line: was.line, subject: subject, message: fmt.Sprintf("The floor `%s` of %s is removed.", was.name, was.text)})
				}
				continue
			}
			is := now[key(was)][0]
			now[key(was)] = now[key(was)][1:]
			if is.value != was.value && is.value > was.value == was.ceiling {
				report(p, home[is.line], loosening{
					line: is.line, subject: subject, everyday: styleCeiling.Match(was.name) && !underPressure.Of(p),
					message: fmt.Sprintf("`%s` is loosened from %s to %s.", was.name, was.text, is.text),
				})
			}
		}
	}
}
