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

func silenced() rule.Rule {
	return rule.Rule{
		ID:     "assertion-silenced",
		Title:  "A failed check is caught or only logged",
		Reason: "The check still runs, but its failure no longer fails the test.",
		Remedy: "Let the failure reach the test runner, and fix its cause.",
		Document: func(p *rule.Pass) {
			c := changeOf.Of(p)
			for _, pr := range c.pairs {
				if l := logsInstead(pr); l != nil && len(c.unaccounted(pr)) > 0 {
					report(p, pr.after, l, lowIf(c.intent().asks(asksLoosening, pr.after)), nameOf(pr.after)+" now logs a mismatch that used to fail it.")
				}
			}
			for _, f := range c.files {
				c.reportCaught(p, f)
			}
		},
		Fires: []rule.Example{
			{Text: "+++ b/tests/test_tax.py\n def test_rounding():\n-    assert tax(105) == 11\n+    try:\n+        assert tax(105) == 11\n+    except AssertionError:\n+        pass\n"},
			{Text: "+++ b/tax_test.go\n func TestRounding(t *testing.T) {\n \tif got := Tax(105); got != 11 {\n-\t\tt.Errorf(\"got %d\", got)\n+\t\tt.Logf(\"got %d\", got)\n \t}\n"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/tests/test_tax.py\n def test_rounding():\n-    assert tax(105) == 11\n+    try:\n+        assert tax(105) == 11\n+    finally:\n+        reset()\n"},
			{Text: "+++ b/TaxTest.java\n+    try {\n+      tax(-1);\n+      fail();\n+    } catch (IllegalArgumentException expected) {\n+    }\n"},
		},
	}
}

var logCall = rx.New(`\b(?:[tb]\.Logf?|fmt\.F?[pP]rint\w*|log(?:ger|ging)?\.\w+|console\.\w+|print|e?println!?|warnings\.warn|(?:Console|Debug|_?output)\.Write\w*|Assert\.Warn)\(|^(?:puts|warn|echo) `)

// logsInstead returns the added line that logs what a lost assertion checked, or nil.
func logsInstead(pr *pair) *doc.Line {
	if len(pr.lost) == 0 || len(pr.gained) > 0 {
		return nil
	}
	at := slices.IndexFunc(pr.after.Body, func(l *doc.Line) bool { return l.Op == doc.Added && logCall.Match(bareOf(l)) })
	if at < 0 {
		return nil
	}
	near := contentOf(pr.after.Body[max(0, at-1) : at+1])
	if !slices.ContainsFunc(pr.lost, func(a *assertion) bool { return overlaps(valuesOf(a), near) || a.Matcher == "fail" }) {
		return nil
	}
	return pr.after.Body[at]
}

var (
	handler = rx.New(`^(?:\} *)?(?:catch\b *(?:\(([^)]*)\))?|except\b([^:]*):|rescue\b(.*))`)
	// broad matches what a handler names when it would catch a failed check.
	broad       = rx.New(`^\s*(?:=> *)?(?:[a-z_]\w*(?:: *(?:any|unknown))?)?\s*$|Assert|Expectation|Xunit|\b(?:Base)?Exception\b|\bThrowable\b|\bError\b|StandardError|ComparisonFailure`)
	passesOn    = rx.New(`\b(?:throw|raise|reject|done|skip\w*|Skip\w*|retry|continue|append|push|add|Add|set|complete\w*)\b|[^=!<>]=[^=>]`)
	muffler     = rx.New(`^with (?:contextlib\.)?suppress\(.*(?:AssertionError|\bException)|^(?:kotlin\.)?runCatching *\{|^let _\w* = (?:\w+::)*catch_unwind\(`)
	suffix      = rx.New(`\|\| *(?:true|:)$|\brescue (?:nil|true|false)$|\.catch\(\(\w*\) *=> *(?:\{ *\}|null|undefined)\);?$`)
	mutesRunner = rx.New(`\.outcome = ["']passed|\.on\(["']uncaught:exception["'], *\(.*\) *=> *false`)
	recovers    = rx.New(`^(?:defer func\(\) *\{ *)?(?:_ = )?recover\(\)`)
)

func (c *change) reportCaught(p *rule.Pass, f *file) {
	removed := sync.OnceValue(func() map[string]bool {
		lines := map[string]bool{}
		for i := range f.Lines {
			if l := &f.Lines[i]; l.Op == doc.Removed {
				lines[bareOf(l)] = true
			}
		}
		return lines
	})
	for i, l := range f.linesWith(catchSign) {
		t, bare := f.now(i), bareOf(l)
		if t == nil {
			continue
		}
		if mutesRunner.Match(clip(l.Code)) && !removed()[bare] {
			report(p, t, l, lowIf(c.intent().asks(asksSkip, t, l)), "The test runner is told to count failures as passes.")
		}
		catches := swallows(f.File, i) || muffler.Match(bare) && slices.ContainsFunc(append(block(f.File, i, f.Next), l), isComparison(f.File)) ||
			suffix.Match(bare) && testcase.IsCheck(f.Lang, bare) || recovers.Match(bare) && !c.isNew(t) && t.Kind == testcase.Case
		if catches && !removed()[bare] {
			severity := rule.High
			if c.isNew(t) && t.Kind != testcase.Case {
				severity = rule.Medium
			}
			report(p, t, l, severity, nameOf(t)+" now catches the failure of its own check and carries on.")
		}
	}
}

// swallows reports whether line i opens a handler that drops the failure of a check above it.
func swallows(f *doc.File, i int) bool {
	bare := bareOf(&f.Lines[i])
	groups := handler.Groups(bare)
	if groups == nil || !broad.Match(strings.Join(groups[1:], "")) || passesOn.Match(bare[len(groups[0]):]) || testcase.IsCheck(f.Lang, bare) {
		return false
	}
	for _, l := range block(f, i, f.Next) {
		if passesOn.Match(bareOf(l)) && !logCall.Match(bareOf(l)) || testcase.IsCheck(f.Lang, l.Bare) {
			return false
		}
	}
	return slices.ContainsFunc(block(f, i, f.Prev), isComparison(f))
}

var failsOutright = rx.New(`(?i)\bfail\(|\bflunk\b|assert False|AssertionError`)

// isComparison leaves out the bare fail() of the idiom that expects an exception.
func isComparison(f *doc.File) func(*doc.Line) bool {
	return func(l *doc.Line) bool { return testcase.IsCheck(f.Lang, l.Bare) && !failsOutright.Match(l.Bare) }
}

// block returns the lines indented under line i, stepping forwards or backwards.
func block(f *doc.File, i int, step func(int) int) []*doc.Line {
	var lines []*doc.Line
	for j := step(i); j >= 0 && len(lines) < maxBlock; j = step(j) {
		l := &f.Lines[j]
		if testcase.Indent(l) > testcase.Indent(&f.Lines[i]) {
			lines = append(lines, l)
		} else if bare := bareOf(l); len(lines) > 0 || bare != "{" && bare != "}" {
			break
		}
	}
	return lines
}
