package grounding

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// chooseOneByOne scores every passage by itself. worths holds what each passage has for each term.
func chooseOneByOne(worths [][]float64, terms int) []int {
	var chosen []int
	covered := make([]bool, terms)
	for range maxCandidates {
		best, bestScore := -1, 0.0
		for p := range worths {
			score := 0.0
			for i, worth := range worths[p] {
				if score += worth; !covered[i] {
					score += worth
				}
			}
			if score > bestScore && !slices.Contains(chosen, p) {
				best, bestScore = p, score
			}
		}
		if best < 0 {
			break
		}
		for i, worth := range worths[best] {
			covered[i] = covered[i] || worth > 0
		}
		chosen = append(chosen, best)
	}
	return chosen
}

func TestGroupsRankAsSinglePassagesDo(t *testing.T) {
	const passages, terms = 20, 4
	var r ranking
	rapid.Check(t, func(t *rapid.T) {
		r.reset(passages)
		worths := make([][]float64, passages)
		for p := range worths {
			worths[p] = make([]float64, terms)
		}
		for term := range int32(terms) {
			for range rapid.IntRange(0, 3).Draw(t, "keys") {
				worth := rapid.SampledFrom([]float64{0.1, 0.2, 0.3, 1}).Draw(t, "worth")
				postings := slices.Compact(slices.Sorted(slices.Values(rapid.SliceOf(rapid.Int32Range(0, passages-1)).Draw(t, "postings"))))
				r.add(term, worth, postings)
				for _, p := range postings {
					if worths[p][term] == 0 {
						worths[p][term] = worth
					}
				}
			}
		}
		if got, want := r.choose(terms), chooseOneByOne(worths, terms); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
