package contract

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func wordsAgainstDigits() rule.Rule {
	return rule.Rule{
		ID: "words-against-digits", Severity: rule.High, Title: "Words and digits disagree",
		Reason:   "Each side can read the figure that suits it, and a court may prefer the words.",
		Remedy:   "Agree the figure, and write the same one in words and in digits.",
		Document: onStatement(checkRestatements),
		Fires: []rule.Example{
			{Text: "Notice must be given fourteen (40) days ahead."},
			{Text: "The fee is Twelve Thousand Dollars ($21,000)."},
			{Text: "合同总价为人民币壹拾万元整（¥120,000）。"},
		},
		Quiet: []rule.Example{
			{Text: "Notice must be given forty-five (45) days ahead."},
			{Text: "The term is two years (24 months), and interest is one and one-half percent (1.5%)."},
		},
	}
}

var (
	bracketedFigure = newWording(`\((?:[$£€¥￥]|[a-z]{2,3}[ $])?\d[\d,.]*[%)a-z 円元]|\((?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twe|thirt|fort|fift)|（[^）]{0,8}[\d十百千万拾佰仟]`)
	// The figure after "Two Million," is only the end of a number.
	numberGoesOn = rx.New(`(?:illion|thousand|hundred),? (?:and )?$`)
	opensBracket = rx.New(`^(?:整|也| only| dollars| pounds| euros)? ?[(（](?:大写|小写)?[：:]?(?:人民币)?$`)
	fraction     = rx.New(`half|third|quarter|fourth|tenth|hundredth|/|point|cents|\bof (?:one|a)\b`)
)

func checkRestatements(r review, s *statement) {
	if !s.says(bracketedFigure) {
		return
	}
	figures := s.figures()
	for i, q := range figures {
		if q.Restated == 0 && (i+1 == len(figures) || !restatesWrongly(s, q, figures[i+1])) ||
			fraction.Match(tail(s.Lower[:q.End], len(q.Text)+16)) || numberGoesOn.Match(tail(s.Lower[:q.Start], 16)) {
			continue
		}
		if q.Restated != 0 {
			r.report(place{s, q.Start}, "", fmt.Sprintf("%q gives two different figures.", q.Text))
		} else {
			r.report(place{s, q.Start}, "", fmt.Sprintf("%q is restated as %q.", q.Text, figures[i+1].Text))
		}
	}
}

// restatesWrongly reports whether b stands alone in brackets after a, in the other spelling, and differs.
func restatesWrongly(s *statement, a, b quantity.Quantity) bool {
	closes := strings.TrimPrefix(s.Lower[b.End:], "整")
	return a.Worded != b.Worded && (a.Kind == b.Kind || b.Worded && b.Kind == quantity.Number) && a.Kind != quantity.Calendar && (b.Worded || a.Kind != quantity.Number) &&
		a.Amount != b.Amount && math.Abs(a.Value-b.Value) > 0.02*a.Value && (a.Unit == b.Unit || a.Kind == quantity.Money || b.Kind == quantity.Number) &&
		a.End <= b.Start && opensBracket.Match(s.Lower[a.End:b.Start]) && (strings.HasPrefix(closes, ")") || strings.HasPrefix(closes, "）"))
}

func impossibleDate() rule.Rule {
	return rule.Rule{
		ID: "impossible-date", Severity: rule.Medium, Title: "Date that cannot be right",
		Reason:   "A day that does not exist, or an end before the start, leaves the term open to dispute.",
		Remedy:   "Correct the date, and check the periods that run from it.",
		Document: onAgreement(checkDates),
		Fires: []rule.Example{
			{Text: "Delivery is due on 31 April 2027."},
			{Text: "This Agreement starts on 1 June 2027 and expires on 31 May 2026."},
		},
		Quiet: []rule.Example{{Text: "This Agreement starts on 29 February 2028 and expires on 31 May 2029."}},
	}
}

var (
	noSuchDay     = newWording(`\b(?:3[01](?:st|th)? (?:of )?february|february 3[01]\b|31(?:st)? (?:of )?(?:april|june|september|november)|(?:april|june|september|november) 31\b)|\b(?:2月3[01]|(?:4|6|9|11)月31)日`)
	leapDay       = newWording(`(?:29(?:th)? february|february 29(?:th)?),? (\d{4})`)
	aboutTerm     = rx.New(`\b(?:effective date|agreement|term|lease|contract|employment)\b|本契約|期間|本合同|期限`)
	startsOn      = rx.New(`(?:(?:starts?|begins?|commenc\w+|effective|takes effect)(?: on| from| as of)?|(?:effective|start|commencement) date"?(?: means| is| shall be|:)|runs from|自) ?$`)
	endsOn        = rx.New(`(?:(?:ends?|ending|expir\w+|terminates?) on|expires|until|から|至) ?$`)
	restatesStart = rx.New(`(?:effective date"?(?: is| means| of| shall be)|this agreement (?:takes effect|is effective|becomes effective)(?: on| from| as of)?) $`)
	mentionsYr    = newWording(`(?:19|20)\d\d`)
)

