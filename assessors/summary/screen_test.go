package summary

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/internal/change"
)

func FuzzExcerpt(f *testing.F) {
	f.Add("1. Added a.\n\n \n - [ ] b\n✅ c\n2) [ ] d\n\n<!-- e\n\nf -->\n\n- [ ] g")
	bullets, tasks := regexp.MustCompile("(?m)"+numbered.Regexp().String()), regexp.MustCompile("(?m)"+unticked.Regexp().String()+".*$")
	f.Fuzz(func(t *testing.T, summary string) {
		want := tasks.ReplaceAllString(bullets.ReplaceAllString(summary, "$1- "), "")
		if got, whole := excerpt(summary, math.MaxInt); got != want || !whole {
			t.Errorf("%q becomes %q, want %q", summary, got, want)
		}
	})
}

func TestAnExcerptGivesTheStatementsOfTheWhole(t *testing.T) {
	filler := strings.Repeat("# Later\n", firstLines-10)
	for _, summary := range []string{
		filler + "# Now\n" + strings.Repeat("Added a\nflag.\n\n", 30),
		filler + "# Now\n<!--\n" + strings.Repeat("Added a.\n\n", 30) + "-->\nRemoved b.",
	} {
		whole, _ := excerpt(summary, math.MaxInt)
		if got, want := firstStatements(summary, firstLines-5), statementsOf(whole, firstLines-5); !slices.Equal(got, want) {
			t.Errorf("the last of %d statements is %+v, want %+v", len(got), got[len(got)-1], want[len(want)-1])
		}
	}
}

func TestManyNamesAreFoundInALongText(t *testing.T) {
	names := []string{""}
	for i := range 5000 {
		names = append(names, fmt.Sprintf("name%d", i))
	}
	text := strings.Repeat("a name99999 ", 100)
	if holdsAny(text, slices.Clone(names), change.HasWord) || !holdsAny(text+"name999", names, change.HasWord) {
		t.Error("want a name found only as a whole word")
	}
}

func FuzzExclusivesNeedTheirWords(f *testing.F) {
	for _, text := range []string{"docs-only change", "just the docs", "pure refactor", "purely cosmetic", "changes only the tests"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, e := range []exclusive{onlyDocs, onlyLayout, onlyStyles, onlyConfig, onlyTests, sameAction} {
			if e.Match(text) != e.pattern.Match(text) {
				t.Errorf("%q is screened out", text)
			}
		}
	})
}
