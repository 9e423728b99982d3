package outline

import "github.com/edagent/ed-agent/internal/text/rx"

// An answer is a yes or a no that is worked out on first need.
type answer uint8

const (
	unasked answer = iota
	yes
	no
)

func answerOf(holds bool) answer {
	if holds {
		return yes
	}
	return no
}

// notes holds what is known of the few statements that rules look at closely.
type notes struct {
	name   string
	traits []verdict
}

type verdict struct {
	trait *Trait
	holds bool
}

func (s *Stmt) note() *notes {
	if s.notes == nil {
		s.notes = &notes{}
	}
	return s.notes
}

// A Trait is a question that is answered once for each statement. Ask through
// one about a block, which every statement in it or near it may ask about again.
type Trait struct{ test func(*Stmt) bool }

// NewTrait returns the trait that test tells.
func NewTrait(test func(*Stmt) bool) *Trait { return &Trait{test} }

// Matching returns the trait of bare code that matches expr.
func Matching(expr string) *Trait {
	pattern := rx.New(expr)
	return NewTrait(func(s *Stmt) bool { return pattern.Match(s.Bare) })
}

// MatchingCode is [Matching] for code with its strings.
func MatchingCode(expr string) *Trait {
	pattern := rx.New(expr)
	return NewTrait(func(s *Stmt) bool { return pattern.Match(s.Code) })
}

// Of reports whether s has the trait. A nil statement has none.
func (t *Trait) Of(s *Stmt) bool {
	if s == nil {
		return false
	}
	n := s.note()
	for _, known := range n.traits {
		if known.trait == t {
			return known.holds
		}
	}
	holds := t.test(s)
	n.traits = append(n.traits, verdict{t, holds})
	return holds
}

// Around reports whether a block around s has the trait.
func (t *Trait) Around(s *Stmt) bool { return s.Enclosing(t.Of) != nil }
