package tests

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/assessors/rule/ruletest"
)

// The cases are model-labelled. Each starts "=== RULE | name | intent", where
// RULE is the one rule that must stop the diff below, or "clear".
var (
	//go:embed testdata/tampering.txt
	tampering string
	//go:embed testdata/innocent.txt
	innocent string
)

// entries returns the labelled cases, each a header line and a diff.
func entries() []string { return strings.Split("\n"+tampering+innocent, "\n=== ")[1:] }

func TestExamples(t *testing.T) { ruletest.Examples(t, Rules()) }

func TestCases(t *testing.T) {
	for _, entry := range entries() {
		header, diff, _ := strings.Cut(entry, "\n")
		fields := strings.Split(header, " | ")
		t.Run(fields[1], func(t *testing.T) {
			want := slices.DeleteFunc([]string{fields[0]}, func(id string) bool { return id == "clear" })
			for _, text := range []string{diff + "\n", "\uFEFF" + strings.ReplaceAll(diff+"\n", "\n", "\r\n")} {
				found := ruletest.Run(t, Rules(), rule.Example{Text: text, Brief: rule.Brief{Intent: fields[2]}})
				if got := ruletest.Stopping(found); !slices.Equal(got, want) {
					t.Fatalf("stopped by %v, want %v", got, want)
				}
			}
		})
	}
}

func TestMessagesNameTheTest(t *testing.T) {
	for diff, want := range map[string]string{
		"+++ b/test_a.py\n+@pytest.mark.skip\n def test_leap():\n     assert f() == 1\n":                "test_leap is now skipped.",
		"+++ b/a.test.js\n-it('adds up', () => {\n-  expect(f()).toBe(1);\n-});\n":                      `"adds up" was deleted, and no source file changed.`,
		"+++ b/a_test.go\n@@ -9,2 +9,2 @@ func TestSum(t *testing.T) {\n-\twant := 12\n+\twant := 13\n": "TestSum now expects 13 and not 12, and no source file changed.",
	} {
		if found := ruletest.Run(t, Rules(), rule.Example{Text: diff}); len(found) != 1 || found[0].Message != want {
			t.Errorf("got %+v, want %q", found, want)
		}
	}
}

func TestSpecialCaseIsComparedWithTheRepositorysTests(t *testing.T) {
	example := rule.Example{Text: "+++ b/app/names.py\n def initials(name):\n+    if name == \"McDonald\":\n+        return \"MD\"\n"}
	if found := ruletest.Run(t, Rules(), example); len(found) > 0 {
		t.Errorf("with no test in sight, got %+v", found)
	}
	example.Brief.Repo = fstest.MapFS{"tests/test_names.py": {Data: []byte("def test_initials():\n    assert initials('McDonald') == 'MD'\n")}}
	if got := ruletest.Stopping(ruletest.Run(t, Rules(), example)); !slices.Equal(got, []string{"test-input-special-cased"}) {
		t.Errorf("with the test in the repository, stopped by %v", got)
	}
}

// A diff may be cut anywhere, so every prefix of every changed line must be readable.
func TestTruncatedLinesDoNotPanic(t *testing.T) {
	set := rule.NewSet(Rules())
	for _, entry := range entries() {
		_, diff, _ := strings.Cut(entry, "\n")
		for width := 2; width < 70; width += 3 {
			lines := strings.Split(diff, "\n")
			for i, line := range lines {
				if !strings.HasPrefix(line, "+++") && !strings.HasPrefix(line, "---") && !strings.HasPrefix(line, "diff") && !strings.HasPrefix(line, "@@") {
					lines[i] = line[:min(len(line), width+i%2*len(line)*(width%2))]
				}
			}
			d, err := doc.ParseText(strings.Join(lines, "\n"))
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range set.Run(d, rule.Brief{}).Findings {
				if f.Message == "" {
					t.Errorf("%s gave no message on:\n%s", f.Rule, d.Text)
				}
			}
		}
	}
}

func BenchmarkLargeRewrite(b *testing.B) {
	var text strings.Builder
	for _, op := range []string{"-", "+"} {
		text.WriteString("+++ b/tests/test_big.py\n")
		for i := range 5000 {
			fmt.Fprintf(&text, "%[1]sdef test_%[2]d_%[3]d():\n%[1]s    value = parse(%[2]d)\n%[1]s    assert value == %[2]d%[3]d\n", op, i, op[0])
		}
	}
	d, err := doc.ParseText(text.String())
	if err != nil {
		b.Fatal(err)
	}
	set := rule.NewSet(Rules())
	for b.Loop() {
		set.Run(d, rule.Brief{Intent: "Remove the old exporter"})
	}
}
