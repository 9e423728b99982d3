package shell

import (
	"regexp/syntax"
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/cursor"
)

// callStart returns the offset from which a line of a program gives the
// arguments of a new process, or -1. Its strings must be blanked.
func callStart(bare string) int {
	if len(bare) > MaxLine {
		return -1
	}
	code := cursor.Unindented(bare)
	if isShellStep(cursor.Cursor(code)) {
		return 0
	}
	indent, template := len(bare)-len(code), strings.Index(code, "$`")
	if template >= 0 {
		code = code[:template]
	}
	for at := 0; ; at++ {
		n := strings.IndexByte(code[at:], '(')
		if n < 0 {
			break
		}
		if at += n; namesStarter(code[:at]) {
			return indent + at
		}
	}
	if template < 0 {
		return -1
	}
	return indent + template
}

// isShellStep reports whether code starts with a call that has no brackets, as in Groovy and Ruby.
func isShellStep(c cursor.Cursor) bool {
	if !c.Take("sh") && !c.Take("bat") && !c.Take("system") && !c.Take("commandLine") || !c.Space() {
		return false
	}
	if c.Take("script:") {
		c.Space()
	}
	return c.TakeOne(`"'`)
}

// namesStarter reports whether code ends with the name of a function that starts a process.
func namesStarter(code string) bool {
	start := len(code)
	for start > 0 && syntax.IsWordChar(rune(code[start-1])) {
		start--
	}
	owner, name := code[:start], code[start:]
	switch {
	case name == "":
		return false
	case name == "run" || name == "sh" || name == "bat" || endsWith(owner, "subprocess.", "Open3."):
		return true
	}
	switch name[len(name)-1] {
	case 'a', 'c':
		return endsWith(name, "exec", "execa", "execSync", "execAsync", "execFileSync", "execaSync", "spawnSync")
	case 'd', 't':
		return endsWith(code, "exec.Command", "exec.CommandContext", "check_output", "Process.Start")
	case 'e':
		return endsWith(name, "execFile", "commandLine")
	case 'n':
		return endsWith(name, "Popen", "popen", "spawn")
	case 'l', 'm', 'o', 'r', 'w':
		return endsWith(code, "check_call", "system", "ProcessStartInfo", "ProcessBuilder", "Command::new")
	}
	return false
}

func endsWith(text string, endings ...string) bool {
	for _, e := range endings {
		if len(text) >= len(e) && text[len(text)-len(e)] == e[0] && strings.HasSuffix(text, e) {
			return true
		}
	}
	return false
}
