package contract

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func vagueDuty() rule.Rule {
	return rule.Rule{
		ID: "vague-duty", Severity: rule.Medium, Title: "Duty with no measure",
		Reason:   "Nobody can show that a duty was missed when it has no deadline, amount or standard.",
		Remedy:   "State the deadline or level as a figure, such as \"within 2 business days\".",
		Document: onAgreement(checkVagueDuties),
		Fires: []rule.Example{
			{Text: "The Supplier will fix faults as soon as practicable."},
			{Text: "The Supplier shall promptly notify the Buyer of a new address.", Severity: rule.Low},
			{Text: "乙は、障害にできる限り速やかに対応するよう努める。"},
		},
		Quiet: []rule.Example{
			{Text: "The Supplier shall fix faults promptly, and in any case within 2 days."},
			{Text: "Each party shall protect the information with reasonable care."},
		},
	}
}

var (
	duty = rx.New(`\b(?:shall|will|must|agrees? to|undertakes? to|should|aims? to|is responsible for)\b|ものとする|する。|行う|努め|支払う|应|须|将|负责|尽`)
	// vagueness holds wordings that stand where a figure should.
	vagueness = newWording(`\b(?:(?:best|reasonable|good[- ]faith) (?:efforts?|endeavou?rs)|(?:endeavou?r|try|strive|aims?|attempt|seek) to|do (?:its|their|our) best|promptly|(?:a )?timely(?: manner| fashion| basis)?|` +
		`as (?:soon|quickly) as (?:is )?(?:reasonably |commercially )?(?:possible|practic(?:al|able)|feasible|it can)|within a reasonable (?:time|period)\w*|in due course|without (?:undue|unreasonable) delay|` +
		`from time to time|periodically|regular(?:ly)?|(?:as|when|where|if) (?:needed|necessary|appropriate|possible|practicable|feasible|convenient)|(?:support|assistance|help|services|updates) as required|actively (?:promote|market|pursue)|reasonably (?:good|well|clean|current|quick\w*)|(?:meaningful|decent|substantial|adequate|sufficient|satisfactory|acceptable) (?:\w+ )?(?:presence|progress|effort|time|attention|results|volume|capacity|condition|cover|quantit)\w*|as it (?:sees fit|deems \w+)|` +
		`as (?:the )?\w+ (?:sees fit|(?:deems|considers|thinks) \w+)|at (?:its|their) (?:earliest )?convenience|(?:when|as) (?:time|resources|funds|its schedule) (?:permits?|allows?)|(?:quick|swift|rapid|expeditious)ly|` +
		`(?:within|in) an? (?:acceptable|appropriate|suitable|prompt|short|satisfactory) (?:time|period|manner)\w*|(?:best|world)[- ](?:in[- ])?class|mostly available|make (?:every|an) (?:effort|attempt)|` +
		`(?:adequate|appropriate|sufficient|satisfactory|acceptable|reasonable|suitable|fair|high|good)[ -](?:steps|measures|stock|security|safeguards|insurance|training|manner|level|quality|support|standard|number|amount|uptime|availability|performance|resources|staff|fee|bonus|price|compensation)\w*|` +
		`(?:very soon|shortly|occasionally|eventually|frequently)|in the near future|at some point|to a minimum|(?:generally|usually|normally|reasonably) (?:be )?(?:available|respond|accessible)|(?:mutually )?convenient (?:time|date)|reasonable (?:pace|speed|intervals?|frequency)|` +
		`industry[- ]standards?|to be (?:mutually )?(?:agreed|determined|negotiated|decided)|to (?:the )?\w+'s satisfaction)\b|\bsoon\.` +
		`|できる限り|可能な限り|可及的|速やかに|遅滞なく|適宜|適時|必要に応じて|努め|相当な期間|別途協議|尽快|尽力|尽量|及时|适时|适当|合理(?:期限|时间)|酌情|另行协商`)
	// looseStandard holds words that are vague whatever they describe, when a short duty has nothing else.
	looseStandard = newWording(`\b(?:enough|adequate(?:ly)?|sufficient(?:ly)?|suitabl[ey]|satisfactor(?:y|ily)|decent|ample|appropriate time|meaningful|excellent|top[- ]quality|speedy|speedily|prompt|substantial progress|periodic|occasional|frequent|where it can|if it can|as best|as far as possible|more or less|hopes? to)\b`)
	// performance is what the other party is paying for, or is paid.
	performance = rx.New(`\b(?:respon[ds]|deliver|fix|repair|resolve|correct|restore|support|perform|complete|pay|paid|ship|suppl(?:y|ied)|maint|provide|update|install|train|promot|market|back ?up|available|uptime|work|fee|price|bonus|address|handle|attend|report|review|keep|secur|reimburs|produc|meet|answer|remed)|` +
		`対応|納品|納入|修補|修正|復旧|支払|提供|保守|遂行|処理|委託料|响应|交付|修复|维修|支付|付款|提供|完成|处理|解决|维护`)
	// Housekeeping duties are customarily left without a figure.
	housekeeping = rx.New(`notif|notice|inform\b|cooperat|co-operat|mitigat|assist|confidential|force majeure|resume|indemn|return|protective order|dispute|negotiat|amended|in effect|workmanlike|records|documents|laws?\b|通知|報告|協力|返還|協議し|不可抗力|配合|协助|返还|争议`)
	incident     = rx.New(`(?:security|data) (?:breach|incident)|personal data breach`)
)

