package tools

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/internal/files"
	"github.com/edagent/ed-agent/internal/git"
	"github.com/edagent/ed-agent/pipeline"
)

// A workSource says where audited work can be read again. It is zero for work
// that cannot change: pasted text, a pipe, or a range of commits.
type workSource struct {
	// Path has any credential hidden: see [unhidden].
	Path string `json:"path,omitempty"`
	// Repo is true for a working tree, and with Staged for its index.
	Repo   bool `json:"repo,omitempty"`
	Staged bool `json:"staged,omitempty"`
}

func (e *Env) sourceOf(at Location) workSource {
	if at.Path == "" {
		return workSource{Repo: at.inRepo() && !strings.Contains(at.Base, ".."), Staged: at.Staged}
	}
	if path, err := e.Access.Resolve(at.Path); err == nil && isRegularFile(path) {
		parts := strings.Split(path, string(filepath.Separator))
		for i := range parts {
			parts[i] = redact.Text(parts[i])
		}
		return workSource{Path: strings.Join(parts, string(filepath.Separator))}
	}
	return workSource{}
}

// unhidden returns the path of the file that reads as path once its names are redacted.
func unhidden(path string) string {
	if !strings.Contains(path, redact.Marker) || filepath.Dir(path) == path {
		return path
	}
	dir, name := unhidden(filepath.Dir(path)), filepath.Base(path)
	entries, _ := os.ReadDir(dir) // reading the file will fail too, and say why
	if i := slices.IndexFunc(entries, func(entry os.DirEntry) bool { return redact.Text(entry.Name()) == name }); i >= 0 {
		name = entries[i].Name()
	}
	return filepath.Join(dir, name)
}

// moved says why the work is no longer what was audited, or nothing if it still is.
func (r *auditRecord) moved(ctx context.Context) (why string, changes []pipeline.Change) {
	now, same, err := r.reread(ctx)
	switch {
	case err != nil:
		return redact.Text(fmt.Sprintf("The work can no longer be read: %v.", err)), nil
	case same:
		return "", nil
	case now != nil && len(now.Text) <= maxKeptText:
		changes = r.changesTo(redact.Text(now.Text))
	}
	return "The work has changed since this audit.", changes
}

// reread returns the work as it is now, which is nil for a repository with no change.
func (r *auditRecord) reread(ctx context.Context) (now *doc.Document, same bool, err error) {
	switch {
	case r.Source.Repo:
		repo, err := git.Open(ctx, r.Project)
		if err != nil {
			return nil, false, err
		}
		snapshot, err := repo.Snapshot(ctx, git.SnapshotOptions{Staged: r.Source.Staged})
		if err != nil {
			return nil, false, err
		}
		defer snapshot.Close()
		if snapshot.Tree == r.Tree {
			return nil, true, nil
		}
		// The tree has moved whether or not the old base is still there to compare with.
		if change, err := snapshot.Since(ctx, r.Base); err == nil {
			now = change.Doc
		}
		return now, false, nil
	case r.Source.Path != "":
		path := unhidden(r.Source.Path)
		data, err := files.Access{Roots: []string{filepath.Dir(path)}}.Read(path)
		if err == nil {
			now, err = doc.Parse(data, doc.Options{Name: r.Name})
		}
		return now, err == nil && digestOfWork(now) == r.Digest, err
	}
	return nil, true, nil
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// changesTo compares the audited work with a later version, file by file.
func (r *auditRecord) changesTo(later string) []pipeline.Change {
	if r.Text == "" || later == "" {
		return nil
	}
	then, now := resultingFiles(r.Name, r.Text), resultingFiles(r.Name, later)
	both := maps.Clone(then)
	maps.Copy(both, now)
	var changes []pipeline.Change
	for _, path := range slices.Sorted(maps.Keys(both)) {
		before, wasThere := then[path]
		after, isThere := now[path]
		switch name := cmp.Or(path, "The text"); {
		case !wasThere:
			changes = append(changes, pipeline.Change{What: name + " is now part of the work."})
		case !isThere:
			changes = append(changes, pipeline.Change{What: name + " is no longer part of the work."})
		case before != after:
			_, patch, _ := strings.Cut(string(diff.Diff("a/"+cmp.Or(path, "text"), []byte(before), "b/"+cmp.Or(path, "text"), []byte(after))), "\n")
			changes = append(changes, pipeline.Change{What: name + " changed.", Diff: patch})
		}
	}
	return changes
}

// resultingFiles maps each path in a diff to the lines that the diff leaves
// there. Any other text is one file.
func resultingFiles(name, text string) map[string]string {
	d, err := doc.ParseText(text)
	if err != nil || d.Kind != doc.Diff {
		return map[string]string{name: strings.TrimSuffix(text, "\n") + "\n"}
	}
	result := map[string]string{}
	for _, f := range d.Files {
		var lines strings.Builder
		for _, line := range f.After() {
			lines.WriteString(line.Text + "\n")
		}
		result[f.Path] += lines.String()
	}
	return result
}
