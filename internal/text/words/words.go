// Package words splits English text and identifiers into comparable words.
package words

import (
	"strings"

	"github.com/kljensen/snowball/english"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// Split returns the lower-case words of text. Identifiers break at underscores
// and changes of case, so "parseHTTPHeader" gives parse, http and header. A run
// of Japanese or Chinese gives its overlapping pairs of characters.
func Split(text string) []string {
	var out []string
	lower := rx.LowerASCII(text)
	for s := Scan(text); s.Next(); {
		if out == nil {
			out = make([]string, 0, min((len(text)-s.start)/6+1, 256))
		}
		word := lower[s.start:s.end]
		if s.wide {
			word = strings.ToLower(word)
		}
		out = append(out, word)
	}
	return out
}

// IsStop reports whether a lower-case word is too common to carry meaning.
func IsStop(word string) bool { return len(word) < 2 || english.IsStopWord(word) }

// Stems returns the stems of the meaningful words in text, in order.
func Stems(text string) []string {
	all := Split(text)
	stems := all[:0]
	for _, word := range all {
		if !IsStop(word) {
			stems = append(stems, Stem(word))
		}
	}
	return stems
}

// Set returns [Stems] as a set.
func Set(text string) map[string]bool {
	set := map[string]bool{}
	for _, stem := range Stems(text) {
		set[stem] = true
	}
	return set
}
