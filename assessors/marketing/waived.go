package marketing

import (
	"fmt"

	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// Each pattern captures the one word that names the thing, such as "installation".
var (
	waivedThing = pitch.One(`\b(?:no|zero) ([a-z-]{4,}) (?:fees?|charges?|costs?)\b|(?:^|[^\w-])(?:free|complimentary) ([a-z-]{4,})\b|\b([a-z-]{4,}) (?:is (?:\w+ly )?free\W*$|costs (?:you )?nothing)`)
	pricedItem  = pitch.One(`\b([a-z-]{4,})(?: (?:fee|charge|cost))?(?::| costs?| is| of) (?:just |only )?` + sum + `|` + sum + ` ([a-z-]{4,}) (?:fee|charge)`)
	// onCondition marks a waiver or a price that holds only for some.
	onCondition = rx.New(`\b(?:over|above|under|below|otherwise|first|after|then|when|if|unless|worth|normally|usually|was|plans?|tier|trial|express|international|extra|additional|(?:non-)?members (?:get|pay)|with|for)\b`)
)

// checkWaivedCharges reports a thing that the page calls free and also prices, whatever the thing is.
func checkWaivedCharges(r pitch.Review) {
	priced := map[string]pitch.Span{}
	for _, at := range r.Find(pitch.Cue{Pattern: pricedItem, Unless: onCondition}) {
		priced[namedBy(pricedItem, at)] = at
	}
	if len(priced) == 0 {
		return
	}
	for _, at := range r.Find(pitch.Cue{Pattern: waivedThing, Unless: onCondition}) {
		if thing := namedBy(waivedThing, at); thing != "" && priced[thing].Statement != nil {
			r.Report(at, "", fmt.Sprintf("%s is contradicted by %s.", at.Quoted(), priced[thing].Quoted()))
		}
	}
}

// namedBy returns the word that a pattern captures in its own match.
func namedBy(w *pitch.Wordings, at pitch.Span) string {
	groups := w.Pattern().Groups(at.Lower[at.Start:at.End])
	for i := 1; i < len(groups); i++ {
		if groups[i] != "" {
			return groups[i]
		}
	}
	return ""
}
