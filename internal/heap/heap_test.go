package heap

import "testing"

func TestTheHeapGrowsByItsHeadroomOrInProportion(t *testing.T) {
	const mib = 1 << 20
	for _, c := range []struct{ live, expected, goal uint64 }{
		{live: 8, goal: 40},
		{live: 32, goal: 64},
		{live: 500, goal: 800},
		{live: 10, expected: 100, goal: 100},
		{live: 100, expected: 100, goal: 160},
	} {
		if goal := c.live + c.live*uint64(percentFor(c.live*mib, c.expected*mib))/100; goal != c.goal {
			t.Errorf("%+v: the next collection is at %d MiB", c, goal)
		}
	}
}
