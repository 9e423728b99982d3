//go:build unix

package memory

import (
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sys/unix"
)

// abandon frees a file that bbolt panicked over while opening it. Closing is
// not enough, since the mapping that bbolt leaves behind keeps the lock alive.
func abandon(file *os.File) {
	setLock(file, unix.LOCK_UN)
	_ = file.Close()
}

// unlockOpen frees bbolt's lock on a file that stays open, and reports whether it
// could. On some systems bbolt takes another kind of lock.
func unlockOpen(file *os.File) bool {
	return (runtime.GOOS == "linux" || runtime.GOOS == "darwin") && setLock(file, unix.LOCK_UN)
}

// relock tries once to take the lock that [unlockOpen] freed.
func relock(file *os.File, alone bool) bool {
	if alone {
		return setLock(file, unix.LOCK_EX|unix.LOCK_NB)
	}
	return setLock(file, unix.LOCK_SH|unix.LOCK_NB)
}

func setLock(file *os.File, how int) (done bool) {
	if conn, err := file.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { done = unix.Flock(int(fd), how) == nil })
	}
	return done
}

// renameDurably renames a file and syncs its directory. Some file systems
// cannot sync a directory, and by then the rename has happened, so that is no error.
func renameDurably(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	if dir, err := os.Open(filepath.Dir(to)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
}
