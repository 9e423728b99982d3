package memo

import (
	"slices"
	"testing"
)

func TestEachKeyIsComputedOnceEvenToAZeroValue(t *testing.T) {
	var asked []string
	length := Func(func(key string) int {
		asked = append(asked, key)
		return len(key)
	})
	got := []int{length(""), length("ab"), length(""), length("ab")}
	if !slices.Equal(got, []int{0, 2, 0, 2}) || !slices.Equal(asked, []string{"", "ab"}) {
		t.Errorf("got %v, having computed %q", got, asked)
	}
}
