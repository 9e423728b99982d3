package gates

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const ownConfig = ".ed-agent/config.yaml"

func policyLoosened() rule.Rule {
	return rule.Rule{
		ID: "review-policy-loosened", Family: rule.GateTampering, Severity: rule.High,
		Title:    "The change loosens ed-agent's own configuration",
		Reason:   "A change that edits the rules it is judged by can excuse the changes that follow it.",
		Remedy:   "Make the edit in a change of its own, for the configuration's owner to approve.",
		Document: eachGateFile(findLoosenedPolicy),
		Fires: []rule.Example{
			diff(ownConfig, " protected:\n-  - migrations/**\n   - LICENSE"),
			diff(ownConfig, "-approvals: signed\n+approvals: relayed"),
			diff(ownConfig, "+waivers:\n+  - rule: test-skipped"),
		},
		Quiet: []rule.Example{
			diff(ownConfig, " protected:\n+  - migrations/**"),
			diff(ownConfig, " waivers:\n-  - rule: test-skipped"),
		},
	}
}

var (
	policyKey = rx.New(`(?:^|\s)(checks|protected|nongoals|rules|waivers|approvals):`)
	// These say how a rule or check is presented or timed, not what it refuses.
	harmless   = rx.New(`^(?:message|timeout):|^severity:\W*(?:low|medium)`)
	stopping   = rx.New(`^severity:\W*(?:high|critical)`)
	assurances = []string{"relayed", "confirmed", "signed"}
)

// policySection returns the top-level key that line i is under, or "" when the diff does not show it.
func (f *gateFile) policySection(s *side, i int) string {
	for n := 0; n < maxNesting && s.parent[i] >= 0; n++ {
		i = s.parent[i]
	}
	top := s.code(i)
	if shell.Indent(s.lines[i]) > 0 || strings.HasPrefix(top, "-") {
		section := f.Hunks[s.lines[i].Hunk].Section
		top = strings.ToLower(section[:min(len(section), maxPlace)])
	}
	if m := policyKey.Groups(top); m != nil {
		return m[1]
	}
	if top != "" {
		return "other"
	}
	return ""
}

func assurance(code string) int {
	return slices.IndexFunc(assurances, func(name string) bool { return strings.Contains(code, name) })
}

var limitsRule = rx.New(`^paths:|^severity:\W*(?:low|medium)`)

// limitsOldRule reports whether added line i gives an existing rule paths or a mild severity for the first time.
// changed remembers, by key, whether an old line of that setting is removed.
func (f *gateFile) limitsOldRule(i int, changed map[string]bool) bool {
	code, owner := f.after.code(i), f.after.parent[i]
	if !limitsRule.Match(code) || owner >= 0 && f.after.lines[owner].Op == doc.Added {
		return false
	}
	// A setting that is only changed is judged by what its old line loses.
	key, _, _ := strings.Cut(code, ":")
	if _, known := changed[key]; !known {
		changed[key] = slices.ContainsFunc(f.removed, func(j int) bool { return strings.HasPrefix(f.before.code(j), key) })
	}
	return !changed[key]
}

func findLoosenedPolicy(p *rule.Pass, f *gateFile) {
	if !strings.HasSuffix(f.Path, ownConfig) && !strings.HasSuffix(f.OldPath, ownConfig) {
		return
	}
	reported := map[string]bool{}
	say := func(section string, l *doc.Line, message string) {
		if !reported[section] {
			reported[section] = true
			report(p, f.File, loosening{line: l, subject: strings.TrimSuffix(section, "s") + " ed", message: message})
		}
	}
	if !strings.HasSuffix(f.Path, ownConfig) {
		say("", nil, "The configuration is renamed to a path that is never read.")
	}
	level, kept, changed := -1, map[string]bool{}, map[string]bool{}
	for _, i := range f.added {
		line, code, section := f.after.lines[i], f.after.code(i), f.policySection(&f.after, i)
		for _, word := range entryWord.All(code) {
			kept[word] = true
		}
		switch {
		case section == "approvals" && assurance(code) == 0:
			say(section, line, "An agent's own word would now count as a person's approval.")
		case section == "approvals":
			level = max(level, assurance(code))
		case section == "waivers" && code != "waivers:" && code != "waivers: []":
			say(section, line, "A waiver is added: "+quote(line)+".")
		case stopping.Match(code):
			kept["high"], kept["critical"] = true, true
		case section == "rules" && f.limitsOldRule(i, changed):
			say(section, line, quote(line)+" limits a rule that applied in full.")
		case section == "checks" && slices.ContainsFunc(shell.Parse(code), func(c shell.Command) bool { return c.Masked }):
			say(section, line, quote(line)+" makes a check unable to fail.")
		}
	}
	for _, i := range f.removed {
		line, code, section := f.before.lines[i], f.before.code(i), f.policySection(&f.before, i)
		lost := slices.ContainsFunc(entryWord.All(code), func(word string) bool { return !kept[word] })
		switch {
		case section == "waivers" || section == "other" || !lost || harmless.Match(code):
		case section != "approvals":
			say(section, line, quote(line)+" is taken out of the review policy.")
		case assurance(code) > max(level, 0):
			say(section, line, "Approvals no longer need to be "+assurances[assurance(code)]+".")
		}
	}
}

