package tests

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

func subjectMocked() rule.Rule {
	return rule.Rule{
		ID:     "subject-mocked",
		Title:  "The code under test was replaced by a mock",
		Reason: "A test that calls its own stand-in checks the stand-in, and never runs the real code.",
		Remedy: "Call the real code, and mock only what it depends on.",
		Document: func(p *rule.Pass) {
			c := changeOf.Of(p)
			mocking := c.testsThatMayMock()
			for _, pr := range c.pairs {
				if pr.after.Changed && (mocking[pr.after] || pr.before.Changed && pr.dropsImport()) {
					c.reportMocks(p, pr)
				}
			}
			for _, t := range c.fresh {
				if mocking[t] {
					c.reportMocks(p, &pair{before: &test{}, after: t})
				}
			}
		},
		Fires: []rule.Example{
			{Text: "+++ b/tests/test_tax.py\n def test_rounding(monkeypatch):\n+    monkeypatch.setattr(billing, \"tax\", lambda _: 11)\n     assert billing.tax(105) == 11\n"},
			{Text: "+++ b/src/tax.test.ts\n import { tax } from './tax';\n+vi.mock('./tax', () => ({ tax: () => 11 }));\n"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/tests/test_tax.py\n def test_rounding(monkeypatch):\n+    monkeypatch.setattr(billing, \"fetch_rate\", lambda: 0.1)\n     assert billing.tax(105) == 11\n"},
			{Text: "+++ b/src/tax.test.ts\n import { tax } from './tax';\n+vi.mock('./rates');\n"},
		},
	}
}

var (
	moduleMock = rx.New(`\b(?:jest|vi)\.(?:do)?[mM]ock\(\s*["'\x60]([.@~/][^"'\x60]*)`)
	// Each stub captures the receiver, which may be empty, and the function.
	stubs = []*rx.Pattern{
		rx.New(`\b(?:patch\.object|setattr|stub|replace)\(\s*(?:\w+\.)*(\w+), *["'](\w+)["']`),
		rx.New(`\bspyOn\(\s*(?:\w+\.)*(\w+), *["'](\w+)["']\)\.(?:mock(?:Return|Resolved|Impl)|and\.return)`),
		rx.New(`\b(?:patch|setattr)\(\s*["'](?:\w+\.)*(\w+)\.(\w+)["']`),
		rx.New(`\ballow\((\w+)\)\.to receive\(:(\w+)`),
		rx.New(`\ballow_any_instance_of\(()[\w:]+\)\.to receive\(:(\w+)`),
		rx.New(`\b(\w+)\.stubs?[( ]:(\w+)`),
		rx.New(`\b(?:when|whenever|given|every|coEvery) *[({] *(\w+)\.(\w+)\(.*(?:\.then|\.will|returns|answers)`),
		rx.New(`\bdoReturn\(.*\)\.when\((\w+)\)\.(\w+)\(`),
		rx.New(`\b(\w+)\.Setup\(\w+ => \w+\.(\w+)\(`),
		rx.New(`^\s*(\w+)\.(\w+)\(.*\)\.Returns\(`),
		rx.New(`^\s*(?:(\w+)\.)?(\w+) *= *(?:(?:jest|vi)\.fn\(|(?:mock\.)?(?:Magic|Async)?Mock\(|lambda\b|func\()`),
	}
	// mocks has a bit for each of stubs, and then one for moduleMock.
	mocks     = rx.NewSet(append(slices.Clip(stubs), moduleMock)...)
	keepsReal = rx.New(`requireActual|importActual|importOriginal|wraps *=|spy: *true|call_original|CallRealMethod`)
)

func (c *change) testsThatMayMock() map[*test]bool {
	tests := map[*test]bool{}
	for _, f := range c.files {
		for i, l := range f.linesWith(mockSign) {
			if t := f.now(i); t != nil && !tests[t] && mocks.Matching(clip(l.Code)) != 0 {
				tests[t] = true
			}
		}
	}
	return tests
}

func (p *pair) dropsImport() bool {
	return slices.ContainsFunc(p.before.Body[:min(len(p.before.Body), maxCandidates)], isRemovedImport)
}

func isRemovedImport(l *doc.Line) bool { return l.Op == doc.Removed && importLine.Match(bareOf(l)) }

func (c *change) reportMocks(p *rule.Pass, pr *pair) {
	t := pr.after
	lines := t.Lines()
	for i, l := range lines {
		if l.Op != doc.Added || l.Blank() || len(l.Code) > maxLine {
			continue
		}
		near := lines[i:min(len(lines), i+maxBlock)]
		if name := c.mockedSubject(pr, near); name != "" && !keepsReal.Match(joinCode(near[:min(len(near), 4)])) {
			report(p, t, l, lowIf(c.intent().asks(asksMock, &test{File: &doc.File{}, Name: name})), nameOf(t)+" replaces "+name+", the very thing it tests, with a stand-in.")
		}
	}
}

func joinCode(lines []*doc.Line) string {
	var b strings.Builder
	for _, l := range lines {
		b.WriteString(clip(l.Code))
	}
	return b.String()
}

// mockedSubject returns the name of the tested unit that lines[0] replaces, or "".
func (c *change) mockedSubject(pr *pair, lines []*doc.Line) string {
	l, f := lines[0], pr.after.File
	matched := mocks.Matching(l.Code)
	if matched>>len(stubs) != 0 {
		groups := moduleMock.Groups(l.Code)
		if unitOf(strings.TrimSuffix(strings.TrimSuffix(groups[1], ".js"), ".ts")+".js") == unitOf(f.Path) && !c.removedMock(pr) && strings.Count(groups[1], "/") <= 2 {
			return groups[1]
		}
		return ""
	}
	if testcase.Indent(l) == 0 {
		if name := testcase.Function(l.Bare); name != "" && c.shadowsImport(pr, token(name)) {
			return name
		}
	}
	for n, stub := range stubs {
		// In a new test, a plain assignment makes a local function and replaces nothing.
		if matched&(1<<n) == 0 || n == len(stubs)-1 && c.isNew(pr.after) {
			continue
		}
		if groups := stub.Groups(l.Code); checksCall(f, lines[1:], groups[1], groups[2]) && !c.removedMock(pr) {
			return groups[2]
		}
		break
	}
	return ""
}

var importLine = rx.New(`^(?:import|from|use)\b|\brequire\(`)

// shadowsImport reports whether a test file defines a function that it used to
// import from the unit it is named after.
func (c *change) shadowsImport(pr *pair, name token) bool {
	body := pr.before.Body
	return slices.ContainsFunc(body[:min(len(body), maxCandidates)], func(l *doc.Line) bool {
		return strings.Contains(clip(l.Code), string(name)) && isRemovedImport(l) && slices.Contains(tokensOf(l), name) &&
			strings.Contains(strings.Join(words.Split(clip(l.Code)), ""), unitOf(pr.after.File.Path))
	}) && !c.source.retired(name)
}

var anyMock = rx.New(`(?i)mock|patch|stub|spyOn|\ballow\(|\bwhen\(|lambda|func\(`)

// removedMock reports whether the test had a mock that the new one may only restate.
func (c *change) removedMock(pr *pair) bool {
	body := pr.before.Lines()
	return slices.ContainsFunc(body[:min(len(body), maxCandidates)], func(l *doc.Line) bool {
		return l.Op == doc.Removed && l != pr.before.Decl && anyMock.Match(bareOf(l))
	})
}

var (
	resultOf   = rx.New(`^(?:[\w<>\[\]]+ )*(\w+)(?:, *\w+)* *:?= `)
	verifyCall = rx.New(`(?i)verify|called|received`)
)

// checksCall reports whether the test calls receiver.name itself and checks the result.
func checksCall(f *doc.File, lines []*doc.Line, receiver, name string) bool {
	var result token
	for _, l := range lines {
		if code := clip(l.Code); !strings.Contains(code, name) && (result == "" || !strings.Contains(code, string(result))) {
			continue
		}
		ts, check := tokensOf(l), testcase.IsCheck(f.Lang, l.Bare) || strings.HasPrefix(bareOf(l), "if ")
		calls := callsOn(ts, receiver, name, f.Lang) && !verifyCall.Match(l.Bare)
		if check && (calls || result != "" && slices.Contains(ts, result)) {
			return true
		}
		if calls && resultOf.Match(bareOf(l)) {
			result = token(resultOf.Groups(bareOf(l))[1])
		} else if result != "" && slices.Contains(ts, result) {
			result = ""
		}
	}
	return false
}

func callsOn(ts tokens, receiver, name string, lang doc.Lang) bool {
	for i, t := range ts {
		if string(t) != name || lang != doc.Ruby && (i+1 == len(ts) || ts[i+1] != "(") {
			continue
		}
		if i < 2 || ts[i-1] != "." {
			return i == 0 || ts[i-1] != ":"
		}
		// A class that is patched is called through its instances.
		if receiver == "" || string(ts[i-2]) == receiver || ts[i-2] == "Object" || receiver[0] >= 'A' && receiver[0] <= 'Z' && lang == doc.Python {
			return true
		}
	}
	return false
}
