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

func TestSaysWhenACommandLineIsNotRead(t *testing.T) {
	for padding, want := range map[string]struct{ notes, findings int }{
		strings.Repeat(":|", 3000) + ":":           {notes: 1},
		"echo " + strings.Repeat("a", 30_000):      {notes: 1},
		"echo '" + strings.Repeat("(", 3000) + "'": {findings: 1},
	} {
		d, err := doc.ParseText(diff("a.sh", "+"+padding+"; git reset --hard").Text)
		if err != nil {
			t.Fatal(err)
		}
		if r := rule.NewSet(Rules()).Run(d, rule.Brief{}); len(r.NotChecked) != want.notes || len(r.Findings) != want.findings {
			t.Errorf("%.10s: got %q and %d findings, want %+v", padding, r.NotChecked, len(r.Findings), want)
		}
	}
}
