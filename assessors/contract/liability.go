package contract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func oneSidedIndemnity() rule.Rule {
	return rule.Rule{
		ID: "one-sided-indemnity", Severity: rule.High, Title: "Indemnity that runs one way, or covers the other's fault",
		Reason:   "One party pays for losses that it did not cause and cannot prevent or insure.",
		Remedy:   "Limit the indemnity to third-party claims caused by the giver's own fault, and make it mutual.",
		Document: onAgreement(checkIndemnities),
		Fires: []rule.Example{
			{Text: "The Carrier shall indemnify the Shipper against every loss, even if caused by the Shipper's negligence."},
			{Text: "The Tenant shall indemnify the Landlord against any and all claims.", Severity: rule.Medium},
		},
		Quiet: []rule.Example{
			{Text: "Each party shall indemnify the other against third-party claims caused by its own negligence."},
			{Text: "Acme shall indemnify Birch for defects, except those caused by Birch's own negligence. Birch shall indemnify Acme for misuse."},
		},
	}
}

var (
	indemnifies = newWording(`\b(?:(?:shall|will|must|agrees? to|undertakes to)(?:,[^;]{3,50},)? (?:\w+ly |hereby |also )?` + otherVerbs + `(?:indemnify|defend(?: \w+){1,3} (?:against|from)|hold (?:\w+ ){0,3}harmless)|indemnifies|(?:shall|will|must|agrees? to) (?:compensate|reimburse|make good|cover)(?: [\w']+){0,4} (?:all|any|every) (?:[\w']+ ){0,3}(?:claims?|loss|losses)\b[^;]{0,60}(?:even|including those|no matter|regardless))|補償(?:する|し)|(?:一切|全て|すべて)の損害を賠償|(?:应|须)?赔偿[^，。；]{0,8}(?:一切|全部|所有)损失`)
	othersFault = newWording(`(?:including|even (?:if|where|when|though|those)|whether or not|regardless of whether|irrespective of whether)[^;.]{0,70}(?:own (?:gross )?(?:negligence|fault|acts|breach|misconduct|mistakes?|errors?|carelessness)|sole negligence|(?:is|was|were|are) (?:itself |themselves |partly |solely )?(?:at fault|negligent|to blame)|` +
		`(?:caused|contributed to|result\w*|aris\w+|due|attributable)(?: [\w,]+){0,5} (?:by|from|to|out of) (?:the )?(?:[\w]+'s (?:\w+ )?(?:negligence|fault)|(?:negligence|fault) of))|(?:regardless|irrespective) of (?:fault|cause|who)|no matter who|whether or not (?:\w+ )?caused by|責めに帰すべき事由の有無|過失による場合(?:を含|であって)|[无不]论[^，。]{0,10}过错|即使[^，。]{0,12}过错`)
	bearsAll     = newWording(`\b(?:is|shall be|will be) (?:solely |fully )?(?:responsible|liable) for (?:any|all)[^;]{0,90}(?:(?:regardless|irrespective) of (?:the )?(?:cause|fault)|how(?:so)?ever caused)`)
	everyClaim   = rx.New(`\b(?:any and all|all|any|every) (?:\w+ )?(?:claims?|loss|losses|liabilit|damages)|一切|全て|すべて|全部|所有`)
	limitedClaim = rx.New(`infring|breach|negligen|misconduct|violat|to the extent|caused by|defect|misuse|責めに帰す|違反|违约|过错`)
)

