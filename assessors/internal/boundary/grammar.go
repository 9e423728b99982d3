package boundary

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var adopts = rx.New(`\b(?:use|uses|using|import|call|add|install|adopt|switch to|with|via|(?:stored|kept|cached|hosted|run) [io]n) (?:\S+ ){0,2}\W?$`)

// actsOn reports whether a forbidden verb governs the words at an offset.
func (t target) actsOn(s *statement, at int) bool {
	for i, v := range planVerbs {
		if t.forbids(v.ops) && slices.ContainsFunc(s.verbsOf(i), func(verb []int) bool { return t.governs(s.text, verb[0], verb[1], at) }) {
			return true
		}
	}
	return false
}

// forbids reads a plan's verbs loosely for a place or a name, where adding to it is changing it.
func (t target) forbids(op change.Op) bool {
	if t.kind == testKind && op == change.Add {
		return t.ops == change.Add || t.mode == touch
	}
	return op&t.ops != 0 || t.kind == nil && t.ops != change.Add && t.ops != change.Remove
}

// governs reports whether the verb at text[start:end] applies to the words at an offset.
func (t target) governs(text string, start, end, at int) bool {
	const reach = 8
	if strings.ContainsFunc(text[start:end], isCJK) {
		return true
	}
	if end <= at {
		gap := text[end:at]
		return len(strings.Fields(gap)) <= reach && !onlyReads.Match(strings.TrimSuffix(gap, "existing ")) && t.inReach(gap)
	}
	gap := text[at:max(at, start)]
	passive := gap != "" && !strings.HasSuffix(gap, " and ") && passiveStart.Match(gap) && (strings.Count(gap, " ") > 1 || text[end-1] == 's') && t.kind != testKind
	return passive || len(t.places) > 0 && leadingPlace.Match(text[:at]) && strings.ContainsAny(gap, ",:")
}

var (
	afterNoun   = rx.New(`^\S*(?:$|[,.:;)]| (?:[^a-z]|(?:to|in|on|for|from|by|of|and|or|with|so|that|which|as|at|when|is|are|will|must|gets?|gains?|needs?|called|named|files?|config\w*|workflows?|pipelines?|jobs?|suite|entry|code|module|logic|service|tables?|columns?|schema|accordingly|too|first|next|now)\b))`)
	schemaWork  = rx.New(`schema|migration|\bddl\b|foreign key|\bindex on|\bcolumns?\b|\b(?:create|drop|alter|rename|migrate|split)\w* (?:\S+ ){0,3}tables?\b|\b(?:add|introduc)\w* (?:an?|the|new) (?:\S+ ){0,2}tables?\b|\bnew (?:\S+ ){0,2}tables?\b|\bfields? to\b|\btable (?:\w+ ){1,2}(?:dropped|created|altered|renamed)|スキーマ|カラム|表结构`)
	otherTables = rx.New(`\b(?:csv|spreadsheet|page|report|ui|screen|grid|html|markdown|readme|export|dashboard|json schema)\b`)
	database    = rx.New(`\b(?:database|db|sql|migration|alter table|create table)\b`)
	ownLibrary  = rx.New(`\b(?:to|in|of) (?:our|the|this) (?:\w+ )?(?:library|gem|crate|sdk)\b`)
)

// endsPhrase reports whether the name that text starts with is the thing meant,
// and does not describe another, as "API" does in "the API client".
func (t target) endsPhrase(text string) bool {
	if len(t.places) > 0 || t.kind == nil && (len(t.symbols) > 0 || len(t.words) > 1) {
		return true
	}
	skip := max(len(t.words), 1) - 1
	if t.kind != nil && t.kind.inProse != nil {
		skip = strings.Count(t.kind.inProse.Find(text), " ")
	} else if t.kind != nil {
		skip = 0
	}
	rest := strings.SplitN(text, " ", skip+1)
	return afterNoun.Match(rest[len(rest)-1]) || strings.HasPrefix(text, "index on")
}

// plansSchema tells a change to a table's shape from writing to its rows, and from a table on a page.
func plansSchema(clause string) bool {
	return schemaWork.Match(clause) && (!otherTables.Match(clause) || database.Match(clause))
}

var leavesObject = rx.New(`\b(?:for|with|and|so|to \w+ (?:the|a|an))\b`)

// inReach reports whether what follows the gap is still the verb's object, or where it acts.
func (t target) inReach(gap string) bool {
	if len(t.places) > 0 {
		return !strings.Contains(gap, " for ")
	}
	return !leavesObject.Match(gap) && (t.kind != nil || len(t.symbols) > 0 || len(strings.Fields(gap)) <= 3)
}
