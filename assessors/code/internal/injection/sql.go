package injection

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	query = rx.New(`\bSELECT\b.*\bFROM\b|\bINSERT\s+INTO\b|\bUPDATE\b.+\bSET\b|\bDELETE\s+FROM\b|\b(?:DROP|ALTER|TRUNCATE)\s+TABLE\b|\bORDER BY\b|\b(?:WHERE|AND|OR)\s+[\w.()]+\s*(?:=|<|>|I?LIKE\b|IN\b)|` +
		`(?i:\bselect\s+(?:\*|count\(|[\w.]+,).*\bfrom\b|\b(?:select\b.+\bfrom|delete\s+from)\s+\w+\s+where\b|\binsert\s+into\s+\w+\s*(?:\(|values)|\bupdate\s+\w+\s+set\s+\w+\s*=|\bfrom \w+ (?:\w+ )?where [\w.]+ ?(?:=|like))`)
	fragment    = rx.New(`\.(?:where|[wW]here(?:Raw)?|order|Order|having|joins|find_by_sql|orderByRaw|andWhere|extra)[( ] *[f$]?["'\x60]`)
	rawArgument = rx.New(`\b(?:Arel\.sql|[sS]equelize\.literal|knex\.raw|RawSQL|whereRaw|orderByRaw)\(([\w.\[\]:]+)\)`)
	// storedKey is the key of a record that is already loaded.
	storedKey = rx.New(`^@?\w+\.id$`)
	// bound forms look like interpolation, but send each value as a parameter.
	bound = rx.New(`(?:\b(?:sql|SQL|gql)(?:<[^>]*>)?|\$(?:query|execute)Raw(?:<[^>]*>)?)\x60|\b(?:FromSql|ExecuteSql|SqlQuery)(?:Interpolated)?(?:Async)?(?:<\w+>)?\(|\bsql"|^@\w+\(|\bsql\.SQL\(`)
	// valuePlace ends where a value goes, as opposed to a name or a clause.
	valuePlace = rx.New(`(?i)(?:[=<>]|\bi?like|\bin ?\(|\bvalues ?\([^)]*)\s*(?:\\?["'])?%?$|[ (,]'%?$`)
	parameters = outline.MatchingCode(`(?:=|LIKE|like) ?(?:\?|\$\d|%s|[:@]\w+)[^'].*,`)
	// dynamicSQL is a stored procedure that joins a value into a query.
	dynamicSQL = rx.New(`(?i)^(?:exec(?:ute)?\b|set @\w+ ?=|\w+ ?:=).*'(?:select|insert|update|delete)\b.*(?:=|like) ?'*%?' ?(?:\|\||\+) ?(@?[a-z_]\w*\(?)`)
)

var queryCalls = outline.NewScreen(rawArgument, fragment)

// findQueries passes over what has neither a call that takes SQL nor a string that holds a query.
func findQueries(p *rule.Pass) {
	calls := queryCalls.Picks(p)
	for _, s := range outline.Of(p).New {
		if len(calls) > 0 && calls[0] == s {
			calls = calls[1:]
		} else if s.File.Lang != doc.SQL && (s.Bare == s.Code || !query.Match(s.Code)) {
			continue
		}
		findSQL(p, s)
	}
}

func findSQL(p *rule.Pass, s *outline.Stmt) {
	if s.File.Lang == doc.SQL {
		if groups := dynamicSQL.Groups(s.Code); groups != nil && !escaped.Match(groups[1]) {
			outline.Report(p, s, rule.High, groups[1]+" is pasted into an SQL query.")
		}
		return
	}
	if groups := rawArgument.Groups(s.Code); groups != nil && tracers.Of(p).trace(s, groups[1], 0) == outside {
		outline.Report(p, s, rule.High, groups[1]+" is used as SQL.")
		return
	}
	if !query.Match(s.Code) && !fragment.Match(s.Bare) || query.Match(s.Bare) || bound.Match(s.Bare) || outline.Logs(s.Bare) || s.Raises() {
		return
	}
	parts := inQuery(s, partsOf(s.Code, s.Bare, s.File.Lang))
	worst, from := tracers.Of(p).worstOf(s, parts, 0)
	if from == safe {
		return
	}
	value, valueFrom := tracers.Of(p).worstOf(s, slices.DeleteFunc(parts, func(p part) bool { return !valuePlace.Match(p.before) }), 0)
	severity := rule.Medium
	switch {
	case from == outside, replaces(outline.Of(p), s, parameters) && valueFrom != safe:
		severity = rule.High
	case isTooling(s.File) || s.File.Lang == doc.Shell || storedKey.Match(value.expr):
	case valueFrom == parameter, valueFrom == unknown && !strings.HasPrefix(value.expr, "self."):
		worst, severity = value, rule.High
	}
	outline.Report(p, s, severity, rule.Clip(worst.expr, maxName)+" is pasted into an SQL query.")
}

// inQuery leaves out the parts of later arguments, which are bound as parameters.
func inQuery(s *outline.Stmt, parts []part) []part {
	at := query.Index(s.Code)
	if inFragment := fragment.Index(s.Bare); inFragment != nil {
		at = []int{inFragment[1] - 1}
	}
	end := at[0] + len(arguments(s.Code[at[0]:], s.Bare[at[0]:])[0])
	if !strings.HasPrefix(s.Bare[end:], ",") {
		return parts
	}
	return slices.DeleteFunc(parts, func(p part) bool { return len(p.before) > end && !query.Match(p.before[end:]) })
}
