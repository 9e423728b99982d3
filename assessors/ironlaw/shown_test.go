package ironlaw

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// FuzzShownText holds the scanners of copy to the patterns that define them.
func FuzzShownText(f *testing.F) {
	shown := regexp.MustCompile(`"((?:[^"\\]|\\.)+)"|'((?:[^'\\]|\\.)+)'|\x60([^\x60]+)\x60|>([^<>{}]+)(?:<|$)`)
	sentenceBreak := regexp.MustCompile(`[.!]\s+|[。！]`)
	for _, seed := range []string{`f("a \" b", '', 'c')`, "<p>One. Two!  3.5</p><b>{x}</b>end", `""a" \" 'b' \"`, "`` `x` 一。二！", `"open\`, "a>", "\xff. \xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, code string) {
		code = strings.ReplaceAll(code, "\n", " ")
		var got, want []string
		for _, s := range stringsOf(code) {
			got = append(got, s.inside)
		}
		for _, m := range shown.FindAllStringSubmatch(code, -1) {
			want = append(want, strings.Join(m[1:], ""))
		}
		if !slices.Equal(got, want) {
			t.Errorf("strings: got %q, want %q", got, want)
		}
		if got, want := withoutStrings(code), shown.ReplaceAllString(code, ""); got != want {
			t.Errorf("the rest: got %q, want %q", got, want)
		}
		if got, want := sentencesOf(code), sentenceBreak.Split(code, -1); !slices.Equal(got, want) {
			t.Errorf("sentences: got %q, want %q", got, want)
		}
	})
}
