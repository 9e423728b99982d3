package contract

import (
	"fmt"
	"slices"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func oneSidedTermination() rule.Rule {
	return rule.Rule{
		ID: "one-sided-termination", Severity: rule.High, Title: "Only one side may walk away",
		Reason:   "One party is bound for the whole term while the other can leave when it likes.",
		Remedy:   "Give both parties the same right, with notice and payment for work done.",
		Document: onAgreement(checkTermination),
		Fires: []rule.Example{
			{Text: "The Agency may end this Agreement for any reason with immediate effect."},
			{Text: "The Buyer may terminate for convenience on 60 days' notice.", Severity: rule.Low},
			{Text: "甲は、いつでも予告なく本契約を解除できる。"},
		},
		Quiet: []rule.Example{
			{Text: "Either party may terminate at any time on 30 days' notice."},
			{Text: "The Buyer may terminate immediately if the Seller becomes insolvent."},
		},
	}
}

var (
	mayTerminate = newWording(may + `(?:suspend or )?(?:terminate|cancel|end|resign|dismiss|discharge|exit|withdraw from|walk away|close (?:your|the \w+'s) account)\b|(?:解除|解約)(?:することが)?でき|(?:有权|可以?)[^，。；]{0,16}(?:解除|终止)`)
	terminatedBy = newWording(`(?:may be (?:terminated|cancell?ed|ended)|is terminable) (?:[\w ]{0,30} )?by (?:the )?(?:either party|party [ab]|\w+)\b`)
	cannotLeave  = newWording(`\b(?:may not|cannot|can't|(?:shall|must|will) not(?: be entitled to)?|(?:has|have|shall have) no (?:\w+ )?right to|is not (?:entitled|permitted) to|waives (?:any|its|all) rights? to) (?:terminate|cancel|end|resign|exit)\b|may (?:only terminate|terminate(?: this \w+)? only) with [\w' ]{0,40}(?:consent|approval)|` +
		`\b(?:has|have) no (?:(?:such|corresponding|equivalent|termination|reciprocal|similar|comparable) rights?|right of (?:early )?(?:termination|cancellation))|\b(?:is|are) locked in\b|(?:解除|解約)(?:することが|することは)?できない|(?:不得|无权)[^，。；]{0,8}(?:解除|终止)`)
	noCause      = rx.New(`(?:any|no) reason|without cause|convenience`)
	namesOutcome = rx.New(`except|unless|other than|without|\bif\b|because|solely|\border|provided|in the event|with respect|so long`)
)

// exits returns the rights to end the agreement that need no fault by the other side.
func (a *agreement) exits() []right {
	rights := a.rights(mayTerminate)
	for _, s := range a.statements {
		if m := s.index(terminatedBy, s.Lower); m != nil {
			rights = append(rights, right{place{s, m[0]}, place{s, m[1]}.actor()})
		}
	}
	return slices.DeleteFunc(rights, func(r right) bool {
		part := r.part()
		if endsOtherThing(r.place) {
			return true
		}
		if noCause.Match(part) || onlyOne.Match(tail(r.Lower[:r.offset], 30)) && !forCause.Match(part) {
			return false
		}
		return forCause.Match(part) || listFollows.Match(part) || cannotLeave.Match(head(r.Lower[r.offset:], 30)) ||
			!atWill.Match(part) && !hasAny(part, "without notice", "without prior notice") && noticeGiven(r.statement) == 0
	})
}

var (
	endedThing = rx.New(`(?:terminate|cancel|end) (?:its|the|any|a|an|such|all) (?:[\w']+ ?){1,3}`)
	onlyOne    = rx.New(`\bonly (?:the )?\w+ $`)
	wholeDeal  = rx.New(`agreement|contract|lease|tenancy|employment|engagement|services|subscription|account|relationship`)
)

// endsOtherThing reports whether the right is to end something less than the agreement, such as an order.
func endsOtherThing(at place) bool {
	thing := endedThing.Find(head(at.Lower[at.offset:], 120))
	return thing != "" && !wholeDeal.Match(thing)
}

var soleExit = newWording(`(?:right to (?:terminate|cancel|end)|termination rights?)[\w ]{0,20} (?:belongs?|rests?|lies?|(?:is|are) reserved) (?:(?:solely|only|exclusively) (?:to|with|for)|(?:to|with|for) (?:the )?\w+ (?:alone|only))|` +
	`\b(?:` + roles + `) alone (?:may|can|has the right to) (?:terminate|cancel|end)`)

var listFollows = rx.New(`following|:$|\b(?:upon|on|after) (?:the |any |an? )(?:occurrence|event)|\bshould\b|\bwhere\b|\bwhen\b|各号|下列|以下`)

func checkTermination(r review) {
	locked := slices.DeleteFunc(r.rights(cannotLeave), func(l right) bool { return !l.holder.isOne() || namesOutcome.Match(l.part()) })
	all := r.exits()
	exits := soleRights(all)
	reported := map[int]bool{}
	if at, found := r.find(soleExit); found && !forCause.Match(at.Lower) {
		r.report(at, rule.Medium, "Only one party has the right to end the agreement.")
	}
	for _, exit := range exits {
		reported[exit.Line] = true
		severity, notice := rule.Medium, noticeGiven(exit.statement)
		switch {
		case len(locked) > 0 || notice == 0 && noNotice.Match(exit.part()) && atWill.Match(exit.part()):
			severity = rule.High
		case notice >= fairNotice:
			severity = rule.Low
		}
		r.report(exit.place, severity, fmt.Sprintf("%s may end the agreement without cause, and the other party has no such right.", exit.holder))
	}
	for _, l := range locked {
		if !reported[l.Line] {
			r.report(l.place, rule.Medium, fmt.Sprintf("%s is denied the right to end the agreement.", l.holder))
		}
	}
	checkUnequalNotice(r, all)
}

// checkUnequalNotice reports a party that must give at least three times the other's notice.
func checkUnequalNotice(r review, exits []right) {
	var shortest, longest right
	var least, most float64
	notice := func(exit right) float64 {
		for _, q := range exit.figures(quantity.Duration) {
			if q.Start > exit.offset {
				return q.Value
			}
		}
		return 0
	}
	for _, exit := range exits {
		if !exit.holder.isOne() {
			continue
		}
		period := notice(exit)
		if shortest.statement == nil || period < least {
			shortest, least = exit, period
		}
		if longest.statement == nil || period > most {
			longest, most = exit, period
		}
	}
	if shortest.holder != longest.holder && most >= 2*fairNotice && most > 3*least {
		r.report(longest.place, rule.Medium, fmt.Sprintf("%s must give far more notice to leave than %s.", longest.holder, shortest.holder))
	}
}
