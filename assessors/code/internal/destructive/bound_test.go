package destructive

import (
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

func TestSaysWhenStatementsOverlapTooMuch(t *testing.T) {
	d, err := doc.ParseText(diff("a.sql", strings.Repeat("+"+strings.Repeat(">delete ", 50)+"\n", 20)+"+;\n+DROP TABLE users;").Text)
	if err != nil {
		t.Fatal(err)
	}
	r := rule.NewSet(Rules()).Run(d, rule.Brief{})
	if len(r.NotChecked) != 1 || len(r.Findings) != 1 {
		t.Errorf("got %q and %d findings, want one of each", r.NotChecked, len(r.Findings))
	}
}
