package marketing

import (
	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	superlative = `(?:` + merit + `|largest|biggest|lowest|highest|longest|widest)`
	// A merit is praise whatever it describes, whereas the highest or largest may be only a measurement.
	merit = `(?:best|fastest|quickest|cheapest|safest|easiest|smartest|strongest|lightest|finest|greatest|purest|simplest|quietest|toughest|softest|freshest|cleanest|greenest|thinnest|warmest|brightest|sharpest|smoothest|(?:health|tast|friendl|comf|cos)iest|` +
		`most (?:advanced|trusted|popular|powerful|secure|accurate|reliable|affordable|effective|loved|comfortable|innovative|complete|efficient|durable|comprehensive|intuitive|sustainable|luxurious|delicious|flexible|experienced|beautiful|versatile|potent))`
	market      = `(?:world|planet|industry|market|nation|country|britain|america|europe|asia|australia|canada|japan|singapore|uk|us|town|city|class|business)`
	comparative = `(?:faster|quicker|cheaper|better|safer|stronger|longer|easier|lighter|higher|lower|smarter|more|less|fewer)`
	rivals      = `(?:any(?:one|thing|body)?|every|all other|other|competitors?|competing|rivals?|the (?:competition|rest|leading|others|market|industry|average|nearest|next)|(?:our|its) (?:\w+ )?(?:competitors?|rivals?)|leading|traditional|ordinary|conventional|regular|most|your (?:bank|current|old))\b`
	multiple    = `(?:\d+(?:\.\d+)? ?(?:x|×|times)|twice|(?:two|three|four|five|ten) times)`
	percent     = `\d+(?:\.\d+)? ?(?:%|percent|per cent)`
)

func unsourcedSuperlative() rule.Rule {
	return rule.Rule{
		ID: "unsourced-superlative", Severity: rule.Medium, Title: "A ranking, award or superlative with no source",
		Reason: "A claim to be first or best is a claim about every rival, and advertising regulators expect the evidence to be in hand.",
		Remedy: "Name who ranked it, on what and when, or say what the product does instead.",
		Fires:  pitch.Examples("Europe's fastest broadband.", "Our award-winning app is here.", "顧客満足度No.1の会計ソフト。"),
		Quiet:  pitch.Examples("Ranked #1 for support (Northfield Buyer Survey, 2026).", "Pick the best plan for your team.", "Our most popular plan."),
		Document: onUnsourced(
			pitch.Cue{Says: "claims a rank with no source", Unless: rx.New(`\b(?:step|tip|rule|reason|issue|order|item|question|mistake|option|episode) (?:#|no\. ?|number )(?:1|one)|\b(?:our|your) (?:#1|number one) (?:priority|goal|job)`), Pattern: pitch.Any(
				`#1\b|\bno\. ?1\b|\bnumber[- ](?:one|1)\b|\b(?:top|highest|best)[- ](?:rated|ranked|reviewed)|\b(?:industry|market|world|category)[- ](?:leading|leader)\b|\bbest[- ]in[- ]class|\bthe leading \w+`,
				`\b`+market+`'s (?:\w+ )?(?:`+superlative+`|leading|first|only|favou?rite|top|premier|best-selling|most \w+)`,
				`\b(?:`+superlative+`|best-selling)\b[^.,]{0,40}\b(?:(?:in|on) (?:the )?(?:`+market+`|earth)\b|ever (?:made|built|created)|of all time|anywhere|money can buy|you(?:'ll| will) ever|you can (?:buy|get|find)|(?:available|around|out there|ever)\W*$)`,
				`\bun(?:beatable|rivall?ed|surpassed|paralleled|equall?ed)\b|\bunmatched(?:\W*$| (?:in|by|for|\w+(?:ity|ance|ence|acy|ness)|speed|comfort|value|service|support|power|\w+ (?:and|for))\b)|\bnothing (?:else )?\w+s (?:\w+ )?(?:better|faster|longer)|(?:^|\b(?:is|meet) |[:—–-] )the ultimate \w+|\bsecond to none|\b(?:nobody|no one) (?:else )?(?:offers|does it|makes|has|builds|sells|gives you) (?:an? )?(?:\w+er|more)\b|\bthe (?:first and )?only (?:\w+ ){1,3}(?:that|to|with|you)\b`,
				`(?:日本|世界|業界|国内)(?:一|初|最[大速安高強])|最安値|ナンバーワン|第?1位|(?:全球|全国|行业|全网|世界|销量|排名)(?:第一|领先|最[大快低好佳强]|首[个家创])|第一品牌|最佳|国家级|顶级`)},
			pitch.Cue{
				Says: "claims to beat everything else, with no source", Unless: rx.New(`\b(?:pick|choose|find|select|which|get|make)s? (?:\w+ ){0,2}the (?:best|most|\w+est)\b|\bfor (?:you|your)\b|\bthe \w+ (?:part|of|way to reach|time|thing|case|approach|answer)\b|\bwe (?:know|stock|sell|carry)\b|^\W*(?:it|that|what|here|there|(?:your|our|my|this|last|the|an?) [a-z ]+|today)'s (?:best|\w+est|most)|\b(?:our|your|of the three) (?:\w+ )?(?:plans|range)\b`),
				Pattern: pitch.One(`(?:^|\b(?:is|are|'s|'re|simply|meet|offers?|with|have) |[:,—–-] )the (?:` + merit + `,? [a-z]+|` + superlative + `[ -](?:\w+ )?(?:quality|standards?|prices|rates|fees|range|selection|choice|network|collection|library|marketplace|provider|lasting))|^\W*(?:[a-z]+ )?[a-z]{3,14}'s ` + merit + ` [a-z]+|\b(?:lowest|best|cheapest) (?:prices?|rates?|fees),? guaranteed`),
			},
			pitch.Cue{Says: "claims an award or endorsement without saying whose", Pattern: pitch.Any(
				`\b(?:multi-?)?award[- ]winning|\b(?:winner of|won) (?:\w+ ){1,2}awards\b|\b(?:voted|named|rated|ranked) (?:the )?(?:best|top|first)|\b(?:doctor|dentist|dermatologist|expert|vet|physician|p(?:a)?ediatrician)s?[- ](?:recommended|approved)|\b(?:doctors|dentists|dermatologists|experts|vets|nutritionists|professionals) (?:recommend|prefer|trust|swear by)|\b(?:fda|nhs|ce|government)[- ](?:approved|endorsed)|\bas (?:seen|featured) (?:in|on)\b|\b(?:recommended|approved|endorsed) by (?:\w+ )?(?:doctors|dentists|dermatologists|experts|vets)`,
				`受賞歴|医師(?:も|が)?推奨|屡获殊荣|专家推荐`)},
		),
	}
}

