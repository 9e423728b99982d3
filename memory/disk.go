package memory

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	privateDir   = 0o700
	privateFile  = 0o600
	lockPatience = 10 * time.Second
)

// beside names a hidden companion of path.
func beside(path, suffix string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+suffix)
}

// lockBeside makes path's directory and takes the lock that guards replacing
// path. The system frees it when its holder dies, so it is never stale.
func lockBeside(ctx context.Context, path string, patience time.Duration) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), privateDir); err != nil {
		return nil, err
	}
	lock := flock.New(beside(path, ".lock"), flock.SetPermissions(privateFile))
	leave, err := takeTurn(ctx, path, patience, true, lock.TryLock)
	if err != nil {
		return nil, err
	}
	return func() {
		_ = lock.Unlock()
		leave()
	}, nil
}

// replace has build write and sync a new file, then renames it to path. The
// caller holds the lock, so one temporary name serves, and what a killed writer
// left there is cleared by the next.
func replace(path string, build func(temp string) error) error {
	temp := beside(path, ".new")
	if err := os.Remove(temp); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	err := build(temp)
	if err == nil {
		err = renameDurably(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return err
}

// cannotWrite explains a failure of the system; other errors explain themselves.
func cannotWrite(path string, err error) error {
	if errors.Is(err, ErrBusy) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return fmt.Errorf("cannot write %s: %w; what it held is intact: free some disk space or check its permissions, then try again", path, err)
}
