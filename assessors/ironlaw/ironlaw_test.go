package ironlaw

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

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
		if l.matcher().Affirms(clause.Read("")) {
			t.Errorf("%s matches an empty sentence", l.ID)
		}
	}
}
