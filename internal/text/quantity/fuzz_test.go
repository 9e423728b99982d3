package quantity

import (
	"math"
	"testing"
)

func FuzzFind(f *testing.F) {
	for _, seed := range []string{"thirty (60) days", "$1.2m to 3 million", "10-20% on 3 March 2026", "三万五千円", "over 5, 10, 1.2 million, 1,249,000, a month or 30 days, 1 GB, 1,024 MB, under 0, the 1990s, 1999", "1,2,3.4.5e9 %"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkScreen(t, text)
		end, found := 0, Find(text)
		for _, q := range found {
			if q.Start < end || q.End > len(text) || q.Start >= q.End || text[q.Start:q.End] != q.Text {
				t.Errorf("%+v is not the next part of %q", q, text)
			}
			if math.IsNaN(q.Value+q.Amount+q.Step) || math.IsInf(q.Value, 0) {
				t.Errorf("%+v in %q has no finite value", q, text)
			}
			for _, fact := range found {
				if q.Follows(fact) && math.Abs(q.Value-fact.Value) > q.Reach() {
					t.Errorf("%+v follows %+v, which is out of its reach", q, fact)
				}
			}
			end = q.End
		}
	})
}
