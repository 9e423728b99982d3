package contract

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// A deadline is a short duty with one time limit.
type deadline struct {
	place
	limit quantity.Quantity
	actor party
	// subject holds the stems of the words that say what must be done, in order and once each.
	subject []string
}

var (
	setsLimit = newWording(`(?:within|later than) $`)
	modal     = newWording(`\b(?:shall|will|must)\b`)
	// distinguishing words make two like duties into stages or special cases.
	distinguishing = rx.New(`\b(?:draft|final|first|second|initial|interim|full|further|urgent|critical|major|minor|high|low|other|if|unless|priority|severity|dispute\w*)\b`)
	sameAct        = strings.NewReplacer("notify", "report", "inform ", "report ", "repair", "fix", "correct", "fix", "remedy", "fix", "reply", "respond", "erase", "delete", "shall", "", "must", "")
)

// checkDeadlines compares the time limits of duties that are worded alike, whatever they are about.
func checkDeadlines(r review) {
	// Each is compared with all before it, so their number is bounded.
	const mostDeadlines = 200
	var seen []deadline
	for _, s := range r.statements {
		d, found := deadlineIn(s)
		if !found {
			continue
		}
		for i := range seen {
			if earlier := &seen[i]; d.contradicts(earlier) {
				r.report(d.place, "", fmt.Sprintf("This duty is due in %s here, but in %s on line %d.", d.limit.Text, earlier.limit.Text, earlier.Line))
				break
			}
		}
		if len(seen) < mostDeadlines {
			seen = append(seen, d)
		}
	}
}

func deadlineIn(s *statement) (deadline, bool) {
	if len(s.Text) > plainSentence || !s.mayHold(setsLimit) || !s.mayHold(durationSign) || !hasAny(s.Lower, "within", "later than") || distinguishing.Match(s.Lower) || overriding.Match(s.Lower) {
		return deadline{}, false
	}
	verb, isDuty := s.find(modal)
	limits := s.figures(quantity.Duration)
	if !isDuty || len(limits) != 1 || !setsLimit.Match(s.before(limits[0])) || limits[0].Start < verb.offset {
		return deadline{}, false
	}
	d := deadline{place: place{s, limits[0].Start}, limit: limits[0], actor: verb.actor()}
	act := sameAct.Replace(setsLimit.Replace(s.Lower[verb.offset:d.offset], ""))
	for _, word := range strings.FieldsFunc(act, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if len(word) > 2 && !words.IsStop(word) && !partyRole.Match(word) {
			d.subject = append(d.subject, words.Stem(word))
		}
	}
	slices.Sort(d.subject)
	d.subject = slices.Compact(d.subject)
	return d, d.actor != unknownParty
}

// contradicts reports whether one party has two different limits for the same act.
func (d *deadline) contradicts(other *deadline) bool {
	const fewestWords, tolerance = 2, 0.02
	return d.actor == other.actor && len(d.subject) >= fewestWords && slices.Equal(d.subject, other.subject) &&
		math.Abs(d.limit.Value-other.limit.Value) > tolerance*other.limit.Value
}
