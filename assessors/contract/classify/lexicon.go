package classify

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// A feature is the number of a name in a lexicon.
type feature int32

// A lexicon numbers the features of one agreement from 1, except pairs of words.
type lexicon struct {
	numbers map[string]feature
	names   []string
	// last holds each feature's latest place, counted through all wordings from 1, and places how many there are.
	last   []int
	places int
}

func newLexicon() *lexicon {
	return &lexicon{numbers: map[string]feature{}, names: []string{""}, last: []int{0}}
}

func (l *lexicon) number(name string) feature {
	f := l.numbers[name]
	if f == 0 {
		f = feature(len(l.names))
		l.names, l.last = append(l.names, strings.Clone(name)), append(l.last, 0)
		l.numbers[l.names[f]] = f
	}
	return f
}

// A wording is a passage's words and pairs of words, its title's words ("^"), its
// distance from the start ("@") and the cues of the passage before ("<").
type wording struct {
	// features may repeat. The first are the words in order, each of which also makes a pair with the one before.
	features []feature
	words    int
	// distinct counts the features and the pairs.
	distinct int
}

func (l *lexicon) wordingOf(p passage, before []cueHit) wording {
	features := make([]feature, 0, len(p.tokens)+len(p.title)+len(before)+1)
	for _, t := range p.tokens {
		features = append(features, t.stem)
	}
	for _, t := range p.title {
		features = append(features, l.number("^"+stem(t.text)))
	}
	for _, h := range before {
		if h.role == roleFor {
			features = append(features, l.number("<"+h.name))
		}
	}
	features = append(features, l.number("@"+strconv.Itoa(bits.Len(uint(p.index)))))
	return wording{features, len(p.tokens), l.countDistinct(features, len(p.tokens))}
}

func (l *lexicon) countDistinct(features []feature, words int) (count int) {
	// earlier holds, for each word, where the passage last had it; that is negative if nowhere.
	var earlier [maxLeadTokens + windowTokens]int
	for i, f := range features {
		at := l.last[f] - l.places - 1
		if l.last[f] = l.places + 1 + i; at < 0 {
			count++
		}
		if i >= words {
			continue
		}
		for earlier[i] = at; at > 0 && features[at-1] != features[i-1]; {
			at = earlier[at]
		}
		if i > 0 && at <= 0 {
			count++
		}
	}
	l.places += len(features)
	return count
}

// namesOf returns the names of a wording's features and pairs, in order and once each.
func (l *lexicon) namesOf(w wording) []string {
	names := make([]string, 0, len(w.features)+w.words)
	for i, f := range w.features {
		if names = append(names, l.names[f]); i > 0 && i < w.words {
			names = append(names, l.names[w.features[i-1]]+"_"+l.names[f])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
