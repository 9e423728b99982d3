package contract

import (
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"sync"
)

// An agreement is one prose file read as a contract.
type agreement struct {
	file      *doc.File
	sentences []doc.Sentence
	script    doc.Script
	kind      Kind
	// statements are the sentences that rules read, and clipped says that one was cut short.
	statements []*statement
	clipped    bool
	// definitions are found on first use.
	definitions func() []definition
}

// isWhole is false when a diff shows only parts of the file.
func (a *agreement) isWhole() bool { return a.file.Whole || a.file.Status == doc.Created }

// find returns the first place that matches, in the lower-case text.
func (a *agreement) find(pattern *wording) (place, bool) {
	for _, s := range a.statements {
		if at, found := s.find(pattern); found {
			return at, true
		}
	}
	return place{}, false
}

func (a *agreement) mentions(pattern *wording) bool {
	_, found := a.find(pattern)
	return found
}

// agreements holds the input as one agreement, or the prose files of a diff as one each.
var agreements = rule.NewMemo(func(p *rule.Pass) []*agreement {
	files := p.Doc.Files
	if p.Doc.Kind == doc.Source && p.Doc.Name == "" {
		// The caller said that this is a contract, which outweighs a guess that it is code.
		files = doc.ParseProse(p.Doc.Text).Files
	}
	var all []*agreement
	var statements []*statement
	for _, f := range files {
		if sentences := f.Sentences(); len(sentences) > 0 {
			a := &agreement{file: f, sentences: sentences, script: scriptOf(sentences)}
			a.readStatements()
			a.kind, a.definitions = a.findKind(), sync.OnceValue(a.findDefinitions)
			all, statements = append(all, a), append(statements, a.statements...)
		}
	}
	if len(p.Doc.Text) >= worthSifting {
		sift(statements)
	}
	return all
})

// principal returns the agreement that the clause map describes: the longest. It may be empty, but is never nil.
func principal(p *rule.Pass) *agreement {
	longest := &agreement{kind: Other}
	for _, a := range agreements.Of(p) {
		if len(a.sentences) > len(longest.sentences) {
			longest = a
		}
	}
	return longest
}

// scriptOf returns the script of most of the sentences.
func scriptOf(sentences []doc.Sentence) doc.Script {
	counts := map[doc.Script]int{}
	for i := range sentences {
		counts[doc.ScriptOf(sentences[i].Text)]++
	}
	switch {
	case counts[doc.Latin] >= counts[doc.Japanese]+counts[doc.Chinese]:
		return doc.Latin
	// Japanese headings are often all Han characters, and so count as Chinese.
	case counts[doc.Japanese]*4 > counts[doc.Chinese]:
		return doc.Japanese
	}
	return doc.Chinese
}
