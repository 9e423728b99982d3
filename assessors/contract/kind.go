package contract

import (
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// Kind is what an agreement is for.
type Kind string

// The kinds of agreement. An amendment leans on another document for its standard clauses.
const (
	NDA          Kind = "nda"
	Services     Kind = "services"
	Licence      Kind = "licence"
	Supply       Kind = "supply"
	Distribution Kind = "distribution"
	Employment   Kind = "employment"
	Lease        Kind = "lease"
	Loan         Kind = "loan"
	Partnership  Kind = "partnership"
	Amendment    Kind = "amendment"
	Other        Kind = "other"
)

// KindOf returns the kind of the agreement.
func KindOf(p *rule.Pass) Kind { return principal(p).kind }

// kinds holds, for each kind, the words of its title and those of its body, in order of precedence.
var kinds = []struct {
	kind        Kind
	title, body *rx.Pattern
}{
	{Amendment, rx.New(`amendment|addendum|statement of work|order form|side letter|変更契約|変更覚書|补充协议`), nil},
	{Employment, rx.New(`employment|offer letter|雇用|労働契約|劳动合同|聘用`), rx.New(`\bsalary|the employee\b|賃金|工资`)},
	{Distribution, rx.New(`distribut|resell|dealer|franchis|agency|代理店|经销|代理`), rx.New(`distributor|reseller|franchisee|代理店|经销商`)},
	{Licence, rx.New(`licen[cs]|\beula\b|使用許諾|ライセンス|许可`), rx.New(`licensee|licensor|許諾|被许可`)},
	{Supply, rx.New(`supply|manufactur|purchase|sale of goods|売買|取引基本|采购|买卖|购销|供货`), rx.New(`\bgoods\b|purchase order|\bbuyer\b|商品|货物`)},
	{Services, rx.New(`service|consult|contractor|freelanc|hosting|maintenance|outsourc|subscription|saas|development|\bmsa\b|委託|請負|保守|服务|委托|开发`), rx.New(`\bservices\b|deliverable|業務|服务`)},
	{Lease, rx.New(`\b(?:sub)?lease|tenancy|rental|賃貸借|租赁`), rx.New(`landlord|\btenant|lessee|賃料|租金`)},
	{Loan, rx.New(`\bloan|credit agreement|promissory|消費貸借|借款`), rx.New(`borrower|借入|借款人`)},
	{Partnership, rx.New(`joint venture|partnership|alliance|collaborat|cooperation|提携|合作`), nil},
}

var (
	titleWord    = rx.New(`agreement|contract|\bterms\b|undertaking|\bdeed\b|letter|licen[cs]e|lease|amendment|addendum|statement of work|\b(?:m?nda|cda|msa)\b|契約|誓約|覚書|合同|协议`)
	secrecyTitle = rx.New(`confidential(?:ity| (?:disclosure|information))|non ?-? ?disclosure|secrecy|proprietary information|\b(?:m?nda|cda)\b|秘密保持|機密保持|守秘|保密`)
	secrecyWord  = rx.New(`confiden|disclos|evaluation material|proprietary information|secre[ct]|秘密|機密|保密`)
	// Filings carry a legend about withheld figures, which is not a title.
	filingLegend = rx.New(`confidential treatment|omitted|redacted|asterisk|brackets|commission`)
)

// titles returns the opening lines that may name the agreement.
func (a *agreement) titles() []string {
	const opening, longest, most = 15, 110, 3
	var titles []string
	for _, s := range a.sentences[:min(len(a.sentences), opening)] {
		start := s.Lower[:min(len(s.Lower), longest)]
		if len(titles) < most && titleWord.Match(start) && !filingLegend.Match(s.Lower) && (len(titles) == 0 || clauseNumber(s.Text) == "") {
			titles = append(titles, start)
		}
	}
	return titles
}

// findKind trusts the title, and failing that the words that most sentences use.
func (a *agreement) findKind() Kind {
	for _, title := range a.titles() {
		if secrecyTitle.Match(title) {
			return NDA
		}
		for _, k := range kinds {
			if k.title.Match(title) {
				return a.unlessSecrecy(k.kind, 0.5)
			}
		}
	}
	best, most := Other, 0.1
	for _, k := range kinds {
		if share := a.share(k.body); share > most {
			best, most = k.kind, share
		}
	}
	return a.unlessSecrecy(best, max(most, 0.25))
}

// unlessSecrecy returns NDA when more than the given share of the text is about secrecy.
func (a *agreement) unlessSecrecy(kind Kind, share float64) Kind {
	if a.share(secrecyWord) > share {
		return NDA
	}
	return kind
}

// isAboutSecrecy is also true of an agreement that is titled as another kind but is largely an NDA.
func (a *agreement) isAboutSecrecy() bool { return a.kind == NDA || a.share(secrecyWord) > 0.35 }

// share returns the part of the text that lies in sentences that match. The
// opening pages are enough to tell, and keep the cost flat.
func (a *agreement) share(pattern *rx.Pattern) float64 {
	const enough = 40_000
	matched, total := 0, 0
	for i := 0; pattern != nil && i < len(a.sentences) && total < enough; i++ {
		text := a.sentences[i].Lower
		text = text[:min(len(text), enough)]
		if total += len(text); pattern.Match(text) {
			matched += len(text)
		}
	}
	return float64(matched) / float64(max(total, 1))
}
