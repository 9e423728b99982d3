package destructive

import (
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// lineCues holds the patterns that a line's readers start from.
var lineCues = rx.NewWordSet(sqlStart, ormHint, unprotected, removesTree, removesIf, removesSelf)

// The bits of lineCues, by the reader that they call for.
const (
	sqlCue = 1 << iota
	ormCue
	safeguardCue
	removesTreeCue
	removesIfCue
	removesSelfCue

	fileCallCue = removesTreeCue | removesIfCue | removesSelfCue
)

// A cuedLine is a line that some reader may find an act on.
type cuedLine struct {
	*doc.Line
	cues uint64
	// before and after index it in the two sides.
	before, after int
}

// cuedLines returns the lines that are worth reading, and whether an added one is too long to read.
func cuedLines(f *doc.File) (cued []cuedLine, tooLong bool) {
	onlyCommands := f.Lang == doc.Shell || f.Lang == doc.Make || f.Lang == doc.Docker
	wanted := ^uint64(0)
	// Only a grave act counts in a test, and only deleting files is one. In JSON, a task's name says what is a test.
	if f.Role == doc.RoleTest && f.Lang != doc.JSON {
		wanted = fileCallCue
	}
	before, after := 0, 0
	for i := range f.Lines {
		l := &f.Lines[i]
		if len(l.Code) > shell.MaxLine {
			tooLong = tooLong || l.Op == doc.Added
		} else if code := cursor.Unindented(l.Code); code != "" && !onlyCommands {
			if cues := lineCues.Candidates(code) & wanted; cues != 0 {
				cued = append(cued, cuedLine{l, cues, before, after})
			}
		}
		if l.Op != doc.Added {
			before++
		}
		if l.Op != doc.Removed {
			after++
		}
	}
	return cued, tooLong
}

func (s *scan) readLine(i int, cues uint64) {
	if cues&sqlCue != 0 {
		s.readSQL(i)
	}
	if cues&ormCue != 0 {
		s.readORM(i)
	}
	if cues&fileCallCue != 0 {
		s.readFileCall(i)
	}
	if cues&safeguardCue != 0 {
		s.readSafeguard(i)
	}
}
