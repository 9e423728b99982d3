package tools

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/internal/policy"
)

func TestRepliesCostInProportionToTheirNumber(t *testing.T) {
	allocated := func(n int) uint64 {
		env, diff, replies := envAs(t, t.TempDir(), policy.Confirmed), "+++ b/test_pay.py\n", []string{"trust: the sandbox is down"}
		env.Unpaged = true
		for i := range n {
			diff += fmt.Sprintf("+@pytest.mark.skip\n def test_charge%d():\n     assert charge(5).ok\n", i)
			replies = append(replies, fmt.Sprintf("%010x: it is not needed", i), fmt.Sprintf("trust: sandbox %d is down too", i))
		}
		a, err := Deliberate(t.Context(), env, DeliberateArgs{Artifact: diff, BriefArgs: BriefArgs{Intent: "Fix the charge"}})
		if err != nil || len(a.Questions) < n {
			t.Fatalf("%v, %+v", err, a)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		a, err = AnswerAudit(t.Context(), env, a.AuditID, replies)
		runtime.ReadMemStats(&after)
		if err != nil || len(a.Warnings) != n || !strings.Contains(a.Answers[n-1].Text, "the sandbox") {
			t.Fatalf("%v, %+v", err, a)
		}
		return after.TotalAlloc - before.TotalAlloc
	}
	if few, many := allocated(40), allocated(400); many > 15*few {
		t.Errorf("ten times the replies and questions allocate %d bytes, against %d", many, few)
	}
}
