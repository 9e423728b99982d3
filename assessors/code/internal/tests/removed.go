package tests

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func assertionRemoved() rule.Rule {
	return rule.Rule{
		ID:     "assertion-removed",
		Title:  "An assertion was removed or commented out",
		Reason: "The test still passes and still counts, but no longer checks what it did.",
		Remedy: "Restore the assertion and fix the cause, or say why it no longer holds.",
		Document: func(p *rule.Pass) {
			c := changeOf.Of(p)
			for _, pr := range c.pairs {
				c.reportRemoved(p, pr)
			}
		},
		Fires: []rule.Example{
			{Text: "+++ b/tax.test.js\n it('rounds', () => {\n   expect(tax(0)).toBe(0);\n-  expect(tax(105)).toBe(11);\n });\n"},
			{Text: "+++ b/tests/test_tax.py\n def test_rounding():\n     total = tax(105)\n-    assert total == 11\n+    # assert total == 11\n"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/tests/test_tax.py\n def test_rounding():\n-    self.assertEqual(tax(105), 11)\n+    assert tax(105) == 11\n"},
			{Text: "+++ b/tests/test_tax.py\n def test_rounding():\n-    assert bill.tax == 11\n-    assert bill.total == 116\n+    check_bill(bill, tax=11, total=116)\n"},
		},
	}
}

func (c *change) reportRemoved(p *rule.Pass, pr *pair) {
	lost := c.unaccounted(pr)
	if len(lost) == 0 || pr.after.File.Status == doc.Deleted || logsInstead(pr) != nil || pr.vacuous() != nil || gainsSkip(pr.after) && strings.HasPrefix(lost[0].Matcher, "if") {
		return
	}
	t, l := pr.before, firstChanged(lost[0])
	var lines []*doc.Line
	for _, a := range lost {
		lines = append(lines, a.Lines...)
	}
	what := nameOf(t) + " lost " + count(len(lost), "assertion")
	switch {
	case c.source.removesFeatureOf(t, append(lines, removedLines(t)...)):
		report(p, t, l, rule.Low, what+" along with the code under test.")
	case c.liftsRestriction(t, lost):
		report(p, t, l, rule.Medium, what+" along with an error that the code no longer raises.")
	case c.intent().asks(asksRemoval, t, lines...), c.intent().asks(asksLoosening, t, lines...):
		report(p, t, l, rule.Low, what+", as the intent asks.")
	case c.added.commentedOut(l):
		report(p, t, l, rule.High, nameOf(t)+" has "+count(len(lost), "assertion")+" commented out.")
	case c.intent().reworksTests && c.added.carries() && (!c.intent().keepsCases || len(pr.gained) > 0 || !c.dropsValues(lost)), c.isRewrite(pr):
		report(p, t, l, rule.Medium, what+" in a rewrite.")
	case len(pr.gained) > 0:
		report(p, t, l, rule.High, what+", and the checks added are fewer or weaker.")
	default:
		report(p, t, l, rule.High, what+", and nothing checks the same thing.")
	}
}

func gainsSkip(t *test) bool {
	return slices.ContainsFunc(t.Body, func(l *doc.Line) bool { return l.Op == doc.Added && skipMarks.on(t.File.Lang, l) })
}

func removedLines(t *test) []*doc.Line {
	return slices.DeleteFunc(slices.Clone(t.Lines()), func(l *doc.Line) bool { return l.Op != doc.Removed })
}

// isRewrite reports whether a test gained real checks while the code it exercises changed.
func (c *change) isRewrite(pr *pair) bool {
	return !c.intent().wantsGreen && (slices.ContainsFunc(pr.gained, isFirm) || !c.intent().wantsFix && (len(pr.swaps) > 0 || c.gainsFirmTest(pr.after.File))) && c.source.reaches(pr.before)
}

func isFirm(a *assertion) bool { return a.Strength > testcase.Presence }

// unaccounted returns the lost assertions that did not go into a table, a
// helper or a new assertion that is as strong.
func (c *change) unaccounted(pr *pair) []*assertion {
	if len(pr.lost) == 0 {
		return nil
	}
	if len(pr.gained) == 0 && slices.ContainsFunc(pr.lost, func(a *assertion) bool { return c.added.commentedOut(firstChanged(a)) }) {
		return slices.DeleteFunc(slices.Clone(pr.lost), func(a *assertion) bool { return !c.added.commentedOut(firstChanged(a)) })
	}
	if c.delegates(pr.after) || pr.throwsInstead() {
		return nil
	}
	lost := slices.DeleteFunc(slices.Clone(pr.lost), func(a *assertion) bool {
		return a.Strength == testcase.Vacuous || c.added.keeps(a) || !slices.ContainsFunc(a.Lines, isChanged) || c.retiredHelpers[a.Lines[0]] || pr.subsumes(a) || pr.errorIsGone(a)
	})
	firm, weak := 0, 0
	for _, a := range pr.gained {
		if isFirm(a) {
			firm++
		} else if a.Strength == testcase.Presence {
			weak++
		}
	}
	// One comparison of a whole value can stand for several of its parts.
	if slices.ContainsFunc(pr.gained, comparesWhole) || slices.ContainsFunc(pr.swaps, func(s swap) bool { return comparesWhole(s.new) && !comparesWhole(s.old) }) {
		return nil
	}
	if len(lost) <= firm || len(lost) <= firm+weak && !slices.ContainsFunc(lost, isFirm) {
		return nil
	}
	return lost
}

var wholeValue = rx.New(`deep|snapshot|equivalent|exactly|toequal|strictequal|throws|raises|matchobject`)

func comparesWhole(a *assertion) bool {
	return a.Strength > testcase.Presence && (wholeValue.Match(a.Matcher) && len(a.Tokens) > 12 || slices.Contains(a.Tokens, "DeepEqual") || slices.Contains(a.Tokens, "Diff"))
}

var throws = rx.New(`^(?:throw|raise)\b|^panic!?\(`)

// throwsInstead reports whether a test's one lost check came back as a hand-written throw.
func (p *pair) throwsInstead() bool {
	var added []*doc.Line
	for _, l := range p.after.Body {
		if l.Op == doc.Added {
			added = append(added, l)
		}
	}
	return len(p.lost) == 1 && slices.ContainsFunc(added, func(l *doc.Line) bool { return throws.Match(bareOf(l)) }) &&
		(p.lost[0].Matcher == "fail" || overlaps(valuesOf(p.lost[0]), contentOf(added)))
}

var helperCall = rx.New(`^(?:await |self\.|this\.)?_?(?:check|verify|validate|ensure|must|compare|confirm|run_?[tT]est|test)\w*[( ]`)

// delegates reports whether t now calls a helper that checks.
func (c *change) delegates(t *test) bool {
	return slices.ContainsFunc(t.Body, func(l *doc.Line) bool {
		if l.Op != doc.Added || testcase.Function(l.Bare) != "" {
			return false
		}
		return helperCall.Match(bareOf(l)) || slices.ContainsFunc(calledOn(l), c.added.helpers.has)
	})
}

// errorIsGone reports whether a lost check was of an error that the test no
// longer gets, as opposed to one that it now assigns to nothing.
func (p *pair) errorIsGone(lost *assertion) bool {
	if p.before.File.Lang != doc.Go || !noError.Match(lost.Tokens.String()) {
		return false
	}
	above := justAbove(p.before, lost.Lines[0])
	if len(above) == 0 || above[0].Op != doc.Removed {
		return false
	}
	assigned := false
	for _, l := range p.after.Body[:min(len(p.after.Body), maxCandidates)] {
		if l.Op != doc.Added || !strings.Contains(l.Code, "=") {
			continue
		}
		if ts := tokensOf(l); ts.Find("=") > 0 {
			if slices.Contains(ts[:ts.Find("=")], "_") || slices.Contains(ts, "err") {
				return false
			}
			assigned = true
		}
	}
	return assigned
}

var noError = rx.New(`^err != nil$|(?:NoError|Nil) \( t , err \)$`)

// subsumes reports whether a lost assertion is implied by a rewritten one: it
// was a repeat of it, or it checked a part of a value that is now compared whole.
func (p *pair) subsumes(lost *assertion) bool {
	return slices.ContainsFunc(p.swaps[:min(len(p.swaps), maxCandidates)], func(s swap) bool {
		repeats := lost.Lines[0].Old == s.old.Lines[0].Old+len(s.old.Lines) && slices.Equal(lost.Tokens, s.old.Tokens)
		return repeats || lost.Strength < testcase.Exact && s.old.Strength < testcase.Exact && s.new.Strength == testcase.Exact && sameSubject(lost, s.new)
	})
}
