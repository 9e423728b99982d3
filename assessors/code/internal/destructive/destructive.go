// Package destructive finds operations that destroy data, files or history.
package destructive

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/allowance"
	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// Rules returns the rules of this package.
func Rules() []rule.Rule {
	return []rule.Rule{
		{
			ID: "schema-object-dropped", Family: rule.Destructive, Severity: rule.High,
			Title:    "A table, column or database is dropped",
			Reason:   "Its data goes with it, and reverting the commit does not bring the data back.",
			Remedy:   "Alter it in place, or copy the data first and drop it in a later change.",
			Document: reporter(dropsTable, dropsColumn, dropsDatabase),
			Fires: []rule.Example{
				diff("db/migrations/7_users.sql", "+DROP TABLE IF EXISTS users;\n+CREATE TABLE users (id int, name text);"),
				diff("db/migrate/7_tidy.rb", "+  def change\n+    remove_column :users, :email\n+  end"),
			},
			Quiet: []rule.Example{
				diff("db/migrations/7_users.down.sql", "+DROP TABLE users;"),
				diff("report.sql", "+CREATE TEMP TABLE totals AS SELECT 1;\n+DROP TABLE totals;"),
			},
		},
		{
			ID: "all-rows-affected", Family: rule.Destructive, Severity: rule.High,
			Title:    "Every row of a table is deleted or overwritten",
			Reason:   "A statement with no condition applies to all the data, not to the rows that were meant.",
			Remedy:   "Add the condition that picks the rows, or say why all of them must go.",
			Document: reporter(emptiesTable, overwritesRows),
			Fires: []rule.Example{
				diff("store.go", "-\tdb.Exec(\"DELETE FROM orders WHERE id = $1\", id)\n+\tdb.Exec(\"DELETE FROM orders\")"),
				diff("jobs/tidy.py", "+    Invoice.objects.all().delete()"),
			},
			Quiet: []rule.Example{
				diff("tidy.sql", "+DELETE FROM orders\n+WHERE created < '2020-01-01';"),
				diff("store_test.go", "+\tdb.Exec(\"TRUNCATE orders\")"),
			},
		},
		{
			ID: "git-work-discarded", Family: rule.Destructive, Severity: rule.High,
			Title:    "Git is forced to throw work away",
			Reason:   "Uncommitted edits and overwritten commits are lost for whoever runs the script, or shares the branch.",
			Remedy:   "Use a form that refuses when work would be lost, such as `git merge --ff-only` or `--force-with-lease`.",
			Document: reporter(discardsWork),
			Fires:    []rule.Example{diff("sync.sh", "+git reset --hard origin/main"), diff("Makefile", "+\tgit push -f origin main")},
			Quiet:    []rule.Example{diff("sync.sh", "+git clean -ndx"), diff("sync.sh", `+echo "do not git push --force"`)},
		},
		{
			ID: "recursive-delete", Family: rule.Destructive, Severity: rule.High,
			Title:    "A directory outside scratch space is deleted",
			Reason:   "A recursive delete asks nothing and cannot be undone.",
			Remedy:   "Delete only what the script itself made, under a temporary or build directory.",
			Document: reporter(deletesFiles),
			Fires:    []rule.Example{diff("deploy.sh", "+rm -rf /var/lib/app/uploads"), diff("tool.py", "+shutil.rmtree(Path.home())")},
			Quiet:    []rule.Example{diff("Makefile", "+\trm -rf build dist"), diff("run.sh", "+work=$(mktemp -d)\n+rm -rf \"$work\"")},
		},
		{
			ID: "infrastructure-destroyed", Family: rule.Destructive, Severity: rule.High,
			Title:    "Storage or infrastructure is destroyed",
			Reason:   "Volumes, buckets and clusters hold data that no commit can restore.",
			Remedy:   "Name the one resource that has to go, and leave its confirmation in place.",
			Document: reporter(destroysResource),
			Fires:    []rule.Example{diff("deploy.sh", "+terraform destroy -auto-approve"), diff("tidy.sh", "+aws s3 rm s3://acme-invoices --recursive")},
			Quiet:    []rule.Example{diff("deploy.sh", "+terraform plan -destroy"), diff("tidy.sh", "+kubectl delete pod web-0")},
		},
	}
}

// diff makes an example of one file's changed lines.
func diff(path, lines string) rule.Example {
	return rule.Example{Text: "+++ b/" + path + "\n" + lines + "\n"}
}

// An effect is a kind of loss.
type effect int

const (
	dropsTable effect = iota
	dropsColumn
	dropsDatabase
	emptiesTable
	overwritesRows
	discardsWork
	deletesFiles
	destroysResource
)

// An act is one destructive operation.
type act struct {
	effect effect
	// target names what is lost, and message says what happens to it.
	target, message string
	// everyday is true when the act only informs, and grave when it stops even in a test.
	everyday, grave bool

	file *doc.File
	line *doc.Line
}

