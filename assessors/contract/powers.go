package contract

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func oneSidedAssignment() rule.Rule {
	return rule.Rule{
		ID: "one-sided-assignment", Severity: rule.Medium, Title: "Only one side may hand the agreement on",
		Reason:   "One party may find itself bound to a stranger or a competitor, with no say and no like freedom.",
		Remedy:   "Require consent from both, with the same exception for a sale of the business.",
		Document: onAgreement(checkAssignment),
		Fires:    []rule.Example{{Text: "The Lender may assign this Agreement to anyone without consent. The Borrower may not assign it."}},
		Quiet: []rule.Example{
			{Text: "Neither party may assign this Agreement without the other's consent."},
			{Text: "The Lender may assign this Agreement to a successor to its business."},
		},
	}
}

var (
	mayAssign    = newWording(may + `(?:assign|transfer|novate|subcontract)(?:,? (?:or |and )?\w+){0,3}? (?:this|the agreement|its rights|its obligations|our rights|any|all|it\b|freely|without)|\bmay do so freely|(?:is|are) freely (?:assignable|transferable)|譲渡(?:することが)?でき(?:る|ます)|(?:有权|可以?)[^。；]{0,24}转让`)
	cannotAssign = newWording(`\b(?:may not|cannot|(?:shall|must|will) not) (?:assign|transfer|do so)|譲渡[^。]{0,20}(?:ならない|できない)|不得[^，。；]{0,20}转让`)
	rightsOf     = rx.New(`'s rights $`)
	toAnyone     = rx.New(`freely|to any(?:one| third| person| party| entity)|without (?:[\w']+ ){0,4}(?:consent|notice|restriction|approval)|discretion|承諾なく|自由に|无[需须]`)
	toSuccessor  = rx.New(`affiliate|subsidiar|successor|merger|substantially all|acqui|sale of|関連会社|关联`)
)

func checkAssignment(r review) {
	barred := soleRights(r.rights(cannotAssign))
	rights := r.rights(mayAssign)
	for i, power := range rights {
		if owner := rightsOf.Find(tail(power.Lower[:power.offset], 20)); owner != "" {
			rights[i].holder = place{power.statement, power.offset - len(owner)}.actor()
		}
	}
	for _, power := range soleRights(rights) {
		part := power.part()
		otherBarred := len(barred) > 0 && barred[0].holder != power.holder
		if !toSuccessor.Match(part) && !byConsent.Match(part) && (otherBarred || toAnyone.Match(part)) {
			r.report(power.place, "", fmt.Sprintf("%s may transfer the agreement freely, and the other party may not.", power.holder))
		}
	}
}

func uncheckedPower() rule.Rule {
	return rule.Rule{
		ID: "unchecked-power", Severity: rule.Medium, Title: "Power with no reason or limit",
		Reason:   "A party that may withhold payment, stop the service or enter premises at will holds the whole bargain.",
		Remedy:   "Tie the power to stated grounds, with notice and a way to dispute it.",
		Document: onAgreement(checkPowers),
		Fires: []rule.Example{
			{Text: "The Client may withhold payment for any reason."},
			{Text: "The Licensor may audit the Licensee's systems at any time without notice."},
		},
		Quiet: []rule.Example{
			{Text: "The Client may withhold payment of a sum that it disputes in good faith."},
			{Text: "The Host may suspend the service without notice if an attack threatens it."},
		},
	}
}

