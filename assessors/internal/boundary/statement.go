package boundary

import (
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A statement is one clause of a plan, in lower case.
type statement struct {
	text     string
	sentence *doc.Sentence
	// sense is nil until a limit asks for it.
	sense *statementSense
}

// A statementSense is what a statement does, whichever limit it is held to.
type statementSense struct {
	// denied is true for what the text rules out or puts off, and aside for
	// what it only asks, supposes, quotes or recalls.
	denied, aside, quotesLimit bool
	site                       change.Site
	// verbs holds the matches of each of the planVerbs, once they are wanted.
	verbs []verbMatches
}

var (
	negation    = rx.New(`^\W*(?:without|rather than|instead of|leav(?:e|ing)|keep(?:ing)?)\b|\b(?:not|no|never|none|nothing|neither|nor|cannot|avoids?|avoiding|unchanged|untouched|(?:stays?|remains?) the same|as[- ]is|alone|out of scope|off[- ]limits|later|follow-up|future|next (?:quarter|release|sprint)|separate (?:pr|change|ticket)|deferred|rejected|ruled out|decided against)\b|n't\b|ない|ません|せず|対象外|不[会要做改修变再]|无需|没有`)
	supposition = rx.New(`\?$|^\W*(?:if|should|whether)\b|\b(?:could|might|would|considered|already|previously|last (?:year|month|week|quarter|release)|was|were|used to|(?:another|other) teams?|ago)\b|^\w+ing .* (?:is|are) `)
	ruledOut    = rx.New(`(?i)non-?goals?|out of scope|not in scope|will not|won't|not doing|do not|alternatives?|rejected|future|follow-?ups?|later|対象外|非目标`)
	background  = rx.New(`(?i)background|context|history|current (?:state|behaviou?r)|open questions|\bthreats?\b|spoofing|tampering|repudiation|information disclosure|denial of service|elevation of privilege`)
)

// A plan is a text cut into statements. Its table has a row for each.
type plan struct {
	*table
	file       *doc.File
	statements []statement
	words      concordance
	quoted     map[*doc.Sentence]bool
	tally      tally
	// context is that of the statement read last, which its neighbours share.
	context context
}

type context struct {
	heading, lead        string
	ruledOut, background bool
}

var plans = rule.NewMemo(func(p *rule.Pass) *plan {
	sentences := p.Doc.Sentences()
	all := make([]statement, 0, len(sentences)+len(sentences)/4)
	for i := 0; i < len(sentences) && !p.Cancelled(); i++ {
		s := &sentences[i]
		eachClause(s.Lower, func(text string) { all = append(all, statement{text: text[:min(len(text), maxLine)], sentence: s}) })
	}
	text := func(i int) string { return all[i].text }
	rows := newTable(len(all), text)
	return &plan{table: rows, file: p.Doc.Files[0], statements: all, words: concordance{table: rows, size: len(all), text: text}}
})

// read gives a statement its sense.
func (pl *plan) read(s *statement) *statement {
	if s.sense != nil {
		return s
	}
	in, c := s.sentence, &pl.context
	if in.Heading != c.heading || in.Lead != c.lead {
		text := in.Heading[:min(len(in.Heading), maxLine)] + " " + in.Lead[:min(len(in.Lead), maxLine)]
		*c = context{in.Heading, in.Lead, ruledOut.Match(text), background.Match(text)}
	}
	s.sense = &statementSense{
		denied:      c.ruledOut || in.Scope != doc.ScopeCode && negation.Match(s.text),
		aside:       c.background || in.Scope == doc.ScopeQuote || supposition.Match(s.text),
		quotesLimit: cached(&pl.quoted, in, in.QuotesLimit),
	}
	return s
}

func (pl *plan) site(s *statement, sure bool) change.Site {
	site := &s.sense.site
	if site.File == nil {
		text := s.sentence.Text
		line := &doc.Line{Op: doc.Added, New: s.sentence.Line, Text: text}
		*site = change.Site{File: pl.file, Line: line, What: `says "` + rule.Clip(text[:min(len(text), maxLine)], 100) + `"`}
	}
	site.Unsure = !sure
	return *site
}

// verbsOf returns the matches of one of the planVerbs in a statement that has been read.
func (s *statement) verbsOf(verb int) [][]int {
	if s.sense.verbs == nil {
		s.sense.verbs = make([]verbMatches, len(planVerbs))
	}
	m := &s.sense.verbs[verb]
	if !m.known {
		m.known, m.spans = true, planVerbs[verb].pattern.AllIndexes(s.text)
	}
	return m.spans
}

type verbMatches struct {
	known bool
	spans [][]int
}
