package grounding

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A span is the values that a rounded figure may stand for.
type span struct{ low, high float64 }

// spanOf gives a figure half its last digit either way, up to a twentieth. A figure written out in full is exact.
func spanOf(q quantity.Quantity) span {
	half := 0.0
	if strings.Contains(q.Text, ".") || q.Step >= 1e4 && !strings.Contains(q.Text, "000") {
		half = min(q.Step/2, math.Abs(q.Value)/20)
	}
	if q.Bound != quantity.Exact {
		half = math.Abs(q.Value) / 10
	}
	return span{q.Value - half, q.Value + half}
}

// over returns the values of f across two spans. f is monotonic in each argument.
func over(a, b span, f func(x, y float64) float64) span {
	corners := []float64{f(a.low, b.low), f(a.low, b.high), f(a.high, b.low), f(a.high, b.high)}
	return span{slices.Min(corners), slices.Max(corners)}
}

// states reports whether q is a fair way to give some value of the span. A last digit may be cut off, not rounded.
func (s span) states(q quantity.Quantity) bool {
	nearest := min(max(q.Value, s.low), s.high)
	isRate := q.Kind == quantity.Percent || q.Kind == quantity.Multiple
	return q.Admits(nearest) || isRate && math.Abs(nearest-q.Value) < min(q.Step, 1)
}

func number(value float64) string {
	return strconv.FormatFloat(math.Round(value*100)/100, 'f', -1, 64)
}

// A sum is a sentence's figures with the words between them.
type sum struct {
	text    string
	figures []quantity.Quantity
	// gaps holds the words before each figure and after the last, in lower case.
	gaps []string
}

func (s sum) readGaps() []string {
	gaps, from := make([]string, 0, len(s.figures)+1), 0
	for i := range s.figures {
		gaps, from = append(gaps, strings.ToLower(s.text[from:s.figures[i].Start])), s.figures[i].End
	}
	return append(gaps, strings.ToLower(s.text[from:]))
}

// before returns the words between figure i and the one before it; i may be one past the last.
func (s sum) before(i int) string { return s.gaps[i] }

// wrongSum says what is wrong with a sentence's own arithmetic, or returns "".
func (j *judge) wrongSum(text string) string {
	s := sum{text: text, figures: j.figuresOf(text)}
	if undated := s.withoutDates(); len(undated) < len(text) {
		s = sum{text: undated, figures: j.figuresOf(undated)}
	}
	if len(s.figures) < 2 || !arithmeticCue.Match(text) {
		return ""
	}
	s.gaps = s.readGaps()
	for i := 1; i < len(s.figures); i++ {
		if reason := cmp.Or(s.wrongChange(i), s.wrongShare(i), s.wrongEquation(i), s.wrongProduct(i), s.wrongAddition(i)); reason != "" {
			return reason
		}
	}
	return ""
}

func ownFault(text, reason string) judgement {
	found := verdict(Contradicted, reason, cite("the text itself", text, 0))
	found.Text, found.ownFault = text, true
	return found
}

// withoutDates takes out the "in 2024" of "from $1m in 2024 to $2m".
func (s sum) withoutDates() string {
	text := s.text
	for _, q := range slices.Backward(s.figures) {
		if before, ok := strings.CutSuffix(text[:q.Start], " in "); ok && q.Kind == quantity.Calendar {
			text = before + text[q.End:]
		}
	}
	return text
}

var (
	arithmeticCue = rx.New(`[Ff]rom |[%％=＝]| each| total|percent|per cent|から|从|從`)
	fromWord      = rx.New(`(?:\bfrom (?:about |around |roughly )?|从|從)$`)
	toWord        = rx.New(`^(?: [a-z]+){0,3} to (?:about |around |roughly |just |only )?$|^.?(?:から|(?:增长|增加|上升|提高|下降|减少|降低|[增降升涨跌])?[到至])$`)
	rising        = rx.New(`\b(?:rose|risen|grew|grown|increased|climbed|jumped|up)(?: by)?,? (?:from )?$`)
	falling       = rx.New(`\b(?:fell|fallen|dropped|decreased|declined|shrank|down)(?: by)?,? (?:from )?$`)
	changeBefore  = rx.New(`(?:\b(?:rose|risen|grew|grown|increased|climbed|jumped|up|fell|fallen|dropped|decreased|declined|shrank|down|by|(?:increase|rise|growth|gain|drop|fall|decrease|reduction|decline) of) (?:about |around |nearly |over |roughly )?|(?:增长|增加|下降|减少)了?)$`)
	changeAfter   = rx.New(`^(?: (?:increase|rise|growth|gain|jump|drop|fall|decrease|reduction|decline|cut)\b|の?(?:増|減))`)
	sameMeasure   = rx.New(`^(?: [a-z]+){0,3}?[ ,(—–-]*(?:(?:that is|which is|or|an?|up|down|by|about|nearly|over|roughly|increase|rise|growth|gain|drop|fall|decrease|reduction|decline|of) )*$|^.?[にへ]と?、?$|^.?[，,、](?:增长|增加|下降|减少)了?$`)
	otherMeasure  = rx.New(`\b(?:and|while|but|with|as)\b`)
	otherBasis    = rx.New(`(?i)\b(?:annual\w*|a year|per year|each year|a month|per month|cagr|compound\w*|average|adjust\w*|real terms|constant|organic\w*|like-for-like|per capita)\b|年平均|年均`)
	partOf        = rx.New(`^(?: [a-z]+)? (?:out of|of) (?:the |our |all )?$|^/$`)
	shareAfter    = rx.New(`^(?: [a-z]+){0,4}(?: \(|, or |, that is |, which is )(?:about |roughly )?$`)
	shareEnds     = rx.New(`^(?:[).,]|$)`)
)

