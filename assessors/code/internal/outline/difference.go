package outline

import "github.com/edagent/ed-agent/assessors/doc"

// A tally lists the statements of one side that have a changed line within them.
type tally struct {
	stmts        []*Stmt
	fingerprints []uint64
}

// difference returns the touched statements of each side that the other lacks.
func (p *parser) difference(files []*doc.File, h *Hasher) (added, removed []*Stmt) {
	additions, deletions := 0, 0
	for _, f := range files {
		additions, deletions = additions+f.Additions, deletions+f.Deletions
	}
	after, before := newTally(additions), newTally(deletions)
	var changed []int32
	for _, f := range files {
		for _, hunk := range f.Hunks {
			changed = countChanged(changed[:0], f.Lines[hunk.Start:hunk.End])
			after.add(p.parse(f, hunk, doc.Added), hunk, changed, h)
			if f.Status != doc.Created {
				before.add(p.parse(f, hunk, doc.Removed), hunk, changed, h)
			}
		}
	}
	var pairs Pairing
	pairs.Reset(before.fingerprints, after.fingerprints)
	return after.unpaired(&pairs, doc.Added), before.unpaired(&pairs, doc.Removed)
}

func newTally(lines int) *tally {
	return &tally{make([]*Stmt, 0, lines), make([]uint64, 0, lines)}
}

// countChanged appends how many lines are changed before each line, and in all.
func countChanged(counts []int32, lines []doc.Line) []int32 {
	var n int32
	for i := range lines {
		if counts = append(counts, n); lines[i].Op != doc.Context {
			n++
		}
	}
	return append(counts, n)
}

// add takes the touched statements of a hunk, given its [countChanged].
func (t *tally) add(all []*Stmt, hunk doc.Hunk, changed []int32, h *Hasher) {
	for _, s := range all {
		if changed[int(s.last)+1-hunk.Start] > changed[int(s.first)-hunk.Start] {
			t.stmts, t.fingerprints = append(t.stmts, s), append(t.fingerprints, h.fingerprint(s))
		}
	}
}

// unpaired returns the statements that are left when the earliest of each kind are paired off.
func (t *tally) unpaired(pairs *Pairing, side doc.Op) []*Stmt {
	rest := t.stmts[:0]
	for i, s := range t.stmts {
		if !pairs.Take(side, t.fingerprints[i]) {
			rest = append(rest, s)
		}
	}
	return rest
}
