package marketing

import (
	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	decline = `\bno[,.!]? (?:thanks|thank you)\W* `
	perk    = `(?:sav(?:e|ing|ings)|discounts?|deals?|coupons?|offers?|free|money|win(?:ning)?|lucky|fun|gifts?|bargains?|prizes?|protect\w*|\d+% off)`
)

func confirmShaming() rule.Rule {
	return rule.Rule{
		ID: "confirm-shaming", Severity: rule.Medium, Title: "A refusal worded to shame",
		Reason:   "Making people belittle themselves to say no steers the choice by guilt.",
		Remedy:   `Word the refusal neutrally: "No thanks".`,
		Fires:    pitch.Examples("No thanks, I enjoy wasting my evenings.", "I'd rather pay full price", "いいえ、お得な情報はいりません"),
		Quiet:    pitch.Examples("No thanks", "No, I already have an account.", "Not now"),
		Document: pitch.OnPage(checkRefusals),
	}
}

var (
	bareRefusal = pitch.One(`^\W*no[,.!]? (?:thanks|thank you)\W*$`)
	shaming     = pitch.Cue{
		Says: "makes the reader feel foolish for declining", AnyVoice: true,
		Unless: rx.New(`\balready (?:have|a|subscribed)|\b(?:later|just browsing|as a guest)\b|\bi(?:'m| am) (?:good|fine|ok)\W*$`),
		Pattern: pitch.Any(
			decline+`(?:i|i'?(?:d|ll|m)|my)\b.{3,60}|`+decline+perk+`.{3,50}|^\W*(?:no|nope|nah)\W* i(?:'d|'ll (?:pay|pass|stay|skip|keep)|'m| (?:will|would|like|love|prefer|hate|enjoy|want|don'?t (?:want|like|need|care)|do not (?:want|like)))\b.{3,60}`,
			`^\W*(?:no\W+)?i(?: do not| don'?t) (?:want|like|need|feel|care|love|mind)\b(?: \S+){0,4} (?:`+perk+`|missing out)(?: \S+){0,3}$`,
			`^\W*(?:no )?i(?:'?d| would|'?ll| will)? (?:rather|prefer|like|love|enjoy|hate|pay|shop|pass)\b.{0,24}(?:full price|pay(?:ing)? more|not (?:to )?`+perk+`|without (?:a |the )?`+perk+`|miss(?:ing)? out)|^\W*i (?:hate|dislike) `+perk,
			`^\W*i(?:'d| would)? (?:rather|prefer to) (?:stay|remain|keep|be|lose|waste|fail|struggle)\b(?: \S+){0,5}$|^\W*(?:no|nope|nah)\W+(?:\w+ ){1,3}(?:isn't|aren't|is not) for me`,
			`いいえ[、,][^。]{0,20}(?:いりません|興味(?:が|は)?ありません|損|定価|たくありません)|不[了用要]?[，,][^。]{0,8}(?:原价|不想省|不需要优惠|不喜欢)|残忍拒绝|忍痛(?:放弃|离开)`),
	}
)

func checkRefusals(r pitch.Review) {
	r.Scan(shaming)
	// A full stop after "No thanks" puts the shaming words in a sentence of their own.
	for refusal := range r.Candidates(bareRefusal) {
		if refusal.Index+1 == len(r.Statements) {
			break
		}
		if s := r.Statements[refusal.Index+1]; s.Block == refusal.Block && bareRefusal.Match(refusal.Lower) && !shaming.Unless.Match(s.Lower) {
			r.Flag(pitch.Span{Statement: s, End: len(s.Text)}, shaming)
		}
	}
}

