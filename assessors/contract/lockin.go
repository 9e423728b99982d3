package contract

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// The longest periods that pass without comment. Each has a few days' slack,
// so that three months and ninety days are alike.
const (
	longestRenewal     = year + 5*day
	longestOptOut      = 95 * day
	longestNotice      = 185 * day
	longestPaymentTime = 95 * day
	longestNonCompete  = year + 5*day
	longestNonSolicit  = 2*year + 5*day
)

func longRenewal() rule.Rule {
	return rule.Rule{
		ID: "long-renewal", Severity: rule.Medium, Title: "Automatic renewal that is hard to escape",
		Reason:   "Missing one early deadline binds a party for years that it never chose.",
		Remedy:   "Renew for at most a year at a time, and let either party opt out on 30 to 90 days' notice.",
		Document: onStatement(checkRenewal),
		Fires: []rule.Example{
			{Text: "This Agreement renews automatically for further three-year terms."},
			{Text: "It renews each year unless the Customer gives notice at least 9 months before the term ends."},
			{Text: "本契約は自動的に5年間更新される。"},
		},
		Quiet: []rule.Example{
			{Text: "The initial term is three years, and renews automatically for one-year terms unless either party gives 60 days' notice."},
			{Text: "The parties may agree in writing to renew for three years."},
		},
	}
}

var (
	renews        = newWording(`renew|\bextend|prolong|restart|rolls? over|continues? for (?:an? )?(?:successive|further|additional|another)|\bnew [\w-]+(?: years?)? term (?:\w+ )?(?:begin|start|commence)|evergreen|更新|延長|续|顺延|延长`)
	byItself      = rx.New(`automatic|tacit|\b(?:is|deemed) renewed for|auto-?renew|unless|if (?:neither|no) |(?:failing|absent|absence of) (?:\w+ )?notice|successive|\brenews\b|(?:shall|will) (?:be )?(?:renew|extend)|rolls over|evergreen|renewal term|自動|ない(?:限り|とき|場合)|自动`)
	deniesRenewal = rx.New(`\b(?:does|shall|will) not (?:automatically )?(?:renew|extend)|no automatic`)
	optsOut       = newWording(`non-?renewal|not to (?:renew|extend)|(?:prevent|avoid|stop|cancel|decline) (?:\w+ ){0,2}(?:renewal|extension)|opt out|before (?:the )?(?:renewal|end of the (?:then-)?current term)`)
	optsIn        = rx.New(`(?:may|option to|right to)(?:,[^,]{3,40},)?(?: (?:choose|elect) to)? (?:renew|extend)`)
	renewalBefore = rx.New(`(?:(?:renew|extend|roll|prolong|restart)\w*[^;]{0,50}\b(?:for|by)\b|\ba new|successive|additional|further|consecutive|renewal terms? (?:is|of|shall be|lasts))(?: \w+){0,4} $|(?:さらに|更に|自動的に|同一条件で|续约|续期|续展|顺延|延长)$`)
	renewalAfter  = rx.New(`^\)? renewal|^\)?(?:,| each)? (?:terms?|periods?) (?:each|unless|automatically)|^(?:間|ずつ)*(?:自動的に)?(?:更新|延長)`)
	noOptOut      = newWording(`(?:no|without (?:any |a |the )?) ?(?:right|option|ability) to (?:cancel|opt|terminate|object|prevent)|(?:cannot|may not) be (?:cancel|prevent|stopp)|in perpetuity`)
)

func checkRenewal(r review, s *statement) {
	if !s.mayHold(durationSign) && !s.mayHold(noOptOut) {
		return
	}
	at, found := s.find(renews)
	optingOut := s.says(optsOut) || strings.Contains(s.Lower, "notice") && strings.Contains(s.title, "renew") && !optsIn.Match(s.Lower)
	if !optingOut && (!found || !byItself.Match(s.Lower) || deniesRenewal.Match(s.Lower)) {
		return
	}
	var faults []string
	for _, q := range s.figures(quantity.Duration) {
		before, after := s.before(q), s.after(q)
		switch {
		case noticeAfter.Match(after) || noticeAhead.Match(after) || noticeBefore.Match(before) || strings.HasSuffix(before, "满前"):
			if q.Value > longestOptOut && !strings.HasSuffix(before, "more than ") {
				at, faults = place{s, q.Start}, append(faults, fmt.Sprintf("notice to stop it is due %s ahead", q.Text))
			}
		case q.Value > longestRenewal && (renewalBefore.Match(before) || renewalAfter.Match(after)) && !strings.Contains(tail(before, 30), "initial"):
			at, faults = place{s, q.Start}, append(faults, fmt.Sprintf("each renewal is long (%s)", q.Text))
		}
	}
	if found && s.says(noOptOut) {
		faults = append(faults, "it cannot be stopped")
	}
	if len(faults) > 0 {
		r.report(at, "", "The agreement renews by itself: "+strings.Join(faults, ", and ")+".")
	}
}

