package rx

import (
	"regexp"
	"strings"
	"testing"
)

func TestSieveAsksForEachPart(t *testing.T) {
	sieve := NewSieve([]*Pattern{New(`\b(?:may|can) [^;]{0,9}(?:end|cancel)|waive`), New(`\w+`)})
	masks := sieve.Sift([]string{"It MAY then end.", "It may pay.", "The end.", "Waived."})
	if masks[0]&0b1111 != 0b1001 || masks[1]&0b1111 != 0b1111 {
		t.Errorf("got %b", masks)
	}
}

func TestSieveFindsALiteralAtAnyOffset(t *testing.T) {
	sieve := NewSieve([]*Pattern{New(`subcontractor`)})
	for _, gap := range []int{0, 20, 23, 24, 25, 26, 100, 975, 976, 2100} {
		for before := range gap + 1 {
			if sieve.Sift([]string{strings.Repeat("x", before) + "subcontractor" + strings.Repeat("x", gap-before)})[0]&1 == 0 {
				t.Fatalf("missed at %d of %d", before, gap)
			}
		}
	}
}

func FuzzSieveKeepsEveryMatch(f *testing.F) {
	f.Add(`(?:may|can) (?:\w+ly )?(?:end|pay)s?\b`, "we may gladly pay")
	f.Add(`(?i)task force`, "ta\u017f\u212a FORCE")
	f.Add(`(?:fee|)+(?:due|\d{2,}%)|甲.乙`, "甲と乙")
	f.Add(`abc\x{FFFD}def(ghi)*`, "abc\xffdef")
	f.Fuzz(func(t *testing.T, expr, text string) {
		re, err := regexp.Compile(expr)
		if err == nil && re.MatchString(text) && NewSieve([]*Pattern{New(expr)}).Sift([]string{"", "a" + text + "z"})[0]&2 == 0 {
			t.Error("a match was sifted out")
		}
	})
}
