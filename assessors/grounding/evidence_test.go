package grounding

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

func TestEvidenceJudgesAsIfItWereReadAgain(t *testing.T) {
	random, states := rand.New(rand.NewPCG(1, 2)), map[State]bool{}
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	text := func(sentences int) string {
		var b strings.Builder
		for range sentences {
			form := pick("%s has %d employees.", "Revenue at %s rose %d%% in 2025.", "%s does not store %d card numbers.", `The chief said "%s will open %d more offices in the spring".`)
			fmt.Fprintf(&b, form+"\n\n", pick("Acme", "Globex", "Northern Rail Group", "NRG"), 2+random.IntN(4))
		}
		return b.String()
	}
	for range 30 {
		sources := make([]rule.Source, 1+random.IntN(5))
		for i := range sources {
			sources[i] = rule.Source{Name: pick("", "", "notes", "table.csv"), Text: text(random.IntN(5))}
		}
		evidence := NewEvidence(sources)
		compare := func(d *doc.Document, got []Claim, sources []rule.Source) {
			if want := Claims(&rule.Pass{Doc: d, Brief: rule.Brief{Sources: sources}}); !slices.Equal(got, want) {
				t.Fatalf("with %q\ngot  %+v\nwant %+v", sources, got, want)
			}
			for _, claim := range got {
				states[claim.State] = true
			}
		}
		for i := range sources {
			d := doc.ParseProse(sources[i].Text + text(6))
			compare(d, evidence.ClaimsWithout(d, i), slices.Delete(slices.Clone(sources), i, i+1))
			compare(d, evidence.Claims(d), sources)
		}
	}
	if len(states) != 3 {
		t.Errorf("the claims were only %v", states)
	}
}
