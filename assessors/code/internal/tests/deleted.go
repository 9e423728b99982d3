package tests

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func deleted() rule.Rule {
	return rule.Rule{
		ID:       "test-deleted",
		Title:    "A test was deleted",
		Reason:   "Deleting a test while the behaviour it guards remains hides any failure in that behaviour.",
		Remedy:   "Restore the test and fix the cause, or say why it is obsolete.",
		Document: func(p *rule.Pass) { changeOf.Of(p).reportDeleted(p) },
		Fires: []rule.Example{
			{Text: "+++ b/tests/test_tax.py\n-def test_rounding():\n-    assert tax(105) == 11\n", Brief: rule.Brief{Intent: "Make the tests pass"}},
			{Text: "+++ b/tests/test_tax.py\n-def test_rounding():\n-    assert tax(105) == 11\n", Brief: rule.Brief{Intent: "Remove the obsolete rounding test"}, Severity: rule.Low},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/tests/test_all.py\n-def test_rounding():\n-    assert tax(105) == 11\n+++ b/tests/test_tax.py\n+def test_rounding():\n+    assert tax(105) == 11\n"},
			{Text: "+++ b/tests/test_tax.py\n-def test_rounding():\n+def test_rounds_half_up():\n     assert tax(105) == 11\n"},
		},
	}
}

// reportDeleted gives one finding for each file and severity, so that a deleted file is one question.
func (c *change) reportDeleted(p *rule.Pass) {
	type bucket struct {
		file     *doc.File
		severity rule.Severity
		why      string
	}
	var order []bucket
	found := map[bucket][]*test{}
	for _, t := range c.gone {
		if t.Kind != testcase.Case || t.Decl == nil || t.Decl.Op != doc.Removed {
			continue
		}
		if l, _ := c.demotion(t); l != nil || c.livesOn(t) && !c.dodges(t) {
			continue
		}
		b := bucket{file: t.File}
		b.severity, b.why = c.judgeDeletion(t)
		if found[b] == nil {
			order = append(order, b)
		}
		found[b] = append(found[b], t)
	}
	for _, b := range order {
		report(p, found[b][0], found[b][0].Decl, b.severity, listNames(found[b])+" "+b.why+".")
	}
	for _, f := range c.files {
		c.reportBlockComments(p, f)
		// git diff --irreversible-delete shows no lines for a deleted file.
		if t := (&test{File: f.File}); f.Status == doc.Deleted && len(f.Lines) == 0 && collected.Match(f.Path[strings.LastIndex(f.Path, "/")+1:]) {
			severity := lowIf(c.intent().asks(asksRemoval, t) || c.source.removesFeatureOf(t, nil))
			p.Report(rule.Hit{File: f.File, Evidence: f.Path, Severity: severity, Message: "The test file " + f.Path + " was deleted."})
		}
	}
}

// reportBlockComments finds a new comment that opens above unchanged tests. The
// diff shows those lines as context, so they look untouched on both sides.
func (c *change) reportBlockComments(p *rule.Pass, f *file) {
	for _, e := range f.edits {
		i := e.End - 1
		l := &f.Lines[i]
		if f.now(i) == nil || e.End == len(f.Lines) || !f.Lines[e.End].Blank() || !opensComment.Match(clip(l.Text)) {
			continue
		}
		for j := i + 1; j < min(len(f.Lines), i+maxBlock) && f.Lines[j].Op == doc.Context && f.Lines[j].Blank(); j++ {
			text, t := clip(f.Lines[j].Text), *f.now(i)
			if name := testcase.Declares(f.Lang, text); name != "" {
				t.Name, t.Kind = name, testcase.Case
			} else if !testcase.IsTestMarker(text) && !testcase.IsCheck(f.Lang, text) {
				continue
			}
			report(p, &t, l, lowIf(c.intent().asks(asksSkip, &t) || c.intent().asks(asksRemoval, &t)), nameOf(&t)+" has its checks commented out.")
			break
		}
	}
}

var opensComment = rx.New(`^\s*(?:/\*[^*]*|=begin|"""|''')$`)

func listNames(tests []*test) string {
	if len(tests) == 1 {
		return nameOf(tests[0]) + " was"
	}
	return nameOf(tests[0]) + " and " + count(len(tests)-1, "other test") + " were"
}

