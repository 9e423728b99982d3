package classify

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Words are cut to this length in features, which joins most of their inflections.
const stemLength = 7

func stem(word string) string { return word[:min(len(word), stemLength)] }

// A word is a lower-case word without its plural, one Japanese or Chinese
// character, or "0" for any number.
type word struct {
	text string
	stem feature
	// phrases are those that can start with the word.
	phrases []phrase
}

// A token is a word at an offset.
type token struct {
	*word
	offset int
}

// A vocabulary holds the words of one agreement, by their spelling.
type vocabulary struct {
	cues    *cueSet
	lexicon *lexicon
	words   map[string]*word
}

// appendTokens appends the tokens of a text. Numbers in a row are one token.
func (v *vocabulary) appendTokens(tokens []token, lower string) []token {
	afterNumber := false
	for offset, spelling := range spellings(lower) {
		w := v.words[spelling]
		if w == nil {
			text := normalWord(spelling)
			w = &word{text, v.lexicon.number(stem(text)), v.cues.phrasesFrom(text)}
			v.words[spelling] = w
		}
		if w.text != "0" || !afterNumber {
			tokens = append(tokens, token{w, offset})
		}
		afterNumber = w.text == "0"
	}
	return tokens
}

// wordsOf is [vocabulary.appendTokens] for a caller that wants only the offsets and the words' texts.
func wordsOf(lower string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		last := ""
		for offset, spelling := range spellings(lower) {
			text := normalWord(spelling)
			if (text != "0" || last != "0") && !yield(offset, text) {
				return
			}
			last = text
		}
	}
}

// spellings yields each run of letters, and each other character that counts as a word, with its offset.
func spellings(lower string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at, end := 0, 0; at < len(lower); at = end {
			for end < len(lower) && lower[end]-'a' < 26 {
				end++
			}
			spelling := lower[at:end]
			if end == at {
				var size int
				spelling, size = signAt(lower[at:])
				end += size
			}
			if spelling != "" && !yield(at, spelling) {
				return
			}
			if end < len(lower) && lower[end] == ' ' {
				end++
			}
		}
	}
}

// signAt returns the word for the character that starts text, or "" for punctuation, and the bytes it takes.
func signAt(text string) (word string, size int) {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	// Filings put asterisks where a figure is withheld.
	case r >= '0' && r <= '9' || r == '*':
		return "0", size
	case r == '$' || r == '£' || r == '€':
		return "dollar", size
	case r == '%':
		return "percent", size
	case r >= 0x3041 && unicode.IsLetter(r):
		return text[:size], size
	}
	return "", size
}

func normalWord(word string) string {
	switch word {
	case "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twelve", "fourteen",
		"fifteen", "eighteen", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
		"hundred", "thousand", "million":
		return "0"
	case "licence", "licences":
		return "license"
	}
	if stem, plural := strings.CutSuffix(word, "ies"); plural && len(stem) > 2 {
		return stem + "y"
	}
	if len(word) > 3 && !strings.HasSuffix(word, "ss") {
		return strings.TrimSuffix(word, "s")
	}
	return word
}
