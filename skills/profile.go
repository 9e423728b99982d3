package skills

import "strings"

// A field is a part of a skill that a need can match, the most telling first.
type field uint8

const (
	inName field = iota
	inKeywords
	inSymptoms
	inDescription
	inBody
)

// fields holds the BM25F parameters. The usual length of a field, in terms, is
// fixed and not averaged, so that adding a skill leaves the others' profiles valid.
var fields = [...]struct {
	name          string
	weight, usual float64
}{
	inName:        {"name", 4, 3},
	inKeywords:    {"keywords", 1.6, 25},
	inSymptoms:    {"symptoms", 1.4, 200},
	inDescription: {"description", 1.2, 22},
	inBody:        {"text", 0.16, 280},
}

const (
	// lengthEffect is BM25's b: how far a long field dilutes its terms.
	lengthEffect = 0.3
	// saturation is BM25's k1: how soon repeating a term stops helping.
	saturation = 1.1
)

// A profile says how strongly a skill is about each of its terms.
type profile map[string]presence

type presence struct {
	// frequency is the term's count, weighted by field and length.
	frequency float32
	// field is the most telling one that has the term.
	field field
}

// strength is from 0 to 1.
func (p presence) strength() float64 {
	return float64(p.frequency) / (float64(p.frequency) + saturation)
}

func profileOf(s *Skill) profile {
	method, _, _ := strings.Cut(s.Body, "\n## Sources")
	p, scratch := make(profile, 512), make([]term, 0, len(method)/8)
	p.add(inName, scratch, s.Name)
	p.add(inKeywords, scratch, s.keywords...)
	p.add(inSymptoms, scratch, s.symptoms...)
	p.add(inDescription, scratch, s.Description)
	p.add(inBody, scratch, method)
	return p
}

// add must be called for the most telling field first. No phrase spans two texts.
// terms is empty, and lends its room.
func (p profile) add(f field, terms []term, texts ...string) {
	var phrases []string
	for _, text := range texts {
		from := len(terms)
		terms = appendTerms(terms, text)
		for i := from + 1; i < len(terms) && f != inBody; i++ {
			if terms[i-1].kind == word && terms[i].kind == word {
				phrases = append(phrases, phraseKey(terms[i-1], terms[i]))
			}
		}
	}
	weight := fields[f].weight / (1 - lengthEffect + lengthEffect*float64(len(terms))/fields[f].usual)
	count := func(key string) {
		held, known := p[key]
		if !known {
			held.field = f
		}
		held.frequency += float32(weight)
		p[key] = held
	}
	for _, t := range terms {
		count(t.key)
	}
	for _, key := range phrases {
		count(key)
	}
}
