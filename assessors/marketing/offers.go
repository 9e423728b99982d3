package marketing

import (
	"fmt"
	"math"
	"slices"

	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func discountOff() rule.Rule {
	return rule.Rule{
		ID: "discount-miscalculated", Severity: rule.High, Title: "A discount that does not add up",
		Reason:   "A saving that the two prices do not give is a false price claim.",
		Remedy:   "Correct the saving or the prices.",
		Fires:    pitch.Examples("Was £80, now £60. Save 50%!", "$10 a month, or $108 a year (save 25%).", "Down from $90 to $70: you save $30."),
		Quiet:    pitch.Examples("Was £80, now £60. Save 25%!", "$12 a month, or $120 a year (save 17%).", "20% off orders over $50, and $5 delivery."),
		Document: pitch.OnPage(checkDiscounts),
	}
}

// checkDiscounts reads the figures of each paragraph that states a saving.
func checkDiscounts(r pitch.Review) {
	var reader figureReader
	var figures []figure
	end := 0
	for i, possible := range r.Marks(halfPrice, savingBefore, savingAfter) {
		if !possible || i < end {
			continue
		}
		s := r.Statements[i]
		if figures = reader.appendSums(figures[:0], s); !slices.ContainsFunc(figures, isSaving) {
			continue
		}
		for end = i; end > 0 && r.Statements[end-1].Block == s.Block; {
			end--
		}
		for figures = figures[:0]; end < len(r.Statements) && r.Statements[end].Block == s.Block; end++ {
			figures = reader.appendSums(figures, r.Statements[end])
		}
		checkDiscount(r, figures)
	}
}

// appendSums adds a statement's sums of money and percentages.
func (r *figureReader) appendSums(figures []figure, s *pitch.Statement) []figure {
	for f := range r.of(s) {
		if f.Kind == quantity.Money || f.Kind == quantity.Percent {
			figures = append(figures, f)
		}
	}
	if m := halfPrice.Pattern().Index(s.Lower); m != nil {
		figures = append(figures, figure{pitch.Span{Statement: s, Start: m[0], End: m[0] + len("half")}, quantity.Quantity{Kind: quantity.Percent, Value: 50}})
	}
	return figures
}

func isSaving(f figure) bool { return savingAfter.Match(f.After()) || savingBefore.Match(f.Before()) }

var (
	halfPrice    = pitch.One(`\bhalf[- ](?:price|off)\b`)
	savingBefore = pitch.One(`\b(?:sav(?:e|es|ing|ings)(?: you| of)?|discount of):? $|(?:立省|节省)$`)
	savingAfter  = pitch.One(`^[ -]?(?:off\b|price\b|discount|saving|オフ|引き|割引)`)
	formerBefore = rx.New(`(?:\b(?:was|were|normally|usually|regularly|originally|(?:regular|list|original) price|rrp|msrp|instead of|(?:down|reduced) from):? |~~|(?:通常価格|通常|定価|原价)[:：]? ?)$`)
	billedYearly = rx.New(`^[^.,;]{0,30}\b(?:billed|paid|pay) (?:annually|yearly)`)
)

// checkDiscount checks a paragraph that gives exactly two prices and a saving.
func checkDiscount(r pitch.Review, figures []figure) {
	var prices, savings []figure
	for _, f := range figures {
		switch {
		case isSaving(f):
			savings = append(savings, f)
		case f.Kind == quantity.Money:
			prices = append(prices, f)
		}
	}
	if len(prices) != 2 || prices[0].Unit != prices[1].Unit {
		return
	}
	full, paid, paired := beforeAndAfter(prices[0], prices[1])
	if !paired || full == 0 {
		return
	}
	for _, claimed := range savings {
		actual, unit := full-paid, ""
		if claimed.Kind == quantity.Percent {
			actual, unit = 100*actual/full, "%"
		}
		// Sellers round a saving down, or up by a point; a yearly saving may be twelve monthly ones.
		fair := claimed.Value <= actual+1 && claimed.Value >= actual*0.8 || unit == "" && math.Abs(claimed.Value-12*actual) <= 1
		if !fair && claimed.Bound == quantity.Exact {
			r.Report(claimed.Span, "", fmt.Sprintf("The saving is given as %s, but %s and %s make it %g%s.",
				claimed.Quoted(), prices[0].Quoted(), prices[1].Quoted(), math.Round(actual*100)/100, unit))
		}
	}
}

// beforeAndAfter returns the full and the reduced price over the same period.
func beforeAndAfter(a, b figure) (full, paid float64, paired bool) {
	for _, pair := range [][2]figure{{a, b}, {b, a}} {
		first, second := pair[0], pair[1]
		switch {
		case monthly.Match(first.After()) && yearly.Match(second.After()):
			return 12 * first.Value, second.Value, true
		case formerBefore.Match(first.Before()) && !yearly.Match(first.After()), monthly.Match(first.After()) && billedYearly.Match(second.After()) && first.Value > second.Value:
			return first.Value, second.Value, true
		}
	}
	return 0, 0, false
}

// A conflict is a promise and the wording that takes it back.
type conflict struct {
	promise, catch pitch.Cue
	// excuse, when set and anywhere on the page, lets both be true.
	excuse *pitch.Wordings
	// sameSentence limits the catch to the words that follow the promise in its sentence.
	sameSentence bool
}

func onConflicts(conflicts ...conflict) func(*rule.Pass) {
	return pitch.OnPage(func(r pitch.Review) {
		for _, c := range conflicts {
			promises := r.Find(c.promise)
			if len(promises) == 0 || c.excuse != nil && r.Says(c.excuse) {
				continue
			}
			catches := r.Find(c.catch)
			if c.sameSentence {
				reportAdjacent(r, promises, catches)
				continue
			}
			for _, promise := range promises {
				apart := func(s pitch.Span) bool {
					return s.Statement != promise.Statement || s.Start >= promise.End || s.End <= promise.Start
				}
				if i := slices.IndexFunc(catches, apart); i >= 0 && r.Open(promise) {
					r.Report(promise, "", fmt.Sprintf("%s is contradicted by %s.", promise.Quoted(), catches[i].Quoted()))
				}
			}
		}
	})
}

func inTurn(first, second func(*rule.Pass)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		first(p)
		second(p)
	}
}

