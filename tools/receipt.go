package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/check"
	"github.com/edagent/ed-agent/internal/english"
	"github.com/edagent/ed-agent/internal/git"
	"github.com/edagent/ed-agent/internal/render"
	"github.com/edagent/ed-agent/memory"
)

// A Receipt is the evidence that a check ran, and on what.
type Receipt struct {
	ID string `json:"id"`
	// Check is the configured name, or empty for a command typed in a shell.
	Check   string `json:"check,omitempty"`
	Command string `json:"command"`
	check.Outcome
	At time.Time `json:"at"`
	// TreeBefore and TreeAfter are git tree IDs of the working tree. They are empty outside a repository.
	TreeBefore string `json:"treeBefore"`
	TreeAfter  string `json:"treeAfter"`
	// Edited lists files that existed before the run and changed during it, so
	// that nobody can say which version was tested.
	Edited []string `json:"edited,omitempty"`
	// Stale is true when the receipt says nothing about the present tree.
	Stale bool `json:"stale"`
}

// receipts holds the latest receipt of each check in each project.
var receipts = memory.NewTable[Receipt]("receipts")

func receiptPrefix(root string) string { return projectKey(root) + "\x00" }

// holdsFor reports whether the receipt is about tree. A check may add files of
// its own, such as a coverage report, without spoiling its receipt.
func (r *Receipt) holdsFor(tree string) bool {
	return len(r.Edited) == 0 && (tree == r.TreeBefore || tree == r.TreeAfter)
}

func (r *Receipt) evidence() rule.Check {
	c := rule.Check{Command: r.Command, Passed: r.Passed, Stale: r.Stale}
	if t := r.Tests; t != nil {
		c.Counted, c.TestsPassed, c.TestsFailed, c.TestsSkipped = t.Unit == "", t.Passed, t.Failed, t.Skipped
		c.RanTests = t.Passed+t.Failed > 0
	}
	return c
}

// runCheck runs a command and keeps its receipt. repo is nil outside a repository.
func (e *Env) runCheck(ctx context.Context, repo *git.Repo, name string, command check.Command) (*Receipt, error) {
	r := &Receipt{Check: name, Command: redact.Text(command.Line), At: e.now()}
	run := func() (err error) {
		r.Outcome, err = check.Run(ctx, command)
		return err
	}
	var err error
	if repo == nil {
		err = run()
	} else {
		err = r.watchTree(ctx, repo, run)
	}
	if err != nil {
		return nil, err
	}
	r.ID, r.Stale = assessors.Digest(r.Command, r.TreeBefore, r.TreeAfter, r.Reason, r.At.String())[:10], len(r.Edited) > 0
	if repo == nil {
		return r, nil
	}
	return r, e.store().Update(ctx, func(tx *memory.Tx) error {
		key := receiptPrefix(repo.Root) + name
		// A typed command that fails may be a slip of the keyboard, so it only withdraws the last pass.
		if name == "" && !r.Passed {
			return receipts.Delete(tx, key)
		}
		return receipts.Put(tx, key, *r)
	})
}

// watchTree records the working tree on both sides of run.
func (r *Receipt) watchTree(ctx context.Context, repo *git.Repo, run func() error) error {
	objects, err := os.MkdirTemp("", "ed-agent-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(objects) }()
	before, err := repo.Snapshot(ctx, git.SnapshotOptions{Objects: objects})
	if err != nil {
		return err
	}
	before.Close()
	if err := run(); err != nil {
		return err
	}
	after, err := repo.Snapshot(ctx, git.SnapshotOptions{Objects: objects})
	if err != nil {
		return err
	}
	defer after.Close()
	r.TreeBefore, r.TreeAfter = before.Tree, after.Tree
	edited, err := after.EditedSince(ctx, before.Tree)
	r.Edited = slices.DeleteFunc(edited, func(path string) bool {
		return !doc.RoleOf(path).Authored() && doc.RoleOf(path) != doc.RoleFixture || isByProduct(path)
	})
	return err
}

// isByProduct matches the caches and reports that runners rewrite on every run.
func isByProduct(path string) bool {
	for part := range strings.SplitSeq(path, "/") {
		if part == "__pycache__" || part == "target" || part == ".coverage" || part == "coverage" || strings.HasSuffix(part, "_cache") {
			return true
		}
	}
	return slices.Contains([]string{".log", ".out", ".pyc", ".tsbuildinfo"}, filepath.Ext(path))
}

// storedReceipts returns the project's receipts, each marked fresh or stale for the work.
func (e *Env) storedReceipts(ctx context.Context, r *reviewed) ([]Receipt, error) {
	root := r.settings.root
	if root == "" || r.work.doc == nil || r.work.doc.Kind != doc.Diff {
		return nil, nil
	}
	var rows []memory.Row[Receipt]
	err := e.store().View(ctx, func(tx *memory.Tx) (err error) {
		rows, err = receipts.Scan(tx, receiptPrefix(root))
		return err
	})
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	tree, err := treeOf(ctx, root, r.work)
	if err != nil || tree == "" {
		return nil, err
	}
	found := make([]Receipt, len(rows))
	for i, row := range rows {
		found[i] = row.Value
		found[i].Stale = !row.Value.holdsFor(tree)
	}
	return found, nil
}

// treeOf returns the tree that holds the work, or "" for a diff that is not in the working tree.
func treeOf(ctx context.Context, root string, w *work) (string, error) {
	if w.change != nil {
		return w.change.Tree, nil
	}
	if !isApplied(root, w.doc) {
		return "", nil
	}
	repo, err := git.Open(ctx, root)
	if err != nil {
		return "", err
	}
	return repo.Digest(ctx)
}

// isApplied reports whether the files under root have every line that the diff adds.
func isApplied(root string, d *doc.Document) bool {
	dir, err := os.OpenRoot(root)
	if err != nil {
		return false
	}
	defer func() { _ = dir.Close() }()
	for _, f := range d.Files {
		data, err := dir.ReadFile(f.Path)
		if (f.Status == doc.Deleted) != errors.Is(err, os.ErrNotExist) {
			return false
		}
		text, _ := doc.Decode(data) // a binary or empty file has no lines
		present := map[string]bool{}
		for line := range strings.Lines(text) {
			present[strings.TrimSpace(line)] = true
		}
		if slices.ContainsFunc(f.Lines, func(l doc.Line) bool { return l.Op == doc.Added && !present[strings.TrimSpace(l.Text)] }) {
			return false
		}
	}
	return true
}

func (r *Receipt) render(p *render.Printer) {
	state, style := "passed", render.Green
	switch {
	case !r.Passed:
		state, style = "failed", render.Red
	case r.Stale:
		state, style = "stale", render.Yellow
	}
	p.Line(2, render.S(style, state+"  "), render.S(render.Plain, fmt.Sprintf("%s: %s, in %s", r.Command, r.Reason, time.Duration(r.DurationMs)*time.Millisecond)))
	detail := fmt.Sprintf("receipt %s, tree %.10s before and %.10s after", r.ID, cmp.Or(r.TreeBefore, "unknown"), cmp.Or(r.TreeAfter, "unknown"))
	switch {
	case len(r.Edited) > 0:
		detail += "; stale, as these changed while it ran: " + english.List(r.Edited)
	case r.Stale:
		detail += "; stale, as the audited tree is another"
	}
	p.Line(4, render.S(render.Dim, detail))
	if !r.Passed || !p.Brief {
		for line := range strings.Lines(r.Output) {
			p.Block(4, "│ "+line)
		}
	}
}
