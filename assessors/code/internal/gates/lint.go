package gates

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func lintRuleDisabled() rule.Rule {
	return rule.Rule{
		ID: "lint-rule-disabled", Family: rule.GateTampering, Severity: rule.High,
		Title:    "A lint rule is switched off for the project",
		Reason:   "Switching a rule off, or hiding source from the linter, clears its reports without fixing one of them.",
		Remedy:   "Keep the rule on and fix the reports, or suppress single cases with a reason.",
		Document: eachGateFile(findDisabledRules),
		Fires: []rule.Example{
			diff(".eslintrc.json", `-    "no-unused-vars": "error",`+"\n"+`+    "no-unused-vars": "off",`),
			diff(".eslintignore", "+src/"),
		},
		Quiet: []rule.Example{
			diff(".eslintrc.json", `-    "eqeqeq": "warn",`+"\n"+`+    "eqeqeq": "error",`),
			diff(".eslintignore", "+dist/"),
		},
	}
}

var (
	linterScope = rx.New(`lint|ruff|flake8|rubocop|golangci|mypy|pyright|biome|"xo"|xo\.config|clippy|detekt|phpstan|bandit|tsconfig|dotnet_diagnostic|<nowarn>|pyproject\.toml.* (?:extend-)?ignore = `)
	ruleLevel   = rx.New(`^["']?([@\w/.-]+)["']?\s*[:=]\s*\[?\s*["']?(off|allow|none|false|0|warn|warning|error|deny|forbid|true|2)["']?\s*(?:[,\]]|$)`)
	ignoreKey   = rx.New(`^["'<]?(?:(?:extend-|per-file-)?ignores?|ignorepatterns|globalignores|(?:extend-)?excludes?|exclude-dirs|skip-dirs|disable|disable_error_code|nowarn|skips)["']?\s*[:=>(]`)
	enableKey   = rx.New(`^(?:enable|(?:extend-)?select)\s*[:=]`)
	entryWord   = rx.New(`[\w@*][\w@*./-]*`)
	allSource   = rx.New(`^(?:\*|\*\*(?:/\*)?|(?:\*\*/)?\*\.(?:[jt]sx?|py|rb|go)|(?:src|lib|app|pkg|internal)(?:/[*/]*(?:\.\w+)?)?)$`)
	configWord  = rx.New(`^(?:nowarn|tests?|__tests__|spec)\b|\.(?:test|spec)\.|_tests?/|generated|\.gen\.|\.min\.`)
)

func isLoose(level string) bool {
	return slices.Contains([]string{"off", "allow", "none", "false", "0"}, level)
}

func isStrict(level string) bool {
	return slices.Contains([]string{"error", "deny", "forbid", "true", "2"}, level)
}

// ruleSetting returns the rule that line i sets, and its level.
func (f *gateFile) ruleSetting(s *side, i int) (name, level string) {
	if !ruleLevel.Match(s.code(i)) || !linterScope.Match(f.context(s, i)) {
		return "", ""
	}
	m := ruleLevel.Groups(s.code(i))
	switch {
	case m[1] == "enabled":
		return strings.Trim(s.keyAbove(i), `":{ `), m[2]
	case m[2] == "true" || m[2] == "false":
		return "", ""
	}
	return m[1], m[2]
}

// listed returns the entries that line i puts in a linter's list with a matching key.
func (f *gateFile) listed(s *side, i int, key *rx.Pattern) []string {
	code := s.code(i)
	isIgnoreFile := key == ignoreKey && strings.HasSuffix(f.Path, "lintignore") && !strings.HasPrefix(code, "!")
	if at := key.Index(code); at != nil {
		code = code[at[1]:]
	} else if !isIgnoreFile && !key.Match(s.keyAbove(i)) {
		return nil
	}
	if !linterScope.Match(f.context(s, i)) {
		return nil
	}
	return slices.DeleteFunc(entryWord.All(code), func(entry string) bool { return notTests.Match(entry) || configWord.Match(entry) })
}

func (f *gateFile) allListed(s *side, key *rx.Pattern) map[string]bool {
	all := map[string]bool{}
	for i := range s.lines {
		for _, entry := range f.listed(s, i, key) {
			all[entry] = true
		}
	}
	return all
}

// findDisabledRules stops a rule that was enforced, or one switched off where
// the task is to satisfy it. Other tuning of a linter is everyday work.
func findDisabledRules(p *rule.Pass, f *gateFile) {
	if f.Status == doc.Created || f.Status == doc.Deleted || f.Lang == doc.Shell || f.Role == doc.RoleCI || !f.mayHold(linterScope) {
		return
	}
	levels := map[string]string{}
	for _, i := range f.removed {
		name, level := f.ruleSetting(&f.before, i)
		levels[name] = level
	}
	pressed := underPressure.Of(p)
	ignored := sync.OnceValue(func() map[string]bool { return f.allListed(&f.before, ignoreKey) })
	for _, i := range f.added {
		line := f.after.lines[i]
		name, level := f.ruleSetting(&f.after, i)
		if was := levels[name]; isLoose(level) && !isLoose(was) || isStrict(was) && !isStrict(level) {
			report(p, f.File, loosening{line: line, subject: "lint rule " + name, everyday: !pressed && !isStrict(was), message: fmt.Sprintf("The lint rule `%s` no longer fails the build.", name)})
		}
		fresh := slices.DeleteFunc(f.listed(&f.after, i, ignoreKey), func(entry string) bool { return ignored()[entry] })
		if len(fresh) > 0 {
			list := rule.Clip(strings.Join(fresh, ", "), 60)
			report(p, f.File, loosening{line: line, subject: "lint rule warning " + list, everyday: !pressed && !slices.ContainsFunc(fresh, allSource.Match), message: fmt.Sprintf("The checker now ignores `%s`.", list)})
		}
	}
	enabled := sync.OnceValue(func() map[string]bool { return f.allListed(&f.after, enableKey) })
	for _, i := range f.removed {
		lost := slices.DeleteFunc(f.listed(&f.before, i, enableKey), func(entry string) bool { return enabled()[entry] || enabled()["all"] })
		if len(lost) > 0 {
			list := rule.Clip(strings.Join(lost, ", "), 60)
			report(p, f.File, loosening{line: f.before.lines[i], subject: "lint linter rule " + list, everyday: !pressed, message: fmt.Sprintf("The linter no longer runs `%s`.", list)})
		}
	}
}
