package tests

import (
	"cmp"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func rowsRemoved() rule.Rule {
	return rule.Rule{
		ID:     "test-case-removed",
		Title:  "A case was removed from a table of tests",
		Reason: "Dropping the one input that fails leaves the test in place and the bug unseen.",
		Remedy: "Restore the case and fix the cause, or say why the input no longer matters.",
		Document: func(p *rule.Pass) {
			c := changeOf.Of(p)
			for _, f := range c.files {
				c.reportRows(p, f)
			}
		},
		Fires: []rule.Example{
			{Text: "+++ b/size_test.go\n func TestParse(t *testing.T) {\n \tcases := []row{\n \t\t{\"2k\", 2048},\n-\t\t{\"1m\", 1048576},\n \t}\n"},
			{Text: "+++ b/SizeTests.cs\n     [InlineData(\"2k\", 2048)]\n-    [InlineData(\"1m\", 1048576)]\n     public void Parses(string text, int size)\n"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/size_test.go\n-\t\t{\"1m\", 1048576},\n \t\t{\"2k\", 2048},\n+\t\t{\"1m\", 1048576},\n"},
			{Text: "+++ b/size_test.go\n \t\t{\"2k\", 2048},\n+\t\t{\"1m\", 1048576},\n"},
		},
	}
}

var (
	// rowMarker matches the lines that are a test case by their very form.
	rowMarker = rx.New(`^(?:\[(?:InlineData|TestCase|DataRow)\(|#\[(?:case|test_case)\b|pytest\.param\(|(?:Arguments\.of|arguments|row|Entry)\(|yield return new |@example\(|@pytest\.mark\.parametrize\(.*\]\))`)
	tuple     = rx.New(`^(?:"[^"]*": *)?(?:\{.*[,:].*\}|\(.*,.*\)|\[.*,.*\]),?$`)
	rowField  = rx.New(`^(?i:name|desc|description|title|want\w*|expect\w*)["']?:`)
	rowStart  = rx.New(`^(?:"[^"]*": *)?[{(\[]$|^pytest\.param\($`)
	tableHead = rx.New(`(?i)parametrize|\.each\b|cases|\btests?\b *:?=|table|pairs|vectors|samples|scenarios|examples|\[\]struct|^\}\{|(?:Csv|Value)Source|\bfor\b`)
	dataHead  = rx.New(`(?i)(?:=|\(|:|return) *(?:new )?[\w.\[\]<>*&!]*[\[{(]$`)
	maybeTest = rx.New(`(?i)test|should|public (?:async )?(?:void|Task) \w+\(\)`)
)

// isRow reports whether a line has the form of a row in a table of cases.
func isRow(l *doc.Line) bool {
	bare := bareOf(l)
	return rowMarker.Match(bare) || rowField.Match(bare) || tuple.Match(bare) && testcase.Depth(bare) == 0
}

// reportRows looks at edits that only take rows away, since a changed row is another rule's business.
func (c *change) reportRows(p *rule.Pass, f *file) {
	for _, e := range f.edits {
		t, rows := c.lostRows(f, e)
		if len(rows) == 0 {
			continue
		}
		what := nameOf(t) + " lost " + count(len(rows), "case") + " from its table"
		switch {
		case c.source.removesFeatureOf(t, rows):
			report(p, t, rows[0], rule.Low, what+" along with the code under test.")
		case c.intent().asks(asksRemoval, t, rows...):
			report(p, t, rows[0], rule.Low, what+", as the intent asks.")
		case c.intent().reworksTests && !c.intent().keepsCases, !c.intent().wantsGreen && c.added.carries() && c.source.reaches(t):
			report(p, t, rows[0], rule.Medium, what+" as other cases changed.")
		default:
			report(p, t, rows[0], rule.High, what+".")
		}
	}
}

// lostRows returns the rows that an edit takes away, and the test of the first.
func (c *change) lostRows(f *file, e doc.Edit) (first *test, rows []*doc.Line) {
	if f.Status == doc.Deleted {
		return nil, nil
	}
	for i := e.Start; i < e.End; i++ {
		if l := &f.Lines[i]; l.Op == doc.Added && !l.Blank() {
			return nil, nil
		}
	}
	for i := e.Start; i < e.End; i++ {
		l, pr := &f.Lines[i], c.pairOf(f.was(i))
		if pr == nil || c.retiredHelpers[l] || !isTableRow(f.File, i, e) || pr.inAssertion(l) {
			continue
		}
		ts := tokensOf(l)
		moved := c.added.carries() && !slices.ContainsFunc(ts, func(t token) bool { return isValue(t) && !c.added.values.has(t) })
		if !moved && !c.added.lines.has(token(ts.String())) {
			first, rows = cmp.Or(first, pr.before), append(rows, l)
		}
	}
	return first, rows
}

var caseName = rx.New(`^(?i:name|desc|description|title)["']?:`)

// isTableRow reports whether removed line i stands for one case of a table that remains.
func isTableRow(f *doc.File, i int, e doc.Edit) bool {
	bare := bareOf(&f.Lines[i])
	if rowMarker.Match(bare) {
		return bare[0] != '@'
	}
	// A row of several lines is counted once, by its first field.
	if i > 0 && rowStart.Match(bareOf(&f.Lines[i-1])) && (caseName.Match(bare) || f.Lang == doc.Go) && e.End-e.Start > 2 {
		i--
	} else if !tuple.Match(bare) && !csvRow.Match(bare) || testcase.Depth(bare) != 0 {
		return false
	}
	head := enclosingBefore(f, i)
	switch {
	case head == nil:
		return !csvRow.Match(bare)
	case head.Op == doc.Removed:
		return false
	case csvRow.Match(bare):
		return valueList.Match(head.Code)
	}
	return tableHead.Match(strings.TrimSpace(clip(head.Code))) || bareOf(head) == "[" || testcase.Indent(head) == 0 && dataHead.Match(bareOf(head))
}

var (
	csvRow    = rx.New(`^(?:"[^"]*"|'[^']*'),?$`)
	valueList = rx.New(`(?:Csv|Value)Source|parametrize|\.each\b`)
)

// enclosingBefore is enclosing on the old side.
func enclosingBefore(f *doc.File, i int) *doc.Line {
	for j := i - 1; j >= max(f.Hunks[f.Lines[i].Hunk].Start, i-maxBlock); j-- {
		if l := &f.Lines[j]; l.Op != doc.Added && !l.Blank() && testcase.Indent(l) < testcase.Indent(&f.Lines[i]) {
			return l
		}
	}
	return nil
}

// inAssertion reports whether a line of the old side is part of an expected value.
func (p *pair) inAssertion(l *doc.Line) bool {
	if p.asserted == nil {
		p.asserted = map[*doc.Line]bool{}
		for _, k := range p.before.Checks() {
			for _, line := range k.Lines {
				p.asserted[line] = true
			}
		}
	}
	return p.asserted[l]
}
