package marketing

import (
	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	count     = `\d[\d,.]*k?\+?`
	fewOrSome = `(?:` + count + `|one|two|three|four|five|six|seven|eight|nine|ten|a few|few|a handful(?: of)?|a couple(?: of)?)`
	offer     = `(?:sales?|offers?|deals?|discounts?|promo(?:tion)?s?|prices?|pricing|coupons?|codes?|savings|specials?|event|bonus|cart|doors|window|enrol?lment|registration|applications|bookings|entries|sign-?ups)`
	stockUnit = `(?:items?|units?|pieces?|pcs|pairs?|products?|spots?|seats?|places?|spaces?|slots?|rooms?|tickets?|copies|licen[cs]es|boxes|bottles|sets?|kits?|stocks?|memberships?)(?:\(s\))?`
	shoppers  = `(?:people|persons?|others?|customers?|users?|shoppers?|visitors?|buyers?|guests?|travell?ers?|members?)`
	bought    = `(?:bought|purchased|ordered|booked|signed up|subscribed|claimed|joined|enrolled|registered|upgraded)`
)

// statedDate is a closing date that a reader can hold the seller to.
var statedDate = rx.New(`\b\d{1,2}(?:st|nd|rd|th)? (?:of )?` + month + `\b|\b` + month + `\.? \d{1,2}(?:st|nd|rd|th)?\b|\d{4}-\d\d-\d\d|\d月\d+日`)

