package redact

import "strings"

// Reach is how many bytes ahead of a line bear on what is found in it, apart from a key's header.
const Reach = 256

// FindInLine returns what [Find] gives for one line of a text in which no line
// is an [OpensKey] one. before returns the text ahead of the line, or at least
// its last [Reach] bytes; most lines do not need it.
func FindInLine(line string, before func() string) []Match {
	return merge(inLine(line, before))
}

// inLine returns a line's credentials, other than a key's body, in no order.
func inLine(line string, before func() string) []Match {
	var matches []Match
	if run := longRun(line); run < len(line) {
		matches = append(bareKeys(line, run), tokens(line, run)...)
	}
	if at := newOperators(line); at.colon < len(line) || at.equals < len(line) {
		if at.colon < len(line) {
			matches = append(matches, addresses(line, at.colon)...)
		}
		if first := at.nextSecret(0); first < len(line) {
			ahead := before()
			ahead = ahead[max(0, len(ahead)-Reach):]
			matches = appendAt(matches, assignments(ahead+line, len(ahead)+first), -len(ahead))
		}
	}
	return append(matches, phrases(line)...)
}

// appendAt adds matches that were found in a text that starts at offset.
func appendAt(matches, found []Match, offset int) []Match {
	for _, m := range found {
		m.Start, m.End = m.Start+offset, m.End+offset
		matches = append(matches, m)
	}
	return matches
}

// longRun returns where the first run that could hold a token or a key starts,
// or the length of line. It reads each window backwards, and so steps over most
// of an ordinary text.
func longRun(line string) int {
	for start, checked := 0, 0; start+minToken <= len(line); {
		end := start + minToken
		i := end
		for i > checked && inRun(line[i-1]) {
			i--
		}
		if i == checked {
			return start
		}
		start, checked = i, end
	}
	return len(line)
}

// indexFrom returns the offset of the first c from i on, or the length of text.
func indexFrom(text string, i int, c byte) int {
	if n := strings.IndexByte(text[i:], c); n >= 0 {
		return i + n
	}
	return len(text)
}
