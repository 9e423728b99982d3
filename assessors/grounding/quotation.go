package grounding

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// Shorter quoted text is a title or a term, and is compared as ordinary words.
const (
	quotationWords      = 5
	quotationCharacters = 8
)

var (
	quotation = rx.New(`"([^"]+)"|「([^」]+)」`)
	omission  = rx.New(`\.\.\.|…|\[[^\]]*\]`)
	byline    = rx.New(`\s[-–—]+ ?\p{Lu}[^.!?]{0,60}$`)
)

// unquoted returns a quotation in the claim that the sources do not hold word for
// word, or "". When whole is true, text with no marks is one quotation.
func (a *alignment) unquoted(whole bool) string {
	c, text := a.corpus, a.claim.text
	var quotations []string
	for _, groups := range quotation.AllGroups(text) {
		quotations = append(quotations, groups[1]+groups[2])
	}
	if whole && quotations == nil {
		quotations = []string{byline.Replace(text, "")}
	}
	for _, q := range quotations {
		first, _ := utf8.DecodeRuneInString(q)
		if len(strings.Fields(q)) < quotationWords && (!isCJK(first) || utf8.RuneCountInString(q) < quotationCharacters) {
			continue
		}
		if isTitled(q) {
			continue
		}
		for part := range strings.SplitSeq(omission.Replace(q, "\n"), "\n") {
			if !a.repeats(part) && !c.quotes(part) {
				return q
			}
		}
	}
	return ""
}

// repeats reports whether a passage has the words of text in a row, apart from endings and small words.
func (a *alignment) repeats(text string) bool {
	want := a.corpus.read(text).terms
	for _, p := range a.pairs {
		for given := p.passage.terms; len(given) >= len(want) && len(want) > 2; given = given[1:] {
			if slices.EqualFunc(want, given[:len(want)], func(x, y term) bool {
				return x.stem == y.stem && x.denied == y.denied && relate(&x, &y) == same
			}) {
				return true
			}
		}
	}
	return false
}

// quotes reports whether the sources hold text, apart from case, spacing and punctuation.
func (c *corpus) quotes(text string) bool {
	if c.letters == nil {
		c.letters = newHaystack(c.spelled())
	}
	return c.letters.contains(appendLetters(nil, text))
}

// A spelling is the letters of a corpus, with where each passage starts in them, and then their end.
type spelling struct {
	letters []byte
	starts  []int
}

// spelled returns the letters of every passage.
func (c *corpus) spelled() []byte {
	if c.whole != nil {
		all := c.whole.spelled()
		starts := c.whole.spelling.starts
		return slices.Concat(all[:starts[c.gap.from]], all[starts[c.gap.to]:])
	}
	if c.spelling.starts == nil {
		s := spelling{starts: []int{0}}
		for i := range c.passages {
			s.letters = appendLetters(s.letters, c.passages[i].text)
			s.starts = append(s.starts, len(s.letters))
		}
		c.spelling = s
	}
	return c.spelling.letters
}

func appendLetters(letters []byte, text string) []byte {
	for _, r := range fold(strings.ReplaceAll(strings.ReplaceAll(text, "&", "and"), "n't", "not")) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			letters = utf8.AppendRune(letters, r)
		}
	}
	return letters
}
