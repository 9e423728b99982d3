package classify

import (
	"cmp"
	"math"
	"slices"
)

const (
	epochs       = 40
	learningRate = 0.3
	// The penalties pull wording towards no weight and a cue towards its prior.
	wordingPenalty, cuePenalty = 3.0, 2.0
	// markedWeight is shared among an agreement's marked sentences.
	markedWeight = 4.0
	// An unmarked sentence of an agreement that has the label is often a near
	// twin of the marked one, so it counts for little.
	unmarkedWeight = 0.15
	// A wording feature must occur in minAgreements agreements, and a label keeps maxWording of them.
	minAgreements, maxWording = 4, 300
)

// A trainingSet holds one label's candidates, with features as numbers. Feature 0 is the bias.
type trainingSet struct {
	names   []string
	rows    []row
	present []bool
}

type row struct {
	example       int
	wording, cues []int32
	scale         float64
	truth, weight float64
	sure          bool
}

func newTrainingSet(examples []Example, label int, common map[string]bool) *trainingSet {
	set := &trainingSet{names: []string{"bias"}}
	spread := wordingSpread(examples, label)
	numbers := map[string]int32{}
	number := func(features []string, keep func(string) bool) (out []int32) {
		for _, name := range features {
			n, known := numbers[name]
			if !known && keep(name) {
				n, set.names = int32(len(set.names)), append(set.names, name)
			}
			if numbers[name] = n; n > 0 {
				out = append(out, n)
			}
		}
		return out
	}
	for i, e := range examples {
		marked, present := e.Marked[e.Reading.labels[label]]
		set.present = append(set.present, present)
		first := len(set.rows)
		for _, c := range e.Reading.candidates[label] {
			r := row{example: i, scale: wordingScale(e.Reading.wordings[c.wording].distinct), weight: 1, sure: c.sure}
			r.wording = number(e.Reading.named()[c.wording], func(name string) bool { return spread[name] >= minAgreements && isCommon(name, common) })
			r.cues = append(number(c.cues, func(string) bool { return true }), 0)
			if marked[c.sentence] {
				r.truth = 1
			}
			set.rows = append(set.rows, r)
		}
		if present {
			weighPresent(set.rows[first:])
		}
	}
	return set
}

// wordingSpread counts the agreements in whose candidates each feature occurs.
func wordingSpread(examples []Example, label int) map[string]int {
	spread, last := map[string]int{}, map[string]int{}
	for i, e := range examples {
		for _, c := range e.Reading.candidates[label] {
			for _, name := range e.Reading.named()[c.wording] {
				if last[name] != i+1 {
					last[name] = i + 1
					spread[name]++
				}
			}
		}
	}
	return spread
}

func weighPresent(rows []row) {
	marked := 0.0
	for _, r := range rows {
		marked += r.truth
	}
	for i := range rows {
		if rows[i].weight = unmarkedWeight; rows[i].truth > 0 {
			rows[i].weight = markedWeight / math.Sqrt(marked)
		}
	}
}

// prior returns the weight that a feature has before any data, and how hard it is held there.
func prior(name string) (weight, penalty float64) {
	switch role(name[0]) {
	case roleFor, roleSure:
		return 1.5, cuePenalty
	case roleAgainst:
		return -1.5, cuePenalty
	case roleGate:
		return 0, cuePenalty
	}
	return 0, wordingPenalty
}

func (r *row) score(weights []float64) float64 {
	var wording, cues float64
	for _, f := range r.wording {
		wording += weights[f]
	}
	for _, f := range r.cues {
		cues += weights[f]
	}
	return wording*r.scale + cues
}

// train minimises the penalised log loss by AdaGrad over the whole set at once.
func (set *trainingSet) train(heldOut func(example int) bool) []float64 {
	n := len(set.names)
	priors, penalties, gradient, squares := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	for f, name := range set.names {
		priors[f], penalties[f] = prior(name)
	}
	priors[0], penalties[0] = -3, 1
	weights := slices.Clone(priors)
	for range epochs {
		for f := range gradient {
			gradient[f] = penalties[f] * (weights[f] - priors[f])
		}
		for i := range set.rows {
			if r := &set.rows[i]; !heldOut(r.example) {
				r.addGradient(gradient, r.weight*(sigmoid(r.score(weights))-r.truth))
			}
		}
		for f, g := range gradient {
			squares[f] += g * g
			weights[f] -= learningRate * g / math.Sqrt(squares[f]+1)
		}
	}
	set.prune(weights)
	return weights
}

func (r *row) addGradient(gradient []float64, loss float64) {
	for _, f := range r.wording {
		gradient[f] += loss * r.scale
	}
	for _, f := range r.cues {
		gradient[f] += loss
	}
}

// prune clears all but the largest wording weights.
func (set *trainingSet) prune(weights []float64) {
	var wording []int
	for f := 1; f < len(weights); f++ {
		if !isCue(set.names[f]) {
			wording = append(wording, f)
		}
	}
	slices.SortStableFunc(wording, func(a, b int) int { return cmp.Compare(math.Abs(weights[b]), math.Abs(weights[a])) })
	for _, f := range wording[min(len(wording), maxWording):] {
		weights[f] = 0
	}
}

func isCue(name string) bool {
	return slices.Contains([]role{roleGate, roleFor, roleAgainst, roleSure}, role(name[0]))
}

// topScores sets, for each held-out example, the score of its best candidate.
func (set *trainingSet) topScores(weights []float64, heldOut func(example int) bool, tops []float64) {
	for example := range tops {
		if heldOut(example) {
			tops[example] = math.Inf(-1)
		}
	}
	for i := range set.rows {
		switch r := &set.rows[i]; {
		case !heldOut(r.example):
		case r.sure:
			tops[r.example] = math.Inf(1)
		default:
			tops[r.example] = max(tops[r.example], r.score(weights))
		}
	}
}

// scorer rounds to hundredths, so that a model equals its encoded form.
func (set *trainingSet) scorer(weights []float64, threshold float64) scorer {
	round := func(x float64) float64 { return math.Round(x*100) / 100 }
	s := scorer{weights: map[string]float64{}, threshold: round(threshold - weights[0])}
	for f := 1; f < len(weights); f++ {
		if w := round(weights[f]); w != 0 || isCue(set.names[f]) {
			s.weights[set.names[f]] = w
		}
	}
	return s
}
