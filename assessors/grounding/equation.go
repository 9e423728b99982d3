package grounding

import (
	"fmt"
	"math"
	"strings"

	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var operator = rx.New(`^(?: [a-z]+){0,2} ?([+×*÷]| [-−x/] |plus|minus) ?$`)

// wrongEquation checks "3 × $40 + $5 = $135", where figure i is the result.
func (s sum) wrongEquation(i int) string {
	if link := strings.TrimSpace(s.before(i)); !strings.HasSuffix(link, "=") && !strings.HasSuffix(link, "＝") || len(strings.Fields(link)) > 3 ||
		strings.ContainsAny(link[:len(link)-1], "=<>!)+*/") || operator.Match(s.before(i+1)) {
		return ""
	}
	first := i - 1
	for first > 0 && operator.Match(s.before(first)) {
		first--
	}
	opening := strings.TrimSpace(s.before(first))
	if first == i-1 || strings.ContainsAny(opening[max(0, len(opening)-1):], "+-*/^)") || strings.Contains(s.text, "`") {
		return ""
	}
	for _, measure := range []func(quantity.Quantity) float64{baseValue, writtenValue} {
		result, got := s.figures[i], s.evaluate(first, i, measure)
		if result.Kind == quantity.Percent && (span{got * 100, got * 100}).states(result) {
			return ""
		}
		if want := measure(result); math.Abs(got-want) <= math.Abs(want)/100 && got != math.Trunc(got) || result.Admits(got) || got == want || math.IsInf(got, 0) || math.IsNaN(got) {
			return ""
		}
	}
	return fmt.Sprintf("%s comes to %s, not %s.", s.text[s.figures[first].Start:s.figures[i-1].End], number(s.evaluate(first, i, writtenValue)), s.figures[i].Text)
}

func baseValue(q quantity.Quantity) float64 { return q.Value }

func writtenValue(q quantity.Quantity) float64 { return q.Amount }

// evaluate works out figures first to end-1, products before sums. "+ 20%" adds a fifth of what went before.
func (s sum) evaluate(first, end int, measure func(quantity.Quantity) float64) float64 {
	total, product := 0.0, measure(s.figures[first])
	if s.figures[first].Kind == quantity.Percent && s.figures[end].Kind != quantity.Percent {
		product /= 100
	}
	for k := first + 1; k < end; k++ {
		value := measure(s.figures[k])
		added := value
		if s.figures[k].Kind == quantity.Percent && s.figures[first].Kind != quantity.Percent {
			value, added = value/100, (total+product)*value/100
		}
		switch strings.TrimSpace(operator.Groups(s.before(k))[1]) {
		case "+", "plus":
			total, product = total+product, added
		case "-", "−", "minus":
			total, product = total+product, -added
		case "/", "÷":
			product /= value
		default:
			product *= value
		}
	}
	return total + product
}

var (
	pricedAt = rx.New(`^(?: [a-z]+){1,2} at $`)
	comesTo  = rx.New(`^ each,? (?:costs?|comes? to|totals?|totall?ing|makes?|is|for a total of) $`)
	adjusted = rx.New(`(?i)tax|vat|discount|shipping|fees?\b|after|includ|month|year|annual`)
)

// wrongProduct checks "3 seats at $20 each cost $60", where figure i is the total.
func (s sum) wrongProduct(i int) string {
	if i < 2 || !pricedAt.Match(s.before(i-1)) || !comesTo.Match(s.before(i)) || adjusted.Match(s.text) {
		return ""
	}
	count, price, total := s.figures[i-2], s.figures[i-1], s.figures[i]
	product := over(spanOf(count), spanOf(price), func(x, y float64) float64 { return x * y })
	if count.Kind != quantity.Number || price.Kind != total.Kind || product.states(total) {
		return ""
	}
	return fmt.Sprintf("%s at %s each comes to %s, not %s.", count.Text, price.Text, number(count.Value*price.Value), total.Text)
}

var (
	listsPart = rx.New(`^(?: [\w-]+){0,4}(?:,? and |, )$`)
	inTotal   = rx.New(`^(?: [\w-]+){0,4}, (for a total of |totall?ing )?$`)
)

// wrongAddition checks "40 in Paris and 25 in Rome, 65 in total", where figure i is the total.
func (s sum) wrongAddition(i int) string {
	if i < 2 || !strings.HasSuffix(s.before(i-1), " and ") {
		return ""
	}
	link, total := inTotal.Groups(s.before(i)), s.figures[i]
	if link == nil || link[1] == "" && !strings.HasPrefix(s.before(i+1), " in total") || adjusted.Match(s.text) ||
		total.Kind != quantity.Number && total.Kind != quantity.Money {
		return ""
	}
	var all span
	for k, part := range s.figures[:i] {
		if part.Kind != total.Kind || part.Unit != total.Unit || k > 0 && !listsPart.Match(s.before(k)) {
			return ""
		}
		all = over(all, spanOf(part), func(x, y float64) float64 { return x + y })
	}
	if all.states(total) {
		return ""
	}
	return fmt.Sprintf("The parts add up to %s, not %s.", number((all.low+all.high)/2), total.Text)
}
