package grounding

import "github.com/edagent/ed-agent/internal/text/rx"

// cues says which patterns may match a sentence, or some part of it, in lower case or as written.
type cues uint64

// The cues, in the order of [cuePatterns].
const (
	cueOddCase cues = 1 << iota
	cueSum
	cueFile
	cueAppeal
	cueAuthority
	cueRank
	cueCrowd
	cueOutcome
	cueTurnover
	cueSaving

	cueStatistic = cueCrowd | cueOutcome | cueTurnover | cueSaving
	everyCue     = ^cues(0)
)

// oddCase finds the two capitals outside ASCII whose lower case is inside it.
var oddCase = rx.New(`[\x{130}\x{212A}]`)

var (
	cuePatterns = [...]*rx.Pattern{oddCase, arithmeticCue, located, appeal, namedAuthority, rankWords, crowd, outcome, turnover, saving}
	proseCues   = rx.NewSet(cuePatterns[:]...)
	// A diff needs no cue after cueAppeal: see [judge.isCheckable].
	diffCues = rx.NewSet(cuePatterns[:4]...)
)

func (c cues) has(some cues) bool { return c&some != 0 }

func (j *judge) cuesOf(text string) cues {
	set := proseCues
	if j.isDiff {
		set = diffCues
	}
	found := cues(set.Candidates(text))
	if found.has(cueOddCase) {
		found = everyCue
	}
	if j.repo.fs == nil {
		found &^= cueFile
	}
	return found
}
