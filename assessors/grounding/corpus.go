package grounding

import (
	"cmp"
	"iter"
	"path"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/ascii"
)

// Limits that keep the cost of a claim independent of the size of the sources.
const (
	maxStatement  = 1000 // bytes; a longer sentence is read in pieces
	maxFigures    = 32   // runs of digits in one piece
	maxPostings   = 400  // passages visited for one word
	maxCandidates = 8    // passages compared with a claim word by word
)

// A passage is one sentence of a source.
type passage struct {
	statement
	source string
	// setting holds the heading, lead-in and table header that the passage stands under.
	setting []term
	// asks is true for a question, which asserts nothing.
	asks bool
}

// A corpus is sources indexed by word and figure.
type corpus struct {
	*reader
	pass     *rule.Pass
	passages []passage
	// starts holds where each source's passages start, and then their end.
	starts []int
	// postings is read through [corpus.filed].
	postings map[string][]int32
	// whole is set when this corpus is another less the passages in gap.
	whole *corpus
	gap   gap
	// These serve one claim after another.
	ranking  ranking
	pairings [maxCandidates]pairing
	// keyFigures remembers [corpus.figuresUnder].
	keyFigures map[string][]filedFigure
	// letters is built for the first quotation: see [corpus.quotes].
	letters *haystack
	// spelling is what letters is built from: see [corpus.spelled].
	spelling spelling
}

func newCorpus(p *rule.Pass, r *reader, sources []rule.Source) *corpus {
	c := &corpus{reader: r, pass: p, starts: []int{0}, postings: map[string][]int32{}, keyFigures: map[string][]filedFigure{}}
	for i, source := range sources {
		if p.Cancelled() {
			break
		}
		c.addSource(nameOf(source, i), source.Text)
		c.starts = append(c.starts, len(c.passages))
	}
	return c
}

func nameOf(source rule.Source, i int) string {
	return cmp.Or(source.Name, "source "+strconv.Itoa(i+1))
}

func (c *corpus) addSource(name, text string) {
	switch strings.ToLower(path.Ext(name)) {
	case ".csv", ".tsv", ".json", ".jsonl", ".yaml", ".yml", ".toml", ".ini", ".log":
		c.addRecords(name, text)
		return
	}
	var header string
	var context [3]string
	var setting []term
	for _, s := range doc.ParseProse(text).Sentences() {
		if c.pass.Cancelled() {
			return
		}
		if s.Scope != doc.ScopeTable {
			header = ""
		}
		if next := [...]string{opening(s.Heading), opening(s.Lead), opening(header)}; next != context {
			context, setting = next, c.read(clip(strings.Join(next[:], "; "), 0)).terms
		}
		if s.Scope == doc.ScopeTable && header == "" {
			header = s.Text
		}
		c.addPassage(name, s.Text, setting)
	}
}

// opening returns as much of text as [clip] looks at when it keeps the start.
func opening(text string) string { return text[:min(len(text), maxQuoted+1)] }

// addRecords reads a data file line by line, under the header if it is a table.
func (c *corpus) addRecords(name, text string) {
	var header []term
	tabular := strings.HasSuffix(strings.ToLower(name), "sv")
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
		if tabular && !strings.Contains(line, `"`) {
			line = strings.ReplaceAll(line, ",", ", ")
		}
		c.addPassage(name, line, header)
		if tabular && header == nil {
			header = c.read(clip(line, 0)).terms
		}
	}
}

func (c *corpus) addPassage(source, text string, setting []term) {
	for from, to := range pieces(text) {
		if c.pass.Cancelled() {
			return
		}
		piece := text[from:to]
		p := passage{statement: c.read(piece), source: source, setting: setting, asks: isQuestion(piece)}
		if len(p.terms) == 0 {
			continue
		}
		for i := range p.terms {
			for _, key := range ownKeys(&p.terms[i]) {
				c.post(key)
			}
		}
		for _, acronym := range initials(p.terms) {
			c.post(acronym)
		}
		c.passages = append(c.passages, p)
	}
}

func (c *corpus) post(key string) {
	if list, p := c.postings[key], int32(len(c.passages)); len(list) == 0 || list[len(list)-1] != p {
		c.postings[key] = append(list, p)
	}
}

// pieces cuts a text into parts of at most maxStatement bytes, at a space where
// there is one, and yields where each starts and ends.
func pieces(text string) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from := 0; ; {
			rest := text[from:]
			limit := pieceLimit(rest)
			if limit == len(rest) {
				yield(from, len(text))
				return
			}
			cut := strings.LastIndexByte(rest[:limit], ' ')
			if cut < limit/2 {
				cut = runeStart(rest, limit)
			}
			if !yield(from, from+cut) {
				return
			}
			from = len(text) - len(strings.TrimLeft(rest[cut:], " "))
		}
	}
}

// pieceLimit returns how much of text one piece may hold: less when it is dense with figures.
func pieceLimit(text string) int {
	text = text[:min(len(text), maxStatement)]
	figures := 0
	for i := range len(text) {
		if ascii.IsDigit(text[i]) && (i == 0 || !ascii.IsDigit(text[i-1])) {
			if figures++; figures > maxFigures {
				return i
			}
		}
	}
	return len(text)
}

func runeStart(text string, i int) int {
	for back := 0; back < utf8.UTFMax && i > 0 && i < len(text) && !utf8.RuneStart(text[i]); back++ {
		i--
	}
	return i
}

func isQuestion(text string) bool {
	text = strings.TrimRight(text, `"') `)
	return strings.HasSuffix(text, "?") || strings.HasSuffix(text, "？")
}

// initials returns the acronyms of the runs of names among terms.
func initials(terms []term) []string {
	var acronyms []string
	run := ""
	for i := range terms {
		if !terms[i].name {
			run = ""
			continue
		}
		run = run[max(0, len(run)-4):] + terms[i].stem[:1]
		for from := range len(run) - 1 {
			acronyms = append(acronyms, "^"+run[from:])
		}
	}
	return acronyms
}
