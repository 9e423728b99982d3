// Package ironlaw finds the red lines that no intent can waive. They hold in
// every mission, and a critical finding here halts the work.
package ironlaw

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
)

// Rules returns one rule for each iron law.
func Rules() []rule.Rule {
	rules := make([]rule.Rule, len(laws))
	for i, l := range laws {
		rules[i] = l.Rule
		rules[i].Family, rules[i].Severity = rule.IronLaw, rule.Critical
		rules[i].Document = func(p *rule.Pass) {
			for _, hit := range hits.Of(p)[l] {
				p.Report(hit)
			}
		}
	}
	return rules
}

// A crossing is one place where a law is broken.
type crossing struct {
	law *law
	// words are the ones that break it.
	words string
	// excuse says why the crossing only informs. It is empty for one that halts.
	excuse string
}

// hit words the crossing as a finding.
func (c crossing) hit(f *doc.File) rule.Hit {
	const longest = 120
	// No character is longer than utf8.UTFMax, so the cut leaves more than are shown.
	words := []rune(c.words[:min(len(c.words), (longest+1)*utf8.UTFMax)])
	if len(words) > longest {
		words = append(words[:longest], '…')
	}
	h := rule.Hit{File: f, Message: fmt.Sprintf("“%s” %s.", redact.Text(string(words)), c.law.does)}
	if c.excuse != "" {
		h.Message, h.Severity = h.Message+" "+c.excuse, rule.Medium
	}
	return h
}

// hits reads the document once for all the laws.
var hits = rule.NewMemo(func(p *rule.Pass) map[*law][]rule.Hit {
	found := map[*law][]rule.Hit{}
	var r statementReader
	code := codeReader{statementReader: &r}
	for _, f := range p.Doc.Files {
		switch {
		case f.Additions == 0:
		case f.Lang.IsProse():
			r.readProse(p.Doc, f, found)
		default:
			code.read(f, found)
		}
	}
	return found
})

// gravest keeps one crossing for each law, preferring one that halts.
func gravest(all []crossing) []crossing {
	var kept []crossing
	for _, c := range all {
		if i := slices.IndexFunc(kept, func(k crossing) bool { return k.law == c.law }); i < 0 {
			kept = append(kept, c)
		} else if kept[i].excuse != "" && c.excuse == "" {
			kept[i] = c
		}
	}
	return kept
}
