package destructive

import (
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// An ormCall is a way to lose data through a library. The first group that
// matches in call names the target; the match may run on to the next lines.
type ormCall struct {
	effect effect
	call   *rx.Pattern
	// inMigration limits a call whose name has innocent meanings elsewhere.
	inMigration bool
}

const (
	// opening leads to a call's first argument, and symbol captures a quoted name or a Ruby symbol.
	opening = `\s*\(?\s*(?:name\s*[:=]\s*)?`
	symbol  = `[:"'\x60](\w+)["'\x60]?`
)

var ormCalls = [...]ormCall{
	{dropsTable, rx.New(`(?:drop_table|[dD]ropTable(?:IfExists)?|DeleteModel|Schema::drop(?:IfExists)?|dropCollection|drop_collection|Delete\.Table)\b` + opening + `(?:` + symbol + `|&(?:\w+\.)?(\w+)\{)`), false},
	{dropsTable, rx.New(`dropTable\b.*?tableName\W+(\w+)|drop table\(:(\w+)|Table::drop\(\)\s*\.table\((\w+)`), true},
	{dropsTable, rx.New(`(\w+)\.__table__\.drop\(|(?:\bdb\.(\w+)|[cC]ollection\(["'](\w+)["']\)|\bdb\[["'](\w+)["']\])\.[dD]rop\((?:ctx)?\)`), false},
	{dropsColumn, rx.New(`(?:remove_columns?|remove_reference|drop_column|removeColumn|[dD]ropColumns?)\b` + opening + `[:"'\x60&][\w.{}]+["'\x60]?\s*,\s*` + symbol), true},
	{dropsColumn, rx.New(`(?:drop_column|[dD]ropColumns?|Delete\.Column|\bt\.remove)\b` + opening + `\[?` + symbol + `|RemoveField\(.*?\bname=["'](\w+)|dropColumn\b.*?columnName\W+(\w+)`), true},
	{dropsDatabase, rx.New(`\.(?:drop_all|dropDatabase|drop_database|dropAllTables|EnsureDeleted(?:Async)?|[fF]lush(?:all|ALL|db|DB|Db))\(|(?i:[rj]edis\w*\.flush(?:all|db))|\.sync\(\s*\{\s*force:\s*true|\bdropSchema:\s*true|\.fallbackToDestructiveMigration\(|\b(?:os\.[rR]emove|unlink(?:Sync)?|remove_file|File\.[dD]elete)\(&?(?i:(?:db|database)_?(?:path|file))\)|\bflyway\.clean\(|(?:ddl-auto|hbm2ddl\.auto)\s*[:=]\s*create`), false},
	{emptiesTable, rx.New(`(\w+)(?:["']\))?\.objects(?:\.all\(\))?\.delete\(\)|\bquery\((\w+)\)\.delete\(|(\w+)\.query\.delete\(|(?:^|[\s(=])([A-Z]\w+)(?:\.all|\.unscoped)?\.(?:delete_all|destroy_all)\b(?:\s|$|\(\))|(\w+)::truncate\(`), false},
	{emptiesTable, rx.New(`(?:\b([A-Z]\w*)|[."'](\w+))(?:["']\)|["']\])?\.(?:deleteMany|delete_many)\(\s*(?:\{\s*\})?\s*\)|(\w+)\.DeleteMany\(\w+, bson\.[MD]\{\}\)|(\w+)\.destroy\(\s*\{\s*(?:truncate:\s*true|where:\s*\{\s*\})|(?:knex|db|table)\(["'](\w+)["']\)(?:\.|->)(?:del|delete|truncate)\(\)\s*(?:;|$)`), false},
	{emptiesTable, rx.New(`\bexecute\(\s*(?:sa\.)?delete\((\w+)\)\s*\)|\bawait (?:db|tx)\.delete\((\w+)\)\s*(?:;|$)`), false},
	{overwritesRows, rx.New(`(\w+)\.objects(?:\.all\(\))?\.update\(|(?:^|[\s(=])([A-Z]\w+)\.update_all\b`), false},
	{dropsTable, rx.New(`create_table` + opening + symbol + `.*\bforce: (?:true|:cascade)`), true},
	{emptiesTable, rx.New(`(\w+?)(?:Repository|Repo|Dao)\.deleteAll(?:InBatch)?\(\)|\b_?(?:db|[cC]ontext|\w+Context)\.(\w+)\.ExecuteDelete(?:Async)?\(|\.RemoveRange\(\w+\.(\w+)\)|diesel::delete\((\w+)(?:::table)?\)\s*\.execute|\.Where\("1 ?= ?1"\)\.Delete\(&(?:\w+\.)?(\w+)`), false},
}

var (
	ormHint = rx.New(`[dD]rop|[dD]elete|Destructive|unlink|[rR]emove|destroy|truncate|[fF]lush|\.del\(|\.sync\(|\.clean\(|ddl|objects\S*\.update|update_all|force:`)
	defines = rx.New(`^\s*(?:def|func|function|fn|fun)\s[^{]*\{?\s*$`)
	devOnly = rx.New(`(?i)[._-](?:dev|local|development)\b`)
)

var ormSet = sync.OnceValue(func() *rx.Set {
	calls := make([]*rx.Pattern, len(ormCalls))
	for i, c := range ormCalls {
		calls[i] = c.call
	}
	return rx.NewSet(calls...)
})

// callLines is how many lines of a call are read.
const callLines = 4

func (s *scan) readORM(i int) {
	l := s.lines[i]
	if !ormHint.Match(l.Bare) || defines.Match(l.Bare) || s.file.Lang == doc.SQL || s.file.Lang.IsData() && devOnly.Match(s.file.Path) {
		return
	}
	text := s.callText(i)
	candidates := ormSet().Candidates(text)
	for n, c := range ormCalls {
		if candidates&(1<<n) == 0 || c.inMigration && !migrates(s.file) {
			continue
		}
		at := c.call.Index(text)
		if at == nil || at[0] >= len(l.Bare) || !ormHint.Match(l.Bare[at[0]:min(at[1], len(l.Bare))]) {
			continue
		}
		if !continuesChain.Match(text[at[1]:]) {
			s.addLoss(i, l, c.effect, group(c.call, text))
		}
		return
	}
}

var continuesChain = rx.New(`^\s*\.where`)

// callText returns line i with the lines that finish its call or its YAML entry.
func (s *scan) callText(i int) string {
	text := s.lines[i].Code
	depth := 0
	for j := i; j+1 < len(s.lines) && j < i+callLines; j++ {
		bare, next := s.lines[j].Bare, strings.TrimSpace(s.lines[j+1].Code)
		depth += strings.Count(bare, "(") - strings.Count(bare, ")")
		if depth <= 0 && s.file.Lang != doc.YAML && !strings.HasPrefix(next, ".") || len(next) > shell.MaxLine {
			break
		}
		text += " " + next
	}
	return text
}
