package tools

import (
	"bytes"
	"runtime"
	"testing"
	"weak"

	"github.com/edagent/ed-agent/internal/certificate"
	"github.com/edagent/ed-agent/internal/policy"
)

func TestAnAuditKeepsOnlyTheDigestOfItsBytes(t *testing.T) {
	env := envAs(t, t.TempDir(), policy.Confirmed)
	data := append([]byte("+++ b/test_pay.py\r\n+@pytest.mark.skip\r\n def test_charge():\r\n"), bytes.Repeat([]byte("     assert charge(5).ok and charge(6).ok\r\n"), 50_000)...)
	want, held, freed := certificate.OfFile("", data).Digest.SHA256, weak.Make(&data[0]), false
	env.Meter = func(_ string, percent int) {
		if percent == 0 {
			runtime.GC()
			freed = held.Value() == nil
		}
	}
	a, err := Deliberate(t.Context(), env, DeliberateArgs{Location: Location{Data: data}})
	if err != nil || !freed {
		t.Fatalf("freed before the rules ran: %t (%v)", freed, err)
	}
	if record, _, err := env.storedAudit(t.Context(), a.AuditID); err != nil || record.SHA256 != want {
		t.Errorf("the record lacks the digest %s (%v)", want, err)
	}
}
