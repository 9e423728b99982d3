package finance

import (
	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	percent = `\d+(?:\.\d+)? ?(?:%|percent|per cent)`
	// lossWarning says that money can be lost. "Never lose money" and "no risk of loss" say the opposite.
	lossWarning = `(?:capital|money|investment) (?:is )?at risk|\b(?:may|can|could|might|prepared to|afford to) (?:\w+ )?lose|\b(?:down|fall) as well as|\b(?:up|rise) (?:and|or|as well as) (?:down|fall)|\b(?:may|can|could) (?:fall|go down|get back less)|` +
		`\b(?:involves?|carr(?:y|ies)) (?:\w+ ){0,4}risks?\b|\b(?:possible|including) loss of|\bhigh[- ]risk (?:investment|of losing)|\baccounts lose money|元本(?:割れ|(?:は|が|を)?保証(?:され|するものでは|はあり))|損失(?:が|を)(?:生じ|被)|[投资财市]有风险|可能(?:损失|亏损)`
	pastWarning = `\b(?:past|historical|previous) (?:performance|results|returns)\b.{0,40}\b(?:not?|never)\b|\b(?:past|historical) (?:performance|results|returns)\b.{0,20}n't|\bnot a (?:reliable )?(?:guide|indicator)|将来の[^。]{0,20}(?:保証|示唆)|过往业绩|历史业绩`
)

var (
	warnsOfLoss = pitch.One(lossWarning)
	// quotedRate marks a contractual rate or a charge, which is not performance.
	quotedRate = rx.New(`\b(?:aer|apr|apy|interest|cashback|revenue|margin|uptime|alerts?|conversions?|clicks?|leads|defects?|wafers?|crops?|harvest|reaction|false positives?|respondents)\b|% (?:of (?:the|our|all)|more|fewer|less|(?:\w+ )?(?:fee|charge|growth in))\b|金利|利息|手数料`)

	performanceDuties = []pitch.Duty{
		{
			Cue: pitch.Cue{Says: "shows past performance, and the page never says that it is no guide to the future", Unless: quotedRate, Pattern: pitch.Any(
				`\b(?:returned|gained|delivered|averaged|generated|earned|yielded|achieved|outperformed|beaten) (?:[\w&'-]+ ){0,5}\+?`+percent,
				`\b(?:fund|portfolios?|strategy|investors|bitcoin|picks) (?:\w+ )?(?:is up|are up|was up|grew|grown|rose|made) (?:by )?`+percent,
				percent+` (?:\w+ ){0,3}(?:returns?|gains?)\b.{0,30}\b(?:last|past|since|in 20\d\d)|\b(?:average|annuali[sz]ed|historical) (?:annual )?returns? (?:of |was |is )?`+percent,
				`\b(?:beats?|beaten|outperform(?:s|ed)) the (?:market|s&p|ftse|index|nasdaq)[\w ]{0,6} (?:every|each|for \w+|\w+) years?`,
				`(?:実績|過去|昨年)[^。]{0,14}(?:利回り|リターン)[^。\d]{0,4}\d|(?:去年|历史|过去|近\d年)[^。]{0,10}收益率?[^。\d]{0,4}\d`)},
			Needs: pitch.One(pastWarning),
		},
		{
			Cue: pitch.Cue{Says: "holds out a return, and the page never warns that money can be lost", Unless: quotedRate, Pattern: pitch.Any(
				percent+`\+? (?:\w+ ){0,2}(?:returns?|yields?|gains|profits?)\b|\b(?:returns?|yields?|profits?) (?:of |up to |averaging |around |about |over )+`+percent,
				`\b(?:earn|make|grow your \w+ by|target(?:s|ing)?) (?:up to |over )?`+percent+` ?(?:a |per |every |p\.?a|annual|monthly|daily|weekly)|\b(?:double|triple) your (?:money|investment|savings)`,
				`\b(?:invest|turn|deposit) (?:just )?[$£€][\d,]+k? (?:today |now )?(?:into|and (?:have|get|receive|collect)(?: back)?) [$£€][\d,]{5,}`,
				`(?:利回り|年化收益率?)[^。\d]{0,4}\d+(?:\.\d+)?%`)},
			Needs: warnsOfLoss,
		},
	}

	productDuties = []pitch.Duty{
		{
			Cue: pitch.Cue{Says: "promotes crypto, and the page never warns that all the money can be lost", Unless: descriptive, Pattern: pitch.Any(
				`\b(?:buy|trade|stake|invest in|earn|start trading|grow your)\b[^.]{0,30}?(?:`+crypto+`)|(?:`+crypto+`)[^.]{0,30}\b(?:earn|apy|yield|returns)\b`,
				`(?:暗号資産|仮想通貨|ビットコイン)[^。]{0,10}(?:始め|購入|買)|(?:购买|交易|投资)(?:比特币|加密货币)`)},
			Needs: warnsOfLoss, Once: true,
		},
		{
			Cue: pitch.Cue{Says: "promotes leveraged trading, and the page never warns how fast money can be lost", Unless: descriptive, Pattern: pitch.Any(
				`\btrade (?:[\w,]+ ){0,3}(?:cfds?|forex|futures|options|on margin)\b|\b(?:cfd|forex|margin|leveraged) trading|\bspread betting|\b(?:\d+x|\d+:1|1:\d+) leverage|\bleverage (?:of )?(?:up to )?(?:\d+x|\d+:\d+)`,
				`レバレッジ[^。]{0,6}\d+倍|\d+倍杠杆`)},
			Needs: warnsOfLoss, Once: true,
		},
		{
			Cue: pitch.Cue{Says: "invites investment, and the page never warns that money can be lost", Severity: rule.Medium, Unless: descriptive, Pattern: pitch.Any(
				`\bstart investing|\binvest (?:now|today|from [$£€]|in (?:stocks|shares|etfs|funds|property|our))|\bgrow your (?:wealth|portfolio)|\bopen (?:an|your) (?:investment|brokerage|trading) account`,
				`投資を始め|立即投资`)},
			Needs: warnsOfLoss, Once: true,
		},
	}
	// descriptive marks a policy or a specification, which promotes nothing.
	descriptive = rx.New(`\b(?:must|shall|prohibit\w*|may not|policy|regulat\w+)\b`)

	creditDuties = []pitch.Duty{{
		Cue: pitch.Cue{Says: "offers credit, and the page gives no annual percentage rate", Unless: descriptive, Pattern: pitch.Any(
			`\bborrow (?:up to |from |between )?[$£€]\d[\d,]*|\b(?:loans?|advances?|credit(?: lines?)?) (?:of |from |up to )+[$£€]\d[\d,]*|[$£€]\d[\d,]* (?:\w+ )?loan\b|\bapply (?:now )?for (?:a|your|our) (?:\w+ )?(?:loan|credit card|mortgage)`,
			`\b(?:loans?|borrow\w*|mortgages?|financ(?:e|ing)|repay\w*)\b[^.]{0,40}?(?:`+percent+` (?:interest|a |per )|(?:rates? (?:from|of|as low as)|from|at) (?:just |only )?`+percent+`|(?:from|just|only) [$£€][\d,.]+ ?(?:a |per |/)(?:month|week|mo))`,
			`\b(?:instant|payday|same-day|quick) (?:cash )?loans?|\bno credit checks?\b|即日融資|\d+万円まで[^。]{0,6}(?:借|融資)|最高可借|日息`)},
		Needs: pitch.One(`\d ?% ?(?:\w+ ){0,2}\(?aprc?\b|\baprc?s?\b[^.]{0,30}\d|annual percentage rate|comparison rate|effective interest rate|\beir\b|実質年率|年化利率|年利率`),
	}}
)

