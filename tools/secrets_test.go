package tools

import "testing"

func TestOnlyRandomPiecesOfASecretAreHidden(t *testing.T) {
	known := secrets{}
	known.note(`DB_PASSWORD="Tn2Pu9Dy6NqW4xZr"`, `api_key = "implementation-K7x2Qm9"`)
	for text, want := range map[string]string{
		`It reads "Tn2Pu9Dy6Nq…`:              `It reads "[redacted]…`,
		"tn2pu9dy6nqw4xzr, u9dy6nqw4x and so": "[redacted], [redacted] and so",
		"The implementation is short: Tn2Pu9": "The implementation is short: Tn2Pu9",
	} {
		if got := known.hide(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
