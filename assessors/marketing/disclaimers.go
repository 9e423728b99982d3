package marketing

import (
	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	illness = `(?:cancer|diabetes|anxiety|depression|arthritis|insomnia|covid(?:-19)?|alzheimer'?s|dementia|autism|adhd|asthma|eczema|acne|psoriasis|migraines?|hypertension|high blood pressure|heart disease|(?:chronic|joint|back) pain|diseases?|illness(?:es)?)`
	// resultsVary is how copy admits that its examples are not promises.
	resultsVary = `results? (?:may |will |can )?(?:var(?:y|ies)|differ)|(?:not|aren't|isn't) (?:typical|guaranteed)|no guarantee|typical (?:results?|earnings|customer|participant)|個人差|個人の感想|因人而异`
)

func cureClaim() rule.Rule {
	return rule.Rule{
		ID: "cure-claim", Severity: rule.High, Title: "A claim to cure a disease",
		Reason: "People may drop real treatment. Such claims are reserved for approved medicines, and a disclaimer does not undo them.",
		Remedy: "Remove the claim, or have it checked against the product's approval as a medicine.",
		Fires:  pitch.Examples("One cup a day reverses type 2 diabetes.", "飲むだけで糖尿病が治ります。"),
		Quiet:  pitch.Examples("This product is not intended to diagnose, treat, cure or prevent any disease.", "Our bacon is cured for ten days."),
		Document: pitch.OnCues(pitch.Cue{
			Says: "claims to cure or prevent a disease", Unless: rx.New(`\bnot (?:intended|meant|designed|a )|\bresearch (?:to|into)|\bdonat|\bcharity`),
			Pattern: pitch.Any(
				`\b(?:cures?|cured|heals?|reverses?|eliminates?|prevents) (?:[\w-]+,? ){0,3}`+illness+`|\b(?:goodbye to|get rid of|end|beat) (?:your )?`+illness+` (?:for good|forever|permanently|in \d)|\breplaces? (?:your )?(?:medication|insulin|antidepressants)`,
				`(?:がん|癌|糖尿病|うつ病?|高血圧|アトピー|病気)[がをも](?:治[るりすし]|完治)|(?:根治|治愈|包治)(?:癌症|糖尿病|高血压|失眠|百病)`),
		}),
	}
}

