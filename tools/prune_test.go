package tools

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/edagent/ed-agent/internal/policy"
)

func TestPruningKeepsWhatIsRecentOrDecided(t *testing.T) {
	const day = 24 * time.Hour
	env, now, count := envAs(t, t.TempDir(), policy.Confirmed), time.Date(2026, 1, 2, 0, 0, 0, 0, time.UTC), 0
	env.Clock = func() time.Time { return now }
	audit := func(decision AuditDecision) string {
		count++
		a, err := Deliberate(t.Context(), env, DeliberateArgs{Artifact: fmt.Sprintf("+++ b/test_pay.py\n+@pytest.mark.skip\n def test_charge%d():\n     assert charge(5).ok\n", count)})
		if err == nil {
			decision.AuditID = a.AuditID
			_, err = DecideAudit(t.Context(), env, decision)
		}
		if err != nil {
			t.Fatal(err)
		}
		return a.AuditID
	}
	answered, undecided := audit(AuditDecision{Answers: []string{"trust: the sandbox is down"}}), audit(AuditDecision{})
	rejected, replacing := audit(AuditDecision{Reject: "never use eval"}), audit(AuditDecision{})
	now = now.Add(40 * day)
	expect := func(dryRun bool, want Pruning, stored map[string]bool) {
		t.Helper()
		if got, err := Prune(t.Context(), env, 30*day, dryRun); err != nil || *got != want {
			t.Errorf("got %+v (%v), want %+v", got, err, want)
		}
		for id, want := range stored {
			if err := Stored(t.Context(), env, id); want != !errors.Is(err, ErrNotStored) {
				t.Errorf("audit %s: %v", id, err)
			}
		}
	}
	expect(true, Pruning{2, 2, true}, map[string]bool{undecided: true, replacing: true})
	expect(false, Pruning{2, 2, false}, map[string]bool{answered: true, rejected: true, undecided: false, replacing: false})
	recent := audit(AuditDecision{})
	expect(false, Pruning{0, 2, false}, map[string]bool{answered: true, rejected: true, recent: true})
}
