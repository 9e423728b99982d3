package pipeline

import (
	"strconv"
	"unicode/utf8"
)

// A Cost is the size of what one stage read and wrote. Its tokens are estimates: no model ran.
type Cost struct {
	Stage     Stage `json:"stage"`
	Bytes     int   `json:"bytes"`
	TokensIn  int   `json:"tokensIn"`
	TokensOut int   `json:"tokensOut"`
}

// Costs returns the ledger, a row for each stage that has an artifact to measure.
func (r Run) Costs() []Cost { return r.CostsOf(r.stageArtifacts()) }

// CostsOf is [Run.Costs] for a caller that has the run's artifacts already. Each
// stage is taken to read the request and the stage before it.
func (r Run) CostsOf(artifacts []Artifact) []Cost {
	request := estimateTokens(r.Spec.Requirement + r.Spec.Intent + r.Spec.Done + r.Spec.NonGoals)
	var costs []Cost
	for _, a := range artifacts {
		if a.Stage == "" || a.Stage == StageLedger {
			continue
		}
		if n := len(costs); n == 0 || costs[n-1].Stage != a.Stage {
			cost := Cost{Stage: a.Stage, TokensIn: request + r.extraInput(a.Stage)}
			if n > 0 {
				cost.TokensIn += costs[n-1].TokensOut
			}
			costs = append(costs, cost)
		}
		costs[len(costs)-1].Bytes += len(a.Text)
		costs[len(costs)-1].TokensOut += estimateTokens(a.Text)
	}
	return costs
}

func (r Run) extraInput(stage Stage) int {
	tokens := 0
	if stage == StageProduce {
		tokens = estimateTokens(r.Spec.Input.Text)
	}
	if stage == StageResearch || stage == StageReview {
		for _, source := range r.Spec.Sources {
			tokens += estimateTokens(source.Text)
		}
	}
	return tokens
}

// estimateTokens counts four ASCII characters, or one other character, as a token.
func estimateTokens(text string) int {
	ascii, other := 0, 0
	for _, r := range text {
		if r < utf8.RuneSelf {
			ascii++
		} else {
			other++
		}
	}
	return (ascii+3)/4 + other
}

func ledgerPage(costs []Cost) string {
	p := titled("Ledger")
	p.Text("Token counts are estimates, at four ASCII characters or one other character to a token. No model was called: they show what it would take one to read and write each stage.")
	total := Cost{Stage: "total"}
	var rows [][]string
	row := func(c Cost) []string {
		return []string{string(c.Stage), strconv.Itoa(c.Bytes), strconv.Itoa(c.TokensIn), strconv.Itoa(c.TokensOut)}
	}
	for _, c := range costs {
		rows = append(rows, row(c))
		total.Bytes, total.TokensIn, total.TokensOut = total.Bytes+c.Bytes, total.TokensIn+c.TokensIn, total.TokensOut+c.TokensOut
	}
	p.Table([]string{"Stage", "Bytes written", "Tokens in (estimate)", "Tokens out (estimate)"}, append(rows, row(total)), "")
	return p.String()
}