// reportAdjacent reports each promise that a catch follows in the same sentence.
func reportAdjacent(r pitch.Review, promises, catches []pitch.Span) {
	last := map[*pitch.Statement]pitch.Span{}
	for _, catch := range catches {
		last[catch.Statement] = catch
	}
	for _, promise := range promises {
		if catch, found := last[promise.Statement]; found && catch.Start >= promise.End {
			r.Report(promise, "", fmt.Sprintf("%s is contradicted by %s.", promise.Quoted(), catch.Quoted()))
		}
	}
}

// freeOnTerms marks a "free" that is limited in plain sight, or is about something other than what is priced.
var freeOnTerms = rx.New(`\b(?:then|after|over|above|otherwise|or|upgrade|plan|tier|worth|normally|usually)\b|\bfree (?:shipping|delivery|returns|cancellation|from|of [^c]|range|to [^u])|\b(?:feel|sugar|gluten|hands) free`)

const sum = `(?:[$£€¥](?:[1-9]|0\.\d*[1-9])[\d,]*(?:\.\d+)?|[1-9][\d,.]* ?(?:円|元|usd|eur|gbp|dollars|euros))`

func freeYetPriced() rule.Rule {
	return rule.Rule{
		ID: "free-yet-priced", Severity: rule.Medium, Title: `"Free" beside a price`,
		Reason: "Calling something free when the reader has to pay for it is a misleading price claim.",
		Remedy: "Say exactly what is free and for how long, next to what it costs afterwards.",
		Fires:  pitch.Examples("Completely free.\n\nMembership is $8 a month.", "No fees, ever.\n\nA 2% withdrawal fee applies.", "完全無料。月額980円。"),
		Quiet:  pitch.Examples("Free for 14 days, then $8 a month.", "The Starter plan is free forever. Pro is $8 a month."),
		Document: inTurn(pitch.OnPage(checkWaivedCharges), onConflicts(
			conflict{
				promise:      pitch.Cue{Pattern: pitch.One(`(?:^|[^\w-])(?:free|complimentary|(?:is|are|'s) on (?:us|the house))\b`), Unless: freeOnTerms},
				catch:        pitch.Cue{Pattern: pitch.One(`\b(?:(?:just|only|simply) (?:pay|cover)|for (?:just|only)|(?:fee|charge) of) ` + sum + `|` + sum + ` (?:for |in )?(?:[a-z-]+ )?(?:shipping|handling|postage|p&p|s&h|activation|processing|admin)\b|\(` + sum + ` (?:per|each)\b`)},
				sameSentence: true,
			},
			conflict{
				promise: pitch.Cue{
					Pattern: pitch.Any(
						`\b(?:100%|completely|totally|absolutely|entirely|always|forever)[- ]free\b|\bfree,? (?:forever|for life|for everyone|to use|of charge)|\b(?:it's|is) free\W*$|\bnever pay\b|^(?:get|use) \w+ (?:for )?free\W*$|\b(?:won't|never) costs? you|\bcosts? (?:you )?nothing`,
						`完全無料|ずっと無料|永久無料|永久免费|完全免费`),
					Unless: rx.New(`\b(?:trial|plan|tier|up to|first|shipping|delivery|returns|support|updates|set-?up|migration|cancel\w*)\b|\bfor (?:\d|one|two|individuals|students|personal|open|solo|small|non)|\bfree (?:from|of [^c])|\d+日間|試用|试用`),
				},
				catch:  pitch.Cue{Pattern: pitch.One(sum + ` ?(?:/ ?|per |a |each )(?:mo\w*|year|yr|week|user|seat|月|年)|` + sum + ` (?:monthly|yearly|(?:[a-z-]+ ){0,2}fee)|\b(?:costs?|pay|charged?|billed|fee of|starts? at) (?:just |only )?` + sum + `|(?:月額|年額|每月|年费)` + sum), Unless: rx.New(`\b(?:save|saves|earn|others|competitors|optional)\b`)},
				excuse: pitch.One(`\bfree (?:plan|tier|version|edition)|^free ?[:|(]|^free$|[$£€]0(?:[^.\d]|$)|\b(?:plan|tier|starter|basic) is (?:\w+ )?free|無料プラン|免费版`),
			},
			conflict{
				promise: pitch.Cue{Pattern: pitch.One(`\b(?:no|zero) (?:fees|charges|commissions?)(?:,? (?:ever|at all|whatsoever)|\W*$)|\bfee-free\b|手数料(?:は)?(?:一切)?(?:無料|なし)|零手续费`)},
				catch:   pitch.Cue{Pattern: pitch.One(`(?:` + sum + `|[\d.]*[1-9]\d*%) (?:[a-z-]+ ){0,2}(?:fee|charge|commission)\b|\b(?:fee|charge|commission)(?: of| is|:) (?:` + sum + `|[\d.]+%)|(?:手数料|手续费)[^。]{0,3}[1-9]`)},
			},
			conflict{
				promise: pitch.Cue{Pattern: pitch.One(`\bfree (?:shipping|delivery)(?: on (?:all|every)\w* orders?|,? always| to your door| nationwide| worldwide| for everyone|\W*$)`), Unless: rx.New(`\b(?:over|above|members)\b`)},
				catch:   pitch.Cue{Pattern: pitch.One(`\b(?:shipping|delivery)(?: costs?| is| fee(?: of)?|:) ` + sum + `|` + sum + ` (?:for )?(?:shipping|delivery)`), Unless: rx.New(`\b(?:express|next[- ]day|overnight|international|priority)\b`)},
			},
			conflict{
				promise: pitch.Cue{Pattern: pitch.One(`\bfree (?:membership|webinar|event|entry|admission|workshop|seminar|class|registration)\b|\b(?:zero|no) cost to you`), Unless: rx.New(`\b(?:for|with|under|first)\b`)},
				catch:   pitch.Cue{Pattern: pitch.One(`^(?:tickets?|entry|admission|joining|registration|membership|set-?up)(?: fee)?(?::| costs?| is| are) (?:just |only )?` + sum)},
			},
			conflict{
				promise: pitch.Cue{Pattern: pitch.One(`\b(?:get|claim|grab) (?:your|a|it) free(?: \w+)?|\b(?:is|yours) free\b`)},
				catch:   pitch.Cue{Pattern: pitch.One(`\b(?:just|only) (?:pay|cover) ` + sum)},
			},
		)),
	}
}

