package marketing

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A figure is a quantity where it stands.
type figure struct {
	pitch.Span
	quantity.Quantity
}

// A figureReader reads the figures of a page in order, and each sentence and heading around them once.
type figureReader struct {
	quantities []quantity.Quantity

	promoCode, headingPlan                              pitch.Last[string]
	onTrial, subgroup, otherPrice, allowance, underName pitch.Last[bool]
}

func (r *figureReader) of(s *pitch.Statement) iter.Seq[figure] {
	return func(yield func(figure) bool) {
		r.quantities = quantity.FindInto(r.quantities, s.Text)
		for _, q := range r.quantities {
			if !yield(figure{pitch.Span{Statement: s, Start: q.Start, End: q.End}, q}) {
				return
			}
		}
	}
}

func figuresDisagree() rule.Rule {
	return rule.Rule{
		ID: "figures-disagree", Severity: rule.Medium, Title: "Two figures for one thing",
		Reason: "At least one is wrong, and a reader who notices stops believing the rest.",
		Remedy: "Find the true figure and use it everywhere, or say how the two differ.",
		Fires: pitch.Examples("Start your 14-day free trial.\n\nTry it free for 30 days.", "Used by 8,000 teams.\n\nJoin 5,000 teams today.",
			"Pro is $20 a month.\n\nGet Pro for $25/month."),
		Quiet: pitch.Examples("A 14-day trial and a 30-day money-back guarantee.", "Basic is $9 a month. Pro is $20 a month.",
			"Used by over 8,000 teams.\n\nJoin 8,214 teams."),
		Document: pitch.OnPage(checkFigures),
	}
}

func checkFigures(r pitch.Review) {
	first := map[string]figure{}
	var prices []figure
	var figures figureReader
	stating := r.Marks(subjectWords()...)
	for _, s := range r.Statements {
		if !stating[s.Index] {
			continue
		}
		for f := range figures.of(s) {
			subject := figures.subjectOf(f)
			if strings.HasPrefix(subject, "monthly price of") {
				prices = append(prices, f)
			}
			earlier, seen := first[subject]
			switch {
			case subject == "":
			case !seen:
				first[subject] = f
			case earlier.Statement != s && disagree(earlier.Quantity, f.Quantity) && r.Open(f.Span):
				r.Report(f.Span, "", fmt.Sprintf("The %s is %s here but %s earlier.", subject, f.Quoted(), earlier.Quoted()))
			}
		}
	}
	if from, stated := first["lowest monthly price"]; stated && len(prices) > 1 {
		cheapest := slices.MinFunc(prices, func(a, b figure) int { return cmp.Compare(a.Value, b.Value) })
		if from.Unit == cheapest.Unit && from.Value < cheapest.Value && !r.Says(yearlyBilling) {
			r.Report(from.Span, "", fmt.Sprintf("Prices are said to start at %s, but the cheapest plan is %s.", from.Quoted(), cheapest.Quoted()))
		}
	}
}

// yearlyBilling can explain a starting price below every monthly one.
var yearlyBilling = pitch.One(`\b(?:annual(?:ly)?|yearly)\b`)

func disagree(a, b quantity.Quantity) bool {
	switch {
	case a.Kind == quantity.Calendar || b.Kind == quantity.Calendar:
		return a.Text != b.Text
	case a.Kind == quantity.Money:
		return a.Unit == b.Unit && a.Value != b.Value
	case a.Kind == quantity.Duration:
		// A month may stand for 28 to 31 days.
		return max(a.Value, b.Value) > 1.1*min(a.Value, b.Value)
	case a.Kind == quantity.Percent, a.Bound == b.Bound && a.Step == b.Step:
		return a.Value != b.Value
	}
	// "Over 8,000" is true of 12,500, but nobody with 12,500 would write it.
	const widestRounding = 1.5
	return !a.Follows(b) && !b.Follows(a) || max(a.Value, b.Value) > widestRounding*min(a.Value, b.Value)
}

// A term is a fact that a page states once, known by the words on either side of its figure.
type term struct {
	subject       string
	kind          quantity.Kind
	before, after *pitch.Wordings
}