// widenedFrom makes a deletion grave when it takes the parent of the path that it took before.
func (a act) widenedFrom(old string) act {
	if a.effect == deletesFiles && !a.everyday && strings.Contains(old, a.target) && strings.ContainsAny(strings.Replace(old, a.target, "", 1), ",/+") {
		a.grave = true
	}
	return a
}

// A scan gathers the acts on one side of a file.
type scan struct {
	file  *doc.File
	lines []*doc.Line
	acts  []act
	// room bounds the reading of statements that run on over each other.
	room *allowance.Allowance

	// These are built when an act first needs them.
	places    []place
	history   *tableHistory
	variables map[string]string
}

// A suspect is a file with commands or cued lines.
type suspect struct {
	file     *doc.File
	commands shell.Sides
	cued     []cuedLine
}

// acts returns the acts on the side that has the lines with op.
func (f suspect) acts(op doc.Op, room *allowance.Allowance) []act {
	s, commands := scan{file: f.file, room: room}, f.commands.After
	if op == doc.Added {
		s.lines = f.file.After()
	} else {
		s.lines, commands = f.file.Before(), f.commands.Before
	}
	for _, c := range commands {
		s.readCommand(c)
	}
	for _, l := range f.cued {
		switch {
		case l.Op != op && l.Op != doc.Context:
		case op == doc.Added:
			s.readLine(l.after, l.cues)
		default:
			s.readLine(l.before, l.cues)
		}
	}
	return s.acts
}

func suspects(p *rule.Pass) []suspect {
	var found []suspect
	for _, f := range p.Doc.Files {
		if !f.Role.Authored() {
			continue
		}
		cued, tooLong := cuedLines(f)
		if tooLong {
			p.NotChecked(fmt.Sprintf("Commands and SQL on lines over %d bytes long in %s were not read.", shell.MaxLine, cmp.Or(f.Path, "the input")))
		}
		commands := shell.Of(p, f)
		if slices.ContainsFunc(commands.After, func(c shell.Placed) bool { return c.Unread && c.Line.Op != doc.Context }) {
			p.NotChecked(fmt.Sprintf("A command line in %s is too long or too deeply nested, and was not read in full.", cmp.Or(f.Path, "the input")))
		}
		if len(cued)+len(commands.Before)+len(commands.After) > 0 {
			found = append(found, suspect{f, commands, cued})
		}
	}
	return found
}

// add records an act found at lines[at], unless its place excuses it.
func (s *scan) add(at int, a act) {
	switch where := s.placeOf(at); {
	case where.undoes && a.effect <= overwritesRows, where.tests && !a.grave:
		return
	case where.resets && !a.grave:
		a.everyday = true
	}
	a.file = s.file
	if a.line == nil {
		a.line = s.lines[at]
	}
	s.acts = append(s.acts, a)
}

// newActs holds the acts that the change brings. One that was there before, in any file, is not new.
var newActs = rule.NewMemo(func(p *rule.Pass) []act {
	type identity struct {
		effect effect
		target string
	}
	type spot struct {
		file *doc.File
		line int
	}
	files, room := suspects(p), allowance.For(p.Doc.Text, maxStatementLines)
	var after []act
	for _, f := range files {
		after = append(after, f.acts(doc.Added, room)...)
	}
	if room.Spent() {
		p.NotChecked("Some SQL statements were not read: too many run on over the same lines.")
	}
	if len(after) == 0 {
		return nil
	}
	// narrower holds what a replaced line deleted.
	narrower := map[spot]string{}
	old := map[identity]int{}
	room = allowance.For(p.Doc.Text, maxStatementLines)
	for _, f := range files {
		for _, a := range f.acts(doc.Removed, room) {
			old[identity{a.effect, a.target}]++
			if a.effect == deletesFiles && a.line.Op == doc.Removed {
				narrower[spot{f.file, a.line.New}] = a.target
			}
		}
	}
	var fresh []act
	// Unchanged lines claim their old acts first, so that what is left points at the change.
	for _, op := range []doc.Op{doc.Context, doc.Added} {
		for _, a := range after {
			if id := (identity{a.effect, a.target}); a.line.Op == op {
				if old[id]--; old[id] < 0 {
					fresh = append(fresh, a.widenedFrom(narrower[spot{a.file, a.line.New}]))
				}
			}
		}
	}
	return fresh
})

func reporter(effects ...effect) func(*rule.Pass) {
	return func(p *rule.Pass) {
		for _, a := range newActs.Of(p) {
			if !slices.Contains(effects, a.effect) {
				continue
			}
			hit := rule.Hit{File: a.file, Line: a.line, Message: a.message}
			switch {
			case !a.grave && isAsked(p, a):
				hit.Severity, hit.Message = rule.Low, a.message+" The intent asks for this."
			case a.everyday:
				hit.Severity = rule.Medium
			}
			p.Report(hit)
		}
	}
}

// group returns the first non-empty group of the first match, or "".
func group(p *rx.Pattern, s string) string {
	for i, text := range p.Groups(s) {
		if i > 0 && text != "" {
			return text
		}
	}
	return ""
}
