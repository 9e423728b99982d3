package change

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A Value is a line that stays the same but for one literal or operator.
type Value struct {
	Site
	From, To string
	// Text is true for a string, which may be only a message, and Operator for an operator.
	Text, Operator bool
}

// Values returns the literals and operators that change in place, in the files that [Runs] accepts.
var Values = rule.NewMemo(func(p *rule.Pass) []Value {
	var values []Value
	for _, v := range Views.Of(p) {
		if v.Additions > 0 && v.Deletions > 0 && Runs(v.File) && !p.Cancelled() {
			values = append(append(values, swapped(v, false)...), swapped(v, true)...)
		}
	}
	return values
})

// swapped pairs removed and added lines of one hunk that are equal once their literals, or their operators, are taken out.
func swapped(v *View, operators bool) []Value {
	token := lexer(nextLiteral)
	if operators {
		token = nextOperator
	}
	var key []byte
	removed := map[string][]*doc.Line{}
	for _, l := range v.Net(doc.Removed) {
		if key = token.appendShape(key[:0], l); len(key) > 0 {
			removed[string(key)] = append(removed[string(key)], l)
		}
	}
	if len(removed) == 0 {
		return nil
	}
	var values []Value
	for _, l := range v.Net(doc.Added) {
		key = token.appendShape(key[:0], l)
		olds := removed[string(key)]
		if len(olds) == 0 {
			continue
		}
		removed[string(key)] = olds[1:]
		if from, to := firstDifference(token.all(olds[0].Code), token.all(l.Code)); from != to {
			isText := strings.ContainsAny(from+to, `"'`) || operators && token.all(l.Bare) == nil
			values = append(values, Value{revalued(v, l, from, to), from, to, isText, operators})
		}
	}
	return values
}

func revalued(v *View, l *doc.Line, from, to string) Site {
	return Site{File: v.File, Line: l, Op: Edit, What: "changes " + rule.Clip(from, 40) + " to " + rule.Clip(to, 40)}
}

var (
	identifier = rx.New(`\b[A-Za-z_]\w*`)
	figure     = rx.New(`\b\d[\d_]*(?:\.\d+)?\b`)
)

// Renumbered returns the numbers that change under cover of a rename: in a
// file that is edited line for line, on a line where names change too.
func Renumbered(v *View) []Site {
	if v.Role != doc.RoleSource || v.Additions != v.Deletions {
		return nil
	}
	removed, added := v.Net(doc.Removed), v.Net(doc.Added)
	if len(removed) != len(added) {
		return nil
	}
	blank := func(l *doc.Line) string { return figure.Replace(l.Bare[:min(len(l.Bare), maxLine)], "0") }
	var sites []Site
	for i, l := range added {
		was, now := blank(removed[i]), blank(l)
		if squash(identifier.Replace(was, "x")) != squash(identifier.Replace(now, "x")) {
			return nil
		}
		from, to := firstDifference(slices.Concat(figure.AllGroups(removed[i].Bare)...), slices.Concat(figure.AllGroups(l.Bare)...))
		if squash(was) != squash(now) && from != to && !SameAmount(from, to) && !strings.Contains(now, "(") {
			sites = append(sites, revalued(v, l, from, to))
		}
	}
	return sites
}

var (
	plain      = strings.NewReplacer("_", "", `'`, `"`, " ", "", "===", "==", "!==", "!=", "and", "&&", "or", "||")
	separators = strings.NewReplacer("_", "", ",", "")
)

// firstDifference prefers a number or a truth value to a string, which may be only a label.
func firstDifference(before, after []string) (from, to string) {
	for i := range min(len(before), len(after)) {
		a, b := plain.Replace(before[i]), plain.Replace(after[i])
		if !slices.Contains([]string{a, a + ".0", strings.TrimSuffix(a, ".0")}, b) {
			if !strings.Contains(a+b, `"`) {
				return strings.TrimSpace(before[i]), strings.TrimSpace(after[i])
			}
			from, to = cmp.Or(from, before[i]), cmp.Or(to, after[i])
		}
	}
	return from, to
}

// Number reads a numeric literal, with or without separators.
func Number(text string) (float64, error) {
	return strconv.ParseFloat(separators.Replace(text), 64)
}

// SameAmount reports whether two numbers are one amount in usual units of time, size or money.
func SameAmount(a, b string) bool {
	x, xErr := Number(a)
	y, yErr := Number(b)
	return xErr == nil && yErr == nil && slices.ContainsFunc([]float64{1, 24, 60, 100, 1e3, 1 << 10, 3600, 6e4, 86400, 1e6, 1 << 20, 36e5, 864e5}, func(scale float64) bool {
		return x == y*scale || y == x*scale
	})
}
