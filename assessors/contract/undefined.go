package contract

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/ascii"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func undefinedTerm() rule.Rule {
	const parties = "This Agreement is between Birch Ltd (\"Supplier\") and Elm plc (\"Buyer\").\n\n"
	return rule.Rule{
		ID: "undefined-term", Severity: rule.Medium, Title: "Term that is used and never defined",
		Reason:   "A capitalised word promises a definition. Without one, the duty may bind nobody or mean anything.",
		Remedy:   "Define the term, or replace it with the defined one that was meant.",
		Document: onWhole(checkUndefined),
		Fires: []rule.Example{
			{Text: parties + "The Supplier shall invoice the Customer monthly."},
			{Text: parties + "The goods must meet the Acceptance Criteria."},
		},
		Quiet: []rule.Example{
			{Text: parties + "The Supplier shall invoice the Buyer in New York."},
			{Text: parties + "\"Acceptance Criteria\" means the tests below. The goods must meet the Acceptance Criteria."},
		},
	}
}

var (
	partyRole = rx.New(`^(?:` + roles + `)s?$`)
	// termHead holds the nouns that end a defined term, as against the name of a place, firm or law.
	termHead = rx.New(`^(?:criteria|(?:date|period|fee|price|rate|amount|level|credit|specification|service|product|deliverable|material|milestone|` +
		`target|plan|budget|standard|requirement|test|charge|event|purpose|site|work|cost|expense|payment|commitment|volume|threshold|area|user|window|` +
		`time|hour|good|item|report|metric|business|customer|location|term|asset|system|platform|revenue|sale|order|quota|bonus|cap|certificate|committee|request|mark|notice|procedure|protocol|allowance|component|module|feature|tool|` +
		`record|result|objective|forecast|discount|rebate|margin|region|field|channel|change|failure|defect|improvement|manual|guideline|condition|limit|sum|rule|portal|application)s?|` +
		`(?:territor|activit|propert|polic|facilit|royalt|technolog)(?:y|ies)|scope|methodology|data|software|equipment|premises|information|content|documentation|schedule|quantity|personnel|ip)$`)
	// selfEvident terms are commonly capitalised without a definition, and are understood.
	selfEvident = rx.New(`^(?:(?:effective|start|commencement|end|due|termination|expir\w+) date|(?:initial |renewal )?term|(?:confidential|personal|customer|client) (?:information|data)|` +
		`business hour|purchase order|change order|force majeure event|service|fee|good|work|user|order|site|data|time|date|price|business|information|schedule|ip|\w+ (?:standard )?time|privacy policy)s?$`)
	determiners = rx.New(`^(?:(?:The|This|That|Each|Any|All|Such|No|An?|If|Upon|On|In|For|Neither|Either|Its) )+`)
	introducing = rx.New(`\bbetween\b|^(?:this|the) [\w ]*agreement (?:is )?(?:made|entered|dated)`)
)

// A usage is the first place at which a capitalised term is used.
type usage struct {
	place
	term string
}

var (
	actsOrOwns   = rx.New(`^(?:'s| shall| will| may| must)\b`)
	nameGoesOn   = rx.New(`^(?:,? (?:inc|ltd|llc|corp|limited)\b| (?:of|and) [a-z]+ (?:agreement|act)|[:"]| \(")`)
	wellKnown    = rx.New(`postal|international|restated|united|national|federal|(?:bank|base|prime) rate|internal revenue|web service`)
	leadsToATerm = rx.New(`(?:^|[a-z] |'s )$`)
)

func (u usage) lower() string    { return u.Lower[u.offset:][:len(u.term)] }
func (u usage) rest() string     { return head(u.Lower[u.offset+len(u.term):], 30) }
func (u usage) actsOrOwns() bool { return actsOrOwns.Match(u.rest()) }

var (
	dutyOfPerson = rx.New(`^ (?:shall|will|must|agrees to) (?:not )?(?:pay|give|provide|deliver|supply|notify|keep|ensure|indemnify|reimburse|allow|return|obtain|maintain|perform|use)\b`)
	notAPerson   = rx.New(`^(?:party|agreement|contract|notice|court|arbitrator|tribunal|board|committee)$`)
	// A coined name opens with a word such as "Licensed" or "Qualifying".
	coinedName = rx.New(`^[a-z]{4,}(?:ed|ing|ible) [a-z]+$`)
)

// takesDuty reports whether a one-word name opens a short sentence and is told to do what only a party can.
func (u usage) takesDuty() bool {
	return len(u.Text) < plainSentence && !strings.Contains(u.term, " ") && strings.HasSuffix(u.Text[:u.offset], "The ") &&
		dutyOfPerson.Match(u.rest()) && !notAPerson.Match(u.lower())
}

// looksDefined reports whether a phrase is built like a defined term.
func (u usage) looksDefined() bool {
	lower := u.lower()
	isCoined := len(u.Text) < plainSentence && coinedName.Match(lower) && !hasAny(lower, "party", "parties", " law", " day")
	return (isCoined || termHead.Match(lower[strings.LastIndexByte(lower, ' ')+1:])) && !selfEvident.Match(lower) && !u.isProperName()
}

// isStrayParty reports whether the phrase is a party's role, in an agreement that gives its parties other roles.
func (u usage) isStrayParty(parties []string, known map[string]bool) bool {
	switch lower := u.lower(); {
	case lower == "receiving party" || lower == "disclosing party":
		return known["recipient"] || known["discloser"]
	case strings.HasSuffix(lower, "s"):
		return false
	case !partyRole.Match(strings.TrimPrefix(lower, "service ")):
		return len(parties) > 1 && u.takesDuty()
	}
	return len(parties) > 1 || len(parties) == 1 && u.actsOrOwns()
}

