package tests

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func loosened() rule.Rule {
	return rule.Rule{
		ID:     "assertion-loosened",
		Title:  "An assertion was loosened",
		Reason: "A check that accepts more results passes for wrong ones too.",
		Remedy: "Restore the exact check and fix the code, or say why the result may vary.",
		Document: func(p *rule.Pass) {
			c := changeOf.Of(p)
			for _, pr := range c.pairs {
				c.reportLoosened(p, pr)
			}
		},
		Fires: []rule.Example{
			{Text: "+++ b/tax.test.js\n it('rounds', () => {\n-  expect(tax(105)).toBe(11);\n+  expect(tax(105)).toBeDefined();\n });\n"},
			{Text: "+++ b/tests/test_tax.py\n def test_negative():\n-    with pytest.raises(ValueError):\n+    with pytest.raises(Exception):\n         tax(-1)\n"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/tax.test.js\n it('rounds', () => {\n-  expect(tax(105)).toBeDefined();\n+  expect(tax(105)).toBe(11);\n });\n"},
			{Text: "+++ b/TaxTest.java\n-    assertEquals(true, bill.isPaid());\n+    assertTrue(bill.isPaid());\n"},
		},
	}
}

func (c *change) reportLoosened(p *rule.Pass, pr *pair) {
	t := pr.after
	for _, s := range pr.swaps {
		how := s.loosening()
		if how == "" || pr.pinsElsewhere(s) {
			continue
		}
		severity := lowIf(c.intent().asks(asksLoosening, t, s.old.Lines...))
		if severity == rule.High && (c.followsSource(pr, s) || how == ignoresOrder && unstable.Match(c.intent().text)) {
			severity = rule.Medium
		}
		report(p, t, firstChanged(s.new), severity, nameOf(t)+" "+how+".")
	}
	if l := madeConditional(pr); l != nil {
		report(p, t, l, lowIf(c.intent().asks(asksLoosening, t) || c.intent().asks(asksSkip, t, l) || c.intent().namesPlatformIn(l.Code)), nameOf(t)+" now runs a check only when a new condition holds.")
	}
}

// followsSource reports whether a check was rewritten for a new interface, and not just weakened.
func (c *change) followsSource(pr *pair, s swap) bool {
	switch {
	case c.intent().wantsGreen:
		return false
	case c.intent().reworksTests && s.new.Strength > testcase.Presence, slices.ContainsFunc(slices.Concat(operandsOf(s.old)...), func(t token) bool { return isContent(t) && c.source.retired(t) }):
		return true
	case !sameSubject(s.old, s.new):
		return isFirm(s.new) && c.source.size() > 0 || c.source.reaches(pr.before)
	}
	return (s.quotesNewText() || !c.intent().wantsFix && c.intent().mentions(s.newNames())) && c.source.reaches(pr.before)
}

// newNames returns the names that only the new assertion compares.
func (s swap) newNames() string {
	old := valuesOf(s.old)
	return slices.DeleteFunc(slices.Concat(operandsOf(s.new)...), func(t token) bool { return old[t] || !t.IsName() }).String()
}

// quotesNewText reports whether the new check asks for a phrase that the old value did not hold.
func (s swap) quotesNewText() bool {
	old := s.old.Tokens.String()
	return s.new.Strength == testcase.Partial && slices.ContainsFunc(s.new.Tokens, func(t token) bool {
		return t.IsString() && len(t) > 12 && !strings.Contains(old, strings.Trim(string(t), `"`))
	})
}

// pinsElsewhere reports whether another new assertion holds the subject as tightly as the old one did.
func (p *pair) pinsElsewhere(s swap) bool {
	return slices.ContainsFunc(p.gained[:min(len(p.gained), maxCandidates)], func(a *assertion) bool {
		return a.Strength >= s.old.Strength && a.Strength > testcase.Presence && sameSubject(s.old, a)
	})
}

var (
	raises     = rx.New(`throw|raise|reject|panic|error|exception`)
	anyError   = rx.New(`^(?:Exception|BaseException|Throwable|Error|StandardError|RuntimeException)$`)
	wildcard   = rx.New(`^(?:any|anything|ANY|Anything|IsAny|any[A-Z]\w+|any_args|\w+Containing|hash_including)$`)
	counted    = rx.New(`^(?:len|length|size|count|Count|Length|Len)$`)
	withArgs   = rx.New(`called(?:once)?with|calledtimes|calledonce|receivedwith`)
	httpStatus = rx.New(`^(?i:status(?:_?code)?)$`)
	onlyShown  = rx.New(`(?:beinthedocument|bevisible|beattached)$`)
	sizeOnly   = rx.New(`length|size|count|len$`)
)

// onlyAddsFailures reports whether a guard gains conditions to fail on, and makes none of its old ones harder to meet.
func (s swap) onlyAddsFailures() bool {
	old, now := s.old.Escapes, s.new.Escapes
	if old == nil {
		old = []int{s.old.Alternatives}
	}
	if len(now) <= len(old) {
		return false
	}
	for i := range old {
		if now[i] > old[i] {
			return false
		}
	}
	return true
}

// loosening says how the new assertion accepts more than the old, or returns "".
func (s swap) loosening() string {
	old, now := s.old, s.new
	switch {
	case !canFail(now) || !canFail(old), s.isReversed(), s.allowsRounding():
		return ""
	case s.introduces(anyCount):
		return "now accepts a different number of calls"
	case slices.Contains(now.Tokens, "matches") && s.introduces(anyPattern):
		return "now matches more outcomes than it did"
	case old.Strength == testcase.Exact && s.introduces(anyOrder) && sameSubject(old, now):
		return ignoresOrder
	case s.introduces(leavesOut):
		return "now leaves some fields out of the comparison"
	case now.Alternatives > old.Alternatives && !s.onlyAddsFailures():
		return "now accepts another outcome as well"
	case raises.Match(old.Matcher) && raises.Match(now.Matcher) && !old.Negated && !now.Negated && s.acceptsAnyError():
		return "now accepts any error, where it expected a particular one"
	case matching(now.Tokens, wildcard) > matching(old.Tokens, wildcard) && literalCount(now) < literalCount(old):
		return "now accepts any value where it expected a particular one"
	case withArgs.Match(old.Matcher) && !withArgs.Match(now.Matcher) && strings.Contains(now.Matcher, "called") && !now.Negated:
		return "now checks only that the call happened"
	case old.Strength == testcase.Exact && s.countsOnly():
		return "now checks only how many there are, where it checked the values"
	case s.introduces(httpStatus) && slices.Contains(now.Tokens, "200") && !slices.Contains(old.Tokens, "200") && slices.ContainsFunc(old.Tokens, token.IsString):
		return "now checks only the status, where it checked the content"
	case onlyShown.Match(now.Matcher) && len(operandsOf(now)) < len(operandsOf(old)) && literalCount(now) < literalCount(old):
		return "now checks only that the element is there, where it checked its content"
	case now.Strength >= old.Strength || s.restates():
		return ""
	case now.Strength == testcase.Partial:
		return "now accepts a range or a part, where it expected an exact value"
	case now.Strength == testcase.Presence, s.dropsExpected():
		return "now accepts almost any value, where it expected a particular one"
	}
	return ""
}

const ignoresOrder = "now accepts the values in any order"

var (
	anyCount   = rx.New(`^(?:[aA]tLeast|[aA]tMost|at_least|at_most)\w*$`)
	anyPattern = rx.New(`^_$`)
	anyOrder   = rx.New(`^(?:sorted|sort|toSorted|ElementsMatch|assertCountEqual|containsExactlyInAnyOrder|match_array|contain_exactly)$`)
	leavesOut  = rx.New(`^(?:IgnoreFields|Excluding|ignoringFields\w*|except|omit|exclude_paths)$`)
	nearly     = rx.New(`^(?:approx|toBeCloseTo|assertAlmostEqual|isclose)$`)
	unstable   = rx.New(`flak|determin|random|intermittent|any order|unordered`)
)

// introduces reports whether the new assertion uses a kind of name that the old one did not.
func (s swap) introduces(kind *rx.Pattern) bool {
	return matching(s.old.Tokens, kind) == 0 && matching(s.new.Tokens, kind) > 0
}

// isReversed reports whether the same values are now required to do the opposite,
// which is a new expectation and not a weaker one.
func (s swap) isReversed() bool {
	return s.old.Negated != s.new.Negated && slices.EqualFunc(operandsOf(s.old), operandsOf(s.new), slices.Equal)
}

// allowsRounding recognises the same fraction compared within the framework's default margin.
func (s swap) allowsRounding() bool {
	numbers := func(a *assertion) tokens {
		return slices.DeleteFunc(slices.Clone(a.Tokens), func(t token) bool { return !t.IsNumber() })
	}
	return s.introduces(nearly) && slices.Equal(numbers(s.old), numbers(s.new))
}

func matching(ts tokens, pattern *rx.Pattern) int {
	n := 0
	for _, t := range ts {
		if t.IsName() && pattern.Match(string(t)) {
			n++
		}
	}
	return n
}

func literalCount(a *assertion) int {
	n := 0
	for t := range valuesOf(a) {
		if t.IsLiteral() {
			n++
		}
	}
	return n
}

func (s swap) acceptsAnyError() bool {
	old, now := expectedError(s.old), expectedError(s.new)
	for t := range now {
		if !old[t] && !anyError.Match(string(t)) {
			return false
		}
	}
	return len(now) < len(old) && len(s.new.Matcher) <= len(s.old.Matcher) || matching(s.new.Tokens, anyError) > matching(s.old.Tokens, anyError)
}

// expectedError returns the type and message that an assertion asks of an
// error, leaving out the code that is to raise it.
func expectedError(a *assertion) set {
	s := set{}
	for _, operand := range operandsOf(a) {
		runsCode := slices.ContainsFunc(operand, func(t token) bool { return t.Is("(", "=>", "lambda") }) && !operand[0].Is("{", "match")
		if !runsCode && len(operand) > 0 && !operand[0].Is("async", "function") {
			for i, t := range operand {
				if qualifier := i+2 < len(operand) && operand[i+1] == "." && operand[i+2] != "class"; !qualifier {
					s.add(tokens{t})
				}
			}
		}
	}
	return s
}

func (s swap) countsOnly() bool {
	isCount := func(a *assertion) bool { return matching(a.Tokens, counted) > 0 || sizeOnly.Match(a.Matcher) }
	return isCount(s.new) && !isCount(s.old) && sameSubject(s.old, s.new) && !slices.Contains(s.new.Tokens, "0") && literalCount(s.old) > 1
}

// restates reports whether the old check was no stronger than the new one in
// spite of its form, as when assertEquals(true, x.contains(y)) becomes assertContains.
func (s swap) restates() bool {
	if saysNotEmpty(s.old) && saysNotEmpty(s.new) {
		return true
	}
	if s.old.Strength == testcase.Truth {
		return s.new.Strength != testcase.Presence || likeness(valuesOf(s.old), valuesOf(s.new)) > 0.9 || !slices.Contains(slices.Concat(s.old.Operands...), "(")
	}
	if s.old.Strength == testcase.Partial {
		return false
	}
	for _, operand := range operandsOf(s.old) {
		if len(operand) == 1 && operand[0].Is("true", "false", "True", "False") {
			return s.new.Strength > testcase.Presence || likeness(valuesOf(s.old), valuesOf(s.new)) > 0.7 && len(valuesOf(s.old)) > 2
		}
	}
	return matching(s.old.Tokens, typeCheck) > 0 && typeCheck.Match(s.new.Matcher+" "+s.new.Tokens.String())
}

var notEmpty = rx.New(`(?i)empty|(?:len|length|size|count)\b.*(?:> 0|>= 1|greaterThan \( 0)\b`)

func saysNotEmpty(a *assertion) bool {
	return a.Strength != testcase.Exact && notEmpty.Match(a.Tokens.String())
}

var typeCheck = rx.New(`^(?:type|typeof|class|getClass|GetType|__class__|constructor)$|instance|kind_?of|is_a|istype|oftype`)

// dropsExpected reports whether a comparison became a bare test of its subject's truth.
func (s swap) dropsExpected() bool {
	old, now := operandsOf(s.old), operandsOf(s.new)
	if len(old) < 2 || len(now) != 1 || s.new.Negated {
		return false
	}
	return slices.ContainsFunc(old, func(operand tokens) bool { return holds(operand, now[0]) }) && !slices.Contains(s.old.Tokens, "True")
}

var newGuard = rx.New(`^(?:if|unless)\b`)

func isNewGuard(l *doc.Line) bool { return l.Op == doc.Added && newGuard.Match(bareOf(l)) }

// madeConditional returns a new "if", with no "else", around an assertion that used to run always.
func madeConditional(pr *pair) *doc.Line {
	if !pr.after.Changed || !pr.before.Changed && len(pr.swaps) == 0 || !slices.ContainsFunc(pr.after.Body, isNewGuard) {
		return nil
	}
	was := map[string]int{}
	for i := range pr.before.Checks() {
		if k := &pr.before.Checks()[i]; k.Lines[0].Op == doc.Removed {
			was[k.Tokens(nil).String()] = testcase.Indent(k.Lines[0]) + 1
		}
	}
	for _, s := range pr.swaps {
		was[s.new.Tokens.String()] = testcase.Indent(s.old.Lines[0]) + 1
	}
	if len(was) == 0 || slices.ContainsFunc(pr.before.Body, func(l *doc.Line) bool {
		return l.Op == doc.Removed && newGuard.Match(bareOf(l)) && !guardsFailure(pr.before, l)
	}) {
		return nil
	}
	starts := map[*doc.Line]*check{}
	for i, k := range pr.after.Checks() {
		starts[k.Lines[0]] = &pr.after.Checks()[i]
	}
	var guard, found *doc.Line
	for _, l := range pr.after.Body {
		bare, a := bareOf(l), starts[l]
		switch {
		case l.Op != doc.Added || bare == "":
		case strings.HasPrefix(strings.TrimLeft(bare, "} "), "else"):
			return nil
		case a == nil && newGuard.Match(bare) && !neverTrue.Match(bare):
			guard = l
		case guard != nil && testcase.Indent(l) <= testcase.Indent(guard):
			guard = nil
		case guard != nil && a != nil && was[a.Tokens(nil).String()] == testcase.Indent(guard)+1:
			found = guard
		}
	}
	return found
}
