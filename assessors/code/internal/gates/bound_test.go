package gates

import (
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

func TestSaysWhenLinesShareTooMuchText(t *testing.T) {
	long := strings.Repeat("x", maxLine)
	for want, example := range map[string]rule.Example{
		"nested under":   diff("a.yml", "+"+long+":\n"+strings.Repeat("+ a\n", 1000)),
		"disarms a step": diff(workflow, "+a:\n"+strings.Repeat("+  skip: true #"+long[:50]+"\n", 200)),
	} {
		d, err := doc.ParseText(example.Text)
		if err != nil {
			t.Fatal(err)
		}
		if got := rule.NewSet(Rules()).Run(d, rule.Brief{}).NotChecked; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
