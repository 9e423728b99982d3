package outline

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

func isVisible(c byte) bool { return c > ' ' && c <= '~' }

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
