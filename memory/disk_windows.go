package memory

import (
	"context"
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// abandon frees a file that bbolt panicked over while opening it.
func abandon(file *os.File) { _ = file.Close() }

// unlockOpen always declines: on Windows an open file could not be moved or deleted.
func unlockOpen(*os.File) bool { return false }

func relock(*os.File, bool) bool { return false }

// renameDurably renames a file. Windows refuses while a reader or a virus
// scanner has either name open, so a refusal is retried for a moment.
func renameDurably(from, to string) error {
	var last error
	w := &wait{ctx: context.Background(), path: to, patience: 2 * time.Second}
	defer w.end()
	_ = w.retry(func() (bool, error) {
		last = os.Rename(from, to)
		return !errors.Is(last, windows.ERROR_ACCESS_DENIED) && !errors.Is(last, windows.ERROR_SHARING_VIOLATION), nil
	})
	return last
}
