package classify

import (
	"math"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
)

// An Example is one labelled agreement.
type Example struct {
	Reading *Reading
	// Sentences are those that were read.
	Sentences []doc.Sentence
	// Marked holds, for each label that the agreement has, the sentences that show it.
	Marked map[string]map[*doc.Sentence]bool
}

// Counts tallies one label's decisions over agreements. A decision near the
// threshold counts in part on each side.
type Counts struct{ Hits, FalseAlarms, Misses float64 }

// A Goal scores decisions; higher is better.
type Goal func(Counts) float64

// F1 is the goal for labels that are scored on precision and recall.
func F1(c Counts) float64 { return 2 * c.Hits / max(2*c.Hits+c.FalseAlarms+c.Misses, 1) }

// FewErrors is the goal for labels that are scored on accuracy.
func FewErrors(c Counts) float64 { return -c.FalseAlarms - c.Misses }

// thresholdFolds is the number of folds from which a threshold is chosen.
const thresholdFolds = 4

// Fit returns a model fitted to the examples alone, thresholds included. The
// same examples in the same order give the same model.
func (t *Task) Fit(examples []Example, goal Goal) Model {
	common := commonWords(examples)
	m := Model{}
	for i, label := range t.Labels() {
		set := newTrainingSet(examples, i, common)
		tops := make([]float64, len(examples))
		for fold := range thresholdFolds {
			heldOut := func(example int) bool { return example%thresholdFolds == fold }
			set.topScores(set.train(heldOut), heldOut, tops)
		}
		m[label] = set.scorer(set.train(func(int) bool { return false }), bestThreshold(tops, set.present, goal))
	}
	return m
}

// commonWords returns the stems that several agreements write in lower case.
// Only these become features, which keeps the names of parties out of the weights.
func commonWords(examples []Example) map[string]bool {
	const minAgreements = 5
	counts := map[string]int{}
	common := map[string]bool{"0": true, "dollar": true}
	for _, e := range examples {
		seen := map[string]bool{}
		for _, s := range e.Sentences {
			for offset, text := range wordsOf(s.Lower) {
				if word := stem(text); s.Text[offset] == word[0] && !seen[word] {
					seen[word] = true
					counts[word]++
					common[word] = common[word] || counts[word] >= minAgreements
				}
			}
		}
	}
	return common
}

func isCommon(feature string, common map[string]bool) bool {
	if feature[0] == '@' || feature[0] == '<' {
		return true
	}
	first, second, pair := strings.Cut(strings.TrimPrefix(feature, "^"), "_")
	return common[first] && (!pair || common[second])
}

// bestThreshold returns the cut through each agreement's top score that best
// meets the goal. Soft counts keep it from settling on an accident of the sample.
func bestThreshold(tops []float64, present []bool, goal Goal) float64 {
	const lowest, highest, steps, softness = -3.5, 4.0, 150, 0.3
	goals := make([]float64, steps)
	cut := func(step int) float64 { return lowest + (highest-lowest)*float64(step)/steps }
	for step := range goals {
		var c Counts
		for i, top := range tops {
			if yes := sigmoid((top - cut(step)) / softness); present[i] {
				c.Hits, c.Misses = c.Hits+yes, c.Misses+1-yes
			} else {
				c.FalseAlarms += yes
			}
		}
		goals[step] = goal(c)
	}
	return cut(slices.Index(goals, slices.Max(goals)))
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
