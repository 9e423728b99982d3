package quantity

import (
	"strings"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/ascii"
)

// A scanner reads one text, with its ASCII letters taken as lower case. Its
// methods take an offset and return the offset after what they read.
type scanner struct{ text string }

func isLetter(c byte) bool { return c-'a' <= 'z'-'a' }

func (s *scanner) at(i int) byte {
	if i < 0 || i >= len(s.text) {
		return 0
	}
	return ascii.Lower(s.text[i])
}

// inWord reports whether a Latin letter, accented or not, or a digit stands at i.
func (s *scanner) inWord(i int) bool {
	c := s.at(i)
	return isLetter(c) || ascii.IsDigit(c) || c == '_' || c >= 0xC3 && c <= 0xC5 && !s.has(i, "×")
}

// has reports whether a lower-case string starts at i.
func (s *scanner) has(i int, prefix string) bool {
	if i+len(prefix) > len(s.text) {
		return false
	}
	for k := range len(prefix) {
		if ascii.Lower(s.text[i+k]) != prefix[k] {
			return false
		}
	}
	return true
}

// follows reports whether a lower-case string ends at i.
func (s *scanner) follows(i int, suffix string) bool {
	return i >= len(suffix) && s.has(i-len(suffix), suffix)
}

// skip passes one character, or one word with the digits that hang on it, as in "v2.3" and "COVID-19".
func (s *scanner) skip(i int) int {
	if !s.inWord(i) {
		_, size := utf8.DecodeRuneInString(s.text[i:])
		return i + size
	}
	for s.inWord(i) || s.joinsDigits(i) {
		_, size := utf8.DecodeRuneInString(s.text[i:])
		i = s.letters(i + size)
	}
	return i
}

// letters passes ASCII letters.
func (s *scanner) letters(i int) int {
	for i < len(s.text) && isLetter(s.text[i]|0x20) {
		i++
	}
	return i
}

func (s *scanner) joinsDigits(i int) bool {
	if !ascii.IsDigit(s.at(i + 1)) {
		return false
	}
	before := s.text[i-1]
	return s.at(i) == '.' && ascii.IsDigit(before) || s.at(i) == '-' && before >= 'A' && before <= 'Z'
}

// word returns the run of ASCII letters at i, in lower case.
func (s *scanner) word(i int) (string, int) {
	end := s.letters(i)
	if end == i || s.inWord(end) {
		return "", i
	}
	return strings.ToLower(s.text[i:end]), end
}

// space passes one space, if there is one.
func (s *scanner) space(i int) int {
	if s.at(i) == ' ' {
		return i + 1
	}
	return i
}

// gap passes one space or hyphen, if there is one.
func (s *scanner) gap(i int) int {
	switch {
	case s.at(i) == ' ' || s.at(i) == '-' || s.at(i) == '\n':
		return i + 1
	case s.has(i, "\u00a0"):
		return i + len("\u00a0")
	}
	return i
}

// oneOf passes the first of the options that stands at i.
func (s *scanner) oneOf(i int, options ...string) (int, bool) {
	first := s.at(i)
	for _, option := range options {
		if option[0] == first && s.has(i, option) {
			return i + len(option), true
		}
	}
	return i, false
}
