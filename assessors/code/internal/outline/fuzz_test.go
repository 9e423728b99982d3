package outline

import (
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var extensions = []string{"go", "js", "py", "rb", "rs", "kt", "java", "sh", "sql"}

func FuzzCompare(f *testing.F) {
	for n := range extensions {
		f.Add(uint8(n), " func f(a) {\n-  if (a) return g(a,\n+  if (b) return g(a,\n     'b');\n }\n+def h(): pass\n+ # why\n+if a:\n+  if b:\n+    c\n+d")
	}
	f.Fuzz(func(t *testing.T, extension uint8, lines string) {
		d, err := doc.ParseText("+++ b/a." + extensions[int(extension)%len(extensions)] + "\n" + lines)
		if err != nil {
			return
		}
		c := Compare(d)
		added := map[string]bool{}
		for _, s := range c.New {
			added[squeezedBlock(s)] = true
		}
		for _, s := range c.Gone {
			if added[squeezedBlock(s)] {
				t.Errorf("%q is both new and gone", s.Code)
			}
		}
		for _, s := range slices.Concat(c.New, c.Gone) {
			checkShape(t, s)
		}
	})
}

func squeezedBlock(s *Stmt) string {
	code := Squeeze(s.Code)
	for _, child := range s.Body {
		code += "\n" + Squeeze(child.Code)
	}
	return code
}

func checkShape(t *testing.T, s *Stmt) {
	t.Helper()
	if len(s.Code) != len(s.Bare) || len(s.Code) > maxStatement+len("return ") {
		t.Errorf("code %q and bare code %q", s.Code, s.Bare)
	}
	if hunk := s.File.Hunks[s.Line.Hunk]; int(s.first) < hunk.Start || s.first > s.last || int(s.last) >= hunk.End {
		t.Errorf("%q spans %d to %d in %+v", s.Code, s.first, s.last, hunk)
	}
	if s.Opens && s.Name() != functionName(s.Bare, s.File.Lang) {
		t.Errorf("the screen hides the name of %q", s.Bare)
	}
	for i, child := range s.Body {
		if child.Parent != s || i > 0 && (child.Prev != s.Body[i-1] || child.Prev.Next != child) {
			t.Errorf("%q is not linked into %q", child.Code, s.Code)
		}
	}
}

// FuzzShortcuts holds the hand-written readers to the patterns that they stand for.
func FuzzShortcuts(f *testing.F) {
	for _, seed := range []string{"Ok(1), nil", "Some(a(b))", `"  ".into()`, "const f = (a) => a", "fun f(): T = 1", "function* f()", "def f", "fn f", `f"{a}"`, "a, nil"} {
		f.Add(seed)
	}
	wrapped := rx.New(`^(?:Ok|Some|Promise\.resolve|Task\.FromResult|Optional\.of|Result\.success|CompletableFuture\.completedFuture|Decimal)\((.*)\)$|^(.*), nil$|^(" *")\.(?:to_string|into|to_owned)\(\)$`)
	f.Fuzz(func(t *testing.T, code string) {
		code = strings.ReplaceAll(code, "\n", " ")
		want := code
		if groups := wrapped.Groups(code); groups != nil {
			want = strings.Join(groups[1:], "")
		}
		if got := unwrap(code); got != want {
			t.Errorf("unwrap(%q) = %q, want %q", code, got, want)
		}
		if keywordFunction.Match(code) && !holdsKeyword(code) || arrowFunction.Match(code) && !assignsAfterCall(code) || interpolation.Match(code) && !strings.ContainsAny(code, interpolationMarks) {
			t.Errorf("a screen hides %q", code)
		}
	})
}
