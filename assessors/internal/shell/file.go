package shell

import (
	"path"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A Placed is a command with its place in a file.
type Placed struct {
	Command
	// Line is the first changed line of the command line, or else its first line.
	Line *doc.Line
	// At is the index of its first line in the side that was read.
	At int
}

// Sides holds the commands of a file before and after a change.
type Sides struct{ Before, After []Placed }

// A library keeps what a pass has read. The two sides of a file, and the
// commits of a series, share most of their command lines.
type library struct {
	files   map[*doc.File]Sides
	scripts map[string][]Command
	// side and gathered are room for one side's lines and commands.
	side     []*doc.Line
	gathered []Placed
}

func newLibrary() *library {
	return &library{files: map[*doc.File]Sides{}, scripts: map[string][]Command{}}
}

var read = rule.NewMemo(func(*rule.Pass) *library { return newLibrary() })

// Of returns the commands on both sides of a file, read once in a pass. It
// reads scripts, Makefiles, Dockerfiles, YAML pipelines, package scripts, tox
// and TOML tasks, and the literal arguments of calls that start a process. The
// caller must not change the result.
func Of(p *rule.Pass, f *doc.File) Sides {
	next := extractorFor(f)
	if next == nil {
		return Sides{}
	}
	lib := read.Of(p)
	sides, known := lib.files[f]
	if !known {
		if !isProgram(f.Lang) || startsProcesses(f) {
			sides = Sides{lib.commandsIn(f, doc.Added, next), lib.commandsIn(f, doc.Removed, next)}
		}
		lib.files[f] = sides
	}
	return sides
}

// commandsIn reads the side of a file that lacks the lines with op.
func (lib *library) commandsIn(f *doc.File, op doc.Op, next extractor) []Placed {
	side := lib.side[:0]
	for i := range f.Lines {
		if f.Lines[i].Op != op {
			side = append(side, &f.Lines[i])
		}
	}
	r := reader{lines: side}
	placed := lib.gathered[:0]
	for ; r.at < len(side); r.at++ {
		start, line := r.at, side[r.at]
		if len(line.Code) > MaxLine || strings.TrimSpace(line.Bare) == "" {
			continue
		}
		script := next(&r)
		if script == "" {
			continue
		}
		for _, l := range side[start : r.at+1] {
			if line.Op == doc.Context && l.Op != doc.Context {
				line = l
			}
		}
		for _, c := range lib.parse(script) {
			placed = append(placed, Placed{c, line, start})
		}
	}
	lib.side, lib.gathered = side, placed
	return append([]Placed(nil), placed...)
}

// mostScripts bounds the command lines that a library remembers.
const mostScripts = 1 << 14

func (lib *library) parse(script string) []Command {
	commands, known := lib.scripts[script]
	if known {
		return commands
	}
	line := strings.TrimLeft(script, "@+- \t")
	commands = Parse(line)
	// Make carries on after a recipe line that starts with a hyphen.
	if line != script && ignoresErrors.Match(script) {
		for i := range commands {
			commands[i].Masked = true
		}
	}
	if len(lib.scripts) == mostScripts {
		clear(lib.scripts)
	}
	lib.scripts[script] = commands
	return commands
}

// A reader walks one side of a file.
type reader struct {
	lines []*doc.Line
	at    int
	// block is the YAML key that the current line is under, with its indent.
	block       string
	blockIndent int
	blockHunk   int
}

// An extractor returns the command line that starts at the reader's line, and leaves it on the last line.
type extractor func(*reader) string

// extractorFor returns nil for a file that holds no commands.
func extractorFor(f *doc.File) extractor {
	switch f.Lang {
	case doc.Shell, doc.PowerShell:
		return func(r *reader) string { return r.continued(r.code()) }
	case doc.Make:
		return (*reader).recipe
	case doc.Docker:
		return func(r *reader) string { return r.continued(dockerInstruction.Replace(r.code(), "")) }
	case doc.YAML:
		return (*reader).yaml
	case doc.JSON:
		if base := path.Base(f.Path); base == "package.json" || base == "composer.json" || base == "deno.json" {
			return (*reader).quotedValue
		}
	case doc.TOML:
		return (*reader).quotedValue
	case doc.INI:
		if base := path.Base(f.Path); base == "tox.ini" || base == "setup.cfg" {
			return func(r *reader) string { return r.continued(toxKey.Replace(r.code(), "")) }
		}
	case doc.XML:
		return func(r *reader) string { return group(execTask, r.code()) }
	default:
		if isProgram(f.Lang) {
			return (*reader).processCall
		}
	}
	return nil
}

var (
	ignoresErrors     = rx.New(`^[@+]?-\s*[@+]?[A-Za-z$./]`)
	dockerInstruction = rx.New(`^(?:RUN|CMD|ENTRYPOINT)\s+(?:--\S+\s+)*`)
	toxKey            = rx.New(`^(?:commands\w*\s*=\s*|[\w,!{}-]+:\s+|\[.*)`)
	execTask          = rx.New(`<Exec\s[^>]*Command="([^"]*)"`)
	makeVariable      = rx.New(`\$\((\w+)\)`)
	proseKey          = rx.New(`^(?:name|displayName|description|desc|title|label|help|summary|body|message|text|comment|placeholder|keywords|author|license|version|readme|prompt|\w*[-_](?:message|body|comment|prompt))$`)
	commandKey        = rx.New(`^(?:run|script|scripts|commands?|cmds?|entry|bash|sh|pwsh|powershell|args|install|test|test_script|build_script|(?:before|after)_\w+|shell|inlineScript)$`)
	blockScalar       = rx.New(`^[|>][+-]?\d?$`)
)

func group(p *rx.Pattern, s string) string {
	if m := p.Groups(s); m != nil {
		return m[1]
	}
	return ""
}

func (r *reader) code() string { return strings.TrimSpace(r.lines[r.at].Code) }

func (r *reader) more() bool {
	return r.at+1 < len(r.lines) && r.lines[r.at+1].Hunk == r.lines[r.at].Hunk
}

// continued adds to first the lines that continue it, and its here-document.
func (r *reader) continued(first string) string {
	parts := []string{first}
	for last := first; r.more() && (strings.HasSuffix(last, `\`) || strings.HasSuffix(last, "|") || strings.HasSuffix(last, "&&")); {
		parts[len(parts)-1] = strings.TrimSuffix(last, `\`)
		r.at++
		last = r.code()
		parts = append(parts, last)
	}
	script := strings.Join(parts, " ")
	end := heredocEnd(script)
	if end == "" {
		return script
	}
	parts = []string{script}
	for r.more() {
		r.at++
		text := strings.TrimSpace(r.lines[r.at].Text)
		if text == end {
			break
		}
		parts = append(parts, text)
	}
	return strings.Join(append(parts, end), "\n")
}

func (r *reader) recipe() string {
	if Indent(r.lines[r.at]) == 0 {
		return ""
	}
	return strings.ReplaceAll(makeVariable.Replace(r.continued(r.code()), "$${$1}"), "$$", "$")
}

func (r *reader) quotedValue() string {
	key, value := quotedEntry(r.code())
	// A version names no program.
	if strings.TrimLeft(value, "0123456789.^~*") == "" || proseKey.Match(key) {
		return ""
	}
	if strings.ContainsAny(value, `\"`) {
		return quotedWords().Replace(value)
	}
	return value
}

var (
	quotedWords = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer(`\"`, `"`, `\\`, `\`, `", "`, " ") })
	listedWords = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer(`"`, "", "'", "", ",", " ") })
)

// Indent counts the spaces and tabs that start a line.
func Indent(l *doc.Line) int {
	n := 0
	for n < len(l.Text) && (l.Text[n] == ' ' || l.Text[n] == '\t') {
		n++
	}
	return n
}

// yaml takes a line for a command unless the key it is under is known to hold something else.
func (r *reader) yaml() string {
	line, code := r.lines[r.at], r.code()
	isItem := strings.HasPrefix(code, "- ")
	if indent := Indent(line); line.Hunk != r.blockHunk || indent < r.blockIndent || indent == r.blockIndent && !isItem {
		r.block = ""
	}
	key, value := yamlEntry(code)
	switch {
	case key == "" && r.block != "" && !commandKey.Match(r.block):
		return ""
	case key == "":
		return r.continued(unquote(strings.TrimPrefix(code, "- ")))
	}
	keyIndent := Indent(line) + strings.Index(code, key)
	switch {
	case value == "" || strings.HasPrefix(value, "|") && commandKey.Match(key):
		r.block, r.blockIndent, r.blockHunk = key, keyIndent, line.Hunk
		return ""
	case !commandKey.Match(key):
		if blockScalar.Match(value) {
			r.folded(keyIndent)
		}
		return ""
	case blockScalar.Match(value):
		return r.folded(keyIndent)
	case strings.HasPrefix(value, "["):
		return listedWords().Replace(strings.Trim(value, "[]"))
	}
	return strings.TrimSpace(unquote(value) + " " + r.folded(keyIndent))
}

// folded joins the following lines that are indented further than indent.
func (r *reader) folded(indent int) string {
	var parts []string
	for r.more() && (r.lines[r.at+1].Blank() || Indent(r.lines[r.at+1]) > indent) {
		r.at++
		parts = append(parts, strings.TrimSuffix(r.code(), `\`))
	}
	return strings.Join(parts, " ")
}

func unquote(s string) string {
	if n := len(s); n > 1 && (s[0] == '"' || s[0] == '\'') && strings.IndexByte(s[1:], s[0]) == n-2 {
		return s[1 : n-1]
	}
	return s
}
