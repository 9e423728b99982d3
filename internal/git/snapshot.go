package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
)

// A Snapshot is the working tree or the index at one moment, as a git tree. Its
// index and objects are kept apart from the repository's.
type Snapshot struct {
	*Repo
	// Tree is the ID that the tree would have if it were committed.
	Tree string
	// Left says what the snapshot leaves out, one sentence each.
	Left []string

	scratch string
}

// SnapshotOptions choose what a snapshot holds and where.
type SnapshotOptions struct {
	// Staged takes the index, not the working tree.
	Staged bool
	// Objects is a folder that keeps the snapshot's objects after Close, so that
	// a later snapshot with the same folder can be compared with it.
	Objects string
}

// Snapshot records the working tree, with untracked files that are not ignored.
// The caller closes it.
func (r *Repo) Snapshot(ctx context.Context, opts SnapshotOptions) (*Snapshot, error) {
	scratch, err := os.MkdirTemp("", "ed-agent-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a scratch folder: %w", err)
	}
	index, objects := filepath.Join(scratch, "index"), cmp.Or(opts.Objects, filepath.Join(scratch, "objects"))
	private := *r
	private.env = []string{"GIT_INDEX_FILE=" + index, "GIT_OBJECT_DIRECTORY=" + objects, "GIT_ALTERNATE_OBJECT_DIRECTORIES=" + quotedPath(r.objects)}
	s := &Snapshot{Repo: &private, scratch: scratch}
	err = errors.Join(os.MkdirAll(objects, 0o700), copyIndex(r.index, index))
	if err == nil && !opts.Staged {
		err = s.addWorkingTree(ctx)
	}
	if err == nil {
		s.Tree, err = s.text(ctx, "write-tree")
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close removes the snapshot's scratch files.
func (s *Snapshot) Close() { _ = os.RemoveAll(s.scratch) }

// Digest returns the tree ID of the working tree.
func (r *Repo) Digest(ctx context.Context) (string, error) {
	s, err := r.Snapshot(ctx, SnapshotOptions{})
	if err != nil {
		return "", err
	}
	defer s.Close()
	return s.Tree, nil
}

func quotedPath(path string) string {
	if strings.ContainsRune(path, os.PathListSeparator) {
		return strconv.Quote(path)
	}
	return path
}

// copyIndex keeps the modification time, which git compares with each file's to
// catch edits made in the same instant as the index.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(to, data, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

func (s *Snapshot) addWorkingTree(ctx context.Context) error {
	listing, err := s.run(ctx, nil, "ls-files", "-z", "-v", "--cached", "--modified", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	var hidden, changed bytes.Buffer
	var small []string
	for entry := range strings.SplitSeq(string(listing), "\x00") {
		if len(entry) < 3 || entry[0] == 'H' {
			continue
		}
		tag, path := entry[0], entry[2:]
		info, err := os.Lstat(filepath.Join(s.Root, path))
		switch {
		case (tag == 'S' || tag == 's') && err != nil: // outside a sparse checkout
		case strings.HasSuffix(path, "/"):
			s.Left = append(s.Left, path+" is a repository of its own and was not read.")
		case err == nil && info.Size() > doc.MaxSize:
			s.Left = append(s.Left, fmt.Sprintf("%s is over %d MiB and was not read.", path, doc.MaxSize>>20))
		case tag == 'S' || tag >= 'a':
			// Git was told not to look at this file, which would hide an edit.
			hidden.WriteString(path + "\x00")
			changed.WriteString(path + "\x00")
		default:
			changed.WriteString(path + "\x00")
			if err == nil && info.Mode().IsRegular() && info.Size() <= largestPacked {
				small = append(small, path)
			}
		}
	}
	s.pack(ctx, small)
	return errors.Join(
		s.updateIndex(ctx, hidden.Bytes(), "--no-assume-unchanged"),
		s.updateIndex(ctx, hidden.Bytes(), "--no-skip-worktree"),
		s.updateIndex(ctx, changed.Bytes(), "--add", "--remove", "--replace"),
	)
}

func (s *Snapshot) updateIndex(ctx context.Context, paths []byte, flags ...string) error {
	if len(paths) == 0 {
		return nil
	}
	_, err := s.run(ctx, paths, append(append([]string{"update-index"}, flags...), "-z", "--stdin")...)
	return err
}

// EditedSince returns the files of an earlier tree that the snapshot changes or lacks.
func (s *Snapshot) EditedSince(ctx context.Context, tree string) ([]string, error) {
	if tree == s.Tree {
		return nil, nil
	}
	names, err := s.text(ctx, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=MDT", tree, s.Tree)
	return strings.FieldsFunc(names, func(r rune) bool { return r == 0 }), err
}

// TreeWithout returns the ID of a tree less one file. An empty tree means the
// working tree. A tree that was never committed must still be the working tree or the index.
func (r *Repo) TreeWithout(ctx context.Context, tree, path string) (id string, err error) {
	for _, staged := range []bool{false, true} {
		if id, err = r.treeWithout(ctx, tree, path, staged); err == nil {
			return id, nil
		}
	}
	if tree != "" && ctx.Err() == nil {
		return "", fmt.Errorf("the tree %.12s is gone, as the files have changed since: %w", tree, err)
	}
	return "", err
}

func (r *Repo) treeWithout(ctx context.Context, tree, path string, staged bool) (string, error) {
	s, err := r.Snapshot(ctx, SnapshotOptions{Staged: staged})
	if err != nil {
		return "", err
	}
	defer s.Close()
	if tree != "" && tree != s.Tree {
		if _, err := s.run(ctx, nil, "read-tree", tree); err != nil {
			return "", err
		}
	}
	if err := s.updateIndex(ctx, []byte(path+"\x00"), "--force-remove"); err != nil {
		return "", err
	}
	return s.text(ctx, "write-tree")
}
