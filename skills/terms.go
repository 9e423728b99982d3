package skills

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/edagent/ed-agent/internal/text/words"
)

// A term is one unit of matching.
type term struct {
	// key is the form that is compared, and shown the words it came from.
	key, shown string
	kind       kind
}

type kind uint8

const (
	word kind = iota
	// A phrase is two words in a row.
	phrase
	// Japanese and Chinese have no spaces, so they match by overlapping pieces.
	hanPair
	hanSingle
	kanaPair
)

// kindWeights keep a long word that falls into many pieces from outweighing a short one.
var kindWeights = [...]float64{word: 1, phrase: 0.45, hanPair: 0.75, hanSingle: 0.4, kanaPair: 0.35}

type script uint8

const (
	separator script = iota
	alphabet
	han
	katakana
)

// scriptOf counts hiragana and Chinese particles as separators, since they carry grammar and not subject.
func scriptOf(r rune) script {
	switch {
	case r < 0x2E80:
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '\'' || r == '’' {
			return alphabet
		}
	case r == 'ー' || unicode.Is(unicode.Katakana, r):
		return katakana
	case unicode.Is(unicode.Han, r) && !strings.ContainsRune("的了吗嗎呢吧啊我你他她们們这這那是在很太都也就把被么麼怎什该該想要帮幫请請私何", r):
		return han
	}
	return separator
}

// termsOf returns the meaningful terms of text, in order.
func termsOf(text string) []term { return appendTerms(nil, text) }

func appendTerms(terms []term, text string) []term {
	// last is the word before, while it may yet join into a compound, and kept the count of terms without it.
	last, kept := "", 0
	for text = fold(text); text != ""; {
		current, end := runOf(text)
		switch piece := text[:end]; current {
		case alphabet:
			r := readingOf(piece)
			shown := withoutApostrophe(piece)
			if joined, ok := compound(last, piece, r.heads); ok {
				terms, r, shown, last = terms[:kept], readingOf(joined), last+" "+piece, ""
			} else if last, kept = shown, len(terms); shown != piece {
				r = readingOf(shown)
			}
			if !r.filler {
				terms = append(terms, term{r.key, shown, word})
			}
		case han, katakana:
			terms, last = appendPieces(terms, piece, current), ""
		case separator:
		}
		text = text[end:]
	}
	return terms
}

// runOf returns the script that text starts in, and how far it goes on.
func runOf(text string) (s script, end int) {
	for i, r := range text {
		next := alphabet
		if r < 'a' || r > 'z' {
			next = scriptOf(r)
		}
		if i > 0 && next != s {
			return s, i
		}
		s = next
	}
	return s, len(text)
}

// fold removes the differences of case and character width.
func fold(text string) string { return strings.ToLower(norm.NFKC.String(text)) }

// withoutApostrophe gives the noun of a possessive, and nothing for a negated auxiliary.
func withoutApostrophe(w string) string {
	if !strings.Contains(w, "'") && !strings.Contains(w, "’") {
		return w
	}
	w = strings.Trim(w, "'’")
	if i := strings.IndexAny(w, "'’"); i >= 0 {
		if strings.HasSuffix(w, "t") {
			return ""
		}
		return w[:i]
	}
	return w
}

func isFiller(w string) bool {
	return w != "down" && words.IsStop(w) || lexicon().filler[w] || len(w) < 3 && w[0] <= '9'
}

func appendPieces(terms []term, run string, s script) []term {
	shown := []rune(run)
	keys := []rune(simplify(run))
	for i := range keys {
		if s == han {
			terms = append(terms, term{string(keys[i]), string(shown[i]), hanSingle})
		}
		switch {
		case i == 0:
		case s == han:
			terms = append(terms, term{string(keys[i-1 : i+1]), string(shown[i-1 : i+1]), hanPair})
		default:
			terms = append(terms, term{string(keys[i-1 : i+1]), run, kanaPair})
		}
	}
	return terms
}

// phrasesOf pairs each word with the next. A pair's key ignores their order, so
// that "slow query" matches "the query is slow".
func phrasesOf(terms []term) []term {
	var phrases []term
	for i := 1; i < len(terms); i++ {
		if a, b := terms[i-1], terms[i]; a.kind == word && b.kind == word {
			phrases = append(phrases, term{phraseKey(a, b), a.shown + " " + b.shown, phrase})
		}
	}
	return phrases
}

func phraseKey(a, b term) string { return min(a.key, b.key) + " " + max(a.key, b.key) }
