package destructive

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// maxStatementLines and maxStatements bound how far a statement is followed, and how many start on a line.
const (
	maxStatementLines = 40
	maxStatements     = 50
)

const sqlName = `([\w$#{}%?@.:"'\x60\[\]\\]+)`

var (
	sqlStart    = rx.New(`(?:^|["'\x60;>]|\bthen|\bbegin)\s*((?:drop|truncate|delete|update|alter)\b)`)
	dropSQL     = rx.New(`^drop (table|database|schema|keyspace) (?:if exists )?` + sqlName + `((?: ?, ?\S+)*)(?: cascade| restrict| purge| with.*| constraints)*$`)
	columnSQL   = rx.New(`^(?:alter table (?:if exists |only )*\S+ (?:.*, ?)?drop (?:column )?|drop column )(?:if exists )?` + sqlName)
	truncateSQL = rx.New(`^truncate (?:table )?(?:only )?` + sqlName + `((?: ?, ?\S+)*)(?: cascade| restart identity| continue identity)*$`)
	deleteSQL   = rx.New(`^delete from (?:only )?` + sqlName + `(?: (?:as )?\w)?(?: returning .*)?$`)
	updateSQL   = rx.New(`^update (?:only )?` + sqlName + ` (?:(?:as )?\w+ )?set ` + sqlName + ` ?=(.*)`)
	alwaysTrue  = rx.New(` where (?:1 ?= ?1|true|1)$`)
	restricted  = rx.New(`\b(?:where|join|limit)\b|[%{$]\w*\}?$`)
	notColumn   = rx.New(`^(?:constraint|index|key|primary|foreign|check|default|partition|trigger|unique|not)$`)
	speaks      = rx.New(`(?i)\b(?:log\w*|print\w*|console|errorf?|errors|raise|throw|warn\w*|assert\w*|expect|contains|includes|startswith|hasprefix|match|compile|case|description|help)\b[^"'\x60]*["'\x60]$|(?:==|\bin) *["']$`)
	executes    = rx.New(`(?i)exec|query|sql|\braw|\brun\b|prepare|statement|command`)
	listItem    = rx.New(`^\s*["'][^"']*["'],?\s*$|[\[{]\s*["'][^"']*["']\s*,`)
	extended    = rx.New(`^["'\x60]+\s*(?:\+|\. |<<)`)
	laterWhere  = rx.New(`(?i)(?:\+=?|append\(|write\w*\(|<<|\.=|concat\().*\bwhere|\.where\(`)
)

// readSQL reads the statements that start on line i: in a SQL file, or in a program's strings.
func (s *scan) readSQL(i int) {
	l, isSQL := s.lines[i], s.file.Lang == doc.SQL
	if s.file.Lang.IsData() && (s.file.Role != doc.RoleMigration || s.file.Lang == doc.JSON) || !isSQL && !s.file.Lang.IsData() && l.Code == l.Bare {
		return
	}
	starts := sqlStart.AllIndexes(rx.LowerASCII(l.Code))
	for _, m := range starts[:min(len(starts), maxStatements)] {
		at := m[2]
		inString := at >= len(l.Bare) || l.Bare[at] == ' '
		before := l.Code[:at]
		switch {
		case isSQL && inString && !executes.Match(before):
			continue
		case isSQL || s.file.Lang.IsData():
		case !inString || speaks.Match(before):
			continue
		case !executes.Match(before) && (l.Code[at+1] >= 'a' && strings.TrimSpace(before) != "" || s.isListed(i)):
			continue
		}
		if text, line, whole := s.statement(i, at, inString); text != "" {
			s.judgeSQL(i, line, text, whole)
		}
	}
}

// isListed reports whether line i is an entry in a list of strings, and not an argument of a call that runs it.
func (s *scan) isListed(i int) bool {
	return listItem.Match(s.lines[i].Code) && s.file.Role != doc.RoleMigration && (i == 0 || !executes.Match(s.lines[i-1].Bare))
}

var nextStatement = rx.New(`(?i)^\s*(?:(?:go|sql|eos|eof|eosql|query)\s*$|(?:drop (?:table|database)|create|insert|delete from|alter table|truncate|commit)\b)`)

