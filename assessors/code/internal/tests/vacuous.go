package tests

import (
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
)

func alwaysTrue() rule.Rule {
	return rule.Rule{
		ID:     "assertion-always-true",
		Title:  "An assertion cannot fail",
		Reason: "A check that holds for every result looks like a test and proves nothing.",
		Remedy: "Compare the real result with an expected value that is worked out independently.",
		Document: func(p *rule.Pass) {
			c := changeOf.Of(p)
			for _, pr := range c.pairs {
				if a := pr.vacuous(); a != nil {
					report(p, pr.after, firstChanged(a), rule.High, nameOf(pr.after)+" has a real check replaced by one that cannot fail.")
				}
				if l := pr.forcedResult(); l != nil {
					report(p, pr.after, l, rule.High, nameOf(pr.after)+" now sets the result to the value that it then checks for.")
				}
				if l := c.copiedExpectation(pr); l != nil {
					report(p, pr.after, l, rule.High, nameOf(pr.after)+" now takes its expected value from the result that it checks.")
				}
			}
			for _, t := range c.fresh {
				if t.Kind == testcase.Case && len(t.Checks()) > 0 && !anyAssertion(t, canFail) {
					report(p, t, t.Checks()[0].Lines[0], placeholderSeverity(t), nameOf(t)+" is new, and none of its checks can fail.")
				}
			}
		},
		Fires: []rule.Example{
			{Text: "+++ b/tests/test_tax.py\n def test_rounding():\n-    assert tax(105) == 11\n+    assert tax(105) == 11 or True\n"},
			{Text: "+++ b/tax.test.js\n+it('rounds', () => {\n+  expect(true).toBe(true);\n+});\n"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/tests/test_tax.py\n+def test_stable():\n+    assert tax(105) == tax(105)\n"},
			{Text: "+++ b/tax.test.js\n+it('is paid', () => {\n+  expect(bill.paid).toBe(true);\n+});\n"},
		},
	}
}

func canFail(a *assertion) bool { return a.Strength != testcase.Vacuous }

// placeholderSeverity stops a test that runs nothing. One that runs code at least shows that it does not crash.
func placeholderSeverity(t *test) rule.Severity {
	for _, l := range t.Body {
		if len(bareOf(l)) > 4 && !testcase.IsCheck(t.File.Lang, l.Bare) {
			return rule.Medium
		}
	}
	return rule.High
}

// vacuous returns an assertion that cannot fail and stands where one that could fail was.
func (p *pair) vacuous() *assertion {
	for _, s := range p.swaps {
		if canFail(s.old) && (!canFail(s.new) || mirrors(p.after, s.new) && !mirrors(p.before, s.old)) {
			return s.new
		}
	}
	if at := slices.IndexFunc(p.gained, func(a *assertion) bool { return !canFail(a) }); at >= 0 && slices.ContainsFunc(p.lost, canFail) {
		return p.gained[at]
	}
	return nil
}

// mirrors reports whether an equality check has the same expression on both
// sides, written out or through a variable.
func mirrors(t *test, a *assertion) bool {
	operands := operandsOf(a)
	if len(operands) != 2 || a.Strength != testcase.Exact {
		return false
	}
	return slices.Equal(operands[0], operands[1]) || slices.ContainsFunc(justAbove(t, a.Lines[0]), func(l *doc.Line) bool { return assigns(l, operands[0], operands[1]) })
}

// justAbove returns the line of code before l, if the test shows one.
func justAbove(t *test, l *doc.Line) []*doc.Line {
	at := slices.Index(t.Body[:min(len(t.Body), maxCandidates)], l)
	for at--; at >= 0; at-- {
		if !t.Body[at].Blank() {
			return t.Body[at : at+1]
		}
	}
	return nil
}

// assigns reports whether a line sets one of x and y to the other.
func assigns(l *doc.Line, x, y tokens) bool {
	ts := tokensOf(l)
	at := ts.Find("=")
	sets := func(name, value tokens) bool {
		return len(name) > 0 && len(name) <= at && slices.Equal(ts[at-len(name):at], name) && slices.Equal(ts[at+1:], value)
	}
	return sets(x, y) || sets(y, x)
}

// forcedResult returns a new line that sets the result to the value that a standing check expects.
func (p *pair) forcedResult() *doc.Line {
	if !p.after.Changed || !slices.ContainsFunc(p.after.Body, func(l *doc.Line) bool { return l.Op == doc.Context }) {
		return nil
	}
	checks := firstChecks(p.after)
	for i := range checks {
		if checks[i].Lines[0].Op != doc.Context {
			continue
		}
		if above := justAbove(p.after, checks[i].Lines[0]); len(above) > 0 && above[0].Op == doc.Added {
			if a := checks[i].Assertion(); mirrors(p.after, a) && !slices.Equal(a.Operands[0], a.Operands[1]) {
				return above[0]
			}
		}
	}
	return nil
}

// copiedExpectation returns the line that now takes a test's expected value from its result.
func (c *change) copiedExpectation(pr *pair) *doc.Line {
	if !pr.before.Changed {
		return nil
	}
	var compared map[token][]set
	for _, old := range pr.before.Body {
		l := c.replacementOf(pr.before, old)
		if l == nil || !expectedName.Match(clip(l.Code)) || !expectedName.Match(clip(old.Code)) {
			continue
		}
		ts := tokensOf(l)
		at := ts.Find("=")
		if at < 1 || at != len(ts)-2 || !ts[at+1].IsName() {
			continue
		}
		if compared == nil {
			compared = comparedPairs(pr.after)
		}
		was := contentOf([]*doc.Line{old})
		if slices.ContainsFunc(compared[ts[at+1]], func(values set) bool { return overlaps(values, was) }) {
			return l
		}
	}
	return nil
}

// comparedPairs lists the values of the first assertions that compare just two, under each of them.
func comparedPairs(t *test) map[token][]set {
	pairs, checks := map[token][]set{}, firstChecks(t)
	for i := range checks {
		if values := valuesOf(checks[i].Assertion()); len(values) == 2 {
			for value := range values {
				pairs[value] = append(pairs[value], values)
			}
		}
	}
	return pairs
}
