package contract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func danglingReference() rule.Rule {
	return rule.Rule{
		ID: "dangling-reference", Severity: rule.Medium, Title: "Reference to a clause that is not there",
		Reason:   "A right or exception that points at a missing clause, or at the wrong one, may not apply at all.",
		Remedy:   "Point the reference at the intended clause, or restore that clause.",
		Document: onWhole(checkReferences),
		Fires: []rule.Example{
			{Text: "1. Fees. Fees are due as set out in Section 9.\n2. Term. One year."},
			{Text: "1. Fees. Subject to clause 2 (Liability).\n2. Term. One year.\n3. Liability. Capped."},
			{Text: "第1条（目的）\n甲は第9条に従い支払う。\n第2条（期間）\n期間は1年とする。"},
		},
		Quiet: []rule.Example{
			{Text: "1. Fees. Fees stop under Section 2.\n2. Term. One year."},
			{Text: "1. Tax. Section 409A of the Internal Revenue Code applies.\n2. Data. Article 28 GDPR applies."},
		},
	}
}

var (
	reference = newWording(`(?:\b(?:[Ss]ub-?)?(?:[Ss]ection|[Cc]lause|[Aa]rticle|[Pp]aragraph|SECTION|CLAUSE|ARTICLE)[sS]? |§§? ?|\b(?:Sec|Art|[Cc]l|[Pp]ara)\. )(\d{1,2}(?:\.\d{1,2})*|[IVX]+)\b(?: ?\(([a-z])\))?|第(` + hanDigits + `(?:\.\d+)?)[条條]`)
	nextCited = rx.New(`^(?:\([a-z0-9]+\))*(?: \([A-Z][^()]{2,40}\))?(?:,? (?:and|or|to|through)|,) (\d{1,2}(?:\.\d{1,2})*)(?:$|[,;()]|\.(?: |$)| (?:and|or|of|shall|will|survive|apply|continue))`)
	// A reference followed by another instrument's name, or led by it, is to that instrument.
	otherAfter  = rx.New(`^(?:[-\d(),./ ]|\([^()]*\)|and|or|to|through|et seq|[Ss]ections?)*(?:(?:of|in|under|OF) ?(?:(?:the|THE|that|such|said|each) |[A-Z])|thereof|(?:UK |EU )?[A-Z]{3,}\b)|^[-/]\d`)
	ownAfter    = rx.New(`^[^A-Z]{0,40}\b(?:of|OF) (?:the Agreement|THIS|This)`)
	otherBefore = rx.New(`(?:\b(?:act|code|u\.?s\.?c\.?|c\.?f\.?r\.?|gdpr|regulations?|rules?|statutes?|law|ucc|far)(?: \(e[uc]\))?(?: (?:no\.? )?[\d/]{4,9})?,? |agreement v?\d+\.\d+, |[法令典則》』」]）?|原契約|基本契約|原合同|主合同|同)$`)
	citedTitle  = rx.New(`^ \(([a-z][a-z ,&-]+)\)`)
)

func checkReferences(r review) {
	o := r.outline()
	if len(o.clauses) < 2 || r.kind == Amendment {
		return
	}
	type fault struct {
		place
		message string
	}
	var faults []fault
	articlesAreLaw := r.articlesAreLaw()
	for _, s := range r.statements {
		for _, m := range s.indexes(reference, s.Text) {
			after := head(s.Text[m[1]:], 90)
			if m[0] == 0 && s.number != "" || otherBefore.Match(tail(s.Lower[:m[0]], 32)) || otherAfter.Match(after) && !ownAfter.Match(after) {
				continue
			}
			if articlesAreLaw && strings.HasPrefix(s.Lower[m[0]:], "art") {
				continue
			}
			if message := o.fault(s, m); message != "" {
				faults = append(faults, fault{place{s, m[0]}, message})
			}
		}
	}
	// Many faults at once more likely mean that the numbering was lost in conversion.
	const fewFaults = 5
	severity := rule.Medium
	if len(faults) > fewFaults {
		severity = rule.Low
	}
	for _, f := range faults {
		r.report(f.place, severity, f.message)
	}
}

