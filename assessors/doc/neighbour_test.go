package doc

import (
	"strings"
	"testing"
)

func TestNeighboursAreFoundAcrossLongComments(t *testing.T) {
	for _, gap := range []int{1, nearby - 1, nearby, 3 * nearby} {
		comment := strings.Repeat("+# note\n", gap)
		d, err := ParseText("+++ b/a.py\n@@\n+a()\n-b()\n" + comment + "-c()\n+d()\n" + comment + "@@\n+e()\n")
		if err != nil {
			t.Fatal(err)
		}
		f := d.Files[0]
		a, b, c, last := 0, 1, gap+2, gap+3
		got := [...]int{f.Next(a), f.Next(b), f.Prev(c), f.Prev(last), f.Next(last), f.Next(c)}
		if want := [...]int{last, c, b, a, -1, -1}; got != want {
			t.Errorf("across %d lines: got %v, want %v", gap, got, want)
		}
	}
}
