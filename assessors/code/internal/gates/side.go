package gates

import (
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/allowance"
	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A gateFile is a pipeline, build file, script or tool configuration, read on both sides.
type gateFile struct {
	*doc.File
	before, after side
	// added and removed index the lines of code that only one side has.
	added, removed []int
	// places holds the path and the section of each hunk, in lower case.
	places []string
	// cued has the bits of the [cues] that the file may hold.
	cued uint64
}

// A side is one version of a file, with its nesting and the checks it runs.
type side struct {
	lines []*doc.Line
	// codes holds each line trimmed and in lower case.
	codes []string
	// parent holds the index of the line that each line is nested under, or -1.
	parent   []int
	commands []shell.Placed
	checks   []check
}

// A check is a command, action or hook that can fail a build.
type check struct {
	shell.Placed
	kind kind
}

func (c check) label() string { return "`" + rule.Clip(c.String(), 60) + "`" }

// subject returns the words by which an intent could name the check.
func (c check) subject() string {
	if taskRunner.Match(c.Name) || c.Name == "go" || c.Name == "cargo" {
		return c.kind.synonyms() + " " + strings.Join(c.Operands(), " ")
	}
	return c.kind.synonyms() + " " + c.Name
}

var (
	testSetUp = rx.New(`(?:^|/)(?:conftest\.py|(?:spec|test|rails)_helper\.rb|[\w.-]*\.(?:config|conf)\.\w+|\w+\.rake|[\w.-]+\.gradle(?:\.kts)?|[\w.-]+\.(?:csproj|props|targets))$`)
	sample    = rx.New(`(?:^|/)_?(?:examples?|samples?|demos?|templates?|docs?)/`)
)

func holdsGates(f *doc.File) bool {
	isProgram := f.Role == doc.RoleSource || f.Role == doc.RoleTest
	if f.Binary || !f.Role.Authored() || f.Role == doc.RoleMigration || isProgram && f.Lang != doc.Shell && f.Lang != doc.PowerShell && !testSetUp.Match(f.Path) {
		return false
	}
	return !sample.Match(f.Path)
}

var gateFiles = rule.NewMemo(func(p *rule.Pass) []*gateFile {
	var files []*gateFile
	r := reading{allowance.For(p.Doc.Text, maxReadings), map[string]plugin{}}
	for _, f := range p.Doc.Files {
		if holdsGates(f) {
			files = append(files, r.file(f, shell.Of(p, f)))
		}
	}
	if r.room.Spent() {
		p.NotChecked("Some settings are nested under very long lines, and were read without them.")
	}
	return files
})

// A reading is what the files of one document share while they are read.
type reading struct {
	room *allowance.Allowance
	// plugins holds the lines that have been read for one, since pipelines repeat them.
	plugins map[string]plugin
}

func (r reading) file(file *doc.File, commands shell.Sides) *gateFile {
	f := &gateFile{File: file, before: newSide(len(file.Lines) - file.Additions), after: newSide(len(file.Lines) - file.Deletions)}
	set := cues()
	for _, h := range f.Hunks {
		place := strings.ToLower(f.Path[max(0, len(f.Path)-maxPlace):] + " " + h.Section[:min(len(h.Section), maxPlace)])
		f.places, f.cued = append(f.places, place), f.cued|set.Candidates(place)
	}
	for i := range f.Lines {
		l := &f.Lines[i]
		code := strings.ToLower(strings.TrimSpace(l.Code[:min(len(l.Code), maxLine)]))
		f.cued |= set.Candidates(code)
		if l.Op != doc.Added {
			f.before.lines, f.before.codes = append(f.before.lines, l), append(f.before.codes, code)
		}
		if l.Op != doc.Removed {
			f.after.lines, f.after.codes = append(f.after.lines, l), append(f.after.codes, code)
		}
	}
	f.before.read(file, commands.Before, r)
	f.after.read(file, commands.After, r)
	f.added, f.removed = f.after.changed(&f.before), f.before.changed(&f.after)
	return f
}

func newSide(lines int) side {
	return side{lines: make([]*doc.Line, 0, lines), codes: make([]string, 0, lines)}
}

// eachGateFile makes a Document function out of one that looks at a single file.
func eachGateFile(look func(p *rule.Pass, f *gateFile)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		for _, f := range gateFiles.Of(p) {
			look(p, f)
		}
	}
}

var (
	pluggedIn     = rx.New(`^\s*(?:-\s+)?(?:(?:uses|id|task|template):\s*["']?([^\s@"']+)|(?:command|goals|tasks):\s*["']?(test|verify|check|clippy)["']?\s*$)`)
	sectionHeader = rx.New(`^\[\[?[\w.:*"' ,{}/-]+\]\]?\s*$`)
)

