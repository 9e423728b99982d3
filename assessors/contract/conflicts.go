package contract

import (
	"fmt"
	"math"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/quantity"
)

func conflictingPeriods() rule.Rule {
	return rule.Rule{
		ID: "conflicting-periods", Severity: rule.Medium, Title: "Two periods for one thing",
		Reason: "When two clauses set different deadlines, each side will rely on the one that suits it.",
		Remedy: "Keep one period, or say which clause prevails and when.",
		Document: onAgreement(func(r review) {
			checkTopics(r, periodTopics)
			checkNamedPeriods(r)
			checkDeadlines(r)
		}),
		Fires: []rule.Example{
			{Text: "1. The Buyer shall pay each invoice within 14 days.\n2. Invoices are payable within 45 days."},
			{Text: "第1条 甲は請求書の受領後30日以内に支払う。\n第2条 甲は委託料を60日以内に支払う。"},
		},
		Quiet: []rule.Example{
			{Text: "1. The Buyer shall pay each invoice within 14 days.\n2. A disputed invoice must be paid within 45 days."},
			{Text: "1. The initial term is one year.\n2. This Agreement lasts 12 months."},
		},
	}
}

func conflictingAmounts() rule.Rule {
	return rule.Rule{
		ID: "conflicting-amounts", Severity: rule.Medium, Title: "Two amounts for one thing",
		Reason: "A price or cap that is stated twice, differently, has not been agreed.",
		Remedy: "State the amount once, and refer to that clause elsewhere.",
		Document: onAgreement(func(r review) {
			checkTopics(r, amountTopics)
			checkNamedAmounts(r)
		}),
		Fires: []rule.Example{{Text: "1. The monthly fee is $4,000.\n2. The Client shall pay a fee of $4,500 per month."}},
		Quiet: []rule.Example{{Text: "1. The monthly fee is $4,000.\n2. The setup fee is $4,500."}},
	}
}

// figure returns the one figure that a statement gives for the topic.
func (t *topic) figure(s *statement) (quantity.Quantity, bool) {
	if !s.mayHold(t.about) {
		return quantity.Quantity{}, false
	}
	before, after := t.before != nil && s.mayHold(t.before), t.after != nil && s.mayHold(t.after)
	if !before && !after || !s.showsSignOf(t.kind) && !s.showsSignOf(quantity.Number) || t.unless != nil && t.unless.Match(s.Lower) || !s.says(t.about) {
		return quantity.Quantity{}, false
	}
	for _, q := range s.figures(t.kind, quantity.Number) {
		if q.Kind == quantity.Number && t.kind == quantity.Duration && strings.HasSuffix(s.before(q), "net ") {
			q.Kind, q.Value = quantity.Duration, q.Amount*day
		}
		if q.Kind == t.kind && (before && t.before.Match(s.before(q)) || after && t.after.Match(s.after(q))) {
			return q, true
		}
	}
	return quantity.Quantity{}, false
}

// A ledger keeps the first figure given for each thing.
type ledger map[string]quantity.Quantity

// enter reports a figure that differs from the first under its key. A month and 30 days are the same.
func (l ledger) enter(r review, s *statement, key, name string, q quantity.Quantity) {
	first, known := l[key]
	tolerance := 0.0
	if q.Kind == quantity.Duration {
		tolerance = 0.02 * first.Value
	}
	switch {
	case !known:
		l[key] = q
	case overriding.Match(s.Lower):
	case math.Abs(first.Value-q.Value) > tolerance || q.Kind == quantity.Money && first.Unit != q.Unit:
		r.report(place{s, q.Start}, "", fmt.Sprintf("%s is %s here, but %s earlier.", name, q.Text, first.Text))
	}
}

func checkTopics(r review, topics []topic) {
	for _, t := range topics {
		seen := ledger{}
		firstKey := ""
		for _, s := range r.statements {
			q, given := t.figure(s)
			if !given {
				continue
			}
			key := ""
			if t.qualifier != nil {
				key = t.qualifier.Find(s.Lower)
			}
			if t.sweeping && len(seen) == 1 && (key == "" || firstKey == "") {
				key = firstKey
			}
			if len(seen) == 0 {
				firstKey = key
			}
			seen.enter(r, s, key, t.name, q)
		}
	}
}
