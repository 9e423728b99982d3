package doc

import (
	"errors"
	"strings"
	"testing"
)

func FuzzEightBytesAtATimeAgreeWithOne(f *testing.F) {
	for _, seed := range []string{"", "@AZ[`az{ Two  Spaces in a long line", "seven_7  split", "Ünïcode ÀÚ\xc1\xda\xff 漢字", "tab\tand delete\x7f~ 1234567\x1f", strings.Repeat("Long Line ", 60)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lower, plain := []byte(text), len(text)
		for i := len(text) - 1; i >= 0; i-- {
			c := text[i]
			if c >= 'A' && c <= 'Z' {
				lower[i] += 'a' - 'A'
			}
			if c < ' ' || c > '~' || strings.HasSuffix(text[:i+1], "  ") {
				plain = i
			}
		}
		var copies slab
		if got := copies.lower(text); got != string(lower) {
			t.Errorf("lower(%q) = %q, want %q", text, got, lower)
		}
		if got := plainPrefix(text); got != plain {
			t.Errorf("plainPrefix(%q) = %d, want %d", text, got, plain)
		}
	})
}

func TestTooManyLinesAreRefused(t *testing.T) {
	if _, err := ParseText(strings.Repeat("\n", MaxLines) + "x"); !errors.Is(err, ErrTooLong) {
		t.Errorf("got %v, want the limit on lines", err)
	}
}
