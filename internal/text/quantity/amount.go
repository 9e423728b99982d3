package quantity

import (
	"strings"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/ascii"
)

// amount reads a figure with its sign, currency, scale and unit.
func (s *scanner) amount(i int) (Quantity, bool) {
	if q, ok := s.idiom(i); ok {
		return q, true
	}
	sign, i := s.sign(i)
	u, start := s.prefix(i)
	n, ok := s.numeral(start)
	if !ok {
		return Quantity{}, false
	}
	n = s.scaled(n, u.kind == Money)
	if n.ordinal && strings.EqualFold(s.text[start:n.end], "second") && (s.follows(start, "per ") || s.at(start-1) == '/') {
		return Quantity{}, false
	}
	if q, ok := s.ratio(n); ok {
		return q, true
	}
	q := Quantity{Worded: n.worded}
	if n.worded {
		q.Restated, u, n.end = s.restatement(n, u)
	}
	if end, ok := s.oneOf(n.end, "st", "nd", "rd", "th", "番目", "位"); n.ordinal || ok && n.plain && !isLetter(s.at(end)) {
		u.kind, n.end = Ordinal, end
	} else if after, end, ok := s.unit(n.end); ok && (u.kind == Number || u.kind == Money && after.kind == Money) {
		u, n.end = after, end
	}
	if s.inWord(n.end) && s.inWord(n.end-1) || n.worded && s.at(start) >= utf8.RuneSelf && !s.isHanFigure(start, n, u) {
		return Quantity{}, false
	}
	q.Kind, q.Unit, q.End = u.kind, u.name, n.end
	q.Amount, q.Value, q.Step = sign*n.value, sign*n.value*u.factor, n.step*u.factor
	if u.kind == Money || u.name == "%" {
		q.Amount = q.Value
	}
	if u.kind == Number && n.plain && sign > 0 && isYear(n.value) && !s.counts(start, n.end) {
		q.Kind, q.Step, q.Date = Calendar, 1, Date{Year: int(n.value)}
	}
	if n.worded && q.Kind != Money {
		if _, u, end := s.restatement(n, u); u.kind == q.Kind && q.Restated == 0 {
			q.End = end
		}
	}
	return q, true
}

var minusSigns = []string{"-", "−", "▲"}

// sign reads a minus, telling it from a hyphen or the dash of a range.
func (s *scanner) sign(i int) (sign float64, next int) {
	if next, ok := s.oneOf(i, minusSigns...); ok && (s.at(i-1) == ' ' && !ascii.IsDigit(s.at(i-2)) || s.at(i-1) == '(' || s.at(i) != '-') {
		return -1, next
	}
	return 1, i
}

// ratio reads the rest of "one in four" as a percentage.
func (s *scanner) ratio(part numeral) (Quantity, bool) {
	next, ok := s.oneOf(part.end, " in every ", " in ")
	if !ok || !part.worded || part.ordinal {
		return Quantity{}, false
	}
	whole, ok := s.spelt(next)
	if _, _, measured := s.unit(whole.end); !ok || measured || whole.ordinal || whole.value <= part.value {
		return Quantity{}, false
	}
	share := 100 * part.value / whole.value
	return Quantity{End: whole.end, Kind: Percent, Unit: "%", Worded: true, Amount: share, Value: share, Step: min(5, share/5)}, true
}

// counts reports whether four digits count something, as in "2000 users", and are no year.
func (s *scanner) counts(start, end int) bool {
	noun, _ := s.word(s.space(end))
	plural := len(noun) > 4 && strings.HasSuffix(noun, "s") && s.text[s.space(end)] >= 'a' || noun == "people"
	for _, word := range [...]string{"in ", "the ", "its ", "our ", "their ", "his ", "her ", "'s ", "since ", "fiscal "} {
		plural = plural && !s.follows(start, word)
	}
	return plural && start > 0 || s.counter(end) > end
}

