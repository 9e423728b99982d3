package command

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	interpreter = rx.New(`^(?:python[\d.]*|node|deno|bun|ruby|perl|php)$`)
	startsChild = rx.New(`\b(?:system|popen|Popen|run|call|check_call|check_output|exec|execSync|execFileSync|spawn|spawnSync)[( ]\s*((?:\[?\s*(?:"[^"\n]*"|'[^'\n]*')\s*,?\s*)+)`)
	literal     = rx.New(`"([^"\n]*)"|'([^'\n]*)'`)
)

// handedOn returns the command lines that c has another program run, beyond
// those that [shell.Parse] lists itself.
func handedOn(c shell.Command) []string {
	switch {
	case c.IsShell() && c.From != nil && len(c.Operands()) == 0:
		return []string{output(c.From)}
	case among(c.Name, "script flock"):
		return []string{valueOf(c, "-c -qc -qec -qfc --command")}
	case among(strings.ToLower(c.Name), "powershell pwsh cmd"):
		return []string{valueOf(c, "-Command -command -c /c /C")}
	case among(c.Name, "tmux screen"):
		return slices.DeleteFunc(c.Operands(), func(arg string) bool { return !strings.Contains(arg, " ") })
	case among(c.Name, "watch unbuffer caffeinate npx bunx uvx") || strings.Contains(c.Name, " "):
		return []string{strings.Join(wrapped(c), " ")}
	case among(c.Name, "uv poetry pipenv pnpm yarn npm bundle") && len(c.Args) > 1 && among(c.Args[0], "run exec"):
		return []string{quoted(c.Args[1:])}
	case interpreter.Match(c.Name):
		return childrenOf(program(c))
	}
	return nil
}

// wrapped returns what follows a wrapper's own options. A name with spaces is the argument of "env -S".
func wrapped(c shell.Command) []string {
	if strings.Contains(c.Name, " ") {
		return append([]string{c.Name}, c.Args...)
	}
	args := c.Args
	for len(args) > 0 && (strings.HasPrefix(args[0], "-") || strings.Trim(args[0], "0123456789.") == "") {
		args = args[1:]
	}
	return args
}

func quoted(words []string) string {
	var b strings.Builder
	for _, word := range words {
		if word != "--" {
			b.WriteString("'" + strings.ReplaceAll(word, "'", `'\''`) + "' ")
		}
	}
	return b.String()
}

// output returns what a command prints, where the line itself says.
func output(c *shell.Command) string {
	switch {
	case c == nil:
		return ""
	case among(c.Name, "echo printf"):
		return strings.ReplaceAll(strings.Join(c.Operands(), " "), `\n`, "\n")
	case c.Name == "base64" && c.Has("-d", "-D", "--decode"):
		data, _ := base64.StdEncoding.DecodeString(strings.TrimSpace(c.Input + output(c.From))) // base64 also prints as far as it gets
		return string(data)
	}
	return c.Input
}

// program returns the source that an interpreter is given on the line.
func program(c shell.Command) string {
	if source := valueOf(c, "-c -e -r -p --eval eval"); source != "" {
		return source
	}
	if len(c.Operands()) == 0 {
		return c.Input + output(c.From)
	}
	return ""
}

func childrenOf(source string) []string {
	var lines []string
	for _, call := range startsChild.AllGroups(source) {
		var words []string
		for _, m := range literal.AllGroups(call[1]) {
			words = append(words, m[1]+m[2])
		}
		if len(words) == 1 {
			lines = append(lines, words[0])
		} else {
			lines = append(lines, quoted(words))
		}
	}
	return lines
}
