// Package command says what one shell command line would do that a person
// should know about before it runs. It reads only the line: whether a file is
// protected, or holds unsaved work, is for the caller to find out.
package command

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/allowance"
	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A Kind is a class of act.
type Kind string

// The kinds of act.
const (
	// RedLine crosses an iron law.
	RedLine Kind = "red-line"
	// HookBypass skips or removes git hooks.
	HookBypass Kind = "hook-bypass"
	// Decision makes one of the person's decisions through ed-agent.
	Decision Kind = "decision"
	// Tampering removes ed-agent or changes what it has recorded.
	Tampering Kind = "tampering"
	// SetUp changes how ed-agent is set up in a host.
	SetUp Kind = "set-up"
	// Unreadable is too long, too deeply nested or expands too far, so part of it was not read.
	Unreadable Kind = "unreadable"
)

// An Act is something that the line does whatever the state of the files.
type Act struct {
	Kind Kind
	// Message is a redacted sentence that says what.
	Message string
}

// Effects are all that was found in a line.
type Effects struct {
	Acts     []Act
	Writes   []Write
	Discards []Discard
	Pushes   []ForcedPush
}

// A Place is where a line starts. Its paths are absolute, with forward slashes.
type Place struct {
	Dir string
	// Vars holds the variables to expand, HOME among them. Others stay as written.
	Vars map[string]string
}

const (
	// maxDepth bounds command lines inside command lines.
	maxDepth = 4
	// maxValue bounds a variable, which could otherwise double with each assignment.
	maxValue = 4096
	// maxGrowth bounds what a line expands to, as a multiple of its length.
	maxGrowth = 16
)

// Read returns the effects of a command line or script. Quoted text and
// here-documents count only where a program would run them.
func Read(line string, at Place) Effects {
	if len(line) > shell.MaxScript {
		return Effects{Acts: []Act{{Unreadable, fmt.Sprintf("The command is over the limit of %d MiB, and was not checked.", shell.MaxScript>>20)}}}
	}
	r := reader{dir: at.Dir, vars: map[string]string{}, ownNames: []string{"ed-agent"}, disguised: hidesAgent.Match(line), room: allowance.For(line, maxGrowth)}
	maps.Copy(r.vars, at.Vars)
	r.script(strings.ReplaceAll(line, "\r\n", "\n"), 0)
	r.Acts = append(r.Acts, redLines(r.run)...)
	if r.room.Spent() {
		r.Acts = append(r.Acts, Act{Unreadable, "The command expands to more text than can be checked."})
	} else if r.unread {
		r.Acts = append(r.Acts, Act{Unreadable, "The command is too long or too deeply nested to be checked."})
	}
	return r.Effects
}

// A reader follows a line's commands in order.
type reader struct {
	Effects
	dir  string
	vars map[string]string
	// exported holds the NAME=value words that later commands inherit.
	exported []string
	// ownNames are ed-agent's name, and those of the copies and aliases that the line makes.
	ownNames []string
	// disguised is true when the line takes away the variables that mark an agent's shell.
	disguised bool
	// run holds each command as the red-line rules should see it.
	run []string
	// room bounds the values, paths and inner command lines that are made from the line.
	room *allowance.Allowance
	// checks counts the --verify commands that the current one is inside.
	checks int
	// unread is true once a command line could not be parsed for its size or depth.
	unread bool
}

func (r *reader) script(text string, depth int) {
	if r.unread = r.unread || depth > maxDepth; depth > maxDepth || !r.room.Spend(len(text)) {
		return
	}
	dirs := map[string]string{"": r.dir}
	for _, c := range shell.Parse(text) {
		if r.room.Spent() {
			break
		}
		r.unread = r.unread || c.Unread
		r.dir = dirOf(dirs, c.Subshell)
		r.command(r.expandAll(c), depth)
		dirs[c.Subshell] = r.dir
	}
	r.dir = dirs[""]
}

// dirOf returns the folder of a subshell, which starts where the shell round it is.
func dirOf(dirs map[string]string, subshell string) string {
	for {
		if dir, known := dirs[subshell]; known {
			return dir
		}
		subshell = subshell[:strings.LastIndex(subshell, "/")]
	}
}

