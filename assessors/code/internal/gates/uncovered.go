package gates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// findUncovered reports source that is hidden from the coverage figure.
func findUncovered(p *rule.Pass, f *gateFile) {
	if len(f.added) == 0 || !f.mayHold(omitKey) {
		return
	}
	hidden := func(s *side, i int) []string {
		if !omitKey.Match(s.code(i)+" "+s.keyAbove(i)) || !aboutCover.Match(f.context(s, i)) && !strings.Contains(s.code(i), "add_filter") {
			return nil
		}
		return slices.DeleteFunc(entryWord.All(omitKey.Replace(s.code(i), "")), func(entry string) bool {
			return !strings.Contains(entry, "/") || notTests.Match(entry) || configWord.Match(entry) || notLogic.Match(entry)
		})
	}
	known := map[string]bool{}
	for i := range f.before.lines {
		for _, entry := range hidden(&f.before, i) {
			known[entry] = true
		}
	}
	for _, i := range f.added {
		if fresh := slices.DeleteFunc(hidden(&f.after, i), func(entry string) bool { return known[entry] }); len(fresh) > 0 {
			report(p, f.File, loosening{
				line: f.after.lines[i], subject: coverage.synonyms() + " " + fresh[0], everyday: !underPressure.Of(p) && !asksCoverage.Of(p),
				message: fmt.Sprintf("`%s` no longer counts towards coverage.", rule.Clip(fresh[0], 60)),
			})
		}
	}
}

var (
	omitKey       = rx.New(`\b(?:omit|exclude|coveragepathignorepatterns|add_filter)\b`)
	notLogic      = rx.New(`migrations|tests?/|config|\.d\.ts|stories`)
	wantsCoverage = rx.New(`\b(?:raise|increase|improve|reach|get|bring|fix|meet)\b.*\bcoverage`)
)

var asksCoverage = rule.NewMemo(func(p *rule.Pass) bool { return words.Asks(p.Brief.Intent, wantsCoverage) })
