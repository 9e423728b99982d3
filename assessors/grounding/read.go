package grounding

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// A statement is a sentence read into terms.
type statement struct {
	text  string
	terms []term
}

func (s *statement) words(t *term) string { return s.text[t.start:t.end] }

func (s *statement) weight() float64 {
	total := 0.0
	for i := range s.terms {
		total += s.terms[i].weight
	}
	return total
}

func (s *statement) clauseWeight(clause int) float64 {
	total := 0.0
	for i := range s.terms {
		if s.terms[i].clause == clause {
			total += s.terms[i].weight
		}
	}
	return total
}

// A reader turns sentences into statements. It remembers stems, since stemming is most of the work.
type reader struct {
	book  *wordBook
	stems map[string]string
	// These are the room in which a sentence is read.
	spareTerms []term
	figures    []quantity.Quantity
}

func newReader() *reader { return &reader{book: lexicon(), stems: map[string]string{}} }

// A reading is the state of one sentence being read.
type reading struct {
	*reader
	statement
	clause int
	// denying is true from a negation until the word it bears on.
	denying, unsure bool
	// denial is where the last negation stands.
	denial [2]int
	// titled is true when capitals mark no names, as in a heading.
	titled bool
}

var (
	link = rx.New(`(?:https?://|www\.)[^\s)>\]]+`)
	// marker finds the number of a footnote or of an item.
	marker = rx.New(`\[\^?\d{1,3}\]|^\(?\d{1,2}[.)] `)
)

func (r *reader) read(text string) statement {
	g := reading{reader: r, statement: statement{text, r.spareTerms[:0]}, titled: isTitled(text)}
	text = blank(blank(text, link), marker)
	at := 0
	r.figures = quantity.FindInto(r.figures, text)
	for _, q := range r.figures {
		g.readWords(text[:q.Start], at)
		g.addFigure(q)
		at = q.End
	}
	g.readWords(text, at)
	g.spreadDenials()
	r.spareTerms = g.terms
	return statement{g.text, append([]term(nil), g.terms...)}
}

func blank(text string, pattern *rx.Pattern) string {
	for _, span := range pattern.AllIndexes(text) {
		text = text[:span[0]] + strings.Repeat(" ", span[1]-span[0]) + text[span[1]:]
	}
	return text
}

func isTitled(text string) bool {
	count := 0
	for word := range strings.FieldsSeq(text) {
		if r, _ := utf8.DecodeRuneInString(word); unicode.IsLower(r) && len(word) > 1 && !words.IsStop(word) {
			return false
		}
		count++
	}
	return count > 3 && !strings.HasSuffix(text, ".")
}

func (g *reading) readWords(text string, at int) {
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case r == ' ':
			at++
		case isCJK(r):
			at = g.readCJK(text, at)
		case isWordRune(r):
			at = g.readWord(text, at)
		default:
			if strings.ContainsRune(",;:()—|、，；：。", r) {
				g.endClause()
			}
			at += size
		}
	}
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r|0x20 >= 'a' && r|0x20 <= 'z' || isDigit(r)
	}
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && !isCJK(r)
}

// wordEnd keeps "don't", "U.S.", "GPT-4" and "v2.3" whole.
func wordEnd(text string, start int) int {
	for end := start; ; {
		r, size := utf8.DecodeRuneInString(text[end:])
		if isWordRune(r) {
			end += size
			continue
		}
		next, _ := utf8.DecodeRuneInString(text[end+size:])
		initial := end == start+1 || end > start+1 && text[end-2] == '.'
		numbered := r == '-' && unicode.IsDigit(next) && text[end-1] >= 'A' && text[end-1] <= 'Z'
		joins := numbered || r == '\'' && isWordRune(next) || r == '.' && (unicode.IsDigit(next) && text[end-1] <= '9' || initial && unicode.IsUpper(next))
		if !joins {
			return end
		}
		end += size
	}
}

