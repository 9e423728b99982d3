package pipeline

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/grounding"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
	"github.com/edagent/ed-agent/missions"
)

// Research is the facts that drafts may use, and those set aside.
type Research struct {
	Basis       string          `json:"basis"`
	Kept        []missions.Fact `json:"kept,omitempty"`
	Quarantined []Quarantined   `json:"quarantined,omitempty"`
	// Omitted counts the sources' statements that were left out as least relevant.
	Omitted int `json:"omitted,omitempty"`
}

// Quarantined is a claim that no draft may rest on.
type Quarantined struct {
	missions.Fact
	Reason string `json:"reason"`
}

// mostFacts is how many of the sources' statements are compared and kept.
const mostFacts = 60

var hearsay = rx.New(`\b(reportedly|allegedly|rumou?r(s|ed)?|unconfirmed|unverified|supposedly|apparently|anecdotally|probably|perhaps|` +
	`(i|we) (think|believe|guess|heard|suspect)|(studies|research|experts|surveys|analysts) (show|shows|suggest|suggests|say|says|agree)|` +
	`(some|many|people) (say|claim|believe)|it is (said|believed|thought)|everyone knows|citation needed)\b|らしい|と言われ|未確認|据说|据传|未经证实`)

// research compares each source's statements with every other source and with
// the mission's cited facts.
func research(ctx context.Context, r Run, basis string) *Research {
	result := &Research{Basis: basis}
	cited := r.Context.Mission.FactsFor(r.Spec.Requirement, r.Spec.Jurisdiction)
	sources := slices.Clone(r.Spec.Sources)
	for _, fact := range cited {
		sources = append(sources, rule.Source{Name: fact.Source, Text: fact.Text})
	}
	evidence := grounding.NewEvidence(sources)
	var chosen [][]string
	chosen, result.Omitted = relevantStatements(r.Spec)
	for i, source := range r.Spec.Sources {
		if len(chosen[i]) > 0 && ctx.Err() == nil {
			result.compare(source.Name, chosen[i], evidence.ClaimsWithout(doc.ParseProse(strings.Join(chosen[i], "\n\n")), i))
		}
	}
	result.Kept = append(result.Kept, cited...)
	// A requirement is a wish, so only what it asserts as evidence is held to the sources.
	requirement, asserted := doc.ParseProse(r.Spec.Requirement), map[string]bool{}
	for _, claim := range grounding.Claims(&rule.Pass{Doc: requirement}) {
		asserted[claim.Text] = true
	}
	for _, claim := range evidence.Claims(requirement) {
		if claim.State == grounding.Contradicted || claim.State == grounding.Ungrounded && asserted[claim.Text] {
			result.Quarantined = append(result.Quarantined, Quarantined{missions.Fact{Text: claim.Text, Source: "the requirement"}, reasonOf(claim)})
		}
	}
	return result
}

func reasonOf(c grounding.Claim) string {
	if c.State == grounding.Contradicted {
		return strings.TrimSpace("In conflict. " + c.Reason + " " + c.Source)
	}
	return "Unverified. " + c.Reason
}

func (result *Research) compare(name string, statements []string, claims []grounding.Claim) {
	judged := map[string]grounding.Claim{}
	for _, claim := range claims {
		judged[claim.Text] = claim
	}
	for _, statement := range statements {
		fact, claim := missions.Fact{Text: essentialClause(statement), Source: name}, judged[statement]
		switch same := slices.IndexFunc(result.Kept, func(f missions.Fact) bool { return strings.EqualFold(f.Text, fact.Text) }); {
		case claim.State == grounding.Contradicted:
			result.Quarantined = append(result.Quarantined, Quarantined{fact, reasonOf(claim)})
		case hearsay.Match(strings.ToLower(statement)) && claim.State != grounding.Grounded:
			result.Quarantined = append(result.Quarantined, Quarantined{fact, "Unverified. It is hearsay or opinion, and no other source supports it."})
		case same < 0:
			result.Kept = append(result.Kept, fact)
		case !strings.Contains(result.Kept[same].Source, name):
			result.Kept[same].Source += ", " + name
		}
	}
}

// relevantStatements returns, for each source, its statements among the
// mostFacts that share most with the request, and how many were left out.
func relevantStatements(s Spec) (chosen [][]string, omitted int) {
	type statement struct {
		source, order, score int
		text                 string
	}
	wanted := words.Set(s.Requirement)
	var all []statement
	for i, source := range s.Sources {
		for _, sentence := range doc.ParseProse(source.Text).Sentences() {
			stems := words.Set(sentence.Text)
			if sentence.Scope == doc.ScopeHeading || sentence.Scope == doc.ScopeCode || len(stems) < 2 || strings.HasSuffix(sentence.Text, "?") {
				continue
			}
			st := statement{source: i, order: len(all), text: sentence.Text}
			for stem := range stems {
				if wanted[stem] {
					st.score += 2
				}
			}
			if strings.ContainsFunc(st.text, unicode.IsDigit) {
				st.score++
			}
			all = append(all, st)
		}
	}
	slices.SortStableFunc(all, func(a, b statement) int { return b.score - a.score })
	kept := all[:min(len(all), mostFacts)]
	slices.SortFunc(kept, func(a, b statement) int { return a.order - b.order })
	chosen = make([][]string, len(s.Sources))
	for _, st := range kept {
		chosen[st.source] = append(chosen[st.source], st.text)
	}
	return chosen, len(all) - len(kept)
}

var (
	leadIn = rx.New(`(?i)^((however|moreover|furthermore|additionally|also|notably|importantly|overall|indeed|in fact|in addition|in short|of course|as you know|as (noted|mentioned) (above|earlier)),|` +
		`(it is (worth noting|important to note)|it should be noted|please note|note) that)\s+`)
	// aside is a closing remark. One with a figure, a negation or a condition is part of the claim.
	aside     = rx.New(`, (which|making|showing|highlighting|underscoring|reflecting|demonstrating) [^,;]*\.$`)
	qualifier = rx.New(`\d|\b(not|no|never|only|unless|except|if|until|must)\b|n't`)
)

// essentialClause drops a statement's lead-in and closing remark.
func essentialClause(statement string) string {
	text := leadIn.Replace(statement, "")
	if remark := aside.Find(text); remark != "" && !qualifier.Match(remark) {
		text = strings.TrimSuffix(text, remark) + "."
	}
	if first, size := utf8.DecodeRuneInString(text); !strings.HasPrefix(statement, text[:min(len(text), 8)]) {
		return string(unicode.ToUpper(first)) + text[size:]
	}
	return text
}
