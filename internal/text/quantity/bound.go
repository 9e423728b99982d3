package quantity

import "strings"

var boundWords = [...]struct {
	bound         Bound
	before, after []string
}{
	{
		Under,
		[]string{"no more than", "not more than", "not exceed", "not to exceed", "最多", "不超过"},
		nil,
	},
	{
		Over,
		[]string{"no less than", "not less than", "no fewer than", "不少于", "不低于"},
		nil,
	},
	{
		Over,
		[]string{"over", "more than", "above", "at least", "exceeds", "exceeded", "exceeding", "in excess of", "greater than", "upwards of", "minimum of", ">", "≥", "超过", "超過", "至少", "少なくとも", "逾"},
		[]string{"+", "以上", "超", "を超", "余", "多", " or more"},
	},
	{
		Under,
		[]string{"under", "less than", "fewer than", "below", "up to", "at most", "within", "maximum of", "<", "≤", "最大", "不到", "低于"},
		[]string{"以下", "未満", "以内", " or less", " or fewer"},
	},
	{
		About,
		[]string{"about", "around", "approximately", "approx.", "roughly", "nearly", "almost", "some", "circa", "close to", "estimated", "just over", "just under", "~", "≈", "約", "约", "およそ", "近", "ほぼ"},
		[]string{"前後", "左右", "程度", "ほど", "近く", " or so"},
	},
}

// bound reads the words on either side of a figure.
func (s *scanner) bound(start, end int) Bound {
	if s.at(start-1) == ' ' {
		start--
	}
	end = s.counter(end)
	last := s.at(start - 1)
	for k := range boundWords {
		words := &boundWords[k]
		for _, word := range words.before {
			if word[len(word)-1] == last && s.follows(start, word) && (!isLetter(word[0]) || !s.inWord(start-len(word)-1)) {
				return words.bound
			}
		}
		if _, ok := s.oneOf(end, words.after...); ok {
			return words.bound
		}
	}
	return Exact
}

func (s *scanner) counter(i int) int {
	end, _ := s.oneOf(i, "人", "名", "件", "社", "个", "個", "台", "家")
	return end
}

// joinRange gives the low end of a range the unit and scale of its high end.
func (s *scanner) joinRange(low, high *Quantity) {
	link := strings.TrimSpace(s.text[low.End:high.Start])
	if len(link) <= len("and") {
		link = strings.ToLower(link)
	}
	switch link {
	case "and":
		if !s.follows(low.Start, "between ") {
			return
		}
	case "-", "–", "—", "to", "~", "〜", "～", "至", "到", "から":
	default:
		return
	}
	if year := low.Date.Year/100*100 + int(high.Amount); low.Date == (Date{Year: low.Date.Year}) && low.Kind == Calendar &&
		high.Kind == Number && len(high.Text) == 2 && high.Start-low.End <= len("–") && year > low.Date.Year {
		high.Kind, high.Date, high.Amount, high.Value, high.Step = Calendar, Date{Year: year}, float64(year), float64(year), 1
	}
	if low.Kind == Calendar || high.Kind == Calendar || high.Kind == Clock || high.Amount == 0 {
		return
	}
	if low.Kind == Money && high.Kind == Number {
		high.Kind, high.Unit = Money, low.Unit
	}
	if low.Kind != Number && low.Kind != high.Kind {
		return
	}
	factor := 1.0
	if low.Kind == Number {
		factor, low.Kind, low.Unit = high.Value/high.Amount, high.Kind, high.Unit
	}
	_, start := s.prefix(high.Start)
	if n, ok := s.numeral(start); ok {
		if scale := s.scaled(n, high.Kind == Money).scale; low.Amount*scale <= high.Amount && low.Amount < 1000 {
			low.Amount, factor = low.Amount*scale, factor*scale
		}
	}
	low.Value, low.Step = low.Value*factor, low.Step*factor
	// "From 10 to 20" is a change, not a range.
	low.OpensRange = low.Value < high.Value && !s.follows(low.Start, "from ")
	high.Bound = Exact
}
