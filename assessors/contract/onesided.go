package contract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// may opens a pattern for a power, up to its verb. It lets an aside such as ", at any time," through, but never "not".
const may = `\b(?:may|can|(?:is|are|shall be|will be) (?:entitled|free|permitted) to|(?:reserves?|retains?|has|have|shall have|will have) the (?:sole |unilateral )?right(?:,[^;]{3,70},)? to)` +
	`(?:,[^;]{3,70}?,| (?:at|in|without|from|for|on|upon) [^;,]{3,50}?| also| \w+ly)? `

// otherVerbs lets a verb stand later in a list, as in "review, suspend or amend".
const otherVerbs = `(?:\w+(?: to)?,? (?:or|and) |\w+, ){0,3}`

var (
	atWill = newWording(`at any (?:time|point|hour)|any reason|no reason|without (?:cause|reason|giving (?:a |any )?reason)|convenience|(?:sole|absolute|its|our)(?: \w+){0,2} discretion|at will|unilateral|whenever|from time to time|sees fit|as (?:it|they|we) (?:chooses?|wish(?:es)?|likes?|pleases?|decides?|thinks? fit)|` +
		`いつでも|任意に|理由を問わず|理由の如何|都合により|裁量|一方的|随时|单方|任意|自行|无需(?:任何|说明)?理由`)
	noNotice  = rx.New(`without (?:\w+,? ){0,4}(?:notice|notif|warning|telling)|(?:with )?no (?:prior )?notice|immediate|by posting|(?:通知|予告|催告)(?:する)?(?:こと)?な[くし]|直ちに|无[需须](?:事先|提前|另行)?通知|不经通知|立即`)
	byConsent = rx.New(`\b(?:with|by|upon|on|subject to) (?:\S+ ){0,5}(?:consent|agreement|approval)|signed by (?:both|each|the parties)|mutual|both parties|合意|協議の上|承諾を得て|协商一致|经.{0,6}同意`)
	wayOut    = rx.New(`may (?:then )?(?:terminate|cancel|reject|object|end)|right to (?:terminate|cancel)|解約(?:することが)?でき|有权解除`)
)

// noticeGiven returns the period of notice that a statement promises, in seconds, or 0.
func noticeGiven(s *statement) float64 {
	for _, q := range s.figures(quantity.Duration) {
		if noticeAfter.Match(s.after(q)) || noticeBefore.Match(s.before(q)) || noticeAhead.Match(s.after(q)) {
			return q.Value
		}
	}
	return 0
}

var noticeAhead = rx.New(`^\)? (?:before|prior to|in advance|ahead)`)

// fairNotice is the shortest notice that takes the sting out of a one-sided right.
const fairNotice = 28 * day

func oneSidedAmendment() rule.Rule {
	return rule.Rule{
		ID: "one-sided-amendment", Severity: rule.High, Title: "One side may rewrite the agreement",
		Reason:   "Terms that one party can change alone are not a bargain, and courts often refuse to enforce them.",
		Remedy:   "Require both signatures, or give notice and a right to leave before a change applies.",
		Document: onAgreement(checkAmendment),
		Fires: []rule.Example{
			{Text: "We may update these Terms at any time by posting a new version."},
			{Text: "甲方有权随时修改本合同条款，无需通知乙方。"},
		},
		Quiet: []rule.Example{
			{Text: "The parties may amend this Agreement only in a signed writing."},
			{Text: "We may update these Terms on 30 days' notice, and you may cancel before they apply."},
		},
	}
}

var mayAmend = newWording(may + otherVerbs + `(?:amend|modify|change|revise|update|vary|alter|replace|make (?:\w+ )?(?:changes|amendments))(?:,? (?:or |and )?\w+){0,3}? (?:this (?:agreement|contract|lease)|the agreement|(?:these|the|any|its|our) (?:of the(?:se)? )?(?:terms?|provisions?|clause|part of this)\b)` +
	`|(?:本契約|本規約)[^。]{0,30}(?:変更|改定)(?:することが)?でき|(?:有权|可以?)[^，。；]{0,12}(?:修改|变更)本(?:合同|协议)`)

var acceptedByUse = newWording(`continued use[^;]{0,60}(?:constitutes|means|is deemed)[^;]{0,40}(?:chang|amend|modif|revis|updat)`)

