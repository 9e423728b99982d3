package classify

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
)

func TestCueNotation(t *testing.T) {
	far := strings.Repeat("word ", reach+1)
	tests := []struct {
		cue, text string
		want      bool
	}{
		{"audit right", "Audit Rights.", true},
		{"audit right", "The right to audit.", false},
		{"compet*", "A competitor.", true},
		{"compet*", "Incompetent.", false},
		{"0 day", "Thirty (30) days.", true},
		{"$not > assign", "It shall not ever assign.", true},
		{"$not > assign", "It may assign, and shall not sell.", false},
		{"$not > assign", "It shall not " + far + "assign.", false},
		{"$not > assign", "The Buyer shall not:\n\n(a) sell; or\n\n(b) assign.", true},
		{"renew & notice", "Notice " + far + "renew.", true},
		{"renew & ~option", "An option to renew.", false},
		{"譲渡 > ならない", "第三者に譲渡してはならない。", true},
		{"end > day", strings.Repeat(far, 20) + "end in a day.", true},
	}
	for _, tt := range tests {
		task := newTask("[Label]\n! "+tt.cue, "")
		if got := len(task.Model().Find(task.Read(doc.ParseProse(tt.text).Sentences()))) > 0; got != tt.want {
			t.Errorf("%q in %q: got %v", tt.cue, tt.text, got)
		}
	}
}

func TestWeightsBelongToTheCues(t *testing.T) {
	for _, task := range []*Task{Clauses, Terms} {
		for i, label := range task.Labels() {
			s, fitted := task.Model()[label]
			if !fitted {
				t.Errorf("%s has no weights: run measure contracts-fit", label)
			}
			for name := range s.weights {
				if isCue(name) && !slices.ContainsFunc(task.cues().cues, func(c cue) bool { return c.label == i && c.name == name }) {
					t.Errorf("%s has a weight for a cue that has changed: run measure contracts-fit", label)
				}
			}
		}
	}
}

func TestFitLearnsWordsButNotNames(t *testing.T) {
	task := newTask("[Audit]\n? inspect", "")
	read := func(text string) Example {
		sentences := doc.ParseProse(text).Sentences()
		return Example{Reading: task.Read(sentences), Sentences: sentences}
	}
	var examples []Example
	for i := range 42 {
		e := read(fmt.Sprintf("Then Quux may inspect the goods on day %d.", i))
		if i%3 == 0 {
			e = read("Then Zorblax may inspect the ledgers.")
			e.Marked = map[string]map[*doc.Sentence]bool{"Audit": {&e.Sentences[0]: true}}
		}
		examples = append(examples, e)
	}
	model := task.Fit(examples, F1)
	if len(model.Find(read("We may inspect the ledgers.").Reading)) != 1 || len(model.Find(read("We may inspect the goods on day 3.").Reading)) != 0 {
		t.Errorf("the model does not tell ledgers from goods:\n%s", model.Encode())
	}
	if strings.Contains(model.Encode(), "zorblax") {
		t.Error("a party's name is in the weights")
	}
	if !reflect.DeepEqual(decode(model.Encode()), model) || task.Fit(examples, F1).Encode() != model.Encode() {
		t.Error("fitting and encoding do not reproduce the model")
	}
}

// FuzzScores holds the numbered features to the sum of their names' weights.
func FuzzScores(f *testing.F) {
	f.Add("Term.\n\nThe Buyer shall not:\n\n(a) assign the the agreement or the agreement; or\n\n(b) compete for 12 (twelve) years.")
	f.Add(strings.Repeat("grants a licence to a party, 譲渡 ", 70))
	f.Fuzz(func(t *testing.T, text string) {
		r := Clauses.Read(doc.ParseProse(text).Sentences())
		s := newScoring(Clauses.Model(), r)
		for i, label := range r.labels {
			scorer := Clauses.Model()[label]
			for _, c := range r.candidates[i] {
				weights := s.weightsOf(scorer)
				w, names := r.wordings[c.wording], r.named()[c.wording]
				if got := weights.sum(w.features, s.pairsIn[c.wording]); got != scorer.sum(names) || w.distinct != len(names) {
					t.Fatalf("%s: %d features weigh %v, want %d and %v", label, w.distinct, got, len(names), scorer.sum(names))
				}
			}
		}
	})
}