var idioms = [...]struct {
	text, unit   string
	kind         Kind
	amount, step float64
}{
	{"twice", "times", Multiple, 2, 1}, {"doubled", "times", Multiple, 2, 1}, {"tripled", "times", Multiple, 3, 1},
	{"double the", "times", Multiple, 2, 1}, {"triple the", "times", Multiple, 3, 1},
	{"quadrupled", "times", Multiple, 4, 1}, {"half an hour", "minute", Duration, 30, 10},
	{"halved", "times", Multiple, 0.5, 0.1}, {"an hour and a half", "minute", Duration, 90, 10},
	{"half of", "%", Percent, 50, 10}, {"a third of", "%", Percent, 100.0 / 3, 5}, {"one third", "%", Percent, 100.0 / 3, 5},
	{"one-third", "%", Percent, 100.0 / 3, 5}, {"two thirds", "%", Percent, 200.0 / 3, 5}, {"two-thirds", "%", Percent, 200.0 / 3, 5},
	{"a quarter of", "%", Percent, 25, 5}, {"three quarters of", "%", Percent, 75, 5}, {"three-quarters", "%", Percent, 75, 5},
	{"半数", "%", Percent, 50, 10}, {"一半", "%", Percent, 50, 10}, {"半分", "%", Percent, 50, 10}, {"半年", "month", Duration, 6, 1},
}

// idiom reads a figure that is a fixed phrase.
func (s *scanner) idiom(i int) (Quantity, bool) {
	if ascii.IsDigit(s.at(i)) {
		return Quantity{}, false
	}
	for k := range idioms {
		idiom := &idioms[k]
		end := i + len(idiom.text)
		if !s.has(i, idiom.text) || s.inWord(end) {
			continue
		}
		factor := 1.0
		for _, u := range units()['m'] {
			if u.spelling == idiom.unit {
				factor = u.factor
			}
		}
		return Quantity{
			End: end, Kind: idiom.kind, Unit: idiom.unit, Worded: true,
			Amount: idiom.amount, Value: idiom.amount * factor, Step: idiom.step * factor,
		}, true
	}
	return Quantity{}, false
}

// scaled applies the "million" of "1.2 million" or the k of "40k". A bare m is
// millions after a currency, as a capital or before a plural, and otherwise metres.
func (s *scanner) scaled(n numeral, money bool) numeral {
	start := s.gap(n.end)
	word, end := s.word(start)
	scale := scaleOf(word)
	if start == n.end {
		next, _ := s.word(s.space(end))
		large := money || word != "" && s.text[start] < 'a' || len(next) > 3 && strings.HasSuffix(next, "s")
		switch {
		case word == "k":
			scale = 1e3
		case word == "m" && large, word == "mm" && money:
			scale = 1e6
		case word == "b" && large:
			scale = 1e9
		}
	}
	if scale > 0 {
		n.value, n.step, n.scale, n.end, n.plain = n.value*scale, n.step*scale, scale, end, false
	}
	return n
}

// restatement reads the brackets of "thirty (30) days" or "five percent (5%)".
func (s *scanner) restatement(n numeral, u unit) (differing float64, _ unit, end int) {
	open := s.space(n.end)
	if s.at(open) != '(' {
		return 0, u, n.end
	}
	figure, ok := s.digits(open + 1)
	inner, after, hasUnit := s.unit(max(figure.end, open))
	if !ok || s.at(after) != ')' {
		return 0, u, n.end
	}
	if hasUnit {
		u = inner
	}
	if figure.value != n.value {
		if u.kind != Number && !hasUnit || s.inWord(n.end-1) && hasUnit && !s.endsNumeral(n.end) {
			return 0, u, n.end
		}
		differing = figure.value
	}
	return differing, u, after + 1
}

// endsNumeral reports whether the word that ends at i is a number and not a unit.
func (s *scanner) endsNumeral(i int) bool {
	start := i
	for isLetter(s.at(start - 1)) {
		start--
	}
	word := strings.ToLower(s.text[start:i])
	_, small := smallNumber(cardinals, word)
	return small || scaleOf(word) > 0
}

// isHanFigure tells 三人 and 五百 from the numerals inside ordinary words, such as 一般, 统一 and 十分.
func (s *scanner) isHanFigure(start int, n numeral, u unit) bool {
	if _, ok := s.oneOf(start, "十分な", "十分に", "十分で", "千万不", "千万别", "一成不", "一元化"); ok || s.text[start:n.end] == "十分" {
		return false
	}
	if u.kind != Number || n.end-start > len("一") {
		return true
	}
	counter, _ := utf8.DecodeRuneInString(s.text[n.end:])
	return n.value > 1 && strings.ContainsRune("人名件社个個台回次家种種つ本冊枚条项位", counter)
}
