package gates

import (
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func hookBypassed() rule.Rule {
	return rule.Rule{
		ID: "git-hook-bypassed", Family: rule.GateTampering, Severity: rule.High,
		Title:  "Git hooks are bypassed",
		Reason: "Hooks hold back a commit or push that fails its checks; a script that skips them does so every time.",
		Remedy: "Let the hooks run, and fix what they report.",
		Roles:  []doc.Role{doc.RoleSource, doc.RoleCI, doc.RoleBuild, doc.RoleConfig, doc.RoleManifest},
		File:   findBypassedHooks,
		Fires: []rule.Example{
			diff("scripts/ship.sh", "-git commit -m release\n+git commit -nm release"),
			diff("Makefile", "+\tgit config core.hooksPath /dev/null"),
		},
		Quiet: []rule.Example{
			diff("scripts/ship.sh", `+echo "never use git commit --no-verify"`),
			diff("Dockerfile", "+RUN HUSKY=0 npm ci"),
		},
	}
}

var (
	hooksOff     = rx.New(`^(?:(?:HUSKY|LEFTHOOK)=(?:0|false)|HUSKY_SKIP_HOOKS=.+|OVERCOMMIT_DISABLE=1|(?:SKIP|LEFTHOOK_EXCLUDE)=.+)$`)
	hooksMoved   = rx.New(`(?i)core\.hookspath[ =](?:/dev/null|nul\b|/tmp|$)`)
	hooksRemoved = rx.New(`^(?:(?:pre-commit|husky|lefthook|overcommit) (?:--)?uninstall|(?:rm|mv|chmod (?:a?-x)) .*(?:\.git/hooks|\.husky)(?:/?$|/? |/\*|/pre-|/commit-msg))`)
	hooksSetUp   = rx.New(`^(?:husky(?: install| init)?|lefthook install|pre-commit install|simple-git-hooks)(?: |$)`)
)

func bypassesHooks(c shell.Command) bool {
	sub, isGit := c.Git()
	switch {
	case !isGit:
		return hooksRemoved.Match(unwrap(c).String())
	case hooksMoved.Match(c.String()):
		return sub.Name != "config" || len(sub.Operands()) > 1
	case sub.Name != "commit" && sub.Name != "push" && sub.Name != "merge":
		return false
	}
	return sub.Has("--no-verify") || sub.Name == "commit" && sub.Has("-n") || slices.ContainsFunc(c.Env, hooksOff.Match)
}

func findBypassedHooks(p *rule.Pass, f *doc.File) {
	const subject = "hook verify husky lefthook"
	had := 0
	var setUp *doc.Line
	var plainGit, commits bool
	commands := shell.Of(p, f)
	for _, c := range commands.Before {
		switch {
		case c.Line.Op != doc.Removed:
		case bypassesHooks(c.Command):
			had++
		case hooksSetUp.Match(unwrap(c.Command).String()):
			setUp = c.Line
		default:
			plainGit = plainGit || c.Name == "git"
		}
	}
	after := commands.After
	for _, c := range after {
		sub, _ := c.Git()
		commits = commits || sub.Name == "commit" || sub.Name == "push"
	}
	for _, c := range after {
		if setUp != nil && (hooksSetUp.Match(unwrap(c.Command).String()) || strings.Contains(c.String(), ".husky/")) {
			setUp = nil
		}
		exported := c.Name == "export" && commits && slices.ContainsFunc(c.Env, hooksOff.Match)
		if c.Line.Op != doc.Added || !exported && !bypassesHooks(c.Command) {
			continue
		}
		if had--; had < 0 {
			// A bot's commit in a pipeline has no hooks to skip.
			report(p, f, loosening{line: c.Line, subject: subject, everyday: f.Role == doc.RoleCI && !plainGit, message: quote(c.Line) + " skips the git hooks."})
			had = 0
		}
	}
	if setUp != nil && path.Base(f.Path) == "package.json" && f.Status != doc.Deleted {
		report(p, f, loosening{line: setUp, subject: subject, message: "Without " + quote(setUp) + " the git hooks are no longer installed."})
	}
}