// fold lowers a word and takes off its accents.
func fold(word string) string {
	if rx.IsASCII(word) {
		return strings.ToLower(word)
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(word))
}

func (g *reading) readWord(text string, start int) int {
	end := wordEnd(text, start)
	written := text[start:end]
	word := fold(written)
	if g.readGrammar(word, text[end:]) {
		g.denial = [2]int{start, end}
		return end
	}
	word, _, _ = strings.Cut(word, "'")
	if word == "" {
		return end
	}
	if word[0] > '9' && !strings.ContainsFunc(word, isDigit) {
		word = strings.ReplaceAll(word, ".", "")
	}
	capitals := strings.TrimSuffix(strings.TrimSuffix(written, "s"), "'")
	last, _ := utf8.DecodeLastRuneInString(capitals)
	acronym := len(capitals) > 1 && (unicode.IsUpper(last) || !strings.ContainsFunc(capitals, func(r rune) bool { return unicode.ToUpper(r) != r }))
	if acronym && strings.HasSuffix(written, "s") && !strings.Contains(written, "'") {
		word = strings.TrimSuffix(word, "s")
	}
	if word == "us" && acronym {
		word = "usa"
	}
	if word == "per" || words.IsStop(word) && !meaningfulStop(word, text[end:]) {
		return end
	}
	stem, end := g.phrase(g.stemOf(word), text, end)
	t := term{stem: stem, start: start, end: end, weight: fullWeight, senses: g.book.senses[stem]}
	first, _ := utf8.DecodeRuneInString(written)
	t.name = !g.titled && (acronym || strings.ContainsFunc(written[1:], unicode.IsUpper) || unicode.IsUpper(first) && (!opensSentence(text[:start]) || len(t.senses) == 0 && g.opensWithName(written, text[end:])))
	if g.book.light[stem] {
		t.weight, t.name = lightWeight, false
	}
	g.add(t)
	return end
}

// opensSentence reports whether the word after this text has its capital for that reason alone.
func opensSentence(before string) bool {
	return strings.TrimRight(before, ` "'(*-|`) == "" || strings.HasSuffix(before, `"`) || strings.HasSuffix(before, ": ")
}

// opensWithName guesses whether a sentence's unlisted first word is a name:
// it is when another capital follows, or when it stands alone before a verb.
func (g *reading) opensWithName(word, rest string) bool {
	next, _, _ := strings.Cut(strings.TrimPrefix(rest, " "), " ")
	if first, _ := utf8.DecodeRuneInString(next); unicode.IsUpper(first) || strings.HasSuffix(word, "'s") {
		return true
	}
	isVerb := g.book.base[next] != "" || strings.HasSuffix(next, "ed") || slices.Contains([]string{"is", "was", "has", "had", "will"}, next)
	return isVerb && !isInflected(word) && !strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ion")
}

// meaningfulStop keeps the common words that give a direction, an order or a share.
func meaningfulStop(word, rest string) bool {
	switch word {
	case "up", "above", "below":
		return !strings.HasPrefix(rest, " to ")
	case "more":
		return !strings.HasPrefix(rest, " than ")
	case "down", "before", "after", "all", "some", "most", "few", "same":
		return true
	}
	return false
}

func (r *reader) stemOf(word string) string {
	stem, ok := r.stems[word]
	if !ok {
		stem = r.book.stem(word)
		r.stems[word] = stem
	}
	return stem
}

// phrase extends a word to a listed phrase such as "sign up".
func (g *reading) phrase(stem, text string, end int) (string, int) {
	if !g.book.phraseStarts[stem] {
		return stem, end
	}
	phrase, at := stem, end
	for range 3 {
		if at+1 >= len(text) || text[at] != ' ' && text[at] != '-' || text[at+1] < 'A' {
			break
		}
		next := wordEnd(text, at+1)
		if phrase, at = phrase+"_"+strings.ToLower(text[at+1:next]), next; g.book.senses[phrase] != nil {
			return phrase, at
		}
	}
	return stem, end
}
