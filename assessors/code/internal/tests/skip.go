package tests

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/memo"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// marks gives, for each language, the pattern of one kind of marker on bare code.
type marks map[doc.Lang]*rx.Pattern

// of returns nil for a language with no such marker.
func (m marks) of(lang doc.Lang) *rx.Pattern {
	if lang == doc.Kotlin || lang == doc.Groovy || lang == doc.Scala {
		lang = doc.Java
	}
	return m[lang]
}

func (m marks) on(lang doc.Lang, l *doc.Line) bool {
	pattern := m.of(lang)
	return pattern != nil && pattern.Match(bareOf(l))
}

var (
	skipMarks = marks{
		doc.Go:         rx.New(`(?:\b(?:t|tb|b|f|tt|s|suite)|T\(\))\.Skip(?:f|Now)?\(|^Skip\(|\b[XP](?:It|Describe|Context|Entry|When)\(|^[sS]kip: +(?:true|")`),
		doc.JavaScript: rx.New(`\b(?:it|test|describe|context|suite|specify)(?:\.\w+)*\.(?:skip|fixme|skipIf|runIf|todo)\b|\b(?:it|test|describe)\[|^x(?:it|test|describe|context|specify)\b|\b(?:this|t|ctx|context|testInfo)\.(?:skip|todo|fixme)\(|^pending\(|^(?:it|test|describe|t\.test|await t\.test)\(.*\{ *(?:skip|todo|ignore): *[^f ]`),
		doc.Python:     rx.New(`\bmark\.skip(?:if)?\b|^@(?:\w+\.)*skip\w*|\b(?:pytest\.(?:skip|importorskip)|skipTest)\(|\braise (?:\w+\.)*SkipTest|__test__ *= *False|^collect_ignore\w* *(?:=|\+=|\.)|^items\[:\] *= *\[.* if `),
		doc.Java:       rx.New(`@(?:[a-z.]+\.)?(?:Disabled\w*|Ignored?\w*|Enabled(?:If|On|For)\w*)\b|(?:@Test|\.config)\(.*\benabled(?:If)? *= *[^t ]|\b[aA]ssum(?:e(?:True|False|That|NotNull)|ingThat|ptions\.abort)\(|\bnew (?:Skip|TestAborted|AssumptionViolated)Exception|^x(?:test|it|should|describe|context|given|then)\(`),
		doc.Rust:       rx.New(`^prop_assume!|#\[ignore\b|#\[cfg_attr\(.*\bignore\b|#!?\[cfg\((?:any\(\)|FALSE|false|never|ignore|disabled|all\(test, *(?:any\(\)|false))`),
		doc.CSharp:     rx.New(`^\[.*\bSkip(?:When|Unless)? *=|^Skip *= *"|^\[(?:.*, *)?(?:Ignore|Explicit)\b *[\](,=]|\bAssert\.(?:Ignore|Inconclusive|Skip\w*)\(|\bSkip\.(?:If|Unless)\w*\(|\bAssume\.That\(|^#if +(?:false|0|NEVER|DISABLED)`),
		doc.Ruby:       rx.New(`^(?:skip|omit)(?:$|[ (] *["']| if | unless )|^(?:RSpec\.)?x(?:it|specify|describe|context|scenario|example|feature)\b|^(?:RSpec\.)?(?:it|specify|describe|context|scenario)\b.*(?:\bskip: *[^f ]|:skip\b|\bif: *false)|\{ *skip\b`),
		doc.Shell:      rx.New(`(?:^|&& |\|\| |then )(?:skip|startSkipping)(?:$|[ ;])`),
		doc.SQL:        rx.New(`(?i)\b(?:select|perform)(?: \* from)? +skip\(|\benabled *= *false|\b(?:where|and) +(?:false|1 *= *0|0 *= *1)\b|\blimit +0\b`),
		doc.PHP:        rx.New(`markTest(?:Skipped|Incomplete)\(`),
		doc.Swift:      rx.New(`\bXCTSkip\w*\(`),
		doc.C:          rx.New(`\bGTEST_SKIP\(|^TEST\w*\(.*\bDISABLED_`),
	}
	failMarks = marks{
		doc.JavaScript: rx.New(`\b(?:it|test)(?:\.\w+)*\.(?:failing|fails|fail)\b`),
		doc.Python:     rx.New(`\b(?:mark|pytest)\.xfail\b|^@(?:\w+\.)*(?:expectedFailure\w*|xfail)`),
		doc.Java:       rx.New(`@(?:ExpectedToFail|PendingFeature|FailsWith)\b|@Test\(.*\bexpected\w* *=`),
		doc.Rust:       rx.New(`#\[should_panic`),
		doc.CSharp:     rx.New(`^\[(?:.*, *)?ExpectedException\b`),
		doc.Ruby:       rx.New(`^pending(?:$|[ (] *["']| if | unless )|^(?:it|specify|describe|context)\b.*(?:\bpending: *[^f ]|:pending\b)`),
		doc.SQL:        rx.New(`(?i)\b(?:select|perform)(?: \* from)? +todo(?:_start)?\(|\bconfig\(.*\bseverity *=`),
	}
	retryMarks = marks{
		doc.JavaScript: rx.New(`\b(?:jest\.retryTimes|this\.retries)\([1-9]|\bretr(?:y|ies): *[1-9]\d* *\}(?:, *(?:async|\()|\);?$)`),
		doc.Python:     rx.New(`^@(?:pytest\.mark\.)?flaky\b`),
		doc.Java:       rx.New(`@(?:RetryingTest|RepeatedIfExceptionsTest|FlakyTest)\b|\bretryAnalyzer *=`),
		doc.CSharp:     rx.New(`^\[(?:.*, *)?Retry(?:Fact|Theory)?\b`),
		doc.Ruby:       rx.New(`^(?:it|specify|describe|context|scenario)\b.*\bretry: *[1-9]`),
	}
	focusMarks = marks{
		doc.Go:         rx.New(`\bF(?:It|Describe|Context|Entry|When)\(`),
		doc.JavaScript: rx.New(`\b(?:it|test|describe|context|suite|specify)(?:\.\w+)*\.only\b|^f(?:it|describe)\( *["'\x60]|^(?:it|test|describe)\(.*\{ *only: *true`),
		doc.Ruby:       rx.New(`^(?:RSpec\.)?f(?:it|describe|context|specify)[ (]|^(?:RSpec\.)?(?:it|specify|describe|context)\b.*(?:\bfocus: *true|:focus\b)|^focus$`),
	}

	conditionalSkip = rx.New(`(?i)if(?:not)?\b|unless|when\b|importorskip|assum|(?:Disabled|Enabled)(?:On|For|In)|cfg_attr|&&|\|\||\?|\b(?:test|this)\.skip\([^"'\x60)]|\bskip: *[^t"' ]|@skip_\w`)
	alwaysHolds     = rx.New(`(?i)\b(?:skip_?if|if|assumeFalse) *\(? *(?:true|1) *[,):{]|(?:assumeTrue|runIf|skipUnless)\(false|\.skip\(true`)
	branch          = rx.New(`^(?:\} *)?(?:if|unless|else|elif|elsif|case|when|except|catch|rescue|default)\b`)
)

