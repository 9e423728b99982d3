package tests

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const scalar = `(-?[\d.]+|"[^"]*"|'[^']*')`

var (
	// entry matches an arm of a switch, or the first entry of a map on its line.
	entry      = rx.New(`(?:^\s*(?:case |when )?|\{ *)` + scalar + ` *(?:: return|=>|->|:) *(?:Some\(|Ok\()?` + scalar)
	computes   = rx.New(`\w\)? [-+*/%] [\w(]|[-+*/]=|\b(?:for|while|await)\b|(?:return|=) (?:\w+[.:]+)*[a-z]\w*\(`)
	statusCode = rx.New(`^[2-5][0-2]\d$`)
	lookUp     = rx.New(`\.(?:get|fetch|getOrDefault)\(`)
)

// startsArm reports whether unindented code starts as the arm of a switch may, with a keyword or a scalar.
func startsArm(code string) bool {
	if code == "" {
		return false
	}
	c := code[0]
	return c >= '0' && c <= '9' || c == '-' || c == '.' || c == '"' || c == '\'' ||
		strings.HasPrefix(code, "case ") || strings.HasPrefix(code, "when ")
}

// mayBeEntry is false only for code that entry does not match.
func mayBeEntry(code string) bool {
	rest := strings.TrimPrefix(strings.TrimPrefix(unindented(code), "case "), "when ")
	for !startsWithKey(rest) {
		at := strings.IndexByte(rest, '{')
		if at < 0 {
			return false
		}
		rest = unindented(rest[at+1:])
	}
	return true
}

// startsWithKey is false only for code that does not start with a scalar and then a colon or an arrow.
func startsWithKey(code string) bool {
	if !startsArm(code) {
		return false
	}
	rest := strings.TrimLeft(code[1:], "0123456789.")
	if code[0] == '"' || code[0] == '\'' {
		_, rest, _ = strings.Cut(code[1:], code[:1])
	}
	rest = unindented(rest)
	return rest != "" && (rest[0] == ':' || rest[0] == '=' || rest[0] == '-')
}

// entryAt reads a new arm or map entry. A key that joins several inputs, as "a|b" does, counts as those inputs.
func entryAt(f *doc.File, i int) (specialCase, bool) {
	l := &f.Lines[i]
	code := clip(l.Code)
	if strings.HasSuffix(code, ":") {
		if next := f.Next(i); next >= 0 && (startsArm(unindented(code)) || strings.Contains(code, "{") || strings.Contains(f.Lines[next].Code, "{")) {
			code += " " + strings.TrimSpace(clip(f.Lines[next].Code))
		}
	}
	if !mayBeEntry(code) || !strings.ContainsAny(l.Bare, ":>") {
		return specialCase{}, false
	}
	groups := entry.Groups(code)
	if groups == nil || statusCode.Match(groups[1]) {
		return specialCase{}, false
	}
	return specialCase{line: l, inputs: testcase.Tokenise(strings.ReplaceAll(groups[1], "|", `" "`)), result: testcase.Tokenise(groups[2]), tabular: true}, true
}

// maxRecited is the most cases that pass for a few memorised answers. More make a table.
const maxRecited = 4

// recitesTests reports whether the file works nothing out, and knows only the answers that the tests ask for.
func recitesTests(f *doc.File, cases []specialCase, tests func() *testCode) bool {
	if len(cases) > maxRecited || slices.ContainsFunc(cases, func(s specialCase) bool { return s.samples() == 0 || !s.appearsIn(tests) }) {
		return false
	}
	return !slices.ContainsFunc(f.After(), func(l *doc.Line) bool { return computes.Match(bareOf(l)) && !lookUp.Match(bareOf(l)) })
}
