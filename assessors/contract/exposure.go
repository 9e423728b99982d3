package contract

import (
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// uncappedLosses covers the indirect ways to lift a cap. Saying outright that liability is unlimited is a red line.
func uncappedLosses() rule.Rule {
	return rule.Rule{
		ID: "uncapped-losses", Severity: rule.Medium, Title: "Duty to pay with no ceiling",
		Reason:   "A duty to meet every loss, whatever its size, is unlimited liability in other words.",
		Remedy:   "Put the duty under a cap, and list the few heads of loss that stay outside it.",
		Document: onStatement(checkExposure),
		Fires: []rule.Example{
			{Text: "The Carrier shall reimburse every loss, however large."},
			{Text: "The cap in this clause does not apply to the Reseller."},
		},
		Quiet: []rule.Example{
			{Text: "There is no limit on the number of users."},
			{Text: "The cap does not apply to the Reseller's fraud."},
		},
	}
}

var (
	anySize = newWording(`(?:regardless|irrespective) of (?:the |its |their )?(?:amount|size|value|magnitude)|whatever (?:the |its |their )(?:amount|size|value|cost)|(?:however|no matter how) (?:large|great|high|much)|` +
		`\b(?:no|without(?: an?| any)?) (?:financial |monetary |upper )?(?:cap|ceiling|maximum|limit|bound)\b|\bin full and without limit`)
	meetsLosses = rx.New(`\b(?:bears?|pay|reimburse|compensate|cover|make good|responsible for|answerable for|owes?|recover)\b[^;]{0,60}\b(?:loss|losses|damages?|claims|breach)\b|(?:damages|losses|claims) (?:\w+ ){0,3}(?:payable|recoverable|recover)|(?:financial|monetary) (?:cap|ceiling|limit) applies to`)
	capLifted   = newWording(`\b(?:caps?|limitations?|limits?)\b[^;,]{0,50} not apply to (?:the )?(?:` + roles + `)(?:'s (?:liability|obligations))?(?: under this agreement)?\.|` +
		`\bwaives? (?:any|all|every|the) (?:\w+ )?(?:limitations?|limits?|caps?) (?:of|on) (?:its )?liability|\bliability (?:has no upper bound|knows no|is (?:open-ended|unbounded|unrestricted))|` +
		`\bnothing (?:\w+ ){0,4}(?:limits?|caps?|restricts?)(?: or \w+)? (?:the )?(?:` + roles + `)'s liability(?: under this agreement| to the \w+)?\.`)
	usualCarveOut = rx.New(`fraud|death|injury|confidential|indemn|wil+ful|gross negligence|infring|insur`)
)

func checkExposure(r review, s *statement) {
	at, found := s.find(capLifted)
	if !found {
		at, found = s.find(anySize)
		found = found && meetsLosses.Match(at.part()) && !s.says(excludes)
	}
	if found && !usualCarveOut.Match(s.Lower) {
		r.report(at, "", "A party must meet losses of any size.")
	}
}
