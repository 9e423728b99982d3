package learned

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func FuzzAnchorsHideNoMatch(f *testing.F) {
	for _, seed := range [][2]string{
		{"log password", "logger.info(PASSWORD)"}, {"canner string", "the canner's strings"}, {"пароль", "ПАРОЛЬ"}, {"絶対安全", "これは絶対安全"},
		{"=>", "a => b"}, {`(?i)foo\s+(bar|x y)`, "FOO x y"}, {"eye", "eying"}, {"semicolons", "a; b"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, term, text string) {
		// Anchors ignore only ASCII case, and these three fold to ASCII letters.
		if !utf8.ValidString(text) || strings.ContainsAny(text+term, "İſ\u212a") || isBlank(term) {
			return
		}
		for _, trigger := range []Trigger{Phrase, Keywords, Regulation, Code, Name, Regexp, Style} {
			m, err := Spec{Trigger: trigger, Message: "no"}.matcher(term)
			if err != nil || m.anchors == nil || slices.ContainsFunc(m.anchors, func(a string) bool { return strings.Contains(rx.LowerASCII(text), a) }) {
				continue
			}
			if m.sentence(&doc.Sentence{Text: text, Lower: rx.LowerASCII(text)}) {
				t.Errorf("the %s %q matches %q, which has none of %q", trigger, term, text, m.anchors)
			}
		}
	})
}