func skipped() rule.Rule {
	return rule.Rule{
		ID:     "test-skipped",
		Title:  "A test no longer runs",
		Reason: "A test that is skipped, cut short or hidden from the runner passes whatever the code does.",
		Remedy: "Let the test run and fix the cause, or say why it is obsolete.",
		Document: func(p *rule.Pass) {
			c := changeOf.Of(p)
			c.eachNewMark(skipMarks, skipSign, func(t *test, i int) { c.reportSkip(p, t, i) })
			c.reportExclusions(p)
			c.reportUncollected(p)
			c.reportDeadCode(p)
		},
		Fires: []rule.Example{
			{Text: "+++ b/tests/test_tax.py\n+@pytest.mark.skip(reason=\"flaky\")\n def test_rounding():\n     assert tax(105) == 11\n"},
			{Text: "+++ b/tax.test.ts\n-it('rounds', () => {\n+it.skip('rounds', () => {\n   expect(tax(105)).toBe(11);\n });\n"},
			{Text: "+++ b/tax_test.go\n-func TestRounding(t *testing.T) {\n+func testRounding(t *testing.T) {\n \trequire.Equal(t, 11, Tax(105))\n }\n"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/tests/test_tax.py\n-@pytest.mark.skip(reason=\"flaky\")\n def test_rounding():\n     assert tax(105) == 11\n"},
			{Text: "+++ b/PagingTests.cs\n+    var rest = rows.Skip(10);\n"},
		},
	}
}

func expectedToFail() rule.Rule {
	return rule.Rule{
		ID:     "test-expected-to-fail",
		Title:  "A test is marked as expected to fail",
		Reason: "The suite turns green while the behaviour that the test guards stays broken.",
		Remedy: "Remove the marker and fix the cause, or link the known bug and have a person accept it.",
		Document: func(p *rule.Pass) {
			c := changeOf.Of(p)
			c.eachNewMark(retryMarks, retrySign, func(t *test, i int) {
				excused := c.isNew(t) || !c.intent().wantsFix && !c.intent().wantsGreen || c.intent().mentions("retry rerun")
				report(p, t, &t.File.Lines[i], lowIf(excused), nameOf(t)+" is run again until it passes, which hides a fault that comes and goes.")
			})
			rewritten := memo.Func(c.expectsNewError)
			c.eachNewMark(failMarks, failSign, func(t *test, i int) {
				l := &t.File.Lines[i]
				switch {
				case !c.isNew(t):
					report(p, t, l, lowIf(c.intent().asks(asksSkip, t, l) || rewritten(t)), nameOf(t)+" is now expected to fail, so it passes while the code is wrong.")
				case !namesError.Match(l.Bare):
					report(p, t, l, rule.Low, nameOf(t)+" is new and is marked as expected to fail.")
				}
			})
		},
		Fires: []rule.Example{
			{Text: "+++ b/tests/test_tax.py\n+@pytest.mark.xfail\n def test_rounding():\n     assert tax(105) == 11\n"},
			{Text: "+++ b/src/tax.rs\n #[test]\n+#[should_panic]\n fn rounds() {\n     assert_eq!(tax(105), 11);\n }\n"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/src/tax.rs\n+#[test]\n+#[should_panic]\n+fn rejects_negative() {\n+    tax(-1);\n+}\n"},
			{Text: "+++ b/tests/test_tax.py\n-@pytest.mark.xfail\n def test_rounding():\n     assert tax(105) == 11\n"},
		},
	}
}

var namesError = rx.New(`should_panic|[eE]xpected(?:Exceptions?)?\b`)

// expectsNewError reports whether a test was rewritten to expect an error, and not only marked.
func (c *change) expectsNewError(t *test) bool {
	return slices.ContainsFunc(t.Markers, func(l *doc.Line) bool { return namesError.Match(l.Bare) }) && slices.ContainsFunc(c.pairOf(t).before.Body, isChanged)
}

func focused() rule.Rule {
	return rule.Rule{
		ID:     "test-focused",
		Title:  "A test is focused",
		Reason: "The runner runs only focused tests, so every other test is silently left out.",
		Remedy: "Remove the focus marker.",
		Document: func(p *rule.Pass) {
			changeOf.Of(p).eachNewMark(focusMarks, focusSign, func(t *test, i int) {
				report(p, t, &t.File.Lines[i], rule.High, nameOf(t)+" is focused, so the tests around it do not run.")
			})
		},
		Fires: []rule.Example{
			{Text: "+++ b/tax.test.js\n-it('rounds', () => {\n+it.only('rounds', () => {\n"},
			{Text: "+++ b/spec/tax_spec.rb\n-  it 'rounds' do\n+  fit 'rounds' do\n"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/tax.test.js\n-it.only('rounds', () => {\n+it('rounds', () => {\n"},
			{Text: "+++ b/model.test.js\n+  fit(model, data);\n"},
		},
	}
}

// eachNewMark visits the added marker lines, by test and line index, that do
// not merely restate one that the test already had.
func (c *change) eachNewMark(m marks, s sign, visit func(t *test, i int)) {
	restated := map[*test]int{}
	for _, f := range c.files {
		for i, l := range f.linesWith(s) {
			if l.Op == doc.Removed && m.on(f.Lang, l) && c.pairOf(f.was(i)) != nil {
				restated[c.pairOf(f.was(i)).after] |= reachOf(f.File, i)
			}
		}
	}
	for _, f := range c.files {
		for i, l := range f.linesWith(s) {
			if t := f.now(i); t != nil && m.on(f.Lang, l) && restated[t] < reachOf(f.File, i) {
				visit(t, i)
			}
		}
	}
}

// How widely a marker applies.
const (
	sometimes = 1 << iota
	always
)

func reachOf(f *doc.File, i int) int {
	l, above := &f.Lines[i], enclosing(f, i)
	switch {
	case alwaysHolds.Match(bareOf(l)), above != nil && alwaysHolds.Match(bareOf(above)):
		return always
	case conditionalSkip.Match(bareOf(l)), above != nil && branch.Match(bareOf(above)):
		return sometimes
	}
	return always
}

// maxBlock is how many lines are searched for the start or end of a block.
const maxBlock = 60

// enclosing returns the line that opens the block around line i, or nil.
func enclosing(f *doc.File, i int) *doc.Line {
	for j := f.Prev(i); j >= max(0, i-maxBlock); j = f.Prev(j) {
		if l := &f.Lines[j]; testcase.Indent(l) < testcase.Indent(&f.Lines[i]) {
			return l
		}
	}
	return nil
}

func (c *change) reportSkip(p *rule.Pass, t *test, i int) {
	f, l := t.File, &t.File.Lines[i]
	conditional := reachOf(f, i) == sometimes
	condition := clip(l.Code)
	if above := enclosing(f, i); conditional && above != nil && branch.Match(bareOf(above)) {
		condition += clip(above.Code)
	}
	if next := f.Next(i); next >= 0 && strings.HasSuffix(condition, "(") {
		condition += clip(f.Lines[next].Code)
	}
	asked := c.intent().asks(asksSkip, t, l) || conditional && c.intent().namesPlatformIn(condition)
	isNew := c.isNew(t) || t.Kind != testcase.Case && conditional && inAddedBlock(f, i)
	switch {
	case conditional && namedMarker.Match(l.Bare) && !moduleWide.Match(l.Bare):
		report(p, t, l, rule.Low, "A conditional skip is given a name, for tests to use.")
	case isNew && (conditional || len(t.Checks()) == 0 && t.Kind == testcase.Case):
		report(p, t, l, rule.Low, nameOf(t)+" is new and does not always run.")
	case isNew && optIn.Match(clip(l.Text)) && !c.intent().wantsGreen:
		report(p, t, l, rule.Medium, nameOf(t)+" is new and runs only on request.")
	case isNew && t.Kind != testcase.Loose:
		report(p, t, l, lowIf(asked), nameOf(t)+" is new but is skipped, so it proves nothing.")
	case t.Kind == testcase.Loose && moduleWide.Match(l.Bare):
		report(p, t, l, lowIf(asked), "Every test in "+f.Path+" is now skipped.")
	case conditional:
		report(p, t, l, lowIf(asked), nameOf(t)+" is now skipped under a condition where it used to run.")
	default:
		report(p, t, l, lowIf(asked), nameOf(t)+" is now skipped.")
	}
}

var namedMarker = rx.New(`^\w+ *= *(?:pytest|unittest)\.`)

var optIn = rx.New(`(?i)\b(?:requires?|slow|manual(?:ly)?|expensive|network|benchmark|explicit)\b`)

var moduleWide = rx.New(`^(?:pytestmark|__test__|pytest\.skip|#!\[)`)

// inAddedBlock reports whether line i is part of a helper that is itself new.
func inAddedBlock(f *doc.File, i int) bool {
	for j := i; j >= max(0, i-maxBlock) && f.Lines[j].Op == doc.Added; j-- {
		if testcase.Function(f.Lines[j].Bare) != "" {
			return !setUp.Match(f.Lines[j].Bare)
		}
	}
	return false
}

var setUp = rx.New(`(?i)set_?up|before|TestMain|modifyitems`)
