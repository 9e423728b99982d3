package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestManyFilesArePackedAndGiveTheSameTree(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	for _, format := range []string{"sha1", "sha256"} {
		r, objects := &Repo{Root: t.TempDir()}, t.TempDir()
		_, err := r.text(t.Context(), "init", "--object-format="+format)
		err = errors.Join(err, os.WriteFile(filepath.Join(r.Root, ".gitattributes"), []byte("7.txt text\n"), 0o600))
		for i := range fewestPacked {
			err = errors.Join(err, os.WriteFile(filepath.Join(r.Root, fmt.Sprint(i, ".txt")), fmt.Appendf(nil, "data %d\r\n", i), 0o600))
		}
		r, openErr := Open(t.Context(), r.Root)
		if err := errors.Join(err, openErr); err != nil {
			t.Fatal(err)
		}
		s, err := r.Snapshot(t.Context(), SnapshotOptions{Objects: objects})
		if err != nil {
			t.Fatal(err)
		}
		converted, _, readErr := s.File(t.Context(), s.Tree, "7.txt")
		s.Close()
		loose, _ := filepath.Glob(filepath.Join(objects, "??", "*"))
		written, _ := filepath.Glob(filepath.Join(r.objects, "*", "*"))
		if len(loose) > 3 || len(written) > 0 || string(converted) != "data 7\n" {
			t.Errorf("%s: %d loose objects, %v in the repository, and the converted file is %q", format, len(loose), written, converted)
		}
		_, addErr := r.text(t.Context(), "add", "-A")
		want, err := r.text(t.Context(), "write-tree")
		if err := errors.Join(readErr, addErr, err); err != nil || s.Tree != want {
			t.Errorf("%s: the tree is %s, want %s (%v)", format, s.Tree, want, err)
		}
	}
}
