package git

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
)

const (
	// fewestPacked is the number of files at which a pack repays its three processes.
	fewestPacked = 300
	// largestPacked is the size above which reading a file twice costs more than a loose object.
	largestPacked = 32 << 10
)

// pack puts the content of many small files into one pack. Git would otherwise
// make a file for each, which Close must delete, and that is most of the cost of
// a large snapshot. Git still reads every file itself and writes any object that
// is missing, so the tree is the same whatever happens here.
func (s *Snapshot) pack(ctx context.Context, paths []string) {
	if len(paths) < fewestPacked {
		return
	}
	var blobs bytes.Buffer
	for i := 0; i < len(paths) && blobs.Len() < doc.MaxSize && ctx.Err() == nil; i++ {
		if data, err := os.ReadFile(filepath.Join(s.Root, paths[i])); err == nil {
			fmt.Fprintf(&blobs, "blob\ndata %d\n%s\n", len(data), data)
		}
	}
	// A failing fast-import leaves a report in its repository, so it gets one of its own.
	// Without the padding, glibc returns zlib's memory to the system after every blob.
	env := []string{"GIT_DIR=" + filepath.Join(s.scratch, "packer"), "MALLOC_TOP_PAD_=1048576"}
	packer := Repo{Root: s.scratch, env: slices.Concat(s.env, env)}
	format, err := s.text(ctx, "rev-parse", "--show-object-format")
	if err == nil {
		_, err = packer.run(ctx, nil, "init", "--quiet", "--bare", "--template=", "--object-format="+format)
	}
	if err == nil {
		_, _ = packer.run(ctx, blobs.Bytes(), "-c", "pack.compression=0", "fast-import", "--quiet", "--depth=0")
	}
}
