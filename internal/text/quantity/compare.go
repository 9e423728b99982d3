package quantity

import "math"

const (
	// slack absorbs the error of floating-point arithmetic.
	slack = 1e-9
	// aboutShare is how far "about" stretches a figure.
	aboutShare = 0.1
	// roundShare bounds what trailing zeros may hide: 12,000 can stand for 12,340, but 20 not for 24.
	roundShare = 0.05
	// conversionShare allows for months of 30 days and kilobytes of 1,024 bytes.
	conversionShare = 0.025
)

// Comparable reports whether two quantities measure the same kind of thing.
// Sums of money are comparable whatever their currencies.
func (q Quantity) Comparable(other Quantity) bool {
	if q.Kind == Calendar && other.Kind == Calendar {
		a, b := q.Date, other.Date
		return a.Year > 0 && b.Year > 0 || a.Quarter > 0 && b.Quarter > 0 || a.Month > 0 && b.Month > 0
	}
	return q.Kind == other.Kind
}

// Follows reports whether q is a fair restatement of fact: the same value in
// any unit, that value rounded, or a bound that it meets. It is not symmetric:
// "1.2 million" follows 1,234,000, and "March 2026" follows "1 March 2026".
func (q Quantity) Follows(fact Quantity) bool {
	if q.Kind != fact.Kind || q.Kind == Money && q.Unit != fact.Unit {
		return false
	}
	if q.Kind == Calendar {
		return q.Date.within(fact.Date) || fact.Date.Ambiguous && q.Date.within(fact.Date.swapped()) ||
			q.Date.Ambiguous && q.Date.swapped().within(fact.Date)
	}
	if q.Bound == Over && fact.Bound == Under || q.Bound == Under && fact.Bound == Over {
		return false
	}
	// "Within 60 days" is another promise than "within 30 days".
	if q.Bound == Under && fact.Bound == Under {
		q.Bound = Exact
	}
	if q.Unit != fact.Unit && (q.Kind == Duration || q.Kind == Data) && math.Abs(q.Value-fact.Value) <= conversionShare*q.Value {
		return true
	}
	return q.Admits(fact.Value)
}

// Reach bounds how far from q's Value that of a fact which it [Quantity.Follows] can lie.
func (q Quantity) Reach() float64 {
	share := slack
	switch {
	case q.Kind == Calendar:
		return math.Inf(1)
	case q.Bound != Exact:
		share = 1
	case q.Kind == Duration || q.Kind == Data:
		share = conversionShare
	}
	return max(share*math.Abs(q.Value), q.Step/2) * (1 + 2*slack)
}

// Admits reports whether q is a fair way to state an exact value in its base unit.
// A bound must be within a factor of two: "over 5" is true of 5,000, but does not state it.
func (q Quantity) Admits(value float64) bool {
	gap, size := math.Abs(q.Value-value), math.Abs(q.Value)
	switch {
	case gap <= slack*size:
		return true
	case q.Kind == Ordinal || q.Kind == Clock || q.Kind == Calendar:
		return false
	case q.Bound == About:
		return gap <= aboutShare*size
	case q.Bound == Over:
		return value > q.Value && value <= q.Value+size
	case q.Bound == Under:
		return value < q.Value && value >= q.Value-size/2
	}
	// A small whole count such as 20 or 150 means what it says.
	step := q.Step
	if q.Amount != 0 && math.Abs(q.Amount) < 1000 && (!q.Worded || q.Kind != Percent) {
		step = min(step, math.Abs(q.Value/q.Amount))
	}
	return gap <= step/2*(1+slack) && (gap <= roundShare*size || q.Kind == Percent)
}

// Clashes reports whether two comparable quantities cannot both be right about one thing.
func (q Quantity) Clashes(other Quantity) bool {
	if !q.Comparable(other) || q.Follows(other) || other.Follows(q) {
		return false
	}
	if q.Kind != Calendar {
		return !q.allows(other) && !other.allows(q)
	}
	a, b := q.Date, other.Date
	differ := func(x, y int) bool { return x > 0 && y > 0 && x != y }
	if a.Decade || b.Decade {
		return differ(a.Year/10, b.Year/10)
	}
	if a.Ambiguous || b.Ambiguous {
		return differ(a.Year, b.Year) || a.Day > 0 && b.Day > 0 && a.Year > 0 && b.Year > 0
	}
	return differ(a.Year, b.Year) || differ(a.Quarter, b.Quarter) || differ(a.Month, b.Month) || differ(a.Day, b.Day)
}

// allows reports whether q is a bound that other meets, however loosely.
func (q Quantity) allows(other Quantity) bool {
	return q.Bound == Over && other.Value > q.Value || q.Bound == Under && other.Bound != Under && other.Value < q.Value
}

// within reports whether fact gives every part of d.
func (d Date) within(fact Date) bool {
	if d.Decade {
		return d.Year/10 == fact.Year/10
	}
	gives := func(part, factPart int) bool { return part == 0 || part == factPart }
	return !fact.Decade && gives(d.Year, fact.Year) && gives(d.Month, fact.Month) && gives(d.Day, fact.Day) &&
		(d.Month > 0 || gives(d.Quarter, fact.Quarter))
}

func (d Date) swapped() Date {
	d.Month, d.Day = d.Day, d.Month
	return d
}