func longWait() rule.Rule {
	return rule.Rule{
		ID: "long-notice-or-credit", Severity: rule.Medium, Title: "Very long notice or time to pay",
		Reason:   "A long notice period is a lock-in by another name, and a long time to pay is an unsecured loan.",
		Remedy:   "Shorten notice to six months or less, and payment to 60 days or less.",
		Document: onStatement(checkWait),
		Fires: []rule.Example{
			{Text: "The Customer may terminate on 18 months' written notice."},
			{Text: "The Buyer shall pay each invoice within 180 days."},
		},
		Quiet: []rule.Example{{Text: "Either party may terminate on 90 days' notice. Invoices are due within 60 days."}},
	}
}

var longUnit = newWording(`day|month|year|net |[日月年]`)

func checkWait(r review, s *statement) {
	if !s.says(longUnit) {
		return
	}
	if q, given := terminationNotice.figure(s); given && q.Value > longestNotice {
		r.report(place{s, q.Start}, "", fmt.Sprintf("Ending the agreement takes %s of notice.", q.Text))
	}
	if q, given := paymentTime.figure(s); given && q.Value > longestPaymentTime {
		r.report(place{s, q.Start}, "", fmt.Sprintf("Payment may wait as long as %s.", q.Text))
	}
}

func wideRestraint() rule.Rule {
	return rule.Rule{
		ID: "wide-non-compete", Severity: rule.Medium, Title: "Long or worldwide non-compete",
		Reason:   "It can keep a party out of its trade, and courts often strike down a restraint wider than its purpose needs.",
		Remedy:   "Limit it to named competitors or customers, the territory served, and a year or less.",
		Document: onStatement(checkRestraint),
		Fires: []rule.Example{
			{Text: "For three years after leaving, the Employee shall not work for a competitor anywhere in the world.", Severity: rule.High},
			{Text: "乙方离职后五年内不得从事同类业务。"},
		},
		Quiet: []rule.Example{
			{Text: "For six months after leaving, the Employee shall not work for a competitor in Leeds."},
			{Text: "For five years, the Employee shall not disclose secrets to a competitor anywhere in the world."},
		},
	}
}

const forbids = `(?:(?:shall|will|may|must|can) ?(?:not|never)|\b(?:wo|ca|must)n't|undertakes? not|agrees? that \w+ will not|\b(?:not|never) to|not (?:allowed|permitted) to|refrain from|(?:prohibited|barred|restricted|precluded|banned|forbidden|prevented|restrained) (?:for (?:\w+ ){2,3})?(?:from|to)|neither [\w ]{1,30} (?:shall|will|may))`

