package memory

import (
	"io/fs"
	"os"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
)

const (
	// longestIdle is how long an unused file stays open.
	longestIdle = time.Minute
	// mostUses bounds the pages that one mapping of a large store keeps resident.
	mostUses = 256
)

// A handle is an open database, used by one goroutine at a time. Opening and
// mapping the file costs more than most transactions, so between them a handle
// may stay open without its lock. It serves again only if the file is unchanged.
type handle struct {
	db             *bolt.DB
	file           *os.File
	seen           stamp
	pageSize, uses int
}

// A stamp tells one state of a store's file from another.
type stamp struct {
	info fs.FileInfo
	// headers holds the checksum of each, which covers its transaction's number.
	headers [2]uint64
}

// unchanged reports whether the store's name still leads to the handle's file, as it was last seen.
func (s *Store) unchanged(h *handle) bool {
	was := h.seen.info
	named, err := os.Stat(s.path)
	if err != nil || !os.SameFile(named, was) || named.Size() != was.Size() || named.Mode() != was.Mode() || !named.ModTime().Equal(was.ModTime()) {
		return false
	}
	now, err := s.stamp(h)
	return err == nil && now.headers == h.seen.headers
}

// close writes nothing, so it cannot fail a commit. The handle may be nil.
func (h *handle) close() {
	if h != nil {
		_ = h.db.Close()
	}
}

// idle holds the process's one unlocked handle.
var idle struct {
	sync.Mutex
	handle *handle
	expiry *time.Timer
}

// swapIdle makes h, which may be nil, the idle handle, and returns the one before.
func swapIdle(h *handle) *handle {
	idle.Lock()
	defer idle.Unlock()
	if idle.expiry == nil {
		idle.expiry = time.AfterFunc(longestIdle, func() { swapIdle(nil).close() })
	} else if h != nil {
		idle.expiry.Reset(longestIdle)
	}
	h, idle.handle = idle.handle, h
	return h
}

// lock tries once for the file's lock, with the idle handle if that will serve.
func (s *Store) lock(writable bool) (*handle, error) {
	h := swapIdle(nil)
	if h != nil && h.db.Path() == s.path && (!writable || !h.db.IsReadOnly()) && relock(h.file, writable) && s.unchanged(h) {
		return h, nil
	}
	h.close()
	return s.openOnce(writable)
}

// unlock frees the file's lock after a transaction that went well.
func (s *Store) unlock(h *handle, wrote bool) {
	var err error
	if wrote {
		h.seen, err = s.stamp(h)
	}
	if h.uses++; err == nil && h.uses < mostUses && unlockOpen(h.file) {
		h = swapIdle(h)
	}
	h.close()
}
