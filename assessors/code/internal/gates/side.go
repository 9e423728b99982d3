package gates

import (
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/allowance"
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
	switch {
	case f.Binary || !f.Role.Authored() || sample.Match(f.Path):
		return false
	case f.Role == doc.RoleSource, f.Role == doc.RoleTest:
		return f.Lang == doc.Shell || f.Lang == doc.PowerShell || testSetUp.Match(f.Path)
	}
	return f.Role != doc.RoleMigration
}

var gateFiles = rule.NewMemo(func(p *rule.Pass) []*gateFile {
	var files []*gateFile
	room := allowance.For(p.Doc.Text, maxReadings)
	for _, f := range p.Doc.Files {
		if holdsGates(f) {
			files = append(files, readGateFile(f, shell.Of(p, f), room))
		}
	}
	if room.Spent() {
		p.NotChecked("Some settings are nested under very long lines, and were read without them.")
	}
	return files
})

func readGateFile(file *doc.File, commands shell.Sides, room *allowance.Allowance) *gateFile {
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
	f.before.read(file, commands.Before, room)
	f.after.read(file, commands.After, room)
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
func (s *side) read(f *doc.File, commands []shell.Placed, room *allowance.Allowance) {
	s.parent, s.commands = nest(f, s.lines), commands
	s.boundTrails(room)
	if runsChecks(f) {
		s.readCommands(f)
	}
	if f.Role == doc.RoleCI && f.Lang == doc.YAML {
		s.readPlugins(f)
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

// readPlugins finds the checks that a pipeline runs as actions, tasks or hooks.
func (s *side) readPlugins(f *doc.File) {
	hooks := strings.Contains(f.Path, "pre-commit-config")
	for i, l := range s.lines {
		m := pluggedIn.Groups(l.Code)
		if m == nil || strings.Contains(m[0], "id:") && !hooks {
			continue
		}
		if k := kindOfName(m[1] + m[2]); k != noCheck && (k != suite || !hooks) {
			s.checks = append(s.checks, check{shell.Placed{Command: shell.Command{Name: m[1] + m[2]}, Line: l, At: i}, k})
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
