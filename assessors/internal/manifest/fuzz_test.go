package manifest

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/cursor"
)

var seeds = []string{
	`{"dependencies": {"a": "^1", "b\"": "x\"y", "c" : 1}}`, `"a".workspace = true`, `a.workspace=true`, `[[dependencies.a]]`, `[[]`,
	`a = { version = "1", git= 'x', rev = "", tag=}`, `<dependency ><groupId> g </groupId><artifactId>a<version></dependency>`,
	`dependencies = ["a>=1", 'b']`, `a @ git+https://h/a@1`, `gem 'a', '1'`, `a.io/b v1 => c v2`, `api("g:a:1")`, `<PackageReference Include="a" Version="1"/>`,
}

// A reading is what one reader takes from a line, as triples, and the pattern that says what it should take.
type reading struct {
	pattern *regexp.Regexp
	want    func(m []string) [3]string
	next    func(c *cursor.Cursor) [3]string
}

func readings() []reading {
	return []reading{
		{
			regexp.MustCompile(`"([^"]*)"|'([^']*)'`),
			func(m []string) [3]string { return [3]string{m[1] + m[2], "true"} },
			func(c *cursor.Cursor) [3]string {
				if quoted, found := nextQuoted(c); found {
					return [3]string{quoted, "true"}
				}
				return [3]string{}
			},
		},
		{
			regexp.MustCompile(`"([^"]*)"\s*:\s*(?:"((?:[^"\\]|\\.)*)"|(\{))|([{}])`),
			func(m []string) [3]string { return [3]string{(m[3] + m[4] + ":")[:1], m[1], m[2]} },
			func(c *cursor.Cursor) [3]string {
				kind, key, value := jsonToken(c)
				return [3]string{strings.Trim(string(rune(kind)), "\x00"), key, value}
			},
		},
		{
			regexp.MustCompile(`<(groupId|artifactId|version|systemPath)>\s*([^<\s]*)\s*<|<(/?(?:dependency|plugin|parent|exclusion|project|extension))[\s>]`),
			func(m []string) [3]string { return [3]string(m[1:]) },
			func(c *cursor.Cursor) (got [3]string) { got[0], got[1], got[2] = pomElement(c); return got },
		},
		{
			regexp.MustCompile(`\b(version|git|url|path|registry|source|index|rev|tag|package|workspace)\s*=\s*["']?([^"'}]+)`),
			func(m []string) [3]string { return [3]string{m[1], strings.TrimSpace(m[2])} },
			func(c *cursor.Cursor) (got [3]string) { got[0], got[1] = tomlField(c); return got },
		},
	}
}

func FuzzReadersAgreeWithTheirPatterns(f *testing.F) {
	entry, header := regexp.MustCompile(`^"?([\w.-]+?)"?(\.workspace)?\s*=\s*(.*)`), regexp.MustCompile(`^\[\[?([^\]=,]+)\]\]?$`)
	all := readings()
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, code string) {
		code = strings.ReplaceAll(code, "\n", "")
		for _, r := range all {
			var got, want [][3]string
			for _, m := range r.pattern.FindAllStringSubmatch(code, -1) {
				want = append(want, r.want(m))
			}
			for c := cursor.Cursor(code); c != ""; {
				if taken := r.next(&c); taken != [3]string{} {
					got = append(got, taken)
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("%q: got %q, want %q", code, got, want)
			}
		}
		m := append(entry.FindStringSubmatch(code), "", "", "", "")
		if key, value, inherited := tomlEntry(code); key != m[1] || value != m[3] || inherited != (m[2] != "") {
			t.Errorf("tomlEntry(%q) = %q, %q, %v; want %q", code, key, value, inherited, m)
		}
		if d, _ := requirement(code); !bareURL.Match(code) && d.Name != pythonName(group(pep508, code)) {
			t.Errorf("requirement(%q) is named %q", code, d.Name)
		}
		if got, want := tomlHeader(code), append(header.FindStringSubmatch(code), "", "")[1]; got != want {
			t.Errorf("tomlHeader(%q) = %q, want %q", code, got, want)
		}
	})
}

func FuzzChanges(f *testing.F) {
	for _, seed := range seeds {
		f.Add("-" + seed + "\n+" + strings.ReplaceAll(seed, "1", "2") + "\n " + seed)
	}
	f.Fuzz(func(t *testing.T, lines string) {
		for name := range strings.FieldsSeq("go.mod package.json Cargo.toml pyproject.toml setup.py setup.cfg pom.xml Gemfile a.gradle a.versions.toml a.csproj requirements.txt") {
			d, err := doc.ParseText("+++ b/" + name + "\n" + lines + "\n")
			if err != nil || len(d.Files) == 0 {
				return
			}
			file := d.Files[0]
			for _, c := range Changes(file) {
				if c.Line == nil || c.Ecosystem == "" || c.Kind == Added && c.Line.Op != doc.Added || (c.Kind == Removed) != (c.Line.Op == doc.Removed) || file.Additions+file.Deletions == 0 {
					t.Errorf("%s %q gives %+v", name, lines, c)
				}
			}
		}
	})
}
