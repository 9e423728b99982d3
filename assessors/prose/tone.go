package prose

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/prose/filler"
	"github.com/edagent/ed-agent/assessors/prose/style"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
)

// A Voice describes how a text sounds. It is no evidence of who wrote it.
type Voice struct {
	// Score runs from 0 to 100; higher sounds more machine-made.
	Score int
	// Phrases are the filler behind the score, heaviest first.
	Phrases []string
	// Habits are the everyday words and rhythms that raised it most.
	Habits []string
}

// Tone scores the style of the author's own sentences. It is 0 when there are none.
func Tone(p *rule.Pass) Voice {
	r := ReadTone(p)
	model := style.Builtin(r.Script)
	return Voice{r.Score(model), heaviestFiller(passages.Of(p)), habits(r.Sample, model)}
}

// A ToneReading is what a tone score is computed from. It serves to fit and
// measure other weights than the embedded ones.
type ToneReading struct {
	style.Sample
	filler, words int
}

// ReadTone reads the author's own sentences.
func ReadTone(p *rule.Pass) ToneReading {
	var r ToneReading
	texts := make([]string, len(passages.Of(p)))
	for i, s := range passages.Of(p) {
		texts[i] = withoutQuotations(s)
		r.words += wordCount(s.own)
		r.filler += filler.Weight(s.filler)
	}
	r.Sample = style.Read(doc.ScriptOf(strings.Join(texts, " ")), texts)
	return r
}

func withoutQuotations(s passage) string {
	if s.own == s.Lower {
		return s.Text
	}
	text := []byte(s.Text)
	for i := range text {
		if s.own[i] == ' ' {
			text[i] = ' '
		}
	}
	return string(text)
}

// Score returns the tone under a model. A text starts low and has to earn a high
// score: the model's lean counts for less in a short text, and filler adds by its density.
func (r ToneReading) Score(model style.Model) int {
	if r.words == 0 {
		return 0
	}
	lean := 0.0
	for _, f := range r.Features {
		lean += model.Weigh(f)
	}
	const (
		start     = -1.3 // log odds with no evidence: a score of 21
		shortText = 20   // words at which evidence counts half
		mostLean  = 4
		sparse    = 6 // filler weight per 100 words under which it counts for little
		mostFill  = 5
	)
	words := float64(r.words)
	lean = mostLean * math.Tanh(lean/(2*mostLean)) * words / (words + shortText)
	density := 100 * float64(r.filler) / (words + shortText)
	odds := start + lean + min(density*density/(density+sparse)/2, mostFill)
	return int(math.Round(100 / (1 + math.Exp(-odds))))
}

const mostReasons = 8

func heaviestFiller(all []passage) []string {
	weights := map[string]int{}
	var phrases []string
	for _, s := range all {
		for _, m := range s.filler {
			phrase := strings.ToLower(s.quote(m))
			if weights[phrase] == 0 {
				phrases = append(phrases, phrase)
			}
			weights[phrase] += m.Weight
		}
	}
	slices.SortStableFunc(phrases, func(a, b string) int { return weights[b] - weights[a] })
	phrases = phrases[:min(len(phrases), mostReasons)]
	for i := range phrases {
		phrases[i] = redact.Text(phrases[i])
	}
	return phrases
}

// habits names the features that raise the score most, among those a reader could find.
func habits(sample style.Sample, model style.Model) []string {
	const noticeable = 0.08
	features := slices.DeleteFunc(slices.Clone(sample.Features), func(f style.Feature) bool {
		return model.Weigh(f) < noticeable || f.Value < 0 || f.Name[0] == '~' ||
			strings.Contains(f.Name, "-") || strings.ContainsFunc(f.Name, unicode.IsUpper) || !strings.ContainsFunc(f.Name, unicode.IsLetter)
	})
	slices.SortStableFunc(features, func(a, b style.Feature) int { return cmp.Compare(model.Weigh(b), model.Weigh(a)) })
	var names []string
	for _, f := range features {
		name, isMeasure := strings.CutPrefix(f.Name, "#")
		if !isMeasure {
			name = `"` + strings.Trim(name, "^ ,.，。") + `"`
		}
		overlaps := func(other string) bool {
			return strings.Contains(name, strings.Trim(other, `"`)) || strings.Contains(other, strings.Trim(name, `"`))
		}
		if len(names) < mostReasons && !slices.ContainsFunc(names, overlaps) {
			names = append(names, name)
		}
	}
	return names
}
