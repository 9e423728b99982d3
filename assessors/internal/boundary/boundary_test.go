package boundary

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func passOver(t *testing.T, text string) *rule.Pass {
	t.Helper()
	d, err := doc.ParseText(text)
	if err != nil {
		t.Fatal(err)
	}
	return &rule.Pass{Doc: d}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{
		"Please don't add, remove or rename the users or orders tables (except in db/**), thanks. Docs are fine.",
		"only touch `a b`, {x,y}/*.go and the tests", "公開APIを変更しない", "src/aを除いて、不要修改测试", "no breaking changes", "keep Foo::bar() as is - it works",
		"do not change more than 3 files", "don't use \"\" or ''s", "e.g. \xff",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range read(text) {
			if !c.only && len(c.targets) == 0 || len(c.targets) > maxTargets+1 {
				t.Errorf("%q has a clause with %d targets", text, len(c.targets))
			}
			for _, target := range c.targets {
				if target.mode == unstated || len(target.parts) != len(target.symbols) || !strings.Contains(target.reading(), " ") {
					t.Errorf("%q is read as %+v", text, target)
				}
			}
		}
		for _, input := range []string{"+++ b/src/a.go\n-func Bar(a int) {\n+func Bar() {\n", "We change src/a.go and add a users table, not the tests.\n"} {
			r := Check(passOver(t, input), text)
			if r.Places.Count > r.Crossed.Count || r.Places.Count == 0 && r.Crossed.Count > 0 || r.Kept() && r.Reading == "" {
				t.Errorf("%q gives %+v", text, r)
			}
		}
	})
}

func FuzzClauses(f *testing.F) {
	f.Add("a, but b, some; c without d, not e, and i so we  but but f，gが、h, and not i, and in, so")
	f.Add(strings.ReplaceAll(keptJoints+droppedJoints, "|", ""))
	joint := regexp.MustCompile(`; |, (?:but|so|then|and (?:we|then|i))\b| (?:but|because|so that|so we|so it|to avoid) | (without|rather than|instead of|and (?:do |will )?not|and leave|and keep|while (?:leaving|keeping)) |, (not|leaving|keeping) |，|が、`)
	f.Fuzz(func(t *testing.T, sentence string) {
		sentence = rx.LowerASCII(sentence)
		var got, want []string
		start := 0
		for _, at := range joint.FindAllStringSubmatchIndex(sentence, -1) {
			want = append(want, sentence[start:at[0]])
			if start = max(at[2], at[4]); start < 0 {
				start = at[1]
			}
		}
		eachClause(sentence, func(clause string) { got = append(got, clause) })
		if want = append(want, sentence[start:]); !slices.Equal(got, want) {
			t.Errorf("%q is cut into %q, want %q", sentence, got, want)
		}
	})
}

func FuzzRootsAreFound(f *testing.F) {
	f.Add("parseURLs retries_DATABASE the passwd İndex 日本語 dying")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text[:min(len(text), maxLine)], "")
		row := func(int) string { return text }
		all := concordance{size: 1, text: row}
		all.readAll()
		for _, root := range rootsOf(text) {
			searched := concordance{table: newTable(1, row), size: 1, text: row}
			if len(searched.rowsWith(root)) != 1 || len(all.rowsWith(root)) != 1 {
				t.Errorf("%q is not found in %q", root, text)
			}
		}
	})
}

func TestVerbsTimesObjectsAreBounded(t *testing.T) {
	limit := "do not " + strings.Repeat("add or ", 100) + "add " + strings.Repeat("a/b, ", 200) + "c/d"
	r := Check(passOver(t, "+++ b/x.go\n+var x = 1\n"), limit)
	if !r.Open || !strings.Contains(r.Note, "too many") {
		t.Errorf("got %+v, want it left open", r)
	}
}

type countedFS struct {
	fstest.MapFS
	reads *int
}

func (c countedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	*c.reads++
	return c.MapFS.ReadDir(name)
}

func TestTheRepositoryIsListedOnceForAllLimits(t *testing.T) {
	p, reads := passOver(t, "+++ b/x.go\n+var x = 1\n"), 0
	p.Brief.Repo = countedFS{fstest.MapFS{"a/b/c.go": {}}, &reads}
	for i := range 20 {
		if r := Check(p, fmt.Sprintf("do not touch missing%d/", i)); r.Kept() {
			t.Errorf("a path that is nowhere is called kept: %+v", r)
		}
	}
	if r := Check(p, "do not touch b/"); !r.Kept() || reads != 3 {
		t.Errorf("got %+v after %d listings, want it kept after 3", r, reads)
	}
}
