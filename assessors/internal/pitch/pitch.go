// Package pitch reads promotional text for the marketing and finance rules.
package pitch

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// longestSentence bounds, in bytes, the work done on text with no full stops.
const longestSentence = 2000

// longestNotice is the length in bytes of a long banner or pop-up.
const longestNotice = 160

// A Page is one file of copy.
type Page struct {
	File *doc.File
	// Statements leaves out code blocks.
	Statements []*Statement
	// clipped is true when a sentence was longer than longestSentence.
	clipped bool
	// size is the length of the statements, and first the number that the index gives the first.
	size, first int
	index       func() index
}

// A Statement is a sentence of a page. Text, Lower and Voice agree on offsets.
type Statement struct {
	*doc.Sentence
	// Index is the statement's place in Page.Statements.
	Index int
	// Voice is Lower with other people's words blanked. A block quotation is
	// the seller's own call-out unless it speaks in the first person.
	Voice string
	// inNotice is true when the paragraph is no longer than longestNotice.
	inNotice bool
}

var firstPerson = rx.New(`\b(?:i|my|me)\b|私|我[^们]`)

// Read returns the page of a prose file.
func Read(f *doc.File) *Page {
	sentences := f.Sentences()
	page := &Page{File: f, Statements: make([]*Statement, 0, len(sentences))}
	statements := make([]Statement, len(sentences))
	inNotice := false
	for i := range sentences {
		sentence := &sentences[i]
		if i == 0 || sentence.Block != sentences[i-1].Block {
			inNotice = opensNotice(sentences[i:])
		}
		if sentence.Scope == doc.ScopeCode {
			continue
		}
		s := &statements[i]
		*s = Statement{Sentence: sentence, Index: len(page.Statements), Voice: sentence.Own(), inNotice: inNotice}
		if len(s.Text) > longestSentence {
			clipped, end := *sentence, len(strings.ToValidUTF8(s.Text[:longestSentence], ""))
			clipped.Text, clipped.Lower = s.Text[:end], s.Lower[:end]
			s.Sentence, s.Voice, page.clipped = &clipped, s.Voice[:end], true
		}
		if s.Scope == doc.ScopeQuote && firstPerson.Match(s.Lower) {
			s.Voice = ""
		}
		page.Statements, page.size = append(page.Statements, s), page.size+len(s.Text)
	}
	shareIndex(page)
	return page
}

// opensNotice reports whether the first block of sentences is no longer than longestNotice.
func opensNotice(sentences []doc.Sentence) bool {
	length := 0
	for i := 0; i < len(sentences) && sentences[i].Block == sentences[0].Block && length <= longestNotice; i++ {
		length += len(sentences[i].Text)
	}
	return length <= longestNotice
}

// Pages are the pages of a pass's document. A slogan or a price list with no
// file name can look like code, so it is read as prose all the same.
var Pages = rule.NewMemo(func(p *rule.Pass) []*Page {
	files := p.Doc.Files
	if p.Doc.Kind == doc.Source && p.Doc.Name == "" {
		files = doc.ParseProse(p.Doc.Text).Files
	}
	var pages []*Page
	for _, f := range files {
		if !f.Lang.IsProse() || f.Status == doc.Deleted {
			continue
		}
		page := Read(f)
		pages = append(pages, page)
		if page.clipped {
			p.NotChecked(fmt.Sprintf("Only the first %d bytes of each sentence were checked for claims.", longestSentence))
		}
		if !f.Whole {
			p.NotChecked("Missing warnings, disclaimers and link anchors: the diff shows only part of the copy.")
		}
	}
	if len(pages) == 0 {
		p.NotChecked("The input holds no prose, so no check of claims or wording ran.")
	}
	shareIndex(pages...)
	return pages
})

// Around returns s with up to before statements above it and after below it.
func (p *Page) Around(s *Statement, before, after int) []*Statement {
	return p.Statements[max(s.Index-before, 0):min(s.Index+after+1, len(p.Statements))]
}

// A Review is one rule at work on one page.
type Review struct {
	*Page
	Pass *rule.Pass
	// reported holds the lines that have a finding of this rule.
	reported map[int]bool
}

// OnPage returns a rule's Document function that runs check on each page.
func OnPage(check func(Review)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		for _, page := range Pages.Of(p) {
			check(Review{page, p, map[int]bool{}})
		}
	}
}

// Open reports whether a finding at a span would be recorded.
func (r Review) Open(at Span) bool { return at.Changed && !r.reported[at.LineAt(at.Start)] }

// Report records a finding, at most one a line, unless a diff leaves the
// statement unchanged. An empty severity means the rule's own.
func (r Review) Report(at Span, severity rule.Severity, message string) {
	if line := at.LineAt(at.Start); r.Open(at) {
		r.reported[line] = true
		r.Pass.Report(rule.Hit{File: r.File, Sentence: at.Sentence, Number: line, Severity: severity, Message: message})
	}
}