var amendedBy = newWording(`(?:agreement|terms) may be (?:amended|modified|changed|updated|revised|varied) (?:[\w ]{0,30} )?by (?:the )?\w+\b`)

func checkAmendment(r review) {
	rights := r.rights(mayAmend)
	for _, s := range r.statements {
		if at, found := s.find(acceptedByUse); found && len(rights) == 0 {
			rights = append(rights, right{at, "One party"})
		}
		if m := s.index(amendedBy, s.Lower); m != nil && s.says(atWill) && !strings.Contains(s.Lower, " means ") {
			rights = append(rights, right{place{s, m[0]}, place{s, m[1]}.actor()})
		}
	}
	for _, power := range rights {
		if !power.holder.isOne() || byConsent.Match(power.part()) || wayOut.Match(power.withNext()) && noticeGiven(power.statement) > 0 {
			continue
		}
		severity := rule.Medium
		if noticeGiven(power.statement) == 0 && (atWill.Match(power.Lower) || noNotice.Match(power.Lower)) {
			severity = rule.High
		}
		r.report(power.place, severity, fmt.Sprintf("%s may change the agreement without the other party's consent.", power.holder))
	}
}

func oneSidedPrice() rule.Rule {
	return rule.Rule{
		ID: "one-sided-price-change", Severity: rule.Medium, Title: "One side may change the price",
		Reason:   "With no ceiling and no way out, the agreed price binds only the party that pays it.",
		Remedy:   "Cap each change, require notice, and let the other party leave instead.",
		Document: onAgreement(checkPrice),
		Fires:    []rule.Example{{Text: "The Host may raise its fees at any time."}, {Text: "乙方可随时调整服务费。"}},
		Quiet: []rule.Example{
			{Text: "The Host may raise its fees once a year by no more than 3%."},
			{Text: "The Host may raise its fees on 60 days' notice. The Customer may terminate before the rise applies."},
		},
	}
}

const priceNouns = `(?:fees?|prices?|pricing|rates?|charges|rents?|retainer|premiums?|costs?|amounts? (?:payable|due|charged)|wages?|salary|commissions?|royalt(?:y|ies)|compensation)\b`

var (
	mayReprice = newWording(may + otherVerbs + `(?:increase|raise|change|adjust|revise|modify|vary|reduce|alter|update|amend|(?:re)?set|lower|cut|put up) (?:[\w']+ ){0,4}?` + priceNouns +
		`|(?:料金|委託料|価格|賃料|単価|報酬)[^。]{0,24}(?:変更|改定|増額|減額|値上げ)(?:することが)?でき|(?:有权|可以?)[^，。；]{0,12}(?:调整|提高|变更|上调)[^，。；]{0,6}(?:价|费|租金)`)
	priceMayMove = newWording(priceNouns + `(?: list| schedule)? (?:(?:are|is) subject to (?:change|increase)|(?:may|can) (?:change|increase|be (?:altered|varied|amended|updated|increased|changed|adjusted|raised|revised)))`)
	priceCeiling = rx.New(`\d ?%|per ?cent|\bcpi\b|\brpi\b|index|inflation|actual (?:cost|increase)|上限|不超过`)
)

func checkPrice(r review) {
	rights := slices.DeleteFunc(r.rights(mayReprice), func(power right) bool { return !power.holder.isOne() })
	for _, s := range r.statements {
		if at, found := s.find(priceMayMove); found && !at.negated() && (s.says(atWill) || noNotice.Match(s.Lower)) {
			rights = append(rights, right{at, "One party"})
		}
	}
	for _, power := range rights {
		text := power.withNext()
		if priceCeiling.Match(text) && !steepRise(power.statement) || byConsent.Match(power.part()) || wayOut.Match(text) {
			continue
		}
		severity := rule.Medium
		if noticeGiven(power.statement) >= fairNotice && !atWill.Match(power.Lower) && !steepRise(power.statement) {
			severity = rule.Low
		}
		r.report(power.place, severity, fmt.Sprintf("%s may change the price alone, with no real ceiling and no right to leave.", power.holder))
	}
}

func steepRise(s *statement) bool {
	return slices.ContainsFunc(s.figures(quantity.Percent), func(q quantity.Quantity) bool { return q.Value >= 20 })
}
