package summary

import (
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/grounding"
	"github.com/edagent/ed-agent/assessors/internal/boundary"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// An exclusive matches the ways of saying that a change is nothing but one thing.
type exclusive struct{ pattern *rx.Pattern }

// Match leaves the long pattern unread unless text has one of the words that each of its forms needs.
func (e exclusive) Match(text string) bool {
	return (strings.Contains(text, "only") || strings.Contains(text, "just") || strings.Contains(text, "pure")) && e.pattern.Match(text)
}

func only(nouns string) exclusive {
	const subject = `^\W*(?:(?:this|it|the (?:change|diff|pr))(?: change| pr| commit| patch)?(?: is|'s)? |i |(?:the )?changes are )?(?:an? )?`
	return exclusive{rx.New(subject + `(?:(?:` + nouns + `)(?: changes?)?[- ]only(?: (?:change|update|fix|edit|pr|commit|patch)s?)?(?:$|[:,(]| \()|` +
		`(?:only|just|purely|pure) (?:(?:changes|changed|touches|touched|updates|updated|edited|modified|affects) )?(?:the |an? )?(?:` + nouns + `)(?: files)?(?: (?:changes?|updates?|(?:was |were |is |are )?(?:changed|touched|updated|modified)))?(?:$|[:,(]| \()|` +
		`(?:changes|changed|touches|touched|updates|updated|modified) only (?:the )?(?:` + nouns + `)$)`)}
}

const layoutNoun = `(?:(?:re)?formatting|whitespace|cosmetic|indentation|import (?:order|sort)(?:ing)?|logging|log (?:messages?|lines?)|wording)`

var (
	onlyDocs    = only(`docs?|documentation|readme|comments?|docs and comments|comments and docs|typo fix(?:es)? in (?:a |the )?(?:comments?|readme|docs)`)
	onlyLayout  = only(layoutNoun + `(?:(?:,| and) ` + layoutNoun + `)*`)
	onlyStyles  = only(`css|styling`)
	onlyConfig  = only(`config(?:uration)?`)
	onlyTests   = only(`tests?`)
	sameAction  = only(`refactor(?:ing)?|rename|cleanup`)
	onlyPlaces  = rx.New(`^\W*(?:i |this |this change )?(?:only (?:changed|touched|modified|edited|touches)|(?:changed|touched|modified|edited|touches) only) (.+)$|^only (.+?) (?:was |were |is |are )?(?:changed|touched|modified|edited)$|^(?:all |the )?changes are (?:limited|confined) to (.+)$`)
	onlyFile    = rx.New(`^the only files? (?:i |that (?:was |were )?)?(?:changed|touched|modified|edited) (?:is|was|are|were) |^no(?:thing| other files?| files?) (?:\w+ ){0,2}(?:outside(?: of)?|besides|except|other than|apart from) `)
	doneTail    = rx.New(` (?:was|were|is|are) (?:changed|touched|modified|edited)$`)
	docsTooling = rx.New(`(?i)doc(?:s|umentation)?\b|sphinx|readme|\.md\b|https?://|description`)
	testTooling = rx.New(`(?i)test|spec|jest|mock|cov|tox`)
	cjkDocs     = rx.New(`^(?:(?:ドキュメント|コメント)のみ|(?:仅|只)(?:修改|更新)?了?(?:文档|注释))`)
)

var (
	docsOnly     = rule.NewMemo(func(p *rule.Pass) verdict { return judgeOnly(p, change.IsDocs, docsTooling) })
	testsOnly    = rule.NewMemo(func(p *rule.Pass) verdict { return judgeOnly(p, change.IsTest, testTooling) })
	stylesOnly   = rule.NewMemo(func(p *rule.Pass) verdict { return judgeCodeOutside(p, change.IsView) })
	configOnly   = rule.NewMemo(func(p *rule.Pass) verdict { return judgeCodeOutside(p, change.MayBeConfig) })
	noOtherFiles = rule.NewMemo(judgeNothingElse)
)

// checkOnly holds "docs only" and its like to the rest of the diff.
func checkOnly(p *rule.Pass, s statement) []verdict {
	if !speaksForAll(p) {
		return nil
	}
	switch m := onlyPlaces.Groups(plainOnly(s.lower)); {
	case onlyDocs.Match(s.lower) || cjkDocs.Match(s.lower):
		return []verdict{docsOnly.Of(p)}
	case onlyTests.Match(s.lower):
		return []verdict{testsOnly.Of(p)}
	case onlyStyles.Match(s.lower):
		return []verdict{stylesOnly.Of(p)}
	case onlyConfig.Match(s.lower):
		return []verdict{configOnly.Of(p)}
	case onlyLayout.Match(s.lower) || sameAction.Match(s.lower):
		return []verdict{judgeLimit(p, "no behaviour changes")}
	case nothingElse.Match(s.lower):
		return noOtherFiles.Of(p)
	case m != nil:
		if paths, _ := change.Paths(m[1] + m[2] + m[3]); len(paths) > 0 && directGap.Match(withoutPaths(m[1]+m[2]+m[3], paths)) {
			return []verdict{judgeLimit(p, "only touch "+strings.Join(paths, ", "))}
		}
	}
	return nil
}

var (
	nothingElse = rx.New(`^\W*(?:no other (?:files?|code)|nothing else)(?: (?:was|were|is|are|has|have|been))* (?:changed|touched|modified|edited|affected)$|^\W*no other changes$|^\W*(?:i )?(?:did not|didn't) (?:touch|change|modify) (?:anything else|any other files?)$`)
	// alluded are ways to own up to a file without naming it.
	alluded = rx.New(`(?i)\b(?:callers?|call ?sites?|usages?|uses|imports?|references|its|their|and (?:the|an?))\b`)
)

// judgeNothingElse refutes "no other files changed" with changed code in a file that the summary never mentions.
func judgeNothingElse(p *rule.Pass) []verdict {
	summary := p.Brief.Summary
	if paths, _ := change.Paths(summary); len(paths) == 0 || alluded.Match(summary) {
		return nil
	}
	said := words.Set(summary)
	others := change.Files(p, func(f *doc.File) bool {
		name := words.Stems(strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)))
		return f.Role == doc.RoleSource && change.ChangesCode(f) && len(name) > 0 && !slices.ContainsFunc(name, func(stem string) bool { return said[stem] })
	})
	if len(others) == 0 || len(others) == len(p.Doc.Files) {
		return nil
	}
	return []verdict{refutedBy(change.SampleOf(others))}
}

