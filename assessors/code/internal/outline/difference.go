package outline

import "github.com/edagent/ed-agent/assessors/doc"

// A tally lists the statements of one side that have a changed line within them.
type tally struct {
	stmts        []*Stmt
	fingerprints []uint64
}

// difference returns the touched statements of each side that the other lacks.
func difference(files []*doc.File, h *hasher) (added, removed []*Stmt) {
	additions, deletions := 0, 0
	for _, f := range files {
		additions, deletions = additions+f.Additions, deletions+f.Deletions
	}
	after, before := newTally(additions), newTally(deletions)
	var p parser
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
	if len(after.stmts) == 0 || len(before.stmts) == 0 {
		return after.stmts, before.stmts
	}
	return cancel(after, before)
}

func newTally(lines int) *tally {
	lines = min(lines, 1<<15) // which may all be blank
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
func (t *tally) add(all []*Stmt, hunk doc.Hunk, changed []int32, h *hasher) {
	for _, s := range all {
		if changed[int(s.last)+1-hunk.Start] > changed[int(s.first)-hunk.Start] {
			t.stmts, t.fingerprints = append(t.stmts, s), append(t.fingerprints, h.fingerprint(s))
		}
	}
}

// cancel pairs off equal statements, earliest first, and returns the rest of each side.
func cancel(after, before *tally) (added, removed []*Stmt) {
	// Each fingerprint of the old side counts its statements, and those that are paired off.
	type count struct{ all, paired int32 }
	index, counts := make(map[uint64]int32, len(before.stmts)), make([]count, len(before.stmts)+1)
	slots := make([]int32, len(before.stmts))
	for i, key := range before.fingerprints {
		if slots[i] = index[key]; slots[i] == 0 {
			slots[i] = int32(i + 1)
			index[key] = slots[i]
		}
		counts[slots[i]].all++
	}
	added, removed = after.stmts[:0], before.stmts[:0]
	for i, s := range after.stmts {
		if c := &counts[index[after.fingerprints[i]]]; c.paired < c.all {
			c.paired++
		} else {
			added = append(added, s)
		}
	}
	for i, s := range before.stmts {
		if c := &counts[slots[i]]; c.paired > 0 {
			c.paired--
		} else {
			removed = append(removed, s)
		}
	}
	return added, removed
}
