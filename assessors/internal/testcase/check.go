package testcase

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A Check is an [Assertion] that has been found, and is read only on demand.
type Check struct {
	Lines []*doc.Line

	// Lines[0].Code[from:to] is where a call starts, or the condition of a guarded failure.
	from, to int
	form     form
	// cutOff is true when the lines end before the call does.
	cutOff    bool
	script    bool
	assertion *Assertion
}

// A form is how a check is written.
type form uint8

const (
	prefixCall form = iota
	// suffixCall comes after its subject, as x.should does.
	suffixCall
	guardedFailure
	bareFailure
)

// Tokens appends the tokens of the check's [Assertion].
func (c *Check) Tokens(buffer Tokens) Tokens {
	tokens, _ := c.tokens(buffer)
	return tokens
}

// tokens also returns where a subject that comes first ends.
func (c *Check) tokens(tokens Tokens) (all Tokens, subject int) {
	line := c.Lines[0].Code
	code := line[c.from:c.to]
	switch c.form {
	case bareFailure:
		return append(tokens, "fail"), 0
	case guardedFailure:
		return AppendTokens(tokens, strings.TrimRight(code, "{: \t")), 0
	case suffixCall:
		tokens = AppendTokens(tokens, strings.TrimSuffix(line[:c.from], "."))
	case prefixCall:
	}
	if len(c.Lines) > 1 {
		code = joinCode(code, c.Lines[1:])
	}
	return AppendTokens(tokens, code), len(tokens)
}

func joinCode(first string, rest []*doc.Line) string {
	joined := append(make([]byte, 0, 256), first...)
	for _, l := range rest {
		joined = append(append(joined, ' '), l.Code...)
	}
	return string(joined)
}

// Limits on one assertion, which keep the reading linear.
const (
	maxLines = 80
	maxLine  = 4000
)

// findChecks returns the checks in consecutive lines of one side.
func findChecks(lang doc.Lang, lines []*doc.Line) []Check {
	found := make([]Check, 0, 16)
	for i := 0; i < len(lines); i++ {
		bare := lines[i].Bare
		if len(bare) > maxLine || len(bare) < 4 {
			continue
		}
		signs := signsOf(bare)
		if signs&failureSign != 0 && failure.Match(bare) && (lang != doc.Shell || !shellCheck.Match(bare)) || lang == doc.Shell && shellFailure.Match(bare) {
			found = append(found, guarded(lines, i))
			continue
		}
		at, form := checkAt(lang, bare, signs)
		if at < 0 || notACheck.Match(bare) {
			continue
		}
		end, depth := statementEnd(lines, i, at)
		found = append(found, Check{
			Lines: lines[i:end], from: at, to: len(lines[i].Code), form: form,
			cutOff: end == len(lines) && depth > 0, script: lang == doc.JavaScript,
		})
		i = end - 1
	}
	return slices.Clone(found)
}

// statementEnd returns the index after the last line of the check that starts at
// lines[i].Bare[at], and the brackets left open. A block of further checks is not part of it.
func statementEnd(lines []*doc.Line, i, at int) (end, depth int) {
	depth, end = Depth(lines[i].Bare[at:]), i+1
	for last := strings.TrimSpace(lines[i].Bare); end < len(lines) && end < i+maxLines; end++ {
		next := strings.TrimSpace(lines[end].Bare)
		hanging := strings.HasSuffix(last, `\`) || strings.HasSuffix(last, ".") || strings.HasSuffix(last, ",") && depth == 0 && Indent(lines[end]) > Indent(lines[i])
		if depth <= 0 && !hanging && !strings.HasPrefix(next, ".") || len(next) > maxLine || depth <= 0 && chainCheck.Match(next) && chainCheck.Match(lines[i].Bare) {
			break
		}
		if at, _ := checkAt(doc.Unknown, next, signsOf(next)); at >= 0 && next[0] != '.' && !nestedMatcher.Match(next) {
			break
		}
		depth, last = depth+Depth(next), next
	}
	return end, depth
}

var nestedMatcher = rx.New(`\bexpect\.(any|not|\w+Containing|stringMatching|closeTo)`)

var guard = rx.New(`^\s*(?:\} else )?(?:el)?if[ (]`)

// guarded finds the "if" that leads to a call that fails the test.
func guarded(lines []*doc.Line, i int) Check {
	head := i
	if !guard.Match(lines[i].Bare) {
		for indent := Indent(lines[i]); head > max(0, i-8) && (lines[head].Blank() || Indent(lines[head]) >= indent); {
			head--
		}
	}
	l := lines[head]
	if len(l.Code) > maxLine || !guard.Match(l.Bare) {
		return Check{Lines: lines[i : i+1], form: bareFailure}
	}
	from := strings.Index(l.Bare, "if") + len("if")
	if head == i {
		to := failure.Index(l.Bare)[0]
		return Check{Lines: lines[i : i+1], form: guardedFailure, from: min(from, to), to: to}
	}
	return Check{Lines: []*doc.Line{l, lines[i]}, form: guardedFailure, from: from, to: len(l.Code)}
}
