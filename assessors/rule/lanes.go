package rule

import (
	"cmp"
	"slices"
)

// largeInput is the size in bytes from which a second core saves more than it costs.
const largeInput = 256 << 10

// sideFamilies run on the second core. They are about half of the work on both
// diffs and prose, share few memos with the rest, and no caller reads their
// memos afterwards. Any other split gives the same result, only more slowly.
var sideFamilies = []Family{IronLaw, TestTampering, Secret}

// A lane is the share of a set's rules that one pass runs.
type lane uint8

const (
	onlyLane lane = iota
	mainLane
	sideLane
)

func (l lane) runs(r *Rule) bool {
	return l == onlyLane || slices.Contains(sideFamilies, r.Family) == (l == sideLane)
}

// runInLanes gives the result of run, from two passes that share only the
// document and the brief.
func (s *Set) runInLanes(p *Pass) {
	main, side := *s, *s
	main.lane, side.lane = mainLane, sideLane
	other := &Pass{Doc: p.Doc, Brief: p.Brief, watch: p.watch}
	wait := inBackground(func() { side.run(other) })
	func() {
		defer wait()
		main.run(p)
	}()
	p.findings, p.inMarkup = append(p.findings, other.findings...), append(p.inMarkup, other.inMarkup...)
	p.notes = append(p.notes, other.notes...)
	slices.SortStableFunc(p.notes, func(a, b note) int { return a.at.compare(b.at) })
}

// inBackground starts work. A panic in it is raised again by wait, where the
// caller can recover it; otherwise it would end the process.
func inBackground(work func()) (wait func()) {
	outcome := make(chan func(), 1)
	go func() {
		defer func() {
			cause := recover()
			outcome <- func() {
				if cause != nil {
					panic(cause)
				}
			}
		}()
		work()
	}()
	return func() { (<-outcome)() }
}

// A note is a sentence for the coverage statement.
type note struct {
	text string
	at   position
}

// A position says how far a run has come, so that the notes of two lanes can be
// put in the order of one.
type position struct {
	// stage counts the loops over rules: three for each file, then one for the document.
	stage int
	// item indexes the line or sentence, and rule the set's rules.
	item, rule int
}

func (a position) compare(b position) int {
	return cmp.Or(cmp.Compare(a.stage, b.stage), cmp.Compare(a.item, b.item), cmp.Compare(a.rule, b.rule))
}
