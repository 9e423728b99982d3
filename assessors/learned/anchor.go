package learned

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/rx"
)

var asciiWord = rx.New(`[a-z0-9]+`)

// anchorsOf returns texts of which everything that a term's pattern matches holds
// one, in some ASCII case. It is nil when there are none.
func anchorsOf(term string, pattern *rx.Pattern) []string {
	if word := longestWord(term); word != "" {
		return []string{word}
	}
	if anchors := anchorsOfPattern(pattern); anchors != nil {
		return anchors
	}
	return spellings(term)
}

// longestWord returns a term's longest ASCII word, less the ending that inflection changes.
func longestWord(term string) string {
	longest := ""
	for _, word := range asciiWord.AllGroups(strings.ToLower(term)) {
		if len(word[0]) > len(longest) {
			longest = word[0]
		}
	}
	return strings.TrimRight(longest, "ey")
}

// anchorsOfPattern leaves out spaces, since one in a line's code may stand for a comment or a string in its text.
func anchorsOfPattern(pattern *rx.Pattern) []string {
	var anchors []string
	for _, literal := range pattern.Literals() {
		longest := longestOf(strings.Split(literal, " "))
		if longest == "" {
			return nil
		}
		anchors = append(anchors, longest)
	}
	return anchors
}

// spellings returns the first few letters of a term's longest word beyond ASCII, in every case.
func spellings(term string) []string {
	const letters = 4
	word := []rune(longestOf(strings.FieldsFunc(term, func(r rune) bool { return r < utf8.RuneSelf || !unicode.IsLetter(r) })))
	if len(word) == 0 {
		return nil
	}
	starts := []string{""}
	for _, r := range word[:min(len(word), letters)] {
		var longer []string
		for form := unicode.SimpleFold(r); ; form = unicode.SimpleFold(form) {
			for _, start := range starts {
				longer = append(longer, start+string(form))
			}
			if form == r {
				break
			}
		}
		starts = longer
	}
	return starts
}

func longestOf(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return slices.MaxFunc(texts, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
}

// anchorsOfAll returns the keywords of a rule, or nil if one of its terms has none.
func anchorsOfAll(matchers []matcher) []string {
	var keywords []string
	for _, m := range matchers {
		if len(m.anchors) == 0 {
			return nil
		}
		keywords = append(keywords, m.anchors...)
	}
	return keywords
}
