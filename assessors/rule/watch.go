package rule

import (
	"context"
	"sync"
	"sync/atomic"
)

// A watch lets a caller follow and stop a run. The lanes share one; nil never stops.
type watch struct {
	cancelled *atomic.Bool
	progress  func(percent int)

	mu sync.Mutex
	// percents holds how far each lane has come.
	percents [sideLane + 1]int
	told     int
}

// RunContext is [Set.RunPass] for a caller that may lose interest: once ctx
// ends, it soon returns that error. progress, when set, hears the share of the
// run's steps that are done, each time that it rises. Steps differ in length.
func (s *Set) RunContext(ctx context.Context, p *Pass, progress func(percent int)) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	w := &watch{cancelled: new(atomic.Bool), progress: progress}
	defer context.AfterFunc(ctx, func() { w.cancelled.Store(true) })()
	p.watch = w
	s.runAll(p)
	if p.watch = nil; ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	return p.result(), nil
}

// Cancelled reports whether the run's result is no longer wanted. A rule with a
// long loop asks, and may then stop with its work half done.
func (p *Pass) Cancelled() bool { return p.watch != nil && p.watch.cancelled.Load() }

// Nested returns a new pass over the same document, which is cancelled when p is.
// It reports no progress.
func (p *Pass) Nested(brief Brief) *Pass {
	nested := &Pass{Doc: p.Doc, Brief: brief}
	if p.watch != nil {
		nested.watch = &watch{cancelled: p.watch.cancelled}
	}
	return nested
}

// goOn notes that a lane has done so many of its steps, and reports whether to take the next.
func (w *watch) goOn(l lane, done, of int) bool {
	if w == nil {
		return true
	}
	if w.progress != nil && of > 0 {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.percents[l] = 100 * done / of
		if now := max(w.percents[onlyLane], (w.percents[mainLane]+w.percents[sideLane])/2); now > w.told {
			w.told = now
			w.progress(now)
		}
	}
	return !w.cancelled.Load()
}
