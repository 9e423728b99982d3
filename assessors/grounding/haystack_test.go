package grounding

import (
	"bytes"
	"strings"
	"testing"
)

func FuzzHaystack(f *testing.F) {
	f.Add("", "a")
	f.Add("wewillnotraisepricesthisyearsaiddanaortiz", "raisepricesthisyears")
	f.Add(strings.Repeat("ab", 30), strings.Repeat("ab", 9)+"b")
	f.Fuzz(func(t *testing.T, text, other string) {
		text = text[:min(len(text), 80)]
		needles := []string{other}
		for i := range len(text) {
			needles = append(needles, text[i:], text[:i], text[i:min(i+15, len(text))], text[i:]+other)
		}
		for _, credit := range []int{1 << 30, -1} {
			h := newHaystack([]byte(text))
			h.credit = credit
			for _, needle := range needles {
				if got := h.contains([]byte(needle)); got != strings.Contains(text, needle) {
					t.Fatalf("%q in %q with credit %d: got %v", needle, text, credit, got)
				}
			}
		}
	})
}

func TestRepetitiveHaystackGetsAnIndex(t *testing.T) {
	h := newHaystack(bytes.Repeat([]byte("a"), 4096))
	for range 10 {
		if h.contains([]byte(strings.Repeat("a", 15) + "b")) {
			t.Fatal("found what is not there")
		}
	}
	if h.index == nil {
		t.Errorf("no index, with credit %d", h.credit)
	}
}
