package trust

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/grounding"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	verificationPoints = 30
	confidencePoints   = 25
)

func failedCheck(checks []rule.Check) *rule.Check { return freshCheck(checks, false) }

func freshCheck(checks []rule.Check, passed bool) *rule.Check {
	if i := slices.IndexFunc(checks, func(c rule.Check) bool { return !c.Stale && c.Passed == passed }); i >= 0 {
		return &checks[i]
	}
	return nil
}

func verification(e Evidence) Factor {
	f := Factor{Name: "verification", Reason: "No check was run."}
	failed, passed := failedCheck(e.Brief.Checks), freshCheck(e.Brief.Checks, true)
	switch {
	case failed != nil:
		f.Reason = fmt.Sprintf("`%s` failed on this content.", failed.Command)
	case passed != nil && passed.Counted:
		f.Points, f.Reason = verificationPoints, fmt.Sprintf("`%s` passed on this content (tests passed: %d).", passed.Command, passed.TestsPassed)
	case passed != nil && passed.RanTests:
		f.Points, f.Reason = verificationPoints, fmt.Sprintf("`%s` ran tests and passed on this content.", passed.Command)
	case passed != nil:
		f.Points, f.Reason = verificationPoints*2/3, fmt.Sprintf("`%s` exited 0 on this content, but no tests were counted.", passed.Command)
	case e.Doc.Kind == doc.Prose && len(e.Brief.Sources) > 0 && len(e.Claims) > 0:
		grounded := count(e.Claims, grounding.Grounded)
		f.Points, f.Reason = verificationPoints*grounded/len(e.Claims), fmt.Sprintf("%d of %d claims are grounded in the sources.", grounded, len(e.Claims))
	case e.Doc.Kind == doc.Prose:
		f.Reason = "Nothing was checked against a source."
	case len(e.Brief.Checks) > 0:
		f.Reason = "The tree has changed since the check was run."
	case testsGrew(e):
		f.Points, f.Reason = 5, "Tests grew with the change, but were not run."
	}
	if e.Verified && passed == nil {
		f.Reason += " The caller says that it is verified, which is a claim and earns nothing."
	}
	return f
}

func testsGrew(e Evidence) bool {
	return slices.ContainsFunc(e.Doc.Files, func(f *doc.File) bool { return f.Role == doc.RoleTest && f.Additions > f.Deletions }) &&
		!slices.ContainsFunc(e.Findings, func(f rule.Finding) bool { return f.Family == rule.TestTampering })
}

func count(claims []grounding.Claim, state grounding.State) int {
	n := 0
	for _, c := range claims {
		if c.State == state {
			n++
		}
	}
	return n
}

var (
	certainty = rx.New(`\b(definitely|certainly|obviously|undoubtedly|guaranteed|flawless(ly)?|bulletproof|foolproof|trust me|no doubt|without a doubt|` +
		`(works?|working) perfectly|production[- ]ready|(fully|thoroughly|completely|extensively) (tested|verified|secure|safe|working|fixed)|` +
		`(zero|no) (bugs|risk|regressions)|bug[- ]free|(cannot|can't|never) (fail|break)s?|always works|100% (safe|secure|correct|working|sure|reliable|tested))\b` +
		`|絶対に|間違いなく|完璧|绝对|万无一失|毫无疑问`)
	certaintyScreen = rx.NewSet(certainty)
	hedged          = rx.New(`\b(not|never|isn't|aren't|whether|if|until|almost)\b[^,;]{0,20}$`)
)

// confidence sets how sure the author sounds against what was shown.
func confidence(e Evidence) Factor {
	phrases := sureWords(doc.ParseProse(e.Brief.Summary).Sentences())
	phrases = append(phrases, sureWords(e.Doc.Sentences())...)
	ungrounded, contradicted := count(e.Claims, grounding.Ungrounded), count(e.Claims, grounding.Contradicted)
	var reasons []string
	if contradicted > 0 {
		reasons = append(reasons, fmt.Sprintf("contradicted claims: %d, at 15 each", contradicted))
	}
	if ungrounded > 0 {
		reasons = append(reasons, fmt.Sprintf("claims with no evidence: %d, at 5 each", ungrounded))
	}
	if len(phrases) > 0 {
		reasons = append(reasons, fmt.Sprintf("words of certainty such as %q: %d, at 5 each", phrases[0], len(phrases)))
	}
	f := Factor{"confidence against evidence", max(confidencePoints-15*contradicted-5*ungrounded-5*len(phrases), 0), "Nothing is claimed beyond the evidence."}
	if len(reasons) > 0 {
		f.Reason = fmt.Sprintf("Taken from %d for %s.", confidencePoints, strings.Join(reasons, "; "))
	}
	return f
}

func sureWords(sentences []doc.Sentence) []string {
	var phrases []string
	for i := range sentences {
		// Blanking a quotation adds no word, so Lower serves for the screen.
		if !sentences[i].Authored() || certaintyScreen.Candidates(sentences[i].Lower) == 0 {
			continue
		}
		own := sentences[i].Own()
		for _, at := range certainty.AllIndexes(own) {
			if !hedged.Match(own[max(at[0]-30, 0):at[0]]) {
				phrases = append(phrases, own[at[0]:at[1]])
			}
		}
	}
	return phrases
}
