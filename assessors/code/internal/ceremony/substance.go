package ceremony

import (
	"bytes"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	scaffolding = `^(?:[\s(){}\[\];,]*|end|pass|begin|try ?[:{]?|\}? ?(?:catch|except|rescue)\b[^;]*|(?:raise|throw)(?: \w+)?;?)$`
	// missingTest is a test for a missing value, alone or with its exit on the same line.
	missingTest = `^(?:return\b.* )?(?:if|unless) \(?(?:[\w.]+ (?:[=!]==?|is|is not) (?:nil|null|None|undefined)|(?:!|not )[\w.]+|[\w.]+\.nil\?|typeof [\w.]+ [=!]==? ['"] *['"])\)?(?: ?[:{])?(?: return\b[^(]*)?$`
)

var (
	padding = rx.New("^(?:" + scaffolding + "|" + missingTest + "|" + outline.Logging + ")")
	guard   = rx.New(missingTest)
	exit    = rx.New(`^(?:return(?: (?:nil|null|None|undefined|false|False|\[\]|\{\}))?|continue);?$`)
)

// A Meter measures work, with buffers that serve one file after another.
type Meter struct {
	hasher *outline.Hasher
	pairs  outline.Pairing
	hashes []uint64
	// growth holds, before each line and at the end, the squeezed bytes added less those removed.
	growth         []int
	removed, added []uint64
	before, after  []byte
}

// NewMeter returns a meter.
func NewMeter() *Meter { return &Meter{hasher: outline.NewHasher()} }

// Working counts the changed lines of a file that do real work.
func (m *Meter) Working(f *doc.File) int {
	working, isCode, mayMove := 0, outline.Reads(f.Lang), f.Additions > 0 && f.Deletions > 0
	if mayMove {
		m.pairLines(f)
	}
	for _, edit := range f.Edits() {
		if (!mayMove || m.growth[edit.Start] == m.growth[edit.End]) && m.isReformatting(f.Lines[edit.Start:edit.End]) {
			continue
		}
		for i := edit.Start; i < edit.End; i++ {
			l := &f.Lines[i]
			if moved := mayMove && m.pairs.Take(l.Op, m.hashes[i]); !moved && !l.Blank() && (!isCode || works(f, i)) {
				working++
			}
		}
	}
	return working
}

// pairLines hashes the changed lines, and sets the two sides against each other.
func (m *Meter) pairLines(f *doc.File) {
	m.hashes, m.removed, m.added = slices.Grow(m.hashes[:0], len(f.Lines))[:len(f.Lines)], m.removed[:0], m.added[:0]
	m.growth = slices.Grow(m.growth[:0], len(f.Lines)+1)
	growth := 0
	for i := range f.Lines {
		m.growth = append(m.growth, growth)
		switch l := &f.Lines[i]; l.Op {
		case doc.Removed:
			m.hashes[i] = m.hasher.Sum(l.Code)
			m.removed, growth = append(m.removed, m.hashes[i]), growth-m.hasher.Size()
		case doc.Added:
			m.hashes[i] = m.hasher.Sum(l.Code)
			m.added, growth = append(m.added, m.hashes[i]), growth+m.hasher.Size()
		case doc.Context:
		}
	}
	m.growth = append(m.growth, growth)
	m.pairs.Reset(m.removed, m.added)
}

func works(f *doc.File, i int) bool {
	bare := strings.TrimSpace(f.Lines[i].Bare)
	if bare == "" {
		return true // the inside of a long string
	}
	if (bare[0] == 'r' || bare[0] == 'c') && exit.Match(bare) && i > 0 && guard.Match(strings.TrimSpace(f.Lines[i-1].Bare)) {
		return false
	}
	return !padding.Match(bare)
}

// isReformatting reports whether an edit's two sides differ only in layout.
// It reads the side that is behind, and stops at the first difference.
func (m *Meter) isReformatting(lines []doc.Line) bool {
	var before, after []byte
	for nextRemoved, nextAdded := 0, 0; ; {
		if len(before) == 0 {
			m.before, nextRemoved = squeezeNext(m.before, lines, nextRemoved, doc.Removed)
			before = m.before
		}
		if len(after) == 0 {
			m.after, nextAdded = squeezeNext(m.after, lines, nextAdded, doc.Added)
			after = m.after
		}
		n := min(len(before), len(after))
		if n == 0 || !bytes.Equal(before[:n], after[:n]) {
			return len(before)+len(after) == 0
		}
		before, after = before[n:], after[n:]
	}
}

// squeezeNext refills buffer from the first line of a side, from lines[i] on, that
// is more than layout, and returns the index after it. The buffer is empty if none is.
func squeezeNext(buffer []byte, lines []doc.Line, i int, side doc.Op) ([]byte, int) {
	for buffer = buffer[:0]; i < len(lines) && len(buffer) == 0; i++ {
		if lines[i].Op == side {
			buffer = outline.AppendSqueezed(buffer, lines[i].Code)
		}
	}
	return buffer, i
}
