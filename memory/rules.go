package memory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/edagent/ed-agent/assessors/learned"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A Rule is a learned rule as the memory file holds it.
type Rule struct {
	learned.Spec
	Origin Origin `json:"origin"`
	// Date is the day of the rejection, as YYYY-MM-DD, or empty.
	Date string `json:"date,omitempty"`

	at span
}

// Learn records a rule, as made by [learned.Forge], and returns it as written.
// It only ever adds: a rule that is already held is not repeated, and one whose
// ID is taken gets a numbered ID.
func (f *File) Learn(ctx context.Context, origin Origin, spec learned.Spec, when time.Time) (Rule, Change, error) {
	spec.Message, spec.Node = clean(spec.Message), cmp.Or(spec.Node, "review")
	r := Rule{Spec: spec, Origin: origin.known(), Date: when.Format(time.DateOnly)}
	if err := r.checkWritable(); err != nil {
		return Rule{}, "", err
	}
	var change Change
	written := r
	err := f.edit(ctx, func(p *page, c Contents) error {
		written, change = learn(p, c, r)
		return nil
	})
	if err != nil {
		return Rule{}, "", err
	}
	return written, change, nil
}

// checkWritable makes sure that the rule's line reads back as the same rule.
func (r Rule) checkWritable() error {
	if err := r.Validate(); err != nil {
		return err
	}
	for _, text := range slices.Concat(r.Terms, r.Paths, []string{r.Node}) {
		if redact.Text(text) != text {
			return errors.New("the rule would put a credential in the memory file: match its shape with a pattern instead")
		}
		if strings.ContainsAny(text, "\r\n\x00") || strings.Contains(text, relayedLabel) {
			return fmt.Errorf("%q cannot be kept on one line of the memory file: a rule matches within one line or sentence", text)
		}
	}
	back, err := parseRule(bullet{text: r.text()})
	if err != nil || !back.sameCheck(r) || back.Message != r.Message {
		return fmt.Errorf("rule %s would not read back from the memory file as it was given: reword it", r.ID)
	}
	return nil
}

func (r Rule) sameCheck(other Rule) bool {
	// A question is its message, and keywords take their exceptions from it.
	worded := r.Trigger == learned.Question || r.Trigger == learned.Keywords
	return r.Trigger == other.Trigger && slices.Equal(r.Terms, other.Terms) && slices.Equal(r.Paths, other.Paths) &&
		(!worded || sameText(r.Message, other.Message))
}

func learn(p *page, c Contents, r Rule) (Rule, Change) {
	for _, held := range c.Rules {
		switch {
		case !held.sameCheck(r) || held.Severity.Rank() > r.Severity.Rank():
		case held.Origin == Person || r.Origin == Relayed:
			return held, Unchanged
		default:
			// The person's own reason replaces the model's.
			r.ID, r.Severity = held.ID, held.Severity
			p.splice(held.at, r.line())
			return r, Confirmed
		}
	}
	taken := func(held Rule) bool { return strings.EqualFold(held.ID, r.ID) }
	for id, n := r.ID, 2; slices.ContainsFunc(c.Rules, taken); n++ {
		r.ID = fmt.Sprintf("%s-%d", id, n)
	}
	p.addBullet(rulesSection, r.line())
	return r, Added
}

func (r Rule) line() string { return "- " + r.text() + r.Origin.label() }

func (r Rule) text() string {
	text := fmt.Sprintf("%s · [%s] · trigger(%s)", r.ID, r.Severity, r.Trigger)
	if len(r.Terms) > 0 {
		text += ": " + codeSpans(r.Terms)
	}
	if len(r.Paths) > 0 {
		text += " in " + codeSpans(r.Paths)
	}
	return fmt.Sprintf("%s · %s _(— %s reject, %s)_", text, r.Message, r.Node, r.Date)
}

var (
	ruleHead   = rx.New(`^(\S+)\s*·\s*\[(\w+)\]\s*·\s*trigger\((\w+)\):?\s*`)
	ruleSource = rx.New(`\s*_\(— ?(?:(\S+) reject|[^()]*?)(?:, (\d{4}-\d\d-\d\d))?\)_$`)
)

// parseRule reads a rule's line. A line in a person's own words is forged afresh.
func parseRule(b bullet) (r Rule, err error) {
	r = Rule{Origin: b.origin, at: b.span}
	head := ruleHead.Groups(b.text)
	if head == nil {
		if strings.HasPrefix(b.text, "LR-") || strings.Contains(b.text, "trigger(") {
			return r, errors.New("write a rule as \"ID · [high] · trigger(phrase): `words` · reason\", or in plain words")
		}
		r.Spec, err = learned.Forge(b.text, "", "", "")
		return r, err
	}
	r.ID, r.Severity, r.Trigger = head[1], rule.Severity(strings.ToLower(head[2])), learned.Trigger(strings.ToLower(head[3]))
	var rest string
	r.Terms, rest = cutCodeSpans(b.text[len(head[0]):])
	if after, ok := strings.CutPrefix(rest, " in "); ok {
		r.Paths, rest = cutCodeSpans(after)
	}
	if source := ruleSource.Groups(rest); source != nil {
		r.Node, r.Date, rest = source[1], source[2], strings.TrimSuffix(rest, source[0])
	}
	r.Message = cmp.Or(strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(rest), "·")), strings.Join(r.Terms, ", "))
	return r, r.Validate()
}

// codeSpans writes texts as Markdown code, each fenced by more backticks than it holds.
func codeSpans(texts []string) string {
	spans := make([]string, len(texts))
	for i, text := range texts {
		fence := "`"
		for strings.Contains(text, fence) {
			fence += "`"
		}
		if fence != "`" || strings.HasPrefix(text, " ") {
			text = " " + text + " "
		}
		spans[i] = fence + text + fence
	}
	return strings.Join(spans, ", ")
}

// cutCodeSpans reads what codeSpans wrote from the start of text.
func cutCodeSpans(text string) (texts []string, rest string) {
	for rest = text; ; {
		next := strings.TrimLeft(rest, ", ")
		opened := strings.TrimLeft(next, "`")
		inner, after, closed := strings.Cut(opened, next[:len(next)-len(opened)])
		if opened == next || !closed {
			return texts, rest
		}
		if len(inner) > 2 && strings.HasPrefix(inner, " ") && strings.HasSuffix(inner, " ") {
			inner = inner[1 : len(inner)-1]
		}
		texts, rest = append(texts, inner), after
	}
}
