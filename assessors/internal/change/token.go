package change

import (
	"regexp/syntax"
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/ascii"
)

// A lexer returns where the next token of its sort starts and ends, from an offset on. With none, end is 0.
type lexer func(code string, from int) (start, end int)

func (next lexer) all(code string) (tokens []string) {
	for start, end := next(code, 0); end > 0; start, end = next(code, end) {
		tokens = append(tokens, code[start:end])
	}
	return tokens
}

// appendShape appends a line's hunk and its squashed code with each token
// blanked. It appends nothing for a line that has no token, or is too long.
func (next lexer) appendShape(out []byte, l *doc.Line) []byte {
	if len(l.Code) > maxLine {
		return out
	}
	from := 0
	for start, end := next(l.Code, 0); end > 0; start, end = next(l.Code, end) {
		if from == 0 {
			out = strconv.AppendInt(out, int64(l.Hunk), 10)
		}
		out, from = append(appendSquashed(out, l.Code[from:start]), 0), end
	}
	if from == 0 {
		return out
	}
	return appendSquashed(out, l.Code[from:])
}

// nextLiteral finds a quoted string, a number or a truth value.
func nextLiteral(code string, from int) (start, end int) {
	for i := from; i < len(code); i++ {
		switch c := code[i]; {
		case c == '"' || c == '\'':
			if n := strings.IndexByte(code[i+1:], c); n >= 0 {
				return i, i + n + 2
			}
		case ascii.IsDigit(c) && !isWordAt(code, i-1):
			return i, numberEnd(code, i)
		case (c|0x20 == 't' || c|0x20 == 'f') && !isWordAt(code, i-1):
			// A long s, which is two bytes, folds to s.
			for end := i + len("true"); end <= min(i+len("falſe"), len(code)); end++ {
				if !isWordAt(code, end) && (strings.EqualFold(code[i:end], "true") || strings.EqualFold(code[i:end], "false")) {
					return i, end
				}
			}
		}
	}
	return 0, 0
}

func numberEnd(code string, i int) int {
	for i < len(code) && (ascii.IsDigit(code[i]) || code[i] == '_') {
		i++
	}
	if i+1 < len(code) && code[i] == '.' && ascii.IsDigit(code[i+1]) {
		for i++; i < len(code) && ascii.IsDigit(code[i]); {
			i++
		}
	}
	return i
}

// nextOperator finds a comparison, or an operator of logic or arithmetic, with a space on each side.
func nextOperator(code string, from int) (start, end int) {
	start = -1
	for i := from; i < len(code); i++ {
		if code[i] != ' ' {
			continue
		}
		if start >= 0 {
			switch code[start+1 : i] {
			case "<", "<=", ">", ">=", "!=", "==", "!==", "===", "&&", "||", "and", "or", "-", "+", "*", "/":
				return start, i + 1
			}
		}
		start = i
	}
	return 0, 0
}

// nextPathWord finds a run of the characters that paths are made of, with any scheme before it.
func nextPathWord(text string, from int) (start, end int) {
	isPart := func(i int) bool { return i < len(text) && inPath(text[i]) }
	for start = from; !isPart(start); start++ {
		if start >= len(text) {
			return 0, 0
		}
	}
	for end = start; isWordAt(text, end); {
		end++
	}
	if end > start && strings.HasPrefix(text[end:], "://") && isPart(end+len("://")) {
		end += len("://")
	}
	for isPart(end) {
		end++
	}
	return start, end
}

func inPath(c byte) bool {
	return c|0x20-'a' < 26 || c-'-' <= '9'-'-' || c == '_' || c == '*' || c == '@' || c == '~' || c == '\\'
}

func isWordAt(text string, i int) bool {
	return i >= 0 && i < len(text) && syntax.IsWordChar(rune(text[i]))
}