var powers = []struct {
	does    string
	pattern *wording
}{
	{"withhold payment", newWording(may + `(?:withhold|delay|defer|refuse|set off|offset|deduct)\b[^;]{0,40}(?:pay|fees|amount|sum|invoice|deposit|wages|salary)|支払を(?:拒|留保)|(?:有权|可以?)[^，。；]{0,8}(?:拒绝|暂停|延迟)(?:支付|付款)`)},
	{"stop performing", newWording(may + `(?:\w+,? or |\w+, )?(?:suspend|discontinue|disable|revoke|withdraw|(?:switch|shut|cut) off|block|restrict)\b[^;]{0,40}(?:service|access|account|licen[cs]e|deliver|performance)|(?:停止|中止)(?:することが)?できる|(?:有权|可以?)[^，。；]{0,8}(?:暂停|停止)(?:提供)?服务`)},
	{"reject the work", newWording(may + `reject\b[^;]{0,30}(?:deliver|work|goods|products)`)},
	{"change the work", newWording(may + `(?:change|expand|increase|modify|add to|reduce)\b[^;]{0,20}(?:scope|specifications|service levels)`)},
	{"call in the debt", newWording(may + `(?:demand|require|call (?:for|in)|accelerate)\b[^;]{0,20}(?:repayment|loan|balance)`)},
	{"add to the work", newWording(may + `(?:add|request|require|demand) (?:\w+ )?(?:features|work|changes|revisions|tasks|duties)\b[^;]{0,20}(?:no (?:extra|additional)|without (?:extra|additional)|free of)`)},
	{"supply something else", newWording(may + `substitute\b[^;]{0,30}(?:products|goods|materials|services)`)},
	{"enter or inspect", newWording(may + `(?:enter|audit|inspect)\b[^;]{0,50}(?:premises|property|systems|records|books|facilit|apartment|offices)`)},
}

var restrained = rx.New(`reasonabl|good faith|business hours|emergency|security|unlawful|once `)

var (
	judgesOwnCase = newWording(`\b(?:` + roles + `)(?:'s (?:decision|determination|calculation)s?| (?:alone |shall |will )*(?:decides?|determines?|be the sole judge))\b[^;]{0,120}\b(?:is|are|be) (?:final|conclusive)`)
	soleClaimant  = newWording(`\bonly (?:the )?(?:` + roles + `) (?:may|can|is entitled to) (?:sue|bring (?:an? |any )?(?:claim|action|proceedings)|recover)`)
)

// checkLastWord reports a party that settles disputes in its own favour, or alone may start one.
func checkLastWord(r review, s *statement) {
	if at, found := s.find(judgesOwnCase); found && !hasAny(s.Lower, "manifest error", "reasonabl", "independent") {
		r.report(at, "", "One party has the last word on its own case.")
	}
	if at, found := s.find(soleClaimant); found && !hasAny(s.Lower, "infring", "third") {
		r.report(at, "", "Only one party may bring a claim.")
	}
}

func checkPowers(r review) {
	for _, s := range r.statements {
		checkLastWord(r, s)
		if !s.says(atWill) || restrained.Match(s.Lower) {
			continue
		}
		at, does := powerIn(s)
		if does == "" || !at.actor().isOne() || !atWill.Match(at.part()) || noticeGiven(s) > 0 {
			continue
		}
		if part := at.part(); noCause.Match(part) || !forCause.Match(part) && !listFollows.Match(part) {
			r.report(at, "", fmt.Sprintf("%s may %s whenever it chooses.", at.actor(), does))
		}
	}
}

var (
	anyPower   = newWording(may + `\w+|\b(?:shall|will) (?:decide|determine)\b`)
	unbounded  = rx.New(`(?:sole|absolute|unfettered)(?: and \w+)? discretion|for any (?:or no )?reason|at any time,? (?:and )?without (?:prior )?notice`)
	costly     = rx.New(`whether|without (?:prior )?(?:notice|liability|compensation|refund)|refus|deny|forfeit|delet|remov|replac|requir|impose|charge|final and binding`)
	otherRules = rx.New(`\bnot\b|terminat|cancel|\bend\b|dismiss|amend|modif|chang|updat|revis|assign|transfer|increas|adjust|reduc|raise|waive|consent|bonus`)
)

// powerIn returns a known power, or else any power that a short sentence leaves wholly unbounded.
func powerIn(s *statement) (at place, does string) {
	for _, kind := range powers {
		if at, found := s.find(kind.pattern); found {
			return at, kind.does
		}
	}
	if len(s.Text) < 2*plainSentence && unbounded.Match(s.Lower) && costly.Match(s.Lower) && !otherRules.Match(s.Lower) {
		if at, found := s.find(anyPower); found {
			return at, "use this power"
		}
	}
	return place{}, ""
}

