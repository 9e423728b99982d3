package clause

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// Read makes s the analysis of one sentence, in place of any before it, and returns s.
func (s *Sentence) Read(text string) *Sentence { return s.ReadLowered(text, rx.LowerASCII(text)) }

// ReadLowered is [Sentence.Read] for a caller that also has text with its ASCII letters in lower case.
func (s *Sentence) ReadLowered(text, lower string) *Sentence {
	if s.room == nil {
		s.room = new(room)
	}
	*s = Sentence{text: text, terms: s.terms[:0], room: s.room}
	if !rx.IsASCII(text) {
		if s.text = norm.NFKC.String(text); s.text != text {
			lower = rx.LowerASCII(s.text)
		}
		s.language = languageOf(s.text)
	}
	s.rest, s.room.held = tokeniser{text: lower}, 0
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

// A room is the working memory for reading sentences.
type room struct {
	tokens              [window]token
	inEnglish, inNative [window]sense
	// held counts the tokens that are not yet terms.
	held int
	// looked counts the tokens looked up in each language, which get a memory once they are many.
	looked   [3]int
	memories [3]*memory
}

func (r *room) lookUp(in language, tokens []token, senses *[window]sense) {
	const many = 10_000
	if r.looked[in] += len(tokens); r.looked[in] > many && r.memories[in] == nil {
		r.memories[in] = new(memory)
	}
	l, m := in.lexicon(), r.memories[in]
	for i := range tokens {
		if m != nil {
			m.recall(l, tokens[i].text, &senses[i])
		} else {
			senses[i] = l.senseOf(tokens[i].text)
		}
	}
}

const (
	// mostTerms is the length at which a sentence is read in parts, which bounds its memory.
	mostTerms = 1 << 18
	// margin is how many terms a part holds on either side of those that it judges.
	margin = 16 * reach
)

// Next moves on to the next part of an endless sentence, and is false when there
// is none. The sentence goes on mentioning what its earlier parts did.
func (s *Sentence) Next() bool {
	if s.rest.done() {
		return false
	}
	s.terms, s.marked, s.judgedFrom = append(s.terms[:0], s.overlap...), false, margin
	s.findTerms()
	return true
}

// judged returns the terms at which this part's matches may start.
func (s *Sentence) judged() (from, to int) {
	if s.rest.done() {
		return s.judgedFrom, len(s.terms)
	}
	return s.judgedFrom, len(s.terms) - margin
}

func (s *Sentence) findTerms() {
	own, borrowed := s.language.lexicon(), englishLexicon()
	inEnglish, inNative := &s.room.inEnglish, &s.room.inNative
	for z := &s.rest; !z.done(); {
		if len(s.terms) >= mostTerms {
			s.overlap = slices.Clone(s.terms[len(s.terms)-2*margin:])
			return
		}
		tokens := z.fill(s.room.tokens[:s.room.held])
		s.room.lookUp(english, tokens, inEnglish)
		if s.language != english {
			s.room.lookUp(s.language, tokens, inNative)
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
			best := borrowed.longest(inEnglish[i:len(tokens)])
			// Japanese and Chinese borrow English terms, but their own reading comes first.
			if s.language != english {
				if p := own.longest(inNative[i:len(tokens)]); p.concepts != noConcepts && p.length >= best.length {
					best = p
				}
			}
			s.terms = s.terms[:len(s.terms)+1]
			t := &s.terms[len(s.terms)-1]
			t.concepts, t.start, t.end, t.aside = best.concepts, tokens[i].start, tokens[i+best.length-1].end, 0
			t.supposed, t.quoted, t.spelling = false, tokens[i].quoted, inEnglish[i].spelling
			s.mentions.add(best.concepts)
			i += best.length
		}
		s.room.held = copy(tokens, tokens[i:])
	}
}

func (l language) lexicon() *lexicon {
	switch l {
	case japanese:
		return japaneseLexicon()
	case chinese:
		return chineseLexicon()
	case english:
	}
	return englishLexicon()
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
