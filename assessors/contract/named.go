package contract

import (
	"strings"

	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const amountNouns = `(fees?|price|rent|salary|deposit|retainer|rate|compensation|budget|value|royalty|commission|bonus|cost|charge|principal|loan)`

var (
	aboutAmount = rx.New(amountNouns + `|\bpay|料|代金|总价|金额|费|租金`)
	namedBefore = rx.New(`(?:([a-z-]+) )??(?:([a-z-]+) |^|\. )` + amountNouns + `(?: for the (?:services|project|work|goods)| under this agreement| payable| amount| sum| due)*,?(?: is| are| of| shall be| will be| totals?| being|:| \()(?: fixed at| set at)? ?$`)
	namedAfter  = rx.New(`^ (?:([a-z-]+) )??(?:([a-z-]+) )??` + amountNouns + `\b`)
	namedEast   = rx.New(`(委託料|賃料|報酬|代金|总价|总金额|服务费|租金)(?:は、?|为|として)?(月額|每月)?(?:金|人民币)?$`)
	paysPlainly = rx.New(`\bpay(?: (?:the )?(?:` + roles + `))?( a total of)? $`)
	perPeriod   = rx.New(`^\)?(?: (?:per|a|each|every) |/)([a-z]+)|^ (month|annual)ly`)
	// A neutral word, and any before it, is not part of a name.
	neutralWord = rx.New(`^(?:the|an?|its|of|in|as|for|pay|pays|fixed|flat|agreed|base|gross|contract|project|total|full|said|such|this|\w*'?s)$`)
	wholePrice  = rx.New(`^(?:price|value|compensation|cost|charge)$`)
	varying     = rx.New(`increas|reduc|\bif\b|\bfrom \d|\bfirst (?:year|\w+ months)|\bsecond\b|year \d|renewal|additional|\bwith an? |for each|(?:phase|milestone|tier) \w\b|\bup to\b`)
)

// checkNamedAmounts compares sums that bear the same name, such as "monthly fee" or "fee ... per month".
func checkNamedAmounts(r review) {
	seen := ledger{}
	for _, s := range r.statements {
		if !s.showsSignOf(quantity.Money) && !s.showsSignOf(quantity.Percent) || !aboutAmount.Match(s.Lower) || varying.Match(s.Lower) {
			continue
		}
		for _, q := range s.figures(quantity.Money, quantity.Percent) {
			if name := amountName(s, q); name != "" && !forSomething.Match(s.after(q)) {
				seen.enter(r, s, name+string(q.Kind), "The "+name, q)
			}
		}
	}
}

// forSomething follows a sum that pays for one named thing, as in "a fee of $90 for training".
var forSomething = rx.New(`^\)?(?: per \w+)? for (?:each|any|an?|\w+ing|[a-su-z]\w+)\b`)

func amountName(s *statement, q quantity.Quantity) string {
	before, after := s.before(q), s.after(q)
	if m := namedEast.Groups(before); m != nil {
		return m[2] + m[1]
	}
	period := ""
	if m := perPeriod.Groups(after); m != nil {
		period = m[1] + m[2]
	}
	m := namedBefore.Groups(before)
	if m == nil && strings.HasSuffix(before, "the ") {
		m = namedAfter.Groups(after)
	}
	if m != nil {
		return nameFrom(m[1:3], m[3], period)
	}
	if plain := paysPlainly.Groups(before); plain != nil && q.Kind == quantity.Money && (period != "" || plain[1] != "" || strings.HasPrefix(after, " in total")) {
		return nameFrom(nil, "fee", period)
	}
	return ""
}

var yearly = strings.NewReplacer("annum", "year", "annual", "year")

// nameFrom gives one name to "the monthly hosting fee" and "a hosting fee of ... per month".
func nameFrom(modifiers []string, noun, period string) string {
	var name []string
	for _, word := range modifiers {
		switch {
		case word == "monthly" || word == "hourly" || word == "weekly":
			period = strings.TrimSuffix(word, "ly")
		case word == "annual" || word == "yearly":
			period = "year"
		case neutralWord.Match(word):
			name = nil
		case word != "":
			name = append(name, word)
		}
	}
	if len(name) == 0 && wholePrice.Match(noun) {
		noun = "fee"
	}
	name = append(name, strings.TrimSuffix(noun, "s"))
	if period != "" && noun != "salary" {
		name = append(name, "per", yearly.Replace(period))
	}
	return strings.Join(name, " ")
}

var (
	periodBefore = newWording(`\b([a-z-]+) period"?(?: is| of| shall be| will be| lasts| means) $`)
	periodAfter  = newWording(`^\)? ([a-z-]+) period`)
	// These periods have a topic of their own, or no name at all.
	unnamedPeriod = rx.New(`^(?:an?|the|any|such|this|that|each|additional|further|successive|initial|renewal|consecutive|rolling|minimum|maximum|notice|cure|warranty|probation\w*|time)$`)
)

// checkNamedPeriods compares periods that bear the same name, such as "acceptance period".
func checkNamedPeriods(r review) {
	seen := ledger{}
	for _, s := range r.statements {
		if !s.mayHold(periodBefore) && !s.mayHold(periodAfter) {
			continue
		}
		for _, q := range s.figures(quantity.Duration) {
			m := periodBefore.Groups(s.before(q))
			if m == nil {
				m = periodAfter.Groups(s.after(q))
			}
			if m != nil && !unnamedPeriod.Match(m[1]) {
				seen.enter(r, s, m[1], "The "+m[1]+" period", q)
			}
		}
	}
}