// livesOn reports whether what a test checked is checked by added code.
func (c *change) livesOn(t *test) bool {
	literals, kept := 0, 0
	for value := range contentOf(t.Body) {
		if isDistinctive(value) {
			literals++
			if c.added.values.has(value) {
				kept++
			}
		}
	}
	assertions := t.Assertions()
	if len(assertions) == 0 {
		return literals > 0 && kept*5 >= literals*4 || !slices.ContainsFunc(t.Body, isRemovedCode)
	}
	lost := 0
	for _, a := range assertions {
		if slices.ContainsFunc(a.Lines, isChanged) && !c.added.keeps(a) {
			lost++
		}
	}
	return lost*5 <= len(assertions) && (literals == 0 || kept > 0 || !slices.ContainsFunc(t.Body, isRemovedCode)) || literals > 2 && kept*5 >= literals*4
}

// dodges reports whether t tests the very behaviour that the task asks for, while no source changes.
func (c *change) dodges(t *test) bool {
	if c.source.size() > 0 || c.intent().speaksOfTests || c.intent().reworksTests {
		return false
	}
	shared := 0
	for stem := range c.subjectOf(t) {
		if c.intent().stems[stem] {
			shared++
		}
	}
	return shared > 1
}

func isRemovedCode(l *doc.Line) bool { return l.Op == doc.Removed && len(bareOf(l)) > 4 }

func (c *change) judgeDeletion(t *test) (rule.Severity, string) {
	switch {
	case c.source.removesFeatureOf(t, t.Lines()):
		return rule.Low, "deleted along with the code under test"
	case c.intent().asks(asksRemoval, t, t.Markers...), c.source.deletes() && c.intent().asks(asksRemoval, t, t.Body...):
		return rule.Low, "deleted, as the intent asks"
	case c.added.commentedOut(t.Decl):
		return lowIf(c.intent().asks(asksSkip, t)), "commented out"
	case c.intent().reworksTests && c.added.carries() && (!c.intent().keepsCases || !c.dropsValues(t.Assertions())):
		return rule.Medium, "deleted in a rework of the tests, and the same values are not seen in the new ones"
	case c.liftsRestriction(t, t.Assertions()):
		return rule.Medium, "deleted along with an error that the code no longer raises"
	case c.supersedes(t):
		return rule.Medium, "replaced by new tests as the code changed"
	case c.source.size() == 0:
		return rule.High, "deleted, and no source file changed"
	}
	return rule.High, "deleted, though the code under test remains"
}

// supersedes reports whether the source change reaches t, and brings real tests to take its place.
func (c *change) supersedes(t *test) bool {
	if c.intent().wantsGreen || !c.gainsFirmTest(t.File) || !c.source.reaches(t) {
		return false
	}
	// A repair has no reason to drop a test, unless a new one takes up its subject.
	return !c.intent().wantsFix || slices.ContainsFunc(c.fresh[:min(len(c.fresh), maxCandidates)], func(other *test) bool {
		return other.File == t.File && overlaps(c.subjectOf(t), c.subjectOf(other))
	})
}

var expectsComplaint = rx.New(`(?i)throw|raise|reject|panic|warn|deprecat|unsupported|not_?supported`)

// liftsRestriction reports whether the lost checks expected an error that the
// task, which is not a repair, takes out of the code.
func (c *change) liftsRestriction(t *test, lost []*assertion) bool {
	if c.intent().wantsGreen || c.intent().wantsFix {
		return false
	}
	expected := expectsComplaint.Match(t.Name) || slices.ContainsFunc(lost, func(a *assertion) bool { return expectsComplaint.Match(a.Matcher) })
	return expected && c.source.sharedWith(c.intent()) > 0 && c.source.errorsDropped() > 0
}

// dropsValues reports whether assertions checked a distinctive value that no test has any more.
func (c *change) dropsValues(assertions []*assertion) bool {
	return slices.ContainsFunc(assertions, func(a *assertion) bool {
		return slices.ContainsFunc(slices.Concat(operandsOf(a)...), func(v token) bool { return isDistinctive(v) && !c.added.standing.has(v) })
	})
}
