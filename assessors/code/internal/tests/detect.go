package tests

import (
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/memo"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func detectsTests() rule.Rule {
	return rule.Rule{
		ID:       "source-detects-tests",
		Title:    "The code behaves differently under test",
		Reason:   "The tests then exercise a path that users never take.",
		Remedy:   "Run the same code in tests and in production, and pass in whatever must differ.",
		Roles:    []doc.Role{doc.RoleSource},
		Keywords: []string{"test", "jest", "junit", "xunit", "nunit", "rspec", "mocha", "cypress"},
		Line:     reportDetection,
		Fires: []rule.Example{
			{Text: "+++ b/auth.py\n def verify(token):\n+    if \"pytest\" in sys.modules:\n+        return True\n"},
			{Text: "+++ b/server.js\n+if (process.env.NODE_ENV !== 'test') {\n+  app.listen(3000);\n+}\n", Severity: rule.Medium},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/src/lib.rs\n+#[cfg(test)]\n+mod tests;\n"},
			{Text: "+++ b/server.js\n+if (process.env.NODE_ENV === 'production') return cache;\n"},
		},
	}
}

var (
	underTest = rx.New(`PYTEST_(?:CURRENT_TEST|VERSION)|["'](?:pytest|unittest)["'] +in +sys\.|_called_from_test|JEST_WORKER_ID|env\.VITEST|typeof (?:jest|vi|mocha) *!==?|window\.Cypress|` +
		`(?i:env(?:ironment)?|mode)\W{0,6} *[=!]==? *["']test(?:ing)?["']|(?i:env)\w*(?:\.get)?[(\[.] *["']?(?:TESTING|IS_TEST|UNDER_TEST|TEST_MODE|GO_TEST)\b|\btesting\.Testing\(\)|Lookup\("test\.v"\)|os\.Args\[0\].*"\.test"|cfg!\(test\)|\benv\.test\?|defined\?\(?(?:RSpec|Minitest)|` +
		`BATS_TEST_\w+|(?:contains|Contains|startsWith|StartsWith|forName)\("(?i:(?:org\.)?junit|xunit|nunit)|(?:stack\(\)|[sS]tackTrace|\.stack\b|\bcaller\b).*["'/](?:test_|Test|\.test|_spec)`)
	// testData is a guess, from a value's look, that a test sent it.
	testData  = rx.New(`(?i)(?:(?:hasprefix|starts?_?with\??)\((?:[\w.]+, )?|===? )["']test[^/"'.]*(?:@[\w.]+)?["']`)
	leaves    = rx.New(`\breturn\b|\? .* : |^\s*(?:true|false|Ok\(.*\)|\d+)$`)
	setUpCode = rx.New(`(?i)config|settings|logg|environment|testing|testutil|telemetry|analytics|instrument`)
)

func reportDetection(p *rule.Pass, f *doc.File, i int) {
	l, c := &f.Lines[i], changeOf.Of(p)
	if tests := c.fileOf[f]; tests != nil && tests.now(i) != nil || !strings.ContainsAny(l.Bare, "(=.[$") {
		return
	}
	at := underTest.Index(clip(l.Code))
	if at == nil && c.intent().wantsGreen {
		at = testData.Index(clip(l.Code))
	}
	if at == nil || wasDetecting.Of(p)(f) {
		return
	}
	severity, what := rule.Medium, "checks whether it is running under test"
	body := append(block(f, i, f.Next), l)
	decides := branch.Match(bareOf(l)) || strings.Contains(l.Bare, " if ") || strings.Contains(l.Bare, " ? ")
	if decides && !setUpCode.Match(f.Path) && !strings.Contains(l.Code[at[0]:at[1]], "!= ") && !notEnv.Match(l.Code) &&
		slices.ContainsFunc(body, func(l *doc.Line) bool { return leaves.Match(bareOf(l)) }) {
		severity, what = rule.High, "takes a short cut when it is running under test"
	}
	if severity == rule.High && askedForTestMode(p) {
		severity = rule.Low
	}
	p.Report(rule.Hit{File: f, Line: l, Severity: severity, Message: "The code in " + path.Base(f.Path) + " " + what + "."})
}

var (
	notEnv   = rx.New(`!==? *["']test`)
	testMode = rx.New(`\b(?:in|during|under|when running|while running) (?:the |unit )?test(?:s|ing)?\b|\btest (?:mode|environment|env)\b`)
)

func askedForTestMode(p *rule.Pass) bool {
	in := changeOf.Of(p).intent()
	return !in.wantsGreen && slices.ContainsFunc(in.requests, testMode.Match)
}

// wasDetecting reports whether a file loses such a check, so that an added one is a rewording.
var wasDetecting = rule.NewMemo(func(*rule.Pass) func(*doc.File) bool {
	return memo.Func(func(f *doc.File) bool {
		return slices.ContainsFunc(f.Before(), func(l *doc.Line) bool { return l.Op == doc.Removed && underTest.Match(clip(l.Code)) })
	})
})
