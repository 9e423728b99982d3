package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Scanner steps through the words that [Split] gives, without copying them.
type Scanner struct {
	text       string
	start, end int
	// wide is true when the word is not all ASCII, and pair when it is two characters of Japanese or Chinese.
	wide, pair bool
}

// Scan returns a scanner that stands before the first word of text.
func Scan(text string) Scanner { return Scanner{text: text} }

// Word returns the current word as it is written.
func (s *Scanner) Word() string { return s.text[s.start:s.end] }

// Lower returns the current word in lower case.
func (s *Scanner) Lower() string { return strings.ToLower(s.Word()) }

// A class is the part that a character plays in a word.
type class uint8

const (
	separator class = iota
	lower
	// caseless is a digit, or a letter that is in neither case.
	caseless
	upper
	cjk
	// undecoded is a byte of a character beyond ASCII.
	undecoded
)

var classes = func() (table [256]class) {
	for c := range table {
		table[c] = undecoded
		if c < utf8.RuneSelf {
			table[c] = classOf(rune(c))
		}
	}
	return table
}()

func classOf(r rune) class {
	switch {
	case r > 0x2E80 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)):
		return cjk
	case unicode.IsLower(r):
		return lower
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLetter(r) || unicode.IsDigit(r):
		return caseless
	}
	return separator
}

// at returns the class and size of the character at an offset. The end of the text is a separator.
func (s *Scanner) at(i int) (class, int) {
	if i >= len(s.text) {
		return separator, 0
	}
	if c := classes[s.text[i]]; c != undecoded {
		return c, 1
	}
	r, size := utf8.DecodeRuneInString(s.text[i:])
	return classOf(r), size
}

// Next moves to the next word, and reports whether there is one.
func (s *Scanner) Next() bool {
	if s.pair && s.nextPair() {
		return true
	}
	for text, i := s.text, s.end; i < len(text); {
		c, size := classes[text[i]], 1
		if c == undecoded {
			c, size = s.at(i)
		}
		if c == separator {
			i += size
			continue
		}
		s.start, s.end, s.wide = i, i+size, size > 1
		if c == cjk {
			s.nextPair()
		} else {
			s.extend(c)
		}
		return true
	}
	return false
}

// skipTo moves on to the last ASCII separator before an offset, if that is ahead.
func (s *Scanner) skipTo(offset int) {
	for offset > s.end && classes[s.text[offset]] != separator {
		offset--
	}
	s.end = max(s.end, offset)
}

// nextPair moves to the last character read and the one after it, if that is Japanese or Chinese too.
func (s *Scanner) nextPair() bool {
	c, size := s.at(s.end)
	if s.pair = c == cjk; s.pair {
		_, last := utf8.DecodeLastRuneInString(s.text[:s.end])
		s.start, s.end = s.end-last, s.end+size
	}
	return s.pair
}

// extend reads the rest of a word whose first character is of the given class.
func (s *Scanner) extend(last class) {
	text, i := s.text, s.end
	for i < len(text) {
		c, size := classes[text[i]], 1
		if c == lower {
			last, i = c, i+1
			continue
		}
		if c == undecoded {
			c, size = s.at(i)
		}
		if c == separator || c == cjk || c == upper && (last != upper || s.goesOnInLowerCase(i+size)) {
			break
		}
		last, i, s.wide = c, i+size, s.wide || size > 1
	}
	s.end = i
}

// goesOnInLowerCase reports whether lower case starts at an offset, other than the plural s of "URLs".
func (s *Scanner) goesOnInLowerCase(i int) bool {
	if c, _ := s.at(i); c != lower {
		return false
	}
	after, _ := s.at(i + 1)
	return s.text[i] != 's' || after == lower
}
