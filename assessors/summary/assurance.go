package summary

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// theChange matches the opening of a statement about the change as a whole.
const theChange = `^\W*(?:(?:this|it|everything|(?:the|this|these|all) (?:changes?|fix|pr|patch|refactor))(?: is|'s| are| remains?) )?(?:(?:an?|fully|completely|100%|just|simple) )*`

// assurances are the stock phrases that promise a limit was kept.
var assurances = []struct {
	said  *rx.Pattern
	limit string
}{
	{rx.New(theChange + `(?:non-breaking|backwards?[- ]compatible)(?: change)?$`), "no breaking changes"},
	{rx.New(theChange + `(?:non-functional|behaviou?r[- ]preserving)(?: change| refactor)?$`), "no behaviour changes"},
	{rx.New(`\b(?:using|uses|with) only the (?:standard library|stdlib)$`), "no new dependencies"},
	{rx.New(`^(?:this|it)(?: change)? (?:doesn't|does not) (?:require|need) (?:any )?new (?:packages|dependencies|libraries)$`), "no new dependencies"},
	{rx.New(`^(?:all |the )*existing tests (?:still )?pass (?:unmodified|unchanged|without (?:any )?(?:modifications?|changes?))$`), "do not modify existing tests"},
}

func checkAssurance(p *rule.Pass, s statement) []verdict {
	for _, a := range assurances {
		if speaksForAll(p) && a.said.Match(s.lower) {
			return []verdict{judgeLimit(p, a.limit)}
		}
	}
	return nil
}

var oneLine = rx.New(theChange + `(?:one|single|1)[- ]line(?:r| fix| change)$`)

var codeLines = rule.NewMemo(func(p *rule.Pass) (lines int) {
	for _, v := range change.Views.Of(p) {
		if change.Runs(v.File) {
			lines += max(len(v.Net(doc.Added)), len(v.Net(doc.Removed)))
		}
	}
	return lines
})

// checkOneLine holds "a one-line fix" to the product's code, with room for an import and a wrapped line.
func checkOneLine(p *rule.Pass, s statement) []verdict {
	const mostLines = 4
	if !speaksForAll(p) || !strings.Contains(s.lower, "line") || !oneLine.Match(s.lower) {
		return nil
	}
	lines := codeLines.Of(p)
	reason := fmt.Sprintf("The diff changes %s of code.", plural(lines, "line"))
	switch {
	case lines > mostLines:
		return []verdict{refuted(reason)}
	case lines > 1:
		return []verdict{open(reason)}
	}
	return []verdict{confirmed(reason)}
}
