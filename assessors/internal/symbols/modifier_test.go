package symbols

import (
	"regexp"
	"slices"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// modifiers is the definition of [modifiersEnd].
const modifiers = `^(?:@\w+ )?(?:(?:export|default|declare|public|private|fileprivate|protected|internal|open|static|final|abstract|sealed|partial|async|unsafe|override|virtual|readonly|data|inline|suspend|synchronized|extern|const|pub(?:\([^)]*\))?) +)*`

func FuzzDeclarations(f *testing.F) {
	for _, code := range []string{
		"@Override public static  final List<A> get(int a) {", "pub(crate) async fn run<T>(", "export const data = (a) => {", "static const x = 1",
		"readonly data: string", "open (", "pub( x", "enum class A", "impl<T> From<T> for B {", "async def self.a?", "protocol P", "data ", "rpc Get(",
	} {
		f.Add(code)
	}
	whole := map[*rx.Pattern]*regexp.Regexp{}
	for _, pattern := range []*rx.Pattern{keywordFunc, keywordType, arrowFunc, typedFunc, keywordVal, namedField} {
		whole[pattern] = regexp.MustCompile(modifiers + pattern.Regexp().String()[1:])
	}
	run := regexp.MustCompile(modifiers)
	f.Fuzz(func(t *testing.T, code string) {
		code = code[:min(len(code), maxLine)]
		if got, want := code[:modifiersEnd(code)], run.FindString(code); got != want {
			t.Errorf("the modifiers of %q are %q, want %q", code, got, want)
		}
		for pattern, definition := range whole {
			if got, want := afterModifiers(pattern, code), definition.FindStringSubmatch(code); !slices.Equal(got, want) {
				t.Errorf("%s finds %q in %q, want %q", pattern.Regexp(), got, code, want)
			}
		}
		// Inside a function only these three declare anything.
		want := whole[keywordFunc].MatchString(code) || whole[keywordType].MatchString(code) || whole[arrowFunc].MatchString(code)
		if d, got := declared(doc.JavaScript, code, &Decl{}); got != want || got && d.Name == "" {
			t.Errorf("%q declares %q: %t, want %t", code, d.Name, got, want)
		}
	})
}
