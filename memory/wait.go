package memory

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"golang.org/x/sync/semaphore"
)

// The pauses between tries are random, so that no waiter keeps losing to the same rival.
const shortestPause, longestPause = time.Millisecond, 5 * time.Millisecond

// A wait is one caller's wait for a file. Patience starts again whenever the
// file has been written meanwhile: a long queue is not a stuck holder.
type wait struct {
	ctx      context.Context
	path     string
	patience time.Duration
	// giveUp is set once the caller has had to wait.
	giveUp context.CancelCauseFunc
}

// begin makes the wait's context end when its patience does.
func (w *wait) begin() {
	if w.giveUp == nil {
		w.ctx, w.giveUp = context.WithCancelCause(w.ctx)
		go w.watch()
	}
}

func (w *wait) end() {
	if w.giveUp != nil {
		w.giveUp(nil)
	}
}

func (w *wait) watch() {
	const looks = 10
	for quiet, written := 0, lastWritten(w.path); quiet < looks; quiet++ {
		select {
		case <-w.ctx.Done():
			return
		case <-time.After(w.patience / looks):
		}
		if now := lastWritten(w.path); !now.Equal(written) {
			quiet, written = -1, now
		}
	}
	w.giveUp(ErrBusy)
}

func lastWritten(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// err says why the wait is over, if it is.
func (w *wait) err() error {
	switch {
	case w.ctx.Err() == nil:
		return nil
	case errors.Is(context.Cause(w.ctx), ErrBusy):
		return fmt.Errorf("%s is still %w after %s: try again, or stop the ed-agent that is stuck", w.path, ErrBusy, w.patience)
	}
	return fmt.Errorf("stopped waiting for %s: %w", w.path, w.ctx.Err())
}

func (w *wait) acquire(s *semaphore.Weighted, n int64) error {
	if s.TryAcquire(n) {
		return nil
	}
	if w.begin(); s.Acquire(w.ctx, n) != nil {
		return w.err()
	}
	return nil
}

// retry calls try until it is done.
func (w *wait) retry(try func() (done bool, err error)) error {
	for {
		if err := w.err(); err != nil {
			return err
		}
		if done, err := try(); done || err != nil {
			return err
		}
		w.begin()
		time.Sleep(shortestPause + rand.N(longestPause-shortestPause))
	}
}
