package optimize

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/prose/filler"
	"github.com/edagent/ed-agent/internal/text/ascii"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A site is one piece of filler with its surroundings, in lower case.
type site struct {
	sentence
	filler.Match
	before, after string
}

// mend returns the change to a sentence that takes out one piece of filler, and
// false when the grammar or the meaning might not survive it.
func mend(s sentence, m filler.Match) (change, bool) {
	const context = 160
	at := site{s, m, s.lower[max(m.Start-context, 0):m.Start], s.lower[m.End:min(m.End+context, len(s.lower))]}
	was := s.text[m.Start:m.End]
	spaced := was[0] < utf8.RuneSelf
	switch {
	case m.Fix == filler.Sentence:
		return change{0, len(s.text), ""}, m.Start == 0 && strings.Trim(at.after, " .!。！") == ""
	case spaced && strings.ContainsFunc(was[1:], unicode.IsUpper):
		return change{}, false
	case m.Fix == filler.Opener:
		return at.dropOpener()
	case m.Fix == filler.None:
		return change{}, false
	case !spaced:
		return at.mendUnspaced()
	case m.Fix == filler.Swap:
		return at.swap()
	case negated.Match(at.before) || graded.Match(at.before):
		// "Not a revolutionary tool" does not mean "not a tool".
		return change{}, false
	case m.Fix == filler.Adverb:
		return at.dropAdverb()
	}
	return at.dropAdjective()
}

const determiner = `(?:an?|the|our|your|their|its|his|her|my|these|those)`

var (
	negated = rx.New(`\b(?:not|no|never|nor|neither|without|cannot|hardly|nothing|few|only|first)\b|n't`)
	graded  = rx.New(`\b(?:more|most|less|least|very|so|too|as|how|quite|rather|almost|truly|really|highly|fully|incredibly|and|or|but|yet) $`)

	nextWord = rx.New(`^ [a-z][a-z'-]*`)
	// notNoun matches a word that cannot go on a noun phrase.
	notNoun = rx.New(`^ (?:and|or|but|yet|in|on|at|to|for|of|by|with|from|as|than|that|because|when|if|is|are|was|were|enough|ones?|across|among|since|` + determiner + `)$`)
	// opensNoun matches the words after which an adjective can only belong to a noun.
	opensNoun    = rx.New(`(?:^|\b(?:` + determiner + `|this|of|with|for|on|by|through|from|into|to|us(?:e|es|ed|ing)|(?:offer|deliver|build|bring|get|enjoy|need)(?:s|ing)?|(?:provid|combin|creat|includ|featur)(?:e|es|ing)) |\w's )$`)
	firstInList  = rx.New(`^(?:,| and) [a-z-]+ [a-z]`)
	laterInList  = rx.New(`\b` + determiner + ` [a-z-]+(,) $`)
	article      = rx.New(`(?:^|[ (])(an?) $`)
	hasArticle   = rx.New(`\b` + determiner + ` $`)
	secondClause = rx.New(`\b(?:and|but|or) that\b`)
)

func (s site) dropOpener() (change, bool) {
	rest := strings.TrimLeft(s.after, " ")
	first, _ := utf8.DecodeRuneInString(rest)
	startsClause := unicode.IsLetter(first) || unicode.IsDigit(first) || strings.HasPrefix(rest, opaque) || first == '*'
	if s.Start > 0 || !startsClause || secondClause.Match(rest) || continuesOpener.Match(rest) {
		return change{}, false
	}
	return s.drop(0, s.End+len(s.after)-len(rest))
}

// continuesOpener matches words that lean on the opening before them, or that
// would turn into a list marker at the start of a line.
var continuesOpener = rx.New(`^(?:where|which|however|though|then|too|and|but|marked by|driven by|filled with|characteri[sz]ed by)\b|^\d+[.)] `)

func (s site) swap() (change, bool) {
	with := s.Plain
	if ascii.IsUpper(s.text[s.Start]) {
		with = capitalise(with)
	}
	return s.agree(change{s.Start, s.End, with}, with)
}

var (
	joinsAdverbs = rx.New(`^ (?:and|or|but|yet|enough)\b`)
	// needsAdverb matches a verb that says nothing once its manner is gone.
	needsAdverb = rx.New(`\b(?:do|does|did|done|go|goes|went|flows?|behaves?) (?:it |so |this )?$`)
)

func (s site) dropAdverb() (change, bool) {
	afterWord := len(s.before) > 1 && strings.HasSuffix(s.before, " ") && !strings.ContainsAny(s.before[len(s.before)-2:], ",;:-")
	switch {
	case joinsAdverbs.Match(s.after) || needsAdverb.Match(s.before):
		return change{}, false
	case nextWord.Match(s.after) && (afterWord || s.Start == 0 || strings.HasSuffix(s.before, ", ")):
		return s.drop(s.Start, s.End+1)
	case afterWord && (s.after == "" || strings.ContainsAny(s.after[:1], ".!?;,")) && !article.Match(s.before):
		return change{s.Start - 1, s.End, ""}, true
	}
	return change{}, false
}

