package testcase

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// Strength says how few results an assertion lets through.
type Strength int

// The strengths, weakest first.
const (
	// Vacuous checks cannot fail.
	Vacuous Strength = iota
	// Presence checks ask only that a value exists, has a type, or differs from one other.
	Presence
	// Truth checks ask that a value is true, which is exact only for a predicate.
	Truth
	// Partial checks ask for a bound, a part, a pattern or a near value.
	Partial
	// Exact checks pin the value.
	Exact
)

var (
	booleanMatcher  = rx.New(`^(?:debug|prop|xct)?(?:assert|require|refute|t|expect)?(?:is|not)?(?:true|false|ok|truthy|falsy)$|^(?:debug|prop|xct)?(?:assert|refute)(?:that|not)?$|^(?:expect|assertthat|should)(?:to)?(?:be|is)?(?:true|false|truthy|falsy|falsey|ok)$`)
	negation        = rx.New(`not(?:[^h]|h[^i]|$)|^refute|^wont|never|noerror|false|falsy|ne$|isnt`)
	presenceMatcher = rx.New(`not\w*(?:null|nil|none|undefined|empty|zero|blank)|(?:^refute|^wont)\w*(?:nil|empty)|(?:be|is)(?:defined|present)|exist|instance|kindof|oftype|istype|typeof|bean?$|respond|^(?:assert|require)errorf?$|(?:been|assert)called$|isntempty|not(?:to)?throw|nottoraise|doesnotthrow`)
	partialMatcher  = rx.New(`contain|include|match(?:es|object)?$|matchregex|regex|startswith|endswith|startwith|endwith|greater|less|above|below|least|most|between|inrange|positive|negative|close|almost|approx|within|indelta|inepsilon|near|^assertin$|subset|like$|oneof|anyof|haveproperty|haskey|havekey|partial|assignable`)
	equalMatcher    = rx.New(`^tis$|equal|same|(?:be|eq|eql|ne|isnt|tnot)$`)
	partialCall     = rx.New(`(?i)^(?:contains\w*|includes?|starts_?with|ends_?with|start_with|end_with|has(?:prefix|suffix)|match\w*|search|any|some|approx|isclose|allclose|\w+containing|stringmatching|hash_including|greater\w*|less\w*|within|closeto)$`)
	presenceCall    = rx.New(`^(?:isinstance|instanceof|typeof|hasattr|callable|is_a|kind_of|respond_to|is_ok|is_err|is_some|isPresent|isArray|anything|notNullValue|ANY)$`)
)

// classify settles the strength of a parsed call.
func (a *Assertion) classify() {
	a.Negated = negation.Match(a.Matcher)
	if len(a.Operands) == 0 {
		a.Strength = Exact
		if strings.HasSuffix(a.Matcher, "pass") {
			a.Strength = Vacuous
		}
		return
	}
	fluent := a.Matcher == "assertthat" && len(a.Operands) > 1 && (!a.Operands[1].IsConstant() || slices.Contains(a.Tokens, "Is"))
	if booleanMatcher.Match(a.Matcher) && !fluent {
		a.boolean()
		return
	}
	a.Strength = a.named(fluent)
	if a.Matcher == "pass" || a.Matcher == "assertpass" || a.Matcher == "tpass" || a.comparesItself() || a.boundIsEmpty() {
		a.Strength = Vacuous
	}
}

// boolean reads the condition of assertTrue and its kin, which JUnit 4 puts after a message and testify after t.
func (a *Assertion) boolean() {
	condition := a.Operands[0]
	if len(a.Operands) > 1 && len(condition) == 1 && (condition[0].IsString() || condition[0] == "t") {
		condition = a.Operands[1]
	}
	a.condition(condition, a.Negated)
}

// named returns the strength that the matcher's words give.
func (a *Assertion) named(fluent bool) Strength {
	matcher, last := a.Matcher, a.Operands[len(a.Operands)-1]
	if fluent {
		for _, t := range a.Operands[1] {
			if t.IsName() {
				matcher += strings.ToLower(string(t))
			}
		}
		a.Negated = negation.Match(matcher)
	}
	switch {
	case len(last) > 1 && last[0].Is("<", ">", "<=", ">="):
		a.Matcher += " " + string(last[0])
		a.Operands[len(a.Operands)-1] = last[1:]
		return Partial
	case !a.Negated && strings.Contains(matcher, "same"):
		return Exact
	case presenceMatcher.Match(matcher), a.Negated && equalMatcher.Match(matcher):
		return Presence
	case len(last) > 2 && last[0] == "expect" && last[2].Is("any", "anything"), len(last) <= 3 && len(last) > 0 && last[len(last)-1].Is("ANY", "anything"):
		return Presence
	case strings.Contains(matcher, "exactly"), strings.Contains(matcher, "snapshot"):
		return Exact
	case partialMatcher.Match(matcher), last.calls(rangeCall):
		return Partial
	}
	return Exact
}

var rangeCall = rx.New(`^(?:approx|\w+Containing|hash_including)$`)

