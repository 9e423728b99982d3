package injection

import "strings"

// nextName returns the bounds of the first identifier in code[from:]. They are equal if there is none.
func nextName(code string, from int) (start, end int) {
	for start = from; start < len(code) && !startsName(code[start]); {
		start++
	}
	for end = start; end < len(code) && (startsName(code[end]) || code[end]-'0' < 10); {
		end++
	}
	return start, end
}

func startsName(c byte) bool { return (c|0x20)-'a' < 26 || c == '_' }

// variablesIn returns the first few names in code that are not members or functions.
func variablesIn(code string) []string {
	var names []string
	for start, end := nextName(code, 0); start < end && len(names) < 3; start, end = nextName(code, end) {
		isMember := start > 0 && code[start-1] == '.'
		isApplied := end < len(code) && strings.IndexByte(`("'`, code[end]) >= 0
		if name := code[start:end]; !isMember && !isApplied && name != "new" && name != "await" {
			names = append(names, name)
		}
	}
	return names
}

// wordIn returns the offset of name as a whole word in code, or -1.
func wordIn(code, name string) int {
	if !strings.Contains(code, name) {
		return -1
	}
	for start, end := nextName(code, 0); start < end; start, end = nextName(code, end) {
		if code[start:end] == name {
			return start
		}
	}
	return -1
}
