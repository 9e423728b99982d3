package quantity

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/ascii"
)

// A Date is a point or span of the calendar. A part that the text leaves out is 0.
type Date struct {
	Year, Quarter, Month, Day int
	// Decade is true for "the 1990s"; Year is then its first year.
	Decade bool
	// Ambiguous is true for 03/04/2026, read month first, which may be day first.
	Ambiguous bool
}

func isYear(value float64) bool { return value >= 1500 && value <= 2100 }

var months = [...]string{"january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december"}

func (s *scanner) date(i int) (Quantity, bool) {
	d, end := s.numericDate(i)
	if end <= i {
		d, end = s.hanDate(i)
	}
	if end <= i {
		d, end = s.namedDate(i)
	}
	if end <= i {
		d, end = s.quarter(i)
	}
	if end <= i {
		d, end = s.decade(i)
	}
	if end <= i {
		return Quantity{}, false
	}
	if d.Month > 0 && !d.Ambiguous {
		d.Quarter = (d.Month + 2) / 3
	}
	return Quantity{End: end, Kind: Calendar, Date: d, Amount: float64(d.Year), Value: float64(d.Year), Step: 1}, true
}

// whole reads digits whose value lies in a range, and returns 0 and i otherwise.
func (s *scanner) whole(i, low, high int) (value, end int) {
	run, end := s.run(i)
	if run == "" {
		return 0, i
	}
	value, err := strconv.Atoi(run)
	if err != nil || value < low || value > high {
		return 0, i
	}
	return value, end
}

// numericDate reads 2026-03-01, 2026/3/1, 3/1/2026 and 1.3.2026.
func (s *scanner) numericDate(i int) (Date, int) {
	a, end := s.whole(i, 1, 2100)
	separator := s.at(end)
	if a == 0 || separator != '-' && separator != '/' && separator != '.' {
		return Date{}, i
	}
	b, end := s.whole(end+1, 1, 31)
	if b == 0 || s.at(end) != separator {
		return Date{}, i
	}
	c, end := s.whole(end+1, 1, 2100)
	switch {
	case isYear(float64(a)) && b <= 12 && c >= 1 && c <= 31:
		return Date{Year: a, Month: b, Day: c}, end
	case isYear(float64(c)) && a <= 12:
		return Date{Year: c, Month: a, Day: b, Ambiguous: b <= 12 && a != b}, end
	case isYear(float64(c)) && a <= 31 && b <= 12:
		return Date{Year: c, Month: b, Day: a}, end
	}
	return Date{}, i
}

var eras = [...]struct {
	name string
	zero int
}{{"令和", 2018}, {"平成", 1988}, {"昭和", 1925}}

// hanDate reads 2026年3月1日, 三月一日 and 令和8年.
func (s *scanner) hanDate(i int) (d Date, end int) {
	// Only an ASCII digit can open such a date from within ASCII, and a mark such as 年 must follow its run.
	if _, after := s.run(i); s.at(i) < utf8.RuneSelf && s.at(s.space(after)) < utf8.RuneSelf {
		return Date{}, i
	}
	end = i
	for _, era := range eras {
		if start, ok := s.oneOf(i, era.name); ok {
			if after, first := s.oneOf(start, "元年"); first {
				d.Year, end = era.zero+1, after
			} else if year, after := s.hanPart(start, 1, 64, "年"); year > 0 {
				d.Year, end = era.zero+year, after
			}
		}
	}
	if d.Year == 0 {
		d.Year, end = s.hanPart(i, 1500, 2100, "年度", "年")
	}
	if d.Month, end = s.hanPart(end, 1, 12, "月"); d.Month > 0 {
		d.Day, end = s.hanPart(end, 1, 31, "日", "号")
	} else if start, ok := s.oneOf(end, ordinalPrefix); ok || d.Year > 0 {
		if quarter, after := s.hanPart(start, 1, 4, "四半期", "季度"); quarter > 0 {
			d.Quarter, end = quarter, after
		}
	}
	return d, end
}

func (s *scanner) hanPart(i, low, high int, marks ...string) (value, end int) {
	start := i
	if s.at(i-1) >= 0x80 {
		start = s.space(i)
	}
	value, end = s.whole(start, low, high)
	if n, ok := s.han(start); ok && n.value >= float64(low) && n.value <= float64(high) {
		value, end = int(n.value), n.end
	}
	if end, ok := s.oneOf(s.space(end), marks...); ok && value > 0 && (start == i || low == 1 && s.followsDateMark(i)) {
		return value, end
	}
	return 0, i
}

func (s *scanner) followsDateMark(i int) bool {
	return s.follows(i, "年") || s.follows(i, "月")
}

