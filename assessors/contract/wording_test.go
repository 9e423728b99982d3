package contract

import (
	"reflect"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

func FuzzSiftingChangesNothing(f *testing.F) {
	for _, r := range Rules() {
		for _, example := range r.Fires {
			f.Add(example.Text)
		}
	}
	set := rule.NewSet(Rules())
	f.Fuzz(func(t *testing.T, text string) {
		d, brief := doc.ParseProse(text), rule.Brief{Mission: rule.MissionContract}
		sifted := &rule.Pass{Doc: d, Brief: brief}
		for _, a := range agreements.Of(sifted) {
			sift(a.statements)
		}
		if got, want := set.RunPass(sifted), set.Run(d, brief); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