var terms = []term{
	{
		"length of the trial", quantity.Duration,
		pitch.One(`\b(?:free for|trial (?:lasts|runs for|is|of|for|period (?:is|of)|ends after)) (?:a full )?$|\btry\b[^.,]{0,24} for (?:a full )?$|(?:免费试用|试用期为?|トライアルは|無料期間は)$`),
		pitch.One(`^[- ](?:free |risk-free |no-risk )?trial|^ (?:for )?free\b|^間?の?(?:無料|お試し)|^的?免费`),
	},
	{
		"refund period", quantity.Duration,
		pitch.One(`\b(?:refunds?|money back)\b[^.,]{0,24}(?:within|for|up to) $`), pitch.One(`^,? (?:\S+ )?(?:money[- ]back|refund)|^間?の?(?:全額)?返金|^内?(?:无理由)?退[款货]`),
	},
	{"warranty", quantity.Duration, pitch.One(`\bwarranty (?:lasts|of|for|is) $`), pitch.One(`^ (?:limited )?warranty|^間?保証|^质保`)},
	{"battery life", quantity.Duration, pitch.One(`\bbattery (?:life (?:of|is)|lasts(?: for)?) (?:up to )?$`), pitch.One(`^ (?:of )?battery`)},
	{"set-up time", quantity.Duration, pitch.One(`\b(?:set ?-?up|up and running|installation) (?:in|takes) (?:just |only |under )?$`), pitch.One(`^ set-?up`)},
	{"length of experience", quantity.Duration, pitch.One(`\b(?:we've|we have) been in business for (?:over )?$`), pitch.One(`^'? (?:of experience|in business)`)},
	{"length of the course", quantity.Duration, pitch.One(`\b(?:course|program(?:me)?|bootcamp) (?:lasts|runs for|takes|is) $|^become an? [\w ]{3,24} in (?:just )?$`), pitch.One(`^ (?:course|program(?:me)?|bootcamp)\b`)},
	{"uptime", quantity.Percent, pitch.One(`\buptime (?:of |is )$`), pitch.One(`^ uptime`)},
	{"site-wide discount", quantity.Percent, pitch.One(`全[品场]$`), pitch.One(`^ off (?:everything|site-?wide|store-?wide|all orders)`)},
	{"first-order discount", quantity.Percent, pitch.One(`初回$`), pitch.One(`^ off your first`)},
}

var founding = pitch.One(`(?:^|\bwe were )(?:founded|established|est\.)(?: in)? $|\b(?:serving \w+|in business|trading|family[- ](?:run|owned)) since $`)

var (
	nightsOnTrial = pitch.One(`^[- ]nights?\b`)
	onTrial       = rx.New(`\b(?:trial|try)\b`)
)

var promoCode = pitch.One(`\b[Cc]ode:? "?([A-Z][A-Z\d]{2,})\b`)

func promoCodeIn(text string) string {
	if m := promoCode.Pattern().Groups(text); m != nil {
		return m[1]
	}
	return ""
}

// subjectWords returns wordings of which a sentence holds one if any of its figures has a subject.
func subjectWords() []*pitch.Wordings {
	all := []*pitch.Wordings{promoCode, founding, nightsOnTrial, monthly, yearly, monthlyCJK, pricedThing, outOfFive, boast, following, acclaimed, catalogue}
	for _, t := range terms {
		all = append(all, t.before, t.after)
	}
	return all
}

// subjectOf names the fact that a figure states, or returns "" when the figure
// is not one that a page should state only one way.
func (r *figureReader) subjectOf(f figure) string {
	if f.OpensRange {
		return ""
	}
	if savingAfter.Match(f.After()) {
		if code := r.promoCode.Of(f.Statement.Text, promoCodeIn); code != "" {
			return fmt.Sprintf("%s discount for code %s", f.Kind, code)
		}
	}
	if len(f.Text) == len("2000") && founding.Match(f.Before()) {
		return "founding year"
	}
	if nightsOnTrial.Match(f.After()) && r.onTrial.Of(f.Lower, onTrial.Match) {
		return "number of nights on trial"
	}
	for _, t := range terms {
		if f.Kind == t.kind && (t.before.Match(f.Before()) || t.after.Match(f.After())) {
			return t.subject + r.ofPlan(f)
		}
	}
	if f.Kind == quantity.Money {
		return r.priceSubject(f)
	}
	if f.Kind == quantity.Number && f.Value <= 5 && outOfFive.Match(f.After()) && f.Scope != doc.ScopeQuote {
		return ratingSubject(f)
	}
	if f.Kind == quantity.Number {
		return r.countSubject(f)
	}
	return ""
}

