package clause

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// Read analyses one sentence.
func Read(text string) *Sentence { return new(Sentence).Read(text) }

// Read makes s the analysis of another sentence, in the same memory, and returns it.
func (s *Sentence) Read(text string) *Sentence {
	*s = Sentence{text: text, terms: s.terms[:0]}
	if !rx.IsASCII(text) {
		s.text = norm.NFKC.String(text)
		s.language = languageOf(s.text)
	}
	s.findTerms()
	return s
}

// ReadOn is [Sentence.Read] for a sentence with the one before it. Only a match in
// which a pronoun of the later one takes up a thing from the earlier is affirmed.
func (s *Sentence) ReadOn(previous, text string) *Sentence {
	previous = norm.NFKC.String(strings.TrimRight(previous, ".!?。"))
	s.Read(previous + ", then " + text).resumed = int32(len(previous))
	return s
}

// window is how many tokens are held at once.
const window = 4 * longestPhrase

func (s *Sentence) findTerms() {
	english, native := englishLexicon(), s.language.lexicon()
	var inEnglish, inNative [window]forms
	z := tokeniser{text: rx.LowerASCII(s.text)}
	for tokens := make([]token, 0, window); !z.done(); {
		tokens = z.fill(tokens)
		for i := range tokens {
			if inEnglish[i] = english.formsOf(tokens[i].text); native != nil {
				inNative[i] = native.formsOf(tokens[i].text)
			}
		}
		// A phrase that starts near the window's end waits for the tokens after it.
		i, settled := 0, len(tokens)
		if !z.done() {
			settled -= longestPhrase
		}
		if cap(s.terms)-len(s.terms) < settled {
			s.terms = slices.Grow(s.terms, max(settled, len(s.terms)))
		}
		for i < settled {
			best := english.longest(inEnglish[i:len(tokens)])
			// Japanese and Chinese borrow English terms, but their own reading comes first.
			if native != nil {
				if own := native.longest(inNative[i:len(tokens)]); own.length >= best.length {
					best = own
				}
			}
			length := max(best.length, 1)
			s.addTerm(&tokens[i], tokens[i+length-1].end, best.concepts)
			i += length
		}
		tokens = append(tokens[:0], tokens[i:]...)
	}
}

// addTerm takes nil concepts for a token that no lexicon knows.
func (s *Sentence) addTerm(first *token, end int32, concepts *conceptSet) {
	t := term{concepts: noConcepts, start: first.start, end: end, quoted: first.quoted}
	switch {
	case concepts != nil:
		if t.concepts, t.spelling = concepts, spellingOf(first.text); concepts.has(Plain) {
			t.concepts = onlyPlain
		}
		s.mentions.add(t.concepts)
	case !isWordByte(first.text[0]):
		t.spelling = unknownCharacter
	}
	s.terms = append(s.terms, t)
}

// lexicon returns nil for English, which every sentence is read in.
func (l language) lexicon() *lexicon {
	switch l {
	case japanese:
		return japaneseLexicon()
	case chinese:
		return chineseLexicon()
	case english:
	}
	return nil
}

// languageOf knows Japanese by its kana or, in a slogan with none, by spellings Chinese lacks.
func languageOf(text string) language {
	found := english
	for _, r := range text {
		switch {
		case r < unicode.MaxLatin1:
		case isCommonHan(r):
			found = chinese
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			return japanese
		case unicode.Is(unicode.Han, r):
			found = chinese
		}
	}
	if found == chinese && (strings.ContainsAny(text, "証査対実") || strings.Contains(text, "本人確認") || strings.Contains(text, "本番") || strings.HasSuffix(strings.TrimRight(text, "。!"), "不要")) {
		return japanese
	}
	return found
}
