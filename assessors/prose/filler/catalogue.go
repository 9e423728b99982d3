package filler

import (
	"cmp"
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// The catalogue has a file for each language, with three kinds of line:
//
//	@name = a b c                  a list that guards may use
//	[KIND WEIGHT FIX]              applies to the entries below it
//	phrase => plain ; guard ; ...  an entry
//
// Braces hold alternatives, and those in plain follow the phrase's, pair by pair.
// The guards before, after and with (each also with "not-") list the next
// word, the previous word, or text nearby, where "_" is a space. The guard
// legal marks ordinary contract wording, first asks for the start of the
// sentence, and compound for a Japanese noun of two characters or more in front.
var (
	//go:embed en.txt
	english string
	//go:embed ja.txt
	japanese string
	//go:embed zh.txt
	chinese string
)

type entry struct {
	phrase, plain string
	kind          Kind
	weight        int
	fix           Fix
	guards        []guard
}

type guard struct {
	name   string
	values []string
}

// A line of the catalogue stands for an entry for each choice of its alternatives.
type line struct {
	pattern string
	entries func() []entry
}

// openingLength is how many bytes of a phrase are searched for.
const openingLength = 14

// A catalogue finds the openings of its phrases. One line can stand for
// thousands of phrases, so it is spelt out only once a text holds an opening of it.
type catalogue struct {
	finder   *rx.Finder
	openings []opening
}

// An opening is a short phrase, or the first bytes of longer ones.
type opening struct {
	text string
	// entries are those with this opening, longest first.
	entries func() []entry
}

var (
	englishCatalogue  = sync.OnceValue(func() *catalogue { return newCatalogue(parse(english)) })
	japaneseCatalogue = sync.OnceValue(func() *catalogue { return newCatalogue(parse(english + japanese)) })
	chineseCatalogue  = sync.OnceValue(func() *catalogue { return newCatalogue(parse(english + chinese)) })
)

func newCatalogue(lines []line) *catalogue {
	var texts []string
	owners := map[string][]line{}
	for _, l := range lines {
		for _, text := range openingsOf(l.pattern, openingLength) {
			if owners[text] == nil {
				texts = append(texts, text)
			}
			owners[text] = append(owners[text], l)
		}
	}
	c := &catalogue{rx.NewFinder(texts), make([]opening, len(texts))}
	for i, text := range texts {
		c.openings[i] = opening{text, sync.OnceValue(func() []entry { return entriesOf(owners[text], text) })}
	}
	return c
}

func entriesOf(lines []line, opening string) []entry {
	var found []entry
	for _, l := range lines {
		for _, e := range l.entries() {
			if e.phrase[:min(len(e.phrase), openingLength)] == opening {
				found = append(found, e)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b entry) int { return cmp.Compare(len(b.phrase), len(a.phrase)) })
	return found
}

// openingsOf returns the distinct phrases of a pattern, each cut to length bytes.
func openingsOf(pattern string, length int) []string {
	head, rest, found := strings.Cut(pattern, "{")
	if !found || len(head) >= length {
		return []string{head[:min(len(head), length)]}
	}
	choices, tail, _ := strings.Cut(rest, "}")
	var all []string
	for choice := range strings.SplitSeq(choices, "|") {
		all = append(all, openingsOf(head+choice+tail, length)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func parse(source string) []line {
	var lines []line
	var section entry
	lists := map[string]string{}
	for text := range strings.Lines(source) {
		switch text = strings.TrimSpace(text); {
		case text == "" || text[0] == '#':
		case text[0] == '@':
			name, values, _ := strings.Cut(text, " = ")
			lists[name] = values
		case text[0] == '[':
			fields := strings.Fields(strings.Trim(text, "[]"))
			weight, _ := strconv.Atoi(fields[1]) // a test checks every weight
			section = entry{kind: Kind(fields[0]), weight: weight, fix: Fix(fields[2])}
		default:
			lines = append(lines, parseLine(section, text, lists))
		}
	}
	return lines
}

func parseLine(e entry, text string, lists map[string]string) line {
	parts := strings.Split(text, " ; ")
	pattern, plain, _ := strings.Cut(parts[0], " => ")
	return line{pattern, sync.OnceValue(func() []entry {
		for _, part := range parts[1:] {
			e.guards = append(e.guards, parseGuard(part, lists))
		}
		phrases, plains := expand(pattern), expand(plain)
		entries := make([]entry, len(phrases))
		for i, phrase := range phrases {
			e.phrase, e.plain = phrase, plains[i*len(plains)/len(phrases)]
			entries[i] = e
		}
		return entries
	})}
}

func parseGuard(text string, lists map[string]string) guard {
	name, values, _ := strings.Cut(text, ":")
	g := guard{name: name}
	for _, value := range strings.Fields(values) {
		for item := range strings.FieldsSeq(cmp.Or(lists[value], value)) {
			g.values = append(g.values, strings.ReplaceAll(item, "_", " "))
		}
	}
	return g
}

// expand spells out a pattern's alternatives; the first pair of braces varies slowest.
func expand(pattern string) []string {
	head, rest, found := strings.Cut(pattern, "{")
	if !found {
		return []string{pattern}
	}
	choices, tail, _ := strings.Cut(rest, "}")
	tails := expand(tail)
	var all []string
	for choice := range strings.SplitSeq(choices, "|") {
		for _, t := range tails {
			all = append(all, head+choice+t)
		}
	}
	return all
}
