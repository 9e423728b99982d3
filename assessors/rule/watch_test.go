package rule

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
)

func TestACancelledRunStopsAtTheNextSentence(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	seen := 0
	set := NewSet([]Rule{{
		ID: "a", Family: Scope,
		Sentence: func(p *Pass, _ *doc.File, _ *doc.Sentence) {
			seen++
			cancel()
			for !p.Cancelled() {
				runtime.Gosched()
			}
		},
		Document: func(*Pass) { t.Error("a rule began after the run was cancelled") },
	}})
	_, err := set.RunContext(ctx, &Pass{Doc: doc.ParseProse("One thing. Another thing.")}, nil)
	if !errors.Is(err, context.Canceled) || seen != 1 {
		t.Errorf("got %v after %d sentences, want a cancellation after one", err, seen)
	}
}

func TestProgressRisesToTheEndInOneLaneOrTwo(t *testing.T) {
	const paragraph = "One thing happens here.\n\n"
	quiet := func(*Pass, *doc.File, *doc.Sentence) {}
	set := NewSet([]Rule{{ID: "a", Family: Scope, Sentence: quiet}, {ID: "b", Family: sideFamilies[0], Sentence: quiet}})
	for _, size := range []int{largeInput / 2, largeInput * 2} {
		var heard []int
		p := &Pass{Doc: doc.ParseProse(strings.Repeat(paragraph, size/len(paragraph)))}
		if _, err := set.RunContext(t.Context(), p, func(percent int) { heard = append(heard, percent) }); err != nil {
			t.Fatal(err)
		}
		if len(heard) < 10 || !slices.IsSorted(heard) || heard[len(heard)-1] != 100 {
			t.Errorf("%d bytes: heard %v, want many steps that rise to 100", size, heard)
		}
	}
}

func TestANestedPassStopsWithTheOuterOne(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	seen := 0
	inner := NewSet([]Rule{{ID: "inner", Family: Scope, Sentence: func(*Pass, *doc.File, *doc.Sentence) { seen++ }}})
	outer := NewSet([]Rule{{ID: "outer", Family: Scope, Document: func(p *Pass) {
		inner.RunPass(p.Nested(Brief{}))
		cancel()
		for !p.Cancelled() {
			runtime.Gosched()
		}
		inner.RunPass(p.Nested(Brief{}))
	}}})
	_, err := outer.RunContext(ctx, &Pass{Doc: doc.ParseProse("One thing. Another thing.")}, nil)
	if !errors.Is(err, context.Canceled) || seen != 2 {
		t.Errorf("got %v after %d sentences, want a cancellation after the first run's two", err, seen)
	}
}