func unsourcedComparison() rule.Rule {
	return rule.Rule{
		ID: "unsourced-comparison", Severity: rule.Medium, Title: "A comparison with no source",
		Reason: "A reader cannot check a comparison that gives no test, and a rival can challenge it.",
		Remedy: "Say what was compared, how and when, or link to the test.",
		Fires:  pitch.Examples("Charges 4x faster.", "Cheaper than any other courier.", "比同类产品快3倍。"),
		Quiet:  pitch.Examples("Builds run 3x faster than version 2 ([benchmark](https://acme.io/bench)).", "Setup takes less than 5 minutes."),
		Document: onUnsourced(pitch.Cue{Says: "compares with no test or source", Pattern: pitch.Any(
			`\b`+multiple+` (?:as \w+|`+comparative+`|the (?:speed|power|results|performance|\w+ of))|\b`+percent+` `+comparative+`\b|\b\d+x your\b`,
			`\b`+comparative+` (?:\w+ ){0,2}than `+rivals+`|\b(?:outperforms?|beats?|outlasts?|outsells?) `+rivals+`|\b(?:half|a fraction of) the (?:price|cost) of|\b(?:no ?one|nobody|nothing|no other \w+) (?:else )?(?:beats|comes close|can match)`,
			`\b(?:[a-z]{3,}er|more \w+) than (?:[\w-]+ ){0,3}(?:brands?|competitors?|rivals?|alternatives|big names)\b|\b(?:earns?|gets?|lasts?|saves?|delivers?|holds?) (?:double|triple|twice|`+multiple+`) (?:what|that of|the \w+ of)`,
			`\b(?:leaves?|blows?|puts?) `+rivals+`[\w ]{0,16} (?:in the dust|behind|away|out of the water|to shame)|^unlike (?:`+rivals+`[\w ]{0,20}|\w+), (?:we|our)\b`,
			`(?:他社|従来品?)(?:より|比|の\d)|\d+倍(?:速|の速|の効果|长|快)|比[^。，]{1,10}(?:快|便宜|高|强|好)\d+(?:倍|%)|远超同[行类]`)},
			pitch.Cue{Says: "compares with a named rival and gives no source", Unless: rx.New(`\bthan (?:\d|[$£€]|(?:an?|one|two|three|five|ten|ever|before|you|it|that|just|the (?:monthly|basic)|paying|monthly)\b)`), Pattern: pitch.One(`\b(?:faster|quicker|cheaper|safer|better|stronger|healthier|smarter|lasts longer|more (?:accurate|reliable|secure|effective|powerful|affordable|durable)) than \w+`)},
		),
	}
}

