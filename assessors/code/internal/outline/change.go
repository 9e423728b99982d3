package outline

import (
	"slices"
	"sort"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

// A Change is the statements that a document adds and takes away. Statements that
// are only moved or reformatted, even between files, are in neither list. A
// block counts as changed when its head or a statement directly in it does.
type Change struct {
	New, Gone []*Stmt
	// Blocks holds the statements of New that open one.
	Blocks []*Stmt

	// minified is true when some line was not split into statements.
	minified bool
	hasher   *Hasher
	// added and gone hold each file's part of New and Gone.
	added, gone map[*doc.File][]*Stmt
	// These are filled for a hunk or a file when it is first asked about.
	goneBlocks map[hunkOf]map[place]*Stmt
	inView     map[sideOf]map[uint64]bool
}

type (
	hunkOf struct {
		file *doc.File
		hunk int
	}
	sideOf struct {
		file *doc.File
		side doc.Op
	}
)

var changes = rule.NewMemo(func(p *rule.Pass) *Change {
	c := Compare(p.Doc)
	if c.minified {
		p.NotChecked("Stubs, swallowed errors and injection were looked for only at the start of very long lines, such as minified code.")
	}
	return c
})

// Of returns the change of the pass's document.
func Of(p *rule.Pass) *Change { return changes.Of(p) }

// Compare reads the source files and migrations of a document.
func Compare(d *doc.Document) *Change {
	c := &Change{
		hasher:     NewHasher(),
		goneBlocks: map[hunkOf]map[place]*Stmt{}, inView: map[sideOf]map[uint64]bool{},
	}
	files := slices.DeleteFunc(slices.Clone(d.Files), func(f *doc.File) bool {
		return f.Role != doc.RoleSource && f.Role != doc.RoleMigration || !Reads(f.Lang)
	})
	var p parser
	c.New, c.Gone = p.difference(files, c.hasher)
	c.minified = p.crowded
	for _, s := range c.New {
		c.minified = c.minified || len(s.Line.Code) > maxLine
		if s.isNew = true; s.Opens {
			c.Blocks = append(c.Blocks, s)
		}
	}
	c.added, c.gone = byFile(c.New), byFile(c.Gone)
	return c
}

func byFile(stmts []*Stmt) map[*doc.File][]*Stmt {
	parts := map[*doc.File][]*Stmt{}
	for len(stmts) > 0 {
		n := sort.Search(len(stmts), func(i int) bool { return stmts[i].File != stmts[0].File })
		parts[stmts[0].File], stmts = stmts[:n:n], stmts[n:]
	}
	return parts
}

// In returns a file's part of New and of Gone.
func (c *Change) In(f *doc.File) (added, gone []*Stmt) { return c.added[f], c.gone[f] }

// A place identifies a block across the two sides of its hunk: by its line while
// its head is untouched, and else by its name or head.
type place struct {
	line int32
	text string
}

func (s *Stmt) place() place {
	switch {
	case s.Line.Op == doc.Context:
		return place{s.first, Squeeze(s.Code)}
	case s.Name() != "":
		return place{-1, s.Name()}
	}
	return place{-1, Squeeze(s.Code)}
}

// Was returns the earlier form of a block in New, or nil if there was none.
func (c *Change) Was(s *Stmt) *Stmt {
	gone, hunk := c.gone[s.File], s.Line.Hunk
	gone = gone[sort.Search(len(gone), func(i int) bool { return gone[i].Line.Hunk >= hunk }):]
	if len(gone) == 0 || gone[0].Line.Hunk != hunk {
		return nil
	}
	blocks := c.goneBlocks[hunkOf{s.File, hunk}]
	if blocks == nil {
		blocks = map[place]*Stmt{}
		for i := 0; i < len(gone) && gone[i].Line.Hunk == hunk; i++ {
			if gone[i].Opens {
				blocks[gone[i].place()] = gone[i]
			}
		}
		c.goneBlocks[hunkOf{s.File, hunk}] = blocks
	}
	return blocks[s.place()]
}

// Kept reports whether s was in its file before the change, and is at most moved or reformatted.
func (c *Change) Kept(s *Stmt) bool { return !s.isNew && c.shows(doc.Removed, s) }

// Remains reports whether a statement with the same code is in its file after the change.
func (c *Change) Remains(s *Stmt) bool { return c.shows(doc.Added, s) }

// shows reports whether one side of a statement's file has the same code in view.
func (c *Change) shows(side doc.Op, s *Stmt) bool {
	if s.File.Status == doc.Created {
		return false
	}
	codes := c.inView[sideOf{s.File, side}]
	if codes == nil {
		codes = map[uint64]bool{}
		var p parser
		for _, hunk := range s.File.Hunks {
			for _, other := range p.parse(s.File, hunk, side) {
				codes[c.hasher.code(other)] = true
			}
		}
		c.inView[sideOf{s.File, side}] = codes
	}
	return codes[c.hasher.code(s)]
}

// near is how many lines of the diff may lie between a statement and what it replaces.
const near = 25

// Replaced returns the statements of Gone that stood close to s.
func (c *Change) Replaced(s *Stmt) []*Stmt {
	gone := c.gone[s.File]
	from := sort.Search(len(gone), func(i int) bool { return gone[i].first >= s.first-near })
	to := from
	for to < min(len(gone), from+2*near) && gone[to].first <= s.first+near {
		to++
	}
	return gone[from:to]
}

// Each returns a check that calls visit for every new statement.
func Each(visit func(*rule.Pass, *Stmt)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		for _, s := range Of(p).New {
			visit(p, s)
		}
	}
}

// EachBlock returns a check that calls visit for every new block.
func EachBlock(visit func(*rule.Pass, *Stmt)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		for _, s := range Of(p).Blocks {
			visit(p, s)
		}
	}
}

// Report records a finding at s, unless s is in a test within a source file.
func Report(p *rule.Pass, s *Stmt, severity rule.Severity, message string) {
	if !s.inTest() {
		p.Report(rule.Hit{File: s.File, Line: s.Line, Severity: severity, Message: message})
	}
}
