package tests

import (
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"strings"
)

// sides is a set of the ops that a line may have.
type sides uint8

const (
	onContext sides = 1 << iota
	onAdded
	onRemoved
	// onHeading stands for the heading of a hunk.
	onHeading

	onNewSide = onContext | onAdded
	onChanged = onAdded | onRemoved
)

func sideOf(op doc.Op) sides {
	switch op {
	case doc.Added:
		return onAdded
	case doc.Removed:
		return onRemoved
	default:
		return onContext
	}
}

// A corpus is the code of a change's tests or of its source, indexed by word on first use.
type corpus struct {
	files []*file
	// ofSource is true for the source, which has headings too, and false for the new side of tests and fixtures.
	ofSource bool

	index  *wordIndex
	places []place
	sides  []sides
}

// A place is a line, or the hunk of a heading, by index.
type place struct{ file, at int32 }

func (c *corpus) build() {
	texts := 0
	for _, f := range c.files {
		texts += len(f.Lines) + len(f.Hunks)
	}
	c.index, c.places, c.sides = newWordIndex(texts), make([]place, 0, texts), make([]sides, 0, texts)
	for n, f := range c.files {
		for i := range f.Lines {
			if l := &f.Lines[i]; l.Code != "" && (c.ofSource && f.isSource(i) || !c.ofSource && f.isTestData(i)) {
				c.add(place{int32(n), int32(i)}, sideOf(l.Op), l.Code)
			}
		}
		for i := 0; c.ofSource && i < len(f.Hunks); i++ {
			c.add(place{int32(n), int32(i)}, onHeading, f.Hunks[i].Section)
		}
	}
}

func (c *corpus) add(at place, side sides, code string) {
	c.places, c.sides = append(c.places, at), append(c.sides, side)
	if len(code) <= testcase.MaxDeclaration {
		c.index.add(code)
		return
	}
	// The limit on a declaration may cut its name short.
	c.index.add(clip(code), testcase.Function(code))
}

func (c *corpus) text(n int) string {
	f, at := c.files[c.places[n].file], c.places[n].at
	if c.sides[n] == onHeading {
		return f.Hunks[at].Section
	}
	return f.Lines[at].Code
}

// A lazySet is the tokens that some lines of a corpus give. It reads only lines
// that have words of a token asked about, and none twice, so a few questions
// cost little and any number cost about as much as reading all.
type lazySet struct {
	*corpus
	on sides
	// read adds what one line gives. The line must have the words and punctuation of every such token.
	read  func(into set, f *file, at int)
	known set
	// visits counts how often each line was passed over, and is patience once it is read.
	visits []uint8
	// resume holds, for a word, the search from the first line with it that may be unread.
	resume map[word]wordSearch
}

// patience is how often a line is passed over before it is read, so as to be done with it.
const patience = 16

func (c *corpus) setOf(on sides, read func(into set, f *file, at int)) *lazySet {
	return &lazySet{corpus: c, on: on, read: read}
}

func (s *lazySet) has(t token) bool {
	if s.known[t] {
		return true
	}
	if s.index == nil {
		s.build()
	}
	if s.known == nil {
		s.known, s.visits, s.resume = set{}, make([]uint8, len(s.places)), map[word]wordSearch{}
	}
	words, mark := s.index.appendWords(make([]word, 0, 16), string(t)), firstMark(t)
	search := s.index.search(words)
	if rest, begun := s.resume[search.word]; begun {
		search = rest
	}
	rest, found, passed := search, false, false
	for n := 0; n >= 0 && !found; {
		switch n = s.index.step(&search); {
		case n < 0 || s.sides[n]&s.on == 0 || s.visits[n] == patience:
		case s.visits[n] < patience-1 && (!s.index.mayHold(n, words) || mark != "" && !strings.Contains(s.text(n), mark)):
			s.visits[n], passed = s.visits[n]+1, true
		default:
			s.visits[n] = patience
			s.read(s.known, s.files[s.places[n].file], int(s.places[n].at))
			found = s.known[t]
		}
		if !passed {
			rest = search
		}
	}
	s.resume[search.word] = rest
	return found
}

// firstMark returns the first byte of t that is not in a word, a space or a quote, or "".
func firstMark(t token) string {
	for i := range len(t) {
		if c := t[i]; c != ' ' && c != '"' && wordBits(uint64(c)) == 0 {
			return string(t[i : i+1])
		}
	}
	return ""
}

// readContent is a lazySet's read for the names and literals on a line.
func readContent(into set, f *file, i int) { into.addLine(&f.Lines[i]) }