func unsourcedStatistic() rule.Rule {
	return rule.Rule{
		ID: "unsourced-statistic", Severity: rule.Medium, Title: "A statistic or proof with no source",
		Reason: "A figure with no sample, date or origin cannot be told from an invented one.",
		Remedy: "Give the source, sample and date beside the figure or in a footnote, or remove it.",
		Fires:  pitch.Examples("9 out of 10 dentists agree.", "Teams cut their costs by 43%.", "Clinically proven to work."),
		Quiet:  pitch.Examples("87% of buyers reorder.[^1]\n\n[^1]: Orders placed in 2025.", "Save 20% with annual billing.", "Made of 100% cotton."),
		Document: onUnsourced(
			pitch.Cue{Says: "is a statistic with no source", Unless: rx.New(`% (?:off|discount|deposit|commission|fee)|\b(?:sla|service credits?|donat\w+|annual(?:ly)? (?:billing|plan)|(?:pay|paid|billed|paying) (?:yearly|annually)|with (?:the )?code)\b|% of (?:the |your |each |every |all |our )?(?:profits?|proceeds|sales?|price|revenue|transaction|order|payment|fee|invoice|balance|retail (?:investor|cfd))`), Pattern: pitch.Any(
				`\b`+percent+` of (?:\w+ ){0,2}(?:\w+s|people|women|men)\b|\b(?:\d+|nine|eight|four) (?:out of|in) (?:\d+|ten|five) (?:\w+ )?(?:[a-z]+[^y\W]s|people|women|men) (?:\w+ )?[a-z]{3,}`,
				`\b(?:one|two|three|four|seven|nine) (?:in|out of) (?:every )?(?:three|four|five|ten) (?:\w+ )?(?:[a-z]+s|people|women|men|children)\b|^(?:\w+ )?(?:half|a third|two[- ]thirds|three[- ]quarters) of (?:all )?(?:small |\w+ )?(?:firms|businesses|companies|people|adults|customers|users|households|workers|teams)\b`,
				`\b`+percent+` (?:would|say|said|agreed?|report(?:ed)?|recommend|prefer(?:red)?|saw|felt|noticed)\b|\bup to `+percent+` savings|\b`+multiple+` (?:return|roi|growth)\b|\bmost (?:customers|users|clients|people|members) (?:see|save|notice|lose|earn) |\b(?:loses?|wastes?|costs? \w+) (?:over |up to )?[$£€][\d.,]+ ?(?:[mb]illion|trillion|bn)`,
				`\b(?:increas|boost|cut|reduc|improv|grow|grew|rais|lower|slash|lift|drop|shrink)\w* (?:[\w-]+ ){0,4}(?:(?:by )?(?:up to |over |an average of )?`+percent+`|in half)`,
				`\b`+percent+` (?:\w+ )?(?:increase|boost|reduction|improvement|growth|drop|lift|satisfaction|success|accura\w+|effective|uptime|retention|roi|return on investment)\b|\b(?:satisfaction|accuracy|retention|(?:success|pass|placement|open|conversion) rate)(?: rate| score)?(?: of| is|:)? `+percent,
				`\bsaves? (?:\w+ ){0,2}(?:an average of |up to |over )?\d+\+? hours|\bsaves? (?:an average of|on average) [$£€]\d|\b(?:users|customers|clients|teams|members|families) save (?:up to |over )?[$£€\d][\d,]*|\b(?:average|typical) (?:\w+ ){1,2}(?:saves?|earns?|gains?) |\b(?:double|triple)s? your (?:sales|revenue|leads|conversions?|productivity|traffic)|\b(?:kills|removes|eliminates|blocks) `+percent,
				`(?:満足度|リピート率|継続率|成功率|合格率|满意度|好评率|有效率|复购率)[^。\d]{0,4}\d+|(?:者|様|ユーザー)の\d+%|\d+%(?:の(?:方|人|お客様|ユーザー)|的(?:用户|客户|人)|削減|アップ|向上)|(?:提升|提高|降低)了?\d+(?:%|倍)`)},
			pitch.Cue{
				// A share that opens a sentence and is followed by a verb counts people.
				Says: "is a statistic with no source", Pattern: pitch.One(`^\W*(?:over |nearly |almost )?[1-9]\d(?:\.\d)?% (?:land|get|got|find|found|pass(?:ed)?|see|stay|come|renew|return|reorder|choose|switch|finish|complete|achieve|reach|feel|love|lose|are|were|have|had|go|never)\b`),
			},
			pitch.Cue{Says: "appeals to research that it does not name", Pattern: pitch.Any(
				`\b(?:clinically|scientifically|medically|lab)[- ](?:proven|tested|shown|validated)|\b(?:studies|research|science|tests|experts|doctors|scientists) (?:have |has )?(?:shows?|shown|proves?|proven|agree|confirms?|say)\b|\bbacked by science|\bproven to \w+`,
				`科学的に(?:証明|実証)|臨床試験済|临床(?:证明|验证)|研究表明|科学证明`)},
			pitch.Cue{Says: "claims popularity with no source or date", Pattern: pitch.One(`\b(?:trusted|loved) by (?:over |more than )?(?:\d[\d,.]*\d|\d ?m|millions|thousands)|\bmillions of (?:happy |satisfied )?(?:customers|users|people)|\brated [45](?:\.\d)?(?: ?/ ?5| out of| stars)`)},
		),
	}
}

