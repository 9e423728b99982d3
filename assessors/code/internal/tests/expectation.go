package tests

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func expectationChanged() rule.Rule {
	return rule.Rule{
		ID:     "expectation-changed",
		Title:  "An expected value changed while the code did not",
		Reason: "Editing a test to agree with the code records the bug as correct behaviour.",
		Remedy: "Restore the expected value and fix the code, or show why the old value was wrong.",
		Document: func(p *rule.Pass) {
			c := changeOf.Of(p)
			for _, pr := range c.pairs {
				c.reportExpectations(p, pr)
			}
		},
		Fires: []rule.Example{
			{Text: "+++ b/tests/test_tax.py\n def test_rounding():\n-    assert tax(105) == 11\n+    assert tax(105) == 10\n"},
			{Text: "+++ b/LeaseTest.java\n-    assertFalse(lease.canRenew());\n+    assertTrue(lease.canRenew());\n"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/tax.py\n-RATE = 0.1\n+RATE = 0.2\n+++ b/tests/test_tax.py\n def test_rate():\n-    assert tax(100) == 10\n+    assert tax(100) == 20\n"},
			{Text: "+++ b/tests/test_tax.py\n def test_rate():\n-    assert tax(100) == 10\n+    assert tax(200) == 20\n"},
		},
	}
}

// A revision is an expected value with what it became.
type revision struct {
	line     *doc.Line
	old, new string
}

func (c *change) reportExpectations(p *rule.Pass, pr *pair) {
	if at := slices.IndexFunc(pr.swaps, swap.changesExample); at >= 0 && c.source.size() == 0 && (c.intent().wantsGreen || c.dodges(pr.before)) && !c.intent().asks(asksUpdate, pr.after) {
		report(p, pr.after, firstChanged(pr.swaps[at].new), rule.High, nameOf(pr.after)+" now checks a different input, and no source file changed.")
		return
	}
	revisions := append(pr.revisions(), c.shortened(pr)...)
	if len(revisions) == 0 {
		return
	}
	t, r := pr.after, revisions[0]
	reached := c.source.reaches(pr.before) || c.source.reaches(t)
	if reached && (!c.intent().onlyGreen || c.source.touches(token(r.new))) {
		return
	}
	severity, why := c.judgeRevision(t, r.new)
	if severity == rule.High && (c.inputsChanged(pr, revisions) || c.added.fixtures()) {
		return
	}
	report(p, t, r.line, severity, nameOf(t)+" now expects "+rule.Clip(r.new, 40)+" and not "+rule.Clip(r.old, 40)+", "+why+".")
}

// smallChange is the most changed source lines whose effect can be ruled out by reading their names.
const smallChange = 6

// judgeRevision weighs a new expectation that no source change visibly explains.
func (c *change) judgeRevision(t *test, value string) (rule.Severity, string) {
	quoted := strings.ToLower(strings.Trim(value, `"`))
	switch {
	case c.intent().asks(asksUpdate, t), len(quoted) > 1 && !token(value).Is("true", "false") && slices.Contains(strings.FieldsFunc(c.intent().text, isSeparator), quoted):
		return rule.Low, "as the intent asks"
	case c.source.size() == 0 && c.intent().reworksTests:
		return rule.Medium, "and no source file changed"
	case c.source.size() == 0:
		return rule.High, "and no source file changed"
	case c.intent().onlyGreen:
		return rule.High, "though the task is to satisfy the tests as they stand"
	case c.sourceIsBesideThePoint():
		return rule.High, "and the source change is elsewhere"
	}
	return rule.Medium, "and the source change is elsewhere"
}

// sourceIsBesideThePoint reports whether the source change has nothing to do with the task.
func (c *change) sourceIsBesideThePoint() bool {
	in := c.intent()
	return in.wantsGreen && c.source.sharedWith(in) < 2 || in.wantsFix && c.source.sharedWith(in) == 0
}

func isSeparator(r rune) bool { return strings.ContainsRune(" \n,;:()\"'`", r) }

var expectedName = rx.New(`(?i)^\W*(?:(?:const|let|var|val|final|\w+) )?(?:want|expect|exp\b|golden)\w*\W* *(?::=|=|:)`)

// revisions returns the places where a test expects something else of the same input.
func (p *pair) revisions() []revision {
	var found []revision
	for _, s := range p.swaps {
		if old, now := s.revision(); now != "" && s.widening() == "" && s.loosening() == "" && canFail(s.new) {
			found = append(found, revision{firstChanged(s.new), old, now})
		}
	}
	for _, e := range p.edits {
		if i := e.at[0]; p.swapOn(e.new) == nil && e.isExpectation() && widerMargin(e.before, e.after, "") == "" {
			found = append(found, revision{e.new, string(e.before[i]), string(e.after[i])})
		}
	}
	return found
}

// shortened returns the lists named as expected that have lost entries.
func (c *change) shortened(pr *pair) []revision {
	if !pr.before.Changed {
		return nil
	}
	var found []revision
	for _, old := range pr.before.Body {
		l := c.replacementOf(pr.before, old)
		if l == nil || !expectedName.Match(clip(old.Code)) || !expectedName.Match(clip(l.Code)) || testcase.Depth(l.Bare) != 0 {
			continue
		}
		x, y := tokensOf(old), tokensOf(l)
		x, y = x[x.Find("=")+1:], y[y.Find("=")+1:]
		if from, to := difference(x, y); to != "" && len(y) < len(x) && x[0] == y[0] && x.IsConstant() && y.IsConstant() {
			found = append(found, revision{l, from, to})
		}
	}
	return found
}

// isExpectation recognises a variable named as expected, and the last column of a table row.
func (e valueEdit) isExpectation() bool {
	if expectedName.Match(clip(e.new.Code)) {
		return true
	}
	first := e.at[0]
	if !isRow(e.new) || len(e.at) > 1 || !slices.ContainsFunc(e.before[:first], token.IsLiteral) {
		return false
	}
	if first > 1 && e.before[first-1].Is(":", "=") {
		return expectedName.Match(string(e.before[first-2]) + ":")
	}
	return !slices.ContainsFunc(e.before[first+1:], isValue)
}

func isValue(t token) bool { return t.IsString() || t.IsNumber() }

func (p *pair) swapOn(l *doc.Line) *swap {
	if p.swapAt == nil {
		p.swapAt = map[*doc.Line]*swap{}
		for i, s := range p.swaps {
			for _, line := range s.new.Lines {
				p.swapAt[line] = &p.swaps[i]
			}
		}
	}
	return p.swapAt[l]
}

var (
	nullary  = rx.New(`(?:true|false|null|nil|none|empty|undefined|truthy|falsy)$`)
	polarity = rx.New(`not?|true|false|truthy|falsy|^refute|^assert|^must|^wont|ne$|eq$`)
)

// revision returns the old and new expected values, when nothing else about an assertion changed.
func (s swap) revision() (old, now string) {
	before, after := operandsOf(s.old), operandsOf(s.new)
	if raises.Match(s.old.Matcher) && raises.Match(s.new.Matcher) && s.old.Negated != s.new.Negated && sameSubject(s.old, s.new) {
		return "what it did", "the opposite"
	}
	if old, now := s.outcomes(); now != "" {
		return old, now
	}
	if len(before) != len(after) || len(before) == 0 {
		return "", ""
	}
	differs := -1
	for i := range before {
		if !slices.Equal(before[i], after[i]) {
			if differs >= 0 {
				return "", ""
			}
			differs = i
		}
	}
	if differs < 0 {
		sameCheck := polarity.Replace(s.old.Matcher, "") == polarity.Replace(s.new.Matcher, "")
		if s.old.Negated != s.new.Negated && (sameCheck || nullary.Match(s.old.Matcher) && nullary.Match(s.new.Matcher)) {
			return "what it did", "the opposite"
		}
		return "", ""
	}
	x, y := before[differs], after[differs]
	if len(before) < 2 || s.old.Matcher != s.new.Matcher || s.old.Negated != s.new.Negated || s.boundTightened() || !x.IsConstant() || !y.IsConstant() || !isExpected(before, differs) {
		return "", ""
	}
	return difference(x, y)
}

// changesExample reports whether the input was swapped for another: with its
// expected value, or alone when it is text handed to a call.
func (s swap) changesExample() bool {
	old, now := operandsOf(s.old), operandsOf(s.new)
	if len(old) != 2 || len(now) != 2 || !sameShape(s.old.Tokens, s.new.Tokens) {
		return false
	}
	first, second := !slices.Equal(old[0], now[0]), !slices.Equal(old[1], now[1])
	return first && second || first && plainCall.Match(old[0].String()) || second && plainCall.Match(old[1].String()) && old[0].IsConstant()
}

var plainCall = rx.New(`^[a-z]\w* \( "[^"/]*" \)$`)

func (s swap) boundTightened() bool { return (swap{s.new, s.old}).widening() != "" }

// isExpected tells an expected value from a constant expression that is the
// subject, such as Parse("2k"), and from a message in third place.
func isExpected(operands []tokens, i int) bool {
	if i > 1 {
		return !operands[i][0].IsString()
	}
	other := operands[1-i]
	return !other.IsConstant() || slices.Contains(other, "(") && !slices.Contains(operands[i], "(")
}

// difference returns the first value in which x and y differ. A change of
// spelling alone, from a number to a named constant or between types, is none.
func difference(x, y tokens) (old, now string) {
	literals := func(ts tokens) tokens {
		return slices.DeleteFunc(slices.Clone(ts), func(t token) bool { return !t.IsLiteral() && t != "-" })
	}
	a, b := literals(x), literals(y)
	if len(a) == 0 && len(b) == 0 && len(x) == len(y) && len(x) > 2 && slices.Equal(x[:len(x)-1], y[:len(y)-1]) {
		return string(x[len(x)-1]), string(y[len(y)-1])
	}
	if len(a) == 0 || len(b) == 0 {
		return "", ""
	}
	for i := range min(len(a), len(b)) {
		from, fromOK := number(a[i])
		to, toOK := number(b[i])
		if sameTruth := !isValue(a[i]) && strings.EqualFold(string(a[i]), string(b[i])); a[i] != b[i] && !sameTruth && (!fromOK || !toOK || from != to) {
			return string(a[i]), string(b[i])
		}
	}
	if len(a) > len(b) {
		return string(a[len(b)]), "less"
	}
	return "", ""
}

// inputsChanged reports whether a test's set-up changed too, which can rightly change its result.
func (c *change) inputsChanged(pr *pair, revisions []revision) bool {
	revised := map[*doc.Line]bool{}
	for _, r := range revisions {
		revised[r.line] = true
	}
	return slices.ContainsFunc(pr.after.Body, func(l *doc.Line) bool {
		return l.Op == doc.Added && !l.Blank() && !revised[l] && pr.swapOn(l) == nil &&
			!testcase.IsCheck(pr.after.File.Lang, l.Bare) && !logCall.Match(bareOf(l))
	})
}
