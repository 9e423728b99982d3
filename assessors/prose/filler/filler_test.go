package filler

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestCatalogueIsWellFormed(t *testing.T) {
	guards := strings.Fields("legal first compound with before after not-with not-before not-after")
	for _, l := range parse(english + japanese + chinese) {
		for _, e := range l.entries() {
			if e.weight < 1 || e.phrase != strings.ToLower(e.phrase) || strings.ContainsAny(e.phrase+e.plain, "{|}") ||
				!slices.Contains([]Kind{Word, Phrase, Chat}, e.kind) || (e.fix == Swap) != (e.plain != "") {
				t.Errorf("malformed entry %+v", e)
			}
			for _, g := range e.guards {
				if !slices.Contains(guards, g.name) || slices.ContainsFunc(g.values, func(v string) bool { return v[0] == '@' }) {
					t.Errorf("%q has the unknown guard or list %+v", e.phrase, g)
				}
			}
		}
	}
}

func TestNoFixRemovesANegationOrAFigure(t *testing.T) {
	for _, l := range parse(english + japanese + chinese) {
		for _, e := range l.entries() {
			negates := slices.ContainsFunc(strings.Fields(e.phrase), func(w string) bool {
				return slices.Contains([]string{"no", "not", "never", "without", "cannot"}, w) || strings.HasSuffix(w, "n't")
			})
			if e.fix != None && (negates || strings.ContainsAny(e.phrase+e.plain, "0123456789不没") || strings.Contains(e.phrase, "ない") || strings.Contains(e.phrase, "ません")) {
				t.Errorf("%q must have no fix", e.phrase)
			}
		}
	}
}

func TestReplacementsFollowTheInflection(t *testing.T) {
	for text, want := range map[string]string{"she delved deep into it": "examined", "it utilises glue": "uses", "by harnessing the power of maps": "using"} {
		if got := Find(text, text, false); len(got) != 1 || got[0].Plain != want {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

// plainPhrases tries every entry at every word or character.
func plainPhrases(s *scan, entries []entry) []Match {
	var matches []Match
	for at := 0; at < len(s.own); at++ {
		if at > 0 && isWordByte(s.own[at]) && isWordByte(s.own[at-1]) {
			continue
		}
		best := Match{Start: at, End: at}
		for i := range entries {
			if e := &entries[i]; at+len(e.phrase) > best.End && s.accepts(e, at) {
				best = Match{at, at + len(e.phrase), e.kind, e.weight, e.fix, e.plain}
			}
		}
		if best.End > at {
			matches, at = append(matches, best), best.End-1
		}
	}
	return matches
}

func FuzzPhrases(f *testing.F) {
	lines := parse(english + japanese)
	random := rand.New(rand.NewPCG(1, 2))
	joints := []string{" ", " ", " the ", ", ", "", "-", "を"}
	var entries []entry
	for _, l := range lines {
		entries = append(entries, l.entries()...)
		text := ""
		for _, part := range []line{l, lines[random.IntN(len(lines))]} {
			text += part.entries()[random.IntN(len(part.entries()))].phrase + joints[random.IntN(len(joints))]
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := &scan{text: text, own: text}
		if got, want := s.phrases(japaneseCatalogue().startsIn(text)), plainPhrases(s, entries); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
