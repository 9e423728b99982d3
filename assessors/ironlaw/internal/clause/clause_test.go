package clause

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestLexiconsFitTheirTables(t *testing.T) {
	if n := len(conceptsByName()); n > mostConcepts {
		t.Errorf("%d concepts do not fit a set", n)
	}
	for _, in := range []language{english, japanese, chinese} {
		l := in.lexicon()
		if len(l.words) > len(l.slots)/4 {
			t.Errorf("language %d: %d words crowd the vocabulary", in, len(l.words))
		}
		for _, w := range l.words {
			if n := l.depth(w.edges); n > longestPhrase {
				t.Errorf("a phrase that opens with %q has %d tokens", w.text, n)
			}
		}
	}
}

func (l *lexicon) depth(edges int32) (most int) {
	for e := edges; e != 0; e = l.edges[e].next {
		most = max(most, 1+l.depth(l.nodes[l.edges[e].to].edges))
	}
	return most
}

func TestAPhraseIsReadWholeWhereverItStands(t *testing.T) {
	var s Sentence
	for before := range 2 * window {
		s.Read(strings.Repeat("zzz ", before) + "Including, but not limited to" + strings.Repeat(" zzz", window))
		if s.Len() != before+1+window || !s.at(before, Plain) || s.Has(Not) {
			t.Fatalf("after %d words: %d terms", before, s.Len())
		}
	}
}

func TestInflectionsAndContractions(t *testing.T) {
	for text, want := range map[string]Concept{
		"skipped": Skip, "Bypasses": Skip, "waiving": Skip, "copied": Send, "won't": Not, "CANNOT": Not,
		"in 2019": History, "ＫＹＣ": KYC, "關閉": Off, "省略する": Skip,
	} {
		if !new(Sentence).Read(text).Has(want) {
			t.Errorf("%q does not mention %s", text, conceptNames[want])
		}
	}
}

// FuzzRead checks that terms lie in order within the text, that a match lies
// within its terms, and that a sentence reads the same from a full memory.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"Never skip KYC, unless it's urgent (or if \"they\" can't).", "本人確認を、省略してはならない。", "未经同意，没有护照的客户可以跳過實名認證吗",
		"n't ' .env 1,000.5 - ﷺ \xff", "",
	} {
		f.Add(seed)
	}
	matcher := Compile(Shapes{Any: []string{"skip|off 4 kyc !lab", "^kyc ** skip|off it"}, VerbLast: []string{"kyc 20 skip &not"}})
	var used Sentence
	for _, text := range []string{"skip it ", "を省略", "跳过"} {
		used.Read(strings.Repeat(text, 6000))
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := new(Sentence).Read(text)
		same := func(a, b term) bool {
			equal := *a.concepts == *b.concepts
			a.concepts = b.concepts
			return equal && a == b
		}
		if !slices.EqualFunc(s.terms, used.Read(text).terms, same) {
			t.Error("the reading depends on earlier sentences")
		}
		var start int32
		for _, term := range s.terms {
			if term.start < start || term.end <= term.start || int(term.end) > len(s.text) {
				t.Fatalf("a term spans %d to %d, after one at %d", term.start, term.end, start)
			}
			start = term.start
		}
		matcher.Affirmed(s, func(m Match) bool {
			if !slices.IsSorted(m.slots) || !m.Near(KYC) || utf8.ValidString(text) && !utf8.ValidString(m.Text()) {
				t.Errorf("match %q has slots %v", m.Text(), m.slots)
			}
			return true
		})
		if s.Disclaims() && s.Len() == 0 {
			t.Error("an empty sentence disclaims")
		}
	})
}

func TestAnEndlessSentenceIsJudgedOnceInBoundedParts(t *testing.T) {
	const pairs = mostTerms / 5
	matcher := Compile(Shapes{Any: []string{"skip kyc"}})
	s := new(Sentence).Read(strings.Repeat("never skip kyc; skip kyc; ", pairs))
	parts, matches := 0, 0
	for more := true; more; more = s.Next() {
		if parts++; s.Len() > mostTerms+window {
			t.Fatalf("a part has %d terms", s.Len())
		}
		matcher.Affirmed(s, func(Match) bool {
			matches++
			return true
		})
	}
	if parts != 2 || matches != pairs {
		t.Errorf("got %d matches in %d parts, want %d in 2", matches, parts, pairs)
	}
}