var (
	nonCompete = newWording(forbids + `[^;]{0,160}?(?:\bcompet(?:e\b|ing|itor|itive|ition|es)|\b(?:work|engag|employ|services|carry on|operat|consult|sell|suppl|join|start|develop|own|offer|do business)\w*,? (?:\w+,? ){0,5}(?:any|another|other|similar|same|rival) (?:\w+ ){0,3}(?:compan|business|industry|client|customer|employer|field|sector|entity|firm|product|service|organi[sz]ation|market|capacity)|\bwork in the \w+|\brivals?\b|\b(?:work|services) (?:for|to) any(?:one|body)|\b(?:operate|open|run|own|practi[sc]e|work|trade)\b[^;]{0,60}(?:after|following) (?:the )?(?:terminat|expir|end|leaving))` +
		`|(?:stay|keep) out of the (?:\w+ ){1,2}(?:industry|market|business|sector)|(?:shall|will|must) (?:sell|supply|work|buy|purchase) (?:\w+ )?exclusively` +
		`|non-?compet\w+ (?:\w+ ){0,2}(?:appl|last|continu|period|extend|run|cover|is )|restricted (?:period|territory|area)"? (?:means|is)|(?:競業|競合|同種|同業)[^。]{0,50}(?:ならない|禁止|しない|行わない)|不得[^。]{0,40}(?:竞争|同类|同行业)|竞业限制期`)
	nonSolicit = newWording(forbids + `[^;]{0,80}?\b(?:solicit|poach|hire|entice)`)
	// Under a title that names the restraint, fewer words are needed.
	restrains  = newWording(forbids + `|\b(?:this|the) (?:restriction|restraint|covenant)|exclusively`)
	aboutOther = rx.New(`disclos|confidential information|reverse|assign|sublicens|nothing|not (?:be )?(?:restrict|prevent|prohibit|apply|deemed|construed)`)
	everywhere = newWording(`world-?wide|(?:in|throughout|around) the world|global|any (?:country|territory|location|jurisdiction)|without (?:geographic|territorial)|全世界|国内外|全球|世界各`)
	forever    = newWording(`\bnever (?:to |again )?(?:work|engage|compete|operate|carry)|perpetu|indefinite|permanently|forever|any time (?:there)?after|無期限|永久|终身`)
	lookBack   = rx.New(`(?:preceding|previous|last|prior|past|final) $|^\)? (?:before|prior|preceding|immediately)`)
	afterwards = rx.New(`after|following|thereafter|post-|後|后`)
)

// A sentence shorter than plainRestraint that bars a trade after the end is a non-compete, whatever it calls the trade.
const plainRestraint = 220

var (
	barsTrade   = newWording(forbids + `(?:,[^,;]{3,60},)? (?:\w+ly (?:or \w+ly )?)?(?:deal|sell|build|develop|make|manufactur|design|provid|offer|supply|work|act|advis|consult|represent|distribut|teach|serv|accept|take|be (?:employed|engaged|involved))`)
	timeOrPlace = newWording(`year|month|decade|world|global|any country|geographic|perpetu|indefinite|permanent|ever|after|年|月|世界|全球|期限|永久`)
	afterTheEnd = rx.New(`\b(?:after|following|once|from) (?:\w+ ){0,4}(?:terminat|expir|ends?\b|leav|delivery|completion|departure)|afterwards|thereafter`)
)

func checkRestraint(r review, s *statement) {
	if !s.mayHold(nonCompete) && !s.mayHold(restrains) && !s.mayHold(barsTrade) && !s.mayHold(nonSolicit) || !s.says(timeOrPlace) ||
		!s.mayHold(durationSign) && !s.mayHold(everywhere) && !s.mayHold(forever) && !strings.Contains(s.Lower, "a decade") {
		return
	}
	what, limit := "competing", longestNonCompete
	m := s.index(nonCompete, s.Lower)
	if m == nil && hasAny(s.title, "compet", "exclusiv", "restrict", "競業", "竞业") && !hasAny(s.Lower, "solicit", "licen") {
		m = s.index(restrains, s.Lower)
	}
	if m == nil && len(s.Text) < plainRestraint && afterTheEnd.Match(s.Lower) && !hasAny(s.Lower, "solicit", "hire", "employee of", "entice") {
		m = s.index(barsTrade, s.Lower)
	}
	if m == nil {
		what, limit, m = "soliciting", longestNonSolicit, s.index(nonSolicit, s.Lower)
	}
	if m == nil || aboutOther.Match(s.Lower[:m[1]]) {
		return
	}
	var faults []string
	if length := restraintLength(s, limit); length != "" {
		faults = append(faults, "for "+length)
	}
	if what == "competing" && s.says(everywhere) {
		faults = append(faults, "anywhere in the world")
	}
	severity := rule.Medium
	if len(faults) == 2 && afterwards.Match(s.Lower) {
		severity = rule.High
	}
	if len(faults) > 0 {
		r.report(place{s, m[0]}, severity, fmt.Sprintf("A party is barred from %s %s.", what, strings.Join(faults, ", ")))
	}
}

// restraintLength returns how long a restraint lasts, if that is over the limit.
func restraintLength(s *statement, limit float64) string {
	for _, q := range s.figures(quantity.Duration) {
		if q.Value > limit && !lookBack.Match(s.before(q)) && !lookBack.Match(s.after(q)) {
			return q.Text
		}
	}
	if strings.Contains(s.Lower, "a decade") {
		return "a decade"
	}
	if s.says(forever) {
		return "ever"
	}
	return ""
}
