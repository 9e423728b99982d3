// Package classify finds the sentence of an agreement that best shows each of a
// set of labels. Written cues choose the candidate sentences, and a small
// logistic model for each label ranks them. The package also fits those models,
// so that the embedded weights can be rebuilt and cross-validated.
package classify

import (
	_ "embed" // The cues and weights are part of the binary.
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
)

var (
	//go:embed shared.cues
	sharedCues string
	//go:embed clauses.cues
	clauseCues string
	//go:embed clauses.weights
	clauseWeights string
	//go:embed terms.cues
	termCues string
	//go:embed terms.weights
	termWeights string
)

var (
	// Clauses labels sentences with CUAD's clause types.
	Clauses = newTask(clauseCues, clauseWeights)
	// Terms labels sentences with a ContractNLI key and a state, as in "nda-7 contradicted".
	Terms = newTask(termCues, termWeights)
)

// A Task is a set of labels with their cues and embedded weights, both parsed on
// first use. It is safe for concurrent use.
type Task struct {
	cues  func() *cueSet
	model func() Model
}

func newTask(cues, weights string) *Task {
	return &Task{
		cues:  sync.OnceValue(func() *cueSet { return parseCues(sharedCues + cues) }),
		model: sync.OnceValue(func() Model { return decode(weights) }),
	}
}

// Labels returns the task's labels in a fixed order.
func (t *Task) Labels() []string { return t.cues().labels }

// Model returns the embedded weights. The caller must not change them.
func (t *Task) Model() Model { return t.model() }

// A Reading holds the candidate sentences of one agreement, by label.
type Reading struct {
	labels     []string
	candidates [][]candidate
	lexicon    *lexicon
	// wordings has one for each passage that is a candidate, and named gives the names of their features.
	wordings []wording
	named    func() [][]string
}

// A candidate is a passage that holds one of a label's cues.
type candidate struct {
	sentence *doc.Sentence
	// offset is where the cue starts in the sentence's text.
	offset int
	// sure is true when a cue decides the label without the model.
	sure bool
	// wording indexes the reading's wordings, and cues are feature names.
	wording int32
	cues    []string
}

// Read finds the candidates among the sentences of an agreement.
func (t *Task) Read(sentences []doc.Sentence) *Reading {
	set := t.cues()
	r := &Reading{labels: set.labels, candidates: make([][]candidate, len(set.labels)), lexicon: newLexicon()}
	r.named = sync.OnceValue(r.nameWordings)
	m, v := newMatcher(set), vocabulary{set, r.lexicon, map[string]*word{}}
	var hits, before []cueHit
	for p := range v.passages(sentences) {
		hits = m.appendHits(hits[:0], p.tokens, p.leadTokens)
		r.add(p, hits, before)
		hits, before = before, hits
	}
	return r
}

func (r *Reading) nameWordings() [][]string {
	named := make([][]string, len(r.wordings))
	for i, w := range r.wordings {
		named[i] = r.lexicon.namesOf(w)
	}
	return named
}

// add makes the passage a candidate for each label whose cues it holds. Hits arrive grouped by label.
func (r *Reading) add(p passage, hits, before []cueHit) {
	wording, names := len(r.wordings), make([]string, len(hits))
	for len(hits) > 0 {
		label, n := hits[0].label, 0
		c := candidate{sentence: p.sentence, wording: int32(wording)}
		admitted := false
		for ; n < len(hits) && hits[n].label == label; n++ {
			h := hits[n]
			names[n] = h.name
			c.sure = c.sure || h.role == roleSure
			if h.role != roleAgainst && (!admitted || h.role != roleGate) {
				admitted, c.offset = true, p.tokens[h.token].offset
			}
		}
		if c.cues, names, hits = names[:n], names[n:], hits[n:]; !admitted {
			continue
		}
		if wording == len(r.wordings) {
			r.wordings = append(r.wordings, r.lexicon.wordingOf(p, before))
		}
		r.candidates[label] = append(r.candidates[label], c)
	}
}

// A Match is the best sentence for a label.
type Match struct {
	Label    string
	Sentence *doc.Sentence
	// Offset is where the telling words start in the sentence's text.
	Offset int
	// Margin is how far the sentence's score passes the label's threshold.
	Margin float64
}

// Find returns a match for each label that the model sees, in the order of the labels.
func (m Model) Find(r *Reading) []Match {
	var matches []Match
	s := newScoring(m, r)
	for i, label := range r.labels {
		scorer := m[label]
		if best, score := s.best(scorer, r.candidates[i]); best != nil && score > scorer.threshold {
			matches = append(matches, Match{label, best.sentence, best.offset, score - scorer.threshold})
		}
	}
	return matches
}
