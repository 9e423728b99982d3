// Package rx provides regular expressions that cost nothing at start-up and
// little on text that cannot match.
package rx

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A Pattern is compiled on first use, and is safe for concurrent use. Text that
// cannot match never reaches the regexp engine: a cold pattern looks for the
// literals that every match must contain, and a warm one runs a DFA.
type Pattern struct {
	expr string

	// tree is kept from the reading of the literals to the building of the DFA.
	tree atomic.Pointer[syntax.Regexp]

	literalsOnce sync.Once
	literals     []string
	needle       string

	seen    atomic.Int64
	dfaOnce sync.Once
	dfa     atomic.Pointer[dfa]

	compileOnce sync.Once
	re          *regexp.Regexp
}

// New returns the pattern for expr. An invalid expr panics on first use.
func New(expr string) *Pattern { return &Pattern{expr: expr} }

// Regexp returns the compiled expression.
func (p *Pattern) Regexp() *regexp.Regexp {
	p.compileOnce.Do(func() { p.re = regexp.MustCompile(p.expr) })
	return p.re
}

// Literals returns texts, in lower case, of which every match holds one in some
// ASCII case. It is nil when there are none. The caller must not change them.
func (p *Pattern) Literals() []string {
	p.literalsOnce.Do(func() {
		tree := p.parse()
		p.literals, p.needle = literalsOf(tree), needleOf(tree)
		if p.dfa.Load() == nil {
			p.tree.Store(tree)
		}
	})
	return p.literals
}

// Match reports whether s contains a match.
func (p *Pattern) Match(s string) bool {
	a := p.screen(s)
	return a == yes || a == undecided && p.Regexp().MatchString(s)
}

// Find returns the first match, or "".
func (p *Pattern) Find(s string) string {
	if !p.possible(s) {
		return ""
	}
	return p.Regexp().FindString(s)
}

// Groups returns the first match and its groups, or nil.
func (p *Pattern) Groups(s string) []string {
	if !p.possible(s) {
		return nil
	}
	return p.Regexp().FindStringSubmatch(s)
}

// Index returns the offsets of the first match and its groups, or nil.
func (p *Pattern) Index(s string) []int {
	if !p.possible(s) {
		return nil
	}
	return p.Regexp().FindStringSubmatchIndex(s)
}

// AllGroups is [Pattern.Groups] for every match.
func (p *Pattern) AllGroups(s string) [][]string {
	if !p.possible(s) {
		return nil
	}
	return p.Regexp().FindAllStringSubmatch(s, -1)
}

// AllIndexes is [Pattern.Index] for every match.
func (p *Pattern) AllIndexes(s string) [][]int {
	if !p.possible(s) {
		return nil
	}
	return p.Regexp().FindAllStringSubmatchIndex(s, -1)
}

// Replace replaces every match, expanding $1 and the like.
func (p *Pattern) Replace(s, with string) string {
	if !p.possible(s) {
		return s
	}
	return p.Regexp().ReplaceAllString(s, with)
}

func (p *Pattern) possible(s string) bool { return p.screen(s) != no }

const (
	// warmAfter is the text, in bytes, after which a DFA pays for itself.
	warmAfter = 2048
	// perCall is what a call counts for beyond its text.
	perCall = 32
)

// screen answers without the regexp engine where it can.
func (p *Pattern) screen(s string) answer {
	d := p.dfa.Load()
	if d == nil && p.seen.Add(int64(len(s)+perCall)) > warmAfter {
		p.dfaOnce.Do(func() {
			p.dfa.Store(newDFA(p.parse()))
			p.tree.Store(nil)
		})
		d = p.dfa.Load()
	}
	if d != nil {
		if len(s) > long && d.needle != "" && !strings.Contains(s, d.needle) {
			return no
		}
		if a := d.match(s); a != gaveUp {
			return a
		}
	}
	if literals := p.Literals(); !strings.Contains(s, p.needle) || literals != nil && !holdsOne(s, literals) {
		return no
	}
	return undecided
}

// long is the length from which one literal is searched for faster than a DFA can walk.
const long = 16

func holdsOne(s string, literals []string) bool {
	folded := []byte(s)
	for i, c := range folded {
		folded[i] = lower(c)
	}
	s = string(folded)
	return slices.ContainsFunc(literals, func(l string) bool { return strings.Contains(s, l) })
}

func (p *Pattern) parse() *syntax.Regexp {
	if tree := p.tree.Load(); tree != nil {
		return tree
	}
	tree, err := syntax.Parse(p.expr, syntax.Perl)
	if err != nil {
		panic("rx: " + err.Error())
	}
	return tree
}