const month = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`

func urgency() rule.Rule {
	return rule.Rule{
		ID: "urgency-pressure", Severity: rule.Medium, Title: "A deadline that hurries the reader",
		Reason: "Countdowns and undated deadlines push people to buy before they compare, and mislead when the offer carries on.",
		Remedy: "State the real closing date, or remove the deadline.",
		Fires:  pitch.Examples("Be quick: this offer ends at midnight.", "Your basket is held for 09:30 minutes.", "今だけ半額、お急ぎください。"),
		Quiet:  pitch.Examples("The spring price ends on 31 March 2026.", "There is no need to hurry.", "Support is open from 09:00 to 17:30."),
		Document: pitch.OnCues(
			pitch.Cue{Says: "hurries the reader with no closing date", Unless: statedDate, Pattern: pitch.Any(
				`\blimited[- ](?:time|period)\b|\blimited (?:offer|deal|sale)|\bfor a (?:very )?short time only|\bflash (?:sale|deal)`,
				`\b`+offer+`\b[^.]{0,24}\b(?:ends?|ending|expires?|expiring|closes?|closing|disappears?|vanish(?:es)?|go(?:es)? up|rises?|increases?|doubles?) (?:very )?(?:in\b|soon|today|tonight|tomorrow|at midnight|midnight|this week|(?:on |this )?[a-z]+day\b)`,
				`\b(?:ends?|ending|expires?) (?:soon|tonight|today|(?:at )?midnight|in ?:|in$)|(?:^|[^a-z ] ?)(?:ends?|expires?) in\b|\bmust end\b|\b(?:valid|available|good|only) for the next \d+ (?:hours|minutes)|\b(?:order|buy|join|sign up|enrol+) (?:before|by) (?:midnight|tonight)|\b`+offer+` (?:won'?t|will not) (?:last|be (?:around|here|back))`,
				`\b(?:today|tonight|this week(?:end)?|\d+ (?:hours?|hrs?|days?)|one day) only\b|\b(?:last|final) (?:chance|call|hours|day to)\b|\bsale extended|\bone[- ]time[- ](?:only )?(?:offer|deal)`,
				`^\W*(?:only |just |there (?:are|is) only )\w+ (?:hours?|minutes?|days?) (?:left|remain\w*|to go)|\b(?:hours?|minutes?|days?) left to (?:save|buy|order|claim|shop|get)|\btime (?:left|remaining) ?:`,
				`期間限定|本日限り|今だけ|今日だけ|今夜まで|まもなく終了|タイムセール|ラストチャンス|限时|仅限今[天日]|最后(?:一天|机会|\d+小时)|即将(?:结束|涨价)|今晚截止`)},
			pitch.Cue{Says: "tells the reader to decide at once", Unless: rx.New(`\bin a hurry`), Pattern: pitch.Any(
				`\bhurry\b|\bact (?:now|fast|quickly)\b|^be quick\b|\bget in quick|\bdon'?t (?:miss (?:out|this|your|the chance)|delay)|\bnow or never|\btime(?:'s| is) running out|\bclock is ticking`,
				`\bbefore (?:it'?s|it is|they'?re|they are) (?:too late|(?:all )?gone)|\bbefore (?:the )?(?:prices?|timer) (?:go|goes|rises?|doubles?|runs)|\bnever see this (?:offer|price|deal) again`,
				`お急ぎ(?:ください|下さい)|お見逃しなく|抓紧|赶紧|手慢无|错过(?:再等|不再|就没)|马上抢`)},
			pitch.Cue{Says: "puts the reader on a timer", Unless: rx.New(`\bfor (?:same|next)[- ]day|\bto (?:ship|dispatch)\b`), Pattern: pitch.Any(
				`\b(?:cart|basket|bag|order|items?|discount|offer|price|seats?|spot)\b[^.]{0,24}\b(?:reserved|held|saved|expires?|pending)\b[^.]{0,20}(?:\d ?: ?\d|\d+ ?min)|\b(?:cart|order|items?) (?:is |are )?reserved for`,
				`\b(?:order|buy|purchase|check ?out|claim)\b[^.]{0,20}\b(?:in|within)(?: the next)? \d+ ?: ?\d\d|\b(?:order|buy|purchase|check ?out|call|claim|sign up)\b[^.]{0,20}\bthe next \d+ (?:min|hour)`,
				`\d ?(?:hours?|hrs?|h)[ :.,]*\d[\d ]*(?:minutes?|mins?|m)[ :.,]*\d[\d ]*(?:seconds?|secs?|s)\b|\d ?(?:days?|d)[ :.,]*\d[\d ]*(?:hours?|hrs?|h)[ :.,]*\d[\d ]*(?:min|m\b)`,
				`\d ?days?[ :,]*\d\d? ?: ?\d\d|\d ?: ?\d\d ?(?:left|remaining)|\b(?:days?|hours?|hrs)[ :\d]*(?:minutes|mins?)[ :\d]*(?:seconds|secs?)\b`,
				`\byou (?:only )?have (?:only |just )?\w+ (?:minutes|hours) to (?:claim|buy|decide|order|accept|lock)`,
				`終了まで(?:あと|残り)|残り\d+(?:時間|分)|倒计时|距离?结束`)},
			pitch.Cue{
				Says: "reads as a countdown", Severity: rule.Low, Unless: rx.New(`\d{4}[-/]|[-/]\d{4}|\b(?:am|pm|utc|gmt|at|from|duration|length)\b`),
				Pattern: pitch.One(`^[^:]{0,40}\b\d\d? ?: ?[0-5]\d ?: ?[0-5]\d(?: ?: ?\d\d)?\W*$|^\d+ ?(?:minutes?|mins?|m)[ :]*\d+ ?(?:seconds?|secs?|s)$`),
			},
			pitch.Cue{Says: "sets a time limit", Severity: rule.Low, Notice: true, Unless: statedDate, Pattern: pitch.Any(
				`\b`+offer+`\b.{0,40}\b(?:ends?|ending|expir\w+|valid for|good for|available for)\b|\b(?:order|buy) (?:with)?in \d|\btime (?:left|remaining)\b`,
				`\d ?(?:days?|hours?|hrs?|minutes?|mins?|seconds?|secs?) (?:left|remaining|to go)\b|\b(?:off|free|save|sale|deal|discount)\b.{0,60}\d\d ?: ?\d\d\W*$|\bwhile (?:it lasts|they last|you (?:still )?can)`)},
		),
	}
}

