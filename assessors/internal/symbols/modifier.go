package symbols

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// afterModifiers is [rx.Pattern.Groups] for an anchored pattern that follows as
// many modifiers as it can. The whole match includes them.
func afterModifiers(pattern *rx.Pattern, code string) []string {
	return matchFrom(pattern, code, annotationEnd(code))
}

func matchFrom(pattern *rx.Pattern, code string, start int) []string {
	if n := modifierLength(code[start:]); n > 0 {
		if m := matchFrom(pattern, code, start+n); m != nil {
			return m
		}
	}
	m := pattern.Groups(code[start:])
	if m != nil {
		m[0] = code[:start+len(m[0])]
	}
	return m
}

// modifiersEnd returns the offset after the annotation and the modifiers that code starts with.
func modifiersEnd(code string) int {
	end := annotationEnd(code)
	for n := modifierLength(code[end:]); n > 0; n = modifierLength(code[end:]) {
		end += n
	}
	return end
}

func annotationEnd(code string) int {
	if c := cursor.Cursor(code); c.Take("@") && c.Word("") != "" && c.Take(" ") {
		return len(code) - len(c)
	}
	return 0
}

// modifierLength measures the modifier that code starts with, and the spaces after it. It is 0 for none.
func modifierLength(code string) int {
	end := 0
	for end < len(code) && code[end]-'a' < 26 {
		end++
	}
	word := code[:end]
	if strings.HasPrefix(code, "pub(") {
		end = strings.IndexByte(code, ')') + 1
	}
	if end == len(code) || code[end] != ' ' {
		return 0
	}
	switch word {
	case "export", "default", "declare", "public", "private", "fileprivate", "protected", "internal", "open", "static", "final", "abstract", "sealed",
		"partial", "async", "unsafe", "override", "virtual", "readonly", "data", "inline", "suspend", "synchronized", "extern", "const", "pub":
		return len(code) - len(strings.TrimLeft(code[end:], " "))
	}
	return 0
}
