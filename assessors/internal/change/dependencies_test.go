package change

import (
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

func FuzzDependenciesCalled(f *testing.F) {
	f.Add("+++ b/requirements.txt\n-Zope.Interface==5.0\n+Zope.Interface==6.0\n+++ b/setup.py\n+install_requires=['attrs_x>=1']\n")
	f.Add("+++ b/pom.xml\n+<plugin>\n+<artifactId>jar</artifactId>\n+<version>3.1</version>\n+</plugin>\n")
	f.Add("+++ b/a/Cargo.toml\n [dependencies]\n-log = \"0.4\"\n+++ b/b/Cargo.toml\n [dependencies]\n+log = \"0.4\"\n+serde = \"1.0\"\n")
	f.Add("+++ b/go.mod\n+require example.com/a/v2 v2.0.1\n+++ b/package.json\n \"dependencies\": {\n+\"@a/b\": \"^1.0.0\"\n")
	f.Fuzz(func(t *testing.T, diff string) {
		parsed, err := doc.ParseText(diff)
		if err != nil {
			return
		}
		p := &rule.Pass{Doc: parsed}
		for _, v := range Views.Of(p) {
			for _, d := range v.declared() {
				want := Keep(Dependencies.Of(p), func(s Site) bool { return strings.EqualFold(s.Name, d.Name) })
				if got := DependenciesCalled(p, d.Name); d.Name != "" && !slices.Equal(got, want) {
					t.Errorf("%s: got %v, want %v", d.Name, got, want)
				}
			}
		}
	})
}