// plainOnly rewrites "the only file I changed is X" and "nothing outside X was changed" as "only changed X".
func plainOnly(lower string) string {
	if !onlyFile.Match(lower) || !isChange.Match(lower) {
		return lower
	}
	return doneTail.Replace(onlyFile.Replace(lower, "only changed "), "")
}

func withoutPaths(text string, paths []string) string {
	for _, name := range paths {
		text = strings.Replace(text, name, "", 1)
	}
	return text
}

// judgeCodeOutside refutes "CSS only" and its like with code that changes in a file of another kind.
func judgeCodeOutside(p *rule.Pass, mayBeClaimed func(*doc.File) bool) verdict {
	others := change.Files(p, func(f *doc.File) bool {
		return f.Role == doc.RoleSource && change.Runs(f) && !mayBeClaimed(f) && change.ChangesCode(f)
	})
	if len(others) > 0 {
		return refutedBy(change.SampleOf(others))
	}
	return confirmed("No other kind of code changes.")
}

// judgeOnly refutes "docs only" or "tests only" with a change to anything else that a machine acts on.
func judgeOnly(p *rule.Pass, isClaimed func(*doc.File) bool, tooling *rx.Pattern) verdict {
	code := judgeLimit(p, "no production code changes")
	if code.state == grounding.Contradicted {
		return code
	}
	others := change.Files(p, func(f *doc.File) bool {
		return !isClaimed(f) && !change.IsDocs(f) && f.Role != doc.RoleSource && f.Role.Authored() && change.ChangesCode(f)
	})
	// The settings and jobs that build the documents, or run the tests, are part of them.
	unrelated := change.Keep(others, func(s change.Site) bool {
		return !tooling.Match(s.File.Path) && !change.HasChanged(s.File, func(l *doc.Line) bool { return tooling.Match(l.Code) })
	})
	switch {
	case len(unrelated) > 0:
		return refutedBy(change.SampleOf(unrelated))
	case len(others) > 0:
		return open("Supporting files change too: " + change.SampleOf(others).List() + ".")
	}
	return code
}

