package pipeline

import (
	"testing"

	"github.com/edagent/ed-agent/assessors/rule"
)

func TestStatesOfARunDoNotAffectEachOther(t *testing.T) {
	submit := func(text string) Event { return Event{Submission: &Submission{Name: "a.md", Text: text}} }
	first := Fold([]Event{{Spec: &Spec{Sources: []rule.Source{{Name: "a", Text: "old"}}}}, submit("one")})
	produce, research := first.Basis(StageProduce), first.Basis(StageResearch)
	second := first.WithAll([]Event{submit("two"), submit("three")})
	if len(second.Submissions) != 1 || second.Basis(StageProduce) == produce || first.Basis(StageProduce) != produce {
		t.Errorf("the submissions are %v, and were %v", second.Submissions, first.Submissions)
	}
	if first.Spec.Sources[0].Text = "new"; first.Basis(StageResearch) == research {
		t.Error("a source that was edited in place kept its digest")
	}
}
