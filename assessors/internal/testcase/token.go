package testcase

import (
	"github.com/edagent/ed-agent/internal/text/ascii"
	"strings"
)

// A Token is a word, literal or operator. A string has double quotes whatever
// it was written with, so that a change of quoting style changes no token.
type Token string

// Tokens is a run of code with its layout removed.
type Tokens []Token

// Tokenise splits code. It drops semicolons at the end and trailing commas.
func Tokenise(code string) Tokens {
	return AppendTokens(make(Tokens, 0, min(len(code)/3, 64)), code)
}

// AppendTokens appends the tokens that [Tokenise] gives.
func AppendTokens(tokens Tokens, code string) Tokens {
	first := len(tokens)
	// A kind of quote that once fails to close can close nowhere later.
	var unclosed uint64
	for i := 0; i < len(code); {
		c, end := code[i], i+1
		switch {
		case c <= ' ' || c == '\\':
			i++
			continue
		case isWord(c):
			end = wordEnd(code, i)
		case isQuote(c) && unclosed&(1<<(c%64)) == 0:
			if end = stringEnd(code, i); end > i+1 {
				tokens, i = append(tokens, stringToken(code[i:end])), end
				continue
			}
			unclosed |= 1 << (c % 64)
		case bracket(c) < 0 && len(tokens) > first && tokens[len(tokens)-1] == ",":
			tokens = tokens[:len(tokens)-1]
		case c == '=' || c == '!' || c == '<' || c == '>' || c == '&' || c == '|':
			end = operatorEnd(code, i)
		}
		tokens, i = append(tokens, Token(code[i:end])), end
	}
	for len(tokens) > first && (tokens[len(tokens)-1] == ";" || tokens[len(tokens)-1] == ",") {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}

func stringToken(quoted string) Token {
	inside := quoted[1 : len(quoted)-1]
	if strings.IndexByte(inside, '\\') >= 0 {
		inside = strings.ReplaceAll(strings.ReplaceAll(inside, `\'`, "'"), `\"`, `"`)
	} else if quoted[0] == '"' {
		return Token(quoted)
	}
	return Token(`"` + inside + `"`)
}

// stringEnd returns the offset after the string that opens at i, or i+1 if it does not close.
func stringEnd(code string, i int) int {
	quote := code[i]
	for end := i + 1; end < len(code); end++ {
		if code[end] == quote {
			return end + 1
		}
		if code[end] == '\\' && quote != '`' {
			end++
		}
	}
	return i + 1
}

// wordEnd returns the offset after the name or number that starts at i.
func wordEnd(code string, i int) int {
	end := i + 1
	for end < len(code) && isWord(code[end]) {
		end++
	}
	for ascii.IsDigit(code[i]) && end < len(code) && continuesNumber(code, end) {
		end++
	}
	return end
}

func operatorEnd(code string, i int) int {
	c, end := code[i], i+1
	for end < len(code) && (code[end] == '=' || code[end] == c && (c == '&' || c == '|') || c == '=' && (code[end] == '>' || code[end] == '~')) {
		end++
	}
	return end
}

func continuesNumber(code string, i int) bool {
	digitNext := i+1 < len(code) && ascii.IsDigit(code[i+1])
	return isWord(code[i]) || digitNext && (code[i] == '.' || code[i] == '-' && code[i-1]|0x20 == 'e')
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }
func isWord(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c >= 0x80 || ascii.IsDigit(c)
}

// IsString reports whether the token is a string literal.
func (t Token) IsString() bool { return len(t) > 1 && t[0] == '"' }

// IsNumber reports whether the token is a number.
func (t Token) IsNumber() bool { return ascii.IsDigit(t[0]) }

// IsLiteral reports whether the token is a string, a number, a truth value or null.
func (t Token) IsLiteral() bool {
	switch t {
	case "true", "false", "True", "False", "TRUE", "FALSE", "nil", "null", "None", "undefined":
		return true
	}
	return t.IsString() || t.IsNumber()
}

// IsName reports whether the token is an identifier or keyword.
func (t Token) IsName() bool { return isWord(t[0]) && !t.IsLiteral() }

// Is reports whether the token is one of texts.
func (t Token) Is(texts ...string) bool {
	for _, text := range texts {
		if string(t) == text {
			return true
		}
	}
	return false
}

// String joins the tokens with spaces.
func (ts Tokens) String() string {
	if len(ts) == 1 {
		return string(ts[0])
	}
	return string(ts.AppendTo(make([]byte, 0, 128)))
}

// AppendTo appends what [Tokens.String] gives.
func (ts Tokens) AppendTo(text []byte) []byte {
	for i, t := range ts {
		if i > 0 {
			text = append(text, ' ')
		}
		text = append(text, t...)
	}
	return text
}

// Find returns the index of the first of texts outside any bracket, or -1.
func (ts Tokens) Find(texts ...string) int {
	depth := 0
	for i, t := range ts {
		if depth == 0 && t.Is(texts...) {
			return i
		}
		depth += bracket(t[0])
	}
	return -1
}

// Split cuts the tokens at each of separators outside any bracket.
func (ts Tokens) Split(separators ...string) []Tokens {
	var parts []Tokens
	for len(ts) > 0 {
		at := ts.Find(separators...)
		if at < 0 {
			return append(parts, ts)
		}
		parts, ts = append(parts, ts[:at]), ts[at+1:]
	}
	return parts
}

// closing returns the index of the bracket that closes ts[open], or len(ts).
func (ts Tokens) closing(open int) int {
	depth := 0
	for i := open; i < len(ts); i++ {
		if depth += bracket(ts[i][0]); depth == 0 {
			return i
		}
	}
	return len(ts)
}

// IsConstant reports whether the tokens are a value written out: literals,
// named constants and constructors, with no variable.
func (ts Tokens) IsConstant() bool {
	for i, t := range ts {
		if !t.IsName() || t[0] >= 'A' && t[0] <= 'Z' || t.Is("new", "vec", "listOf", "asList", "of", "b", "r", "u", "string", "int", "byte", "approx") {
			continue
		}
		label := i+1 < len(ts) && ts[i+1].Is(":", "=")
		qualifier := i+2 < len(ts) && ts[i+1] == "." && t.Is("http", "status", "pytest", "time", "codes", "errno", "math")
		if symbol := i == 1 && ts[0] == ":"; !label && !qualifier && !symbol {
			return false
		}
	}
	return len(ts) > 0
}
