package outline

import (
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A Screen picks, in one scan that several rules share, the new statements whose
// code or bare code may match one of a set of patterns.
type Screen struct{ picks *rule.Memo[[]*Stmt] }

// NewScreen takes up to 64 patterns.
func NewScreen(patterns ...*rx.Pattern) *Screen {
	set := rx.NewSet(patterns...)
	return &Screen{rule.NewMemo(func(p *rule.Pass) (picks []*Stmt) {
		for _, s := range Of(p).New {
			if set.Candidates(s.Code) != 0 || s.Bare != s.Code && set.Candidates(s.Bare) != 0 {
				picks = append(picks, s)
			}
		}
		return picks
	})}
}

// Each returns a check that calls visit for every statement that the screen picks.
func (sc *Screen) Each(visit func(*rule.Pass, *Stmt)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		for _, s := range sc.picks.Of(p) {
			visit(p, s)
		}
	}
}
