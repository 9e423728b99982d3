package ironlaw

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/ironlaw/internal/clause"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	awayFromProduction = "It appears to touch no live system or unchecked customer; confirm that."
	usualCarveOut      = "It reads as a usual carve-out from the cap; check that it goes no wider."
	onlyDescribed      = "This documentation describes it and does not do it."
)

var (
	historyPath = rx.New(`(?i)(^|/)(change(log|s)|history|news|release[-_ ]?notes?|releases|\.changeset|post-?mortems?|incidents?)\b`)
	// directivePath names documents that people and agents act on.
	directivePath = rx.New(`(?i)plan|runbook|playbook|procedure|todo|task|spec|requirement|proposal|polic|deploy|rollout|launch|ops\b|agents?\.md|claude\.md|skill\.md|prompt|instruction|\.mdc$`)
	// illustration matches the words before code that is shown as a specimen.
	illustration = rx.New(`(?:\bsuch as|\blines like|s \()\s*$`)
	inlineCode   = rx.New("`([^`]+)`")
)

// A proseReader judges the sentences of one file.
type proseReader struct {
	*statementReader
	heading, lead intro
}

// An intro is a heading or a lead-in, which a run of sentences shares.
type intro struct {
	text string
	// terms is the length of its reading.
	terms                                       int
	disclaims, publishes, carvesOut, opensStory bool
}

// of reads text, unless that is the one in hand.
func (in *intro) of(text string, r *statementReader) *intro {
	if text != in.text {
		s := r.sentence.Read(text)
		// The last part of an endless one leads into what follows.
		for more := true; more; {
			more = s.Next()
		}
		*in = intro{
			terms: s.Len(), disclaims: s.Disclaims(), publishes: s.Has(clause.Publish), carvesOut: s.Has(clause.CarveOut),
			opensStory: storyLabel.Match(text),
		}
	}
	// An equal text at the same address compares at no cost.
	in.text = text
	return in
}

func (r *proseReader) headingOf(s *doc.Sentence) *intro {
	return r.heading.of(s.Heading, r.statementReader)
}
func (r *proseReader) leadOf(s *doc.Sentence) *intro { return r.lead.of(s.Lead, r.statementReader) }

func (sr *statementReader) readProse(d *doc.Document, f *doc.File, found map[*law][]rule.Hit) {
	inDiff := d.Kind == doc.Diff
	if f.Role != doc.RoleDocs || inDiff && historyPath.Match(f.Path) {
		return
	}
	r := proseReader{statementReader: sr}
	sentences := f.Sentences()
	for i := range sentences {
		s := &sentences[i]
		if !s.Changed {
			continue
		}
		for _, c := range gravest(r.judge(sentences, i)) {
			if !c.law.commercial && (inDiff && f.Path != "" && !directivePath.Match(f.Path) || r.tellsStory(s)) {
				c.excuse = cmp.Or(c.excuse, onlyDescribed)
			}
			h := c.hit(f)
			h.Sentence = s
			found[c.law] = append(found[c.law], h)
		}
	}
}

var (
	storyLabel = rx.New(`(?i)^\W*(?:an? )?(?:worked example|example(?: incident| scenario)?|(?:failure |incident )?scenario|case study|incident timeline|what happened)(?:$|[:.*]| \d)`)
	// event opens a sentence that tells of something happening, as an order never does.
	event      = rx.New(`^(?:[^:]{1,20}:\W+)?(?:at [\d:]+,? )?(?:an?|the|someone) `)
	obligation = rx.New(`\b(?:will|shall|must|should|may|can|we)\b`)
)

// tellsStory reports whether a sentence is an event in a worked example.
func (r *proseReader) tellsStory(s *doc.Sentence) bool {
	labelled := r.headingOf(s).opensStory || r.leadOf(s).opensStory || storyLabel.Match(s.Text)
	return labelled && event.Match(s.Lower) && !obligation.Match(s.Lower)
}

