package memory

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// seats is how many may read at once. A writer takes them all.
	seats = 1 << 20
	// After a stint with no empty queue, a process leaves the file free for
	// longer than another process pauses between its tries.
	stint, rest = 50 * time.Millisecond, longestPause + 2*time.Millisecond
	// longestDrain is how long readers may hold up a rest before it is left out.
	longestDrain = time.Second
	// longestHeldUp is how long a writer waits for readers before it goes to the back of the queue.
	longestHeldUp = 2 * time.Second
)

// A queue lines up this process's users of one file, in order of arrival.
type queue struct {
	// head is held by the one user who may wait for seats and for the file's lock.
	head, room *semaphore.Weighted
	// rested belongs to the head.
	rested time.Time
	// users is guarded by queuesMu.
	users int
}

var (
	queuesMu sync.Mutex
	// queues holds one for each path that is in use.
	queues = map[string]*queue{}
)

// takeTurn waits behind this process's earlier users of path, then calls lock
// until it succeeds. The caller frees that lock before it leaves.
func takeTurn(ctx context.Context, path string, patience time.Duration, alone bool, lock func() (bool, error)) (leave func(), err error) {
	w := &wait{ctx: ctx, path: path, patience: patience}
	defer w.end()
	q, taken := join(path), int64(1)
	if alone {
		taken = seats
	}
	if err := q.enter(w, taken, lock); err != nil {
		q.quit(path)
		return nil, err
	}
	return func() {
		q.room.Release(taken)
		q.quit(path)
	}, nil
}

func join(path string) *queue {
	queuesMu.Lock()
	defer queuesMu.Unlock()
	q := queues[path]
	if q == nil {
		q = &queue{head: semaphore.NewWeighted(1), room: semaphore.NewWeighted(seats), rested: time.Now()}
		queues[path] = q
	}
	q.users++
	return q
}

func (q *queue) quit(path string) {
	queuesMu.Lock()
	defer queuesMu.Unlock()
	if q.users--; q.users == 0 {
		delete(queues, path)
	}
}

func (q *queue) enter(w *wait, taken int64, lock func() (bool, error)) error {
	if err := q.sit(w, taken); err != nil {
		return err
	}
	defer q.head.Release(1)
	if time.Since(q.rested) > stint {
		q.rest(w.ctx, seats-taken)
	}
	err := w.retry(lock)
	if err != nil {
		q.room.Release(taken)
	}
	return err
}

// sit takes the head of the queue and then its seats. A writer whom readers hold
// up gives way, since one of them may be waiting behind it to read again.
func (q *queue) sit(w *wait, taken int64) error {
	for {
		if err := w.acquire(q.head, 1); err != nil {
			return err
		}
		if q.room.TryAcquire(taken) {
			return nil
		}
		w.begin()
		ctx, cancel := w.ctx, func() {}
		if readersOnly := q.room.TryAcquire(1); readersOnly {
			q.room.Release(1)
			ctx, cancel = context.WithTimeout(ctx, longestHeldUp)
		}
		err := q.room.Acquire(ctx, taken)
		if cancel(); err == nil {
			return nil
		}
		if q.head.Release(1); w.err() != nil {
			return w.err()
		}
	}
}

// rest empties the other seats, and gives other processes their chance.
func (q *queue) rest(ctx context.Context, others int64) {
	ctx, cancel := context.WithTimeout(ctx, longestDrain)
	defer cancel()
	if q.room.Acquire(ctx, others) == nil {
		time.Sleep(rest)
		q.room.Release(others)
	}
	q.rested = time.Now()
}
