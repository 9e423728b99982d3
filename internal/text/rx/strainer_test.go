package rx

import (
	"strings"
	"testing"
)

func FuzzStrainerAgreesWithKeywords(f *testing.F) {
	f.Add("a,bc def,GHIJ klmno,pqrstuvw 鍵", "xA ghij PQRSTUVW")
	f.Add("key token, sk-", "KEY +%9 skm")
	f.Add("a b c d e f g h i j k l aa bb ccc dddd eeeee ffffff", "ffffffeeeee")
	f.Fuzz(func(t *testing.T, list, text string) {
		var groups [][]string
		for _, group := range strings.SplitN(list[:min(len(list), 200)], " ", mostGroups) {
			groups = append(groups, strings.Split(group, ","))
		}
		if got, want := NewStrainer(groups...).In(text), NewKeywords(groups...).In(text); got != want {
			t.Errorf("%q in %q: got %b, want %b", groups, text, got, want)
		}
	})
}

func TestWordSetHoldsForJoinedTexts(t *testing.T) {
	spaced, other, open := New(`drop table`), New(`truncate`), New(`\w+`)
	s := NewWordSet(spaced, other, open)
	if got, want := s.Candidates("DROP")|s.Candidates("TABLE x"), s.Mask(spaced, open); got != want {
		t.Errorf("got %b, want %b", got, want)
	}
}
