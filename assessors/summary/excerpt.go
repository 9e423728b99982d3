package summary

import (
	"bytes"
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/cursor"
)

// firstLines is where the first excerpt may end. Package doc judges a text's
// wrapping by that many lines, so a longer excerpt is read as the whole would be.
const firstLines = 2000

// firstStatements returns a summary's statements up to a number, and reads little more of it than they take.
func firstStatements(summary string, most int) []statement {
	for lines := firstLines; ; lines *= 8 {
		text, whole := excerpt(summary, lines)
		if all := statementsOf(text, most); whole || len(all) == most {
			return all
		}
	}
}

// excerpt returns the start of a summary, up to the first blank line after so
// many lines that is outside an HTML comment. Numbers and ticks become bullets,
// and a task that is not ticked is left out.
func excerpt(summary string, lines int) (text string, whole bool) {
	out := make([]byte, 0, min(len(summary), 64*firstLines))
	// Front matter counts only if it is closed, however far on.
	unbounded := strings.HasPrefix(summary, "---") || strings.HasPrefix(summary, "+++")
	inComment, written := false, 0
	for line := range strings.Lines(summary) {
		switch line = numbered.Replace(line, "$1- "); {
		case cursor.Unindented(line) == "":
			if lines <= 0 && !inComment && !unbounded {
				return string(out), false
			}
			out = append(out, line...)
			continue
		case unticked.Match(line):
			out = append(out[:written], line[len(strings.TrimSuffix(line, "\n")):]...)
		default:
			out = append(out, line...)
			if opens, closes := strings.LastIndex(line, "<!--"), strings.LastIndex(line, "-->"); opens >= 0 || closes >= 0 {
				inComment = opens >= 0 && closes < opens+len("<!--")
			}
		}
		lines -= bytes.Count(out[written:], []byte("\n"))
		written = len(out)
	}
	return string(out), true
}
