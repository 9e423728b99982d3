package destructive

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A place says what the code around a line is for.
type place struct {
	// undoes is true in the half of a migration that rolls it back.
	undoes bool
	// tests is true in tests and their set-up.
	tests bool
	// resets is true where clearing things out is the stated job: seeds, a clean target.
	resets bool
}

var (
	undoPath  = rx.New(`(?:^|[/._-])(?:down|rollback|undo|revert|downgrade)(?:\.\w+$|/)|(?:^|/)u\d[\d._]*__`)
	testPath  = rx.New(`(?:^|[/._-])(?:tests?|testing|testutils?|testhelpers?|e2e|fixtures?|bench(?:es|marks?)?)(?:[/._-]|$)`)
	seedPath  = rx.New(`(?:^|[/._-])(?:seeds?|seeders?|examples?|demos?|samples?)(?:[/._-]|$)`)
	direction = rx.New(`^\s*(?:--|#)\s*(?:\+goose|\+migrate|migrate:|-+ ?!|//@)?\s*(up|down|undo)s?\b\W*(?:migration|notransaction)?\s*$` +
		`|(?:\b(?:def|function|func|fn|fun|void|async|const|dir|direction|exports|self)[ .]+|^\s*["']?)(?:self\.)?(up|down|upgrade|downgrade|change|forwards?|backwards?|reverse|rollback)(?:_\w+)?["']?\s*(?:[(:={]|do\b|$)` +
		`|<(rollback|changeset)\b|^\s*- (changeset):|^func (up|down)\w*\(`)
	undoesHere = rx.New(`reverse_sql\s*=|\.down\s*\{`)
	testRegion = rx.New(`^\s*#\[(?:cfg\(test\)|(?:\w+::)?test)\]|^mod tests\b`)
	makeTarget = rx.New(`^([\w./ -]+):(?:[^=]|$)`)
	scriptName = rx.New(`^\s*"([\w:-]+)"\s*:`)
	resetTask  = rx.New(`clean|reset|nuke|purge|destroy|teardown|uninstall`)
	testTask   = rx.New(`test|e2e`)
)

func (s *scan) placeOf(at int) place {
	if s.places == nil {
		s.places = places(s.file, s.lines)
	}
	return s.places[at]
}

func places(f *doc.File, lines []*doc.Line) []place {
	name := strings.ToLower(f.Path)
	base := place{
		undoes: undoPath.Match(name) && (f.Lang == doc.SQL || f.Role == doc.RoleMigration),
		tests:  f.Role == doc.RoleTest || f.Role != doc.RoleMigration && f.Role != doc.RoleCI && testPath.Match(name),
		resets: f.Role != doc.RoleMigration && seedPath.Match(name),
	}
	all := make([]place, len(lines))
	current, twoWay := base, f.Lang == doc.SQL || migrates(f)
	for i, l := range lines {
		if i == 0 || l.Hunk != lines[i-1].Hunk {
			current = base.after(f, twoWay, f.Hunks[l.Hunk].Section)
		}
		current = current.after(f, twoWay, l.Text[:min(len(l.Text), 200)])
		all[i] = current
		all[i].undoes = current.undoes || base.undoes || undoesHere.Match(l.Bare)
	}
	return all
}

// after returns the place that a line of text leads into. twoWay is true in a file that may hold a rollback.
func (p place) after(f *doc.File, twoWay bool, text string) place {
	text = strings.ToLower(text)
	if twoWay || strings.Contains(text, "downgrade") {
		if way := group(direction, text); way != "" && (twoWay || way == "downgrade") {
			p.undoes = way != "up" && way != "upgrade" && !strings.HasPrefix(way, "change") && !strings.HasPrefix(way, "forward")
		}
	}
	var task string
	switch f.Lang {
	case doc.Rust:
		p.tests = p.tests || testRegion.Match(text)
	case doc.Make:
		task = group(makeTarget, text)
	case doc.JSON:
		task = group(scriptName, text)
	default:
	}
	if task != "" {
		p.resets, p.tests = resetTask.Match(task), testTask.Match(task)
	}
	return p
}

func migrates(f *doc.File) bool {
	return f.Role == doc.RoleMigration || strings.Contains(strings.ToLower(f.Path), "migrat")
}

// isThrowaway reports whether the file's commands run on a machine that is discarded afterwards.
func isThrowaway(f *doc.File) bool {
	return f.Lang == doc.Docker || f.Role == doc.RoleCI && !strings.Contains(f.Path, "hook") && !strings.Contains(f.Path, "husky")
}
