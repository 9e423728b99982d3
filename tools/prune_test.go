package tools

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"testing"
	"time"

	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/memory"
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
	older, refused := audit(AuditDecision{Reject: "never skip a test"}), audit(AuditDecision{Answers: []string{"trust: ?"}})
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
	expect(true, Pruning{3, 3, true}, map[string]bool{undecided: true, replacing: true})
	expect(false, Pruning{3, 3, false}, map[string]bool{answered: true, older: true, rejected: true, undecided: false, refused: false, replacing: false})
	recent := audit(AuditDecision{})
	expect(false, Pruning{0, 3, false}, map[string]bool{answered: true, rejected: true, recent: true})

	count = 2 // the older rejected work comes again
	if again := audit(AuditDecision{}); again != older {
		t.Fatalf("the same work is audit %s, then %s", older, again)
	}
	count = 10
	last := audit(AuditDecision{Answers: []string{"trust: ?"}})
	now = now.Add(40 * day)
	expect(false, Pruning{2, 3, false}, map[string]bool{older: true, recent: false, last: false})

	if err := env.store().Update(t.Context(), func(tx *memory.Tx) error {
		record, _, err := audits.Get(tx, older)
		record.Mark = ""
		return errors.Join(err, audits.Put(tx, older, record))
	}); err != nil {
		t.Fatal(err)
	}
	expect(false, Pruning{0, 3, false}, map[string]bool{older: true})
}

func TestPruningKeepsTheDecidedAuditOfFormatOne(t *testing.T) {
	env := envAs(t, t.TempDir(), policy.Confirmed)
	packed, err := os.ReadFile("../testdata/format1/ed-agent.db.gz")
	reader, gzipErr := gzip.NewReader(bytes.NewReader(packed))
	if err := errors.Join(err, gzipErr); err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(reader)
	if err := errors.Join(err, os.WriteFile(env.store().Path(), data, 0o600)); err != nil {
		t.Fatal(err)
	}
	env.Clock = func() time.Time { return time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC) }
	if got, err := Prune(t.Context(), env, time.Hour, false); err != nil || *got != (Pruning{Decided: 1}) {
		t.Errorf("got %+v (%v)", got, err)
	}
	if v, err := ViewAudit(t.Context(), env, "a413598fa6bb"); err != nil || len(v.Answers) != 2 {
		t.Errorf("got %+v (%v)", v, err)
	}
}
