package marketing

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	monthly = pitch.One(`^ ?(?:(?:/|per |a )(?:user|seat) ?)?(?:/ ?mo|(?:per|a|each|every) month|monthly|/月|每月)|^(?:月額|每月)$`)
	yearly  = pitch.One(`^ ?(?:(?:/|per |a )(?:user|seat) ?)?(?:/ ?y|(?:per|a|each|every) year|yearly|annually|/年|每年)`)
	// otherPrice marks a sum that is not the ordinary price.
	otherPrice = rx.New(`\b(?:was|were|save[sd]?|saving|instead|first|extra|add-?ons?|additional|normally|usually|regular|discount|off|annual(?:ly)?|yearly|earn|makes?|spend|worth|competitors?|others|students?|charities|non-?profits?|vat|tax)\b|~~|初[月回]|通常|首月|原价`)
	fromPrice  = rx.New(`\b(?:from|start(?:s|ing)? (?:at|from)|as low as) (?:just |only )?$`)
	ownPrice   = rx.New(`(?:^|\b(?:just|only|for|pay|it's|it is|it costs|(?:price|subscription|membership|plan) (?:is|costs)|price:|then|billed|charged) |月額|每月)$`)
	monthlyCJK = pitch.One(`(?:月額|每月)$`)
)

func (r *figureReader) priceSubject(f figure) string {
	period := "monthly"
	switch {
	case r.otherPrice.Of(f.Lower, otherPrice.Match):
		return ""
	case yearly.Match(f.After()):
		period = "yearly"
	case !monthly.Match(f.After()) && !monthlyCJK.Match(f.Before()):
		return r.oneOffSubject(f)
	}
	plan := r.ofPlan(f)
	switch {
	case plan != "":
		return period + " price" + plan
	case fromPrice.Match(f.Before()):
		return "lowest " + period + " price"
	case ownPrice.Match(f.Before()) && !r.inPriceList(f):
		return period + " price"
	}
	return ""
}

var pricedThing = pitch.One(`(?:^|\b(?:the|your|an?|our|each|this) )(ticket|course|book|licen[cs]e|kit|workshop|bundle|membership)s? (?:costs?|is|are|for|at) (?:just |only )?$`)

// oneOffSubject names the price of a thing that is bought once. A thing with an
// adjective, such as a child ticket, is another product.
func (r *figureReader) oneOffSubject(f figure) string {
	if m := pricedThing.Pattern().Groups(f.Before()); m != nil && !r.inPriceList(f) {
		return "price of the " + m[1]
	}
	return ""
}

var (
	shortTitle = rx.New(`^\S+(?: \S+)?$`)
	priceTitle = rx.New(`(?i)pric|cost|faq|question|start|料金|价格`)
)

// inPriceList reports whether a price seems to be one of several products', by its layout.
func (r *figureReader) inPriceList(f figure) bool {
	isLabel := f.Span.Start == 0 && strings.Count(f.Lower, " ") < 4
	underName := r.underName.Of(f.Heading, func(heading string) bool { return shortTitle.Match(heading) && !priceTitle.Match(heading) })
	return isLabel || underName || f.Scope == doc.ScopeItem || f.Scope == doc.ScopeTable || r.allowance.Of(f.Lower, allowance.Match)
}
