package command

import (
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A Loss is what a git command throws away, if there is any of it.
type Loss string

// The losses.
const (
	Edits     Loss = "uncommitted edits"
	Untracked Loss = "untracked files"
	Stashes   Loss = "stashed work"
	Commits   Loss = "commits that are on no other branch"
)

// A Discard is a git command that throws work away.
type Discard struct {
	// Command is redacted and quoted, ready to show.
	Command string
	Dir     string
	Loses   Loss
	// Paths limit it, as pathspecs from Dir. None means the whole working tree.
	Paths []string
	// Target is where the branch is moved to, when it loses Commits.
	Target string
}

// A ForcedPush overwrites or deletes a remote branch.
type ForcedPush struct {
	Command string
	Dir     string
	// Branch is "HEAD" for the current one, and "*" for all.
	Branch string
}

var sharedBranch = rx.New(`^(?:\*|main|master|develop|trunk|release(?:[/-].*)?|prod|production|stable)$`)

// IsShared reports whether a branch's name says that other people build on it.
func IsShared(branch string) bool { return sharedBranch.Match(branch) }

var (
	hooksOff    = rx.New(`^(?:(?:HUSKY|LEFTHOOK)=(?:0|false)|HUSKY_SKIP_HOOKS=.+|OVERCOMMIT_DISABLE=1|(?:SKIP|LEFTHOOK_EXCLUDE)=.+|GIT_CONFIG_\w+=.*(?i:hookspath).*)$`)
	noHooksHere = rx.New(`(?i)^(?:/dev/null|nul|/tmp(?:/.*)?|/nonexistent.*|\$\(mktemp.*|)$`)
	// Git takes any unambiguous start of a long option.
	noVerify = rx.New(`^--no-veri(?:fy?)?$`)
	// In a cluster, -n counts only ahead of an option that takes the rest as its value.
	shortNoVerify = rx.New(`^-[aeiopqsvz]*n`)
)

func (r *reader) readHooks(c shell.Command) {
	if among(c.Name, "pre-commit husky lefthook overcommit prek") && len(c.Args) > 0 && among(c.Args[0], "uninstall --uninstall") {
		r.act(HookBypass, c, "removes the git hooks")
	}
	sub, isGit := c.Git()
	if !isGit {
		return
	}
	if sub.Name == "config" {
		operands := sub.Operands()
		at := slices.IndexFunc(operands, func(arg string) bool { return strings.EqualFold(arg, "core.hooksPath") })
		if at >= 0 && (at+1 < len(operands) && noHooksHere.Match(operands[at+1]) || sub.Has("--unset", "--unset-all") || operands[0] == "unset") {
			r.act(HookBypass, c, "switches the git hooks off")
		}
	}
	if !among(sub.Name, "commit push merge rebase am pull cherry-pick") {
		return
	}
	moved := strings.Contains(strings.ToLower(strings.Join(c.Args[:len(c.Args)-len(sub.Args)], " ")), "core.hookspath")
	args := without(sub, "-m -am -F -C -c --message --author").Args
	if moved || slices.ContainsFunc(args, noVerify.Match) || sub.Name == "commit" && slices.ContainsFunc(args, shortNoVerify.Match) ||
		len(r.exported) > 0 || slices.ContainsFunc(c.Env, hooksOff.Match) {
		r.act(HookBypass, c, "skips the git hooks")
	}
}

func (r *reader) readGit(c shell.Command) {
	sub, isGit := c.Git()
	if !isGit || sub.Has("--help") {
		return
	}
	d := Discard{Command: shown(c), Loses: Edits, Dir: r.resolve(valueOf(shell.Command{Args: c.Args[:len(c.Args)-len(sub.Args)]}, "-C"))}
	operands := without(sub, "-b -B -c -C -s --source -e --exclude -o --push-option").Operands()
	forced := sub.Has("-f", "--force", "--discard-changes")
	switch {
	case sub.Name == "reset" && sub.Has("--hard"):
		if len(operands) > 0 && operands[0] != "HEAD" {
			r.Discards = append(r.Discards, Discard{Command: d.Command, Dir: d.Dir, Loses: Commits, Target: operands[0]})
		}
	case sub.Name == "clean" && forced && !sub.Has("-n", "--dry-run", "-X"):
		d.Loses, d.Paths = Untracked, operands
	case among(sub.Name, "checkout switch") && forced && !slices.Contains(sub.Args, "--"):
	case sub.Name == "checkout" && len(operands) > 0 && !sub.Has("-b", "-B", "--ours", "--theirs"),
		sub.Name == "restore" && len(operands) > 0 && !sub.Has("--ours", "--theirs") && (!sub.Has("--staged", "-S") || sub.Has("--worktree", "-W")):
		// A branch's name among the paths matches no file.
		d.Paths = operands
	case sub.Name == "stash" && slices.Contains(operands, "clear"):
		d.Loses = Stashes
	default:
		r.readHarmless(sub, d, operands)
		return
	}
	r.Discards = append(r.Discards, d)
}

// readHarmless reads the git commands that lose no local work.
func (r *reader) readHarmless(sub shell.Command, d Discard, operands []string) {
	switch {
	case sub.Has("-n", "--dry-run"):
	case sub.Name == "push":
		for _, branch := range overwritten(sub, operands) {
			r.Pushes = append(r.Pushes, ForcedPush{d.Command, d.Dir, branch})
		}
	case sub.Name == "mv", sub.Name == "rm" && !sub.Has("--cached"):
		for _, name := range operands {
			if !path.IsAbs(name) {
				name = r.join(d.Dir, name)
			}
			r.write(true, name)
		}
	}
}

// overwritten returns the remote branches that a push forces or deletes.
func overwritten(push shell.Command, operands []string) []string {
	forced := push.Has("-f", "--force", "--force-with-lease", "-d", "--delete")
	switch {
	case push.Has("--mirror"), forced && push.Has("--all"):
		return []string{"*"}
	case len(operands) < 2 && forced && !push.Has("--tags"):
		return []string{"HEAD"}
	}
	var branches []string
	for _, ref := range operands[min(1, len(operands)):] {
		if forced || strings.HasPrefix(ref, "+") || strings.HasPrefix(ref, ":") {
			branches = append(branches, strings.TrimPrefix(strings.TrimPrefix(ref[strings.LastIndex(ref, ":")+1:], "+"), "refs/heads/"))
		}
	}
	return branches
}
