package allowance

import "testing"

func TestStaysSpent(t *testing.T) {
	a := For("abc", 2)
	if !a.Spend(least+6) || a.Spent() {
		t.Error("the whole allowance is refused")
	}
	if a.Spend(1) || a.Spend(0) || !a.Spent() {
		t.Error("more than the allowance is given")
	}
}
