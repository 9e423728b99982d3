// Package heap fits the process's garbage collector and memory pages to
// ed-agent's work: many small audits, or one large one.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

const (
	// headroom is how far the heap may grow between collections, however little of it is live.
	headroom = 32 << 20
	// runtimeFloor is the heap that the runtime allows at 100 per cent; it scales with the percentage.
	runtimeFloor = 4 << 20
	// leastPercent keeps the collector's work in proportion to a large heap.
	leastPercent = 60

	// A review needs about so many bytes for each byte of its input.
	bytesPerInputByte = 12
	mostExpected      = 112 << 20
)

var (
	paced atomic.Bool
	// expected is a size that the heap may always reach.
	expected atomic.Uint64
)

// Pace lets a small heap grow by 32 MiB, where Go's default would collect after
// every few audits, and a large one by less than the default. It leaves the
// pace to a user who has set GOGC.
func Pace() {
	if os.Getenv("GOGC") == "" && !paced.Swap(true) {
		pace(0)
	}
}

// pace sets the percentage for a live heap, and sets it again after the next collection.
func pace(live uint64) {
	debug.SetGCPercent(percentFor(live, expected.Load()))
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64())
	}, struct{}{})
}

func percentFor(live, expected uint64) int {
	growth := max(live+headroom, expected) - live
	return max(int(100*growth/max(live, runtimeFloor)), leastPercent)
}

// Expect readies a paced heap for the review of one input of this size, in a
// process that will then end. For a large input, collecting what will stay live
// and faulting in small pages would take a quarter of the review's time.
func Expect(input int64) {
	size := min(input*bytesPerInputByte, mostExpected)
	if size < headroom || !paced.Load() {
		return
	}
	expected.Store(uint64(size))
	// The block is never touched. Once it is collected, the heap grows into its addresses.
	preferHugePages(make([]byte, size))
	runtime.GC()
}
