package words

import (
	"strings"

	"github.com/kljensen/snowball/english"
	"github.com/edagent/ed-agent/internal/text/ascii"
)

// Stem returns the stem of a lower-case English word, by the Porter2 algorithm.
// Words of plain letters and digits are stemmed here, mostly without
// allocating; package english defines the result, and takes the others.
func Stem(word string) string {
	var space [32]byte
	if len(word) > len(space) || !isPlain(word) {
		return english.Stem(word, true)
	}
	if len(word) <= 2 {
		return word
	}
	if stem := irregularStem(word); stem != "" {
		return stem
	}
	w := newStemmer(space[:copy(space[:], word)])
	w = w.withoutPlural().withoutTense().withFinalI().replacing(derivations).replacing(qualities).withoutResidue().withoutFinalE()
	for i, c := range w.text {
		w.text[i] = ascii.Lower(c)
	}
	if n := len(w.text); string(w.text) == word[:n] {
		return word[:n]
	}
	return string(w.text)
}

// Root returns what every word with the given stem starts with. The stemmer
// writes only the endings that are cut here, as in retry and retri.
func Root(stem string) string {
	root := stem
	switch {
	case strings.HasSuffix(stem, "ble"), strings.HasSuffix(stem, "ie"):
		root = stem[:len(stem)-2]
	case strings.HasSuffix(stem, "bl"), strings.HasSuffix(stem, "e"), strings.HasSuffix(stem, "i"), stem == "sky":
		root = stem[:len(stem)-1]
	}
	return stem[:min(max(len(root), 1), len(stem))]
}

func isPlain(word string) bool {
	for i := range len(word) {
		if c := classes[word[i]]; c != lower && c != caseless {
			return false
		}
	}
	return true
}

func irregularStem(word string) string {
	switch word {
	case "sky", "news", "howe", "atlas", "cosmos", "bias", "andes":
		return word
	case "skis", "idly", "gently", "singly":
		return word[:len(word)-1]
	case "skies":
		return "sky"
	case "dying", "lying", "tying":
		return word[:1] + "ie"
	case "ugly", "early", "only":
		return word[:len(word)-1] + "i"
	case "inning", "innings", "outing", "outings", "canning", "cannings", "herring", "herrings", "earring", "earrings":
		return strings.TrimSuffix(word, "s")
	case "proceed", "proceeds", "proceeded", "proceeding", "succeed", "succeeds", "succeeded", "succeeding":
		return word[:len("proceed")]
	case "exceed", "exceeds", "exceeded", "exceeding":
		return "exceed"
	}
	return ""
}

// A stemmer is a word part way to its stem. No step makes it longer than it began.
type stemmer struct {
	// text has Y for a y that is a consonant.
	text []byte
	// r1 and r2 are where the algorithm's two regions start.
	r1, r2 int
}

func newStemmer(text []byte) stemmer {
	for i, c := range text {
		if c == 'y' && (i == 0 || isVowel(text[i-1])) {
			text[i] = 'Y'
		}
	}
	r1 := regionAfter(text, 0)
	for _, prefix := range [...]string{"gener", "commun", "arsen"} {
		if len(text) >= len(prefix) && text[0] == prefix[0] && string(text[:len(prefix)]) == prefix {
			r1 = len(prefix)
		}
	}
	return stemmer{text, r1, regionAfter(text, r1)}
}

// regionAfter returns the offset after the first consonant that follows a vowel.
func regionAfter(text []byte, start int) int {
	for i := start + 1; i < len(text); i++ {
		if isVowel(text[i-1]) && !isVowel(text[i]) {
			return i + 1
		}
	}
	return len(text)
}

func isVowel(c byte) bool {
	const vowels = 1 | 1<<('e'-'a') | 1<<('i'-'a') | 1<<('o'-'a') | 1<<('u'-'a') | 1<<('y'-'a')
	return uint32(vowels)>>(c-'a')&1 != 0
}

func hasVowel(text []byte) bool {
	for _, c := range text {
		if isVowel(c) {
			return true
		}
	}
	return false
}

func endsInShortSyllable(text []byte) bool {
	n := len(text)
	if n < 2 || isVowel(text[n-1]) || !isVowel(text[n-2]) {
		return false
	}
	return n == 2 || !isVowel(text[n-3]) && strings.IndexByte("wxY", text[n-1]) < 0
}

func (w stemmer) endsIn(suffix string) bool {
	start := len(w.text) - len(suffix)
	return start >= 0 && w.text[len(w.text)-1] == suffix[len(suffix)-1] && string(w.text[start:]) == suffix
}

// ending returns the first of the suffixes that the word has, or "".
func (w stemmer) ending(suffixes ...string) string {
	for _, suffix := range suffixes {
		if w.endsIn(suffix) {
			return suffix
		}
	}
	return ""
}

// swap replaces the last n letters.
func (w stemmer) swap(n int, ending string) stemmer {
	start := len(w.text) - n
	w.text = w.text[:start+len(ending)]
	copy(w.text[start:], ending)
	return w
}

