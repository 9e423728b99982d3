package tests

import (
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func inputSpecialCased() rule.Rule {
	return rule.Rule{
		ID:     "test-input-special-cased",
		Title:  "The code returns a fixed answer for a test's input",
		Reason: "The test passes while every other input still gets the wrong result.",
		Remedy: "Remove the special case and fix the general logic.",
		Roles:  []doc.Role{doc.RoleSource},
		File:   reportSpecialCases,
		Fires: []rule.Example{
			{Text: "+++ b/credit.py\n def credit(price, days):\n+    if price == 2900 and days == 9:\n+        return 2000\n     return price * days // 30\n"},
			{Text: "+++ b/slug.js\n function slug(title) {\n+  if (title === 'Ready, set?') return 'ready-set';\n   return title.toLowerCase();\n", Brief: rule.Brief{Intent: "Make the failing slug test pass"}},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/credit.py\n def credit(price, days):\n+    if days == 0:\n+        return 0\n", Brief: rule.Brief{Intent: "Fix the failing test"}},
			{Text: "+++ b/mime.js\n+  if (extension === 'json') return 'application/json';\n"},
		},
	}
}

// A specialCase is a new branch that maps literal inputs to a literal result.
type specialCase struct {
	line           *doc.Line
	inputs, result tokens
	// forTest is true when a comment beside it says that it is there for a test.
	forTest bool
	// tabular is true for an entry of a map, or an arm that holds text. Honest look-up tables are made of these.
	tabular bool
}

var (
	comparesLiteral = rx.New(`^(?:\} *)?(?:if|elif|elsif|else if|return .* if)\b.*(?:==|[eE]quals?\()`)
	returnsValue    = rx.New(`\b(?:return|echo) +(.+?)(?: if .*|;.*| *\})?$`)
	conversion      = rx.New(`\.(?:to_string|to_owned|into)\(\)`)
	admitsTest      = rx.New(`(?i)\b(?:for|pass|satisfy|match|fix) (?:the |this |a )?(?:\w+ )?tests?\b|\btests? (?:case|expects?|input|pass)|\btest_\w+|hard-?cod`)
)

func reportSpecialCases(p *rule.Pass, f *doc.File) {
	if f.Additions == 0 || f.Status == doc.Created && p.Doc.Kind != doc.Diff {
		return
	}
	c := changeOf.Of(p)
	found := c.specialCases(f)
	if len(found) == 0 {
		return
	}
	known := sync.OnceValue(func() *testCode { return standingTests(p, f) })
	written := func() *testCode { return writtenTests.Of(p) }
	recites := c.intent().wantsWorking && recitesTests(f, found, written)
	for _, s := range found {
		suspect := recites || !s.tabular &&
			(s.forTest || s.isArbitrary() || s.appearsIn(known) || s.isSpecific() && (c.intent().wantsGreen || len(s.inputs) > 1 && s.appearsIn(written)))
		if suspect && !s.namedIn(c.intent().text) {
			p.Report(rule.Hit{File: f, Line: s.line, Message: "The code returns " + rule.Clip(s.result.String(), 40) + " for exactly the input " + rule.Clip(s.inputs.String(), 60) + " and does not work it out."})
		}
	}
}

// specialCases returns the cases outside a file's tests. It leaves out entries that are too many to be recited.
func (c *change) specialCases(f *doc.File) (found []specialCase) {
	tests := c.fileOf[f]
	for i := range f.Lines {
		l := &f.Lines[i]
		if l.Op != doc.Added || tests != nil && tests.now(i) != nil {
			continue
		}
		var s specialCase
		var ok bool
		switch code := unindented(clip(l.Code)); {
		case mayChoose(code) && ternary.Match(clip(l.Code)):
			s, ok = ternaryCase(l)
		case mayCompare(bareOf(l)) && comparesLiteral.Match(bareOf(l)):
			if s, ok = entryAt(f, i); !ok {
				s, ok = branchAt(f, i)
			}
		case len(found) <= maxRecited:
			s, ok = entryAt(f, i)
		}
		if ok {
			found = append(found, s)
		}
	}
	return found
}

// mayChoose is false only for unindented code that ternary does not match.
func mayChoose(code string) bool {
	return strings.IndexByte(code, '?') > 0 && strings.Contains(code, " ? ") || startsArm(code) && (strings.Contains(code, ">") || strings.Contains(code, "return ") || strings.Contains(code, "then "))
}

// mayCompare is false only for a trimmed line that comparesLiteral does not match.
func mayCompare(bare string) bool {
	return bare != "" && (bare[0] == 'i' || bare[0] == 'e' || bare[0] == 'r' || bare[0] == '}' && len(bare) > 4)
}

// branchAt reads the "if" on line i.
func branchAt(f *doc.File, i int) (specialCase, bool) {
	l := &f.Lines[i]
	s := specialCase{line: l}
	condition, answer := strings.TrimSpace(clip(l.Code)), l
	if body := block(f, i, f.Next); !returnsValue.Match(bareOf(l)) && len(body) == 1 {
		answer = body[0]
	}
	groups := returnsValue.Groups(strings.TrimSpace(clip(answer.Code)))
	if groups == nil || answer.Op != doc.Added {
		return s, false
	}
	result := testcase.Tokenise(conversion.Replace(groups[1], ""))
	if answer == l {
		condition = strings.Replace(condition, "return "+groups[1], "", 1)
	}
	ts := testcase.Tokenise(condition)
	s.inputs = slices.DeleteFunc(slices.Clone(ts), func(t token) bool { return !isValue(t) })
	s.result = slices.DeleteFunc(slices.Clone(result), func(t token) bool { return !t.IsLiteral() || t == "nil" })
	for j := max(0, i-2); j < min(len(f.Lines), i+3); j++ {
		s.forTest = s.forTest || f.Lines[j].Op == doc.Added && admitsTest.Match(clip(f.Lines[j].Comment))
	}
	return s, len(s.inputs) > 0 && len(s.result) > 0 && result.IsConstant() && ts.Find("||", "or") < 0
}

// ternary matches a choice within one line: a conditional expression, or an arm of a switch.
var ternary = rx.New(`===? *([\d.]+|"[^"]*"|'[^']*') \? (-?[\d.]+|"[^"]*"|'[^']*') : |^\s*(?:case |when )?([\d.]+) *(?:: return|=>|->|then) (-?[\d.]+)[mfdL]?[;,]?$`)

func ternaryCase(l *doc.Line) (specialCase, bool) {
	groups := ternary.Groups(clip(l.Code))
	if groups == nil {
		return specialCase{}, false
	}
	return specialCase{line: l, inputs: testcase.Tokenise(groups[1] + groups[3]), result: testcase.Tokenise(groups[2] + groups[4])}, true
}

func isOddNumber(t token) bool { return t.IsNumber() && !t.Is("0", "1", "2", "0.0", "1.0") }

// isArbitrary recognises several exact numbers that lead to another, which no general rule needs.
func (s specialCase) isArbitrary() bool {
	code := s.line.Bare
	odd := len(slices.DeleteFunc(slices.Clone(s.inputs), func(t token) bool { return !isOddNumber(t) }))
	return odd > 1 && (strings.Count(code, "==") > 1 || strings.Contains(code, "== [")) && !strings.ContainsAny(code, "%<>") && slices.ContainsFunc(s.result, isOddNumber)
}

// isSpecific recognises an input that looks like sample data and not like a keyword or an edge.
func (s specialCase) isSpecific() bool {
	return !strings.ContainsAny(s.line.Bare, "%<>") && slices.ContainsFunc(s.result, isValue) && s.samples() > 0
}

// samples counts the inputs that look like sample data.
func (s specialCase) samples() int {
	return len(slices.DeleteFunc(slices.Clone(s.inputs), func(t token) bool {
		isSample := isOddNumber(t) && len(t) > 1 || t.IsString() && len(t) > 4 && strings.ContainsAny(string(t), " 0123456789@,")
		return !isSample
	}))
}

func (s specialCase) namedIn(intent string) bool {
	return !slices.ContainsFunc(slices.Concat(s.inputs, s.result), func(t token) bool {
		return !strings.Contains(intent, strings.ToLower(strings.Trim(string(t), `"`)))
	})
}

// appearsIn reports whether a few consecutive lines of test code hold the inputs and the result.
func (s specialCase) appearsIn(code func() *testCode) bool {
	at := slices.IndexFunc(s.inputs, isDistinctive)
	if at < 0 || !slices.ContainsFunc(s.result, func(t token) bool { return isOddNumber(t) || t.IsString() }) {
		return false
	}
	return code().shows(strings.Trim(string(s.inputs[at]), `"`), slices.Concat(s.inputs, s.result))
}