// A sentence shorter than plainSentence has no room for anything that would pin its vague words down.
const plainSentence = 140

// A vagueUse is a duty with the vague wordings in it.
type vagueUse struct {
	place
	wordings []string
	central  bool
}

func checkVagueDuties(r review) {
	// Beyond this many, a single vague word is the drafter's habit and only the short or doubly vague stand out.
	const fewDuties = 6
	var uses []vagueUse
	central := 0
	lead, leadBinds := "", false
	for _, s := range r.statements {
		if !s.mayHold(vagueness) && !s.mayHold(looseStandard) {
			continue
		}
		if s.Lead != lead {
			lead, leadBinds = s.Lead, duty.Match(strings.ToLower(s.Lead))
		}
		if !leadBinds && !duty.Match(s.Lower) {
			continue
		}
		if use, found := vagueUseIn(s); found {
			if uses = append(uses, use); use.central {
				central++
			}
		}
	}
	var minor []vagueUse
	for _, use := range uses {
		if use.central && (central <= fewDuties || len(use.wordings) > 1 || len(use.Text) < plainSentence) {
			r.report(use.place, rule.Medium, use.message())
		} else if use.Changed {
			minor = append(minor, use)
		}
	}
	if len(minor) > fewDuties {
		r.report(minor[0].place, rule.Low, fmt.Sprintf("%s So do %d lesser duties after it.", minor[0].message(), len(minor)-1))
		return
	}
	for _, use := range minor {
		r.report(use.place, rule.Low, use.message())
	}
}

func (use vagueUse) message() string {
	return fmt.Sprintf(`This duty rests on "%s", and has no deadline or level to measure it by.`, strings.Join(use.wordings, `" and "`))
}

// vagueUseIn returns the vague wordings of a duty.
func vagueUseIn(s *statement) (vagueUse, bool) {
	found := s.indexes(vagueness, s.Lower)
	if len(found) == 0 && len(s.Text) < plainSentence && !housekeeping.Match(s.Lower) {
		found = s.indexes(looseStandard, s.Lower)
	}
	if len(found) == 0 || isMeasured(s) {
		return vagueUse{}, false
	}
	use := vagueUse{place: place{s, found[0][0]}}
	for _, m := range found[:min(len(found), 3)] {
		use.wordings = append(use.wordings, s.Text[m[0]:m[1]])
	}
	nearby := s.Lower[max(0, use.offset-80):min(len(s.Lower), found[0][1]+80)]
	bare := len(s.Text) < plainSentence && (len(found) > 1 || !housekeeping.Match(s.Lower) && !strings.Contains(s.Lower, "promptly"))
	use.central = bare || performance.Match(nearby) && !housekeeping.Match(s.Lower) || incident.Match(s.Lower) && len(found) > 1
	return use, !use.negated()
}

var pointsToMeasure = rx.New(`(?:set (?:out|forth)|specified|described|stated|listed) in|in accordance with (?:the )?(?:schedule|exhibit|sla|service level)`)

// isMeasured reports whether the sentence gives a figure, or says where one is.
func isMeasured(s *statement) bool {
	return len(s.figures(quantity.Duration, quantity.Percent, quantity.Money, quantity.Calendar)) > 0 || pointsToMeasure.Match(s.Lower)
}
