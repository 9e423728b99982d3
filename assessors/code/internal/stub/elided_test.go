package stub

import (
	"regexp"
	"strings"
	"testing"
)

func FuzzElisionsPassTheirScreen(f *testing.F) {
	words := regexp.MustCompile(`[a-z]+`).FindAllString(keptWord+kept+codeWord+" follow go changes length space", -1)
	for _, start := range []string{"Rest of the code ", "rest is the ", "rest as ", "rest as it ", "rest not ", "rest no ", "rest are ", "rest unchanged ", "keep existing ", "other code ", "omitted for "} {
		for _, word := range words {
			f.Add(start + word + ".")
		}
	}
	f.Add("... other things ...")
	f.Add("以下省略")
	f.Fuzz(func(t *testing.T, remark string) {
		if elisions.Matching(strings.ToLower(remark)) != 0 && !mayElide(remark) {
			t.Errorf("%q is screened out", remark)
		}
	})
}
