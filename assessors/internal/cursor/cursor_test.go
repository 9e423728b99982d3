package cursor

import (
	"strings"
	"testing"
)

func TestUnindented(t *testing.T) {
	for n := range 20 {
		for _, rest := range []string{"", "a b", "\t \r a long enough line", "\v", "é       "} {
			text := strings.Repeat(" ", n) + rest
			if got, want := Unindented(text), strings.TrimLeft(text, Spaces); got != want {
				t.Errorf("Unindented(%q) = %q, want %q", text, got, want)
			}
		}
	}
}

func TestTakesALineApart(t *testing.T) {
	c := Cursor(`- 'a.b_1' = x, y`)
	opened := c.Take("-") && c.Space() && !c.Take("b") && c.TakeOne(`"'`)
	if key, between := c.Word("."), c.Until(",;"); !opened || key != "a.b_1" || between != "' = x" || c != ", y" {
		t.Errorf("got %v, %q, %q and then %q", opened, key, between, c)
	}
}