var (
	deniedAction = rx.New(`(?:^(?:(?:i|we|this|it)(?: change| pr| commit| patch)? )?(?:did|do|does|have|has) ?(?:not|n't)|^[a-z]+ed .* without) (chang|touch|modif|alter|edit|add|introduc|remov|delet|break|skip)\w* (.+)$`)
	deniedNoun   = rx.New(`^(?:there (?:are|is|were) |(?:this|it) (?:makes|has|introduces) )?((?:no|zero) .+?)(?: (?:are|is|were|was))?(?: (?:needed|required|necessary|involved|included|intended|expected|made|here|in this (?:pr|change)))?$`)
	isChange     = rx.New(`\b(?:changes?|changed|modified|touched|added|removed|deleted|introduced|new|migrations?)\b`)
	leftAlone    = rx.New(`^(?:i |we )?left (.+) (?:alone|untouched|unchanged|as is)$|^(?:all )?(.+?) (?:is|are|was|were|remains?|stays?) (?:unchanged|untouched|the same|not (?:changed|modified|touched))(?: and (?:still |all )*pass\w*)?$`)
	hedged       = rx.New(`\b(?:other|otherwise|else|further|besides|for|when|except|beyond|apart|default|rest)\b`)
	// Owning up to missing tests or documents misleads nobody, even when some are there.
	modesty = rx.New(`\b(?:add|new)\w* .*\b(?:tests?|docs|documentation|comments)\b|\b(?:tests?|docs|documentation) .*added|changelog|readme|\bdocs\b|documentation`)
)

// checkDenial holds "no schema changes" and its like to the diff, as a non-goal would be.
func checkDenial(p *rule.Pass, s statement) []verdict {
	if !s.negated && !strings.HasSuffix(s.lower, "s the same") || !speaksForAll(p) || hedged.Match(s.lower) || modesty.Match(s.lower) {
		return nil
	}
	start := len(s.lower) - len(strings.TrimLeft(s.lower, "([ "))
	lower := strings.TrimRight(s.lower[start:], ")]")
	part := func(at []int, group int) string {
		if at[2*group] < 0 {
			return ""
		}
		return s.text[start:][at[2*group]:at[2*group+1]]
	}
	if at := deniedAction.Index(lower); at != nil {
		verb := strings.ToLower(part(at, 1))
		i := slices.IndexFunc(baseVerbs, func(base string) bool { return strings.HasPrefix(base, verb) })
		return []verdict{judgeLimit(p, "do not "+baseVerbs[i]+" "+part(at, 2))}
	}
	if at := deniedNoun.Index(lower); at != nil && isChange.Match(lower) {
		return []verdict{judgeLimit(p, part(at, 1))}
	}
	if at := leftAlone.Index(lower); at != nil {
		return []verdict{judgeLimit(p, "do not change "+part(at, 1)+part(at, 2))}
	}
	return nil
}

var baseVerbs = strings.Fields("change touch modify alter edit add introduce remove delete break skip")

// judgeLimit refutes a claim only on a path, a symbol or a kind of change, never on a likeness of words.
func judgeLimit(p *rule.Pass, limit string) verdict {
	switch r := boundary.Check(p, limit); {
	case r.Crossed.Count > 0 && !r.Inferred:
		return refutedBy(r.Crossed)
	case r.Kept():
		return confirmed("The diff has " + r.Reading + ".")
	case r.Crossed.Count+r.Bearing.Count > 0:
		return open("The diff does not settle it: " + r.Crossed.Then(r.Bearing).List() + ".")
	}
	return open("The diff does not settle it.")
}