func (s *scanner) month(i int) (month, end int) {
	word, end := s.word(i)
	if word == "" {
		return 0, i
	}
	for m, name := range &months {
		if word == name {
			return m + 1, end
		}
		if word == name[:3] || word == "sept" && m == 8 {
			if s.at(end) == '.' && ascii.IsDigit(s.at(end+2)) {
				end++
			}
			return m + 1, end
		}
	}
	return 0, i
}

func (s *scanner) dayOfMonth(i int) (day, end int) {
	if day, end = s.whole(i, 1, 31); day == 0 {
		return 0, i
	}
	end, _ = s.oneOf(end, "st", "nd", "rd", "th")
	_, _, hasUnit := s.unit(end)
	if hasUnit || s.inWord(end) || strings.IndexByte(".,:", s.at(end)) >= 0 && ascii.IsDigit(s.at(end+1)) && !ascii.IsDigit(s.at(end+4)) {
		return 0, i
	}
	return day, end
}

func (s *scanner) trailingYear(i int) (year, end int) {
	start, _ := s.oneOf(i, " , ", ", ", ",", " of ", " fy", " ", "-")
	if year, end = s.whole(start, 1000, 2100); year == 0 || s.inWord(end) {
		return 0, i
	}
	return year, end
}

// namedDate reads "1st of March 2026", "Mar. 1, 2026", "March 2026" and "March".
func (s *scanner) namedDate(i int) (d Date, end int) {
	start := i
	if d.Day, end = s.dayOfMonth(i); d.Day > 0 {
		start, _ = s.oneOf(end, " day of ", " of ", " ", "-")
	}
	if d.Month, end = s.month(start); d.Month == 0 {
		return Date{}, i
	}
	name := s.text[start:end]
	if day, after := s.dayOfMonth(s.space(end)); d.Day == 0 && day > 0 {
		d.Day, end = day, after
	}
	d.Year, end = s.trailingYear(end)
	// May, march and Jan are also a verb, a walk and a person.
	capital, alone := name[0] < 'a', d.Day == 0 && d.Year == 0
	if alone && (!capital || len(name) == 3 && !s.followsPreposition(i)) || name == "may" && d.Year == 0 {
		return Date{}, i
	}
	return d, end
}

func (s *scanner) followsPreposition(i int) bool {
	for _, word := range [...]string{"in ", "since ", "until ", "last ", "early ", "late ", "end of "} {
		if s.follows(i, word) {
			return true
		}
	}
	return false
}

// quarter reads "Q3 2026" and "third quarter of 2026".
func (s *scanner) quarter(i int) (d Date, end int) {
	word, end := s.word(i)
	rank, ranked := smallNumber(ordinals[:5], word)
	if digit, after := s.whole(i, 1, 4); digit > 0 {
		rank = float64(digit)
		end, ranked = s.oneOf(after, "st", "nd", "rd", "th")
	}
	if after, ok := s.oneOf(s.gap(end), "quarter", "fiscal quarter"); ok && ranked {
		d.Quarter, end = int(rank), after
	} else if s.at(i) == 'q' {
		d.Quarter, end = s.whole(i+1, 1, 4)
	}
	if d.Quarter == 0 || s.inWord(end) {
		return Date{}, i
	}
	d.Year, end = s.trailingYear(end)
	return d, end
}

func (s *scanner) decade(i int) (Date, int) {
	year, end := s.whole(i, 1000, 2090)
	if end, ok := s.oneOf(end, "s", "'s"); ok && year > 0 && year%10 == 0 && !s.inWord(end) {
		return Date{Year: year, Decade: true}, end
	}
	return Date{}, i
}

// clock reads 14:30, 2:30 p.m. and 2pm.
func (s *scanner) clock(i int) (Quantity, bool) {
	hour, end := s.whole(i, 0, 24)
	if after, ok := s.oneOf(end, "時"); ok && end > i && !s.has(after, "間") && !ascii.IsDigit(s.at(after)) && !s.has(after, "半") {
		if hour < 12 && s.follows(i, "午後") {
			hour += 12
		}
		return Quantity{End: after, Kind: Clock, Amount: float64(hour * 60), Value: float64(hour * 60), Step: 1}, true
	}
	if end == i {
		return Quantity{}, false
	}
	minute, timed := 0, false
	if s.at(end) == ':' {
		if m, after := s.whole(end+1, 0, 59); after == end+3 {
			minute, end, timed = m, after, true
		}
	}
	start := s.space(end)
	if after, ok := s.oneOf(start, "am", "a.m.", "pm", "p.m."); ok && hour <= 12 && !s.inWord(after) {
		if hour %= 12; s.at(start) == 'p' {
			hour += 12
		}
		end, timed = after, true
	}
	value := float64(hour*60 + minute)
	return Quantity{End: end, Kind: Clock, Amount: value, Value: value, Step: 1}, timed
}