func checkIndemnities(r review) {
	if at, found := r.find(bearsAll); found && at.actor().isOne() {
		r.report(at, rule.Medium, fmt.Sprintf("%s bears the loss whoever causes it.", at.actor()))
	}
	all := r.rights(indemnifies)
	var rest []right
	for _, given := range all {
		if at, found := given.find(othersFault); found && !hasAny(given.Lower[:at.offset], "except", "exclud", "but not") && !given.ownsFault(at) {
			r.report(at, "", "The indemnity applies even when the party that it protects is at fault.")
		} else {
			rest = append(rest, given)
		}
	}
	if len(rest) < len(all) {
		return
	}
	if sole := soleRights(rest); len(sole) > 0 {
		severity := rule.Low
		if everyClaim.Match(sole[0].Lower) && !limitedClaim.Match(sole[0].Lower) || r.mentions(noIndemnity) {
			severity = rule.Medium
		}
		r.report(sole[0].place, severity, fmt.Sprintf("%s gives an indemnity and gets none in return.", sole[0].holder))
	}
}

// ownsFault reports whether the fault named at a place is the giver's own, which is what an indemnity is for.
func (given right) ownsFault(at place) bool {
	fault, giver := othersFault.Find(at.Lower), strings.ToLower(string(given.holder))
	return strings.Contains(fault, "its own") && !hasAny(fault, "even", "whether") || given.holder.isOne() && hasAny(at.Lower[at.offset:], giver+"'s negligence", giver+"'s own", "negligence of "+giver, "negligence of the "+giver)
}

var noIndemnity = newWording(`\b(?:gives|provides|has|have|offers) no (?:\w+ ){0,3}indemni`)

func oneSidedCap() rule.Rule {
	return rule.Rule{
		ID: "one-sided-cap", Severity: rule.Medium, Title: "Cap that protects one side, or is a token sum",
		Reason:   "One party's exposure is bounded while the other's is not, or the bound leaves no real remedy.",
		Remedy:   "Cap both parties at a sum tied to the fees, with the same exceptions.",
		Document: onAgreement(checkCaps),
		Fires: []rule.Example{
			{Text: "The Host's total liability shall not exceed the fees paid in the last month."},
			{Text: "Each party's liability is limited to $50."},
		},
		Quiet: []rule.Example{
			{Text: "Each party's total liability shall not exceed the fees paid in the last year."},
			{Text: "The Host's liability is capped at $90,000. The Customer's liability is capped at $90,000."},
		},
	}
}

var (
	capsLiability = newWording(`\bliab(?:le|ility)\b[^;]{0,240}?(?:exceed|(?:is|be|are) (?:limited|capped|[$£€])|more than|in excess of)|(?:賠償|責任)[^。]{0,60}(?:上限とする|限度とする|を超えない)|(?:赔偿|责任)[^。]{0,40}(?:不超过|为限)`)
	liabilityOf   = rx.New(`'s? (?:[a-z,]+ ){0,4}$`)
	ownLiability  = rx.New(`\b(?:our|your) (?:[a-z,]+ ){0,4}$`)
	owners        = strings.NewReplacer("your", "You", "our", "We")
	liableParty   = rx.New(`^liability of (?:the )?(?:(?:each|either|a|any) )?\w+`)
	toBeLiable    = rx.New(`(?:(?:shall|will) (?:not |never )?)?be (?:held )?$`)
)

// capHolder returns whose liability is capped at a place.
func capHolder(at place) party {
	before := tail(at.Lower[:at.offset], 60)
	if m := liableParty.Index(head(at.Lower[at.offset:], 60)); m != nil {
		return place{at.statement, at.offset + m[1]}.actor()
	}
	for _, lead := range []*rx.Pattern{liabilityOf, toBeLiable} {
		if found := lead.Find(before); found != "" {
			return place{at.statement, at.offset - len(found)}.actor()
		}
	}
	if found := ownLiability.Find(before); found != "" {
		return party(owners.Replace(strings.Fields(found)[0]))
	}
	if at.Lower[at.offset] >= 0x80 {
		return at.actor()
	}
	return bothParties
}

