package rx

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func expression(t *rapid.T, depth int) string {
	if depth == 0 {
		return rapid.SampledFrom([]string{"a", "ab", "B", "bA", "é", "契約", "1", "@", `\[`, ".", `\b`, "^", "[ab]", "[Aa]", ""}).Draw(t, "atom")
	}
	shape := rapid.SampledFrom([]string{"%s%s", "(%s|%s)", "(?:%s)?%s", "(%s)+%s", "(%s)*%s", "(%s){0,2}%s", "(%s){2}%s", "(?i:%s)%s"}).Draw(t, "shape")
	return fmt.Sprintf(shape, expression(t, depth-1), expression(t, depth-1))
}

func TestTheScreenChangesNoResult(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "A", "b", "B", "é", "É", "契約", "1", "@", "`", "[", "{", " "}), 0, 10)
	rapid.Check(t, func(t *rapid.T) {
		expr := expression(t, rapid.IntRange(0, 3).Draw(t, "depth"))
		p, re := New(expr), regexp.MustCompile(expr)
		for range 30 {
			s := strings.Join(pieces.Draw(t, "text"), "")
			got := fmt.Sprint(p.Match(s), p.Find(s), p.Groups(s), p.Index(s), p.AllGroups(s), p.AllIndexes(s), p.Replace(s, "<$1>"))
			want := fmt.Sprint(re.MatchString(s), re.FindString(s), re.FindStringSubmatch(s), re.FindStringSubmatchIndex(s),
				re.FindAllStringSubmatch(s, -1), re.FindAllStringSubmatchIndex(s, -1), re.ReplaceAllString(s, "<$1>"))
			if got != want {
				t.Fatalf("%q on %q: got %s, want %s", expr, s, got, want)
			}
		}
	})
}

func TestTablesAreBuiltOnlyWhenSearchesHaveCostAsMuch(t *testing.T) {
	p := New(`(?i)\b\w+(skip|ignore)`)
	if p.Replace("t.DoSkip()", "$1") != "t.Skip()" || p.program.Load().fans != nil || p.dfa.Load() != nil || p.re.Load() != nil {
		t.Error("one short text was misread, or built a table")
	}
	for range 2000 {
		p.Match("nothing in these words is wanted")
	}
	if p.program.Load().fans == nil || p.dfa.Load() == nil {
		t.Error("many searches built no tables")
	}
}

func TestAnInvalidExpressionPanicsOnFirstUse(t *testing.T) {
	p := New("(")
	defer func() {
		if recover() == nil {
			t.Error("there was no panic")
		}
	}()
	p.Match("x")
}
