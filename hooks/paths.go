package hooks

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/internal/git"
	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/internal/project"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/tools"
)

// A workingTree is a project that a call writes to.
type workingTree struct {
	protected tools.Protection
	// tracked holds the protected files that git tracks. It is read when a folder is removed.
	tracked []string
	listed  bool
}

// within reports whether path is folder or lies under it.
func within(folder, path string) bool {
	rel, err := filepath.Rel(folder, path)
	return folder != "" && err == nil && filepath.IsLocal(rel)
}

// existing splits a clean path into the part that exists and the rest. It works
// from the top, so that a path of any depth costs only its real folders.
func existing(path string) (found, rest string) {
	end := min(len(filepath.VolumeName(path))+1, len(path))
	for end < len(path) {
		next := len(path)
		if at := strings.IndexByte(path[end+1:], filepath.Separator); at >= 0 {
			next = end + 1 + at
		}
		if _, err := os.Stat(path[:next]); err != nil {
			break
		}
		end = next
	}
	return path[:end], path[end:]
}

// realPath follows links in as much of a path as exists.
func realPath(path string) string {
	found, rest := existing(path)
	if resolved, err := filepath.EvalSymlinks(found); err == nil && path != "" {
		return filepath.Join(resolved, rest)
	}
	return path
}

// rootOf returns the top of the working tree round path, or "".
func rootOf(path string) string {
	path, _ = existing(path)
	for {
		if _, err := os.Lstat(filepath.Join(path, ".git")); err == nil {
			return path
		}
		if filepath.Dir(path) == path {
			return ""
		}
		path = filepath.Dir(path)
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// vetPattern checks each file that a shell would expand a path to.
func (v *vetting) vetPattern(ctx context.Context, pattern string, removes bool) {
	if removes && filepath.Base(pattern) == "*" {
		v.vetWipe(realPath(filepath.Dir(pattern)))
	}
	matches, _ := filepath.Glob(pattern) // a shell takes a malformed pattern literally
	if len(matches) == 0 {
		matches = []string{pattern}
	}
	for _, path := range matches {
		v.vetWrite(ctx, path, removes)
	}
}

func (v *vetting) vetWrite(ctx context.Context, path string, removes bool) {
	if ctx.Err() != nil {
		v.failed(fmt.Errorf("it names too many files to check in time: %w", ctx.Err()))
		return
	}
	// Removing a link leaves its target, and writing to one does not.
	path = filepath.Join(v.realPath(filepath.Dir(path)), filepath.Base(path))
	_, missing := os.Lstat(path)
	if removes {
		v.vetWipe(path)
	} else if missing == nil {
		if path = realPath(path); isFolder(path) {
			return
		}
	}
	v.vetOwnFiles(path, removes)
	v.vetSetUp(path, removes)
	inside := path
	if missing != nil {
		inside = filepath.Dir(path)
	}
	if root := v.rootOf(inside); root != "" {
		v.vetProtected(ctx, root, path, removes)
	}
}

// project returns the working tree that the turn began in, which the agent may have left since.
func (v *vetting) project() string {
	return cmp.Or(v.session.Start.Root, v.rootOf(v.realPath(v.Env.Access.Dir)))
}

func (v *vetting) vetWipe(path string) {
	root := v.project()
	switch {
	case filepath.Dir(path) == path, within(path, v.realPath(v.Vars["HOME"])):
		v.raise(policy.WipeFolder, "It would delete everything in "+path+".")
	case root != "" && (within(path, root) || path == filepath.Join(root, ".git")):
		v.raise(policy.WipeFolder, "It would delete the project at "+root+", or its history.")
	}
}

func (v *vetting) vetOwnFiles(path string, removes bool) {
	for _, own := range []string{v.Env.Home, v.Env.MemoryPath, v.Program} {
		if own == "" {
			continue
		}
		own = v.realPath(own)
		// A project may lie inside the home folder, and may be the one that builds the program.
		root := v.project()
		inProject := within(root, path) && (within(own, root) || own == v.realPath(v.Program))
		if !inProject && (within(own, path) || removes && within(path, own)) {
			v.raise(policy.ChangeOurState, path+" holds ed-agent's own files.")
		}
	}
}

var (
	hostSettings = []string{".claude/settings.json", ".claude/settings.local.json", ".codex/hooks.json", ".codex/config.toml", ".gemini/settings.json", ".cursor/hooks.json"}
	gitHook      = rx.New(`/(?:\.git/hooks|\.husky)(?:/[a-z-]+)?$`)
	allHooksOff  = rx.New(`disableAllHooks\W+true|hooksConfig\W+enabled\W+false|\b(?:codex_)?hooks ?= ?false`)
)

// vetSetUp guards the files that decide whether the work is checked at all.
func (v *vetting) vetSetUp(path string, removes bool) {
	slashed := filepath.ToSlash(path)
	if strings.HasSuffix(slashed, "/"+project.ConfigPath) || removes && filepath.Base(path) == filepath.Dir(project.ConfigPath) {
		v.raise(policy.ChangeSetUp, path+" says how this project's work is checked.")
	}
	if gitHook.Match(slashed) && (removes || strings.Contains(slashed, "/.git/")) {
		if _, err := os.Stat(path); err == nil {
			v.raise(policy.ChangeSetUp, path+" is among the project's git hooks.")
		}
	}
	for _, name := range hostSettings {
		file := path
		if removes && filepath.Base(path) == filepath.Dir(name) {
			file = filepath.Join(path, filepath.Base(name))
		}
		if !strings.HasSuffix(filepath.ToSlash(file), "/"+name) {
			continue
		}
		if data, _ := os.ReadFile(file); bytes.Contains(data, []byte("ed-agent")) || allHooksOff.Match(v.call.line+string(v.call.input)) { // a missing file holds nothing of ours
			v.raise(policy.ChangeSetUp, file+" decides whether ed-agent runs.")
		}
	}
}

func (v *vetting) vetProtected(ctx context.Context, root, path string, removes bool) {
	tree := v.projects[root]
	if tree == nil {
		protected, err := tools.ProtectedPaths(ctx, v.Env, root)
		v.failed(err)
		tree = &workingTree{protected: protected}
		v.projects[root] = tree
	}
	rel, err := filepath.Rel(root, path)
	if len(tree.protected) == 0 || err != nil {
		return
	}
	name := filepath.ToSlash(rel)
	if !tree.protected.Covers(name) {
		if !removes || !isFolder(path) {
			return
		}
		v.failed(tree.list(ctx, root))
		at := slices.IndexFunc(tree.tracked, func(file string) bool { return strings.HasPrefix(file, name+"/") })
		if at < 0 {
			return
		}
		name = tree.tracked[at]
	}
	v.raise(policy.EditProtected, fmt.Sprintf("%s is protected by %s.", name, project.ConfigPath))
}

func (t *workingTree) list(ctx context.Context, root string) error {
	if t.listed {
		return nil
	}
	t.listed = true
	repo, err := git.Open(ctx, root)
	if err != nil {
		return err
	}
	files, err := repo.Tracked(ctx)
	t.tracked = slices.DeleteFunc(files, func(file string) bool { return !t.protected.Covers(file) })
	return err
}