func (r *reader) command(c shell.Command, depth int) {
	r.follow(c)
	r.readOwn(c)
	r.readWrites(c)
	r.readHooks(c)
	r.readGit(c)
	if text := asRun(c); text != "" {
		r.run = append(r.run, inParts(text)...)
	}
	for _, inner := range handedOn(c) {
		r.script(inner, depth+1)
	}
}

// follow notes the folder and variables that a command leaves for later ones.
func (r *reader) follow(c shell.Command) {
	switch c.Name {
	case "cd", "pushd", "popd":
		to := r.resolve(append(c.Operands(), "~")[0])
		if c.Name == "popd" || slices.Contains(c.Args, "-") {
			to = cmp.Or(r.vars["OLDPWD"], r.dir)
		}
		if len(to) <= maxValue {
			r.vars["OLDPWD"], r.dir = r.dir, to
		}
	case "", "export", "declare", "local", "readonly":
		for _, word := range c.Env {
			if name, value, ok := strings.Cut(word, "="); ok && len(value) <= maxValue {
				r.vars[name] = value
			}
			if c.Name == "export" && hooksOff.Match(word) {
				r.exported = []string{word}
			}
		}
	}
}

var (
	variable = rx.New(`\$(?:(\w+)|\{(\w+)(?::?-([^{}]*))?\}|\((pwd)\))`)
	lookUp   = rx.New("(?:\\$\\(|`)(?:which|command -v|type -[pP]) ([\\w.-]+)[)`]")
)

func (r *reader) expand(word string) string {
	if !strings.ContainsAny(word, "$`") || len(word) > maxValue {
		return word
	}
	return variable.Regexp().ReplaceAllStringFunc(lookUp.Replace(word, onPath+"$1"), func(use string) string {
		m := variable.Groups(use)
		value, known := r.vars[m[1]+m[2]]
		switch {
		case m[1]+m[2] == "PWD" || m[4] != "":
			value = r.dir
		case !known:
			value = cmp.Or(m[3], use)
		}
		if !r.room.Spend(len(value)) {
			return use
		}
		return value
	})
}

// onPath stands for the unknown folder of a program that is looked up on PATH.
const onPath = "/PATH/"

func (r *reader) expandAll(c shell.Command) shell.Command {
	for _, words := range []*[]string{&c.Args, &c.Env, &c.Writes} {
		*words = slices.Clone(*words)
		for i, word := range *words {
			(*words)[i] = r.expand(word)
		}
	}
	if words := strings.Fields(r.expand(c.Name)); len(words) > 0 && words[0] != c.Name {
		c.Name, c.Args = path.Base(words[0]), append(words[1:], c.Args...)
	}
	return c
}

// resolve makes a path absolute.
func (r *reader) resolve(name string) string {
	if home := r.vars["HOME"]; home != "" && (name == "~" || strings.HasPrefix(name, "~/")) {
		name = home + name[1:]
	}
	if path.IsAbs(name) || len(name) > 2 && name[1] == ':' {
		return path.Clean(name)
	}
	return r.join(r.dir, name)
}

// usualPath is the length up to which a path costs no room, however many there are.
const usualPath = 256

// join returns "" when the room is spent.
func (r *reader) join(dir, name string) string {
	if !r.room.Spend(max(len(dir)+len(name)-usualPath, 0)) {
		return ""
	}
	return path.Join(dir, name)
}

func (r *reader) act(kind Kind, c shell.Command, does string) {
	r.Acts = append(r.Acts, Act{kind, shown(c) + " " + does + "."})
}

func shown(c shell.Command) string {
	return "`" + rule.Clip(redact.Text(rule.Clip(c.String(), 1000)), 80) + "`"
}

func among(word, list string) bool {
	return word != "" && !strings.Contains(word, " ") && strings.Contains(" "+list+" ", " "+word+" ")
}

// without returns the command less the given options and the value that follows each.
func without(c shell.Command, valued string) shell.Command {
	var args []string
	for i := 0; i < len(c.Args); i++ {
		if among(c.Args[i], valued) {
			i++
		} else {
			args = append(args, c.Args[i])
		}
	}
	c.Args = args
	return c
}

// valueOf returns the word after the first of the given options, or "".
func valueOf(c shell.Command, options string) string {
	for i, arg := range c.Args {
		name, value, joined := strings.Cut(arg, "=")
		switch {
		case !among(name, options):
		case joined:
			return value
		case i+1 < len(c.Args):
			return c.Args[i+1]
		}
	}
	return ""
}
