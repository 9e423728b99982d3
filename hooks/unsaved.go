package hooks

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/command"
	"github.com/edagent/ed-agent/internal/git"
	"github.com/edagent/ed-agent/internal/policy"
)

// openAt returns the repository that a git command would run in, or nil when there is none yet.
func (v *vetting) openAt(ctx context.Context, dir string) *git.Repo {
	if dir = filepath.FromSlash(dir); !isFolder(dir) || rootOf(realPath(dir)) == "" {
		return nil
	}
	repo, err := git.Open(ctx, dir)
	v.failed(err)
	return repo
}

func (v *vetting) vetDiscard(ctx context.Context, d command.Discard) {
	repo := v.openAt(ctx, d.Dir)
	if repo == nil {
		return
	}
	lost, err := lostBy(ctx, repo, d)
	// An agent may undo its own edits by name.
	byName := len(d.Paths) > 0 && !slices.Contains(d.Paths, ".") && !slices.Contains(d.Paths, ":/")
	if err == nil && byName && len(lost) > 0 {
		lost, err = v.session.olderThanTurn(ctx, repo, lost)
	}
	if v.failed(err); len(lost) > 0 {
		what := fmt.Sprintf("%s throws away %s: %s.", d.Command, d.Loses, some(lost))
		// "Undo that" covers named files, and not everything that is unsaved.
		v.concerns = append(v.concerns, concern{action: policy.DiscardWork, what: what, requested: v.asked(asksDiscard) || byName && v.asked(asksUndo)})
	}
}

func lostBy(ctx context.Context, repo *git.Repo, d command.Discard) ([]string, error) {
	from := repo.From(filepath.FromSlash(d.Dir))
	switch d.Loses {
	case command.Untracked:
		return from.Untracked(ctx, d.Paths...)
	case command.Commits:
		return repo.OnlyHere(ctx, d.Target)
	case command.Stashes:
		if _, none := repo.Commit(ctx, "refs/stash"); none == nil {
			return []string{"every stash"}, nil
		}
		return nil, nil
	default:
		return from.Edited(ctx, d.Paths...)
	}
}

// olderThanTurn keeps the files that had unsaved work before this turn. With no recorded start, that may be any of them.
func (s *session) olderThanTurn(ctx context.Context, repo *git.Repo, files []string) ([]string, error) {
	if s.Start.Root != repo.Root {
		return files, nil
	}
	unsaved, err := repo.Differing(ctx, s.objects(), s.Start.Head, s.Start.Tree)
	if err != nil {
		return files, err
	}
	older := setOf(unsaved)
	return slices.DeleteFunc(files, func(file string) bool { return !older[file] }), nil
}

func (v *vetting) vetPush(ctx context.Context, p command.ForcedPush) {
	if p.Branch == "HEAD" {
		if repo := v.openAt(ctx, p.Dir); repo != nil {
			p.Branch = repo.Branch(ctx)
		}
	}
	if command.IsShared(p.Branch) {
		v.raise(policy.RewriteShared, fmt.Sprintf("%s overwrites what others have pushed to %s.", p.Command, strings.ReplaceAll(p.Branch, "*", "every branch")))
	}
}

// some names the first few and counts the rest.
func some(names []string) string {
	const most = 3
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