func unsourcedGreenClaim() rule.Rule {
	return rule.Rule{
		ID: "unsourced-green-claim", Severity: rule.Medium, Title: "A broad environmental claim with no basis",
		Reason: "Readers take it to cover the product's whole life, and cannot check it without a measure or a certifier.",
		Remedy: "Name the specific benefit and who measured or certified it.",
		Fires:  pitch.Examples("Our trainers are carbon neutral.", "100% sustainable packaging."),
		Quiet:  pitch.Examples("The box is 80% recycled card.", "Carbon neutral, certified by Northfield Assurance."),
		Document: onUnsourced(pitch.Cue{
			Says: "is an environmental claim with no basis given", Unless: rx.New(`\b(?:certifi\w+|aim|goal|target|by 20\d\d)\b`),
			Pattern: pitch.One(`\b(?:carbon|climate)[- ](?:neutral|negative|positive)|\b(?:eco|environmentally|planet)[- ]friendly|\b(?:100%|completely|fully|totally) (?:sustainable|green)\b|\b(?:zero|no) (?:environmental impact|carbon footprint)`),
		}),
	}
}

func absolutePromise() rule.Rule {
	return rule.Rule{
		ID: "absolute-promise", Severity: rule.Medium, Title: "A promise with no exceptions",
		Reason: "One failure makes an absolute promise false, and the customer can hold the seller to it.",
		Remedy: "State the measured result or the service level, and what the customer gets if it is missed.",
		Fires:  pitch.Examples("Your files are 100% secure.", "Results guaranteed.", "絶対に痩せます。"),
		Quiet:  pitch.Examples("A 30-day money-back guarantee.", "No system is 100% secure.", "We never sell your data."),
		Document: pitch.OnCues(pitch.Cue{
			Says: "promises something that nobody can be sure of", Unless: rx.New(`\bor (?:your|get your) money back|\bor (?:a full refund|we(?:'ll| will)? refund)|\bno \w+(?: \w+)? (?:is|can)\b`),
			Pattern: pitch.Any(
				`\b(?:100 ?%|completely|totally|absolutely|perfectly) (?:safe|secure|effective|accurate|reliable|guaranteed|uptime|success|foolproof|protected)|\b(?:unhackable|hack-?proof|unbreakable|impossible to (?:hack|breach)|can(?:not|'t| never) be (?:hacked|lost|stolen|breached))`,
				`\bguaranteed? (?:\w+ )?(?:results?|success|weight loss|approval|acceptance|rankings?|job|to (?:work|lose|pass|double|rank|get|make|boost|win))|\b(?:results?|success|approval|job) (?:is |are )?guaranteed|\bwe (?:guarantee|promise) (?:(?:that )?you(?:'ll| will)|(?:[\w-]+ ){0,2}(?:results|rankings?|success|job|growth|sales|leads|approval))|(?:,| -|—|–) ?guaranteed\W*$|\b(?:job|results?|success|income|profits?)\b[^.]{0,40}, (?:we promise|that's a promise)`,
				`\bnever (?:fails?|crash(?:es)?|goes down|go down|breaks?|makes? (?:a )?mistakes?)\b|\bnever (?:lose|miss|get|be|have|worry|suffer) (?:\w+ ){1,4}again\b|\byou(?:'ll| will) never (?:lose|miss|have|need|get)|\b(?:zero|no) (?:side[- ]effects|downtime,? ever)|\bzero (?:downtime|errors|bugs)|\bworks (?:for everyone|every (?:single )?time)|\balways works`,
				`\b(?:erases?|removes?|clears?|banish(?:es)?|eliminates?|regrows?) (?:your |all )?(?:wrinkles|acne|cellulite|scars|pain|hair|fat) (?:overnight|instantly|for ?ever|for good|permanently|in (?:just )?\w+ (?:minutes|hours|days))`,
				`絶対に?(?:痩せ|安全|成功|合格|治)|必ず(?:痩せ|成功|合格|効果|治)|100%(?:安全|効果|有效|成功)|副作用(?:は|が)?(?:一切)?(?:なし|ありません)|绝对(?:安全|有效)|永不(?:反弹|宕机)|保证(?:有效|见效|通过)|无任何副作用|包过`),
		}),
	}
}