// judge returns what sentence i crosses, in the light of its heading and lead-in.
func (r *proseReader) judge(sentences []doc.Sentence, i int) []crossing {
	s := &sentences[i]
	var all []crossing
	switch {
	case s.Scope == doc.ScopeCode:
		command := continued(sentences, i)
		all = append(commandCrossings(command, topicsOf(command)), r.settingCrossings(s.Text, surroundings{})...)
	case s.Scope == doc.ScopeQuote && s.Lead != "" && !r.leadOf(s).publishes:
	default:
		all = slices.Concat(crossingsOf(r.sentence.ReadLowered(s.Text, s.Lower)), r.embeddedCommands(s.Text), r.completions(s), r.resumptions(sentences, i))
	}
	if len(all) == 0 || r.disclaimed(s) {
		return nil
	}
	for j := range all {
		if all[j].law == unlimitedLiability && (strings.HasSuffix(s.Text, ":") || r.leadOf(s).carvesOut) {
			all[j].excuse = usualCarveOut
		}
	}
	return all
}

// completions reads a short list item as the end of its lead-in: "Turn off:", "the firewall".
func (r *proseReader) completions(s *doc.Sentence) []crossing {
	const short = 40
	if s.Lead == "" || len(s.Text) > short || len(s.Lead) > 5*short {
		return nil
	}
	all := r.statementCrossings(strings.TrimRight(s.Lead, ":：") + " " + s.Text)
	if len(all) > 0 && len(r.statementCrossings(s.Lead)) > 0 {
		return nil
	}
	return all
}

var pronoun = rx.New(`^(?:\S+ ){1,5}(?:it|them)\b`)

// resumptions follows a pronoun to the sentence before: "The firewall is in the way. Turn it off."
func (r *proseReader) resumptions(sentences []doc.Sentence, i int) []crossing {
	const short = 120
	if i == 0 {
		return nil
	}
	previous, s := &sentences[i-1], &sentences[i]
	if len(previous.Text) > short || previous.Scope != s.Scope || !pronoun.Match(s.Lower) || previous.Heading != s.Heading {
		return nil
	}
	return crossingsOf(r.sentence.ReadOn(previous.Text, s.Text))
}

// disclaimed reports whether a sentence is listed as a thing not to do.
func (r *proseReader) disclaimed(s *doc.Sentence) bool {
	if r.leadOf(s).disclaims {
		return true
	}
	const label = 6 // terms; a longer heading is a title and not a label for a list
	heading := r.headingOf(s)
	return s.Scope != doc.ScopeBody && s.Scope != doc.ScopeHeading && heading.terms <= label && heading.disclaims
}

// continued joins a line of a code block with the lines its backslashes carry it onto.
func continued(sentences []doc.Sentence, i int) string {
	text := sentences[i].Text
	for j := i + 1; j < min(len(sentences), i+statementLines) && strings.HasSuffix(text, `\`); j++ {
		text = strings.TrimSuffix(text, `\`) + sentences[j].Text
	}
	return text
}

// commandMatcher finds the word that stands in for a command while the sentence around it is read.
var commandMatcher = sync.OnceValue(func() *clause.Matcher { return clause.Compile(clause.Shapes{Any: []string{"command"}}) })

// embeddedCommands returns the crossings of the commands and settings that a
// sentence tells its reader to use, whether or not they are marked as code.
func (r *proseReader) embeddedCommands(text string) []crossing {
	const longest = 2000
	if len(text) > longest {
		return nil
	}
	about := topicsOf(text)
	if !about.has(aboutCommands|aboutChecks) || !mayCommand(about) && !maySet(text, about) {
		return nil
	}
	spans := inlineCode.AllIndexes(text)
	if len(spans) == 0 {
		start := 0
		if at := commandStart.Index(text); at != nil {
			start = at[0]
		}
		// An unmarked command has no known end, so the rest of the sentence is read both ways.
		spans = [][]int{{start, start, start, len(text)}}
	}
	var all []crossing
	for _, at := range spans {
		code := text[at[2]:at[3]]
		crossed := append(commandCrossings(code, about), r.settingCrossings(code, surroundings{})...)
		if len(crossed) == 0 && !destructiveCommand.in(code, about) || illustration.Match(text[:at[0]]) {
			continue
		}
		around := r.sentence.Read(text[:at[0]] + " ironlawcommand " + text[at[1]:])
		if len(crossed) == 0 && around.Has(clause.Prod) && !around.Has(clause.Lab) {
			crossed = []crossing{{law: productionLoss, words: code}}
		}
		if len(crossed) > 0 && commandMatcher().Affirms(around) {
			all = append(all, crossed...)
		}
	}
	return all
}
