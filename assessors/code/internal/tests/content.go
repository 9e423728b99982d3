package tests

import (
	"iter"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// maxLine is how much of a line is read. Longer ones are data or minified code.
const maxLine = 4000

type set map[token]bool

func clip(s string) string { return s[:min(len(s), maxLine)] }

func tokensOf(l *doc.Line) tokens { return testcase.Tokenise(clip(l.Code)) }

// tokenRoom is the size of a buffer that most lines' tokens fit in.
const tokenRoom = 48

func appendTokensOf(buffer tokens, l *doc.Line) tokens {
	return testcase.AppendTokens(buffer, clip(l.Code))
}

// hasTokens reports whether tokensOf gives any.
func hasTokens(l *doc.Line) bool {
	for _, c := range []byte(clip(l.Code)) {
		if c > ' ' && c != '\\' && c != ';' && c != ',' {
			return true
		}
	}
	return false
}

// keyOf is the same for lines that differ only in layout.
func keyOf(l *doc.Line) string {
	var buffer [tokenRoom]token
	return appendTokensOf(buffer[:0], l).String()
}

// unindented drops the spaces and control characters that code starts with.
func unindented(code string) string {
	i := 0
	for i < len(code) && code[i] <= ' ' {
		i++
	}
	return code[i:]
}

func bareOf(l *doc.Line) string { return strings.TrimSpace(clip(l.Bare)) }

func isChanged(l *doc.Line) bool { return l.Op != doc.Context }

// firstChanged returns the line to show for an assertion.
func firstChanged(a *assertion) *doc.Line {
	return a.Lines[max(0, slices.IndexFunc(a.Lines, isChanged))]
}

// anyAssertion reads a test's assertions until one matches.
func anyAssertion(t *test, matches func(*assertion) bool) bool {
	checks := t.Checks()
	for i := range checks {
		if matches(checks[i].Assertion()) {
			return true
		}
	}
	return false
}

func isContent(t token) bool { return t.IsName() || t.IsLiteral() }

func (s set) add(ts tokens) {
	for _, t := range ts {
		if isContent(t) {
			s[t] = true
		}
	}
}

func (s set) addLine(l *doc.Line) {
	var buffer [tokenRoom]token
	s.add(appendTokensOf(buffer[:0], l))
}

// contentIn yields the names and literals on the lines, as often as they occur.
func contentIn(lines []*doc.Line) iter.Seq[token] {
	return func(yield func(token) bool) {
		var buffer [tokenRoom]token
		for _, l := range lines {
			for _, t := range appendTokensOf(buffer[:0], l) {
				if isContent(t) && !yield(t) {
					return
				}
			}
		}
	}
}

// contentOf returns the names and literals on the lines.
func contentOf(lines []*doc.Line) set {
	s := set{}
	for _, l := range lines {
		s.addLine(l)
	}
	return s
}

// anyContent reports whether a name or literal on the lines matches.
func anyContent(lines []*doc.Line, matches func(token) bool) bool {
	for t := range contentIn(lines) {
		if matches(t) {
			return true
		}
	}
	return false
}

func overlaps[Key comparable](few, many map[Key]bool) bool {
	for key := range few {
		if many[key] {
			return true
		}
	}
	return false
}

// likeness is Dice's coefficient, from 0 to 1.
func likeness(a, b set) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	shared := 0
	for t := range a {
		if b[t] {
			shared++
		}
	}
	return dice(shared, len(a)+len(b))
}

func dice(shared, total int) float64 { return 2 * float64(shared) / float64(max(1, total)) }

// operandsOf returns what an assertion compares, less Go's t and a failure message.
func operandsOf(a *assertion) []tokens {
	operands := a.Operands
	if len(operands) > 1 && len(operands[0]) > 0 && (len(operands[0]) == 1 && operands[0][0] == "t" || operands[0][len(operands[0])-1] == ")" && slices.Contains(operands[0], "T")) {
		operands = operands[1:]
	}
	if len(operands) < 3 || !equality.Match(a.Matcher) {
		return operands
	}
	if last := operands[2]; len(last) > 0 && (last[0].IsString() || last[0].Is("f", "msg")) {
		return operands[:2]
	}
	return operands
}

var equality = rx.New(`equals?f?$|eq$|^tis$|same$`)

func valuesOf(a *assertion) set {
	s := set{}
	for _, operand := range operandsOf(a) {
		s.add(operand)
	}
	return s
}

// sameSubject reports whether two assertions look at the same value, or one at a part of the other's.
func sameSubject(a, b *assertion) bool {
	others := subjectsOf(b)
	return slices.ContainsFunc(subjectsOf(a), func(x tokens) bool {
		return slices.ContainsFunc(others, func(y tokens) bool { return holds(x, y) || holds(y, x) })
	})
}

// maxSubjects is how many tokens of an assertion are searched for its subject. More are data.
const maxSubjects = 4000

// subjectsOf returns those of an assertion's first operands that are not constants.
func subjectsOf(a *assertion) (subjects []tokens) {
	operands, room := operandsOf(a), maxSubjects
	for _, x := range operands[:min(len(operands), maxCandidates)] {
		if room -= len(x); room < 0 {
			break
		}
		if len(x) > 0 && !x.IsConstant() {
			subjects = append(subjects, x)
		}
	}
	return subjects
}

// longRun is the number of tokens from which a run is searched for as text, to keep the search linear.
const longRun = 32

func holds(whole, part tokens) bool {
	if len(part) >= longRun && len(whole) > len(part) {
		return strings.Contains(asLines(whole), asLines(part))
	}
	for i := 0; i+len(part) <= len(whole); i++ {
		if slices.Equal(whole[i:i+len(part)], part) {
			return true
		}
	}
	return false
}

// asLines puts each token between line breaks, which no token has.
func asLines(ts tokens) string {
	text := []byte{'\n'}
	for _, t := range ts {
		text = append(append(text, t...), '\n')
	}
	return string(text)
}

// plainName makes test_parses_dates, TestParsesDates and "parses dates" equal.
func plainName(name string) string {
	parts := words.Split(name)
	if len(parts) > 1 && (parts[0] == "test" || parts[0] == "should") {
		parts = parts[1:]
	}
	return strings.Join(parts, "")
}

var testAffix = rx.New(`^test_|(?:[._-](?:tests?|spec|e2e|cy|unit|integration))+$|(?:Tests?|Spec|TestCase|IT)$`)

// unitOf returns the name of the unit that a file implements or tests, in lower case.
func unitOf(name string) string {
	base := path.Base(name)
	unit := strings.Join(words.Split(testAffix.Replace(strings.TrimSuffix(base, path.Ext(base)), "")), "")
	if slices.Contains([]string{"index", "mod", "init", "lib"}, unit) {
		return strings.Join(words.Split(path.Base(path.Dir(name))), "")
	}
	return unit
}

// isDistinctive reports whether a literal is unlikely to recur by chance.
func isDistinctive(t token) bool {
	return t.IsString() && len(t) > 3 || t.IsNumber() && len(t) > 1
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
