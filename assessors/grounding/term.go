package grounding

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/internal/text/quantity"
)

// The weights of terms. One Han character is about half a word.
const (
	lightWeight     = 0.2
	characterWeight = 0.5
	fullWeight      = 1.0
)

// kinLength is how many first letters make two long stems forms of one word.
const kinLength = 6

// A term is a word or figure that carries meaning.
type term struct {
	stem       string
	start, end int
	weight     float64
	senses     []sense
	figure     *quantity.Quantity
	clause     int
	name       bool
	// denied is true for the word that a negation bears on, and inDenial for every word of its clause.
	denied, inDenial bool
	// denial is where the negation stands, for a denied word.
	denial [2]int
	// unsure is true under a condition or a doubt, such as "if" or "may".
	unsure bool
}

// A relation says how a term of a claim stands to a term of a source.
type relation int

const (
	unrelated   relation = iota
	same                 // one word, a synonym, or a figure fairly restated
	opposite             // rose and fell
	negated              // one word, denied on one side only
	alternative          // Monday and Friday, or two names
	otherFigure          // figures that cannot both be right
)

// relate compares the meanings of two terms, leaving negation aside.
func relate(claimed, given *term) relation {
	switch {
	case claimed.figure != nil && given.figure != nil:
		return relateFigures(claimed.figure, given.figure)
	case given.figure != nil && given.figure.Unit == "%" && given.figure.Value > 50 && claimed.stem == "most":
		return same
	case claimed.figure != nil || given.figure != nil:
		return unrelated
	case claimed.stem == given.stem:
		return same
	}
	found := relateSenses(claimed.senses, given.senses)
	switch {
	case found == same && claimed.name && given.name && !shareClass(claimed.senses, given.senses):
		return alternative
	case found != unrelated:
		return found
	case reverses(claimed.stem, given.stem) || reverses(given.stem, claimed.stem):
		return opposite
	case areKin(claimed.stem, given.stem):
		return same
	case claimed.name && given.name && (namesKin(claimed.stem, given.stem) || namesKin(given.stem, claimed.stem)):
		return same
	case claimed.name && given.name:
		return alternative
	}
	return unrelated
}

func relateSenses(claimed, given []sense) relation {
	found := unrelated
	for _, a := range claimed {
		for _, b := range given {
			if a == b {
				return same
			}
			if a.line == b.line && found != opposite {
				found = a.across
			}
		}
	}
	return found
}

// shareClass reports whether two words name one thing, as "UK" and "Britain" do.
func shareClass(claimed, given []sense) bool {
	for _, a := range claimed {
		for _, b := range given {
			if a == b && a.across == alternative {
				return true
			}
		}
	}
	return false
}

func relateFigures(claimed, given *quantity.Quantity) relation {
	switch {
	case restates(claimed, given):
		return same
	case claimed.Kind == given.Kind && claimed.Clashes(*given):
		return otherFigure
	}
	return unrelated
}

// restates reports whether a claimed figure says what a given one does. A bare count may leave its unit out.
func restates(claimed, given *quantity.Quantity) bool {
	if claimed.Kind == given.Kind {
		return claimed.Follows(*given)
	}
	isCount := func(q *quantity.Quantity) bool { return q.Kind == quantity.Number || q.Kind == quantity.Ordinal }
	isRate := func(q *quantity.Quantity) bool { return q.Kind == quantity.Percent || q.Kind == quantity.Multiple }
	return claimed.Amount == given.Amount && claimed.Amount != 0 && (isCount(claimed) && !isRate(given) || isCount(given) && !isRate(claimed))
}

// reverses reports whether a stem is another with a negating prefix. The Latin
// prefixes need a long root, or "import" would deny "port".
func reverses(stem, root string) bool {
	if len(stem) <= len(root) {
		return false
	}
	switch stem[:len(stem)-len(root)] {
	case "un", "non", "anti":
		return len(root) >= 4 && strings.HasSuffix(stem, root)
	case "in", "im", "ir", "il", "dis", "de", "sub", "mis":
		return len(root) >= 6 && strings.HasSuffix(stem, root)
	}
	return false
}

// namesKin reports whether a name is another with an ending, as "Kenyan" and "Falcon-9" are.
func namesKin(stem, root string) bool {
	ending, ok := strings.CutPrefix(stem, root)
	return ok && len(root) >= 4 && (slices.Contains([]string{"n", "an", "ian", "i", "es", "ism"}, ending) || strings.HasPrefix(ending, "-"))
}

func kinKey(stem string) string {
	if len(stem) < kinLength || stem[0] >= 0x80 || strings.HasPrefix(stem, "inter") || strings.ContainsFunc(stem, func(r rune) bool { return isDigit(r) || r == '_' }) {
		return ""
	}
	return stem[:kinLength]
}

// withPolarity applies negation to a relation: "not safe" denies "safe" and agrees with "dangerous".
func withPolarity(r relation, claimed, given *term) relation {
	oneSided := claimed.denied && !given.inDenial || given.denied && !claimed.inDenial
	switch {
	case r == same && oneSided && (claimed.stem == given.stem && claimed.figure == nil || claimed.weight+given.weight > 1.5):
		return negated
	case r == opposite && oneSided:
		return same
	case r != same && claimed.inDenial != given.inDenial:
		return unrelated
	}
	return r
}

// isSoftFigure reports whether a figure is a small number in words, which a
// writer may have counted and need not have read.
func (t *term) isSoftFigure() bool {
	q := t.figure
	return q != nil && q.Worded && q.Amount <= 3 && (q.Kind == quantity.Number || q.Kind == quantity.Ordinal)
}

// exclusive reports whether a word rules out its opposites, as "rose" does and "import" does not.
func (t *term) exclusive() bool {
	return slices.ContainsFunc(t.senses, func(s sense) bool { return s.across == opposite && s.exclusive })
}

// identifies reports whether a term says which thing or time is meant.
func (t *term) identifies() bool {
	if t.figure != nil {
		return t.figure.Kind == quantity.Calendar || t.figure.Kind == quantity.Ordinal
	}
	return t.name || slices.ContainsFunc(t.senses, func(s sense) bool { return s.across == alternative })
}

// sweeping reports whether a word widens a claim so much that no rewording explains it.
func (t *term) sweeping() bool {
	switch t.stem {
	case "all", "everi", "alway", "best", "guarante", "unlimit", "free", "onli":
		return true
	}
	return false
}

// isInflected reports whether a word looks like a verb or an adverb, the words that paraphrase changes most.
func isInflected(word string) bool {
	return strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ly") || lexicon().base[word] != ""
}

// areKin reports whether two stems have one kinKey.
func areKin(a, b string) bool {
	return len(a) >= kinLength && len(b) >= kinLength && a[:kinLength] == b[:kinLength] && kinKey(a) != "" && kinKey(b) != ""
}