func checkDates(r review) {
	var start quantity.Quantity
	for _, s := range r.statements {
		checkDayExists(r, s)
		if s.annexed || !s.says(mentionsYr) || !aboutTerm.Match(s.Lower) {
			continue
		}
		for _, q := range s.figures(quantity.Calendar) {
			switch {
			case q.Date.Year == 0 || q.Date.Day == 0 || q.Date.Ambiguous:
			case start.Text == "" && (startsOn.Match(s.before(q)) || strings.HasPrefix(s.after(q), "から")):
				start = q
			case start.Text != "" && q.Date != start.Date && restatesStart.Match(s.before(q)):
				r.report(place{s, q.Start}, "", fmt.Sprintf("The agreement takes effect on %s here, but on %s earlier.", q.Text, start.Text))
			case start.Text != "" && endsOn.Match(s.before(q)) && dayOrder(q.Date) < dayOrder(start.Date):
				r.report(place{s, q.Start}, "", fmt.Sprintf("The agreement ends on %s, before it starts on %s.", q.Text, start.Text))
			}
		}
	}
}

func checkDayExists(r review, s *statement) {
	m := s.index(noSuchDay, s.Lower)
	if leap := s.index(leapDay, s.Lower); leap != nil {
		if y, _ := strconv.Atoi(s.Lower[leap[2]:leap[3]]); y%4 != 0 {
			m = leap
		}
	}
	if m != nil {
		r.report(place{s, m[0]}, "", fmt.Sprintf("There is no such day as %s.", s.Text[m[0]:m[1]]))
	}
}

func dayOrder(d quantity.Date) int { return d.Year*10_000 + d.Month*100 + d.Day }

func instalmentsOff() rule.Rule {
	return rule.Rule{
		ID: "instalments-do-not-add-up", Severity: rule.Medium, Title: "Instalments that do not add up",
		Reason:   "When the parts differ from the whole, the price itself is uncertain.",
		Remedy:   "Correct the instalments or the total so that they agree.",
		Document: onStatement(checkInstalments),
		Fires: []rule.Example{
			{Text: "The price is payable 40% on signing, 40% on delivery and 30% on acceptance."},
			{Text: "The total fee is $30,000, payable in three equal instalments of $12,000."},
		},
		Quiet: []rule.Example{
			{Text: "The price is payable 40% on signing and 60% on acceptance."},
			{Text: "The total fee is $30,000, payable as $10,000 on signing and $20,000 on delivery."},
		},
	}
}

var (
	aboutShares = newWording(`%|percent|total|instal`)
	aboutPaying = rx.New(`\bpa(?:y|id)|\bdue\b|invoiced|instal`)
	atMilestone = rx.New(`^\)?(?: of the \w+(?: \w+)?)?(?: is)?(?: due| payable)? (?:(?:up)?on|at|up ?front|in advance)\b`)
	equalParts  = rx.New(`^\)? (?:equal )?(?:monthly |quarterly |annual )?(?:instal+ments|payments) of $`)
	openEnded   = rx.New(`balance|remain|\brest\b|\bplus\b|interest|deposit|additional|royalt|commission`)
)

func checkInstalments(r review, s *statement) {
	if !s.says(aboutShares) || !aboutPaying.Match(s.Lower) || openEnded.Match(s.Lower) {
		return
	}
	if shares := s.figures(quantity.Percent); len(shares) > 1 {
		if sum, ok := sumAtMilestones(s, shares); ok && sum > 60 && math.Abs(sum-100) > 1 {
			r.report(place{s, shares[0].Start}, "", fmt.Sprintf("The instalments add up to %g%%, not 100%%.", sum))
		}
	}
	sums := s.figures(quantity.Money)
	if len(sums) < 2 || atMilestone.Match(s.after(sums[0])) {
		return
	}
	sum, ok := sumAtMilestones(s, sums[1:])
	ok = ok && len(sums) > 2
	for _, count := range s.figures(quantity.Number) {
		if len(sums) == 2 && sums[0].End < count.Start && count.End < sums[1].Start && equalParts.Match(s.Lower[count.End:sums[1].Start]) {
			sum, ok = count.Value*sums[1].Value, true
		}
	}
	if ok && math.Abs(sum-sums[0].Value) > 0.005*sums[0].Value {
		r.report(place{s, sums[0].Start}, "", fmt.Sprintf("The instalments add up to %.0f, but the total is %s.", sum, sums[0].Text))
	}
}

// sumAtMilestones adds the parts, and reports whether each of them falls due at an event.
func sumAtMilestones(s *statement, parts []quantity.Quantity) (sum float64, ok bool) {
	for _, q := range parts {
		if sum += q.Value; !atMilestone.Match(s.after(q)) {
			return 0, false
		}
	}
	return sum, true
}