func pressuredSelling() rule.Rule {
	return rule.Rule{
		ID: "pressured-selling", Severity: rule.Low, Title: "A push to buy more",
		Reason: "Extras pressed on someone who has already chosen raise the bill without serving the choice.",
		Remedy: "Offer extras once, neutrally, with their price and nothing preselected.",
		Fires:  pitch.Examples("Before you check out, add a case.", "Buy more, save more."),
		Quiet:  pitch.Examples("Cases are sold separately for £12.", "Check the size before you order."),
		Document: pitch.OnCues(
			pitch.Cue{Says: "plays on fear of being left behind", Severity: rule.Medium, Pattern: pitch.Any(
				`\byou(?:'ll| will) regret|\b(?:don'?t (?:get|be)|you(?:'ll| will) be) left behind|\byou(?:'re| are) missing out|\byou(?:'d| would) be (?:crazy|mad|a fool)|\bonly a fool`,
				`\bdon'?t be the (?:last|only) one|\bevery(?:one|body)(?: else)? is (?:already )?(?:switching|buying|joining|talking about)|\b(?:all )?your (?:neighbou?rs|competitors|friends|peers|rivals) (?:have|are) already`,
				`買わないと損|後悔します|不买就亏|不买后悔`)},
			pitch.Cue{Says: "presses the reader to spend more", Pattern: pitch.Any(
				`\bbefore you (?:check ?out|go|leave)\W*(?:,|$)|\bcan we tempt you|\bwait!|\bbuy more,? (?:and |& )?save more|\b(?:bundle|subscribe) (?:and|&) save`,
				`\b(?:customers|people|others|shoppers)(?: who bought this(?: item)?)? also (?:bought|purchased)|\bfrequently bought together|\bdon'?t forget (?:the|your|to add)\b`,
				`\bwould you like to (?:add|buy|purchase|upgrade|protect)|\b(?:add|purchase) (?:an? )?(?:extended |\w+ )?(?:protection plan|warranty)|\bprotect your (?:purchase|order|item)|\bupgrade (?:my|your) order`)},
			pitch.Cue{Says: "dangles an extra", Severity: rule.Low, Notice: true, Pattern: pitch.Any(
				`\bwhy not (?:add|upgrade|treat)|^\W*add(?:[- ]on\b| to your (?:gift|order|purchase))|\badd\b.{0,40}\bfor (?:just|only)\b|\bcomplete your (?:order|purchase|look|set) with|\b(?:treat|grab) yourself|^\W*protect your \w+!`,
				`\byou(?:'ve| have)? (?:qualif(?:y|ied) (?:for|to)|unlocked|been selected)|\bentitles you to|\b(?:other|more) (?:items|products) on (?:special )?offer|\bspecial (?:offer|deal) (?:just )?for you|\b(?:off|free) your (?:2nd|second)|\bspend [$£€][\d.]+ more|[$£€][\d.]+ away from`)},
		),
	}
}

func obstruction() rule.Rule {
	return rule.Rule{
		ID: "hard-to-cancel", Severity: rule.Medium, Title: "Leaving is harder than joining",
		Reason: "A subscription that starts with a click and ends only by a call or a letter keeps people paying against their wishes.",
		Remedy: "Let people cancel the way they signed up, and say so.",
		Fires:  pitch.Examples("To cancel, call our retention team on weekdays.", "解約はお電話でのみ承ります。"),
		Quiet:  pitch.Examples("Cancel online at any time, or call us.", "Call us to book a demo."),
		Document: pitch.OnCues(pitch.Cue{
			Says:   "makes the customer get in touch in order to leave",
			Unless: rx.New(`\b(?:cancel\w*(?: \w+){0,4} online|one click|in the app|(?:from|in) (?:your )?(?:account|settings|dashboard)|appointment|booking|reservation|cancel (?:an|your|the) order)\b|\b(?:no|without|never)(?: \w+){0,3} (?:call|phon|contact)`),
			Pattern: pitch.Any(
				`\b(?:cancel\w*|unsubscrib\w+|opt[- ]out)\b.{0,120}?\b(?:call(?:ing)?|phon(?:e|ing)|telephon\w+|contact(?:ing)?|writ(?:e|ing)|written|letter|by (?:post|mail)|in person|speak(?:ing)? (?:to|with))\b`,
				`\b(?:call(?:ing)?|phone|contact(?:ing)?|write to)\b.{0,90}\b(?:to|and) cancel\b`,
				`(?:解約|退会)[^。]{0,16}(?:電話|書面|郵送)|(?:取消|退订)[^。]{0,12}(?:致电|拨打|联系客服|书面)`),
		}),
	}
}

