package tests

import (
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
)

// A corpus is one kind of text from some files, indexed by word on first use.
type corpus struct {
	files []*file
	// each visits a file's texts, by the index of the line or hunk that each is from.
	each func(f *file, visit func(at int))
	text func(f *file, at int) string

	// blocks is nil until the corpus is indexed.
	blocks []*corpusBlock
	// count is the number of texts, and weight the sum of their weights.
	count, weight int
}

type corpusBlock struct {
	words  wordBlock
	places [blockSize]place
}

// A place is a line or a hunk, by index.
type place struct{ file, at int32 }

// weightOf is about how much work it is to look through a text.
func weightOf(text string) int { return len(clip(text)) + 32 }

func (c *corpus) index() {
	c.blocks = []*corpusBlock{}
	var hasher wordHasher
	var words []word
	var n int
	add := func(at int) {
		text := c.text(c.files[n], at)
		if text == "" {
			return
		}
		words = hasher.appendWords(words[:0], clip(text))
		// The limit on a declaration may cut its name short.
		if len(text) > testcase.MaxDeclaration {
			words = hasher.appendWords(words, testcase.Function(text))
		}
		i := c.count % blockSize
		if i == 0 {
			c.blocks = append(c.blocks, new(corpusBlock))
		}
		b := c.blocks[len(c.blocks)-1]
		b.words.add(i, words)
		b.places[i] = place{int32(n), int32(at)}
		c.count, c.weight = c.count+1, c.weight+weightOf(text)
	}
	for n = range c.files {
		c.each(c.files[n], add)
	}
}

// linesOf returns the code of the lines that have op and that belong.
func linesOf(files []*file, op doc.Op, belongs func(*file, int) bool) *corpus {
	return &corpus{
		files: files,
		each: func(f *file, visit func(int)) {
			left := f.count(op)
			for i := 0; i < len(f.Lines) && left > 0; i++ {
				if f.Lines[i].Op != op {
					continue
				}
				if left--; belongs(f, i) {
					visit(i)
				}
			}
		},
		text: func(f *file, i int) string { return f.Lines[i].Code },
	}
}

// addedCommentsOf returns the comments on the added lines of tests and fixtures.
func addedCommentsOf(files []*file) *corpus {
	c := linesOf(files, doc.Added, (*file).isTestData)
	c.text = func(f *file, i int) string { return f.Lines[i].Comment }
	return c
}

// headingsOf returns the headings of the hunks.
func headingsOf(files []*file) *corpus {
	return &corpus{
		files: files,
		each: func(f *file, visit func(int)) {
			for i := range f.Hunks {
				visit(i)
			}
		},
		text: func(f *file, i int) string { return f.Hunks[i].Section },
	}
}