func sweepingGrant() rule.Rule {
	return rule.Rule{
		ID: "sweeping-grant", Severity: rule.High, Title: "Rights given away beyond the deal",
		Reason:   "Assigning what a party owned before, or made on its own, can cost it the tools of its trade.",
		Remedy:   "Limit the transfer to what is made under this agreement, and license the rest only as the work needs.",
		Document: onStatement(checkGrant),
		Fires: []rule.Example{
			{Text: "The Designer assigns to the Client all rights in the Work and in the Designer's background technology."},
			{Text: "You grant us a perpetual licence to use and sell your data for any purpose.", Severity: rule.Medium},
		},
		Quiet: []rule.Example{
			{Text: "The Designer assigns to the Client all rights in the Work, excluding background technology."},
			{Text: "The Designer keeps its pre-existing tools and grants the Client a licence to use them."},
		},
	}
}

var (
	transfers = newWording(`\b(?:assigns|transfers|(?:hereby|shall|will|to|you|i) assign)\b|(?:becomes?|shall be|will be|are|is) the (?:sole |exclusive |and )*property of|belongs? (?:\w+ )?to|(?:shall|will) (?:own|pass to)|passes to|acquires? (?:\w+ )?(?:ownership|title)|(?:signs?|hands?) over|(?:you|i|shall|will) transfer\b|\bowns all|vests? in|譲渡する|移転する|帰属する|归[甲乙]方|转让给`)
	priorWork = newWording(`pre-?existing|background (?:ip|intellectual|technology|materials)|prior inventions|(?:before|prior to)(?:,? during,?)?(?: (?:or|and) (?:during|after))? (?:the (?:effective|start|commencement) date|this (?:agreement|contract)|joining|(?:the|their|his|her) (?:term|employment|engagement))|` +
		`all (?:of )?(?:its|his|her|their|your) (?:trade ?marks|patents|intellectual property|ip\b|software|know-how)(?:[,.]| and | rights\.)|whenever (?:created|made|developed)|(?:existing|current) (?:and future )?(?:ip|intellectual property|software|tools|patents|libraries|code|templates|fonts|designs|methods|know-how|inventions|works|portfolio)|past,? (?:and )?present|(?:written|made|created|developed) for other (?:customers|clients)|\bever (?:invented|written|created|made)|or at home|(?:personal|spare|free) time|already own|owned (?:before|prior)|whether or not (?:related|relating|connected|made|created|developed|during)|unrelated to|own time|outside (?:of )?(?:work|business|the scope)|従前から|以前から保有|既存の|原有|已有|既有`)
	keepsPrior = rx.New(`exclu[ds](?:e|ing|ion)|except|other than|retain|remain|\bkeeps?\b|licen[cs]|\bits own\b|each party|does not|nothing|除き|除く|留保|除外|仍归|保留`)
	ownPrior   = rx.New(`owns all (?:[\w,]+ ){0,6}its `)
	theirData  = rx.New(`(?:customer|client|your|user|subscriber|licensee)(?:'s)? (?:data|content|information)|confidential information|personal (?:data|information)`)
	anyUse     = newWording(`(?:\bmay|right to|licen[cs]e to|free to) (?:\w+,? ){0,5}(?:sell|moneti[sz]e)\b|(?:\bmay|right to|licen[cs]e to|free to) (?:use|share|disclose|exploit)\b[^;]{0,90}for any purpose`)
)

func checkGrant(r review, s *statement) {
	if at, found := s.find(priorWork); found && transfers.Match(at.part()) && !keepsPrior.Match(at.part()) && !ownPrior.Match(s.Lower) {
		if verb, _ := s.find(transfers); !verb.negated() {
			r.report(at, "", "This transfers rights that a party had before the agreement, or made outside it.")
		}
	}
	if at, found := s.find(anyUse); found && theirData.Match(s.Lower) && !at.negated() && !strings.HasPrefix(s.Lower[at.offset:], "may not") && !hasAny(s.Lower, "aggregate", "anonym", "feedback", "residual") {
		r.report(at, rule.Medium, "One party may sell the other's data, or use it for any purpose.")
	}
}
