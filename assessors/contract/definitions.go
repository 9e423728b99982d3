package contract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A definition is the place where a term is given its meaning.
type definition struct {
	place
	term string
	// meaning is the text after "means"; it is empty for a name given in brackets.
	meaning string
}

var (
	opensQuote   = newWording(`["「]|[ (]'`)
	defines      = newWording(`:| -| mean|\((?:the |each |together|collectively)`)
	quotedTerm   = rx.New(`["'「](?:the )?([A-Z][\w&/' -]{0,48}?|[^\x00-\x7f「」]{1,12})[,.]?["'」]`)
	unquotedTerm = rx.New(`^(?:[\d.]+ |\(\w+\) )?((?:[A-Z][\w-]* ?){1,5})(?::| -| means| shall mean| has the meaning)|\((?:the|each an?|together,? the|collectively,? the) ((?:[A-Z][\w-]* ?){1,4})\)`)
	means        = rx.New(`^:? ?(?:means|refers to|shall mean|is defined as|とは|是指|系指|指)(.*)`)
)

func (a *agreement) findDefinitions() []definition {
	var found []definition
	add := func(s *statement, from, to, end int) {
		d := definition{place: place{s, from}, term: strings.TrimSpace(s.Text[from:to])}
		if m := means.Groups(head(s.Lower[end:], 400)); m != nil {
			d.meaning = m[1] + " "
		} else if from == 1 && end > to && strings.HasPrefix(s.Text[end:], ":") {
			d.meaning = s.Lower[end:]
		}
		found = append(found, d)
	}
	for _, s := range a.statements {
		if s.says(opensQuote) {
			for _, m := range quotedTerm.AllIndexes(s.Text) {
				add(s, m[2], m[3], m[1])
			}
		}
		if s.says(defines) {
			for _, m := range unquotedTerm.AllIndexes(s.Text) {
				add(s, max(m[2], m[4]), max(m[3], m[5]), max(m[3], m[5]))
			}
		}
	}
	return found
}

// termKey makes a term's singular, plural and capitals alike.
func termKey(term string) string { return lowerKey(strings.ToLower(term)) }

// lowerKey is termKey for a term in lower case.
func lowerKey(key string) string {
	if stem, plural := strings.CutSuffix(key, "ies"); plural {
		return stem
	}
	return strings.TrimRight(key, "sy")
}

func unusedTerm() rule.Rule {
	return rule.Rule{
		ID: "unused-term", Severity: rule.Medium, Title: "Term that is defined and never used",
		Reason:   "An idle definition often means that the clause it served was lost, or uses another name.",
		Remedy:   "Use the term where it was meant to apply, or delete the definition.",
		Document: onWhole(checkUnused),
		Fires:    []rule.Example{{Text: "1. \"Service Credits\" means 5% of the monthly fee.\n2. The Host shall keep the site online."}},
		Quiet:    []rule.Example{{Text: "1. \"Service Credits\" means 5% of the monthly fee.\n2. Each outage earns one Service Credit."}},
	}
}

func checkUnused(r review) {
	// A term may cost a scan of the text, so their number is bounded.
	const mostTerms = 400
	formal := slices.DeleteFunc(slices.Clone(r.definitions()), func(d definition) bool { return d.meaning == "" })
	if len(formal) == 0 || len(r.statements) < 2 {
		return
	}
	keys := make([]string, min(len(formal), mostTerms))
	for i := range keys {
		keys[i] = termKey(formal[i].term)
	}
	parts := make([]string, len(r.statements)+1)
	for i, s := range r.statements {
		parts[i] = s.Lower
	}
	text := strings.Join(parts, " ")
	for i, most := range mostUses(text, keys) {
		d, key := formal[i], keys[i]
		if own := strings.Count(d.Lower, key); key != "" && (most <= own || len(key) > longestOpening && !holdsMore(text, key, own)) {
			r.report(d.place, "", fmt.Sprintf("%q is defined, but nothing uses it.", d.term))
		}
	}
	if len(formal) > mostTerms {
		r.pass.NotChecked(fmt.Sprintf("Only the first %d definitions were checked for use.", mostTerms))
	}
}

const longestOpening = 32

// mostUses returns, for each key, the [strings.Count] of its opening, which is all of a short key.
func mostUses(text string, keys []string) []int {
	openings := make([]string, len(keys))
	for i, key := range keys {
		openings[i] = key[:min(len(key), longestOpening)]
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(openings)))
	counts, lastEnd, uses := make([]int, len(distinct)), make([]int, len(distinct)), make([]int, len(keys))
	rx.NewFinder(distinct).Each(text, func(i, end int) {
		if end-len(distinct[i]) >= lastEnd[i] {
			counts[i], lastEnd[i] = counts[i]+1, end
		}
	})
	for i, opening := range openings {
		uses[i] = counts[slices.Index(distinct, opening)]
	}
	return uses
}

// holdsMore reports whether text holds part more than the given number of times.
func holdsMore(text, part string, times int) bool {
	found := true
	for ; found && times >= 0; times-- {
		_, text, found = strings.Cut(text, part)
	}
	return found
}

func redefinedTerm() rule.Rule {
	return rule.Rule{
		ID: "term-defined-twice", Severity: rule.Medium, Title: "Term with two definitions",
		Reason:   "Every clause that uses the term can be read two ways.",
		Remedy:   "Keep one definition, or give the second meaning its own name.",
		Document: onAgreement(checkRedefined),
		Fires:    []rule.Example{{Text: "1. \"Territory\" means France.\n2. \"Territory\" means the European Union."}},
		Quiet:    []rule.Example{{Text: "1. \"Territory\" means France.\n2. In this Schedule, \"Territory\" means Spain."}},
	}
}

var localMeaning = newWording(`\b(?:in|of) this (?:section|clause|schedule|exhibit|article|paragraph|definition)|本条`)

func checkRedefined(r review) {
	meanings := map[string]string{}
	var last *statement
	isLocal := false
	for _, d := range r.definitions() {
		if d.meaning == "" || d.annexed {
			continue
		}
		if d.statement != last {
			last, isLocal = d.statement, d.says(localMeaning)
		}
		if isLocal {
			continue
		}
		if first, known := meanings[d.term]; !known {
			meanings[d.term] = d.meaning
		} else if first != d.meaning {
			r.report(d.place, "", fmt.Sprintf("%q is defined a second time, with another meaning.", d.term))
		}
	}
}
