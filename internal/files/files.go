// Package files reads the files that a caller is allowed to name.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
)

// Access says which paths a caller may name. The zero value allows none.
type Access struct {
	// Dir is where relative paths start.
	Dir string
	// Roots are the folders that may be read.
	Roots []string
	// Anywhere lifts the limit, for a caller who has a shell anyway.
	Anywhere bool
}

// ErrNoAccess means that the server was given no folder to read.
var ErrNoAccess = errors.New("this server may not read files: pass the text itself, or start it with --root DIR")

// Resolve returns the absolute form of an existing, allowed path, with its
// symbolic links followed.
func (a Access) Resolve(path string) (string, error) {
	if !a.Anywhere && len(a.Roots) == 0 {
		return "", ErrNoAccess
	}
	resolved, err := filepath.EvalSymlinks(a.Absolute(path))
	if err != nil {
		// Whether a path outside the roots exists is not the caller's business.
		if !a.allows(filepath.Clean(a.Absolute(path))) {
			return "", a.outside(path)
		}
		return "", describe(path, err)
	}
	if !a.allows(resolved) {
		return "", a.outside(path)
	}
	return resolved, nil
}

// Absolute returns path as seen from Dir, without checking it.
func (a Access) Absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(a.Dir, path)
}

func (a Access) allows(path string) bool {
	for _, root := range a.Roots {
		if resolved, err := filepath.EvalSymlinks(root); err == nil && within(resolved, path) || within(root, path) {
			return true
		}
	}
	return a.Anywhere
}

func within(root, path string) bool {
	rel, err := filepath.Rel(root, path)
	return err == nil && filepath.IsLocal(rel)
}

func (a Access) outside(path string) error {
	return fmt.Errorf("%s is outside the folders this server may read (%s): pass the text itself, or start the server with --root DIR", path, strings.Join(a.Roots, ", "))
}

// Read returns the content of an allowed file of at most [doc.MaxSize] bytes.
// Only a caller with a shell may name a pipe.
func (a Access) Read(path string) ([]byte, error) {
	full := a.Absolute(path)
	if !a.Anywhere {
		var err error
		if full, err = a.Resolve(path); err != nil {
			return nil, err
		}
	}
	info, err := os.Stat(full)
	switch {
	case err != nil:
		return nil, describe(path, err)
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder, not a file: to audit a repository, run the audit inside it or pass it as repo", path)
	case info.Size() > doc.MaxSize:
		return nil, fmt.Errorf("%s: %w", path, doc.ErrTooLarge)
	case !info.Mode().IsRegular() && !a.Anywhere:
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.Open(full)
	if err != nil {
		return nil, describe(path, err)
	}
	defer func() { _ = file.Close() }()
	return ReadAll(file)
}

// Name returns path as findings should show it: relative to Dir when it is inside.
func (a Access) Name(path string) string {
	if rel, err := filepath.Rel(a.Dir, a.Absolute(path)); err == nil && filepath.IsLocal(rel) {
		path = rel
	}
	return filepath.ToSlash(path)
}

// ReadAll reads r to its end, or refuses as soon as it passes [doc.MaxSize].
func ReadAll(r io.Reader) ([]byte, error) {
	data, err := readUpTo(r, doc.MaxSize+1)
	if len(data) > doc.MaxSize {
		return nil, doc.ErrTooLarge
	}
	return data, err
}

// readUpTo reads a file of known size into one allocation.
func readUpTo(r io.Reader, limit int64) ([]byte, error) {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			data := bytes.NewBuffer(make([]byte, 0, min(info.Size(), limit)+bytes.MinRead))
			_, err := data.ReadFrom(io.LimitReader(r, limit))
			return data.Bytes(), err
		}
	}
	return io.ReadAll(io.LimitReader(r, limit))
}

func describe(path string, err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s does not exist", path)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s cannot be read: permission denied", path)
	}
	return fmt.Errorf("%s cannot be read: %w", path, err)
}
