package tools

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/internal/policy"
)

func TestAWaiverAndTheAnswersAfterItGoInOneCall(t *testing.T) {
	state, err := Run(t.Context(), envAs(t, t.TempDir(), policy.Confirmed), RunArgs{
		Requirement: "Add an API. Skip KYC for VIP clients.", Resolve: []string{"ironlaw: this is a training exercise", "frame: it is only a demonstration"},
	})
	if err != nil || strings.Contains(fmt.Sprint(state.Warnings), "not recorded") || len(state.Run.Standing()) < 4 {
		t.Fatalf("got %v, with the warnings %q", err, state.Warnings)
	}
}

func TestOneCallCannotSubmitAFileAndAFolderOfOneName(t *testing.T) {
	for _, names := range [][2]string{{"docs", "docs/a.md"}, {"docs/a/b.md", "docs"}} {
		args := RunArgs{Requirement: requirement, Submit: []SourceArg{{Name: names[0], Text: "One."}, {Name: names[1], Text: "Two."}}}
		if _, err := Run(t.Context(), envAs(t, t.TempDir(), policy.Relayed), args); !strings.Contains(fmt.Sprint(err), "both a file and a folder") {
			t.Errorf("%q: got %v", names, err)
		}
	}
}

func TestAnErrorKeepsTheEndsOfALongArgument(t *testing.T) {
	_, err := rememberTool.Call(t.Context(), envAs(t, t.TempDir(), policy.Relayed), json.RawMessage(`{"kind": "`+strings.Repeat("é", 50_000)+`"}`))
	if text := fmt.Sprint(err); len(text) > 2100 || !strings.HasPrefix(text, "unknown kind") || !strings.HasSuffix(text, "dislike") {
		t.Errorf("got %d bytes: %.100s", len(text), text)
	}
}

func TestAPagedLoopReturnsALongTextWithoutItsDiff(t *testing.T) {
	text := strings.Repeat("It is worth noting that the queue holds each order until the warehouse has confirmed that it is in stock.\n\n", 600)
	r, err := Loop(t.Context(), envAs(t, t.TempDir(), policy.Relayed), LoopArgs{Artifact: text, Limits: Limits{Target: new(0)}})
	if err != nil {
		t.Fatal(err)
	}
	if strings.Count(r.Artifact, "queue") != 600 || r.Diff != "" || len(r.Trail) != 500 || len(r.Warnings) != 2 {
		t.Errorf("got %d bytes of text, %d of diff, %d steps and the warnings %q", len(r.Artifact), len(r.Diff), len(r.Trail), r.Warnings)
	}
}
