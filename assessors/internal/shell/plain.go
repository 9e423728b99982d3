package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/edagent/ed-agent/assessors/internal/cursor"
)

// plainSigns mean nothing to the parser inside a word.
const plainSigns = "./:@%+,^~*-"

// plainWords returns the words of a script that is one command, with no more
// than simple quotes and variables. It returns nil for any other script.
func plainWords(script string) []string {
	c := cursor.Cursor(script)
	first := c.Word(plainSigns)
	switch first {
	case "declare", "local", "export", "readonly", "typeset", "nameref", "let", "elif":
		return nil
	}
	if syntax.IsKeyword(first) || c.Take("=") || script == "" || script[0] == ' ' {
		return nil
	}
	words := make([]string, 0, min(strings.Count(script, " ")+1, 16))
	for c = cursor.Cursor(script); c != ""; c = cursor.Cursor(strings.TrimLeft(string(c), " ")) {
		word, ok := plainWord(&c)
		if !ok {
			return nil
		}
		words = append(words, word)
	}
	return words
}

// plainWord takes a word and unquotes it.
func plainWord(c *cursor.Cursor) (word string, ok bool) {
	const mostParts = 8
	for range mostParts {
		word += c.Word(plainSigns + "=")
		switch {
		case *c == "" || (*c)[0] == ' ':
			return word, true
		case (*c)[0] == '"' || (*c)[0] == '\'':
			inside, rest, closed := strings.Cut(string((*c)[1:]), string((*c)[:1]))
			if !closed || !isPlainText(inside) {
				return "", false
			}
			word, *c = word+inside, cursor.Cursor(rest)
		default:
			variable := takeVariable(c)
			if variable == "" {
				return "", false
			}
			word += variable
		}
	}
	return "", false
}

// isPlainText reports whether text stands for itself between quotes of either kind.
func isPlainText(text string) bool {
	for c := cursor.Cursor(text); c != ""; {
		switch b := c[0]; {
		case b < ' ' || b > '~' || b == '\\' || b == '`':
			return false
		case b != '$':
			c = c[1:]
		case takeVariable(&c) == "":
			return false
		}
	}
	return true
}

// takeVariable takes $NAME or ${NAME}, and returns "" for anything else.
func takeVariable(c *cursor.Cursor) string {
	rest := *c
	if !rest.Take("$") {
		return ""
	}
	braced := rest.Take("{")
	if name := rest.Word(""); name == "" || name[0] <= '9' || braced && !rest.Take("}") {
		return ""
	}
	variable := (*c)[:len(*c)-len(rest)]
	*c = rest
	return string(variable)
}