func offerContradicted() rule.Rule {
	return rule.Rule{
		ID: "offer-contradicted", Severity: rule.Medium, Title: "Small print that takes the offer back",
		Reason: "Small print may qualify a headline, but it may not reverse it.",
		Remedy: "Make the headline match the terms.",
		Fires:  pitch.Examples("Cancel any time.\n\nA 12-month minimum term applies.", "Unlimited storage.\n\nStorage is capped at 50 GB."),
		Quiet:  pitch.Examples("Cancel any time. There is no minimum term.", "Unlimited projects.\n\nStorage is capped at 50 GB."),
		Document: onConflicts(
			conflict{
				promise: pitch.Cue{Pattern: pitch.One(`\b(?:cancel|leave|quit) (?:(?:at )?any ?time|whenever)|\bno (?:long-term )?(?:contracts?|commitments?|lock-in|strings attached)\b|いつでも解約|随时取消`), Unless: rx.New(`\bafter\b|\bmonthly plan`)},
				catch: pitch.Cue{
					Pattern: pitch.One(`\b\d+[- ](?:month|year) (?:minimum|commitment|contract)|\bminimum (?:\d+[- ]month |contract )?(?:term|commitment)|\b(?:early[- ]termination|cancellation) fee|最低\d+(?:回|か月|ヶ月)|違約金|违约金`),
					Unless:  rx.New(`\b(?:optional|annual plans?|or choose)\b`),
				},
			},
			conflict{
				promise: pitch.Cue{Pattern: pitch.One(`\bno (?:credit |payment )?card (?:is )?(?:required|needed)`)},
				catch:   pitch.Cue{Pattern: pitch.One(`\b(?:enter|add|provide) (?:your|a) (?:credit |payment )?card\b[^.]{0,20}\bto (?:start|begin|activate)|\bcard (?:will be|is) (?:automatically charged|charged automatically)|\bcard is required to (?:start|begin)`)},
			},
			conflict{
				promise: pitch.Cue{Pattern: pitch.One(`\bmoney[- ]back guarantee|\bno[- ]questions[- ]asked refunds?`)},
				catch:   pitch.Cue{Pattern: pitch.One(`\ball (?:sales|purchases|payments) are (?:final|non-?refundable)|^no refunds\W*$`)},
			},
			limitless("storage"), limitless("data"), limitless("users"), limitless("projects"), limitless("downloads"), limitless("messages"),
		),
	}
}

// limitless is the conflict between an unlimited thing and a cap on it.
func limitless(thing string) conflict {
	return conflict{
		promise: pitch.Cue{Pattern: pitch.One(`\bunlimited ` + thing)},
		catch:   pitch.Cue{Pattern: pitch.One(`\b` + thing + ` (?:is |are )?(?:capped at|limited to) [\d,]+ ?\w*|\b(?:capped at|limited to|maximum of) [\d,]+ ?(?:[gt]b of )?` + thing)},
		excuse:  pitch.One(`\b(?:free|starter|basic) (?:plan|tier)`),
	}
}
