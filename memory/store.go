// Package memory keeps what outlives a process: a [Store] of tables and event
// logs, and the hand-editable memory [File]. Any number of processes may use
// both at once, and a write that has returned survives a crash.
package memory

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// StoreName is the store's file name inside the home directory.
const StoreName = "ed-agent.db"

// Errors that callers can tell apart with [errors.Is].
var (
	// ErrDamaged means that a file is not what this package wrote.
	ErrDamaged = errors.New("damaged")
	// ErrNewerFormat means that a later version of the program wrote the file.
	ErrNewerFormat = errors.New("written by a newer ed-agent")
	// ErrBusy means that another process held the file for the whole deadline.
	ErrBusy = errors.New("in use by another process")
)

// A Store is a bbolt file that is locked for each operation, because bbolt's
// lock shuts out every other process. It is safe for concurrent use.
type Store struct {
	path     string
	patience time.Duration
}

// NewStore returns the store in the directory home. It does no I/O.
func NewStore(home string) *Store {
	return &Store{path: filepath.Join(home, StoreName), patience: lockPatience}
}

// Path returns the store's file name.
func (s *Store) Path() string { return s.path }

// View calls fn with a read-only transaction. A store that does not exist reads
// as empty and is not created. An error from fn is returned as it is. fn must
// not call Update, and a View inside it may wait some seconds behind a writer.
func (s *Store) View(ctx context.Context, fn func(*Tx) error) error {
	opened, err := s.use(ctx, false, fn)
	if !opened && errors.Is(err, fs.ErrNotExist) {
		return fn(&Tx{store: s})
	}
	return err
}

// Update calls fn once with a writable transaction, and commits it unless fn
// fails. Every other user of the store waits meanwhile, so fn must be quick and
// must not call View or Update.
func (s *Store) Update(ctx context.Context, fn func(*Tx) error) error {
	opened, err := s.use(ctx, true, fn)
	if !opened && errors.Is(err, fs.ErrNotExist) {
		if err := s.create(ctx); err != nil {
			return cannotWrite(s.path, err)
		}
		_, err = s.use(ctx, true, fn)
	}
	return err
}

// use waits for its turn and for the file's lock, then runs fn.
func (s *Store) use(ctx context.Context, writable bool, fn func(*Tx) error) (opened bool, err error) {
	var h *handle
	leave, err := takeTurn(ctx, s.path, s.patience, writable, func() (_ bool, err error) {
		if h, err = s.lock(writable); errors.Is(err, bolterrors.ErrTimeout) {
			return false, nil
		}
		return true, err
	})
	if err != nil {
		return false, err
	}
	defer leave()
	sound := false
	defer func() {
		if sound {
			s.unlock(h, writable)
		} else {
			h.close()
		}
	}()
	err = s.transact(h.db, writable, fn)
	sound = err == nil
	return true, err
}

func (s *Store) transact(db *bolt.DB, writable bool, fn func(*Tx) error) error {
	tx := &Tx{store: s}
	err := s.guard(func() (err error) {
		tx.bolt, err = db.Begin(writable)
		return err
	})
	if err != nil {
		return err
	}
	defer func() { _ = s.guard(tx.bolt.Rollback) }()
	if err := s.guard(tx.checkFormat); err != nil {
		return err
	}
	if err := fn(tx); err != nil || !writable {
		return err
	}
	if tx.damage != nil {
		return tx.damage
	}
	return s.guard(func() error {
		if err := tx.bolt.Commit(); err != nil {
			return cannotWrite(s.path, err)
		}
		return nil
	})
}

// create builds an empty store under another name and renames it, so that the
// real name never holds half a file.
func (s *Store) create(ctx context.Context) error {
	unlock, err := lockBeside(ctx, s.path, s.patience)
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := os.Stat(s.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return replace(s.path, func(temp string) error {
		db, err := bolt.Open(temp, privateFile, nil)
		if err != nil {
			return err
		}
		return errors.Join(db.Update(writeFormat), db.Close())
	})
}

func (s *Store) damaged(cause string) error {
	return fmt.Errorf("the store %s is %w (%s) and was left as it is: restore it from a backup, or move it aside to start an empty one",
		s.path, ErrDamaged, cause)
}