func sneaking() rule.Rule {
	return rule.Rule{
		ID: "sneaked-charge", Severity: rule.Medium, Title: "A charge the reader did not choose",
		Reason: "Items, fees and renewals that arrive by default are paid by people who never noticed them.",
		Remedy: "Put the whole price up front, and make every extra something the reader opts into.",
		Fires:  pitch.Examples("Parcel cover has been automatically added to your basket.", "A booking fee is added at checkout."),
		Quiet:  pitch.Examples("Your discount is automatically added to your basket.", "There is no booking fee."),
		Document: pitch.OnCues(
			pitch.Cue{Says: "adds a cost that the reader did not pick", Unless: rx.New(`\b(?:discount|coupon|free|voucher)\b`), Pattern: pitch.Any(
				`\b(?:automatically|we'?ve|we have) added\b.{0,40}\b(?:cart|basket|bag|order)|\badded (?:to your (?:cart|basket|bag|order) )?(?:automatically|by default)\b.{0,30}(?:[$£€]|cart|basket|order)|\bpre-?(?:ticked|checked)\b`,
				`\b(?:service|handling|processing|convenience|booking|admin) (?:fee|charge)s?\b.{0,30}\b(?:at checkout|last step|final step)|\byou(?:'ll| will) (?:also )?be (?:automatically )?enrolled`,
				`自動的にカートに追加|自動的に定期|默认勾选|自动加入购物车`)},
			pitch.Cue{Says: "keeps charging unless the reader acts", Severity: rule.Low, Pattern: pitch.Any(
				`\b(?:subscription|membership)\b.{0,40}\b(?:auto(?:matically)?[- ]?renew\w*|renew\w* automatically)|\bautomatic renewal\b`,
				`\b(?:charged|billed)\b.{0,60}\b(?:unless|until) you cancel|\b(?:unless|until) you cancel\b.{0,60}\b(?:charged|billed)|(?:service|handling)(?: fee| charge)?:? ?[$£€]`)},
		),
	}
}

func forcedAction() rule.Rule {
	return rule.Rule{
		ID: "forced-action", Severity: rule.Medium, Title: "Consent or sharing as the price of entry",
		Reason: "Consent bundled with something else is not freely given.",
		Remedy: "Ask separately, and let the reader carry on without agreeing.",
		Fires:  pitch.Examples("You must invite three friends to see your results.", "I agree to receive marketing emails and accept the terms of use."),
		Quiet:  pitch.Examples("Tick here if you would like our newsletter.", "Invite your team when you are ready."),
		Document: pitch.OnCues(pitch.Cue{Says: "takes a consent or a favour that the reader did not offer", Pattern: pitch.Any(
			`\bmust (?:subscribe|share|invite|follow|agree to receive|sign up for (?:our|the) newsletter)\b.{0,50}\bto (?:see|view|continue|unlock|get|access|download|check ?out)`,
			`\b(?:agree|like|consent) to (?:receive|join)\b.{0,60}\b(?:and|&) (?:i )?(?:agree to|accept)\b.{0,40}\b(?:terms|privacy)|\bby (?:continuing|placing|purchasing|creating an account)\b.{0,50}\bagree to receive (?:marketing|promotional)`,
			`\b(?:un(?:check|tick)|(?:check|tick) (?:this|the|here))\b.{0,30}\b(?:not to|do not|don't) (?:\w+ ){0,2}receive|\bif you do not want\b.{0,80}\b(?:email|write|call)\b`,
			`(?:シェア|フォロー)しないと|必须(?:分享|关注|邀请)`)}),
	}
}
