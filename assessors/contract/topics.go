package contract

import (
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A topic is something that an agreement should fix with one figure.
type topic struct {
	name string
	kind quantity.Kind
	// about must match the sentence and unless must not. One of before and
	// after must match beside the figure. Any but about may be nil.
	about, before, after *wording
	unless               *rx.Pattern
	// qualifier finds words that make two figures about different things.
	qualifier *rx.Pattern
	// sweeping is true when a figure with no qualifier covers the qualified cases too.
	sweeping bool
}

var (
	noticeAfter  = newWording(`^\)?'?s?'? ?(?:of )?(?:(?:prior|advance|written),? )*notice|^\)? in advance|^前(?:まで)?[にの]|^(?:以)?书面|^通知`)
	noticeBefore = newWording(`notice(?: period(?: (?:for|to) [a-z ]{3,30}?)?)?(?: of| is| shall be)(?: at least| not less than)? $|提前$`)
	forCause     = rx.New(`breach|default|\bfail|insolv|bankrupt|\bcure|remed|force majeure|for cause|\bif\b|in the event|in case|misconduct|non-?payment|change (?:of|in) control|違反|場合|とき|违约|违反|逾期|破产`)
	overriding   = rx.New(`notwithstanding|except|however|instead|in the case of|thereafter|かかわらず|ただし|除外|但`)

	paymentTime = topic{
		name: "The time to pay", kind: quantity.Duration,
		about:     newWording(`invoice.*\b(?:pa(?:y|id)|due|settle)|\b(?:pa(?:y|id)|due|settle).*invoice|payment terms|\bnet \d|(?:payments?|fees?|amounts|sums|charges|bills) (?:is|are|(?:shall|will|must) be|falls?) (?:due|payable|paid|made|settled)|(?:shall|will|must) pay (?:\w+ ){0,3}(?:fees?|price|amounts) within|支払|支付|付款`),
		unless:    rx.New(`\bdispute|refund|overdue|past due|after (?:the|its) due|suspend|terminat|not paid|unpaid|\bfail|discount|(?:shall|will|may) (?:submit|send|issue|invoice)|遅延|逾期|解除`),
		before:    newWording(`(?:within|net|later than|due|payable|terms are) $`),
		after:     newWording(`^(?:以内|内)|^\)? to (?:pay|settle)`),
		qualifier: rx.New(`expens|reimburs|deposit|royalt|commission|final|first|set-?up|milestone|\btax|audit|预付|尾款|着手金`),
	}
	terminationNotice = topic{
		name: "The notice to terminate", kind: quantity.Duration,
		about:  newWording(`terminat|\bend this|notice period|resign|cancel|解約|解除`),
		unless: rx.New(`breach|default|\bfail|insolv|bankrupt|\bcure|force majeure|\bif\b|in the event|renew|probation|statement of work|\bsow\b|\border|\balso\b|for cause|違反|更新|违约|续|试用`),
		before: noticeBefore, after: noticeAfter,
		qualifier: rx.New(`\b(?:` + roles + `) (?:may|shall|must)|[甲乙]方?[は可有]`), sweeping: true,
	}
)

var periodTopics = []topic{
	paymentTime, terminationNotice,
	{
		name: "The term", kind: quantity.Duration,
		about:  newWording(`\bterm\b|agreement|lease|有効期間|契約期間|有效期|合同期限`),
		unless: rx.New(`surviv|after (?:the )?(?:termination|expir)|confidential|warrant|renews? for a term|renew\w* [^,;]*\bterm(?:[.,;]|$)|statement of work|終了後|保密`),
		before: newWording(`(?:(?:initial|the|fixed|lease|contract) term(?: of (?:this|the) \w+)? (?:is|of|shall be|will be|lasts|(?:shall |will )?(?:ends?|expires?|runs?|continues?))|an initial (?:term|period) of|a (?:term|duration) of|duration of this \w+ is|(?:this|the) (?:agreement|lease|contract) (?:shall |will )?(?:lasts?|runs?|expires?|ends?|continues?|remains? in (?:full )?(?:force|effect)(?: and effect)?))(?: for| after)?(?: a (?:period|term) of)? $|期間は[^。]{0,30}$|(?:有效期|期限)为$`),
		after:  newWording(`^\)? (?:initial term|term(?:[.,;]|$| of| starts| begins)|lease|agreement|contract)`),
	},
	{
		name: "The warranty period", kind: quantity.Duration,
		about: newWording(`warrant|保証期間|保修期|质保期`), unless: rx.New(`repaired|replacement|extended|represent|breach|terminat|claim[^;]*within`),
		before: newWording(`(?:\bfor(?: a period of)?|period (?:is|of|shall be)|(?:lasts|expires|ends)(?: after)?) $|期間は[^。]{0,30}$|期为$`), after: newWording(`^ warranty`),
		qualifier: rx.New(`hardware|software|services|parts`), sweeping: true,
	},
	{
		name: "The duration of confidentiality", kind: quantity.Duration,
		about: newWording(`confiden|secrecy|non-disclosure|秘密保持|保密`), unless: rx.New(`trade secret|solicit|compet|return|destr`),
		before: newWording(`(?:\bfor(?: a period of)?|(?:expires?|ends?|lapses?|ceases?|terminates?|lasts?|survives?|continues?)(?: after)?|until) $|終了後$|终止后$`),
	},
	{
		name: "The time to cure a breach", kind: quantity.Duration,
		about: newWording(`\b(?:un)?cure|remed(?:y|ied) `), unless: rx.New(`\bpay|defect|warrant|force majeure|expiration of|policy|section`),
		before: newWording(`(?:within|cure period (?:is|of)) $`), after: newWording(`^ (?:to cure|to remedy|cure period)`),
	},
	{
		name: "The time to deliver", kind: quantity.Duration,
		about: newWording(`(?:shall|will|must) (?:be )?(?:deliver|ship)|delivery (?:is due|shall|will|must)|納品|納入|交付|交货`), unless: rx.New(`\bif\b|notice|report|cop(?:y|ies)|invoice|statement|certificate|replace|terminat|forecast|sample`),
		before: newWording(`(?:within|later than|due) $`), after: newWording(`^(?:以内|内)`), qualifier: rx.New(`draft|final|first|second|phase \w+|milestone \w+|urgent|express`),
	},
	{
		name: "The time to return or delete", kind: quantity.Duration,
		about: newWording(`\b(?:return|destroy|delet|eras).*(?:data|information|materials)|(?:data|information|materials).*\b(?:returned|destroyed|deleted|erased)`), unless: rx.New(`certif|confirm`),
		before: newWording(`(?:within|later than) $`), qualifier: rx.New(`back-?up|personal`),
	},
	{
		name: "The renewal term", kind: quantity.Duration, about: newWording(`renew`), unless: rx.New(`\bsecond\b|option`),
		before: newWording(`(?:successive|additional|further|renewal term (?:is|shall be|will be|lasts|of))(?: (?:terms|periods) of)? $`), after: newWording(`^\)? renewal term`),
	},
	{
		name: "The paid leave", kind: quantity.Duration, about: newWording(`holiday|vacation|(?:paid|annual) leave`), unless: rx.New(`carr(?:y|ied)|sick|parental|additional|public|bank|notice|consecutive|after|more than`),
		after: newWording(`^\)?'? (?:of )?(?:paid |annual )*(?:holiday|vacation|leave)`),
	},
	{
		name: "The probation period", kind: quantity.Duration, about: newWording(`probation|試用期間|试用期`),
		before: newWording(`period (?:is|of|shall be|lasts) $|期間は$|期为$`), after: newWording(`^'? probation`),
	},
}

var amountTopics = []topic{
	{
		name: "The commission", kind: quantity.Percent, about: newWording(`commission`), unless: rx.New(`\bif\b|above|exceed|\bover\b|renewal|first|additional|increas|reduc`),
		before: newWording(`commission (?:rate )?(?:is|of|shall be|will be)(?: (?:calculated|paid|payable) at)? $`), after: newWording(`^\)? commission`),
		qualifier: rx.New(`\b(?:on|for) (?:\w+ )?\w+`),
	},
	{
		name: "The yearly pay", kind: quantity.Money, about: newWording(`annual salary|employee (?:is|shall be|will be) paid`), unless: rx.New(`bonus|allowance|increas|\bif\b|after|from`),
		before: newWording(`annual salary (?:is|of|shall be|will be) $`), after: newWording(`^ (?:a|per|each) (?:year|annum)`),
	},
	{
		name: "The cap on liability", kind: quantity.Money, about: newWording(`liability|賠償|赔偿`), unless: rx.New(`insur|greater|lesser`),
		before: newWording(`(?:exceed|limited to|capped at|cap (?:is|of)|不超过) ?$`), after: newWording(`^を(?:上限|限度)`),
		qualifier: rx.New(`\bdata\b|confidential|indemn|per claim|property|\b(?:` + roles + `)'s`),
	},
	{
		name: "The promised availability", kind: quantity.Percent, about: newWording(`uptime|availab`), unless: rx.New(`below|less than|credit|\bif\b|fall`),
		before: newWording(`(?:uptime|availab\w+)[a-z ]{0,24} $`), after: newWording(`^ (?:monthly )?(?:uptime|availability)`),
	},
	{
		name: "The interest on late payment", kind: quantity.Percent, about: newWording(`(?:late|overdue|unpaid).*interest|interest.*(?:late|overdue|unpaid)`),
		before: newWording(`(?:\bat|\bof|\bis) $`), qualifier: rx.New(`month|above|plus`),
	},
}
