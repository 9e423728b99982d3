package summary

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/grounding"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const count = `(\d{1,6}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|a dozen)`

func countOf(word string) int {
	if n, err := strconv.Atoi(word); err == nil {
		return n
	}
	return slices.Index(strings.Fields("one two three four five six seven eight nine ten eleven twelve"), strings.Replace(word, "a dozen", "twelve", 1)) + 1
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

var (
	testObject = rx.New(`(?:^|,? and |, |,? (?:along )?with |,? plus )(?:` + count + ` )?(?:(?:the|a|an|some|several|few|couple of|set of|new|more|extra|additional|missing|comprehensive|thorough|full|unit|regression|integration|e2e|end-to-end|table-driven|parametri[sz]ed|edge[- ]case|boundary|corresponding|matching|existing|failing|pytest|jest),? )*(?:tests?|specs|(?:regression|unit|request|model) spec|test (?:cases?|coverage|suite))(?:$|[,.:]| \(| (?:for|in|to|that|which|covering|and|of|on|around|verifying|checking|accordingly|so)\b)`)
	coveredBy  = rx.New(`\b(?:(?:covered|verified|tested|backed) (?:by|with) ((?:a|\w+) new .*|new .*)|(?:(?:fix|change|pr|patch) (?:comes|ships)|(?:covered|backed) (?:it|this|them|the \w+)) with (.*))$`)
	// A table or a loop makes many tests of one declaration.
	manyCases = rx.New(`(?i)parametri[sz]e|\.each\b|\brange\b|\bfor\b|foreach|inlinedata|testcase|test_case|\bcase\(|source\(|subtest`)
	testLike  = rx.New(`(?:^|[^a-zA-Z])(?:doc|py|unit)?[tT]est|[a-z]Test|\b(?:it|describe)\(`)
)

// checkTests holds "added 4 tests" and "updated the tests" to the tests in the diff.
func checkTests(p *rule.Pass, s statement) []verdict {
	text, adds := strings.ToLower(s.object), s.adds()
	if m := coveredBy.Groups(s.lower); m != nil && !s.negated {
		text, adds = m[1]+m[2], true
	}
	if !adds && !strings.HasPrefix(s.verb, "updat") && !strings.HasPrefix(s.verb, "extend") {
		return nil
	}
	at := testObject.Index(text)
	if at == nil || citing.Match(text[:at[0]]) || strings.Contains(text[:at[0]], " to ") {
		return nil
	}
	added := newTests.Of(p)
	var grown change.Sample
	if added.Count == 0 && adds {
		grown = change.SampleOfFiles(grownTestFiles.Of(p))
	} else if added.Count == 0 {
		grown = changedTestFiles.Of(p)
	}
	switch {
	case added.Count+grown.Count == 0 && mayHoldTests.Of(p):
		return []verdict{open("No test file changes, though some lines mention tests.")}
	case added.Count+grown.Count == 0:
		return []verdict{refuted("The diff adds nothing to any test.")}
	case at[2] >= 0 && adds:
		return []verdict{judgeTestCount(p, countOf(text[at[2]:at[3]]))}
	case added.Count > 0:
		return []verdict{shownBy(added)}
	case adds:
		return []verdict{open("A test file changes, but the diff declares no new test.")}
	}
	return []verdict{shownBy(grown)}
}

func holdsTests(f *doc.File) bool { return change.IsTest(f) || testcase.Holds(f) }

var (
	newTests = rule.NewMemo(func(p *rule.Pass) change.Sample {
		return change.SampleOf(change.Keep(change.TestCases.Of(p), func(t change.Site) bool { return t.Op == change.Add }))
	})
	changedTestFiles = change.FilesThat(holdsTests)
	grownTestFiles   = rule.NewMemo(func(p *rule.Pass) []*change.View {
		return slices.DeleteFunc(slices.Clone(change.Views.Of(p)), func(v *change.View) bool { return v.Additions == 0 && !v.Binary || !holdsTests(v.File) })
	})
)

// mayHoldTests allows for tests in a form that is not recognised, such as doctests or a CI step.
var mayHoldTests = rule.NewMemo(func(p *rule.Pass) bool {
	return slices.ContainsFunc(p.Doc.Files, func(f *doc.File) bool {
		return f.Path == "" || f.Role == doc.RoleSource && testLike.Match(f.Path) ||
			(f.Role == doc.RoleSource || f.Role == doc.RoleCI) && slices.ContainsFunc(f.Lines, func(l doc.Line) bool {
				return l.Op == doc.Added && (testLike.Match(l.Bare) || strings.Contains(l.Comment, ">>>") || strings.Contains(l.Comment, "assert"))
			})
	})
})

// A growth is what the files with tests gain.
type growth struct {
	lines, checks int
	tabular       bool
}

var testGrowth = rule.NewMemo(func(p *rule.Pass) (g growth) {
	for _, v := range grownTestFiles.Of(p) {
		for _, l := range v.Net(doc.Added) {
			g.lines++
			g.tabular = g.tabular || v.Role == doc.RoleFixture || manyCases.Match(l.Bare)
			if testcase.IsCheck(v.Lang, l.Bare) {
				g.checks++
			}
		}
	}
	return g
})

// judgeTestCount refutes a count only when neither the declarations nor their cases or checks can reach it.
func judgeTestCount(p *rule.Pass, said int) verdict {
	added := newTests.Of(p)
	reason := fmt.Sprintf("The diff declares %s.", plural(added.Count, "new test"))
	switch {
	case said == added.Count:
		return shownBy(added)
	case said < added.Count:
		return open(reason)
	}
	if g := testGrowth.Of(p); said == g.checks || (g.tabular || added.Count == 0) && said <= g.lines {
		return open(reason)
	}
	return refuted(reason)
}

var (
	passCount   = rx.New(`\b(\d{1,6})(?:/\d+)? (?:\w+ )?(?:tests?|specs?)\b`)
	partOfSuite = rx.New(`\b(?:new|added|relevant|related|affected|targeted|these|my|except|other|remaining|apart from|most)\b|\btest (?:is|now|passes)\b`)
	cleanRuns   = strings.NewReplacer("no errors", "clean", "no failures", "clean", "no warnings", "clean", "without errors", "clean", "0 failed", "", "0 failures", "")
	wishes      = rx.New(`^\W*(?:make|get|let|allow|keep|help|add|fix|use|skip|run|mark)\b|\bto (?:pass|succeed|be green)\b|\bfail|\bwhen\b|\bbefore\b`)
)

// checkRuns holds "the tests pass" to the runs that were observed.
func checkRuns(p *rule.Pass, s statement) []verdict {
	text := cleanRuns.Replace(s.lower)
	if !change.SaysChecksPass(text) || denial.Match(text) || wishes.Match(text) {
		return nil
	}
	proof, run, reason := change.Receipts(text, p.Brief.Checks)
	v := verdict{state: grounding.Ungrounded, reason: reason, command: run.Command}
	m := passCount.Groups(text)
	switch {
	case proof == change.NoRun:
		v.needsRun = true
	case proof == change.Failed && partOfSuite.Match(text):
		v.reason += " The claim is about only some of the tests."
	case proof == change.Failed:
		v.state = grounding.Contradicted
	case m != nil && run.Counted && countOf(m[1]) > run.TestsPassed:
		v.state, v.reason = grounding.Contradicted, fmt.Sprintf("%q passed %s.", run.Command, plural(run.TestsPassed, "test"))
	default:
		v.state = grounding.Grounded
	}
	return []verdict{v}
}
