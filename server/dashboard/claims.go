package dashboard

import (
	"slices"

	"github.com/edagent/ed-agent/assessors/grounding"
)

// foldedClaims show the most doubtful First, and leave the Rest a click away.
type foldedClaims struct {
	First, Rest []grounding.Claim
	// Unshown counts those past mostFindings.
	Unshown int
}

// foldClaims never folds a contradicted claim away.
func foldClaims(claims []grounding.Claim) foldedClaims {
	const usually = 5
	order := []grounding.State{grounding.Contradicted, grounding.Ungrounded, grounding.Grounded}
	sorted := slices.SortedStableFunc(slices.Values(claims), func(a, b grounding.Claim) int {
		return slices.Index(order, a.State) - slices.Index(order, b.State)
	})
	sorted = sorted[:min(len(sorted), mostFindings)]
	shown := min(usually, len(sorted))
	for shown < len(sorted) && sorted[shown].State == grounding.Contradicted {
		shown++
	}
	return foldedClaims{sorted[:shown], sorted[shown:], len(claims) - len(sorted)}
}
