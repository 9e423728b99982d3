// Package quantity finds numbers, amounts and dates in English, Japanese and
// Chinese text, and compares them across spellings, units and rounding.
package quantity

// Kind says what a quantity measures.
type Kind string

// The kinds of quantity, with the unit that Value is in.
const (
	Number   Kind = "number"   // a bare count
	Ordinal  Kind = "ordinal"  // third, 21st, 第3
	Percent  Kind = "percent"  // per cent; basis points are hundredths
	Multiple Kind = "multiple" // 3x, twice, 三倍
	Money    Kind = "money"    // the currency's main unit
	Duration Kind = "duration" // seconds; a year is 365 days and a month a twelfth of it
	Length   Kind = "length"   // metres
	Mass     Kind = "mass"     // grams
	Volume   Kind = "volume"   // litres
	Data     Kind = "data"     // bytes
	Clock    Kind = "clock"    // minutes after midnight
	Calendar Kind = "date"     // see Quantity.Date; Value is the year
)

// Day is one day in the unit of a [Duration]'s Value.
const Day = 86400.0

// Bound says how the words around a figure qualify it.
type Bound int

// The bounds. Over and Under include the figure itself.
const (
	Exact Bound = iota
	About
	Over
	Under
)

// A Quantity is one figure in a text.
type Quantity struct {
	// Start and End are byte offsets, and Text is what lies between: the figure
	// with its currency and unit, without the words that give Bound.
	Start, End int
	Text       string
	Kind       Kind
	// Amount is the figure in Unit, scale words applied: 3 for "three weeks",
	// 1.2e6 for "$1.2m". Value is the same in the kind's base unit.
	Amount, Value float64
	// Unit is an ISO currency code or a singular name such as "day", "business day",
	// "km" or "basis point". A bare $ reads as USD and a bare ¥ as JPY.
	Unit string
	// Step is the worth of the last significant digit, in the base unit: 100,000
	// for "1.2 million" and 1,000 for "12,000".
	Step  float64
	Bound Bound
	Date  Date
	// Worded is true for a figure spelt without digits.
	Worded bool
	// Restated is the bracketed figure of "thirty (60) days" when it differs from Amount, else 0.
	Restated float64
	// OpensRange is true for the 10 of "10 to 20%", which takes the next figure's unit.
	OpensRange bool
}

// Find returns the quantities of text in order. It reads any letter case, but
// a month's name alone counts only with its capital. Version numbers and digits
// inside identifiers are not quantities.
func Find(text string) []Quantity { return FindInto(nil, text) }

// FindInto is [Find] with the result written over buffer, as far as that has room.
func FindInto(buffer []Quantity, text string) []Quantity {
	found := buffer[:0]
	s, screen := scanner{text}, openers()
	for i := screen.next(&s, 0); i < len(text); i = screen.next(&s, i) {
		found, i = s.read(found, i)
	}
	return found
}

// read appends the quantity that starts at i, or passes the word there when none does.
func (s *scanner) read(found []Quantity, i int) ([]Quantity, int) {
	q, ok := s.date(i)
	if !ok {
		q, ok = s.clock(i)
	}
	if !ok {
		q, ok = s.amount(i)
	}
	if !ok {
		return found, s.skip(i)
	}
	q.Start, q.Text = i, s.text[i:q.End]
	q.Bound = s.bound(q.Start, q.End)
	if n := len(found); n > 0 {
		s.joinRange(&found[n-1], &q)
	}
	return append(found, q), q.End
}
