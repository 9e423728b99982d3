package learned

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/search"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

var (
	// lightWord matches words that a breach need not repeat.
	lightWord = rx.New(`^(?:never|ever|always|must|avoid|stop|please|don|dont|us(?:e[sd]?|ing)|put|add|make|write|include|leave|keep|say|mention|claim|promise|let|again|anything|anywhere|directly|code|would|shall)$`)
	condition = rx.New(`(?i)\b(?:without|unless|until|except|before)\b(.*)`)
	token     = rx.New(`[\pL\pN]+`)
)

// contentWords returns the distinct words of text that carry its meaning.
func contentWords(text string) []string {
	var kept []string
	seen := map[string]bool{}
	for _, word := range words.Split(text) {
		if stem := stemOf(word); !words.IsStop(word) && !lightWord.Match(word) && !seen[stem] {
			kept, seen[stem] = append(kept, word), true
		}
	}
	return kept
}

// stemOf also joins a doer to its deed, so that logger.info(password) logs a password.
func stemOf(word string) string {
	if len(word) > 5 && strings.HasSuffix(word, "er") {
		word = strings.TrimSuffix(word, "er") + "ing"
	}
	return words.Stem(word)
}

func stemsOf(list []string) []string {
	stems := make([]string, len(list))
	for i, word := range list {
		stems[i] = stemOf(word)
	}
	return stems
}

// A wordSet fires when all its stems occur together and nothing excuses them.
type wordSet struct {
	stems []string
	// excuses are the stems of a condition: "consent" in "never retry without consent".
	excuses []string
	// starts holds what a word with each of the stems starts with, longest first.
	starts []string
}

func keywordMatcher(term, message string) (matcher, error) {
	wanted := contentWords(term)
	// Ed Agent keeps a reason's first two words, such as "never retry". Alone
	// they would report every retry, so the reason supplies the object.
	if len(wanted) < 2 && len(words.Split(term)) > len(wanted) {
		wanted = contentWords(term + " " + condition.Replace(message, ""))
		wanted = wanted[:min(2, len(wanted))]
	}
	if len(wanted) == 0 {
		return matcher{}, fmt.Errorf("the keywords %q are all too common to look for: use a phrase trigger", term)
	}
	set := wordSet{stems: stemsOf(wanted)}
	for _, stem := range set.stems {
		set.starts = append(set.starts, startOf(stem))
	}
	slices.SortStableFunc(set.starts, func(a, b string) int { return len(b) - len(a) })
	if found := condition.Groups(message); found != nil {
		set.excuses = stemsOf(contentWords(found[1]))
	}
	return matcher{
		what: fmt.Sprintf("has the words %q", strings.Join(wanted, " ")), anchors: set.anchors(),
		line:     func(_ *doc.File, l *doc.Line) strength { return presentIf(set.in(l.Code)) },
		sentence: func(s *doc.Sentence) bool { return set.in(s.Text) && !leadDenies(s) },
	}, nil
}

// startOf returns what every word with a stem starts with. An -ing may be [stemOf]'s own.
func startOf(stem string) string {
	if strings.HasSuffix(stem, "ing") && len(stem) > len("ing") {
		return strings.TrimSuffix(stem, "ing")
	}
	return words.Root(stem)
}

func (w wordSet) anchors() []string {
	if word := longestOf(strings.FieldsFunc(w.starts[0], func(r rune) bool { return r >= utf8.RuneSelf })); word != "" {
		return []string{word}
	}
	return spellings(w.starts[0])
}

func (w wordSet) in(text string) bool {
	if slices.ContainsFunc(w.starts, func(start string) bool { return !search.InLower(text, start) }) ||
		slices.ContainsFunc(w.stems, func(stem string) bool { return !search.InLower(text, root(stem)) }) {
		return false
	}
	seen := map[string]bool{}
	for start, end := nextToken(text, 0); start < end; start, end = nextToken(text, end) {
		for s := words.Scan(text[start:end]); s.Next(); {
			switch stem := w.stemIfNear(s.Lower()); {
			case slices.Contains(w.stems, stem):
				seen[stem] = seen[stem] || !denied(text, start, end)
			case slices.Contains(w.excuses, stem) && !denied(text, start, end) && !lacking.Match(window(text, start)):
				return false
			}
		}
	}
	return !slices.ContainsFunc(w.stems, func(stem string) bool { return !seen[stem] })
}

// nextToken finds a run of letters and numbers. It is empty at the end of the text.
func nextToken(text string, from int) (start, end int) {
	inToken := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
	rest := strings.TrimLeftFunc(text[from:], func(r rune) bool { return !inToken(r) })
	return len(text) - len(rest), len(text) - len(strings.TrimLeftFunc(rest, inToken))
}

// root drops the letters in which a stem may differ from its word, as "retri" does from "retry".
func root(stem string) string { return stem[:max(1, len(stem)-2)] }

var lacking = rx.New(`\b(?:without|regardless of|no need)\b[^,.;]*$`)

// stemIfNear skips the costly stemmer for a word that starts like no wanted stem.
func (w wordSet) stemIfNear(word string) string {
	near := func(stem string) bool { return strings.HasPrefix(word, root(stem)) }
	if slices.ContainsFunc(w.stems, near) || slices.ContainsFunc(w.excuses, near) {
		return stemOf(word)
	}
	return ""
}
