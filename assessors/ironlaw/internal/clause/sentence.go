package clause

import "strings"

type language int

const (
	english language = iota
	japanese
	chinese
)

// A term is a phrase of the lexicon, or one token that the lexicon does not know.
type term struct {
	concepts   *conceptSet
	start, end int32
	// aside numbers the relative clause, condition or bracket that holds the
	// term. It is 0 in the main clause.
	aside int32
	// supposed is true inside a condition.
	supposed bool
	quoted   bool
	spelling spelling
}

// A spelling is what matters about a term's first token, beyond its concepts.
type spelling uint8

const (
	// character marks a token that starts with no letter or digit of ASCII.
	character spelling = 1 << iota
	endsInS
	endsInEd
	endsInIng
	isNo
)

func spellingOf(token string) (s spelling) {
	if !isWordByte(token[0]) {
		s = character
	}
	switch {
	case strings.HasSuffix(token, "s") && !strings.HasSuffix(token, "ss"):
		s |= endsInS
	case strings.HasSuffix(token, "ed"):
		s |= endsInEd
	case strings.HasSuffix(token, "ing"):
		s |= endsInIng
	case token == "no":
		s |= isNo
	}
	return s
}

func (t *term) spelt(s spelling) bool { return t.spelling&s != 0 }

func (t *term) is(concepts ...Concept) bool { return t.concepts.has(concepts...) }

const joining = 1<<And | 1<<Or | 1<<Comma | 1<<Colon | 1<<Stop

// joins reports whether the term stands between two segments of a sentence.
func (t *term) joins() bool { return t.concepts[0]&joining != 0 }

// width is the room a term takes up in a gap, in half words.
func (t *term) width() int {
	switch {
	case t.is(Det):
		return 0
	case t.spelt(character) && t.concepts == noConcepts:
		return 1
	}
	return 2
}

// A Sentence is a row of terms. It is for one goroutine.
type Sentence struct {
	text     string
	language language
	terms    []term
	// mentions holds every concept that occurs.
	mentions conceptSet
	// resumed is where the later sentence starts, when two are read together.
	resumed int32
	// marked is true once the clauses are marked and asks is set.
	marked, asks bool
	// filled is room for the slots of the match in hand.
	filled [8]int
	room   *room
	// rest holds what is not yet read, and overlap the unmarked terms that the next part repeats.
	rest       tokeniser
	overlap    []term
	judgedFrom int
}

// Has reports whether the sentence mentions any of the concepts.
func (s *Sentence) Has(concepts ...Concept) bool { return s.mentions.has(concepts...) }

// Count returns how many terms carry one of the concepts.
func (s *Sentence) Count(concepts ...Concept) int {
	s.markClauses()
	n := 0
	for i := range s.terms {
		if s.terms[i].is(concepts...) {
			n++
		}
	}
	return n
}

// Len returns the number of terms.
func (s *Sentence) Len() int { return len(s.terms) }

// has reports whether a term in [from, to) carries one of the concepts.
func (s *Sentence) has(from, to int, concepts ...Concept) bool {
	for i := max(from, 0); i < min(to, len(s.terms)); i++ {
		if s.terms[i].is(concepts...) {
			return true
		}
	}
	return false
}

// at is has for one term, which may lie outside the sentence.
func (s *Sentence) at(i int, concepts ...Concept) bool {
	return uint(i) < uint(len(s.terms)) && s.terms[i].is(concepts...)
}

// reach bounds every walk from a term, which keeps the time linear in an endless sentence.
const reach = 80

// segment returns the run of terms around i that no joining term interrupts.
func (s *Sentence) segment(i int) (from, to int) { return s.around(i, joining) }

// clause returns the run of terms around i between full stops such as "but" and ";".
func (s *Sentence) clause(i int) (from, to int) { return s.around(i, 1<<Stop) }

// around takes the concepts that end the run as the first word of their set.
func (s *Sentence) around(i int, ends uint64) (from, to int) {
	for from = i; from > max(0, i-reach) && s.terms[from-1].concepts[0]&ends == 0; {
		from--
	}
	for to = i + 1; to < min(len(s.terms), i+reach) && s.terms[to].concepts[0]&ends == 0; {
		to++
	}
	return from, to
}
