package marketing

import (
	"regexp"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/pitch"
)

// FuzzSubjectWords checks that a statement whose figure has a subject is always read.
func FuzzSubjectWords(f *testing.F) {
	for _, seed := range []string{
		"Use code SAVE for 20% off.", "Founded in 1999.", "Try it for 100 nights.", "Pro is $20 a month.", "Pro is $200 a year.", "月額500円",
		"The ticket costs $5.", "Rated 4.5 stars.", "Join 8,000 teams.", "500 teams trust us.", "500 happy teams.", "500+ teams.", "40 integrations.",
		"Try it for 14 days.", "99.9% uptime.",
	} {
		f.Add(seed)
	}
	// The padding is long enough for the page to have an index.
	padding := "\n\n" + strings.Repeat(strings.Repeat("z", 1000)+"\n\n", 40)
	f.Fuzz(func(t *testing.T, text string) {
		page := pitch.Read(doc.ParseProse(text + padding).Files[0])
		var figures figureReader
		for i, marked := range page.Marks(subjectWords()...) {
			for f := range figures.of(page.Statements[i]) {
				if subject := figures.subjectOf(f); subject != "" && !marked {
					t.Errorf("the %s is passed over in %q", subject, f.Lower)
				}
			}
		}
	})
}

// FuzzPlans holds the search for a plan's name to the pattern that defines one.
func FuzzPlans(f *testing.F) {
	name := regexp.MustCompile(`\b(` + strings.Join(planNames, "|") + `)\b(?: [a-z]+)?|\b([A-Z]\w+) (?:plan|tier)\b`)
	for _, seed := range []string{"Free for all, or Pro and the Gold tier", "The plan, A plan, xPro, Pros, Team aPlus", "éPro Essentials Gold plans"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var first, last string
		for _, m := range name.FindAllStringSubmatch(text, -1) {
			if notAPlan.Match(m[0]) {
				continue
			}
			if last = m[1] + m[2]; first == "" {
				first = last
			}
		}
		if firstPlan(text) != first || lastPlan(text) != last {
			t.Errorf("got %q and %q, want %q and %q", firstPlan(text), lastPlan(text), first, last)
		}
	})
}
