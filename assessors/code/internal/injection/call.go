package injection

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A call is one spelling of a sink.
type call struct {
	// lang is Unknown for every language.
	lang doc.Lang
	// opening ends where the value starts, or captures the value.
	opening *rx.Pattern
	// with must match the statement too, and unless must not. Either may be nil.
	with, unless *rx.Pattern
	// onlyOutside marks calls so common that only traced input is worth a report.
	onlyOutside bool
	// everyday marks an opening that is far more common than with.
	everyday bool
}

// sign returns the rarer of the patterns that every such call matches.
func (c *call) sign() *rx.Pattern {
	if c.everyday {
		return c.with
	}
	return c.opening
}

// valueIn returns the expression that s hands to the call.
func (c *call) valueIn(s *outline.Stmt) (string, bool) {
	if c.lang != doc.Unknown && c.lang != s.File.Lang || !c.sign().Match(s.Code) || c.with != nil && !c.with.Match(s.Code) || c.unless != nil && c.unless.Match(s.Code) {
		return "", false
	}
	matches := c.opening.AllIndexes(s.Code)
	// A call that is only named inside a string is not one.
	n := slices.IndexFunc(matches, func(at []int) bool { return strings.TrimSpace(s.Bare[at[0]:at[1]]) != "" })
	if n < 0 {
		return "", false
	}
	at := matches[n]
	if len(at) > 2 {
		return s.Code[at[2]:at[3]], true
	}
	values := arguments(s.Code[at[1]:], s.Bare[at[1]:])
	if strings.HasPrefix(s.Code[at[0]:], "Fprintf") {
		return strings.TrimSuffix(s.Code[at[0]:], ")"), true
	}
	return values[0], values[0] != ""
}

// callTraits holds, for each call that has been asked about, the trait of making it.
var callTraits = rule.NewMemo(func(*rule.Pass) map[*call]*outline.Trait { return map[*call]*outline.Trait{} })

// isIn reports whether s makes the call.
func (c *call) isIn(p *rule.Pass, s *outline.Stmt) bool {
	traits := callTraits.Of(p)
	if traits[c] == nil {
		traits[c] = outline.NewTrait(func(s *outline.Stmt) bool {
			_, ok := c.valueIn(s)
			return ok
		})
	}
	return traits[c].Of(s)
}
