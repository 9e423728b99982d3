package optimize

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func FuzzViewLeadsBackToItsBlock(f *testing.F) {
	f.Add("It’s  a `b c`\u00a0Test \n 日本\n語 \"x\" é\t[a](b). 本\n")
	f.Fuzz(func(t *testing.T, raw string) {
		if !utf8.ValidString(raw) {
			return
		}
		v := viewOf(raw)
		for at, r := range v.text {
			was, _ := utf8.DecodeRuneInString(raw[v.rawOffset(at):])
			if r != was && string(r) != opaque && (r != ' ' || !unicode.IsSpace(was)) && (r != '\'' || was != '’') {
				t.Errorf("%q at %d stands for %q", r, at, was)
			}
		}
		if v.rawOffset(len(v.text)) != len(raw) || len(v.lower) != len(v.text) || strings.Contains(v.text, "  ") {
			t.Errorf("got %+v", v)
		}
	})
}
