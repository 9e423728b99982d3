package tools

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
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

func TestAFileWithACredentialInItsPathIsStillWatched(t *testing.T) {
	env, token := envAs(t, t.TempDir(), policy.Confirmed), "ghp_"+strings.Repeat("Zq7xKw3Rt9Bm", 3)
	path := filepath.Join(env.Home, token, token+".md")
	write := func(text string) {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	write("The first draft.\n")
	a, err := Deliberate(t.Context(), env, DeliberateArgs{Location: Location{Path: path}})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"", "The work has changed since this audit."} {
		if v, err := ViewAudit(t.Context(), env, a.AuditID); err != nil || v.Outdated != want || strings.Contains(v.record.Source.Path, token) {
			t.Errorf("got %+v (%v), want it outdated by %q", v, err, want)
		}
		write("The second draft.\n")
	}
}
