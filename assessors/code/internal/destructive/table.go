package destructive

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// A tableHistory says what a file does with tables and columns, by line index.
type tableHistory struct {
	made, copied map[string]int
	// temporary holds the tables that are made as temporary ones, wherever that is.
	temporary map[string]bool
}

var (
	makes = rx.New(`create (?:(?:global |local )?(temp(?:orary)?) |unlogged )?table (if not exists )?` + sqlName +
		`|\badd (?:column )?(?:if not exists )?` + sqlName + `|\brename to ` + sqlName + `|add_?column\W+(?:\w+\W+(?:sa\.column\W+)?)(\w+)`)
	copies     = rx.New(`\b(?:insert into|set \S+ ?=|as select)\b|\bset \S+ ?=|^\s*select\b`)
	copiedName = rx.New(`\w+`)
)

// copyLines is how many lines of a copying statement are read.
const copyLines = 4

func (s *scan) tables() *tableHistory {
	if s.history != nil {
		return s.history
	}
	h := &tableHistory{made: map[string]int{}, copied: map[string]int{}, temporary: map[string]bool{}}
	copying := 0
	for i, l := range s.lines {
		code := strings.ToLower(l.Code)
		for _, m := range makes.AllGroups(code) {
			name := plainName(strings.Join(m[3:], ""))
			h.temporary[name] = h.temporary[name] || m[1] != ""
			// What an earlier version made, or what may exist already, can hold data by now.
			if _, known := h.made[name]; !known && l.Op != doc.Context && m[2] == "" {
				h.made[name] = i
			}
		}
		if at := copies.Index(code); at != nil && !strings.HasPrefix(strings.TrimSpace(code), "select") {
			copying, code = copyLines, code[at[1]:]
		}
		if copying > 0 {
			h.noteCopied(code, i)
			if copying--; strings.Contains(code, ";") {
				copying = 0
			}
		}
	}
	s.history = h
	return h
}

func (h *tableHistory) noteCopied(code string, at int) {
	for _, name := range copiedName.All(code) {
		if _, known := h.copied[name]; !known {
			h.copied[name] = at
		}
	}
}

func (h *tableHistory) madeBefore(name string, at int) bool {
	made, known := h.made[name]
	return known && made < at || h.temporary[name]
}

func (h *tableHistory) copiedBefore(name string, at int) bool {
	copied, known := h.copied[name]
	return known && copied < at
}

// plainName takes the quotes and schema off a name.
func plainName(name string) string {
	name = strings.Trim(name, " \"'`[]\\:")
	if strings.ContainsAny(name, "{$") {
		return name
	}
	return strings.Trim(name[strings.LastIndexByte(name, '.')+1:], "\"'`[]\\")
}

var (
	scratchTable = rx.New(`^#|^@| (?:tmp|temp|temporary|scratch|staging|stg|test) `)
	derivedTable = rx.New(` (?:caches?|cached|fts|locks?) `)
)

func spaced(name string) string { return " " + strings.Join(words.Split(name), " ") + " " }

func isScratchTable(name string) bool { return scratchTable.Match(name + spaced(name)) }

// addLoss records the loss of a table, column or database, unless it held nothing worth keeping.
func (s *scan) addLoss(at int, line *doc.Line, what effect, name string) {
	name = plainName(name)
	key := strings.ToLower(name)
	if isScratchTable(name) || s.tables().madeBefore(key, at) {
		return
	}
	shown := name
	if name == "" || strings.ContainsAny(name, "%?${") {
		shown = "named here"
	}
	format := map[effect]string{
		dropsTable:     "The table %s is dropped, with all its rows.",
		dropsColumn:    "The column %s is dropped, with its value in every row.",
		dropsDatabase:  "The database or schema %s is wiped, with everything in it.",
		overwritesRows: "Every row of the table %s is overwritten: the update has no condition.",
		emptiesTable:   "Every row of the table %s is deleted.",
	}[what]
	// An ORM update in a migration is a backfill.
	minor := what == overwritesRows && s.file.Role == doc.RoleMigration || derivedTable.Match(spaced(name)) || s.tables().copiedBefore(key, at) || isThrowaway(s.file) && what == dropsDatabase && !delivers.Match(s.file.Path)
	s.add(at, act{effect: what, target: name, line: line, everyday: minor, message: fmt.Sprintf(format, shown)})
}

var delivers = rx.New(`(?i)deploy|release|\bcd\b|migrat`)
