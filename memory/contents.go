package memory

import (
	"errors"
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/learned"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// Origin says whose word an entry is.
type Origin string

// The origins. Any other value is treated as Relayed.
const (
	// Person marks what a person typed or confirmed.
	Person Origin = "person"
	// Relayed marks what a model passed on. It can tighten a review and never loosen one.
	Relayed Origin = "relayed"
)

const relayedLabel = "_(relayed)_"

func (o Origin) known() Origin {
	if o == Person {
		return Person
	}
	return Relayed
}

func (o Origin) label() string {
	if o == Person {
		return ""
	}
	return " " + relayedLabel
}

// Kind is the sort of thing an entry records.
type Kind string

// The kinds of entry.
const (
	Concept Kind = "concept"
	Prefer  Kind = "prefer"
	Like    Kind = "like"
	Dislike Kind = "dislike"
)

func (k Kind) valid() bool { return k == Concept || k == Prefer || k == Like || k == Dislike }

// An Entry is one remembered thing. A preference's text is "key: value" or free words.
type Entry struct {
	Kind   Kind   `json:"kind"`
	Text   string `json:"text"`
	Origin Origin `json:"origin"`

	at span
}

func (e Entry) line() string { return fmt.Sprintf("- %s: %s%s", e.Kind, e.Text, e.Origin.label()) }

// Contents is what a memory file holds, in the file's order.
type Contents struct {
	Entries []Entry
	Rules   []Rule
	// Warnings name the lines that look meant for us and are not in force. Show
	// them, so that a mistyped rule does not pass for one that found nothing.
	Warnings []string
}

// mostWarnings bounds what every review repeats.
const mostWarnings = 20

func (o outline) contents(fileName string) Contents {
	var c Contents
	faults := 0
	warn := func(line int, err error) {
		if faults++; faults <= mostWarnings {
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s line %d is not in force: %s", fileName, line+1, rule.Clip(redact.Text(err.Error()), maxText)))
		}
	}
	for _, b := range o.bullets {
		if err := c.add(b); err != nil {
			warn(b.start, err)
		}
	}
	for _, line := range o.buried {
		warn(line, errBuried)
	}
	if faults > mostWarnings {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s has %d lines in all that are not in force", fileName, faults))
	}
	return c
}

func (c *Contents) add(b bullet) error {
	label, text, _ := strings.Cut(b.text, ":")
	e := Entry{Kind(strings.ToLower(strings.TrimSpace(label))), strings.TrimSpace(text), b.origin, b.span}
	switch {
	case b.text == "" || placeholder.Match(b.text) || e.Kind.valid() && e.Text == "":
		return nil
	case e.Kind.valid():
	case b.section == rulesSection:
		r, err := parseRule(b)
		if err == nil {
			c.Rules = append(c.Rules, r)
		}
		return err
	case b.section == contextSection:
		e.Kind, e.Text = Concept, b.text
	default:
		e.Kind, e.Text = Prefer, b.text
	}
	c.Entries = append(c.Entries, e)
	return e.checkPreference()
}

var (
	placeholder = rx.New(`^[_*]*\((?i:none|empty)[^)]*\)[_*]*$`)
	errBuried   = errors.New(`a section between recorded runs is read as part of a requirement; if it is yours, move it above "## Run ledger"`)
)

// Texts returns the texts of the entries of one kind.
func (c Contents) Texts(kind Kind) []string {
	var texts []string
	for _, e := range c.Entries {
		if e.Kind == kind {
			texts = append(texts, e.Text)
		}
	}
	return texts
}

// Specs returns all that a review should check, ready for [learned.Compile]: the
// learned rules, then the dislikes that can be checked.
func (c Contents) Specs() []learned.Spec {
	var specs []learned.Spec
	taken := map[string]bool{}
	for _, r := range c.Rules {
		specs, taken[r.ID] = append(specs, r.Spec), true
	}
	for _, text := range c.Texts(Dislike) {
		if spec, ok := learned.Dislike(text); ok && !taken[spec.ID] {
			specs, taken[spec.ID] = append(specs, spec), true
		}
	}
	return specs
}
