package contract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// An expectation is a clause that some kinds of agreement should have. Its
// pattern is generous, since calling a clause missing when it is there is the worse mistake.
type expectation struct {
	name    string
	pattern *wording
	// essential lists the kinds that are unsafe without it, and usual those that commonly have it.
	essential, usual []Kind
}

var (
	commercial = []Kind{Services, Licence, Supply, Distribution}
	lasting    = []Kind{Services, Licence, Supply, Distribution, Employment, Lease, Partnership}
)

var expectations = []expectation{
	{
		"Governing Law", newWording(`govern(?:ed|s|ing)\b.*\blaws?\b|\blaws?\b.*\b(?:governs?|appl(?:y|ies))\b|(?:construed|interpreted|subject to).*\blaws? of|(?:choice of|applicable) law\.?$|準拠|日本法|法律`),
		append([]Kind{NDA, Loan}, lasting...), []Kind{Other},
	},
	{
		"Cap on Liability", newWording(`liab.*(?:exceed|limited to|\bcap|consequential|indirect)|(?:limit|\bcap|maximum|aggregate|exclu).*liab|(?:賠償|責任).*(?:上限|限度|超えない|限る)|(?:赔偿|责任).*(?:不超过|为限|上限)`),
		commercial, []Kind{Partnership},
	},
	{"Termination", newWording(`terminat|cancel|\bend this|\bend the|resign|dismiss|解除|解約|退職|终止`), lasting, nil},
	{
		"Expiration Date", newWording(`\bterm\b|expir|\blasts?\b|\buntil\b|duration|continues?\b|in (?:force|effect)|\byears?\b|perpetu|\bends\b|期間|期限|有效期`),
		nil, append([]Kind{NDA}, commercial...),
	},
	{
		"Payment", newWording(`\b(?:re)?pa(?:y|id)|\bfees?\b|price|salary|\brent\b|royalt|compensat|free of charge|支払|料|賃金|支付|价|费|工资`),
		[]Kind{Services, Supply, Distribution, Employment, Lease, Loan}, []Kind{Licence},
	},
	{"License Grant", newWording(`grant|may use|right to use|licenses\b|許諾|授予|许可`), []Kind{Licence}, nil},
	{"Anti-Assignment", newWording(`assign|transfer|sublet|譲渡|転貸|转让|转租`), nil, append([]Kind{Lease, Partnership}, commercial...)},
	{"Confidentiality", newWording(`confiden|non-?disclosure|秘密|機密|保密`), nil, append([]Kind{Employment, Partnership}, commercial...)},
	{
		"IP Ownership Assignment", newWording(`intellectual property|copyright|\bown(?:s|ed|ership)\b|title and interest|invention|知的財産|著作権|知识产权`),
		nil, []Kind{Services, Employment, Partnership},
	},
	{"Warranty", newWording(`warrant|defect|guarantee|保証|不適合|瑕疵|保修|质保|质量`), nil, []Kind{Supply, Licence, Distribution}},
	{"Insurance", newWording(`insur|保険|保险`), nil, []Kind{Supply, Lease}},
	{
		"Exclusions from confidentiality", newWording(`public|independently|already known|公知|公开|公众`),
		[]Kind{NDA}, nil,
	},
	{"Compelled disclosure", newWording(`(?:requir|compel|oblig|order).*(?:\blaw|court|legal|regulat)|(?:\blaw|court|legal).*(?:requir|compel)|subpoena|法令|裁判所|法律|法院`), nil, []Kind{NDA}},
	{"Return or destruction", newWording(`return|destr|delet|返還|破棄|廃棄|返还|销毁|归还`), nil, []Kind{NDA}},
}

// Missing names the clauses that this kind of agreement usually has and this one
// lacks, the essential ones first. It uses CUAD's name for a clause that has one.
// An extract of a few sentences lacks nothing, and nor does a text that binds nobody.
func Missing(p *rule.Pass) []string { return missing.Of(p) }

var missing = rule.NewMemo(func(p *rule.Pass) []string { return slices.Concat(principal(p).lacking()) })

func (a *agreement) lacking() (essential, usual []string) {
	const fewestSentences = 6
	if len(a.statements) < fewestSentences || !a.isWhole() || len(a.titles()) == 0 || !a.bindsParties() {
		return nil, nil
	}
	for _, e := range expectations {
		switch {
		case slices.Contains(e.essential, a.kind) && !a.mentions(e.pattern):
			essential = append(essential, e.name)
		case slices.Contains(e.usual, a.kind) && !a.mentions(e.pattern):
			usual = append(usual, e.name)
		}
	}
	return essential, usual
}

var (
	binding = rx.New(`\bshall\b|\bhereby\b|\bth(?:is|ese) (?:agreement|contract|lease|licen[cs]e|deed|terms|letter)|\b(?:each|either|neither|both) (?:part(?:y|ies)|of us)|` +
		`\b(?:` + roles + `|part(?:y|ies)|you|we) (?:will|must|may|agrees?|grants?|pays?|owns?)\b|[甲乙]|本契約|本規約|当社|本合同|本协议|双方`)
	namesParties = rx.New(`\bbetween\b[^;]{0,200}\((?:the )?"|\b(?:agreement|contract|lease) (?:is )?(?:made|entered|between|dated)`)
)

// bindsParties tells an agreement from a guide or a note about agreements: it
// opens by naming its parties, or much of it says what they must do.
func (a *agreement) bindsParties() bool {
	const opening, leastShare = 8, 0.2
	introduced := slices.ContainsFunc(a.statements[:min(len(a.statements), opening)], func(s *statement) bool { return namesParties.Match(s.Lower) })
	return introduced || a.share(binding) >= leastShare
}

func missingClause() rule.Rule {
	const services = "# Services Agreement\n1. Work. The Studio shall design a logo.\n2. Fees. The Client shall pay $900.\n3. Ending. Either party may terminate on 14 days' notice.\n"
	return rule.Rule{
		ID: "missing-clause", Severity: rule.Medium, Title: "Standard clause that is missing",
		Reason: "What an agreement leaves out is decided by default law: with no cap, for one, liability has no limit.",
		Remedy: "Add each clause, or confirm that another document supplies it.",
		Document: func(p *rule.Pass) {
			stateLimits(p)
			onWhole(checkMissing)(p)
		},
		Fires: []rule.Example{{Text: services}},
		Quiet: []rule.Example{
			{Text: "The Client shall pay $900."},
			{Text: services + "4. Term. One year.\n5. Rights. The Client owns the logo and may not assign this Agreement.\n" +
				"6. Secrecy. Drafts are confidential.\n7. Cap. Each party's liability is limited to $5,000.\n8. Law. Irish law governs."},
		},
	}
}

// checkMissing reports at the title, once for the essential clauses and once for the rest.
func checkMissing(r review) {
	essential, usual := r.lacking()
	report := func(names []string, severity rule.Severity, need string) {
		if len(names) > 0 {
			r.report(place{r.statements[0], 0}, severity,
				fmt.Sprintf("No clause was found for: %s. An agreement of this kind (%s) %s.", strings.Join(names, "; "), r.kind, need))
		}
	}
	report(essential, rule.Medium, "needs each")
	report(usual, rule.Low, "usually has each")
}