var (
	outOfFive  = pitch.One(`^(?: ?/ ?5| out of (?:5|five)|[- ]stars?)\b`)
	reviewSite = rx.New(`trustpilot|\bg2\b|capterra|app store|google|amazon|yelp`)
)

// ratingSubject names an average rating. A whole number may be one reviewer's own.
func ratingSubject(f figure) string {
	if !strings.Contains(f.Text, ".") {
		return ""
	}
	if site := reviewSite.Find(f.After()); site != "" {
		return "rating on " + site
	}
	return "rating"
}

var (
	counted   = rx.New(`^\+? (?:(?:happy|satisfied|active|paying|loyal|other|verified|five-star|small|growing|sales|marketing|engineering|independent|local|online|video) )*([a-z]+s|people)\b|^(?:以上の?|多)?(社|人|名|位?用户|家企业)`)
	catalogue = pitch.One(`^(?:integrations|countries|languages|currencies|templates|reviews|reviewers|stores|locations|cities|lessons|recipes|downloads|modules|chapters|courses|episodes|speakers|servers|branches|destinations|flavou?rs|colou?rs|ingredients|exercises|workouts)$`)
	boast     = pitch.One(`(?:\b(?:trusted|used|loved|chosen) by|\bjoin(?: our| the)?|\bserv(?:e|es|ing)|\bwe (?:power|help|support|work with)|\bsee why|\bour|\bwe have|\bcommunity of) (?:over |more than |nearly |almost |about )?$|導入|累計|利用者|会員|已有|超过`)
	following = pitch.One(`^\+? (?:\w+ ){1,2}(?:already |have |now )*(?:trust|use|rely|love|switched|chose|joined|agree|can't be wrong|run on|depend on|count on|(?:\w+ ){1,2}with us|worldwide|and counting)\b|^[^。]{0,8}(?:導入|利用|信赖|选择|使用)`)
	acclaimed = pitch.One(`happy|^\+`)
	allowance = rx.New(`\bup to\b|\b(?:for|includes?|with) \d+ (?:users|seats|projects|people)|\d ?[gt]b\b`)
	subgroup  = rx.New(`\b(?:survey\w*|study|sample|polled|tested|new|last (?:year|month)|ago|each|every|per)\b|\bin (?:19|20)\d\d|\b(?:of|from) \d|\bup to\b`)
	choiceOf  = rx.New(`\b(?:pick|choose|select|choice|library|range) (?:from|of)`)
	synonyms  = map[string]string{
		"users": "customers", "clients": "customers", "members": "customers", "people": "customers", "subscribers": "customers",
		"reviewers": "reviews", "人": "customers", "名": "customers", "用户": "customers", "位用户": "customers",
		"companies": "businesses", "organisations": "businesses", "organizations": "businesses", "社": "businesses", "家企业": "businesses",
	}
)

func namesSubgroup(lower string) bool { return subgroup.Match(choiceOf.Replace(lower, "")) }

func (r *figureReader) countSubject(f figure) string {
	if f.Value < 10 || f.Scope == doc.ScopeTable || !counted.Match(f.After()) || r.subgroup.Of(f.Lower, namesSubgroup) {
		return ""
	}
	m := counted.Groups(f.After())
	noun := m[1] + m[2]
	isAudience := f.Value >= 100 && (boast.Match(f.Before()) || following.Match(f.After()) || acclaimed.Match(m[0]))
	if !isAudience && !catalogue.Match(noun) {
		return ""
	}
	if same, known := synonyms[noun]; known {
		noun = same
	}
	return "number of " + noun + r.ofPlan(f)
}
