package rx

import (
	"github.com/edagent/ed-agent/internal/text/ascii"
	"testing"
)

func TestASCIIHelpersSeeEveryByteAtEveryOffset(t *testing.T) {
	const text = "seventeen letters"
	for c := range 256 {
		for at := range len(text) {
			with := func(c byte) string { return text[:at] + string([]byte{c}) + text[at+1:] }
			if got, want := LowerASCII(with(byte(c))), with(ascii.Lower(byte(c))); got != want {
				t.Fatalf("LowerASCII gave %q, want %q", got, want)
			}
			if got := IsASCII(with(byte(c))); got != (c < 128) {
				t.Fatalf("IsASCII(%q) = %t", with(byte(c)), got)
			}
		}
	}
}
