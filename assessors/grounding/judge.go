package grounding

import (
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A judge holds the evidence of one pass. Its parts are built on first use, so
// that a document with no claims costs next to nothing.
type judge struct {
	pass               *rule.Pass
	hasSources, isDiff bool
	repo               repository
	reader             func() *reader
	sources, intent    func() *corpus
	// intentGivesFacts is whether every sentence of the intent hands over a fact.
	intentGivesFacts func() bool
	// figures is the room in which one text's figures are read, until the next text's are.
	figures []quantity.Quantity
}

func newJudge(p *rule.Pass) *judge {
	j := &judge{pass: p, hasSources: len(p.Brief.Sources) > 0, isDiff: p.Doc.Kind == doc.Diff, reader: sync.OnceValue(newReader)}
	j.repo = repository{fs: p.Brief.Repo, texts: map[string]string{}}
	j.sources = sync.OnceValue(func() *corpus { return newCorpus(p, j.reader(), p.Brief.Sources) })
	j.intent = sync.OnceValue(func() *corpus {
		return newCorpus(p, j.reader(), []rule.Source{{Name: "the intent", Text: p.Brief.Intent}})
	})
	j.intentGivesFacts = sync.OnceValue(func() bool {
		return !slices.ContainsFunc(j.intent().passages, func(p passage) bool { return !givesFact(p) })
	})
	return j
}

func (j *judge) figuresOf(text string) []quantity.Quantity {
	j.figures = quantity.FindInto(j.figures, text)
	return j.figures
}

// sentence judges the claims of one sentence, of which there is at most one unless it is very long.
func (j *judge) sentence(f *doc.File, s *doc.Sentence) []judgement {
	cued := j.cuesOf(s.Text)
	if cued == 0 && !j.hasSources {
		return nil
	}
	var found []judgement
	for from, to := range pieces(s.Text) {
		if j.pass.Cancelled() {
			break
		}
		part := doc.Sentence{Text: s.Text[from:to], Lower: s.Lower[from:to], Scope: s.Scope, Heading: s.Heading, Lead: s.Lead, Links: s.Links}
		if one, ok := j.claim(f, &part, cued); ok {
			one.Text = part.Text
			found = append(found, one)
		}
	}
	return found
}

func (j *judge) claim(f *doc.File, s *doc.Sentence, cued cues) (judgement, bool) {
	if cued.has(cueSum) && s.Authored() {
		if reason := j.wrongSum(s.Text); reason != "" {
			return ownFault(s.Text, reason), true
		}
	}
	var inRepo judgement
	var namesFile bool
	if cued.has(cueFile) {
		inRepo, namesFile = j.repo.judge(f.Path, s)
	}
	if j.hasSources && isFactual(s) {
		if claim := j.reader().read(s.Text); claim.asserts() {
			found := j.weigh(&claim, s)
			if found.State == Ungrounded && namesFile {
				return inRepo, true
			}
			return found, true
		}
	}
	if namesFile {
		// A change's many true references to its own files are not worth listing.
		return inRepo, inRepo.State != Grounded || !j.isDiff
	}
	if j.hasSources || !j.isCheckable(s, cued) {
		return judgement{}, false
	}
	claim := j.reader().read(s.Text)
	return j.weigh(&claim, s), true
}

// weigh judges a claim by the sources and, where they leave it open, by the intent.
func (j *judge) weigh(claim *statement, s *doc.Sentence) judgement {
	found := verdict(Ungrounded, "No source was given for this.", "")
	if j.hasSources {
		found = j.sources().judge(claim, s.Scope == doc.ScopeQuote)
	}
	if found.State != Ungrounded {
		return found
	}
	if intent := j.intent(); len(intent.passages) > 0 && !found.conflicted {
		told := intent.judge(claim, s.Scope == doc.ScopeQuote)
		// An intent that asks for a change quotes figures from before and after it, and refutes neither.
		refutes := told.State == Contradicted && !j.isDiff && j.intentGivesFacts()
		if told.State == Grounded || refutes {
			told.weighed = false
			return told
		}
	}
	if len(s.Links) > 0 || link.Match(s.Text) {
		found.Reason += " A link is not evidence, since it is never opened: give the page's text as a source."
	}
	return found
}

var telling = rx.New(`\b(?:announc\w+|say|state|mention|explain|tell|report|we (?:have|are)|our \w+ (?:is|are|has))\b|告知|発表|宣布|说明`)

// givesFact reports whether a sentence of an intent hands over a fact, and does not set a goal.
func givesFact(p passage) bool {
	lower := strings.ToLower(p.text)
	return telling.Match(lower) && !changeWords.Match(lower)
}

// judge decides a claim by this corpus alone. Fixed rules come first, and the weights decide the rest.
func (c *corpus) judge(claim *statement, quoted bool) judgement {
	a := c.align(claim)
	if a == nil {
		return verdict(Ungrounded, "No passage of the sources bears on this.", "")
	}
	if found, ok := a.clash(); ok {
		return found
	}
	if reason := a.shortfall(quoted); reason != "" {
		return verdict(Ungrounded, reason, a.nearest())
	}
	signals := a.signals()
	found := verdict(Grounded, a.agreement(), a.nearest())
	if fitted.Score(signals) > fitted.Limit {
		found = a.weakness()
	}
	found.weighed, found.signals = true, signals
	return found
}