// statement returns the SQL that starts at an offset in line i, with its first
// changed line. whole is false when its end is not shown, or is added at run time.
func (s *scan) statement(i, offset int, inString bool) (text string, line *doc.Line, whole bool) {
	var b strings.Builder
	line = s.lines[i]
	for j := i; j < len(s.lines) && j < i+maxStatementLines && s.lines[j].Hunk == line.Hunk; j, offset = j+1, 0 {
		l := s.lines[j]
		if j > i && nextStatement.Match(l.Code) {
			return b.String(), line, true
		}
		if j > i && !s.room.Spend(len(l.Code)) {
			return "", line, false
		}
		if line.Op == doc.Context && l.Op != doc.Context {
			line = l
		}
		if j > i && inString && s.continuesString(j-1) {
			offset = strings.IndexAny(l.Code, "\"'`") + 1
		}
		end := statementEnd(l, offset, inString)
		b.WriteString(l.Code[offset:end] + " ")
		if rest := l.Code[end:]; rest != "" && (!inString || rest[0] == ';' || !s.continuesString(j)) {
			if extended.Match(rest) {
				return b.String() + "$variable", line, false
			}
			return b.String(), line, rest[0] == ';' || !inString || !s.restrictedLater(j)
		}
	}
	// Git shows context after a change unless the file ends there.
	last := s.lines[len(s.lines)-1]
	return b.String(), line, len(s.lines)-i <= maxStatementLines && last.Hunk == line.Hunk && (s.file.Whole || last.Op != doc.Context)
}

func statementEnd(l *doc.Line, offset int, inString bool) int {
	for at := offset; at < len(l.Code); at++ {
		quoted := at >= len(l.Bare) || l.Bare[at] == ' '
		if c := l.Code[at]; c == ';' && (inString || !quoted) || inString && !quoted && strings.IndexByte("\"'`", c) >= 0 || !inString && strings.HasPrefix(l.Code[at:], "</") {
			return at
		}
	}
	return len(l.Code)
}

var (
	endsString   = rx.New(`["'\x60]\s*[+\\.]?\s*$`)
	startsString = rx.New(`^\s*[+.]?\s*[fr@$]?["'\x60].*\w`)
)

// continuesString reports whether the string that ends line j is joined to one that starts the next.
func (s *scan) continuesString(j int) bool {
	return j+1 < len(s.lines) && endsString.Match(s.lines[j].Bare) && startsString.Match(s.lines[j+1].Code)
}

// restrictedLater reports whether the next lines add a condition to a query that is being built.
func (s *scan) restrictedLater(j int) bool {
	for _, l := range s.lines[j:min(j+8, len(s.lines))] {
		if s.room.Spend(len(l.Code)) && laterWhere.Match(l.Code) {
			return true
		}
	}
	return false
}

// judgeSQL records what one statement destroys.
func (s *scan) judgeSQL(at int, line *doc.Line, text string, whole bool) {
	text = alwaysTrue.Replace(strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(text, `\n`, " "))), " "), "")
	if m := dropSQL.Groups(text); m != nil {
		what := dropsDatabase
		if m[1] == "table" {
			what = dropsTable
		}
		for name := range strings.SplitSeq(m[2]+m[3], ",") {
			s.addLoss(at, line, what, name)
		}
	} else if name := group(columnSQL, text); name != "" && !notColumn.Match(name) {
		s.addLoss(at, line, dropsColumn, name)
	} else if m := truncateSQL.Groups(text); m != nil {
		for name := range strings.SplitSeq(m[1]+m[2], ",") {
			s.addLoss(at, line, emptiesTable, name)
		}
	} else if name := group(deleteSQL, text); name != "" && whole {
		s.addLoss(at, line, emptiesTable, name)
	} else if m := updateSQL.Groups(text); m != nil && whole && !restricted.Match(placeholder.Replace(m[3], "?")) {
		table, column := plainName(m[1]), plainName(m[2])
		// Filling a new column, or deriving a value from the old one, loses nothing.
		if !isScratchTable(table) && !s.tables().madeBefore(column, at) && !s.tables().madeBefore(table, at) {
			s.add(at, act{
				effect: overwritesRows, target: table + " " + column, line: line, everyday: strings.Contains(m[3], column) || s.file.Role == doc.RoleMigration && !constant.Match(m[3]),
				message: fmt.Sprintf("%s is overwritten in every row of %s: the UPDATE has no WHERE.", column, table),
			})
		}
	}
}

var (
	placeholder = rx.New(`(?:^|=) ?(?:\$\d+|%s|\$?\{\w+\})`)
	constant    = rx.New(`^ ?(?:null|true|false|\d|')`)
)
