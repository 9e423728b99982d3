package doc

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/eight"
)

// Scope says what kind of text a sentence stands in.
type Scope string

// The scopes of prose. Quotations and code are not the author's own words.
const (
	ScopeBody    Scope = "body"
	ScopeHeading Scope = "heading"
	ScopeItem    Scope = "item"
	ScopeTable   Scope = "table"
	ScopeQuote   Scope = "quote"
	ScopeCode    Scope = "code"
)

// A Sentence is one sentence, heading, table row or line of a code block.
type Sentence struct {
	// Text is unwrapped, with straight quotes and single spaces, and without
	// Markdown emphasis, bullets or link targets. Clause numbers remain.
	Text string
	// Lower is Text with ASCII letters in lower case, so offsets agree.
	Lower string
	// Line and EndLine are the first and last line in the file, from 1.
	Line, EndLine int
	Scope         Scope
	// Block numbers the paragraph, list item, row or code block, from 0.
	Block int
	// Heading is the nearest heading above, or empty.
	Heading string
	// Lead is the sentence that introduces a list item or quotation with a
	// colon, such as "The Supplier shall not:".
	Lead string
	// Links holds the Markdown links that start in the sentence.
	Links []Link
	// Changed is false for a sentence that a diff shows only as context.
	Changed bool

	// starts holds offsets in the block, where Text begins at base.
	starts []lineStart
	base   int
}

// A Link is a Markdown link or image.
type Link struct{ Text, Target string }

// lineStart says that a source line begins at an offset of unwrapped text.
type lineStart struct {
	offset, line int
	added        bool
}

// LineAt returns the line that holds the given offset of Text.
func (s *Sentence) LineAt(offset int) int {
	i := sort.Search(len(s.starts), func(i int) bool { return s.starts[i].offset > s.base+offset })
	if i == 0 {
		return s.Line
	}
	return s.starts[i-1].line
}

// Authored reports whether the sentence is the author's prose, not a quotation or code.
func (s *Sentence) Authored() bool { return s.Scope != ScopeQuote && s.Scope != ScopeCode }

// QuotesLimit reports whether the sentence is a line of a quoted brief that says
// what to avoid. Naming a limit is not crossing it.
func (s *Sentence) QuotesLimit() bool {
	label, _, isLabelled := strings.Cut(s.Lower, ": ")
	return s.Scope == ScopeQuote && isLabelled && (label == "out of scope" || label == "non-goals" || label == "dislikes")
}

// Own returns Lower with quoted text and inline code blanked. Offsets and the
// quotation marks themselves are kept.
func (s *Sentence) Own() string {
	// Both corner brackets start with the byte 0xE3.
	if strings.IndexByte(s.Lower, '"') < 0 && strings.IndexByte(s.Lower, '`') < 0 && strings.IndexByte(s.Lower, 0xE3) < 0 {
		return s.Lower
	}
	own := []byte(s.Lower)
	for i := opensQuote.next(s.Lower, 0); i < len(own); i = opensQuote.next(s.Lower, i) {
		r, size := utf8.DecodeRune(own[i:])
		i += size
		closer, opens := closingQuote[r]
		if !opens {
			continue
		}
		length := strings.Index(s.Lower[i:], closer)
		if length < 0 {
			break
		}
		blank(own[i : i+length])
		i += length + len(closer)
	}
	return string(own)
}

var opensQuote = byteSet{'"': true, '`': true, 0xE3: true}

var closingQuote = map[rune]string{'"': `"`, '`': "`", '「': "」", '『': "』"}

// Script is the writing system that most of a text is in.
type Script string

// The scripts that rules tell apart.
const (
	Latin    Script = "latin"
	Japanese Script = "japanese"
	Chinese  Script = "chinese"
)

// ScriptOf returns the main script of text. One Han or kana character weighs as
// much as four letters, so a sentence that names a product in English keeps its script.
func ScriptOf(text string) Script {
	if !mayBeHanOrKana(text) {
		return Latin
	}
	var letters, han, kana int
	for _, r := range text {
		switch {
		case r < utf8.RuneSelf:
			if r|0x20 >= 'a' && r|0x20 <= 'z' {
				letters++
			}
		case unicode.Is(unicode.Han, r):
			han++
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			kana++
		}
	}
	switch {
	case (han+kana)*4 <= letters:
		return Latin
	case kana*20 > han:
		return Japanese
	}
	return Chinese
}

// mayBeHanOrKana is false for text whose characters all lie below U+2E80, where those scripts begin.
func mayBeHanOrKana(text string) bool {
	for i := 0; i < len(text); {
		if i+8 <= len(text) && eight.Of(text[i:])&eight.Tops == 0 {
			i += 8
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if r >= 0x2E80 {
			return true
		}
		i += size
	}
	return false
}

// Sentences returns the sentences on the new side of a prose file, and nil for
// a program or data file.
func (f *File) Sentences() []Sentence {
	f.split.Do(func() {
		// An extracted document brings its own sentences.
		if f.sentences == nil && f.Lang.IsProse() {
			f.sentences = sentencesOf(readBlocks(f))
		}
	})
	return f.sentences
}

func sentencesOf(blocks []block) []Sentence {
	// Splitting first lets the sentences, which are large, be allocated once.
	spans := make([][2]int, 0, 2*len(blocks))
	ends := make([]int, len(blocks)+1)
	for i := range blocks {
		spans = blocks[i].appendSpans(spans)
		ends[i+1] = len(spans)
	}
	all := make([]Sentence, 0, len(spans))
	var heading, lead string
	var copies slab
	for number := range blocks {
		b := &blocks[number]
		lower := copies.lower(b.text)
		if b.scope != ScopeItem && b.scope != ScopeQuote && b.scope != ScopeCode {
			lead = ""
		}
		links := b.links
		for _, span := range spans[ends[number]:ends[number+1]] {
			all = all[:len(all)+1]
			s := &all[len(all)-1]
			b.place(s, span[0], span[1])
			s.Lower, s.Block, s.Heading, s.Lead = lower[span[0]:span[1]], number, heading, lead
			for ; len(links) > 0 && links[0].offset < span[1]; links = links[1:] {
				s.Links = append(s.Links, links[0].Link)
			}
		}
		switch {
		case b.scope == ScopeHeading:
			heading = b.text
		case b.scope != ScopeCode && len(all) > 0 && hasAnySuffix(b.text, ":", "："):
			lead = all[len(all)-1].Text
		}
	}
	return all
}

// place makes s the sentence at from:to.
func (b *block) place(s *Sentence, from, to int) {
	first := max(0, sort.Search(len(b.starts), func(i int) bool { return b.starts[i].offset > from })-1)
	last := first
	for last+1 < len(b.starts) && b.starts[last+1].offset < to {
		last++
	}
	s.Text, s.Scope, s.starts, s.base = b.text[from:to], b.scope, b.starts[first:last+1], from
	s.Line, s.EndLine = b.starts[first].line, b.starts[last].line
	s.Changed = slices.ContainsFunc(s.starts, func(start lineStart) bool { return start.added })
}
