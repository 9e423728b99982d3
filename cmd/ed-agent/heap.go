package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// headroom is how far the heap may grow between collections, however little of it is live.
	headroom = 32 << 20
	// runtimeFloor is the heap that the runtime allows at 100 per cent; it scales with the percentage.
	runtimeFloor = 4 << 20
	// leastPercent keeps the collector's work in proportion to a large heap.
	leastPercent = 60
)

// paceCollector lets a small heap grow by headroom, where Go's default would
// collect after every few audits, and a large one by less than the default.
// It leaves the pace to a user who has set GOGC.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
}

// pace sets the percentage for a live heap, and sets it again after the next collection.
func pace(live uint64) {
	debug.SetGCPercent(percentFor(live))
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64())
	}, struct{}{})
}

func percentFor(live uint64) int {
	return max(int(100*headroom/max(live, runtimeFloor)), leastPercent)
}
