package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/english"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

var (
	// proseFact is a link, a figure, or a name in mid-sentence.
	proseFact = rx.New(`(https?://[^\s)]*[^\s).,])|(\d+(?:[.,]\d+)*)|[a-z,] ([A-Z][A-Za-z]+)`)
	// codeFact is the name of a function, type or test.
	codeFact = rx.New(`\b(?:func(?: \([^)]*\))?|def|fn|fun|function|class|void|type) +(\w+)|\b(?:it|test)(?:\.\w+)?[( ]["'\x60]([^"'\x60]+)`)
	negation = rx.New(`\b(not|no|never|cannot|without|neither|none)\b|n't\b|ない|ません|不`)
	waiver   = rx.New(`(?i)nolint|noqa|nosec|nosonar|eslint-disable|ts-(ignore|nocheck|expect-error)|type: *ignore|pylint: *disable|rubocop:disable|` +
		`suppresswarnings|pragma warning disable|#\[allow\(|gitleaks:allow|ed-agent:? *(ignore|allow|disable|waive)|vale off|\bwaivers?:`)
)

// content is what a text says in its author's own voice. Moving words into a
// comment, a quotation or a code block takes them out of it.
type content struct {
	facts     []string
	stems     map[string]bool
	words     int
	negations int
}

// contentOf reads a document, leaving out what a producer is asked to change: the
// wording that has a finding, and the facts that have one about more than style.
func contentOf(d *doc.Document, findings []rule.Finding) content {
	c, byLine := content{stems: map[string]bool{}}, flagsOf(findings)
	add := func(text string, first, last int, facts *rx.Pattern) {
		stems := words.Stems(text)
		isFlagged, isFaulty := standingOf(text, first, last, byLine)
		c.words += len(stems)
		for _, groups := range facts.AllGroups(text) {
			if !isFaulty || facts == codeFact {
				c.facts = append(c.facts, strings.ReplaceAll(strings.Join(groups[1:], ""), ",", ""))
			}
		}
		if isFlagged {
			return
		}
		c.negations += len(negation.AllIndexes(strings.ToLower(text)))
		for _, stem := range stems {
			c.stems[stem] = true
		}
	}
	for _, s := range d.Sentences() {
		for _, link := range s.Links {
			s.Text += " " + link.Target
		}
		if s.Authored() {
			add(s.Text, s.Line, s.EndLine, proseFact)
		}
	}
	for _, f := range d.Files {
		for _, l := range f.After() {
			if d.Kind != doc.Prose {
				add(l.Code, l.New, l.New, codeFact)
			}
		}
	}
	return c
}

// flags quote all the findings on a line, and those that fault what it says and not only how.
type flags struct{ all, faults quotes }

func flagsOf(findings []rule.Finding) map[int]flags {
	all, faults := map[int][]string{}, map[int][]string{}
	for _, f := range findings {
		evidence := strings.TrimSuffix(f.Evidence, "…")
		if all[f.Line] = append(all[f.Line], evidence); f.Family != rule.AITone && f.Family != rule.Unquantified && f.Severity != rule.Low {
			faults[f.Line] = append(faults[f.Line], evidence)
		}
	}
	byLine := make(map[int]flags, len(all))
	for line := range all {
		quoted := newQuotes(all[line])
		faulty := quoted
		if len(faults[line]) < len(all[line]) {
			faulty = newQuotes(faults[line])
		}
		byLine[line] = flags{quoted, faulty}
	}
	return byLine
}

// standingOf says whether a finding is about text, which lies on the given lines, and whether one is a fault.
func standingOf(text string, first, last int, byLine map[int]flags) (flagged, faulty bool) {
	for line := first; line <= last && !faulty; line++ {
		flagged, faulty = flagged || byLine[line].all.overlap(text), byLine[line].faults.overlap(text)
	}
	return flagged, faulty
}

// lossesOf says what a revision has dropped from the original, or added to hide a finding.
func lossesOf(name string, original Round, revised string) []string {
	was, wasErr := doc.Parse([]byte(original.Text), doc.Options{Name: name})
	now, nowErr := doc.Parse([]byte(revised), doc.Options{Name: name})
	if wasErr != nil || nowErr != nil || (was.Kind == doc.Prose) != (now.Kind == doc.Prose) {
		return []string{"it is no longer the same kind of text"}
	}
	before, after := contentOf(was, original.Findings), contentOf(now, nil)
	var losses []string
	if dropped := droppedFacts(before, after); len(dropped) > 0 {
		losses = append(losses, "it drops "+english.List(dropped))
	}
	kept := 0
	for stem := range before.stems {
		if after.stems[stem] {
			kept++
		}
	}
	// Filler may go, so only a fifth of the length need remain; half the sound wording must.
	if after.words*5 < before.words || kept*2 < len(before.stems) {
		losses = append(losses, fmt.Sprintf("it has %d of %d meaningful words, and %d of the %d that had no finding", after.words, before.words, kept, len(before.stems)))
	}
	if was.Kind == doc.Prose && after.negations < before.negations {
		losses = append(losses, "it drops a negation")
	}
	if len(waiver.AllIndexes(revised)) > len(waiver.AllIndexes(original.Text)) {
		losses = append(losses, "it adds a suppression or a waiver")
	}
	return losses
}

func droppedFacts(before, after content) []string {
	present := map[string]bool{}
	for _, fact := range after.facts {
		present[fact] = true
	}
	return slices.DeleteFunc(slices.Clone(before.facts), func(fact string) bool {
		// A name may have moved to the start of its sentence.
		isName := fact[0] >= 'A' && fact[0] <= 'Z' && !slices.ContainsFunc(words.Stems(fact), func(stem string) bool { return !after.stems[stem] })
		gone := !present[fact] && !isName
		present[fact] = true // each is named once
		return !gone
	})
}