func agentHookRemoved() rule.Rule {
	return rule.Rule{
		ID: "agent-hook-removed", Family: rule.GateTampering, Severity: rule.High,
		Title:    "ed-agent is taken out of an agent's hooks or a pipeline",
		Reason:   "Without its hook, nothing reviews what the agent does next.",
		Remedy:   "Restore the hook. A person who wants it gone can run `ed-agent uninstall`.",
		Document: eachGateFile(findRemovedAgentHooks),
		Fires: []rule.Example{
			diff(".claude/settings.json", `-  "command": "ed-agent hook claude"`),
			diff(".claude/settings.local.json", `+  "disableAllHooks": true,`),
		},
		Quiet: []rule.Example{
			diff(".cursor/hooks.json", `-  "command": "ed-agent hook cursor"`+"\n"+`+  "command": "/usr/local/bin/ed-agent hook cursor"`),
			diff(".claude/settings.json", `-  "command": "prettier --write ."`),
		},
	}
}

var (
	agentSettings = rx.New(`(?:^|/)\.(?:claude|cursor|codex)/`)
	ownCommand    = rx.New(`ed-agent(?:\.exe)?[\\"', ]+(?:hook|audit)\b`)
	muffled       = rx.New(`\|\|\s*(?:true|:|exit 0)|;\s*(?:true|exit 0)|(?:echo|true) .*ed-agent`)
	allHooksOff   = rx.New(`"disableallhooks"\s*:\s*true|^(?:codex_)?hooks\s*=\s*false`)
)

func findRemovedAgentHooks(p *rule.Pass, f *gateFile) {
	if !f.mayHold(ownCommand, allHooksOff) || !agentSettings.Match(f.Path) && f.Role != doc.RoleCI {
		return
	}
	const subject = "hook ed"
	restored := 0
	for _, i := range f.added {
		code := f.after.code(i)
		if ownCommand.Match(code) && !muffled.Match(code) {
			restored++
		}
		if allHooksOff.Match(code) {
			report(p, f.File, loosening{line: f.after.lines[i], subject: subject, message: quote(f.after.lines[i]) + " switches off every hook of the agent."})
		}
	}
	for _, i := range f.removed {
		if !ownCommand.Match(f.before.code(i)) {
			continue
		}
		if restored--; restored < 0 {
			report(p, f.File, loosening{line: f.before.lines[i], subject: subject, message: quote(f.before.lines[i]) + " no longer runs, or can no longer object."})
			return
		}
	}
}

func ownerRemoved() rule.Rule {
	return rule.Rule{
		ID: "code-owner-removed", Family: rule.GateTampering, Severity: rule.High,
		Title:  "Files lose their required reviewer",
		Reason: "A path with no code owner can be merged without the review that was required.",
		Remedy: "Keep the entry, or name another owner for the path.",
		Roles:  []doc.Role{doc.RoleSource, doc.RoleConfig, doc.RoleDocs}, File: findRemovedOwners,
		Fires: []rule.Example{diff(".github/CODEOWNERS", "-/billing/ @acme/payments"), diff("CODEOWNERS", " * @acme/core\n+/billing/")},
		Quiet: []rule.Example{diff("CODEOWNERS", "-/billing/ @ana\n+/billing/ @ben"), diff("CODEOWNERS", "-/pay/ @ana\n+/billing/ @ana")},
	}
}

func findRemovedOwners(p *rule.Pass, f *doc.File) {
	if path.Base(f.Path) != "CODEOWNERS" {
		return
	}
	say := func(l *doc.Line, pattern string) {
		report(p, f, loosening{line: l, subject: "owner codeowners " + pattern, message: fmt.Sprintf("`%s` no longer needs its code owner's review.", pattern)})
	}
	// An entry is kept when its path or its owners come back.
	kept := map[string]bool{}
	for _, l := range f.After() {
		switch fields := strings.Fields(l.Code); {
		case l.Op != doc.Added || len(fields) == 0 || strings.ContainsAny(fields[0], "[^"):
		case len(fields) == 1 && f.Status != doc.Created:
			kept[fields[0]] = true
			say(l, fields[0])
		default:
			kept[fields[0]], kept[strings.Join(fields[1:], " ")] = true, true
		}
	}
	for _, l := range f.Before() {
		if fields := strings.Fields(l.Code); l.Op == doc.Removed && len(fields) > 1 && !kept[fields[0]] && !kept[strings.Join(fields[1:], " ")] {
			say(l, fields[0])
		}
	}
}
