package ironlaw

import "strings"

// A shownString is a string or an element's text: code[start:end], with its delimiters.
type shownString struct {
	start, end int
	inside     string
}

// stringsOf returns those of one line of code that are not empty.
func stringsOf(code string) []shownString {
	var found []shownString
	// A quote that is never closed leaves every later one of its kind unclosed too.
	openers := "\"'`>"
	for i := 0; ; i++ {
		skipped := strings.IndexAny(code[i:], openers)
		if skipped < 0 {
			return found
		}
		i += skipped
		opener, end := code[i], closerAfter(code, i)
		switch {
		case opener != '>' && end == len(code):
			openers = strings.Replace(openers, string(opener), "", 1)
		case end == i+1, opener == '>' && end < len(code) && code[end] != '<':
		default:
			found = append(found, shownString{i, min(end+1, len(code)), code[i+1 : end]})
			i = min(end, len(code)-1)
		}
	}
}

// closerAfter returns where the text that opens at i stops, or the length of code.
func closerAfter(code string, i int) int {
	opener := code[i]
	for i++; i < len(code); i++ {
		switch c := code[i]; {
		case c == opener, opener == '>' && (c == '<' || c == '{' || c == '}'):
			return i
		case c == '\\' && (opener == '"' || opener == '\''):
			i++
		}
	}
	return len(code)
}

func withoutStrings(code string) string {
	var rest strings.Builder
	from := 0
	for _, s := range stringsOf(code) {
		rest.WriteString(code[from:s.start])
		from = s.end
	}
	return rest.String() + code[from:]
}
