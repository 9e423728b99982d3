package dependency

import (
	"regexp"
	"strings"
	"testing"
)

func FuzzHostAndShape(f *testing.F) {
	host := regexp.MustCompile(`(?:https?|ssh)://(?:[^/@\s]*@)?([\w.-]+)`)
	plain, homoglyphs := strings.NewReplacer("-", "", "_", "", ".", ""), strings.NewReplacer("1", "l", "0", "o", "rn", "m", "vv", "w")
	for _, seed := range []string{"git+ssh://git@a.example:1/b", "ftp://a http://@ https://a@/", "http://http://a", "r-nvvv10rrn"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, want := urlHost(text), append(host.FindStringSubmatch(text), "", "")[1]; got != want {
			t.Errorf("urlHost(%q) = %q, want %q", text, got, want)
		}
		if got, want := shapeOf(text), homoglyphs.Replace(plain.Replace(text)); got != want {
			t.Errorf("the shape of %q is %q, want %q", text, got, want)
		}
	})
}
