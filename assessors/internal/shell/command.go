// Package shell reads command lines, and finds them in scripts, pipelines,
// build files and programs. Quoted text and here-documents are not commands.
package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// A Command is one simple command, with wrappers such as sudo, env and xargs taken off.
type Command struct {
	// Name is the program without its directory. It is empty for a bare assignment.
	Name string
	// Args are unquoted. Expansions stay as written, as in "$HOME/.cache".
	Args []string
	// Env holds the NAME=value words before the program.
	Env []string
	// Input is the text of a here-document or here-string.
	Input string
	// Writes names the files that output is redirected to.
	Writes []string
	// Reads names the files that input is redirected from.
	Reads []string
	// From is the command piped into this one, or nil.
	From *Command
	// Inner holds the commands substituted into the arguments. [Parse] lists them too.
	Inner []Command
	// Masked is true when a failure goes unnoticed, as it does before "|| true".
	Masked bool
	// Subshell names the nested shells round the command, as a path such as "/4/19".
	// A change of folder lasts only inside its own.
	Subshell string
	// Unread marks a nameless command that stands for whatever was missed in a
	// script that is too long or too deeply nested to parse.
	Unread bool
}

// String returns the program and its arguments, separated by spaces.
func (c Command) String() string {
	if len(c.Args) == 0 {
		return strings.TrimSpace(c.Name)
	}
	var room [128]byte
	text := append(room[:0], c.Name...)
	for _, arg := range c.Args {
		text = append(append(text, ' '), arg...)
	}
	return strings.TrimSpace(string(text))
}

// Has reports whether one of the flags is given. "-f" is found in "-rf", and
// "--force" in "--force=true".
func (c Command) Has(flags ...string) bool {
	for _, arg := range c.Args {
		if arg == "--" {
			break
		}
		name, _, _ := strings.Cut(arg, "=")
		for _, flag := range flags {
			if name == flag || len(flag) == 2 && cluster.Match(arg) && strings.Contains(arg, flag[1:]) {
				return true
			}
		}
	}
	return false
}

// Operands returns the arguments that do not start with a hyphen.
func (c Command) Operands() []string {
	return slices.DeleteFunc(slices.Clone(c.Args), func(arg string) bool { return strings.HasPrefix(arg, "-") })
}

// Git returns a git command as its subcommand, so that "git -C dir push -f" has the name "push".
func (c Command) Git() (Command, bool) {
	if c.Name != "git" {
		return Command{}, false
	}
	rest := skipOptions(c.Args, " -C -c --git-dir --work-tree ")
	if len(rest) == 0 {
		return Command{}, false
	}
	c.Name, c.Args = rest[0], rest[1:]
	return c, true
}

// IsShell reports whether the program is a command interpreter.
func (c Command) IsShell() bool {
	return slices.Contains([]string{"sh", "bash", "zsh", "dash", "ksh", "ash", "fish"}, c.Name)
}

var (
	cluster    = rx.New(`^-[a-zA-Z]{2,6}$`)
	assignment = rx.New(`^[A-Za-z_]\w*=`)
)

// wrapperOptions returns the options that take a value, for a program that only runs another.
func wrapperOptions(name string) (valued string, ok bool) {
	switch name {
	case "sudo", "doas":
		return " -u -g -h -p -C -D -U --user --group ", true
	case "env", "cross-env":
		return " -u -C --unset --chdir ", true
	case "xargs":
		return " -I -n -P -L -d -s -E -a ", true
	case "timeout", "nice", "ionice":
		return " -s -k -n -c --signal ", true
	case "command", "builtin", "exec", "nohup", "time", "stdbuf", "setsid", "xvfb-run", "busybox":
		return "", true
	}
	return "", false
}

// setWords fills in the program, its arguments and its environment.
func (c *Command) setWords(words []string) {
	for len(words) > 0 {
		if strings.Contains(words[0], "=") && assignment.Match(words[0]) {
			c.Env, words = append(c.Env, words[0]), words[1:]
			continue
		}
		name := strings.TrimSuffix(path.Base(words[0]), ".exe")
		valued, wraps := wrapperOptions(name)
		var rest []string
		if wraps {
			rest = skipOptions(words[1:], valued)
		}
		if name == "timeout" && len(rest) > 0 {
			rest = rest[1:]
		}
		looksUp := name == "command" && len(words) > 1 && strings.EqualFold(words[1], "-v")
		if looksUp || len(rest) == 0 {
			c.Name, c.Args = name, words[1:]
			return
		}
		words = rest
	}
}

func skipOptions(words []string, valued string) []string {
	for len(words) > 0 && strings.HasPrefix(words[0], "-") {
		if len(words) > 1 && strings.Contains(valued, " "+words[0]+" ") {
			words = words[1:]
		}
		words = words[1:]
	}
	return words
}

// script returns the command line that c hands to another shell, or "".
func (c Command) script() string {
	switch {
	case c.Name == "eval":
		return strings.Join(c.Args, " ")
	case c.Name == "ssh":
		if rest := skipOptions(c.Args, " -i -p -o -l -F -J -L -R "); len(rest) > 1 {
			return strings.Join(rest[1:], " ")
		}
		return c.Input
	case c.IsShell() || c.Name == "su":
		for i, arg := range c.Args[:max(len(c.Args)-1, 0)] {
			if arg == "-c" || cluster.Match(arg) && strings.HasSuffix(arg, "c") {
				return c.Args[i+1]
			}
		}
		if len(c.Operands()) == 0 {
			return c.Input
		}
	}
	return ""
}
