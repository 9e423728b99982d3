package outline

import (
	"math/bits"
	"sync"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A Screen picks the new statements whose code or bare code may match one of
// its patterns. One scan of a change serves every screen.
type Screen struct{ index int }

// screens holds the patterns of each screen.
var screens [][]*rx.Pattern

// NewScreen must initialise a package's variable. A program may have 64 screens.
func NewScreen(patterns ...*rx.Pattern) Screen {
	screens = append(screens, patterns)
	return Screen{len(screens) - 1}
}

var screenKeywords = sync.OnceValue(func() *rx.Strainer {
	groups := make([][]string, len(screens))
	for i, patterns := range screens {
		groups[i] = rx.KeywordsOf(patterns...)
	}
	return rx.NewStrainer(groups...)
})

// picks holds the statements that each screen picks.
var picks = rule.NewMemo(func(p *rule.Pass) [][]*Stmt {
	picked := make([][]*Stmt, len(screens))
	for _, s := range Of(p).New {
		found := screenKeywords().In(s.Code)
		if s.Bare != s.Code {
			found |= screenKeywords().In(s.Bare)
		}
		for ; found != 0; found &= found - 1 {
			i := bits.TrailingZeros64(found)
			picked[i] = append(picked[i], s)
		}
	}
	return picked
})

// Picks returns the statements that the screen picks, in order.
func (sc Screen) Picks(p *rule.Pass) []*Stmt { return picks.Of(p)[sc.index] }

// Each returns a check that calls visit for every statement that the screen picks.
func (sc Screen) Each(visit func(*rule.Pass, *Stmt)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		for _, s := range sc.Picks(p) {
			visit(p, s)
		}
	}
}
