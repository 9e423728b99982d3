package injection

import (
	"slices"
	"testing"

	"github.com/edagent/ed-agent/internal/text/rx"
)

func FuzzNextName(f *testing.F) {
	f.Add("1a_b + _c.D9(é@[`{z)")
	identifier := rx.New(`[A-Za-z_]\w*`)
	f.Fuzz(func(t *testing.T, code string) {
		var got [][]int
		for start, end := nextName(code, 0); start < end; start, end = nextName(code, end) {
			got = append(got, []int{start, end})
		}
		if want := identifier.AllIndexes(code); !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("%q: got %v, want %v", code, got, want)
		}
	})
}
