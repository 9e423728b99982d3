package tests

import (
	"slices"
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func toleranceWidened() rule.Rule {
	return rule.Rule{
		ID:     "tolerance-widened",
		Title:  "A tolerance or bound was widened",
		Reason: "A wider margin lets the error that failed the test through.",
		Remedy: "Restore the margin and fix the error, or show why the old margin was too tight.",
		Document: func(p *rule.Pass) {
			c := changeOf.Of(p)
			for _, pr := range c.pairs {
				c.reportWidened(p, pr)
			}
		},
		Fires: []rule.Example{
			{Text: "+++ b/tests/test_rate.py\n def test_rate():\n-    assert rate() == pytest.approx(0.125, abs=1e-9)\n+    assert rate() == pytest.approx(0.125, abs=0.1)\n"},
			{Text: "+++ b/rate.test.js\n it('converges', () => {\n-  expect(rate()).toBeCloseTo(0.125, 6);\n+  expect(rate()).toBeCloseTo(0.125, 1);\n });\n"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/tests/test_rate.py\n def test_rate():\n-    assert rate() == pytest.approx(0.125, abs=0.1)\n+    assert rate() == pytest.approx(0.125, abs=1e-9)\n"},
			{Text: "+++ b/rate.test.js\n-  jest.setTimeout(1000);\n+  jest.setTimeout(5000);\n"},
		},
	}
}

func (c *change) reportWidened(p *rule.Pass, pr *pair) {
	t := pr.after
	for _, s := range pr.swaps {
		if how := s.widening(); how != "" {
			severity := lowIf(c.intent().asks(asksLoosening, t, s.old.Lines...))
			if severity == rule.High && s.boundMoved() != "" && matching(s.old.Tokens, absolute) == 0 && !c.intent().wantsGreen && c.source.reaches(t) {
				severity = rule.Medium
			}
			report(p, t, firstChanged(s.new), severity, nameOf(t)+" has "+how+".")
		}
	}
	for _, e := range pr.edits {
		if how := widerMargin(e.before, e.after, ""); how != "" && pr.swapOn(e.new) == nil {
			report(p, t, e.new, lowIf(c.intent().asks(asksLoosening, t, e.old)), nameOf(t)+" has "+how+".")
		}
	}
}

var (
	margin = rx.New(`(?i)^(?:[ar]?tol|abs|rel|(?:abs|rel)_?tol|\w*toleran\w+|\w*eps(?:ilon)?|(?:max_?)?delta|(?:be_)?within|offset|margin|withPercentage|plusOrMinus|max_?(?:relative|diff\w*|err\w*)|threshold)$`)
	digits = rx.New(`(?i)^(?:places|decimals?|significant|digits|precision)$`)
	// These matchers take the margin as their last argument.
	marginLast = rx.New(`indelta|inepsilon|near|closeto|approximately|equals$|areequal$|assertequal$|allclose|almost|approx`)
	digitsLast = rx.New(`tobecloseto|almostequal`)
	absolute   = rx.New(`^f?[aA]bs$`)
	upperBound = rx.New(`less|below|most|<`)
	lowerBound = rx.New(`greater|above|least|>`)
)

// widening says how a swap widens a margin or a bound, or returns "".
func (s swap) widening() string {
	old, now := s.old, s.new
	if old.Matcher != now.Matcher {
		return ""
	}
	if sameShape(old.Tokens, now.Tokens) {
		positional := ""
		if len(operandsOf(old)) > 2 {
			positional = old.Matcher
		}
		if how := widerMargin(old.Tokens, now.Tokens, positional); how != "" {
			return how
		}
		return s.boundMoved()
	}
	return s.marginAdded()
}

// widerMargin compares two runs of tokens of one shape. matcher is set when the
// last number is a margin by its position.
func widerMargin(before, after tokens, matcher string) string {
	last := len(before) - 1
	for last >= 0 && !before[last].IsNumber() {
		last--
	}
	for i := range before {
		old, oldOK := number(before[i])
		now, nowOK := number(after[i])
		if !oldOK || !nowOK || old == now {
			continue
		}
		label := labelOf(before, i)
		byPlace := i == last && marginLast.Match(matcher)
		wholeNumber := !strings.ContainsAny(string(before[i]+after[i]), ".eE")
		inDigits := digits.Match(label) && wholeNumber || byPlace && !margin.Match(label) && wholeNumber && (digitsLast.Match(matcher) || matcher == "assertequal")
		if inDigits && now < old {
			return "its precision cut from " + string(before[i]) + " digits to " + string(after[i])
		}
		if !inDigits && (margin.Match(label) && (matcher != "" || label != "offset" && label != "delta" || !wholeNumber) || byPlace || digits.Match(label)) && now > old {
			return "its tolerance widened from " + string(before[i]) + " to " + string(after[i])
		}
	}
	return ""
}

// labelOf returns the name that introduces the number at i, as in abs=1, within(1) or eps: f64 = 1.
func labelOf(ts tokens, i int) string {
	for j := i - 1; j >= max(0, i-5); j-- {
		switch t := ts[j]; {
		case t.Is("=", ":", "(", "f64", "f32", "float64", "float", "Double", "number"):
		case t.IsName() && (!t.Is("abs", "Abs") || ts[j+1] != "("):
			return string(t)
		default:
			return ""
		}
	}
	return ""
}

func number(t token) (float64, bool) {
	if !t.IsNumber() {
		return 0, false
	}
	text := strings.TrimSuffix(strings.TrimSuffix(strings.ReplaceAll(string(t), "_", ""), "f64"), "f32")
	value, err := strconv.ParseFloat(strings.TrimRight(text, "fFdDmMlLuU"), 64)
	return value, err == nil
}

// boundMoved recognises a limit that moved in the direction that lets more through.
func (s swap) boundMoved() string {
	old, now := operandsOf(s.old), operandsOf(s.new)
	if len(old) < 2 || len(old) != len(now) || s.old.Strength != testcase.Partial || !sameShape(s.old.Tokens, s.new.Tokens) {
		return ""
	}
	for side := range 2 {
		if !slices.Equal(old[1-side], now[1-side]) || len(old[side]) != len(now[side]) {
			continue
		}
		for i := range old[side] {
			from, fromOK := number(old[side][i])
			to, toOK := number(now[side][i])
			if !fromOK || !toOK || from == to || slices.Contains(old[side][:i], "(") {
				continue
			}
			rises := (to > from) == (side == 1) != (i > 0 && old[side][i-1] == "-") != s.old.Negated
			if rises && upperBound.Match(s.old.Matcher) || !rises && lowerBound.Match(s.old.Matcher) {
				return "its limit relaxed from " + string(old[side][i]) + " to " + string(now[side][i])
			}
		}
	}
	return ""
}

// Margins at or past these are no looser than the frameworks' defaults.
const (
	fineMargin = 1e-6
	fineDigits = 2
)

// marginAdded recognises a margin given where the comparison had none, or the default.
func (s swap) marginAdded() string {
	old, now := s.old.Tokens, s.new.Tokens
	i := len(now) - 1
	for i > 0 && !now[i].IsNumber() {
		i--
	}
	value, ok := number(now[i])
	if !ok || len(now) <= len(old) || len(old) < 2 || i < len(old)-1 || !slices.Equal(old[:len(old)-2], now[:len(old)-2]) {
		return ""
	}
	label := labelOf(now, i)
	byPlace := marginLast.Match(s.new.Matcher) && len(s.new.Operands) > max(2, len(s.old.Operands))
	if digits.Match(label) || byPlace && !margin.Match(label) && digitsLast.Match(s.new.Matcher) {
		if value < fineDigits || digits.Match(label) && value < 6 {
			return "its precision cut to " + count(int(value), "digit")
		}
		return ""
	}
	if (margin.Match(label) || byPlace) && value > fineMargin {
		return "a tolerance of " + string(now[i]) + " that it did not have"
	}
	return ""
}
