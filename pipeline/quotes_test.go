package pipeline

import (
	"slices"
	"strings"
	"testing"
)

func FuzzQuotesOverlapAsAPlainSearchDoes(f *testing.F) {
	f.Add("ab,abc,b d,zz", " xabd")
	f.Add("a long quote,other", " long ")
	f.Add("left,right", "ftri")
	f.Add(",x", "y")
	f.Fuzz(func(t *testing.T, list, text string) {
		evidence := strings.Split(list, ",")
		want := slices.ContainsFunc(evidence, func(e string) bool { return strings.Contains(text, e) || strings.Contains(e, strings.TrimSpace(text)) })
		// No document holds a NUL.
		if got := newQuotes(evidence).overlap(text); got != want && !strings.Contains(text, "\x00") {
			t.Errorf("%q and %q: got %v", list, text, got)
		}
	})
}