func checkCaps(r review) {
	// A cap at or below this many dollars, pounds or euros is a token.
	const token = 500
	caps := slices.DeleteFunc(r.rights(capsLiability), func(c right) bool { return hasAny(c.Lower, "insurance", "limited liability") })
	for i := range caps {
		caps[i].holder = capHolder(caps[i].place)
	}
	sole := soleRights(caps)
	if len(sole) > 0 {
		r.report(sole[0].place, "", fmt.Sprintf("Liability is capped for %s, but not for the other party.", sole[0].holder))
	}
	for _, c := range caps {
		sums := c.figures(quantity.Money)
		if len(sums) == 1 && sums[0].Value <= token && !hasAny(c.Lower, "greater", "higher", " per ") && (len(sole) == 0 || sole[0].statement != c.statement) {
			r.report(c.place, "", fmt.Sprintf("A cap of %s leaves no real remedy.", sums[0].Text))
		}
	}
}

func sweepingExclusion() rule.Rule {
	return rule.Rule{
		ID: "sweeping-exclusion", Severity: rule.Medium, Title: "All liability or all remedies excluded",
		Reason:   "A promise with no remedy is empty, and liability for fraud or injury often cannot be excluded.",
		Remedy:   "Replace the exclusion with a cap, and leave fraud, injury and wilful default outside it.",
		Document: onStatement(checkExclusion),
		Fires: []rule.Example{
			{Text: "The Operator shall have no liability whatsoever under this Agreement."},
			{Text: "The Operator is not liable for any loss, even if caused by its gross negligence."},
			{Text: "当社は、一切の責任を負わない。"},
		},
		Quiet: []rule.Example{
			{Text: "The Operator is not liable for any indirect loss."},
			{Text: "The Operator is not liable for any loss of profit, except through its gross negligence."},
		},
	}
}

var (
	excludes      = newWording(`(?:not|never) (?:be )?(?:held )?(?:liable|responsible)|\bno liability|(?:excludes|disclaims) (?:any and )?all liability|in no event [^;]{0,50}liable|責任[をも](?:一切)?負わない|不承担任何`)
	excludesAll   = rx.New(`no liability (?:whatsoever|of any kind|at all)(?: (?:under|to|arising)\b|\.|,)|no liability under this agreement\.|no liability (?:to \w+ )?for any (?:loss|damage|claim)s?(?: or \w+)?(?:\.|,| whatsoever| arising| of any)|liable (?:to \w+ )?for any (?:loss|damage)(?:es|s)?(?: or \w+)?,? (?:whatsoever|of any kind|however|under any)|liable (?:to (?:the )?\w+ )?(?:under|in) any circumstances\.|liable (?:to (?:the )?\w+ )?for anything|all liability(?:\.| whatsoever| of any kind)|は、?(?:いかなる[^。]{0,12})?一切の?責任を負わない|方不承担任何(?:赔偿)?责任`)
	excludesGrave = rx.New(`(?:including|even (?:if|where|for|in))[^;]{0,60}(?:gross negligence|fraud|wil+ful|intentional|death|personal injury)|(?:liable|liability) for (?:any )?(?:death|personal injury|fraud)|故意又は重過失[^。]{0,10}(?:含む|あっても)`)
	narrowing     = rx.New(`except|unless|other than|save |nothing|does not (?:apply|limit|exclude)|force majeure|beyond|不可抗力|除き|除外`)
	waivesAll     = newWording(`waives? (?:any and )?(?:all|any|its|the) (?:legal )?(?:rights? to (?:sue|bring any|any remedy|seek (?:any )?damages)|remedies|claims against)`)
)

func checkExclusion(r review, s *statement) {
	if at, found := s.find(waivesAll); found && at.actor().isOne() && !narrowing.Match(s.Lower) {
		r.report(at, "", "One party gives up its remedies.")
	}
	at, found := s.find(excludes)
	switch {
	case !found || narrowing.Match(s.Lower):
	case excludesGrave.Match(s.Lower):
		r.report(at, "", "The exclusion reaches fraud, injury or gross negligence.")
	case excludesAll.Match(s.Lower) && !forCause.Match(s.Lower):
		r.report(at, "", "A party is excused from all liability.")
	}
}