var disclaimers = []pitch.Duty{
	{
		Cue: pitch.Cue{Says: "promises weight loss, and the page never says that results vary", AnyVoice: true, Pattern: pitch.Any(
			`\b(?:lose|lost|shed|drop(?:ped)?|burn) (?:up to |over )?\d+ ?(?:lbs?|pounds|kg|kilos?|stone|inches|dress sizes)|\b(?:melts?|burns?) (?:away )?(?:belly |stubborn )?fat|\blose weight (?:fast|without|while)`,
			`\d+ ?(?:kg|キロ)(?:減|痩せ)|瘦\d+(?:斤|公斤)`)},
		Needs: pitch.One(resultsVary),
	},
	{
		Cue: pitch.Cue{Says: "is a health claim, and the page has no medical disclaimer", Pattern: pitch.Any(
			`\b(?:boosts?|supports?|strengthens?) (?:your |a healthy )?(?:immun\w+|metabolism|testosterone|(?:heart|brain|gut|joint) health)|\b(?:lowers?|reduces?|relieves?|treats?|fights?|eases?) (?:your )?(?:blood (?:pressure|sugar)|cholesterol|inflammation|`+illness+`)|\bdetoxif\w+`,
			`免疫力(?:を|が)?(?:高め|アップ|向上)|血圧を下げ|(?:增强|提高)免疫力|降血[压糖脂]`)},
		Needs: healthNotice,
	},
	{
		Cue:   pitch.Cue{Says: "sells a supplement, and the page has no health disclaimer", Pattern: pitch.One(`\b(?:dietary|food|herbal|daily|natural|our|this) supplements?\b|\bnootropics?\b|\bcbd (?:oil|gummies)|サプリメント|保健品`)},
		Needs: healthNotice, Once: true,
	},
	{
		Cue: pitch.Cue{Says: "is an income claim, and the page does not say what people typically earn", AnyVoice: true, Unless: rx.New(`\b(?:salary|interest|cashback|credit|referr?\w*|donation|payments?|deposits?)\b`), Pattern: pitch.Any(
			`\b(?:earn|make|made|making|earned|earning) (?:up to |over |an extra )?[$£€]\d[\d,.]*k?\+? ?(?:/|a |per |every |each |in (?:my|your|their|just|\d))|\b(?:six|seven|6|7)[- ]figure (?:income|business|salary)|\bquit your (?:day )?job|\breplace your (?:salary|income)`,
			`月[収に]?\d+万円?[^。]{0,6}稼|月入(?:\d+|过)万`)},
		Needs: pitch.One(resultsVary + `|(?:income|earnings) (?:disclos|disclaim|var)|\bmedian\b|most (?:\w+ ){1,2}(?:earn|make)`),
	},
	{
		Cue: pitch.Cue{Says: "promotes gambling, and the page has no age limit or safer-gambling message", Pattern: pitch.Any(
			`\bfree (?:bets?|spins)|\b(?:online|live) casino|\bcasino (?:bonus|games)|\bsportsbook|\bsports betting|\bbet (?:now|[$£€]\d+)|\bplace (?:a|your)(?: first)? bet`, `オンラインカジノ|博彩`)},
		Needs: pitch.One(ageLimit + `|responsibly|gamble ?aware|gambler|gamstop`), Once: true,
	},
	{
		Cue: pitch.Cue{Says: "promotes alcohol, and the page has no age limit or responsible-drinking message", Unless: rx.New(`alcohol-free|non-alcoholic|\b0(?:\.[05])?% abv|\bglass(?:es)?\b|ノンアル`), Pattern: pitch.Any(
			`\d% abv\b|\b(?:our|craft|premium|small-batch|single malt) (?:\w+ )?(?:whiske?y|vodka|gin|rum|tequila|bourbon|beers?|lager|wines?)\b|\b(?:wine|beer|whiske?y) (?:club|subscription|delivery)`, `日本酒|クラフトビール|白酒`)},
		Needs: pitch.One(ageLimit + `|responsibly|drink ?aware|drinking age|理性饮酒`), Once: true,
	},
	{
		Cue: pitch.Cue{Says: "keeps charging, and the page never says how to cancel", Pattern: pitch.Any(
			`\bauto(?:matically)?[- ]?(?:renew|bill|charg)\w*|\b(?:renews?|billed|charged|converts?) automatically|\bconverts? (?:in)?to a paid`, `自動(?:更新|課金|継続)|自动续费`)},
		Needs: pitch.One(`cancel|turn (?:it )?off|opt out|解約|退会|キャンセル|取消|退订`), Once: true,
	},
	{
		Cue:   pitch.Cue{Says: "suggests a paid recommendation, and the page does not disclose one", Pattern: pitch.One(`\buse my (?:\w+ )?(?:code|link)|\b(?:through|via|with) my (?:\w+ )?(?:link|code)`)},
		Needs: paidDisclosure, Once: true,
	},
}

const ageLimit = `\b(?:18|19|21) ?\+|\b(?:over|aged?|under|be)[- ](?:18|19|21)|\b(?:18|21) (?:or|and) (?:over|older)|20歳|未成年`

var (
	healthNotice   = pitch.One(`not (?:been )?evaluated|not intended to|(?:consult|talk to|ask|speak to|check with) (?:with )?(?:your|a) (?:doctor|gp|physician|pharmacist|health)|not (?:a substitute|medical advice)|医師に(?:ご)?相談|治療[^。]{0,12}ものでは|不能代替药|遵医嘱`)
	paidDisclosure = pitch.One(`affiliate|commission|sponsor|paid partner|#ad\b|\badvert|アフィリエイト|広告|广告|佣金`)
	affiliateLink  = rx.New(`(?i)[?&](?:aff(?:iliate)?_?(?:id)?=|tag=[\w-]+-2\d\b)|//amzn\.to/|shareasale\.|/aff(?:iliate)?/`)
)

func missingDisclaimer() rule.Rule {
	return rule.Rule{
		ID: "missing-disclaimer", Severity: rule.Medium, Title: "A product or claim without its disclaimer",
		Reason: "Health, weight-loss and income claims, gambling, alcohol, renewals and paid recommendations mislead or harm without their notices.",
		Remedy: "Add the notice next to the claim, in the words your regulator asks for.",
		Fires:  pitch.Examples("Lose 10 kg by summer.", "Get 50 free spins when you join.", "Your plan renews automatically at £90 a year."),
		Quiet:  pitch.Examples("Get 50 free spins when you join. 18+ only; please gamble responsibly.", "Your plan renews automatically. Cancel online at any time."),
		Document: pitch.OnPage(func(r pitch.Review) {
			r.Require(disclaimers...)
			if !r.File.Whole || r.Says(paidDisclosure) {
				return
			}
			for _, l := range linksOf(r.Page) {
				if affiliateLink.Match(l.target) {
					r.Report(l.Span, "", l.Quoted()+" is an affiliate link, and the page does not disclose it.")
				}
			}
		}),
	}
}
