package grounding

import (
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

func TestCuesChangeNoJudgement(t *testing.T) {
	parts := strings.Split(`Studies |STUDİES |show |"|According to Gartner |(Lee, 2020) |the |Ranked |ranKed |#1 |No. 1 |market leader |`+
		`50% |3x |500 |$4m |2 hours |users |FASTER |revenue |On Average |saves |rose |From |to |= |+ |if |see a/b.go |世界初|研究表明|3割|増加`, "|")
	repo := fstest.MapFS{"a/c.go": {}}
	rapid.Check(t, func(t *rapid.T) {
		d := doc.ParseProse(strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 8).Draw(t, "parts"), ""))
		j := newJudge(&rule.Pass{Doc: d, Brief: rule.Brief{Repo: repo}})
		j.isDiff = rapid.Bool().Draw(t, "diff")
		for _, s := range d.Sentences() {
			got, gotOK := j.claim(d.Files[0], &s, j.cuesOf(s.Text))
			if want, wantOK := j.claim(d.Files[0], &s, everyCue); gotOK != wantOK || got != want {
				t.Fatalf("%q: got %+v, want %+v", s.Text, got, want)
			}
		}
	})
}

func TestCapitalsThatLowerIntoASCIIAreCued(t *testing.T) {
	for _, text := range []string{"STUD\u0130ES show that it works.", "We are the mar\u212aet leader."} {
		if got := claimsOf(t, text, rule.Brief{}); states(got) != "u" {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}
