package quantity

import (
	"math"
	"strings"
	"unicode/utf8"
)

const (
	hanNumerals = "〇一二三四五六七八九"
	hanZero     = '零'
	hanTwos     = "两兩"
)

// hanUnits are the scales that may open a number, with "one" understood.
var hanUnits = []string{"十", "百", "千"}

func hanDigit(r rune) (float64, bool) {
	switch {
	case r < utf8.RuneSelf:
		return 0, false
	case r == hanZero:
		return 0, true
	case strings.ContainsRune(hanTwos, r):
		return 2, true
	}
	i := strings.IndexRune(hanNumerals, r)
	return float64(i / len("一")), i >= 0
}

func hanScale(r rune) float64 {
	switch r {
	case '十':
		return 10
	case '百':
		return 100
	case '千':
		return 1e3
	case '万', '萬':
		return 1e4
	case '億', '亿':
		return 1e8
	case '兆':
		return 1e12
	}
	return 0
}

// han reads a number in Japanese or Chinese numerals: 三百二十, 二〇二四, 十万, 三点五.
func (s *scanner) han(i int) (numeral, bool) {
	n, ok := s.hanDigits(i)
	if !ok {
		if _, ok := s.oneOf(i, hanUnits...); !ok {
			return n, false
		}
		n = numeral{value: 1, step: 1, end: i, scale: 1, worded: true}
	}
	n = s.hanScales(n)
	if next, ok := s.oneOf(n.end, "点", "點"); ok {
		if decimals, ok := s.hanDigits(next); ok {
			n.step = math.Pow10(-(decimals.end - next) / len("一"))
			n.value, n.end = n.value+decimals.value*n.step, decimals.end
			n = s.hanScales(n)
		}
	}
	return n, true
}

func (s *scanner) hanDigits(i int) (numeral, bool) {
	n := numeral{step: 1, end: i, scale: 1, worded: true}
	for range maxDigits {
		r, size := utf8.DecodeRuneInString(s.text[n.end:])
		digit, ok := hanDigit(r)
		if !ok {
			break
		}
		n.value, n.end = n.value*10+digit, n.end+size
	}
	return n, n.end > i
}

// hanScales reads what follows the first digits of 1億2000万 or 三百二十.
func (s *scanner) hanScales(n numeral) numeral {
	var total, group float64
	pending, end := n.value, s.space(n.end)
	for range maxDigits {
		r, size := utf8.DecodeRuneInString(s.text[end:])
		scale := hanScale(r)
		if scale == 0 || s.has(end, "千米") || s.has(end, "千克") || s.has(end, "百分") {
			break
		}
		switch {
		case scale < 1e4:
			group += max(pending, 1) * scale
		case group+pending == 0:
			total *= scale
		default:
			total, group = total+(group+pending)*scale, 0
		}
		n.step, n.scale, n.end, n.plain, pending = n.step*scale, scale, end+size, false, 0
		next, ok := s.digits(n.end)
		if !ok {
			next, ok = s.hanDigits(n.end)
		}
		if ok {
			pending, n.step, n.end = next.value, next.step, next.end
		}
		end = n.end
	}
	n.value = total + group + pending
	return n
}
