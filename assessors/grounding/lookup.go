package grounding

import (
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/quantity"
)

// ownKeys returns the keys that a term is filed under. A figure is filed by its
// first two digits, so that a rounded one is still found.
func ownKeys(t *term) []string {
	q := t.figure
	switch {
	case q == nil && kinKey(t.stem) != "":
		return []string{t.stem, "~" + kinKey(t.stem)}
	case q == nil:
		return []string{t.stem}
	case q.Kind != quantity.Calendar:
		return []string{"#" + strconv.FormatFloat(q.Value, 'e', 1, 64), "=" + strconv.FormatFloat(q.Amount, 'f', -1, 64)}
	case q.Date.Year > 0:
		return []string{"=" + strconv.Itoa(q.Date.Year), "decade" + strconv.Itoa(q.Date.Year/10)}
	}
	return []string{"month" + strconv.Itoa(q.Date.Month), "quarter" + strconv.Itoa(q.Date.Quarter)}
}

// appendSynonyms appends the stems that may stand for a term.
func (c *corpus) appendSynonyms(stems []string, t *term) []string {
	for _, s := range t.senses {
		if !t.name || s.across == alternative {
			stems = append(stems, c.book.members[s]...)
		}
	}
	return stems
}

// mentions reports whether a term of a claim occurs anywhere in the sources, in some form.
func (c *corpus) mentions(claim *statement, i int) bool {
	t := &claim.terms[i]
	has := func(key string) bool { return len(c.filed(key)) > 0 }
	if t.figure != nil {
		return slices.ContainsFunc(ownKeys(t), func(key string) bool { return restatesOne(t.figure, c.figuresUnder(key)) })
	}
	if slices.ContainsFunc(ownKeys(t), has) || t.name && has("^"+fold(claim.words(t))) {
		return true
	}
	// A compound may be written open in one text and closed in the other.
	word := fold(claim.words(t))
	for cut := 3; cut <= len(word)-3 && word[0] < utf8.RuneSelf && len(word) < 20; cut++ {
		if has(c.stemOf(word[:cut])) && has(c.stemOf(word[cut:])) {
			return true
		}
	}
	return i > 0 && has(c.stemOf(fold(claim.words(&claim.terms[i-1]))+word)) ||
		i+1 < len(claim.terms) && has(c.stemOf(word+fold(claim.words(&claim.terms[i+1]))))
}

// A filedFigure keeps a figure's size at hand, which rules most figures out.
type filedFigure struct {
	value, amount float64
	figure        *quantity.Quantity
}

func restatesOne(claimed *quantity.Quantity, figures []filedFigure) bool {
	reach := claimed.Reach()
	for _, given := range figures {
		if (math.Abs(given.value-claimed.Value) <= reach || given.amount == claimed.Amount) && restates(claimed, given.figure) {
			return true
		}
	}
	return false
}

// figuresUnder returns the figures in the passages filed under a key, one for each meaning.
func (c *corpus) figuresUnder(key string) []filedFigure {
	figures, known := c.keyFigures[key]
	list := c.filed(key)
	if known || len(list) == 0 {
		return figures
	}
	seen := map[quantity.Quantity]bool{}
	for _, p := range list[:min(len(list), maxPostings)] {
		for i := range c.passages[p].terms {
			q := c.passages[p].terms[i].figure
			if q == nil {
				continue
			}
			meaning := *q
			if meaning.Start, meaning.End, meaning.Text = 0, 0, ""; !seen[meaning] {
				seen[meaning], figures = true, append(figures, filedFigure{q.Value, q.Amount, q})
			}
		}
	}
	c.keyFigures[key] = figures
	return figures
}

// holds reports whether one of terms means the same as t.
func holds(terms []term, t *term) bool {
	for i := range terms {
		if relate(t, &terms[i]) == same {
			return true
		}
	}
	return false
}

// surrounds reports whether t occurs in a passage, its setting or the sentence on either side.
func (c *corpus) surrounds(p int, t *term) bool {
	for n := max(0, p-1); n <= min(p+1, len(c.passages)-1); n++ {
		if c.passages[n].source == c.passages[p].source && holds(c.passages[n].terms, t) {
			return true
		}
	}
	return holds(c.passages[p].setting, t)
}
