package rule

import (
	"cmp"
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
)

// A Pass is one run of rules over one document.
type Pass struct {
	Doc   *doc.Document
	Brief Brief

	rule     *Rule
	findings []Finding
	inMarkup []Finding
	at       position
	notes    []note
	memos    map[memoKey]memoValue
	watch    *watch
}

// A Hit is what a rule reports. Give Line for a line of code, or Sentence or
// Number for prose; evidence then defaults to that line or sentence.
type Hit struct {
	File     *doc.File
	Line     *doc.Line
	Sentence *doc.Sentence
	Number   int
	Evidence string
	// Message says what happened here, in a sentence. It holds no line
	// numbers, since it is part of the finding's ID.
	Message string
	// Fix and Severity default to the rule's.
	Fix      string
	Severity Severity
}

// Report records a finding of the running rule.
func (p *Pass) Report(h Hit) {
	f := Finding{
		Rule: p.rule.ID, Family: p.rule.Family, Severity: cmp.Or(h.Severity, p.rule.Severity),
		Line: h.Number, Evidence: h.Evidence, Message: h.Message, Fix: cmp.Or(h.Fix, p.rule.Remedy),
	}
	if h.File != nil {
		f.File = h.File.Path
	}
	switch {
	case h.Line != nil:
		// A secret stays in the history even when a later commit takes it out.
		if f.Family != Secret && p.undone(h.File, h.Line) {
			return
		}
		f.Line, f.Evidence = cmp.Or(f.Line, h.Line.Number()), cmp.Or(f.Evidence, h.Line.Text)
	case h.Sentence != nil:
		f.Line, f.Evidence = cmp.Or(f.Line, h.Sentence.Line), cmp.Or(f.Evidence, h.Sentence.Text)
	}
	if p.Doc.Kind == doc.Prose && h.File != nil && h.File.Lang == doc.HTML && f.Family != Secret {
		p.inMarkup = append(p.inMarkup, f)
	} else {
		p.findings = append(p.findings, f)
	}
}

// sentenceSpan is how many lines below its start a sentence is taken to reach.
const sentenceSpan = 3

// allFindings leaves out what a web page's markup repeats from its own prose.
func (p *Pass) allFindings() []Finding {
	if len(p.inMarkup) == 0 {
		return p.findings
	}
	type place struct {
		rule string
		line int
	}
	reported := map[place]bool{}
	for _, f := range p.findings {
		for below := range sentenceSpan + 1 {
			reported[place{f.Rule, f.Line + below}] = true
		}
	}
	fresh := slices.DeleteFunc(slices.Clone(p.inMarkup), func(f Finding) bool { return reported[place{f.Rule, f.Line}] })
	return slices.Concat(p.findings, fresh)
}

// NotChecked adds a sentence to the coverage statement.
func (p *Pass) NotChecked(what string) {
	p.notes = append(p.notes, note{what, p.at})
}

func (p *Pass) result() Result {
	r := Result{Findings: Finish(p.allFindings())}
	said := map[string]bool{}
	for _, n := range p.notes {
		if !said[n.text] {
			said[n.text], r.NotChecked = true, append(r.NotChecked, n.text)
		}
	}
	return r
}