// condition reads an expression that must hold, or with inverted, must not.
func (a *Assertion) condition(ts Tokens, inverted bool) {
	ts, inverted = unwrap(ts, inverted)
	either, both := []string{"||", "or"}, []string{"&&", "and"}
	if inverted {
		either, both = both, either
	}
	parts := ts.Split(either...)
	if len(parts) == 0 {
		a.Strength = Truth
		return
	}
	a.Alternatives = len(parts) - 1
	if conditions := ts.Split(both...); inverted && len(conditions) > 1 {
		for _, condition := range conditions {
			a.Escapes = append(a.Escapes, max(len(condition.Split(either...))-1, 0))
		}
		slices.Sort(a.Escapes)
	}
	all := parts[0].Split(both...)
	if len(all) == 0 {
		all = parts[:1]
	}
	a.comparison(unwrap(all[0], inverted))
	if len(all) > 1 {
		a.Strength = max(a.Strength, Partial)
	}
	for _, part := range parts[1:] {
		var other Assertion
		if other.comparison(unwrap(part, inverted)); other.Strength == Vacuous {
			a.Strength = Vacuous
		}
	}
}

// unwrap strips enclosing brackets and a "not" that governs the whole expression.
func unwrap(ts Tokens, inverted bool) (Tokens, bool) {
	for range 4 {
		switch {
		case len(ts) > 2 && ts[0] == "(" && ts.closing(0) == len(ts)-1:
			ts = ts[1 : len(ts)-1]
		case len(ts) > 1 && ts[0].Is("!", "not") && ts.Find("&&", "||", "and", "or") < 0:
			ts, inverted = ts[1:], !inverted
		}
	}
	return ts, inverted
}

func (a *Assertion) comparison(ts Tokens, inverted bool) {
	at := ts.Find("==", "===", "!=", "!==", "is", "IS", "in", "=~", "<", ">", "<=", ">=")
	if at <= 0 || at == len(ts)-1 {
		a.Operands, a.Negated, a.Strength = []Tokens{ts}, inverted, predicateStrength(ts, inverted)
		return
	}
	left, op, right := ts[:at], string(ts[at]), ts[at+1:]
	switch {
	case ts[at].Is("is", "IS") && right[0].Is("not", "NOT"):
		right, inverted = right[1:], !inverted
	case left[len(left)-1] == "not":
		left, inverted = left[:len(left)-1], !inverted
	case op[0] == '!':
		inverted = !inverted
	case inverted && (op[0] == '<' || op[0] == '>'):
		op, inverted = map[string]string{"<": ">=", "<=": ">", ">": "<=", ">=": "<"}[op], false
	}
	a.Operands, a.Negated = []Tokens{left, right}, inverted
	switch {
	case op == "in" || op == "=~":
		a.Matcher, a.Strength = a.Matcher+" in", Partial
	case op[0] == '<' || op[0] == '>':
		a.Matcher, a.Strength = a.Matcher+" "+op, Partial
	case inverted || len(left) > 0 && left[0].Is("typeof", "type"):
		a.Matcher, a.Strength = a.Matcher+" eq", Presence
	case right.calls(rangeCall):
		a.Matcher, a.Strength = a.Matcher+" eq", Partial
	default:
		a.Matcher, a.Strength = a.Matcher+" eq", Exact
	}
	if a.comparesItself() || a.boundIsEmpty() {
		a.Strength = Vacuous
	}
}

var equalCall = rx.New(`(?i)equals?$|^(is|eq|eql)$`)

func predicateStrength(ts Tokens, inverted bool) Strength {
	switch {
	case len(ts) == 1 && ts[0].IsLiteral() && ts[0].Is("false", "False", "FALSE", "0", "nil", "null", "None", `""`) == inverted && !strings.Contains(string(ts[0]), "$"):
		return Vacuous
	case ts.calls(equalCall) && !inverted:
		return Exact
	case ts.calls(equalCall), ts.calls(presenceCall):
		return Presence
	case ts.calls(partialCall):
		return Partial
	}
	return Truth
}

func (ts Tokens) calls(name *rx.Pattern) bool {
	depth := 0
	for _, t := range ts {
		if depth == 0 && t.IsName() && name.Match(string(t)) {
			return true
		}
		depth += bracket(t[0])
	}
	return false
}

// comparesItself reports whether a value is required to equal itself. Two
// calls may differ, so they do not count.
func (a *Assertion) comparesItself() bool {
	operands := a.Operands
	if len(operands) > 2 && operands[0].String() == "t" {
		operands = operands[1:]
	}
	return len(operands) >= 2 && !a.Negated && equalMatcher.Match(a.Matcher) &&
		slices.Equal(operands[0], operands[1]) && !slices.Contains(operands[0], "(")
}

var (
	atLeast = rx.New(`>=$|greater(than)?or|greaterequal|least`)
	size    = rx.New(`^(?i:len|length|size|count)$`)
)

// boundIsEmpty recognises a length that is required to be at least nought.
func (a *Assertion) boundIsEmpty() bool {
	return len(a.Operands) >= 2 && !a.Negated && a.Operands[1].String() == "0" && atLeast.Match(a.Matcher) && a.Operands[0].calls(size)
}
