package tests

import (
	"iter"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
)

// A corpus is some of a change's lines or headings, indexed by word on first use.
type corpus struct {
	files []*file
	// texts yields a file's share, each with its index in the file.
	texts func(*file) iter.Seq2[int, string]

	index  *wordIndex
	places []place
}

type place struct{ file, at int32 }

// linesOf returns the corpus of the code on the lines with one op that belongs accepts.
func linesOf(files []*file, op doc.Op, belongs func(f *file, i int) bool) *corpus {
	return &corpus{files: files, texts: func(f *file) iter.Seq2[int, string] {
		return func(yield func(int, string) bool) {
			for i := range f.Lines {
				if l := &f.Lines[i]; l.Op == op && l.Code != "" && belongs(f, i) && !yield(i, l.Code) {
					return
				}
			}
		}
	}}
}

func headingsOf(files []*file) *corpus {
	return &corpus{files: files, texts: func(f *file) iter.Seq2[int, string] {
		return func(yield func(int, string) bool) {
			for i := range f.Hunks {
				if !yield(i, f.Hunks[i].Section) {
					return
				}
			}
		}
	}}
}

func (c *corpus) search(query string) wordSearch {
	if c.index == nil {
		c.build()
	}
	return c.index.search(query)
}

func (c *corpus) build() {
	texts, size := 0, 0
	for _, f := range c.files {
		for _, text := range c.texts(f) {
			texts, size = texts+1, size+len(clip(text))
		}
	}
	c.index, c.places = newWordIndex(texts, size), make([]place, 0, texts)
	for n, f := range c.files {
		for i, text := range c.texts(f) {
			c.places = append(c.places, place{int32(n), int32(i)})
			if len(text) <= testcase.MaxDeclaration {
				c.index.add(text)
			} else {
				// The limit on a declaration may cut its name short.
				c.index.add(clip(text), testcase.Function(text))
			}
		}
	}
}

// mayHold is false only if no text has all the words of t.
func (c *corpus) mayHold(t token) bool {
	s := c.search(string(t))
	return c.index.step(&s) >= 0
}

// A lazySet is the tokens that some texts give. It reads only texts that have
// the words of a token asked about, and none twice, so a few questions cost
// little and any number cost no more than reading all.
type lazySet struct {
	// read adds what one text gives. Every word of such a token must be a word of the text.
	read  func(into set, f *file, at int)
	parts []lazyPart
	known set
}

// A lazyPart is how far a lazySet has read one corpus.
type lazyPart struct {
	*corpus
	done []bool
	// links holds where the search for each word stopped.
	links map[uint32]int32
}

func newLazySet(read func(into set, f *file, at int), corpora ...*corpus) *lazySet {
	s := &lazySet{read: read, known: set{}, parts: make([]lazyPart, len(corpora))}
	for i, c := range corpora {
		s.parts[i].corpus = c
	}
	return s
}

func (s *lazySet) has(t token) bool {
	found := s.known[t]
	for i := 0; !found && i < len(s.parts); i++ {
		found = s.readOn(&s.parts[i], t)
	}
	return found
}

// readOn reads the texts that may give t, until one does.
func (s *lazySet) readOn(p *lazyPart, t token) (found bool) {
	search := p.search(string(t))
	if search.link == 0 {
		return false
	}
	if p.links == nil {
		p.done, p.links = make([]bool, len(p.places)), map[uint32]int32{}
	}
	if link, resumed := p.links[search.word]; resumed {
		search.link = link
	}
	for !found {
		n := p.index.step(&search)
		if n < 0 {
			break
		}
		if !p.done[n] {
			p.done[n] = true
			s.read(s.known, p.files[p.places[n].file], int(p.places[n].at))
			found = s.known[t]
		}
	}
	p.links[search.word] = search.link
	return found
}

// readContent is a lazySet's read for the names and literals on a line.
func readContent(into set, f *file, i int) { into.addLine(&f.Lines[i]) }
