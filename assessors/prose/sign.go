package prose

import (
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// signs has a bit for each pattern that may match a passage or a part of it.
type signs uint64

// The signs, in the order of signSet.
const (
	methodSign signs = 1 << iota
	citedSign
	boastSign
	resultSign
	achievedSign
	crowdSign
	vagueSign
	selfPraiseSign
	shoutingSign
	referenceSign
)

var signSet = rx.NewSet(method, cited, boast, result, achieved, crowd, vague, selfPraise, shouting, reference)

func (s signs) has(some signs) bool { return s&some != 0 }

// passageSigns screens each passage once for the claims and the quality score, which no rule needs.
var passageSigns = rule.NewMemo(func(p *rule.Pass) []signs {
	all := passages.Of(p)
	found := make([]signs, len(all))
	for i, s := range all {
		if found[i] = signs(signSet.Candidates(s.Lower)); s.own != s.Lower {
			found[i] |= signs(signSet.Candidates(s.own))
		}
	}
	return found
})
