// Package clause reads a sentence in English, Japanese or Chinese as a row of
// concepts, finds shapes in that row, and says whether the writer stands behind them.
package clause

import (
	"cmp"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/ascii"
	"github.com/edagent/ed-agent/internal/text/eight"
)

// A token is a Latin word, a number, or any other single character.
type token struct {
	text       string
	start, end int32
	quoted     bool
}

// A tokeniser splits text into tokens. Hyphens, slashes and underscores only
// separate, and "n't" becomes "not".
type tokeniser struct {
	// text has its ASCII letters in lower case.
	text   string
	at     int
	closer rune
}

func (z *tokeniser) done() bool { return z.at == len(z.text) }

// fill appends tokens until the text or their capacity runs out.
func (z *tokeniser) fill(tokens []token) []token {
	text, i := z.text, z.at
	for i < len(text) && len(tokens)+2 <= cap(tokens) {
		if text[i] == ' ' {
			if i++; i == len(text) {
				break
			}
		}
		start := i
		var word string
		switch c := text[i]; {
		case isWordByte(c) || opensDotfile(text, i):
			var contracted bool
			i, contracted = wordEnd(text, skipLetters(text, i+1))
			if word = text[start:i]; contracted || word == "cannot" || word == "dont" {
				var second string
				if word, second = uncontract(word); second != "" {
					tokens, word = append(tokens, token{word, int32(start), int32(i), z.closer != 0}), second
				}
			}
		default:
			if word, i = z.character(i); word == "" {
				continue
			}
		}
		tokens = append(tokens, token{word, int32(start), int32(i), z.closer != 0})
	}
	z.at = i
	return tokens
}

// character reads the one at i, which is no part of a word. Its token may be empty.
func (z *tokeniser) character(i int) (token string, end int) {
	text := z.text
	r, size := utf8.DecodeRuneInString(text[i:])
	end = i + size
	switch {
	case r == z.closer:
		z.closer = 0
	case z.closer == 0 && closerOf(text, i, r) != 0:
		z.closer = closerOf(text, i, r)
	case r == '-' && strings.HasPrefix(text[end:], " ") && strings.HasSuffix(text[:i], " "):
		token = "—"
	case isPunctuation(r):
		token = text[i:end]
	case isCommonHan(r) || unicode.IsLetter(r):
		token = cmp.Or(simplified()[r], text[i:end])
	}
	return token, end
}

func isPunctuation(r rune) bool {
	switch r {
	case ',', ';', ':', '%', '(', ')', '、', '。', '—', '|', '!', '=':
		return true
	}
	return false
}

func isCommonHan(r rune) bool { return r >= 0x4e00 && r <= 0x9fff }

func isWordByte(c byte) bool { return c-'a' < 26 || ascii.IsDigit(c) }

func opensDotfile(text string, i int) bool {
	return text[i] == '.' && i+1 < len(text) && isWordByte(text[i+1]) && (i == 0 || !isWordByte(text[i-1]))
}

// skipLetters passes over the letters from i on, eight at a time. It may stop short near the end of text.
func skipLetters(text string, i int) int {
	for ; i+8 <= len(text); i += 8 {
		if others := eight.Between(eight.Of(text[i:]), 'a', 'z') ^ eight.Tops; others != 0 {
			return i + bits.TrailingZeros64(others)/8
		}
	}
	return i
}

// wordEnd keeps apostrophes inside words and separators inside numbers.
func wordEnd(text string, i int) (end int, apostrophe bool) {
	for ; i < len(text); i++ {
		switch c := text[i]; {
		case isWordByte(c):
		case c == ' ' || i+1 == len(text):
			return i, apostrophe
		case c == '\'' && isWordByte(text[i+1]):
			apostrophe = true
		case c != ',' && c != '.' || !ascii.IsDigit(text[i-1]) || !ascii.IsDigit(text[i+1]):
			return i, apostrophe
		}
	}
	return i, apostrophe
}

// closerOf returns the mark that ends a quotation opening at i, or 0.
func closerOf(text string, i int, r rune) rune {
	switch r {
	case '"', '`':
		return r
	case '「', '『', '“':
		return r + 1
	case '\'':
		if i == 0 || text[i-1] == ' ' {
			return r
		}
	}
	return 0
}

func uncontract(word string) (first, second string) {
	switch word {
	case "cannot", "can't":
		return "can", "not"
	case "won't", "shan't":
		return "will", "not"
	case "dont":
		return "do", "not"
	}
	if stem, ok := strings.CutSuffix(word, "n't"); ok && stem != "" {
		return stem, "not"
	}
	stem, ending, _ := strings.Cut(word, "'")
	switch {
	case ending == "ll":
		return stem, "will"
	case ending == "re", ending == "s" && (stem == "it" || stem == "there" || stem == "that"):
		return stem, "is"
	}
	return stem, ""
}
