package classify

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
)

// A scoring is one model at work on one reading.
type scoring struct {
	*Reading
	// pairs numbers the pairs of words that the model weighs, after the lexicon's features.
	pairs map[[2]feature]feature
	// pairsIn holds those of each wording.
	pairsIn [][]feature
}

func newScoring(m Model, r *Reading) *scoring {
	s := &scoring{r, map[[2]feature]feature{}, make([][]feature, len(r.wordings))}
	for i, label := range r.labels {
		if len(r.candidates[i]) == 0 {
			continue
		}
		for name := range m[label].weights {
			if pair, known := s.pairOf(name); known && s.pairs[pair] == 0 {
				s.pairs[pair] = feature(len(r.lexicon.names) + len(s.pairs))
			}
		}
	}
	var found []feature
	for i, w := range r.wordings {
		found = found[:0]
		for at := 1; at < w.words; at++ {
			if f := s.pairs[[2]feature(w.features[at-1:])]; f != 0 {
				found = append(found, f)
			}
		}
		s.pairsIn[i] = slices.Clone(found)
	}
	return s
}

// pairOf returns false unless name is a pair of words that the agreement has.
func (s *scoring) pairOf(name string) (pair [2]feature, known bool) {
	if first, second, isPair := strings.Cut(name, "_"); isPair {
		pair = [2]feature{s.lexicon.numbers[first], s.lexicon.numbers[second]}
	}
	return pair, pair[0] != 0 && pair[1] != 0
}

// featureOf returns 0 for a name that no wording can have.
func (s *scoring) featureOf(name string) feature {
	if pair, known := s.pairOf(name); known {
		return s.pairs[pair]
	}
	return s.lexicon.numbers[name]
}

// best returns the highest-scoring candidate, or nil. A sure one always passes the threshold.
func (s *scoring) best(label scorer, candidates []candidate) (best *candidate, top float64) {
	if len(candidates) == 0 {
		return nil, 0
	}
	weights := s.weightsOf(label)
	for i := range candidates {
		c := &candidates[i]
		w := &s.wordings[c.wording]
		score := float64(weights.sum(w.features, s.pairsIn[c.wording])*wordingScale(w.distinct)) + label.sum(c.cues)
		if c.sure {
			score = max(score, label.threshold+1)
		}
		if best == nil || score > top {
			best, top = c, score
		}
	}
	return best, top
}

// sum adds the cues' weights. One that the data never showed keeps its prior.
func (s scorer) sum(cues []string) float64 {
	total := 0.0
	for _, name := range cues {
		weight, fitted := s.weights[name]
		if !fitted {
			weight, _ = prior(name)
		}
		total += weight
	}
	return total
}

// wordingWeights are one label's weights, by feature.
type wordingWeights struct {
	// ranks holds each feature's place in weights, from 1, or 0 if it has no weight.
	ranks []uint16
	// weights are in the order of their names, so that a sum rounds the same in any text.
	weights []float64
	// present has a byte for each rank, which is 1 while a wording that has it is summed.
	present []byte
}

func (s *scoring) weightsOf(label scorer) *wordingWeights {
	var names []string
	for name := range label.weights {
		if s.featureOf(name) != 0 {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	w := &wordingWeights{make([]uint16, len(s.lexicon.names)+len(s.pairs)), make([]float64, len(names)+1), make([]byte, len(names)/8*8+8)}
	for i, name := range names {
		w.ranks[s.featureOf(name)], w.weights[i+1] = uint16(i+1), label.weights[name]
	}
	return w
}

// sum counts a feature once, however often it is given.
func (w *wordingWeights) sum(features, pairs []feature) (total float64) {
	ranks, present := w.ranks, w.present
	for _, f := range features {
		present[ranks[f]] = 1
	}
	for _, f := range pairs {
		present[ranks[f]] = 1
	}
	for i := 0; i < len(present); i += 8 {
		for left := binary.LittleEndian.Uint64(present[i:]); left != 0; left &= left - 1 {
			total += w.weights[i+bits.TrailingZeros64(left)/8]
		}
	}
	clear(present)
	return total
}
