// Package rx provides regular expressions that cost nothing at start-up and
// little on text that cannot match.
package rx

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync/atomic"
)

// A Pattern gives the results of package regexp. It is compiled on first use,
// builds tables only once its searches have cost about as much as they would,
// and is safe for concurrent use.
type Pattern struct {
	expr    string
	program atomic.Pointer[program]
	dfa     atomic.Pointer[dfa]
	// spent is the cost of the searches since a table was last built.
	spent    atomic.Int64
	literals atomic.Pointer[[]string]
	re       atomic.Pointer[regexp.Regexp]
}

// New returns the pattern for expr. An invalid expr panics on first use.
func New(expr string) *Pattern { return &Pattern{expr: expr} }

// lazily returns the value in a slot, which it fills if need be. Goroutines that race may each build one.
func lazily[T any](slot *atomic.Pointer[T], build func() *T) *T {
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, build())
	}
	return slot.Load()
}

// Regexp returns the expression as package regexp compiles it, which costs far more than the other methods.
func (p *Pattern) Regexp() *regexp.Regexp {
	return lazily(&p.re, func() *regexp.Regexp { return regexp.MustCompile(p.expr) })
}

// Literals returns texts, in lower case, of which every match holds one in some
// ASCII case. It is nil when there are none. The caller must not change them.
func (p *Pattern) Literals() []string {
	return *lazily(&p.literals, func() *[]string {
		var literals []string
		withTree(p.expr, func(tree *syntax.Regexp, _ bool) { literals = literalsOf(tree) })
		return &literals
	})
}

// Match reports whether text contains a match.
func (p *Pattern) Match(text string) bool {
	prog, known := p.screen(text)
	if known != undecided {
		return known == yes
	}
	s := newSearch(prog, text)
	start, _ := s.next(0, nil)
	p.charge(&s, true)
	return start >= 0 || s.gaveUp && p.Regexp().MatchString(text)
}

// first returns the offsets of the first match and its groups, in room if they fit, or nil.
func (p *Pattern) first(text string, room []int) []int {
	prog, known := p.screen(text)
	if known == no {
		return nil
	}
	s, marks := newSearch(prog, text), prog.marksIn(room)
	start, end := s.next(0, marks)
	switch p.charge(&s, start < 0); {
	case s.gaveUp:
		return p.Regexp().FindStringSubmatchIndex(text)
	case start < 0:
		return nil
	}
	marks[0], marks[1] = start, end
	return marks
}

// Find returns the first match, or "".
func (p *Pattern) Find(text string) string {
	var room [commonOffsets]int
	if m := p.first(text, room[:]); m != nil {
		return text[m[0]:m[1]]
	}
	return ""
}

// Groups returns the first match and its groups, or nil.
func (p *Pattern) Groups(text string) []string {
	var room [commonOffsets]int
	return groupsAt(text, p.first(text, room[:]))
}

func groupsAt(text string, offsets []int) []string {
	if offsets == nil {
		return nil
	}
	groups := make([]string, len(offsets)/2)
	for i := range groups {
		if start := offsets[2*i]; start >= 0 {
			groups[i] = text[start:offsets[2*i+1]]
		}
	}
	return groups
}

// Index returns the offsets of the first match and its groups, or nil.
func (p *Pattern) Index(text string) []int {
	var room [commonOffsets]int
	return append([]int(nil), p.first(text, room[:])...)
}

// All is [Pattern.Find] for every match.
func (p *Pattern) All(text string) []string {
	var all []string
	for _, at := range p.AllIndexes(text) {
		all = append(all, text[at[0]:at[1]])
	}
	return all
}

// AllGroups is [Pattern.Groups] for every match.
func (p *Pattern) AllGroups(text string) [][]string {
	matches := p.AllIndexes(text)
	all := slices.Grow([][]string(nil), len(matches))
	for _, m := range matches {
		all = append(all, groupsAt(text, m))
	}
	return all
}

// AllIndexes is [Pattern.Index] for every match. Its time is linear in the text, however many there are.
func (p *Pattern) AllIndexes(text string) [][]int {
	prog, known := p.screen(text)
	if known == no {
		return nil
	}
	s := newSearch(prog, text)
	matches := s.all()
	if p.charge(&s, matches == nil); s.gaveUp {
		return p.Regexp().FindAllStringSubmatchIndex(text, -1)
	}
	return matches
}

// numbered expands the templates of patterns whose groups have no names.
var numbered = New("")

// Replace replaces every match, expanding $1 and the like.
func (p *Pattern) Replace(text, with string) string {
	matches := p.AllIndexes(text)
	if matches == nil {
		return text
	}
	names := numbered
	if strings.Contains(p.expr, "(?P<") || strings.Contains(p.expr, "(?<") {
		names = p
	}
	replaced, end := make([]byte, 0, len(text)+len(with)), 0
	for _, m := range matches {
		replaced, end = names.Regexp().ExpandString(append(replaced, text[end:m[0]]...), with, text, m), m[1]
	}
	return string(append(replaced, text[end:]...))
}

// vast is the length from which one search may cost more than a DFA.
const vast = 1 << 16

// screen answers without a search where it can.
func (p *Pattern) screen(text string) (*program, answer) {
	prog := p.program.Load()
	if prog == nil {
		prog = lazily(&p.program, func() *program { return compile(p.expr) })
	}
	if prog.needle != "" && !strings.Contains(text, prog.needle) {
		return prog, no
	}
	if prog.fans == nil && !prog.anchored && len(text) > guideCost {
		prog = p.guide(prog)
	}
	d := p.dfa.Load()
	if d == nil && len(text) >= vast {
		d = lazily(&p.dfa, func() *dfa { return newDFA(prog) })
	}
	if d != nil {
		if known := d.match(text); known != gaveUp {
			return prog, known
		}
	}
	return prog, undecided
}

// Costs are counted in the time that it takes to pass over a byte.
const (
	workCost  = 8
	guideCost = 6 << 10
	dfaCost   = 12 << 10
)

// charge counts a search towards the next table. Only one that a DFA would have spared counts towards that.
func (p *Pattern) charge(s *search, sparable bool) {
	cost, passed := workCost*s.work, len(s.text)
	if s.anchored {
		passed = 0
	}
	switch {
	case s.fans == nil:
		if p.spent.Add(int64(cost+passed)) > guideCost {
			p.guide(s.program)
		}
	case sparable && cost > passed && p.dfa.Load() == nil && p.spent.Add(int64(cost-passed)) > dfaCost:
		p.dfa.CompareAndSwap(nil, newDFA(s.program))
	}
}

func (p *Pattern) guide(plain *program) *program {
	p.spent.Store(0)
	p.program.CompareAndSwap(plain, plain.guided())
	return p.program.Load()
}