func scarcity() rule.Rule {
	return rule.Rule{
		ID: "scarcity-pressure", Severity: rule.Medium, Title: "A warning that stock is running out",
		Reason: "Low-stock and high-demand messages create a fear of missing out, and mislead unless they come from live stock.",
		Remedy: "Remove the message, or show it only from live stock figures.",
		Fires:  pitch.Examples("Just 4 seats remaining.", "This colour is selling out fast.", "库存有限，仅剩3件。"),
		Quiet:  pitch.Examples("Only the left earbud has a microphone.", "Each class has 12 places.", "Sold out"),
		Document: pitch.OnCues(
			pitch.Cue{Says: "warns that little is left", Unless: rx.New(`\b(?:days?|hours?|minutes?) (?:left|remain)|\bavailable (?:in|on|for|to|with)\b|\bleft[- ](?:hand|side|click)`), Pattern: pitch.Any(
				`\b(?:only|just|less than|fewer than|last)(?: have| has)?:? ?`+fewOrSome+` ?(?:[a-z()-]+ ){0,2}(?:left|remain(?:s|ing)?|available|in stock)\b`,
				`(?:^|[^\w.$£€])(?:\d{1,3}|one|two|three|few)[%)]? ?(?:more |`+stockUnit+` )?(?:left|remaining)(?:\W*$| in\b| at\b|[,!)]| -)|\bonly left\b|\bonly \d+ (?:more )?`+stockUnit+`\W*$`,
				`(?:^\W*|[:!] )last (?:one|(?:few |\d+ )?`+stockUnit+`)\W*$|\blast (?:\w+ ){1,2}(?:left|available|in stock|remaining)\b|\d+% (?:\w+ )?(?:claimed|sold)\b`,
				`\bonly (?:have )?(?:room|space) for `+fewOrSome+` more\b`,
				`残り(?:わずか|僅か|あと)|残り\d+(?:点|個|名|席|枠|室|台)|在庫(?:わずか|僅少)|先着\d+|[仅只]剩|最后\d+[件个名]`)},
			pitch.Cue{Says: "suggests a shortage with no figure", Unless: rx.New(`\balerts? (?:you|when)|\b(?:alerts|notifications|reports|warnings)\b|\bwhen (?:you|stock|an? )|\b(?:scales?|handles?|during)\b`), Pattern: pitch.Any(
				`\b(?:low (?:in |on )?(?:stock|inventory)|(?:stock|inventory) (?:is )?(?:running )?(?:low|out\b)|limited (?:stock|quantit(?:y|ies)|availability|suppl(?:y|ies)|inventory|spots|seats|places|spaces)|remaining stock)`,
				`\b(?:stocks?|quantities|supplies|spots|seats|places|spaces) (?:is |are )?(?:strictly |very )?limited(?:\W*$|,)|\bwhile (?:stocks?|supplies|quantities) lasts?`,
				`\b(?:sell(?:s|ing)?(?: out)?|going|filling(?: up)?) (?:very )?(?:fast|quick(?:ly)?)\b|\b(?:almost|nearly) (?:sold[- ]out|out of stock)|(?:^\W*|\b(?:`+stockUnit+` (?:is|are)|it's|they're) )(?:almost|nearly) gone|\bsell[- ]?out risk|\b(?:will|likely to|about to) sell out`,
				`\b(?:in|to) (?:very |extremely )?high[- ]demand|^\W*high[- ]demand\W*$|\b(?:once|when) (?:it|they|these|those)(?:'?s|'?re| is| are) gone|\b`+stockUnit+` (?:is|are) (?:disappearing|vanishing|running out|being snapped up)|\b(?:these|this|they|stocks?) won'?t last long|\bflying off the shelves`,
				`数量限定|売り切れ(?:間近|必至)|(?:なくなり|無くなり)次第終了|(?:库存|名额|数量)(?:有限|紧张|告急)|即将售罄|售完即止|先到先得`)},
			pitch.Cue{Says: "shows a small stock count", Severity: rule.Low, Pattern: pitch.One(`\b\d\d? (?:` + stockUnit + ` )?in stock\b|^\W*\d\d? ` + stockUnit + ` available\W*$`)},
			pitch.Cue{Says: "hints at a shortage", Severity: rule.Low, Notice: true, Pattern: pitch.Any(
				`\b(?:only|just|few|last|low|limited)\b.{0,30}\b(?:left(?:\W*$|[,!]| in\b| at\b)|stock\b|remaining\b)|\b(?:stock|quantity|qty|availability|left|remaining|available) ?[:(] ?(?:only )?\d\d?\b`,
				`\d ?(?:\S+ ){0,2}(?:left|remaining)\W*$|^\W*\d\d? available\W*$|\b(?:selling out|sell(?:s|ing)? fast|fast[- ](?:selling|mover)|running (?:out|low)|in demand|rare find)\b`)},
		),
	}
}

