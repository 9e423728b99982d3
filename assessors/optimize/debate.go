package optimize

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/prose"
	"github.com/edagent/ed-agent/assessors/rule"
)

// Role is one of the five points of view.
type Role string

// The roles. The executor answers the other four.
const (
	Executor  Role = "executor"
	HardBuyer Role = "hard buyer"
	Copy      Role = "copy"
	DataLogic Role = "data and logic"
	MarketSEO Role = "market and SEO"
)

// A Challenge is one role's objection to the text's own words.
type Challenge struct {
	Role      Role   `json:"role"`
	Line      int    `json:"line,omitempty"`
	Quote     string `json:"quote"`
	Challenge string `json:"challenge"`
	// Answer is what the executor does, or asks of the author.
	Answer string `json:"answer"`
}

// debate gives each role its strongest objections. A role with none is silent.
func debate(p *rule.Pass, findings []rule.Finding, diagnostic prose.Diagnostic) []Challenge {
	const mostEach = 2
	var stopping, informing []draft
	for _, f := range findings {
		d := draft{Challenge: Challenge{roleOf(f.Family), f.Line, f.Evidence, f.Message, f.Fix}}
		switch {
		case f.Evidence == "" || f.Family == rule.Unquantified:
		case f.Severity.Stops():
			stopping = append(stopping, d)
		default:
			informing = append(informing, d)
		}
	}
	all := slices.Concat(stopping, claimChallenges(p), informing, flawChallenges(diagnostic), openingChallenges(p, diagnostic))
	kept := []Challenge{}
	for _, role := range []Role{HardBuyer, DataLogic, Copy, MarketSEO} {
		first := len(kept)
		for _, d := range all {
			if d.Role != role || len(kept)-first == mostEach {
				continue
			}
			if c := d.finish(); !slices.ContainsFunc(kept[first:], func(k Challenge) bool { return k.Quote == c.Quote }) {
				kept = append(kept, c)
			}
		}
	}
	return kept
}

// A draft is a challenge whose quote is still whole and not redacted.
type draft struct {
	Challenge
	// claim, if there is one, has the phrase that the challenge's wording takes.
	claim *prose.Claim
}

func (d draft) finish() Challenge {
	c := d.Challenge
	if c.Quote = excerpt(c.Quote); d.claim != nil {
		c.Challenge = fmt.Sprintf(c.Challenge, quote(d.claim.Phrase))
	}
	return c
}

func roleOf(family rule.Family) Role {
	switch family {
	case rule.AITone:
		return Copy
	case rule.FalseClaim:
		return DataLogic
	default:
		return HardBuyer
	}
}

// objections holds, for each kind of support, who objects and how. Each challenge takes the claim's phrase.
var objections = map[prose.Support][]Challenge{
	prose.NoFigure: {
		{Role: HardBuyer, Challenge: "You say %s. By how much, for someone like me?", Answer: "Marked as needing a figure: supply the measurement or drop the claim."},
		{Role: DataLogic, Challenge: "%s cannot be tested as written. What is the baseline, and what was measured?", Answer: "State the value before and after, or drop the claim."},
	},
	prose.NoSource: {
		{Role: DataLogic, Challenge: "Where does %s come from: what sample, what period, against what?", Answer: "The figure stays as written. Add its source and date."},
		{Role: HardBuyer, Challenge: "Would you put %s in the contract?", Answer: "Say when it holds and what happens if it does not."},
	},
	prose.Implausible: {
		{Role: DataLogic, Challenge: "%s is the kind of figure people pick rather than measure. Where is the data?", Answer: "The figure stays as written. Publish the method and sample, or remove it."},
		{Role: HardBuyer, Challenge: "I do not believe %s. Which customer can I call?", Answer: "Name a reference who will confirm it, or remove it."},
	},
	prose.Boast: {
		{Role: MarketSEO, Challenge: "Every competitor also says %s. Who ranked you, and on what?", Answer: "Cite the ranking or study, or name the difference instead."},
	},
	prose.Sourced: {
		{Role: HardBuyer, Challenge: "%s names its basis. Does that sample look like my case?", Answer: "The claim stands. Confirm that the source says so, since it was not opened."},
	},
}

func claimChallenges(p *rule.Pass) []draft {
	order := []prose.Support{prose.Implausible, prose.NoFigure, prose.NoSource, prose.Boast, prose.Sourced}
	claims := slices.Clone(prose.Claims(p))
	slices.SortStableFunc(claims, func(a, b prose.Claim) int {
		return cmp.Compare(slices.Index(order, a.Support), slices.Index(order, b.Support))
	})
	// Each claim goes first to the role it concerns most, so that two roles share one only when claims are few.
	var firsts, seconds []draft
	for _, claim := range claims {
		for i, c := range objections[claim.Support] {
			c.Line, c.Quote = claim.Line, claim.Text
			if i == 0 {
				firsts = append(firsts, draft{c, &claim})
			} else {
				seconds = append(seconds, draft{c, &claim})
			}
		}
	}
	return append(firsts, seconds...)
}

func flawChallenges(d prose.Diagnostic) []draft {
	roles := map[string]Role{
		prose.Clarity: Copy, prose.Evidence: DataLogic, prose.AudienceFit: HardBuyer,
		prose.Differentiation: MarketSEO, prose.Discoverability: MarketSEO,
	}
	var all []draft
	for _, f := range d.Flaws {
		if f.Evidence != "" {
			all = append(all, draft{Challenge: Challenge{roles[f.Dimension], f.Line, f.Evidence, f.Message, f.Fix}})
		}
	}
	return all
}

// openingChallenges puts a weak dimension's question to the first words a reader meets.
func openingChallenges(p *rule.Pass, d prose.Diagnostic) []draft {
	questions := map[string]Challenge{
		prose.Evidence:        {Role: DataLogic, Challenge: "What in the text would let a reader check this?", Answer: "Add a sourced figure, a link or a worked example."},
		prose.Differentiation: {Role: MarketSEO, Challenge: "Could a competitor open with these words unchanged?", Answer: "Open with what only this offers, and for whom."},
		prose.AudienceFit:     {Role: HardBuyer, Challenge: "Is this meant for me, and what do I do next?", Answer: "Name the reader and give one next step."},
		prose.Discoverability: {Role: MarketSEO, Challenge: "Which search would lead anyone to these words?", Answer: "Give the text a title in the reader's own terms."},
	}
	sentences := p.Doc.Sentences()
	first := slices.IndexFunc(sentences, func(s doc.Sentence) bool { return s.Authored() })
	var all []draft
	for _, dimension := range d.Dimensions {
		if c, asked := questions[dimension.Name]; asked && first >= 0 && dimension.Score < prose.PassMark {
			c.Line, c.Quote = sentences[first].Line, sentences[first].Text
			all = append(all, draft{Challenge: c})
		}
	}
	return all
}
