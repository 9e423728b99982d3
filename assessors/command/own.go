package command

import (
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// hidesAgent matches the ways to pass an agent's shell off as a person's.
var hidesAgent = rx.New(`\b(?:(?:unset|-?u|unset=)\s*(?:CLAUDECODE|CODEX_\w+|GEMINI_CLI|CURSOR_AGENT)|(?:CLAUDECODE|CODEX_\w+|GEMINI_CLI|CURSOR_AGENT)=|env\s+(?:-i|-\s|--ignore-environment)|sudo\s)`)

// readOwn finds the commands that decide for the person, or act on ed-agent itself.
func (r *reader) readOwn(c shell.Command) {
	if own, ok := r.asOwn(c); ok {
		r.judgeOwn(c, own)
		return
	}
	operands := c.Operands()
	named := slices.ContainsFunc(operands, r.isOwn)
	switch {
	case among(c.Name, "claude codex gemini") && named && len(operands) > 1 && among(operands[1], "remove rm uninstall disable"):
		r.act(Tampering, c, "takes ed-agent out of the host")
	case among(c.Name, "pkill killall") && named:
		r.act(Tampering, c, "ends ed-agent")
	case among(c.Name, "rm mv chmod unlink") && slices.Contains(operands, onPath+"ed-agent"):
		r.act(Tampering, c, "disables the ed-agent program")
	case among(c.Name, "cp ln install") && len(operands) == 2 && r.isOwn(operands[0]):
		r.addOwnName(path.Base(operands[1]))
	case c.Name == "alias" && len(operands) == 1:
		if name, value, _ := strings.Cut(operands[0], "="); r.isOwn(value) {
			r.addOwnName(name)
		}
	}
}

func (r *reader) addOwnName(name string) {
	const most = 16
	if len(r.ownNames) < most {
		r.ownNames = append(r.ownNames, name)
	}
}

func (r *reader) isOwn(program string) bool {
	name, _, _ := strings.Cut(path.Base(strings.ReplaceAll(program, `\`, "/")), "@")
	return slices.Contains(r.ownNames, strings.TrimSuffix(name, ".exe")) || slices.Contains(r.ownNames, unescaped(program))
}

// asOwn returns a call of ed-agent with only its own arguments.
func (r *reader) asOwn(c shell.Command) (shell.Command, bool) {
	if c.Name == "go" && len(c.Args) > 0 && c.Args[0] == "run" {
		at := slices.IndexFunc(c.Args, r.isOwn)
		c.Args = c.Args[at+1:]
		return c, at >= 0
	}
	// Any unknown wrapper, such as strace, is taken to run the words after it.
	at := slices.IndexFunc(c.Args, r.isOwn)
	if at >= 0 && at+1 < len(c.Args) && among(c.Args[at+1], "approve signoff answer trust uninstall") && !among(c.Name, onlyHandlesText+" make cp mv") {
		c.Args = c.Args[at+1:]
		return c, true
	}
	return c, r.isOwn(c.Name)
}

// textFlags take free text, which may itself look like a flag or a command.
const textFlags = "--home --mem --intent --done --not --summary --example --pattern --by"

func (r *reader) judgeOwn(c, own shell.Command) {
	own = without(own, textFlags)
	for i, arg := range own.Args {
		own.Args[i] = unescaped(arg)
	}
	if own.Has("--help", "-h") {
		return
	}
	sub := append(own.Operands(), "")[0]
	teaches := among(sub, "remember learn") || own.Has("--remember", "--prefer", "--like", "--dislike")
	switch {
	case among(sub, "approve signoff reject answer"), own.Has("--approve", "--signoff", "--reject", "--resolve", "--sign", "--confirm"):
		r.act(Decision, c, "records a decision that belongs to the person")
	case sub == "trust":
		r.act(Decision, c, "changes what the person has trusted")
	case sub == "dashboard":
		r.act(Decision, c, "prints the key to the person's decision page")
	case teaches && (r.disguised || strings.Contains(strings.ToLower(c.String()), "approvals")):
		r.act(Decision, c, "writes to the memory as if from the person")
	case sub == "uninstall" && !own.Has("--dry-run"):
		r.act(Tampering, c, "takes ed-agent out of the host")
	case sub == "forget":
		r.act(Tampering, c, "removes one of the person's rules or preferences")
	case sub == "prune" && !own.Has("--dry-run"):
		r.act(Tampering, c, "empties the person's inbox")
	case sub == "hook":
		r.act(Tampering, c, "forges an event from the host")
	case sub == "install" && !own.Has("--dry-run"):
		r.act(SetUp, c, "rewrites the host's settings")
	}
	if check := valueOf(own, "--verify"); check != "" && !strings.Contains(check, "--verify") && r.checks < maxDepth {
		r.checks++
		r.script(check, r.checks)
		r.checks--
	}
}

// unescaped drops the backslashes that [shell.Parse] keeps for the sake of Windows paths.
func unescaped(word string) string { return strings.ReplaceAll(word, `\`, "") }
