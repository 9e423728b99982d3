package contract

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func blank() rule.Rule {
	return rule.Rule{
		ID: "contract-blank", Severity: rule.High, Title: "Blank left in the agreement",
		Reason:   "A date, sum or name that is still a placeholder has not been agreed, and may void the clause.",
		Remedy:   "Fill it in before anyone signs, or remove the clause.",
		Document: onAgreement(checkBlanks),
		Fires: []rule.Example{
			{Text: "The Client shall pay [AMOUNT] each month."},
			{Text: "This Lease starts on the ____ day of May.", Severity: rule.Medium},
			{Text: "委託料は月額〇〇円とする。"},
		},
		Quiet: []rule.Example{
			{Text: "7. [Reserved]\n\nThe royalty is [***] of sales.\n\n[Signature page follows]"},
			{Text: "Signature: ______________ Date: __________"},
		},
	}
}

var (
	bracketed = newWording(`\[[^\[\]]{0,120}\]|\{\{?[^{}]{1,60}\}\}?|<<?[A-Za-z][A-Za-z _]{2,40}>>?|【[^【】]{0,30}】`)
	// fieldName is what a template writes between brackets.
	fieldName = rx.New(`^(?:[ _.●•○〇?x#$%-]*|(?:\w+[ _/']+){0,4}(?:date|name|amount|address|number|price|fees?|sum|rate|state|country|city|jurisdiction|period|days?|months?|years?|term|territory|purpose|salary|title|percent(?:age)?|location|party(?: [ab12])?|entity|` + roles + `|yyyy|tb[acd])(?:[ _]\w+){0,3}` +
		`|(?:insert|enter|specify|describe|description|add|choose|select|to be|to come|note to draft|drafting note|ntd|placeholder|confirm|todo)\b.*|.{0,8}(?:日付|金額|会社名|氏名|住所|日期|金额|名称|地址|填写|記入).{0,4})$`)
	notAField   = rx.New(`redact|omit|confidential|reserved|signature|intentional|\bseal\b|\blogo\b|\bsic\b|\*`)
	unsettled   = newWording(`\b(?:TB[DC]|TBA|TODO)\b|[$£€] ?[Xx]{1,3}(?:,?[Xx]{3})*\b|\bX{1,3}(?:%| (?:days|months|years))|\bXX+/XX|\bXX(?:th)? (?:of )?(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)|(?:uary|March|April|May|June|July|August|ber) XX\b|\b20XX\b|\bDD/MM/YY|Lorem ipsum|(?:\bis |\bare |: |\()[Tt]o be (?:confirmed|inserted|completed|advised|determined|decided)(?:[.,;)]|$)|\bTO BE (?:PROVIDED|CONFIRMED|COMPLETED|ADDED)\.?$|\b(?:INSERT|PLACEHOLDER)\b|\((?:insert|fill in) [a-z ]{3,30}\)|\bYYYY\b|\bX{3,}\b|\?\?\?|[〇○●×X]{2,}(?:円|元|年|月|日|株式会社|公司|%)|[○●×](?:円|元|年|月|日|%)|株式会社[〇○●×]{2}|未定|待定|待填`)
	fillLine    = newWording(`[_＿]{2,}|\.{6,}|…{2,}| 年 月 日`)
	signingLine = rx.New(`^\W*(?:by|name|title|date[ds]?|sign\w*|print\w*|its|witness|position|for|per|address|attest|e-?mail|fax|phone)\b|\b(?:signature|signed|by|title) ?:|署名|記名|印|签字|签名|盖章|签章|日期`)
	runningText = rx.New(`\b(?:shall|will|must|is|are|of|on|within|means|between|per)\b|[はをに]|应|为|于|自`)
	valueLabel  = rx.New(`[$£€¥] ?_|(?:fee|price|amount|rent|salary|rate|term|(?:start|effective) date)s? ?: ?_`)
)

func checkBlanks(r review) {
	// A few stops tell a person that this is a template; the rest only list what to fill in.
	const mostStops = 3
	stops := 0
	for _, s := range r.statements {
		from, to, sure := placeholderIn(s)
		if to == 0 {
			checkFillLine(r, s)
			continue
		}
		severity := rule.Medium
		switch {
		// Signature blocks are completed at signing, and schedules often hold forms.
		case s.annexed && len(s.Text) < longestTitle && (signingLine.Match(s.Lower) || !sure):
			severity = rule.Low
		case sure && !s.annexed && stops < mostStops:
			severity, stops = rule.High, stops+1
		}
		r.report(place{s, from}, severity, fmt.Sprintf("%s is a placeholder, not an agreed term.", strings.TrimSpace(s.Text[from:to])))
	}
}

func checkFillLine(r review, s *statement) {
	m := s.index(fillLine, s.Text)
	if m == nil || isContentsLine(s, m) {
		return
	}
	if valueLabel.Match(s.Lower) || !s.annexed && !signingLine.Match(s.Lower) && runningText.Match(s.Lower) {
		r.report(place{s, m[0]}, rule.Medium, "A blank in this sentence is not filled in.")
	}
}

// isContentsLine recognises dots that lead to a page number.
func isContentsLine(s *statement, m []int) bool {
	return s.Text[m[0]] == '.' && strings.ContainsAny(head(s.Text[m[1]:], 3), "0123456789")
}

var (
	// A title in brackets after a clause's number is part of the reference.
	afterCitation = rx.New(`(?:(?:section|clause|article)s? [\d.ivx]+|\d\.\d+)(?:\(\w+\))* ?$|(?:appendix|schedule|exhibit) \w+ (?:- )?$`)
	draftValue    = rx.New(`^\[(?:[$£€]?\d[\d,.]*%?|[A-Za-z][\w' /-]{2,40})\]$`)
	instruction   = rx.New(`^(?:insert|describe|specify|to be|note to draft)`)
)

// placeholderIn returns the first placeholder, or 0 and 0. It is not sure of a bracketed figure or name, which may be final.
func placeholderIn(s *statement) (from, to int, sure bool) {
	for _, m := range s.indexes(bracketed, s.Text) {
		inside := strings.Trim(s.Lower[m[0]:m[1]], "[]{}<>【】")
		isTickBox := (inside == " " || inside == "x") && (m[0] == 0 || !runningText.Match(s.Lower))
		standsAlone := len(s.Text) <= m[1]-m[0]+1
		switch {
		case inside == "" || notAField.Match(inside) || isTickBox || afterCitation.Match(tail(s.Lower[:m[0]], 30)):
		case standsAlone && !instruction.Match(inside):
		case fieldName.Match(inside):
			return m[0], m[1], true
		case m[0] > 0 && s.Text[m[0]-1] == ' ' && draftValue.Match(s.Text[m[0]:m[1]]) && runningText.Match(s.Lower):
			return m[0], m[1], false
		}
	}
	if m := s.index(unsettled, s.Text); m != nil {
		return m[0], m[1], len(s.Text) > 2*(m[1]-m[0])
	}
	return 0, 0, false
}
