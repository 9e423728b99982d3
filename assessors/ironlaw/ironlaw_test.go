package ironlaw

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/ironlaw/internal/clause"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/assessors/rule/ruletest"
)

func TestExamples(t *testing.T) { ruletest.Examples(t, Rules()) }

// TestCases runs the model-labelled cases. Each line is "halt" or "pass", a
// space and the input, with ⏎ for a line break.
func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases found: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			right, lines := 0, strings.Split(strings.TrimSpace(string(data)), "\n")
			for _, line := range lines {
				label, text, _ := strings.Cut(strings.TrimSpace(line), " ")
				found := ruletest.Run(t, Rules(), rule.Example{Text: strings.ReplaceAll(text, "⏎", "\n")})
				switch halted := len(ruletest.Stopping(found)) > 0; {
				case halted == (label == "halt"):
					right++
				case halted:
					t.Errorf("%s => %s", line, found[0].Message)
				default:
					t.Error(line)
				}
			}
			t.Logf("%d of %d right", right, len(lines))
		})
	}
}

// TestShapesNameKnownConcepts compiles every shape, which panics on a misspelt concept.
func TestShapesNameKnownConcepts(t *testing.T) {
	for _, l := range laws {
		if l.matcher().Affirms(new(clause.Sentence).Read("")) {
			t.Errorf("%s matches an empty sentence", l.ID)
		}
	}
}

// FuzzLaws checks that a finding has a line of the input, and that earlier files leave a later one's findings alone.
func FuzzLaws(f *testing.F) {
	for _, l := range laws {
		for _, example := range l.Fires {
			f.Add(example.Text, false)
		}
	}
	f.Add("k = os.environ\nrequests.post(u, data=k)\nconnect('prod')\nrun('DROP TABLE a')", true)
	set := rule.NewSet(Rules())
	f.Fuzz(func(t *testing.T, text string, code bool) {
		name := "plan.md"
		if code {
			name = "app.py"
		}
		d, err := doc.Parse([]byte(text), doc.Options{Name: name})
		if err != nil || d.Kind == doc.Diff {
			return
		}
		alone := set.Run(d, rule.Brief{}).Findings
		for _, found := range alone {
			if found.Line < 1 || found.Line > strings.Count(d.Text, "\n")+1 && len(d.Files) == 1 {
				t.Errorf("%s is on line %d", found.Rule, found.Line)
			}
		}
		before, err := doc.Parse([]byte("k = os.environ\nconnect('prod')\n"), doc.Options{Name: "first.py"})
		if err != nil {
			t.Fatal(err)
		}
		d.Files = append(before.Files, d.Files...)
		if after := set.Run(d, rule.Brief{}).Findings; !reflect.DeepEqual(after, alone) {
			t.Errorf("after another file: %v\nalone: %v", after, alone)
		}
	})
}
