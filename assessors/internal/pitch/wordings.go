package pitch

import (
	"cmp"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// Wordings are the alternatives of some expressions, which set no flags outside
// a group. A page's index knows which statements could hold each of them.
type Wordings struct {
	// id is the wordings' place in the catalogue.
	id         int
	expression string
	patterns   func() []alternative
	// whole is set for wordings that match as one expression.
	whole *rx.Pattern
}

// Any returns wordings that are matched one by one, so that their matches may overlap.
func Any(expressions ...string) *Wordings { return catalogue.enter(expressions, false) }

// One returns wordings that match as their expression does.
func One(expression string) *Wordings { return catalogue.enter([]string{expression}, true) }

// Pattern returns the expression of wordings made by [One].
func (w *Wordings) Pattern() *rx.Pattern { return w.whole }

// An alternative has a loose form, which allows gaps of any length. That one has
// few states where counting a gap takes thousands, so it is asked first.
type alternative struct{ exact, loose *rx.Pattern }

var longGap = rx.New(`([.\]])\{0,\d\d+\}`)

func (w *Wordings) split() []alternative {
	var all []alternative
	for _, expression := range alternatives(w.expression) {
		a := alternative{exact: rx.New(expression)}
		if a.loose = a.exact; strings.Contains(expression, "{0,") {
			if loose := longGap.Replace(expression, "$1*"); loose != expression {
				a.loose = rx.New(loose)
			}
		}
		all = append(all, a)
	}
	return all
}

func (a alternative) match(text string) bool {
	return a.loose.Match(text) && (a.loose == a.exact || a.exact.Match(text))
}

// A choice is a set of wordings' alternatives. Those 64 apart share a bit.
type choice uint64

const everyAlternative = ^choice(0)

func only(alternative int) choice { return 1 << (alternative % 64) }

// Match reports whether text holds any of the wordings.
func (w *Wordings) Match(text string) bool { return w.match(text, everyAlternative) }

// match and find take the alternatives that text could hold.
func (w *Wordings) match(text string, possible choice) bool {
	if w.whole != nil && possible == everyAlternative {
		return w.whole.Match(text)
	}
	for i, a := range w.patterns() {
		if possible&only(i) != 0 && a.match(text) {
			return true
		}
	}
	return false
}

// find returns the offsets of every match, from left to right.
func (w *Wordings) find(text string, possible choice) [][]int {
	if w.whole != nil {
		return w.whole.AllIndexes(text)
	}
	var matches [][]int
	for i, a := range w.patterns() {
		if possible&only(i) != 0 && a.loose.Match(text) {
			matches = append(matches, a.exact.AllIndexes(text)...)
		}
	}
	slices.SortStableFunc(matches, func(a, b []int) int { return cmp.Compare(a[0], b[0]) })
	return matches
}

// alternatives splits an expression at each bar outside groups and classes.
func alternatives(expression string) []string {
	var parts []string
	start, depth, inClass := 0, 0, false
	for i := 0; i < len(expression); i++ {
		switch c := expression[i]; {
		case c == '\\':
			i++
		case inClass || c == '[':
			inClass = c != ']'
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == '|' && depth == 0:
			parts, start = append(parts, expression[start:i]), i+1
		}
	}
	return append(parts, expression[start:])
}