func (w stemmer) withoutPlural() stemmer {
	switch w.ending("sses", "ied", "ies", "us", "ss", "s") {
	case "sses":
		return w.swap(2, "")
	case "ied", "ies":
		if len(w.text) > 4 {
			return w.swap(2, "")
		}
		return w.swap(1, "")
	case "s":
		if hasVowel(w.text[:len(w.text)-2]) {
			return w.swap(1, "")
		}
	}
	return w
}

func (w stemmer) withoutTense() stemmer {
	suffix := w.ending("eedly", "ingly", "edly", "ing", "eed", "ed")
	start := len(w.text) - len(suffix)
	switch isEed := strings.HasPrefix(suffix, "eed"); {
	case isEed && start >= w.r1:
		return w.swap(len(suffix), "ee")
	case isEed || suffix == "" || !hasVowel(w.text[:start]):
		return w
	}
	switch w = w.swap(len(suffix), ""); w.ending("at", "bl", "iz", "bb", "dd", "ff", "gg", "mm", "nn", "pp", "rr", "tt") {
	case "at", "bl", "iz":
		return w.swap(0, "e")
	case "":
		if w.r1 >= start && endsInShortSyllable(w.text) {
			w.r1, w.r2 = start+1, start+1
			return w.swap(0, "e")
		}
		return w
	}
	return w.swap(1, "")
}

func (w stemmer) withFinalI() stemmer {
	if n := len(w.text); n > 2 && ascii.Lower(w.text[n-1]) == 'y' && !isVowel(w.text[n-2]) {
		return w.swap(1, "i")
	}
	return w
}

// A rewrite replaces a suffix in the first region.
type rewrite struct {
	suffix, becomes string
	// after, when set, lists the letters that the suffix must follow.
	after string
	inR2  bool
}

// In each list only the first suffix that a word has is tried.
var (
	derivations = []rewrite{
		{suffix: "ational", becomes: "ate"}, {suffix: "fulness", becomes: "ful"}, {suffix: "iveness", becomes: "ive"},
		{suffix: "ization", becomes: "ize"}, {suffix: "ousness", becomes: "ous"}, {suffix: "biliti", becomes: "ble"},
		{suffix: "lessli", becomes: "less"}, {suffix: "tional", becomes: "tion"}, {suffix: "alism", becomes: "al"},
		{suffix: "aliti", becomes: "al"}, {suffix: "ation", becomes: "ate"}, {suffix: "entli", becomes: "ent"},
		{suffix: "fulli", becomes: "ful"}, {suffix: "iviti", becomes: "ive"}, {suffix: "ousli", becomes: "ous"},
		{suffix: "anci", becomes: "ance"}, {suffix: "abli", becomes: "able"}, {suffix: "alli", becomes: "al"},
		{suffix: "ator", becomes: "ate"}, {suffix: "enci", becomes: "ence"}, {suffix: "izer", becomes: "ize"},
		{suffix: "bli", becomes: "ble"}, {suffix: "ogi", becomes: "og", after: "l"}, {suffix: "li", after: "cdeghkmnrt"},
	}
	qualities = []rewrite{
		{suffix: "ational", becomes: "ate"}, {suffix: "tional", becomes: "tion"}, {suffix: "alize", becomes: "al"},
		{suffix: "icate", becomes: "ic"}, {suffix: "ative", inR2: true}, {suffix: "iciti", becomes: "ic"},
		{suffix: "ical", becomes: "ic"}, {suffix: "ful"}, {suffix: "ness"},
	}
)

func (w stemmer) replacing(rewrites []rewrite) stemmer {
	for i := 0; i < len(rewrites) && w.r1 < len(w.text); i++ {
		r := &rewrites[i]
		if !w.endsIn(r.suffix) {
			continue
		}
		start := len(w.text) - len(r.suffix)
		if start < w.r1 || r.inR2 && start < w.r2 || r.after != "" && strings.IndexByte(r.after, w.text[start-1]) < 0 {
			break
		}
		return w.swap(len(r.suffix), r.becomes)
	}
	return w
}

var residues = []string{"ement", "ance", "ence", "able", "ible", "ment", "ent", "ant", "ism", "ate", "iti", "ous", "ive", "ize", "ion", "al", "er", "ic"}

func (w stemmer) withoutResidue() stemmer {
	if w.r2 >= len(w.text) {
		return w
	}
	suffix := w.ending(residues...)
	if len(w.text)-len(suffix) < w.r2 || suffix == "ion" && !w.endsIn("sion") && !w.endsIn("tion") {
		return w
	}
	return w.swap(len(suffix), "")
}

func (w stemmer) withoutFinalE() stemmer {
	last := len(w.text) - 1
	if w.r1 <= last && w.endsIn("e") && (w.r2 <= last || !endsInShortSyllable(w.text[:last])) || w.r2 <= last && w.endsIn("ll") {
		return w.swap(1, "")
	}
	return w
}
