package clause

import (
	"slices"
	"strconv"
	"strings"
)

// Shapes lists the ways of saying one thing, by word order.
//
// A shape is a row of slots, each naming concepts joined by "|". A number between
// two slots allows that many words there; up to 4 they may hold no preposition,
// and from 15 they may hold "and", "or" and commas.
// A "*" allows the rest of the clause, and "**" of the sentence.
// "^" marks a slot that is not the object of
// a preposition. "&a" requires a concept in the sentence, and "!a" rules one out of the clause.
type Shapes struct {
	// Any applies to every language.
	Any []string
	// VerbFirst applies to English and Chinese, and VerbLast to Japanese and Chinese.
	VerbFirst, VerbLast []string
}

// A Matcher finds compiled shapes in sentences.
type Matcher struct{ groups []*group }

// A group holds up to 64 shapes, and names a set of them by a mask.
type group struct {
	shapes     []shape
	byLanguage [3]uint64
	// byKey gives the shapes whose rarest slot a concept fills, and those whose next rarest it does.
	byKey [mostConcepts][2]uint64
	// keys holds the concepts that fill either.
	keys conceptSet
}

type shape struct {
	slots         []slot
	needs, vetoes []conceptSet
}

type slot struct {
	concepts conceptSet
	// gap is how many words may stand before the slot.
	gap     int
	subject bool
}

const (
	tightGap = 4
	wideGap  = 15
	openGap  = 30
	anyGap   = 40
)

// Compile prepares shapes for matching. It panics on a concept that no lexicon has.
func Compile(shapes Shapes) *Matcher {
	m := &Matcher{}
	m.add(shapes.Any, english, japanese, chinese)
	m.add(shapes.VerbFirst, english, chinese)
	m.add(shapes.VerbLast, japanese, chinese)
	return m
}

func (m *Matcher) add(texts []string, languages ...language) {
	for _, text := range texts {
		if len(m.groups) == 0 || len(m.groups[len(m.groups)-1].shapes) == 64 {
			m.groups = append(m.groups, &group{})
		}
		g, sh := m.groups[len(m.groups)-1], parseShape(text)
		bit := uint64(1) << len(g.shapes)
		g.shapes = append(g.shapes, sh)
		for _, l := range languages {
			g.byLanguage[l] |= bit
		}
		for i, key := range sh.keys() {
			g.keys.add(&key)
			for c := range key.all {
				g.byKey[c][i] |= bit
			}
		}
	}
}

// keys returns the two slots that fewest sentences can fill, going by the
// order of the concepts: grammar, then acts, then things.
func (sh *shape) keys() [2]conceptSet {
	slots := slices.Clone(sh.slots)
	slices.SortFunc(slots, func(a, b slot) int { return b.concepts.first() - a.concepts.first() })
	return [2]conceptSet{slots[0].concepts, slots[min(1, len(slots)-1)].concepts}
}

// candidates returns the shapes whose keys the sentence mentions.
func (g *group) candidates(s *Sentence) uint64 {
	var rarest, next uint64
	keys := conceptSet{s.mentions[0] & g.keys[0], s.mentions[1] & g.keys[1], s.mentions[2] & g.keys[2]}
	for c := range keys.all {
		rarest, next = rarest|g.byKey[c][0], next|g.byKey[c][1]
	}
	return rarest & next & g.byLanguage[s.language]
}

func parseShape(text string) shape {
	sh, gap := shape{slots: make([]slot, 0, 4)}, 0
	for field := range strings.FieldsSeq(text) {
		switch field[0] {
		case '*':
			if gap = openGap; field == "**" {
				gap = anyGap
			}
		case '&':
			sh.needs = append(sh.needs, conceptsNamed(field[1:], "|"))
		case '!':
			sh.vetoes = append(sh.vetoes, conceptsNamed(field[1:], "|"))
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
			var err error
			if gap, err = strconv.Atoi(field); err != nil {
				panic("clause: a shape's gap is not a number: " + field)
			}
		default:
			names, subject := strings.CutPrefix(field, "^")
			sh.slots, gap = append(sh.slots, slot{conceptsNamed(names, "|"), gap, subject}), 0
		}
	}
	return sh
}
