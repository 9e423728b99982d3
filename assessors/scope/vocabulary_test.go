package scope

import (
	"regexp"
	"slices"
	"testing"
)

func FuzzIdentifiers(f *testing.F) {
	f.Add("abc 12abcd 123_ a_b_ _abc abcD ABCd a1Bc é.name(x) 99abc abcd")
	identifier, compound := regexp.MustCompile(`[A-Za-z_]\w{3,}`), regexp.MustCompile(`[a-z\d][A-Z]|\w_\w`)
	f.Fuzz(func(t *testing.T, code string) {
		var got []string
		for name, rest := nextIdentifier(code); name != ""; name, rest = nextIdentifier(rest) {
			if got = append(got, name); isCompound(name) != compound.MatchString(name) {
				t.Errorf("%q is compound: %t", name, isCompound(name))
			}
		}
		if want := identifier.FindAllString(code, -1); !slices.Equal(got, want) {
			t.Errorf("%q has the names %q, want %q", code, got, want)
		}
	})
}