func percentChange(from, to float64) float64 { return math.Abs(to-from) / from * 100 }

// wrongChange checks "rose 50% from 100 to 120", where figure i is the second of the pair.
func (s sum) wrongChange(i int) string {
	from, to := s.figures[i-1], s.figures[i]
	switch link := s.before(i); {
	case toWord.Match(link) && (fromWord.Match(s.before(i-1)) || strings.HasSuffix(link, "から")):
	case strings.HasSuffix(s.before(i-1), " to ") && strings.TrimLeft(link, ",") == " from ":
		from, to = to, from
	default:
		return ""
	}
	if from.Kind != to.Kind || from.Kind == quantity.Calendar || from.Kind == quantity.Clock || from.Kind == quantity.Ordinal ||
		from.Kind == quantity.Money && from.Unit != to.Unit || spanOf(from).low <= 0 || to.Value <= 0 {
		return ""
	}
	lead := s.before(i - 1)
	if rate, ok := s.rateOfChange(i); ok && !otherBasis.Match(s.text) {
		if !changeStated(from, to, s.figures[rate]) {
			return fmt.Sprintf("From %s to %s is a change of %s%%, not %s.", from.Text, to.Text, number(percentChange(from.Value, to.Value)), s.figures[rate].Text)
		}
		if rate < i {
			lead = s.before(rate)
		}
	}
	// A rank rises as its number falls.
	if ranked := strings.Contains(strings.ToLower(s.text), "rank"); !ranked && (rising.Match(lead) && to.Value < from.Value || falling.Match(lead) && to.Value > from.Value) {
		return fmt.Sprintf("From %s to %s goes the opposite way to what the sentence says.", from.Text, to.Text)
	}
	return ""
}

// rateOfChange finds the percentage that sizes the change between figures i-1 and i.
func (s sum) rateOfChange(i int) (int, bool) {
	sizes := func(k int) bool {
		return k >= 0 && k < len(s.figures) && s.figures[k].Unit == "%" && (changeBefore.Match(s.before(k)) || changeAfter.Match(s.before(k+1)))
	}
	if sizes(i-2) && len(strings.Fields(s.before(i-1))) <= 4 && !otherMeasure.Match(s.before(i-1)) {
		return i - 2, true
	}
	return i + 1, sizes(i+1) && sameMeasure.Match(s.before(i+1)) && !otherMeasure.Match(s.before(i+1)) &&
		!strings.Contains(s.before(i+2), " in ") && !strings.Contains(s.before(i+2), "from")
}

func changeStated(from, to, rate quantity.Quantity) bool {
	rate.Value = math.Abs(rate.Value)
	a, b := spanOf(from), spanOf(to)
	change := over(a, b, percentChange)
	if a.low <= b.high && b.low <= a.high {
		change.low = 0
	}
	points := over(a, b, func(x, y float64) float64 { return math.Abs(x - y) })
	return change.states(rate) || from.Kind == quantity.Percent && points.states(rate)
}

// wrongShare checks "30 of 200 users (25%)", where figure i is the whole.
func (s sum) wrongShare(i int) string {
	if i+1 >= len(s.figures) {
		return ""
	}
	part, whole, rate := s.figures[i-1], s.figures[i], s.figures[i+1]
	if rate.Unit != "%" || part.Kind != whole.Kind || part.Kind == quantity.Percent || part.Kind == quantity.Calendar || part.Value > whole.Value || spanOf(whole).low <= 0 ||
		!partOf.Match(s.before(i)) || !shareAfter.Match(s.before(i+1)) || !shareEnds.Match(s.before(i+2)) {
		return ""
	}
	share := func(x, y float64) float64 { return x / y * 100 }
	if over(spanOf(part), spanOf(whole), share).states(rate) {
		return ""
	}
	return fmt.Sprintf("%s of %s is %s%%, not %s.", part.Text, whole.Text, number(share(part.Value, whole.Value)), rate.Text)
}
