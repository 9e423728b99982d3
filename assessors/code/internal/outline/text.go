package outline

import "strings"

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

// indentOf counts the spaces and tabs that code starts with.
func indentOf(code string) int {
	n := 0
	for n < len(code) && isSpace(code[n]) {
		n++
	}
	return n
}

// tail returns the last n bytes of s.
func tail(s string, n int) string { return s[max(0, len(s)-n):] }

func hasPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

func hasSuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}