func activityMessage() rule.Rule {
	return rule.Rule{
		ID: "activity-pressure", Severity: rule.Medium, Title: "A message about what other shoppers are doing",
		Reason: "Notices of others viewing or buying press the reader to follow, and the reader cannot tell whether they are real.",
		Remedy: "Remove the notice, or drive it from real events and say what period it covers.",
		Fires:  pitch.Examples("17 shoppers are looking at this sofa.", "Priya from Leeds just bought a kettle.", "現在12人がこの商品を見ています。"),
		Quiet:  pitch.Examples("We surveyed 400 customers in May.", "Ana in Lisbon designed the pattern."),
		Document: pitch.OnCues(
			pitch.Cue{Says: "presses the reader with other people's activity", Unless: rx.New(`\b(?:survey|study|data|source|since \d{4}|in \d{4})\b`), Pattern: pitch.Any(
				count+` (?:other |more )?`+shoppers+` (?:(?:are|is|have|has|currently|already|recently|just|also|now) )*(?:viewing|viewed|looking (?:at|right|now)|looked|watching|eye?ing|considering|seeing|browsing|checking|added|bought|purchased|ordered|booked|interested|want this|(?:have|has) (?:this|it))\b`,
				count+` (?:`+shoppers+` |`+stockUnit+` )?(?:(?:have|has|were) )?(?:sold|views?|viewed|orders?|added|`+bought+`)\b[^.]{0,24}(?:\b(?:in|within) (?:the )?(?:last|past) |\btoday|\bthis (?:week|hour|morning)|\brecently)`,
				`^\W*`+count+` (?:`+stockUnit+` |times )?(?:already |recently )?(?:sold|bought|purchased|claimed|viewing|watching|watchers)\b|\d (?:have|has) (?:it|this) in\b|\d added to (?:bag|cart|basket)`,
				`^\W*`+count+` (?:other )?(?:[a-z]+s|people) (?:[a-z]+ ){0,4}?(?:[a-z]+ed|[a-z]+ing|bought|got|took)\b[^.]{0,30}\b(?:today|right now|this (?:morning|hour)|in the (?:last|past) (?:\w+ )?(?:hours?|minutes))\W*$`,
				`\bin \d+ (?:other )?(?:people's )?(?:carts|baskets|bags)|\b(?:viewed|purchased|bought|booked|sold|ordered) `+count+` times|\blast (?:booked|purchased|sold|ordered):? \w+ \w+ ago`,
				`\d+[人名]が[^。]{0,14}(?:見ています|閲覧|検討中|カートに|購入しました)|さんが[^。]{0,20}購入しました|\d+人(?:正在|刚刚|已)(?:浏览|查看|看|抢|购买|下单)|刚刚(?:购买|下单)`)},
			pitch.Cue{Says: "is a notice of someone else's purchase", Unless: rx.New(`^(?:if|when|i|we|you|once|after|whenever)\b|\b(?:customers|people) who\b|\bin \d{4}\b`), Pattern: pitch.Any(
				`^\W*(?:someone|somebody|a customer|a shopper)\b.{0,60}?\b(?:`+bought+`|added)`,
				`^\W*(?:\S+ ){0,3}(?:in|from) [^,]{2,40}, ?\S+(?: \S+){0,4} `+bought,
				`^\W*(?:\S+ ){0,3}(?:in|from) (?:\S+ ){1,5}(?:just|recently) `+bought+`|^\W*(?:\S+ ){1,2}(?:in|from) (?:\S+ ){1,3}(?:bought|purchased)(?: an?\b|:|$)`,
				`\b`+bought+`.{0,120}(?:minutes?|mins?|hours?|seconds?) ago\W*$`)},
			pitch.Cue{Says: "reports other people's activity", Severity: rule.Low, Notice: true, Unless: rx.New(`\b(?:survey|study|source|i|my|since|charge|fee)\b`), Pattern: pitch.Any(
				`\d\+? (?:\w+ ){0,3}(?:viewing|viewed|views|watching|looking|bought|purchased|purchases|sold|added|claimed|ordered)\b|\d\+? `+shoppers+` .{0,30}\b(?:this (?:item|product|page|deal)|right now|today|online|carts?|baskets?)\b`,
				`\b(?:viewed|bought|purchased|sold|added|claimed)\b.{0,24}\d+ (?:times|`+shoppers+`)|\bother (?:\S+ )?(?:carts|baskets|bags)\b|^\W*(?:sold|views|viewers):? \d`,
				`\b(?:someone|somebody) (?:in |from |just |recently |has (?:just |already )?(?:this\b|`+bought+`)|`+bought+`)|\b(?:just|recently) (?:bought|purchased|ordered)\b|\b(?:in|from) [a-z .'-]+, (?:united states|united kingdom|usa|canada|australia)\W*$`)},
		),
	}
}
