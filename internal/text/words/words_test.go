package words

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/kljensen/snowball/english"
)

// plainSplit is the definition of [Split].
func plainSplit(text string) (out []string) {
	runes := []rune(text)
	is := func(i int, test func(rune) bool) bool { return i < len(runes) && test(runes[i]) }
	isCJK := func(r rune) bool {
		return r > 0x2E80 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
	}
	inWord := func(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !isCJK(r) }
	breaks := func(i int) bool {
		return is(i, unicode.IsUpper) && (!is(i-1, unicode.IsUpper) || is(i+1, unicode.IsLower) && (runes[i+1] != 's' || is(i+2, unicode.IsLower)))
	}
	for i := 0; i < len(runes); {
		end := i + 1
		switch {
		case isCJK(runes[i]):
			for ; is(end, isCJK); end++ {
				out = append(out, string(runes[end-1:end+1]))
			}
			if end == i+1 {
				out = append(out, string(runes[i]))
			}
		case inWord(runes[i]):
			for is(end, inWord) && !breaks(end) {
				end++
			}
			out = append(out, strings.ToLower(string(runes[i:end])))
		}
		i = end
	}
	return out
}

func checkWords(t *testing.T, text string) {
	t.Helper()
	all := plainSplit(text)
	if got := Split(text); !slices.Equal(got, all) {
		t.Fatalf("%q splits into %q, want %q", text, got, all)
	}
	for _, word := range all {
		stem := english.Stem(word, true)
		if got := Stem(word); got != stem {
			t.Fatalf("the stem of %q is %q, want %q", word, got, stem)
		}
		if !strings.HasPrefix(word, Root(stem)) {
			t.Fatalf("%q does not start with the root %q of %q", word, Root(stem), stem)
		}
		if got := NewFinder([]string{"-", stem}).First(text); got != stem {
			t.Fatalf("looking for %q in %q finds %q", stem, text, got)
		}
	}
}

func checkJoined(t *testing.T, pieces []string, most int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		text := ""
		for range 1 + random.IntN(most) {
			text += pieces[random.IntN(len(pieces))]
		}
		checkWords(t, text)
	}
}

func TestAnyScriptSplitsAsDefined(t *testing.T) {
	checkJoined(t, strings.Split("a|s|s|B|C|Z|z|0|_| |@|[|`|{|é|É|İ|\u212a|ǅ|٣|語|の|ー|한|—|\xff|\xe8", "|"), 9)
}

func TestStemsAreSnowballs(t *testing.T) {
	pieces := strings.Fields("a e i o u y y b l t s w x n 2 hop gener commun arsen sses ied ies us ss s eed ed ing ly at bl iz tt ll bility ness")
	for _, r := range slices.Concat(derivations, qualities) {
		pieces = append(pieces, r.suffix)
	}
	checkJoined(t, append(pieces, residues...), 4)
}

func FuzzWords(f *testing.F) {
	f.Add("parseHTTPHeaders URLs 日本語 naïvely")
	f.Add("skis skies dying lying tying idly gently ugly early only singly sky news howe atlas cosmos bias andes")
	f.Add("innings outing cannings herring earrings proceeded exceeding succeeds")
	f.Fuzz(func(t *testing.T, text string) {
		checkWords(t, text)
		Requests(text)
	})
}