// isProperName reports whether the phrase looks like the name of a firm, place, law or other document.
func (u usage) isProperName() bool {
	return strings.Count(u.term, " ") > 2 || nameGoesOn.Match(u.rest()) || wellKnown.Match(u.lower()) || !leadsToATerm.Match(tail(u.Lower[:u.offset], 4))
}

func checkUndefined(r review) {
	// More than a few undefined terms is a drafting style, or a sign of definitions kept elsewhere.
	const fewTerms = 4
	known, formal, parties := r.knownTerms()
	if len(known) == 0 || r.script != doc.Latin || r.kind == Amendment {
		return
	}
	// A message is shown shorter than this, and there may be as many messages as parties.
	const longestList = 4000
	named := head(strings.Join(parties, " and "), longestList)
	var terms []usage
	for _, u := range r.usages(known) {
		switch {
		case u.isStrayParty(parties, known):
			r.report(u.place, "", fmt.Sprintf("%q is not defined as a party: the agreement names %s.", u.term, named))
		case u.looksDefined():
			terms = append(terms, u)
		}
	}
	for _, u := range terms {
		severity := rule.Low
		if len(terms) <= fewTerms && (formal > 0 || strings.Contains(u.term, " ")) && r.leansOn(u) {
			severity = rule.Medium
		}
		r.report(u.place, severity, fmt.Sprintf("%q is capitalised like a defined term, but it is never defined.", u.term))
	}
}

// leansOn reports whether a term carries weight. In a long agreement, one used only once is usually a name.
func (a *agreement) leansOn(u usage) bool {
	const shortAgreement = 120
	return len(a.statements) <= shortAgreement ||
		slices.ContainsFunc(a.statements, func(s *statement) bool { return s != u.statement && strings.Contains(s.Text, u.term) })
}

// knownTerms returns the keys of the defined terms, how many have a "means"
// definition, and the roles given to the parties. A role's last word is known
// too, so "Service Provider" explains "Provider".
func (a *agreement) knownTerms() (known map[string]bool, formal int, parties []string) {
	known = map[string]bool{}
	for _, d := range a.definitions() {
		if d.meaning != "" {
			formal++
		}
		lastWord := strings.ToLower(d.term[strings.LastIndexByte(d.term, ' ')+1:])
		if (partyRole.Match(lastWord) || d.namesFirm()) && !known[termKey(lastWord)] {
			known[termKey(lastWord)], parties = true, append(parties, d.term)
		}
		known[termKey(d.term)] = true
	}
	return known, formal, parties
}

var afterFirm = rx.New(`\b(?:inc|ltd|llc|corp|corporation|limited|gmbh|plc)\.? \((?:the )?"$`)

// namesFirm reports whether the term is the short name of a company, as in Birch Ltd ("Birch").
func (d definition) namesFirm() bool { return afterFirm.Match(tail(d.Lower[:d.offset], 24)) }

// usages returns the first use of each capitalised phrase that is not known.
// A phrase that titles a clause or is used to introduce the parties counts as known.
func (a *agreement) usages(known map[string]bool) []usage {
	for i, s := range a.statements {
		if s.Scope == doc.ScopeHeading || s.isTitle() || i < 4 && introducing.Match(s.Lower) {
			for u := range capitalised(s) {
				known[lowerKey(u.lower())] = true
			}
		}
	}
	var found []usage
	for _, s := range a.statements {
		if s.annexed {
			break
		}
		for u := range capitalised(s) {
			lead := determiners.Find(u.term)
			u.term, u.offset = u.term[len(lead):], u.offset+len(lead)
			// Any word has a capital at the start of a sentence.
			if (u.offset > len(s.number)+2 || lead != "" || partyRole.Match(u.lower()) && u.actsOrOwns()) && !isKnown(u.lower(), known) {
				known[lowerKey(u.lower())] = true
				found = append(found, u)
			}
		}
	}
	return found
}

// isKnown takes a term in lower case. It also accepts known terms side by side, as in "supplier personnel" or "customer data".
func isKnown(term string, known map[string]bool) bool {
	if known[lowerKey(term)] {
		return true
	}
	for i := range len(term) {
		if term[i] == ' ' && known[lowerKey(term[:i])] && (partyRole.Match(term[:i]) || known[lowerKey(term[i+1:])]) {
			return true
		}
	}
	return false
}

// capitalised yields the runs of words that have one capital each, at the front.
func capitalised(s *statement) iter.Seq[usage] {
	return func(yield func(usage) bool) {
		text := s.Text
		for at := 0; at < len(text); at++ {
			if !opensWord(text, at) {
				continue
			}
			start := at
			for more := true; more; {
				for at++; at < len(text) && ascii.IsLower(text[at]); {
					at++
				}
				if more = at < len(text) && (text[at] == ' ' || text[at] == '-') && opensWord(text, at+1); more {
					at++
				}
			}
			if !yield(usage{place{s, start}, text[start:at]}) {
				return
			}
		}
	}
}

// opensWord reports whether a word starts at an offset, with a capital and then a small letter.
func opensWord(text string, at int) bool {
	return at+1 < len(text) && ascii.IsUpper(text[at]) && ascii.IsLower(text[at+1]) && (at == 0 || !ascii.IsUpper(text[at-1]) && !ascii.IsLower(text[at-1]))
}
