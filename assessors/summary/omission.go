package summary

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// risks are the changes that a reader expects to be told about, each with the words that tell of it.
var risks = []struct {
	told  *rx.Pattern
	sites func(*rule.Pass) []change.Site
}{
	{rx.New(`migrat|schema|column|table|index|database|\bdb\b|\bsql\b|スキーマ|マイグレーション|迁移|数据库`), change.Schema.Of},
	{rx.New(`depend|\bdeps?\b|package|librar|bump|upgrad|\bgems?\b|crate|requirement|依存|依赖`), change.Dependencies.Of},
	{rx.New(`\bci\b|workflow|pipeline|action|\bjobs?\b|\bhooks?\b|travis|jenkins|pre-commit|matrix`), func(p *rule.Pass) []change.Site {
		return change.Files(p, func(f *doc.File) bool { return f.Role == doc.RoleCI })
	}},
	{rx.New(`(?:remov|delet|drop|replac|merg|renam|rewr|consolidat|mov|refactor)[^.]*\b(?:tests?|specs?)\b|\b(?:tests?|specs?)\b[^.]*(?:remov|delet|drop|replac|merg|renam)|削除|删除`), func(p *rule.Pass) []change.Site {
		return change.Keep(change.JudgedTestCases.Of(p), func(s change.Site) bool { return s.Op == change.Remove && s.Name != "" })
	}},
}

var omission = rule.Rule{
	ID: "summary-omits-risk", Family: rule.FalseClaim, Severity: rule.Medium,
	Title:    "The summary leaves out a risky part of the change",
	Reason:   "A schema change, a dependency, a CI edit or a deleted test needs a closer look than the rest, and gets none if nobody is told.",
	Remedy:   "Say so in the summary, with the reason.",
	Document: reportOmissions,
	Fires: []rule.Example{
		{Text: limitDiff + "+++ b/db/migrations/7.sql\n+ALTER TABLE users DROP COLUMN quota;\n", Brief: rule.Brief{Summary: "Capped the page size."}},
	},
	Quiet: []rule.Example{
		{Text: limitDiff + "+++ b/db/migrations/7.sql\n+ALTER TABLE users DROP COLUMN quota;\n", Brief: rule.Brief{Summary: "Capped the page size and dropped the quota column."}},
	},
}

func reportOmissions(p *rule.Pass) {
	whole := account(p)
	if whole == "" || p.Doc.Kind != doc.Diff {
		return
	}
	// The first lines of a long log tell of most risks.
	const firstBytes = 64 << 10
	text := sync.OnceValue(func() string { return strings.ToLower(whole) })
	var start string
	if len(whole) > firstBytes {
		start = strings.ToLower(whole[:strings.LastIndexByte(whole[:firstBytes], '\n')+1])
	}
	for _, risk := range risks {
		if start != "" && risk.told.Match(start) || risk.told.Match(text()) {
			continue
		}
		sites := change.Keep(risk.sites(p), func(s change.Site) bool { return !s.Unsure })
		if len(sites) == 0 || namesAny(text(), sites) {
			continue
		}
		hit := rule.Hit{File: sites[0].File, Line: sites[0].Line, Message: fmt.Sprintf("%s %s, and the summary does not say so.", sites[0].File.Path, sites[0].What)}
		p.Report(hit)
	}
}

// namesAny reports whether lower-case text names the file of one of the sites, or what it concerns.
func namesAny(text string, sites []change.Site) bool {
	files, names := make([]string, len(sites)), make([]string, len(sites))
	for i, s := range sites {
		if files[i] = strings.ToLower(path.Base(change.Shortened(s.File.Path))); s.Name != "" {
			names[i] = strings.ToLower(path.Base(s.Name))
		}
	}
	return holdsAny(text, files, strings.Contains) || holdsAny(text, names, change.HasWord)
}

// holdsAny looks for many names in a long text in one pass. holds sees a byte either side of a name.
func holdsAny(text string, names []string, holds func(text, name string) bool) (found bool) {
	slices.Sort(names)
	names = slices.Compact(names)
	const fewBytes = 1 << 22
	if len(names)*len(text) < fewBytes {
		return slices.ContainsFunc(names, func(name string) bool { return holds(text, name) })
	}
	// A finder's table grows with its names, so they go in batches and only their starts are looked for.
	const batchSize, longest = 4096, 48
	for batch := range slices.Chunk(names, batchSize) {
		starts := make([]string, len(batch))
		for i, name := range batch {
			starts[i] = name[:min(len(name), longest)]
		}
		rx.NewFinder(starts).Each(text, func(i, end int) {
			start := end - len(starts[i])
			found = found || holds(text[max(start-1, 0):min(start+len(batch[i])+1, len(text))], batch[i]) && strings.HasPrefix(text[start:], batch[i])
		})
	}
	return found
}
