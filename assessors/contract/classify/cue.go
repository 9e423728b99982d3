package classify

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
)

// reach is how many tokens may lie between the steps of a cue.
const reach = 24

// A role says what a cue means for its label. shared.cues explains the notation.
type role byte

const (
	roleGate    role = '?'
	roleFor     role = '+'
	roleAgainst role = '-'
	roleSure    role = '!'
)

// A cue holds when all its conditions do.
type cue struct {
	// name is the cue's feature: its role and a checksum, so that an edited cue
	// never inherits the weight of the old one.
	name       string
	role       role
	label      int
	conditions []condition
}

// A condition is groups of phrases that follow each other within reach.
type condition struct {
	steps  []int
	absent bool
}

// A phrase is words in a row. A word that ends in "*" matches as a prefix.
type phrase struct {
	words []string
	group int
	// second is the first byte of the second word, or 0 if any word will do.
	second byte
}

type cueSet struct {
	labels []string
	cues   []cue
	// phrases is keyed by each phrase's first word.
	phrases map[string][]phrase
	// groups numbers each list of alternatives by its text.
	groups map[string]int
	macros map[string]string
	// needing lists, for each group, the cues whose first condition ends with it.
	needing [][]int
}

// parseCues panics on a malformed line, since cues are embedded source.
func parseCues(text string) *cueSet {
	set := &cueSet{phrases: map[string][]phrase{}, groups: map[string]int{}, macros: map[string]string{}}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			set.labels = append(set.labels, strings.Trim(line, "[]"))
		case line[0] == '$':
			name, alternatives, _ := strings.Cut(line, " = ")
			set.macros[name] = alternatives
		case strings.IndexByte("?+-!", line[0]) >= 0 && len(set.labels) > 0:
			set.addCue(line)
		default:
			panic("classify: not a cue: " + line)
		}
	}
	return set
}

func (set *cueSet) addCue(line string) {
	c := cue{role: role(line[0]), label: len(set.labels) - 1}
	c.name = fmt.Sprintf("%c%06x", c.role, crc32.ChecksumIEEE([]byte(line))>>8)
	for part := range strings.SplitSeq(line[2:], " & ") {
		var cond condition
		part, cond.absent = strings.CutPrefix(part, "~")
		for step := range strings.SplitSeq(part, " > ") {
			cond.steps = append(cond.steps, set.group(step))
		}
		c.conditions = append(c.conditions, cond)
	}
	steps := c.conditions[0].steps
	last := steps[len(steps)-1]
	set.needing[last], set.cues = append(set.needing[last], len(set.cues)), append(set.cues, c)
}

func (set *cueSet) group(alternatives string) int {
	group, known := set.groups[alternatives]
	if !known {
		group = len(set.groups)
		set.groups[alternatives], set.needing = group, append(set.needing, nil)
		set.addPhrases(alternatives, group)
	}
	return group
}

func (set *cueSet) addPhrases(alternatives string, group int) {
	for text := range strings.SplitSeq(alternatives, "|") {
		if expansion, isMacro := set.macros[text]; isMacro {
			set.addPhrases(expansion, group)
			continue
		}
		var words []string
		for field := range strings.FieldsSeq(text) {
			if strings.HasSuffix(field, "*") {
				words = append(words, field)
				continue
			}
			for _, word := range wordsOf(field) {
				words = append(words, word)
			}
		}
		if len(words) == 0 || text[0] == '$' {
			panic("classify: empty phrase or unknown macro in " + alternatives)
		}
		p := phrase{words: words, group: group}
		if len(words) > 1 && words[1] != "*" {
			p.second = words[1][0]
		}
		set.phrases[words[0]] = append(set.phrases[words[0]], p)
	}
}

// phrasesFrom returns the phrases that can start with a word.
func (set *cueSet) phrasesFrom(word string) []phrase {
	const longestPrefix = 16
	found := slices.Clip(set.phrases[word])
	for n := 2; n <= min(len(word), longestPrefix); n++ {
		found = append(found, set.phrases[word[:n]+"*"]...)
	}
	return found
}