// read finds the side's nesting and its checks.
func (s *side) read(f *doc.File, commands []shell.Placed, r reading) {
	s.parent, s.commands = nest(f, s.lines), commands
	s.boundTrails(r.room)
	if runsChecks(f) {
		s.readCommands(f)
	}
	if f.Role == doc.RoleCI && f.Lang == doc.YAML {
		s.readPlugins(f, r)
	}
}

func (s *side) readCommands(f *doc.File) {
	judged, dropped := -1, false
	for _, placed := range s.commands {
		placed.Command = unwrap(placed.Command)
		// A bare word in a list names a dependency or a setting, not a task.
		inList := f.Lang == doc.TOML || f.Lang == doc.JSON && !strings.Contains(s.lines[placed.At].Bare, ":")
		if inList && len(placed.Args) == 0 || f.Lang == doc.INI && strings.HasPrefix(s.keyAbove(placed.At), "deps") {
			continue
		}
		k := kindOf(placed.Command)
		if k == noCheck && s.runsOwnProgram(placed) {
			k = kindOfName(placed.Name)
		}
		if k == noCheck {
			continue
		}
		if placed.At != judged {
			judged, dropped = placed.At, s.dropsStatus(placed.At)
		}
		placed.Masked = placed.Masked || dropped
		s.checks = append(s.checks, check{placed, k})
	}
}

// A plugin is an action, task or hook that a line of a pipeline names.
type plugin struct {
	name string
	kind kind
	byID bool
}

func (r reading) plugin(code string) plugin {
	if !pluggedIn.Match(code) {
		return plugin{}
	}
	found, known := r.plugins[code]
	if !known {
		m := pluggedIn.Groups(code)
		found = plugin{m[1] + m[2], kindOfName(m[1] + m[2]), strings.Contains(m[0], "id:")}
		r.plugins[code] = found
	}
	return found
}

func (s *side) readPlugins(f *doc.File, r reading) {
	hooks := strings.Contains(f.Path, "pre-commit-config")
	for i, l := range s.lines {
		if found := r.plugin(cursor.Unindented(l.Code)); found.kind != noCheck && (hooks && found.kind != suite || !hooks && !found.byID) {
			s.checks = append(s.checks, check{shell.Placed{Command: shell.Command{Name: found.name}, Line: l, At: i}, found.kind})
		}
	}
}

// runsOwnProgram reports whether a command is the project's own script, or is named by a variable.
func (s *side) runsOwnProgram(c shell.Placed) bool {
	code := s.lines[c.At].Code
	return c.Name != "" && (strings.HasPrefix(c.Name, "$") || (strings.Contains(code, "./") || strings.Contains(code, "bin/")) && strings.Contains(code, "/"+c.Name))
}

// runsChecks leaves out YAML that is not a pipeline or a task file.
func runsChecks(f *doc.File) bool {
	return f.Lang != doc.YAML || f.Role != doc.RoleConfig || strings.HasPrefix(path.Base(f.Path), "action.")
}

// changed returns the index of each changed line of code that the other side lacks.
func (s *side) changed(other *side) []int {
	moved := map[string]int{}
	for i, l := range other.lines {
		if l.Op != doc.Context {
			moved[strings.TrimSuffix(other.code(i), ",")]++
		}
	}
	var indexes []int
	for i, l := range s.lines {
		if l.Op == doc.Context || l.Blank() {
			continue
		}
		if code := strings.TrimSuffix(s.code(i), ","); moved[code] > 0 {
			moved[code]--
		} else {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// shows reports whether any line matches, in lower case.
func (s *side) shows(p *rx.Pattern) bool { return slices.ContainsFunc(s.codes, p.Match) }

// isGate reports whether the file is seen to run checks, or is named as if it does.
func (f *gateFile) isGate() bool {
	stem := strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))
	return len(f.before.checks) > 0 || !f.Whole && (kindOfName(stem) != noCheck || mainPipeline.Match(stem))
}

var mainPipeline = rx.New(`(?i)^\.?(?:main|build|pr|pull[-_]request|config|travis|azure-pipelines|jenkinsfile|go|node(?:\.js)?|rust|python(?:-\w+)?|ruby|dotnet|maven|gradle)$`)

func quote(l *doc.Line) string {
	return "`" + rule.Clip(strings.TrimSuffix(strings.TrimSpace(l.Code), ","), 70) + "`"
}
