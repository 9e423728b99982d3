package contract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func missingExhibit() rule.Rule {
	return rule.Rule{
		ID: "missing-exhibit", Severity: rule.Medium, Title: "Exhibit that is not attached",
		Reason:   "Scope, prices and service levels often live in an exhibit; without it nobody knows what was agreed.",
		Remedy:   "Attach the exhibit under that name, or move its terms into the agreement.",
		Document: onWhole(checkExhibits),
		Fires: []rule.Example{
			{Text: "The Supplier shall meet the service levels in Schedule 2.\n\n## Schedule 1: Prices"},
			{Text: "乙方应按附件二的标准交付。"},
		},
		Quiet: []rule.Example{
			{Text: "The Supplier shall meet the service levels in Schedule 2.\n\n## Schedule 2: Service levels"},
			{Text: "Prices are those in Exhibit C to the Master Agreement."},
		},
	}
}

var (
	exhibit = newWording(`\b([Ee]xhibit|[Ss]chedule|[Aa]ppendix|[Aa]nnex(?:ure)?|[Aa]ttachment|EXHIBIT|SCHEDULE|APPENDIX|ANNEX(?:URE)?|ATTACHMENT)[sS]? (?:No\. )?"?(One|Two|Three|Four|Five|[A-Z](?:-\d)?|[IVX]+|\d{1,2}(?:\.\d+)?)\b"?` +
		`|(別紙|別表|別添|附件|附录|附表) ?(` + hanDigits + `|[A-Z])?`)
	exhibitInUse = rx.New(`^,? (?:is|are|sets?|lists?|shall|will|forms?|contains?|describes?|applies|states?|and|hereto|attached|may)\b|^[のにをはで的中所为]`)
	otherExhibit = rx.New(`^ (?:to|of) (?:the|that) (?:[A-Z]\w+ )+(?:[A-Z]|of)|^ (?:to|of) the (?:[A-Z]{2,}|Lease|Act)|^ thereto`)
)

func checkExhibits(r review) {
	type mention struct {
		place
		key, name string
	}
	var mentions []mention
	settled := map[string]bool{}
	for _, s := range r.statements {
		for _, m := range s.indexes(exhibit, s.Text) {
			word, id := s.Lower[max(m[2], m[6]):max(m[3], m[7])], ""
			if end := max(m[5], m[9]); end > 0 {
				id = s.Text[max(m[4], m[8]):end]
			}
			if n := max(hanValue(id), romanValue(id), slices.Index([]string{"One", "Two", "Three", "Four", "Five"}, id)+1); n > 0 {
				id = fmt.Sprint(n)
			}
			switch after := head(s.Text[m[1]:], 60); {
			case headsExhibit(s, m):
				settled[word+id], settled[word] = true, true
			case !otherExhibit.Match(after) && !strings.HasPrefix(id, "10.") && (id != "" || word != "附件"):
				mentions = append(mentions, mention{place{s, m[0]}, word + id, strings.TrimSpace(s.Text[m[0]:m[1]])})
			}
		}
	}
	if at, found := r.find(unnumberedExhibit); found && len(settled) == 0 && len(mentions) == 0 && !r.hasAnnexes() {
		mentions = append(mentions, mention{at, "", fmt.Sprintf("%q", unnumberedExhibit.Find(at.Lower))})
	}
	for _, m := range mentions {
		if !settled[m.key] && r.kind != Amendment {
			settled[m.key] = true
			r.report(m.place, "", fmt.Sprintf("%s is relied on, but it is not in this document.", m.name))
		}
	}
}

var (
	unnumberedExhibit = newWording(`\bthe (?:annex|appendix)(?:\.|,| to this| hereto)|\bthe (?:attached|annexed|enclosed) (?:\w+ )?(?:list|schedule|specification|statement of work|proposal|plan|quot\w+|order form)`)
	annexTitle        = rx.New(`^\W*(?:the )?(?:annex|appendix|schedule|exhibit|attachment|(?:\w+ )?(?:list|specification|plan)|statement of work|proposal|quot\w+|order form)\b`)
)

// hasAnnexes reports whether anything is headed like an attachment.
func (a *agreement) hasAnnexes() bool {
	return slices.ContainsFunc(a.statements, func(s *statement) bool { return len(s.Text) <= longestTitle && annexTitle.Match(s.Lower) })
}

// headsExhibit tells an exhibit's own heading from a mention of it.
func headsExhibit(s *statement, m []int) bool {
	if strings.Trim(s.Text[:m[0]], "【[（( ") == "" {
		return s.Scope == doc.ScopeHeading || !exhibitInUse.Match(head(s.Text[m[1]:], 16))
	}
	// In text taken from a PDF, a heading in capitals may run on from the page before.
	return s.annexed && m[2] >= 0 && s.Text[m[2]:m[3]] == strings.ToUpper(s.Text[m[2]:m[3]])
}
