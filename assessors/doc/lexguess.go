package doc

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// mayOpenAbove is false for a hunk that holds no delimiter of a multi-line form.
func (s *syntax) mayOpenAbove(lines []Line) bool {
	for i := range lines {
		if s.mayDelimit(lines[i].Text) {
			return true
		}
	}
	return false
}

func (s *syntax) mayDelimit(text string) bool {
	for _, c := range s.shared {
		if strings.IndexByte(text, c) >= 0 {
			return true
		}
	}
	return false
}

// guessOpening decides whether a bare hunk starts inside a comment or a string,
// from the first delimiter on one side of it. Lines marked skip are the other side.
func (s *syntax) guessOpening(lines []Line, skip Op) lexState {
	previous, first := "", true
	for i := range lines {
		text := strings.TrimSpace(lines[i].Text)
		if lines[i].Op == skip || text == "" {
			continue
		}
		for n, marked := 0, s.mayDelimit(text); marked && n < len(s.forms); n++ {
			f := &s.forms[n]
			if !f.multiline {
				continue
			}
			if f.open == "/*" && first && (text == "*" || strings.HasPrefix(text, "* ")) && allStarred(lines[i:], skip) {
				return lexState{form: f, comment: true}
			}
			var closes, sure bool
			if f.docstring && text == f.open {
				closes, sure = loneQuotesClose(previous, lines[i+1:], skip)
			}
			if !sure {
				closes, sure = f.closesFirst(text, previous)
			}
			if closes {
				return lexState{form: f, comment: f.comment || f.docstring && strings.HasSuffix(text, f.close)}
			}
			if sure {
				return lexState{}
			}
		}
		previous, first = text, false
	}
	return lexState{}
}

var pythonStatement = rx.New(`^(?:return$|pass$|(?:assert|def|class|with|import|raise) |@\w|[\w.]+(?:\(.*\)$|\($| = ))`)

// loneQuotesClose judges triple quotes alone on a line by the lines around them:
// a docstring's text starts right below its opening, and code follows its close.
func loneQuotesClose(previous string, rest []Line, skip Op) (closes, sure bool) {
	at := slices.IndexFunc(rest, func(l Line) bool { return l.Op != skip })
	if at < 0 {
		return false, pythonStatement.Match(previous)
	}
	next := strings.TrimSpace(rest[at].Text)
	codeFollows := next == "" || pythonStatement.Match(next)
	if previous == "" {
		return codeFollows, true
	}
	return false, !codeFollows && pythonStatement.Match(previous)
}

// allStarred tells the body of a block comment from a continued multiplication.
func allStarred(lines []Line, skip Op) bool {
	for i := range lines {
		text := strings.TrimSpace(lines[i].Text)
		if lines[i].Op == skip || text == "" {
			continue
		}
		if strings.Contains(text, "*/") || !strings.HasPrefix(text, "*") {
			return strings.Contains(text, "*/")
		}
	}
	return true
}

// closesFirst reports whether the line ends a form that no earlier line opened,
// and whether the line settles the question either way.
func (f *form) closesFirst(text, previous string) (closes, seen bool) {
	if f.open != f.close {
		open, end := strings.Index(text, f.open), strings.Index(text, f.close)
		if f.close == `"` || open >= 0 && (end < 0 || open < end) {
			return false, open >= 0
		}
		// A glob such as "**/x" in a string also holds a comment's close.
		closes = end >= 0 && (strings.HasSuffix(text, f.close) || !f.comment && strings.Trim(text[end+len(f.close):], " ,;)") == "")
		return closes, closes
	}
	count := strings.Count(text, f.open)
	if count == 0 || hasAnyPrefix(text, "//", "#") {
		return false, false
	}
	if count%2 == 0 {
		return false, len(f.open) > 1
	}
	before, after, _ := strings.Cut(text, f.open)
	before = strings.TrimSpace(before)
	if strings.Trim(after, " ,;)}]") != "" && !hasAnyPrefix(after, ",", ")") || hasAnySuffix(before, "'", `\`) {
		return false, true
	}
	if before == "" && after == "" {
		// Alone on its line, it opens a docstring only below a signature.
		return previous != "" && !hasAnySuffix(previous, ":", "(", "=", ",") && !strings.HasPrefix(previous, "#"), true
	}
	opens := after == "" && (hasAnySuffix(strings.TrimRight(before, "rfbu "), "=", "(", ",", ":", "+", "[", "{") ||
		strings.Trim(before, "rfbu") == "" || strings.HasSuffix(before, "return") || f.template && isWordByte(before[len(before)-1]))
	return !opens, true
}
