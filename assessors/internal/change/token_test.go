package change

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
)

func FuzzTokens(f *testing.F) {
	for _, code := range []string{
		`x = a1 + 1_0.5.2 - "b'" 'c TRUE falſe true_ "`, "a <= b or  c === d ! e and ", "see https://a.b/c, a.http://x Makefile ~/y\\z. a:// CODEOWNERS",
		"\timport a", ` x "a/b"`, "y = require(z)", "using A.B;", "from a import b", "use a", "#include <a>", "extern crate a", "require_relative",
	} {
		f.Add(code, "a")
	}
	lexers := map[*regexp.Regexp]lexer{
		regexp.MustCompile(`"[^"]*"|'[^']*'|\b\d[\d_]*(?:\.\d+)?|\b(?i:true|false)\b`): nextLiteral,
		regexp.MustCompile(` (?:[<>]=?|[!=]==?|&&|\|\||and|or|[-+*/]) `):               nextOperator,
		regexp.MustCompile(`(?:\w+://)?[\w.*@~/\\-]+`):                                 nextPathWord,
	}
	f.Fuzz(func(t *testing.T, code, name string) {
		for definition, next := range lexers {
			if got, want := next.all(code), definition.FindAllString(code, -1); !slices.Equal(got, want) {
				t.Errorf("%q has the tokens %q, want %q", code, got, want)
			}
		}
		if got := IsImport(&doc.Line{Code: code}); got != importLine.Match(code) {
			t.Errorf("%q is an import: %t", code, got)
		}
		if !mayHoldPath(code) && (IsFile(code) || dotName.Match(code)) {
			t.Errorf("the path %q is ruled out", code)
		}
		isEdge := func(i int) bool { return !isWordAt(code, i-1) || !isWordAt(code, i) }
		want := false
		for i := range len(code) {
			want = want || name != "" && strings.HasPrefix(code[i:], name) && isEdge(i) && isEdge(i+len(name))
		}
		if HasWord(code, name) != want {
			t.Errorf("%q has the word %q: want %t", code, name, want)
		}
	})
}
