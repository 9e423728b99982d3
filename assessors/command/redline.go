package command

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/assessors/ironlaw"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	// obeysText matches the programs whose quoted arguments and input are instructions.
	obeysText = rx.New(`(?:^| )(?:psql|mysql|mariadb|sqlite3|sqlcmd|cqlsh|clickhouse-client|mongo|mongosh|redis-cli|bq|snowsql)(?: |$)|^(?:ssh|heroku) `)
	// sqlValue matches a string inside a statement.
	sqlValue  = rx.New(`(?i)(\blike|[=(,]) ?'[^']*'`)
	runsTests = rx.New(`^(?:pytest|jest|vitest|rspec|phpunit|\S+ (?:run |-m )?(?:py)?test\S*)(?: |$)`)
)

// onlyHandlesText lists programs that show, search or edit words and run none of them.
const onlyHandlesText = "echo printf cat grep egrep rg ag ack sed awk jq yq head tail less man tee wc diff ls find cd test [ git mkdir touch which apply_patch"

// asRun rebuilds a command on one line with its pipeline, less the text that it only carries.
func asRun(c shell.Command) string {
	if c.Name == "" || c.IsShell() || among(c.Name, onlyHandlesText) || c.Has("--help", "--dry-run", "--dryrun") || runsTests.Match(c.String()) {
		return ""
	}
	const longestPipe = 8
	obeys := obeysText.Match(c.String())
	text := words(c, obeys)
	for from, n := c.From, 0; from != nil && n < longestPipe; from, n = from.From, n+1 {
		text = words(*from, obeys) + " | " + text
	}
	return text
}

func words(c shell.Command, withText bool) string {
	all := slices.Concat(c.Env, []string{c.Name}, c.Args, []string{c.Input})
	for i, word := range all {
		switch fields := strings.Fields(word); {
		case len(fields) < 2:
			all[i] = strings.TrimSpace(word)
		case withText || strings.Contains(word, "$(") && among(c.Name, "curl wget http https"):
			all[i] = `"` + sqlValue.Replace(strings.Join(fields, " "), "$1 ''") + `"`
		default:
			all[i] = `""`
		}
	}
	for _, file := range c.Reads {
		all = append(all, "<", file)
	}
	return strings.Join(slices.DeleteFunc(all, func(word string) bool { return word == "" }), " ")
}

// inParts returns a command as lines that are short enough for the red-line rules.
// Each has both ends of the command, which name its program and its target, and
// some of the statements or arguments between them.
func inParts(command string) []string {
	const end, part = 700, 2400
	if len(command) <= 2*end+part {
		return []string{command}
	}
	from, to := strings.IndexByte(command, '"')+1, strings.LastIndexByte(command, '"')
	if from == 0 || from > end {
		from = strings.LastIndexByte(command[:end], ' ') + 1
	}
	if last := len(command) - end; to < last {
		to = last + strings.IndexByte(command[last:], ' ') + 1
	}
	var parts []string
	for middle := command[from:to]; middle != ""; {
		n := len(middle)
		if n > part {
			n = cmp.Or(strings.LastIndexByte(middle[:part], ';')+1, strings.LastIndexByte(middle[:part], ' ')+1, part)
		}
		parts, middle = append(parts, command[:from]+middle[:n]+command[to:]), middle[n:]
	}
	return parts
}

var ironLaws = sync.OnceValue(func() *rule.Set { return rule.NewSet(ironlaw.Rules()) })

// redLines holds commands to the same laws as a script in a change.
func redLines(commands []string) []Act {
	if len(commands) == 0 {
		return nil
	}
	d, err := doc.Parse([]byte("#!/bin/sh\n"+strings.ToValidUTF8(strings.ReplaceAll(strings.Join(commands, "\n"), "\x00", ""), "")), doc.Options{Name: "command.sh"})
	if err != nil {
		return nil
	}
	var acts []Act
	for _, f := range ironLaws().Run(d, rule.Brief{Mission: rule.MissionCode}).Findings {
		if f.CrossesRedLine() {
			acts = append(acts, Act{RedLine, f.Message})
		}
	}
	return acts
}
