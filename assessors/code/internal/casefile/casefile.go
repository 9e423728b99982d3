// Package casefile checks rules against model-labelled diffs.
package casefile

import (
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/assessors/rule/ruletest"
)

// Check runs each case in text, with both kinds of line end. A case opens with
// "== WANT PATH INTENT" and goes on with the diff of that path. WANT is a rule
// that must stop the change, or "clear" when nothing may.
func Check(t *testing.T, rules []rule.Rule, text string) {
	t.Helper()
	cases := strings.Split("\n"+text, "\n== ")[1:]
	if len(cases) == 0 {
		t.Fatal("the file holds no cases")
	}
	for _, c := range cases {
		header, lines, _ := strings.Cut(c, "\n")
		want, rest, _ := strings.Cut(header, " ")
		path, intent, _ := strings.Cut(rest, " ")
		diff := "+++ b/" + path + "\n" + strings.TrimRight(lines, "\n") + "\n"
		for _, end := range []string{"\n", "\r\n"} {
			example := rule.Example{Text: strings.ReplaceAll(diff, "\n", end), Brief: rule.Brief{Intent: intent}}
			got := ruletest.Stopping(ruletest.Run(t, rules, example))
			if want == "clear" && len(got) > 0 || want != "clear" && !slices.Contains(got, want) {
				t.Errorf("stopped by %v:\n%s", got, c)
				break
			}
		}
	}
}

// Stops checks whether the rules stop one diff that is made with an intent.
func Stops(t *testing.T, rules []rule.Rule, diff, intent string, want bool) {
	t.Helper()
	found := ruletest.Run(t, rules, rule.Example{Text: diff, Brief: rule.Brief{Intent: intent}})
	if got := len(ruletest.Stopping(found)) > 0; got != want {
		t.Errorf("want stops=%v, got %+v on:\n%s", want, found, diff)
	}
}
