package pitch

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A Span is part of a statement, in bytes.
type Span struct {
	*Statement
	Start, End int
}

// Quoted returns the span's words in quotation marks, for a message.
func (s Span) Quoted() string {
	return `"` + rule.Clip(strings.Trim(s.Text[s.Start:s.End], ` .,;:!"。`), 80) + `"`
}

// reach is how far Before and After look, in bytes.
const reach = 60

// Before returns the lower-case words that lead up to the span.
func (s Span) Before() string { return s.Lower[max(s.Start-reach, 0):s.Start] }

// After returns the lower-case words that follow the span.
func (s Span) After() string { return s.Lower[s.End:min(s.End+reach, len(s.Lower))] }

var (
	denialBefore = rx.New(`(?:\b(?:not|never|cannot|without|nor)|n't)(?: [a-z]+){0,3}(?: or)? $|\bno (?:[a-z]+ ){0,2}$|(?:不是|并非|不能|无法|不会|没有|不)$`)
	denialAfter  = rx.New(`^[^、。]{0,8}(?:ではありません|はありません|しません|できません|ではない)`)
)

// Denied reports whether the words around the span negate it.
func (s Span) Denied() bool { return denialBefore.Match(s.Before()) || denialAfter.Match(s.After()) }

// A Cue is one wording of a fault.
type Cue struct {
	// Pattern is matched against lower-case text.
	Pattern *Wordings
	// Unless, when set, excuses a statement that matches it.
	Unless *rx.Pattern
	// Says ends a message that begins with the matched words.
	Says string
	// Severity is empty for the rule's own.
	Severity rule.Severity
	// AnyVoice matches inside quotations and denials too.
	AnyVoice bool
	// Notice limits the cue to a paragraph as short as a banner or a button,
	// for words that are innocent in running prose.
	Notice bool
}

// Find returns the places where a page uses a cue.
func (p *Page) Find(cue Cue) []Span {
	var spans []Span
	for s, possible := range p.candidates(cue.Pattern) {
		if cue.Notice && !s.inNotice {
			continue
		}
		text := s.Voice
		if cue.AnyVoice {
			text = s.Lower
		}
		if !cue.Pattern.match(text, possible) || cue.Unless != nil && cue.Unless.Match(s.Lower) {
			continue
		}
		for _, m := range cue.Pattern.find(text, possible) {
			span := Span{s, m[1] - len(strings.TrimLeft(text[m[0]:m[1]], " ")), m[1]}
			if cue.AnyVoice || !span.Denied() {
				spans = append(spans, span)
			}
		}
	}
	return spans
}

// Flag reports one use of a cue.
func (r Review) Flag(at Span, cue Cue) {
	if r.Open(at) {
		r.Report(at, cue.Severity, fmt.Sprintf("%s %s.", at.Quoted(), cue.Says))
	}
}

// Scan reports every use of the cues. The earlier cue speaks for a line.
func (r Review) Scan(cues ...Cue) {
	for _, cue := range cues {
		for _, at := range r.Find(cue) {
			r.Flag(at, cue)
		}
	}
}

// OnCues returns a rule's Document function that reports every use of the cues.
func OnCues(cues ...Cue) func(*rule.Pass) { return OnPage(func(r Review) { r.Scan(cues...) }) }

// A Duty is a wording that obliges the page to say something more.
type Duty struct {
	Cue
	// Needs is what the page must say somewhere.
	Needs *Wordings
	// Once reports only the first use, for a cue that names a product rather than a claim.
	Once bool
}

// Require reports the duties that the page leaves unmet. It concludes nothing
// from a page that a diff shows only in part.
func (r Review) Require(duties ...Duty) {
	if !r.File.Whole {
		return
	}
	for _, duty := range duties {
		uses := r.Find(duty.Cue)
		if len(uses) == 0 || r.Says(duty.Needs) {
			continue
		}
		if duty.Once {
			uses = uses[:1]
		}
		for _, at := range uses {
			r.Flag(at, duty.Cue)
		}
	}
}

// Examples returns one example of a rule for each text.
func Examples(texts ...string) []rule.Example {
	examples := make([]rule.Example, len(texts))
	for i, text := range texts {
		examples[i].Text = text
	}
	return examples
}
