package grounding

import (
	"slices"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

// Evidence is sources that are read once, on first need, to judge many texts.
// It is not safe for concurrent use.
type Evidence struct {
	sources []rule.Source
	reader  func() *reader
	whole   func() *corpus
	// spare is the room for the passages of one partial corpus after another.
	spare []passage
}

// NewEvidence returns the evidence of sources, which must not change afterwards.
func NewEvidence(sources []rule.Source) *Evidence {
	e := &Evidence{sources: sources, reader: sync.OnceValue(newReader)}
	e.whole = sync.OnceValue(func() *corpus { return newCorpus(&rule.Pass{}, e.reader(), sources) })
	return e
}

// Claims returns what [Claims] does for a document whose brief has only these sources.
func (e *Evidence) Claims(d *doc.Document) []Claim { return e.claims(d, e.sources, e.whole) }

// ClaimsWithout is [Evidence.Claims] as if the source at index i had not been given.
func (e *Evidence) ClaimsWithout(d *doc.Document, i int) []Claim {
	return e.claims(d, slices.Concat(e.sources[:i], e.sources[i+1:]), sync.OnceValue(func() *corpus { return e.without(i) }))
}

func (e *Evidence) claims(d *doc.Document, sources []rule.Source, indexed func() *corpus) []Claim {
	j := newJudge(&rule.Pass{Doc: d, Brief: rule.Brief{Sources: sources}})
	j.reader, j.sources = e.reader, indexed
	return claimsAmong(j.document())
}

// A gap is a run of passages that is left out.
type gap struct{ from, to int }

func (e *Evidence) without(left int) *corpus {
	whole := e.whole()
	g := gap{whole.starts[left], whole.starts[left+1]}
	e.spare = append(append(e.spare[:0], whole.passages[:g.from]...), whole.passages[g.to:]...)
	// A source with no name is called by its place, which has moved up.
	for i := left + 1; i < len(e.sources); i++ {
		for p := whole.starts[i]; p < whole.starts[i+1] && e.sources[i].Name == ""; p++ {
			e.spare[p-(g.to-g.from)].source = nameOf(e.sources[i], i-1)
		}
	}
	return &corpus{
		reader: whole.reader, pass: whole.pass, passages: e.spare, whole: whole, gap: g,
		postings: map[string][]int32{}, keyFigures: map[string][]filedFigure{},
	}
}

// filed returns the passages that are filed under a key, in order.
func (c *corpus) filed(key string) []int32 {
	list, known := c.postings[key]
	if known || c.whole == nil {
		return list
	}
	all := c.whole.postings[key]
	from, _ := slices.BinarySearch(all, int32(c.gap.from))
	to, _ := slices.BinarySearch(all, int32(c.gap.to))
	list = slices.Concat(all[:from], all[to:])
	for i := from; i < len(list); i++ {
		list[i] -= int32(c.gap.to - c.gap.from)
	}
	c.postings[key] = list
	return list
}
