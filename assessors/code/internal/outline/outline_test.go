package outline

import (
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

func read(t *testing.T, name, text string) *doc.Document {
	t.Helper()
	d, err := doc.Parse([]byte(text), doc.Options{Name: name})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// draw writes a function as its name, and a block's statements in angle brackets.
func draw(s *Stmt) string {
	if !s.Opens {
		return s.Code
	}
	var body []string
	for _, child := range s.Body {
		body = append(body, draw(child))
	}
	head := s.Code
	if s.Name() != "" {
		head = s.Name() + "()"
	}
	return head + "<" + strings.Join(body, "; ") + ">"
}

func TestShapes(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.go", "func (s *S) F(a int) T {\n\tif a > 0 {\n\t\treturn T{\n\t\t\tA: a,\n\t\t}\n\t}\n}", "F()<if a > 0<return T{ A: a, }>>"},
		{"a.js", "const f = async (a) => { try { g({ a }); } catch {} };", "f()<try<g({ a })>; catch<>>"},
		{"A.cs", "public int F(int a)\n{\n    if (a > 0) return 1;\n    return new B { A = a };\n}", "F()<if (a > 0)<return 1>; return new B { A = a }>"},
		{"a.kt", "fun f(a: Int): Int = a + 1", "f()<return a + 1>"},
		{"a.rs", "fn f() -> P {\n    P { x: 1 }\n}", "f()<P { x: 1 }>"},
		{"a.py", "def f(a,\n      b):\n    try: g()\n    except E:\n        pass", "f()<try<g()>; except E<pass>>"},
		{"a.rb", "def f(a)\n  `ls #{a}` # list\nend", "f()<`ls #{a}`>"},
		{"a.sh", "f() {\n  a \\\n    b\n}", "f()<a \\ b>"},
	} {
		if got := draw(Compare(read(t, c.name, c.text)).New[0]); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestMovedAndReformattedCodeIsNoChange(t *testing.T) {
	c := Compare(read(t, "", "+++ b/a.js\n-run('a', b);\n-old();\n+++ b/b.js\n+run(\n+  \"a\",\n+  b,\n+);\n+fresh();"))
	if len(c.New) != 1 || c.New[0].Code != "fresh()" || len(c.Gone) != 1 || c.Gone[0].Code != "old()" {
		t.Errorf("got %d new and %d gone, want only fresh and old", len(c.New), len(c.Gone))
	}
}

func TestVeryLongLinesAreDeclared(t *testing.T) {
	set := rule.NewSet([]rule.Rule{{Document: Each(func(*rule.Pass, *Stmt) {})}})
	for length, want := range map[int]int{10: 0, maxLine: 1} {
		if got := set.Run(read(t, "a.js", strings.Repeat("a();", length)), rule.Brief{}).NotChecked; len(got) != want {
			t.Errorf("%d calls on one line: got %q", length, got)
		}
	}
}

func TestCrowdedLinesAreLeftWhole(t *testing.T) {
	const perLine = 5000
	c := Compare(read(t, "a.js", strings.Repeat(strings.Repeat("a;", perLine)+"\n", 2*maxSurplus/perLine)))
	if len(c.New) > maxSurplus+2*perLine || !c.minified {
		t.Errorf("got %d statements, and minified is %v", len(c.New), c.minified)
	}
}

func TestSharedQuestionsAreAnsweredOnce(t *testing.T) {
	blocks, comments := 0, 0
	trait := NewTrait(func(*Stmt) bool { blocks++; return false })
	remark := NewRemark(func(said string) bool { comments++; return said == "why" })
	p := &rule.Pass{Doc: read(t, "a.js", "function f() {\n  // Why\n  "+strings.Repeat("a();", 50)+"\n}")}
	for _, s := range Of(p).New[1:] {
		if trait.Around(s) || !remark.On(p, s) {
			t.Fatalf("wrong answers for %q", s.Code)
		}
	}
	if blocks != 1 || comments != 1 {
		t.Errorf("the block was read %d times and the comment %d", blocks, comments)
	}
}
