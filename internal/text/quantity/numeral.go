package quantity

import (
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/ascii"
)

// maxDigits is the longest figure that is read; a longer run is an identifier.
const maxDigits = 18

// A numeral is a number before its unit is known.
type numeral struct {
	value, step float64
	end         int
	// scale is the product of the scale words that follow the digits, or 1.
	scale           float64
	worded, ordinal bool
	// plain is true for digits with no separator, as a year is written.
	plain bool
}

func (s *scanner) numeral(i int) (numeral, bool) {
	if n, ok := s.digits(i); ok {
		return s.hanScales(s.fraction(n)), true
	}
	if n, ok := s.spelt(i); ok {
		return n, true
	}
	return s.han(i)
}

const fullWidthDigits = "０１２３４５６７８９"

// digit reads an ASCII or full-width digit; size is 0 when there is none.
func (s *scanner) digit(i int) (digit byte, size int) {
	if ascii.IsDigit(s.at(i)) {
		return s.at(i), 1
	}
	if r, size := utf8.DecodeRuneInString(s.text[i:]); r >= '０' && r <= '９' {
		return byte(r-'０') + '0', size
	}
	return 0, 0
}

// run reads digits, and gives them in ASCII. It stops at one more than maxDigits.
func (s *scanner) run(i int) (digits string, end int) {
	for end = i; end-i <= maxDigits && ascii.IsDigit(s.at(end)); {
		end++
	}
	if s.at(end) != fullWidthDigits[0] {
		return s.text[i:end], end
	}
	var run []byte
	for d, size := s.digit(i); size > 0 && len(run) <= maxDigits; d, size = s.digit(i) {
		run, i = append(run, d), i+size
	}
	return string(run), i
}

// digits reads 1234, 1,234.5, 1,23,456, 1.234.567,8 and 3,5%.
func (s *scanner) digits(i int) (numeral, bool) {
	whole, end := s.run(i)
	if whole == "" {
		return numeral{}, false
	}
	firstEnd, point := end, []string{".", "．"}
	if grouped, after := s.groups(whole, end, ",", "，"); after > end {
		whole, end = grouped, after
	} else if grouped, after := s.groups(whole, end, "."); after > end && (after-end > 4 || s.at(after) == ',' && ascii.IsDigit(s.at(after+1))) {
		whole, end, point = grouped, after, []string{","}
	} else if s.decimalComma(end) {
		point = []string{","}
	}
	decimals := ""
	if next, ok := s.oneOf(end, point...); ok {
		if run, after := s.run(next); run != "" {
			decimals, end = run, after
		}
	}
	if len(whole) > maxDigits || len(decimals) > maxDigits || s.at(end) == '.' && ascii.IsDigit(s.at(end+1)) {
		return numeral{}, false
	}
	if decimals != "" {
		whole += "." + decimals
	}
	value, err := strconv.ParseFloat(whole, 64)
	n := numeral{value: value, step: math.Pow10(-len(decimals)), end: end, scale: 1, plain: end == firstEnd}
	if decimals == "" {
		n.step = roundness(value)
	}
	return n, err == nil
}

// groups reads the thousands that follow the first digits of a figure.
func (s *scanner) groups(whole string, end int, separators ...string) (string, int) {
	if len(whole) > 3 {
		return whole, end
	}
	for len(whole) <= maxDigits {
		next, ok := s.oneOf(end, separators...)
		if !ok {
			break
		}
		run, after := s.run(next)
		lakh := len(run) == 2 && s.at(after) == ',' && s.at(end) == ',' && ascii.IsDigit(s.at(after+3)) && ascii.IsDigit(s.at(after+2))
		if len(run) != 3 && !lakh {
			break
		}
		whole, end = whole+run, after
	}
	return whole, end
}

func (s *scanner) decimalComma(i int) bool {
	if s.at(i) != ',' {
		return false
	}
	run, end := s.run(i + 1)
	_, ok := s.oneOf(s.gap(end), "%", "€")
	return ok && run != ""
}

// roundness returns the largest power of ten that divides a whole number.
func roundness(value float64) float64 {
	step := 1.0
	for value >= step*10 && math.Mod(value, step*10) == 0 {
		step *= 10
	}
	return step
}

// fraction adds the half of "2½" and "two and a half".
func (s *scanner) fraction(n numeral) numeral {
	if end, ok := s.oneOf(n.end, "½", " 1/2", " and a half", "-and-a-half", " and one-half"); ok && !s.inWord(end) {
		n.value, n.step, n.end, n.plain = n.value+0.5, 0.1, end, false
	}
	return n
}

var (
	cardinals = []string{
		"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
		"thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
		"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
	}
	ordinals = []string{
		"zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth",
		"thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth",
		"twentieth", "thirtieth", "fortieth", "fiftieth", "sixtieth", "seventieth", "eightieth", "ninetieth",
	}
)

// smallNumber returns the value of a word in cardinals or ordinals.
func smallNumber(names []string, word string) (float64, bool) {
	if word == "" {
		return 0, false
	}
	i := slices.Index(names, word)
	if i > 20 {
		return float64(i-18) * 10, true
	}
	return float64(i), i >= 0
}

var scales = [...]struct {
	word  string
	scale float64
}{
	{"dozen", 12}, {"hundred", 100}, {"thousand", 1e3}, {"lakh", 1e5}, {"million", 1e6}, {"mn", 1e6}, {"mln", 1e6},
	{"crore", 1e7}, {"billion", 1e9}, {"bn", 1e9}, {"bln", 1e9}, {"trillion", 1e12}, {"tn", 1e12},
}

func scaleOf(word string) float64 {
	for i := range scales {
		if scales[i].word == word {
			return scales[i].scale
		}
	}
	return 0
}

// articles stand for the count before a scale word.
var articles = []string{"half a ", "a "}

// spelt reads an English number in words.
func (s *scanner) spelt(i int) (numeral, bool) {
	n := numeral{end: i, scale: 1, worded: true}
	var total, group float64
	if next, ok := s.oneOf(i, articles...); ok {
		if word, _ := s.word(next); scaleOf(word) == 0 {
			return n, false
		}
		if group = 1; s.at(i) == 'h' {
			group = 0.5
		}
		i = next
	}
	// room bounds the next small word: twenty leaves room for 1 to 9, and six for none.
words:
	for room, ceiling := 100.0, math.Inf(1); !n.ordinal; i, _ = s.oneOf(n.end, " - ", " ", "-", "\n") {
		word, end := s.word(i)
		if word == "and" && room == 100 && total+group >= 100 {
			word, end = s.word(s.gap(end))
		}
		small, isSmall := smallNumber(cardinals, word)
		if rank, ok := smallNumber(ordinals, word); ok && rank < room && (word != "second" || group == 0 || s.at(i-1) == '-') {
			small, isSmall, n.ordinal = rank, true, true
		}
		switch scale := scaleOf(word); {
		case isSmall && small < room:
			if group, room = group+small, 0; small >= 20 {
				room = 10
			}
		case scale >= 1000 && scale < ceiling && group > 0:
			total, group, room, ceiling, n.scale = total+group*scale, 0, 100, scale, scale
		case scale > 0 && scale < 1000 && group > 0 && group < 100:
			group, room = group*scale, 100
		default:
			break words
		}
		n.value, n.step, n.end = total+group, roundness(total+group), end
	}
	if n.step == 0 {
		return n, false
	}
	return s.fraction(n), true
}
