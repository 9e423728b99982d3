package finance

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/assessors/rule"
)

// An Anchor is a provision that bears on a topic. It is a place to start
// reading, not a statement that the provision applies to a given firm.
type Anchor struct {
	// Jurisdiction is us, uk, eu, au, sg or jp.
	Jurisdiction string `json:"jurisdiction"`
	Topic        string `json:"topic"`
	Instrument   string `json:"instrument"`
	Section      string `json:"section"`
	// Duty is a paraphrase.
	Duty string `json:"duty"`
	// Source is the page that the citation was checked against, which may be a commentary.
	Source string `json:"source"`
}

//go:embed anchors.json
var anchorData []byte

var allAnchors = sync.OnceValue(func() []Anchor {
	var anchors []Anchor
	if err := json.Unmarshal(anchorData, &anchors); err != nil {
		panic("finance: anchors.json is malformed: " + err.Error())
	}
	return anchors
})

const (
	investing = `\binvest(?:ing|ments?|ors?)\b|\binvest (?:from|with|now|today|your|[$£€])|\bportfolios?\b|\b(?:index|mutual|hedge|bond|equity|growth|income|our|the|this) fund\b|\betfs?\b|\bstocks\b|\bbrokerage|\btrading\b|\bsecurities\b|投資|運用|投资|理财|基金`
	lending   = `\bloans?\b|\bborrow\w*|\blend(?:ing|ers?)\b|\bmortgages?\b|\boverdrafts?\b|\bcredit (?:line|limit)|\b(?:consumer|line of|our|rewards) credit\b|\bpay later|\bbnpl\b|\bcash advance|\bapr\b|\b(?:car|0%) financ\w+|ローン|融資|キャッシング|借入|贷款|借款`
	crypto    = `\bcrypto(?:currenc(?:y|ies)|-?assets?)?\b|\bbitcoin|\bethereum|\b(?:btc|eth|usdt|usdc|defi)\b|\bstablecoins?|\bstaking\b|暗号資産|仮想通貨|ビットコイン|加密货币|比特币|虚拟货币`
	deposits  = `\bsavings? (?:accounts?|app|rate)|\bsavers\b|\bdeposits\b|\b(?:current|checking) account|\b(?:fdic|fscs|aer|apy)\b|預金|存款`
	payments  = `\bpayments? (?:app|service|institution|process\w+|platform|flow|gateway)|\bremittances?|\b(?:money|wire|bank|international) transfers?|\b(?:send|transfer) money|\be-?money|\bwallets?\b|\bpayouts?\b|送金|決済|支付|汇款`
)

// A topic is a field of regulation, with the words that raise it.
type topic struct {
	name     string
	raisedBy *pitch.Wordings
}

var topics = []topic{
	{"kyc-aml", pitch.One(`\b(?:e?kyc|aml|cdd)\b|launder|know[- ]your[- ]customer|due diligence|\bonboard|\bsanctions|identity (?:check|verif)|verify (?:your|their|customer) identity|account opening|open (?:an|your) account|本人確認|マネー・?ロンダリング|口座開設|反洗钱|实名|开户`)},
	{"promotions", pitch.One(investing + `|\bfinancial promotion|\brisk warning|\bpast performance|\bcfds?\b|\bforex\b`)},
	{"suitability", pitch.One(`\bsuitab|\bappropriateness|\badvis(?:e|er|ers|or|ors|ory)\b|\b(?:investment|financial|personal) (?:advice|recommendation)|\brobo|\brisk (?:profile|tolerance)|適合性|投資助言|适当性`)},
	{"best-execution", pitch.One(`\bbest[- ]execution|\border (?:routing|flow|execution)|\bexecut\w+ (?:\w+ )?(?:orders|trades)|\bbrokerage|\btrading (?:app|platform)|最良執行`)},
	{"client-money", pitch.One(`\b(?:client|customer)s?'? (?:money|funds|assets)|\bsegregat|\bcustod(?:y|ian)|分別管理|顧客資産|客户资金`)},
	{"consumer-credit", pitch.One(lending)},
	{"payments", pitch.One(payments)},
	{"deposit-protection", pitch.One(deposits + `|\bdeposit (?:insurance|protection|guarantee)`)},
	{"crypto", pitch.One(crypto)},
	{"privacy", pitch.One(`\bpersonal (?:data|information)|\b(?:customer|your) data|\bprivacy|\b(?:gdpr|pii|pdpa)\b|個人情報|个人信息`)},
}

// Anchors returns the provisions of a jurisdiction on the topics that text
// raises. With an empty jurisdiction it uses the one that text states outright,
// and returns nothing when there is none: a currency or a language is no evidence.
func Anchors(text, jurisdiction string) []Anchor {
	return anchorsOf([]*pitch.Page{pitch.Read(doc.ParseProse(text).Files[0])}, jurisdiction)
}

// AnchorsOf is [Anchors] for the prose and the brief of a pass.
func AnchorsOf(p *rule.Pass) []Anchor { return anchorsOf(pitch.Pages.Of(p), p.Brief.Jurisdiction) }

func anchorsOf(pages []*pitch.Page, given string) []Anchor {
	jurisdiction := jurisdictionOf(pages, given)
	var anchors []Anchor
	for _, name := range topicsOf(pages) {
		anchors = append(anchors, anchorsOn(name, jurisdiction)...)
	}
	return anchors
}

func topicsOf(pages []*pitch.Page) []string {
	var names []string
	for _, t := range topics {
		if slices.ContainsFunc(pages, func(p *pitch.Page) bool { return p.Says(t.raisedBy) }) {
			names = append(names, t.name)
		}
	}
	return names
}

func anchorsOn(topic, jurisdiction string) []Anchor {
	var anchors []Anchor
	for _, a := range allAnchors() {
		if a.Topic == topic && strings.EqualFold(a.Jurisdiction, jurisdiction) {
			anchors = append(anchors, a)
		}
	}
	return anchors
}
