package memory

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// These tests run on synctest's clock, which moves only while every goroutine waits.

func TestTurnsComeInOrderAndReadersShareThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var users sync.WaitGroup
		var free atomic.Bool
		var tried, entered [6]atomic.Int64
		cancellable, cancel := context.WithCancel(t.Context())
		start := time.Now()
		for i, alone := range []bool{true, false, true, false, true, false} {
			users.Go(func() {
				ctx := t.Context()
				if i == 2 {
					ctx = cancellable
				}
				leave, err := takeTurn(ctx, t.Name(), time.Minute, alone, func() (bool, error) { tried[i].Add(1); return free.Load(), nil })
				if (i == 2) != errors.Is(err, context.Canceled) {
					t.Errorf("user %d: %v", i, err)
				}
				if err == nil {
					entered[i].Store(int64(time.Since(start) / time.Second))
					time.Sleep(time.Second)
					leave()
				}
			})
			synctest.Wait()
		}
		time.Sleep(time.Second)
		for i := range tried {
			if (tried[i].Load() > 0) != (i == 0) {
				t.Errorf("user %d tried the lock %d times", i, tried[i].Load())
			}
		}
		cancel()
		free.Store(true)
		users.Wait()
		var got []int64
		for i := range entered {
			got = append(got, entered[i].Load())
		}
		if want := []int64{1, 2, 0, 2, 3, 4}; !slices.Equal(got, want) || queues[t.Name()] != nil {
			t.Errorf("they entered in seconds %v, want %v; the queue is %v", got, want, queues[t.Name()])
		}
	})
}

func TestAWholeQueueGivesUpOnAStuckHolderTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var users sync.WaitGroup
		start := time.Now()
		for range 8 {
			users.Go(func() {
				_, err := takeTurn(t.Context(), t.Name(), time.Second, true, func() (bool, error) { return false, nil })
				if !errors.Is(err, ErrBusy) || time.Since(start) > time.Second+2*rest {
					t.Errorf("after %s: %v", time.Since(start), err)
				}
			})
		}
		users.Wait()
	})
}

func TestABusyQueueLeavesRoomForAnotherProcess(t *testing.T) {
	for _, alone := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			var users sync.WaitGroup
			var holders atomic.Int64
			busy, stop := context.WithCancel(t.Context())
			for i := range 8 {
				users.Go(func() {
					for {
						leave, err := takeTurn(busy, t.Name(), time.Minute, alone, func() (bool, error) { holders.Add(1); return true, nil })
						if err != nil {
							return
						}
						time.Sleep(time.Millisecond + time.Duration(i)*time.Microsecond)
						holders.Add(-1)
						leave()
					}
				})
			}
			other := &wait{ctx: t.Context(), path: t.Name(), patience: 2 * stint}
			if err := other.retry(func() (bool, error) { synctest.Wait(); return holders.Load() == 0, nil }); err != nil {
				t.Errorf("beside writers (%t): %v", alone, err)
			}
			other.end()
			stop()
			users.Wait()
		})
	}
}

func TestAReaderMayReadAgainWhileAWriterWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turn := func(alone bool, inside func()) {
			leave, err := takeTurn(t.Context(), t.Name(), time.Minute, alone, func() (bool, error) { return true, nil })
			if err != nil {
				t.Error(err)
				return
			}
			defer leave()
			inside()
		}
		var writer sync.WaitGroup
		var order []string
		turn(false, func() {
			writer.Go(func() { turn(true, func() { order = append(order, "writer") }) })
			synctest.Wait()
			turn(false, func() { order = append(order, "inner reader") })
		})
		if writer.Wait(); !slices.Equal(order, []string{"inner reader", "writer"}) {
			t.Errorf("the turns were %q", order)
		}
	})
}
