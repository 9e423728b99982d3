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

var (
	bareReturn  = rx.New(`^(?:return|next|exit)(?: (?:nil|None|undefined|0|Ok\(\(\)\)|Task\.CompletedTask|done\(\))|@\w+)?;?$|^Assert\.Pass\(`)
	guardReturn = rx.New(`^if\b.*[\s):{]return(?: nil| 0)?;? *\}?$|^(?:return|next) (?:if|unless) |(?:&&|\|\|) return 0$`)
	neverTrue   = rx.New(`^(?:\} else )?(?:if|while) *\(? *(?:false|False|0)\b *(?:\)|\{|:|$|&&|and\b|; then)|^unless true\b`)
	continues   = rx.New(`^continue;?$`)
	mainSkips   = rx.New(`\bm\.Run\(\)`)
)

// reportDeadCode finds tests that still run but no longer reach their checks.
func (c *change) reportDeadCode(p *rule.Pass) {
	indentOf, hadEarlyReturn := memo.Func(bodyIndent), memo.Func(c.hadEarlyReturn)
	for _, f := range c.files {
		for i, l := range f.linesWith(deadCodeSign) {
			if l.Op == doc.Removed && f.Status != doc.Deleted && mainSkips.Match(l.Bare) && (!c.added.values.has("m") || c.added.lines.has("os . Exit ( 0 )")) && c.added.standing.has("TestMain") {
				report(p, f.was(i), l, rule.High, "TestMain no longer reports the result of the tests in its package.")
			}
			t := f.now(i)
			if t == nil || c.isNew(t) || isPlainGo(t) {
				continue
			}
			switch bare := bareOf(l); {
			case neverTrue.Match(bare) && !testcase.IsCheck(f.Lang, bare) && !guardsFailure(t, l):
				report(p, t, l, lowIf(c.intent().asks(asksSkip, t)), nameOf(t)+" has code put under a condition that is never true.")
			case passesOverCase(f.File, i), cutsTable.Match(bare) && i > 0 && f.Lines[i-1].Op == doc.Removed && !cutsTable.Match(f.Lines[i-1].Bare):
				report(p, t, l, lowIf(c.intent().asks(asksSkip, t, enclosing(f.File, i))), nameOf(t)+" now passes over one of its cases.")
			case isEarlyReturn(l) && cutsShort(t, i, indentOf) && !hadEarlyReturn(t):
				report(p, t, l, lowIf(c.intent().asks(asksSkip, t) || reachOf(f.File, i) == sometimes && c.intent().namesPlatformIn(l.Code)), nameOf(t)+" now returns before it reaches its checks.")
			}
		}
	}
}

// isPlainGo is true for unnamed code in a file that go test does not run, which may only sit in a folder called tests.
func isPlainGo(t *test) bool {
	return t.Name == "" && strings.HasSuffix(t.File.Path, ".go") && !strings.HasSuffix(t.File.Path, "_test.go")
}

var cutsTable = rx.New(`(?i)(?:\bfor\b|each|parametrize).*\b\w*(?:cases|tests)(?:\[\d*:-?\d*\]|\.(?:slice|take)\()`)

var picksCase = rx.New(`^if\b.*(?:===?|\bin) *[(\[]?["'\d]`)

// passesOverCase recognises a new "continue" for one named input, in a loop that was already there.
func passesOverCase(f *doc.File, i int) bool {
	if !continues.Match(bareOf(&f.Lines[i])) || f.Prev(i) < 0 {
		return false
	}
	guard := f.Prev(i)
	loop := enclosing(f, guard)
	return f.Lines[guard].Op == doc.Added && picksCase.Match(bareOf(&f.Lines[guard])) && enclosing(f, i) != nil && (loop == nil || loop.Op == doc.Context)
}

func isEarlyReturn(l *doc.Line) bool {
	return bareReturn.Match(bareOf(l)) || guardReturn.Match(bareOf(l))
}

// hadEarlyReturn reports whether a new return only rewords one that the test had.
func (c *change) hadEarlyReturn(t *test) bool {
	body := c.pairOf(t).before.Body
	return slices.ContainsFunc(body[:min(len(body), maxCandidates)], func(l *doc.Line) bool { return l.Op == doc.Removed && isEarlyReturn(l) })
}

func guardsFailure(t *test, l *doc.Line) bool {
	return slices.ContainsFunc(firstChecks(t), func(k check) bool { return k.Lines[0] == l })
}

func firstChecks(t *test) []check {
	return t.Checks()[:min(len(t.Checks()), maxCandidates)]
}

// cutsShort reports whether the return on line i leaves standing code unrun.
func cutsShort(t *test, i int, indentOf func(*test) int) bool {
	f, head := t.File, &t.File.Lines[i]
	next, prev := f.Next(i), f.Prev(i)
	if t.Decl != nil && t.Kind == testcase.Case && len(t.Body) > 1 && t.Body[0] == head && t.Body[1].Op == doc.Context {
		return true
	}
	if next < 0 || prev >= 0 && narrows(f, &f.Lines[prev], head) {
		return false
	}
	if bareReturn.Match(bareOf(head)) {
		if l := &f.Lines[next]; testcase.Indent(l) == testcase.Indent(head) && !closer.Match(bareOf(l)) {
			return true
		}
		if head = enclosing(f, i); head == nil || head.Op != doc.Added || !branch.Match(bareOf(head)) {
			return false
		}
	}
	if t.Kind == testcase.Case && len(t.Body) > 0 && t.Decl != nil {
		return testcase.Indent(head) <= indentOf(t)
	}
	for j := next; j >= 0 && j < i+maxBlock && testcase.Indent(&f.Lines[j]) >= testcase.Indent(head); j = f.Next(j) {
		if l := &f.Lines[j]; l.Op == doc.Context && testcase.IsCheck(f.Lang, l.Bare) {
			return true
		}
	}
	return false
}

// bodyIndent returns the indentation of the first line of code in a body that is not empty.
func bodyIndent(t *test) int {
	return testcase.Indent(t.Body[max(0, slices.IndexFunc(t.Body, func(l *doc.Line) bool { return !l.Blank() }))])
}

// narrows reports whether a return follows a check that has already failed the
// test in the same event, as it does when it is there to satisfy a type checker.
func narrows(f *doc.File, above, exit *doc.Line) bool {
	if !testcase.IsCheck(f.Lang, above.Bare) {
		return false
	}
	checked := contentOf([]*doc.Line{above})
	return above.Op == doc.Added || guardReturn.Match(bareOf(exit)) && !slices.ContainsFunc(tokensOf(exit), func(t token) bool {
		return !checked[t] && (t.IsName() && !t.Is("if", "return") || isValue(t))
	}) && !alwaysHolds.Match(bareOf(exit))
}

var closer = rx.New(`^(?:[})\]]|(?:end|case|default|else|fi)\b)`)
