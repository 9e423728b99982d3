package ascii

import (
	"testing"
	"unicode"
)

func TestEveryByteAgreesWithUnicodeInASCIIAndIsNothingAbove(t *testing.T) {
	for r := range rune(256) {
		c, in, lower := byte(r), r <= unicode.MaxASCII, byte(r)
		if in {
			lower = byte(unicode.ToLower(r))
		}
		got := [...]bool{IsDigit(c), IsUpper(c), IsLower(c), Lower(c) == lower}
		if want := [...]bool{in && unicode.IsDigit(r), in && unicode.IsUpper(r), in && unicode.IsLower(r), true}; got != want {
			t.Errorf("%#x: got %v, want %v", c, got, want)
		}
	}
}
