package contract

import (
	"fmt"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func harshCharge() rule.Rule {
	return rule.Rule{
		ID: "punitive-charge", Severity: rule.Medium, Title: "Charge that punishes",
		Reason:   "A charge far above any real loss invites a dispute, and may be struck down as a penalty.",
		Remedy:   "Set the charge at a fair estimate of the loss, and let costs follow the outcome.",
		Document: onStatement(checkCharge),
		Fires: []rule.Example{
			{Text: "Late payments bear interest at 8% per month."},
			{Text: "The Customer shall pay the Host's legal fees regardless of the outcome."},
		},
		Quiet: []rule.Example{
			{Text: "Late payments bear interest at 1.5% per month."},
			{Text: "The losing party shall pay the winner's legal fees."},
		},
	}
}

var (
	aboutLateness = newWording(`\blate\b|overdue|unpaid|past due|遅延|逾期`)
	ratePeriod    = rx.New(`^\)?[\w ]{0,30}?(?:per|a|each|every) (day|week|month|year|annum)|^\)? (dai|week|month)ly`)
	costsAnyway   = newWording(`(?:legal|attorneys?'?s?'?) (?:fees|costs)[^;]{0,80}(?:regardless of (?:the )?(?:outcome|who|which)|whether or not [\w ]{0,30}(?:prevail|win|succe)|even if [\w ]{0,30}(?:prevail|win|lose))`)
	flatPenalty   = newWording(`(?:a penalty of|liquidated damages of)[^;]{0,90}(?:however (?:minor|small|trivial)|in addition to (?:any |all )?(?:actual )?damages|regardless of|for (?:any|each|every) breach)`)
	wholeTerm     = newWording(`(?:all|100% of(?: the)?) (?:remaining fees|fees (?:remaining )?for the (?:remain|rest|entire|full|unexpired))|(?:[2-9]\d\d%|(?:two|three|four|five|ten|[2-9]|10) times) (?:of )?the (?:\w+ ){0,2}(?:fees|value|price)`)
)

func checkCharge(r review, s *statement) {
	const highestYearlyRate = 36
	if at, found := s.find(costsAnyway); found && !hasAny(s.Lower, "its own", "their own") {
		r.report(at, "", "One party pays the other's legal costs even when it wins.")
	}
	if at, found := s.find(flatPenalty); found {
		r.report(at, "", "A fixed penalty applies whatever the harm.")
	}
	if at, found := s.find(wholeTerm); found && hasAny(s.Lower, "terminat", "cancel", "penalty") && hasAny(s.Lower, "pay", "due") && !hasAny(s.Lower, "refund", "liability") {
		r.report(at, "", "Leaving or breaching costs the whole remaining price, or more.")
	}
	if !s.mayHold(percentSign) || !s.says(aboutLateness) || hasAny(s.Lower, "up to", "maximum of", "capped") {
		return
	}
	perYear := map[string]float64{"day": 365, "dai": 365, "week": 52, "month": 12, "year": 1, "annum": 1}
	for _, q := range s.figures(quantity.Percent) {
		if m := ratePeriod.Groups(s.after(q)); m != nil && q.Value*perYear[m[1]+m[2]] > highestYearlyRate+1 {
			r.report(place{s, q.Start}, "", fmt.Sprintf("The late charge of %s comes to %.0f%% a year.", q.Text, q.Value*perYear[m[1]+m[2]]))
		}
	}
}
