package classify

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Model holds the fitted weights of each label.
type Model map[string]scorer

// A scorer is one label's logistic model. Its bias is folded into the threshold.
type scorer struct {
	weights   map[string]float64
	threshold float64
}

// wordingScale is the value of each of n wording features, chosen so that a
// long sentence has no more say than a short one. A cue has the value 1.
func wordingScale(n int) float64 { return 4 / math.Sqrt(float64(n)+20) }

// Encode returns the model in the form that is embedded: a line for each label
// with its threshold, then a line for each feature. Numbers are hundredths.
func (m Model) Encode() string {
	var out strings.Builder
	for _, label := range slices.Sorted(maps.Keys(m)) {
		fmt.Fprintf(&out, "[%s] %.0f\n", label, m[label].threshold*100)
		for _, name := range slices.Sorted(maps.Keys(m[label].weights)) {
			fmt.Fprintf(&out, "%s %.0f\n", name, m[label].weights[name]*100)
		}
	}
	return out.String()
}

// decode panics on a malformed line, since weights are embedded and generated.
func decode(text string) Model {
	m := Model{}
	var weights map[string]float64
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		space := strings.LastIndexByte(line, ' ')
		hundredths, err := strconv.Atoi(line[space+1:])
		if err != nil || space < 0 {
			panic("classify: not a weight: " + line)
		}
		if name, value := line[:space], float64(hundredths)/100; name[0] == '[' {
			weights = map[string]float64{}
			m[strings.Trim(name, "[]")] = scorer{weights, value}
		} else {
			weights[name] = value
		}
	}
	return m
}
