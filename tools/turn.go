package tools

import (
	"context"
	"slices"

	"github.com/edagent/ed-agent/assessors/learned"
	"github.com/edagent/ed-agent/internal/check"
	"github.com/edagent/ed-agent/internal/git"
	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/internal/project"
)

// ProtectedPaths returns the globs that the trusted configuration of the project round dir protects.
func ProtectedPaths(ctx context.Context, env *Env, dir string) (Protection, error) {
	at := *env
	at.Access.Dir = dir
	s := &settings{config: &project.Config{}}
	err := at.readProject(ctx, &work{}, s)
	return s.config.Protected, err
}

// Protection is a project's protected globs.
type Protection []string

// Covers reports whether a file, named from the top of the working tree, is protected.
func (p Protection) Covers(name string) bool {
	return slices.ContainsFunc(p, func(glob string) bool { return learned.GlobMatches(glob, name) })
}

// RunChecks runs each trusted check that has not yet passed on the change's
// tree, keeps the receipts, and returns those that failed.
func RunChecks(ctx context.Context, env *Env, repo *git.Repo, change *git.Change) (failed []Receipt, err error) {
	r := &reviewed{work: &work{doc: change.Doc, repo: repo, change: change}}
	r.work.hideNames()
	if r.settings, err = env.settings(ctx, r.work); err != nil || !policy.Decide(policy.RunCheck, r.settings.facts).Allowed() {
		return nil, err
	}
	kept, err := env.storedReceipts(ctx, r)
	if err != nil {
		return nil, err
	}
	for _, name := range r.settings.config.CheckNames() {
		c := r.settings.config.Checks[name]
		if slices.ContainsFunc(kept, func(old Receipt) bool { return old.Check == name && old.Command == c.Run && old.Passed && !old.Stale }) {
			continue
		}
		receipt, err := env.runCheck(ctx, repo, name, check.Command{Line: c.Run, Dir: repo.Root, Timeout: c.Timeout})
		if err != nil {
			return failed, err
		}
		if !receipt.Passed {
			failed = append(failed, *receipt)
		}
	}
	return failed, nil
}