func (s site) dropAdjective() (change, bool) {
	next := nextWord.Find(s.after)
	beforeNoun := next != "" && !notNoun.Match(next)
	if comma := laterInList.Index(s.before); comma != nil && beforeNoun {
		return change{s.Start - len(", "), s.End, ""}, true
	}
	if beforeNoun && opensNoun.Match(s.before) {
		return s.drop(s.Start, s.End+1)
	}
	if list := firstInList.Find(s.after); list != "" && (hasArticle.Match(s.before) || list[0] == ',' && s.Start > 0 && opensNoun.Match(s.before)) {
		joint := strings.Index(list[1:], " ") + 1
		second := nextWord.Find(s.after[joint:])
		if !notNoun.Match(second) && !notNoun.Match(nextWord.Find(s.after[joint+len(second):])) {
			return s.drop(s.Start, s.End+joint+1)
		}
	}
	return change{}, false
}

var (
	negatedUnspaced = rx.New(`ない|ません|なく|なかっ|不是|并非|没有|不能|无法|不算|未能`)
	// boundUnspaced matches what ties a modifier to the words in front of it.
	boundUnspaced = rx.New(`(?:最も|より|非常に|とても|極めて|真に|かつ|で|く|的|最|更|更加|非常|十分|极其|真正|而|且|和|与|、|追求|如此|具有)$`)
)

// mendUnspaced edits Japanese or Chinese, where nothing has to agree.
func (s site) mendUnspaced() (change, bool) {
	if s.Fix == filler.Swap {
		return change{s.Start, s.End, s.Plain}, true
	}
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(s.after, " "))
	modifies := unicode.IsLetter(next) && !unicode.Is(unicode.Hiragana, next) && next != '是'
	japanese := strings.ContainsFunc(s.after+s.text[s.Start:s.End], func(r rune) bool { return unicode.Is(unicode.Hiragana, r) })
	free := !boundUnspaced.Match(s.before) || japanese && strings.HasSuffix(s.before, "、")
	return change{s.Start, s.End, ""}, modifies && free && !negatedUnspaced.Match(s.before+s.after)
}

// drop deletes a stretch, passing its capital on to the next word.
func (s site) drop(start, end int) (change, bool) {
	next, _, _ := strings.Cut(s.text[end:min(end+60, len(s.text))], " ")
	c := change{start, end, ""}
	if !ascii.IsUpper(s.text[start]) {
		return s.agree(c, next)
	}
	if at := plainWord.Index(next); at != nil && !lowerCaseName.Match(next) {
		c.end, c.with = end+at[3], next[:at[2]]+capitalise(next[at[2]:at[3]])
	}
	return c, true
}

var (
	plainWord     = rx.New(`^[*_]*([a-z])[a-z'-]*[*_]*[,.:;!?]?$`)
	lowerCaseName = rx.New(`^(?:npm|pnpm|kubectl|curl|grep|systemd|nginx|pytest|gofmt|ed-agent)\b`)

	vowelSound     = rx.New(`^(?:[aeiou]|hour|honest|honou?r|heir)`)
	consonantSound = rx.New(`^(?:uni[^mn]|unanim|us[aeu]|ut[io]|ubi|ur[aei]|uk|eu|ewe|one\b|once)`)
)

// agree extends a change so that an "a" or "an" in front of it suits the word that will follow.
func (s site) agree(c change, next string) (change, bool) {
	at := article.Index(s.before)
	if at == nil {
		return c, true
	}
	want, known := articleFor(next)
	start := s.Start - len(s.before) + at[2]
	if ascii.IsUpper(s.text[start]) {
		if start > 0 { // "plan A", not an article
			return c, true
		}
		want = capitalise(want)
	}
	if s.text[start:s.Start-1] != want {
		c.start, c.with = start, want+" "+c.with
	}
	return c, known
}

// articleFor returns false for a word whose first sound its spelling does not give.
func articleFor(word string) (string, bool) {
	lower := strings.ToLower(word)
	if lower == "" || lower[0] < 'a' || lower[0] > 'z' {
		return "a", false
	}
	if strings.ContainsFunc(word[1:], unicode.IsUpper) || len(word) > 1 && word[1] == '-' {
		if strings.ContainsAny(lower[:1], "aeio") {
			return "an", true
		}
		return "a", !strings.ContainsAny(lower[:1], "fhlmnrsx")
	}
	if vowelSound.Match(lower) && !consonantSound.Match(lower) {
		return "an", true
	}
	return "a", true
}

func capitalise(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