func unwarnedPerformance() rule.Rule {
	return rule.Rule{
		ID: "performance-unwarned", Severity: rule.High, Title: "A performance figure with no warning",
		Reason: "A return shown alone reads as what the reader will get.",
		Remedy: "Beside the figure, say that money can be lost and that past performance is no guide to the future.",
		Fires:  pitch.Examples("Our fund returned 18% last year.", "Earn 9% a year from property."),
		Quiet: pitch.Examples("Our fund returned 18% last year. Past performance is no guide to the future, and you may lose money.",
			"Earn 4.1% AER on your savings."),
		Document: onFinancial(func(r pitch.Review) { r.Require(performanceDuties...) }),
	}
}

func unwarnedProduct() rule.Rule {
	return rule.Rule{
		ID: "risk-warning-missing", Severity: rule.High, Title: "A risky product with no risk warning",
		Reason:   "Crypto and leveraged products can lose everything, and several regulators prescribe a warning for them.",
		Remedy:   "Put the risk warning where the offer is, in your regulator's words if it prescribes them.",
		Fires:    pitch.Examples("Buy Bitcoin in two taps.", "Trade with 200x leverage."),
		Quiet:    pitch.Examples("Buy Bitcoin in two taps. You could lose all the money you put in.", "We leverage our research team."),
		Document: onFinancial(func(r pitch.Review) { r.Require(productDuties...) }),
	}
}

func unpricedCredit() rule.Rule {
	return rule.Rule{
		ID: "credit-without-apr", Severity: rule.Medium, Title: "Credit offered with no annual rate",
		Reason:   "A weekly payment or a monthly rate hides the cost; the annual rate is what lets people compare.",
		Remedy:   "Give the APR, or the local equivalent, with an example of the total repaid.",
		Fires:    pitch.Examples("Borrow up to £5,000 today.", "Car finance from just $59 a week."),
		Quiet:    pitch.Examples("Borrow up to £5,000. Representative 19.9% APR.", "No credit card is needed."),
		Document: onFinancial(func(r pitch.Review) { r.Require(creditDuties...) }),
	}
}