var lawInArticles = newWording(`\bgdpr\b|data protection regulation|regulation \(e[uc]\)|\bdirective \d|civil code|\b(?:vienna|berne|hague) convention`)

// articlesAreLaw reports whether "Article 28" means a law's article: the text
// names a law that has articles, and calls none of its own clauses one.
func (a *agreement) articlesAreLaw() bool {
	return a.mentions(lawInArticles) && !slices.ContainsFunc(a.statements, func(s *statement) bool {
		return s.number != "" && strings.HasPrefix(s.Lower, "art") && (s.isTitle() || !s.says(lawInArticles))
	})
}

// fault says what is wrong with a match of the reference pattern, or returns "".
func (o outline) fault(s *statement, m []int) string {
	cited, number := s.Text[m[0]:m[1]], plainNumber(s.Text[max(m[2], m[6]):max(m[3], m[7])])
	if o.lacks(number) {
		return fmt.Sprintf("%s is cited, but the agreement has no such clause.", cited)
	}
	if m[4] >= 0 && o.lacksItem(number, s.Text[m[4]:m[5]], s) {
		return fmt.Sprintf("%s is cited, but that clause has no such item.", cited)
	}
	if title := citedTitle.Groups(head(s.Lower[m[1]:], longestTitle)); title != nil {
		if actual, meant := o.titles[number], o.titled[title[1]]; actual != "" && meant != "" && actual != title[1] && !strings.HasPrefix(number, meant+".") {
			return fmt.Sprintf("%s is cited as %q, but it is headed %q; clause %s has that heading.", cited, title[1], actual, meant)
		}
	}
	for rest := s.Text[m[1]:]; ; {
		next := nextCited.Index(head(rest, 70))
		if next == nil {
			return ""
		}
		if listed := rest[next[2]:next[3]]; o.lacks(plainNumber(listed)) {
			return fmt.Sprintf("Clause %s is cited, but the agreement has no such clause.", listed)
		}
		rest = rest[next[3]:]
	}
}

// lacksItem reports whether a clause of ordinary length has no item with the letter.
func (o outline) lacksItem(number, letter string, citing *statement) bool {
	const longestClause = 40
	clause := o.clauses[number]
	if len(clause) == 0 || len(clause) > longestClause || o.restarts || slices.Contains(clause, citing) {
		return false
	}
	if _, known := o.hasItem[number+letter]; !known {
		o.hasItem[number+letter] = slices.ContainsFunc(clause, func(s *statement) bool {
			return strings.Contains(s.Lower, letter+")") || strings.HasPrefix(s.Lower, letter+".")
		})
	}
	return !o.hasItem[number+letter]
}

func repeatedNumber() rule.Rule {
	return rule.Rule{
		ID: "repeated-clause-number", Severity: rule.Medium, Title: "Two clauses with one number",
		Reason:   "A reference to that number could mean either clause.",
		Remedy:   "Renumber the clauses, then check every reference.",
		Document: onWhole(checkNumbers),
		Fires:    []rule.Example{{Text: "1. Scope. Hosting.\n2. Fees. $10.\n2. Term. One year."}},
		Quiet:    []rule.Example{{Text: "1. Scope. Hosting.\n1. Fees. $10."}, {Text: "## 2. Fees\n1. Setup.\n2. Hosting.\n## 3. Term"}},
	}
}

// checkNumbers reports a lone repeat. Several mean that lists restart, and Markdown renumbers a list of 1s.
func checkNumbers(r review) {
	seen, last := map[string]bool{}, &statement{}
	var repeats []place
	for _, s := range r.statements {
		if s.number == "" || s.annexed {
			continue
		}
		if seen[s.number] {
			if s.number != last.number || s.number == "1" || s.Scope != last.Scope || head(s.Text, 2) != head(last.Text, 2) {
				return
			}
			repeats = append(repeats, place{s, 0})
		}
		seen[s.number], last = true, s
	}
	if len(repeats) == 1 {
		r.report(repeats[0], "", fmt.Sprintf("Two clauses in a row are numbered %s.", repeats[0].number))
	}
}
