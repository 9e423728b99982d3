package quantity

import (
	"math"
	"testing"
)

func FuzzFind(f *testing.F) {
	for _, seed := range []string{"thirty (60) days", "$1.2m to 3 million", "10-20% on 3 March 2026", "三万五千円", "1,2,3.4.5e9 %"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkScreen(t, text)
		end := 0
		for _, q := range Find(text) {
			if q.Start < end || q.End > len(text) || q.Start >= q.End || text[q.Start:q.End] != q.Text {
				t.Errorf("%+v is not the next part of %q", q, text)
			}
			if math.IsNaN(q.Value+q.Amount+q.Step) || math.IsInf(q.Value, 0) {
				t.Errorf("%+v in %q has no finite value", q, text)
			}
			end = q.End
		}
	})
}
