package quantity

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// findUnscreened tries the readers at every word and character.
func findUnscreened(text string) []Quantity {
	var found []Quantity
	s := scanner{text}
	for i := 0; i < len(text); {
		if text[i] == ' ' {
			i++
			continue
		}
		found, i = s.read(found, i)
	}
	return found
}

func checkScreen(t *testing.T, text string) {
	t.Helper()
	// Printing makes NaN equal to itself.
	if got, want := Find(text), findUnscreened(text); !slices.Equal(got, want) && fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("%q:\n got %+v\nwant %+v", text, got, want)
	}
}

func TestOpenersMissNoQuantity(t *testing.T) {
	pieces := slices.Concat(cardinals, ordinals, months[:], articles, minusSigns, strings.Split(
		"1|20|2026|３|,|.|(|)|:|%|Mar|Sept|Q|q3|half|an|quarter|dozen|million|and|th|万|十|百|千|三|零|两|〇|点|年|月|第|百分之|令和|元年|é|×|_|\xff|\xc3|for|V", "|"))
	for _, idiom := range idioms {
		pieces = append(pieces, idiom.text)
	}
	for _, c := range currencySigns {
		pieces = append(pieces, c.sign, strings.ToUpper(c.sign))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text strings.Builder
		for range 1 + random.IntN(6) {
			text.WriteString(pieces[random.IntN(len(pieces))] + []string{"", " ", " ", "-"}[random.IntN(4)])
		}
		checkScreen(t, text.String())
	}
}
