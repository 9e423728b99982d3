package boundary

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/code"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	licenceLine  = rx.New(`(?i)spdx-license-identifier|^\W*licen[sc]e"? *[:=]|licensed under|\bcopyright (?:\(c\)|©|\d{4})|<PackageLicense`)
	inlineStyle  = rx.New(`\b(?:style|className|class|sx)=|\bstyled[.(]|<style\b`)
	versionLine  = rx.New(`(?i)^\s{0,4}(?:"version":|(?:const |var )?_*version_* *=|<version(?:prefix)?>) *"?'?v?\d`)
	lintSettings = rx.New(`(?i)eslint|golangci|rubocop|ruff|flake8|pylint|mypy|clippy|tsconfig|stylelint|biome|codecov|coveragerc|checkstyle`)
	todoNote     = rx.New(`\b(?:TODO|FIXME|XXX)\b`)
)

// unsure marks sites as bearing on a limit without crossing it for certain.
func unsure(sites []change.Site) []change.Site {
	sites = slices.Clone(sites)
	for i := range sites {
		sites[i].Unsure = true
	}
	return sites
}

// changedLines returns the first added and the first removed line of each file that pass a test.
func changedLines(p *rule.Pass, what string, test func(*doc.File, *doc.Line) bool) []change.Site {
	var sites []change.Site
	for _, f := range p.Doc.Files {
		balance := map[string]int{}
		var lines []*doc.Line
		for i := range f.Lines {
			if l := &f.Lines[i]; l.Op != doc.Context && test(f, l) {
				lines = append(lines, l)
				if l.Op == doc.Added {
					balance[strings.TrimSpace(l.Text)]++
				} else {
					balance[strings.TrimSpace(l.Text)]--
				}
			}
		}
		if i := slices.IndexFunc(lines, func(l *doc.Line) bool { return l.Op == doc.Added && balance[strings.TrimSpace(l.Text)] > 0 }); i >= 0 {
			sites = append(sites, change.Site{File: f, Line: lines[i], Op: change.Add, What: "adds " + what})
		}
		if i := slices.IndexFunc(lines, func(l *doc.Line) bool { return l.Op == doc.Removed && balance[strings.TrimSpace(l.Text)] < 0 }); i >= 0 {
			sites = append(sites, change.Site{File: f, Line: lines[i], Op: change.Remove | change.Edit, What: "changes or removes " + what})
		}
	}
	return sites
}

func configSites(p *rule.Pass) []change.Site {
	revalued := map[*doc.File]bool{}
	for _, v := range change.Values.Of(p) {
		revalued[v.File] = true
	}
	var sites []change.Site
	for _, s := range change.Files(p, func(f *doc.File) bool { return change.IsConfig(f) || change.MayBeConfig(f) }) {
		s.Unsure = change.MayBeConfig(s.File) && !revalued[s.File]
		sites = append(sites, s)
	}
	return append(sites, unsure(change.Files(p, func(f *doc.File) bool { return f.Role == doc.RoleCI || f.Role == doc.RoleManifest }))...)
}

func buildSites(p *rule.Pass) []change.Site {
	maybe := func(f *doc.File) bool {
		return f.Role == doc.RoleManifest || f.Role == doc.RoleCI || f.Role == doc.RoleConfig
	}
	return append(change.Files(p, hasRole(doc.RoleBuild)), unsure(change.Files(p, maybe))...)
}

func licenceSites(p *rule.Pass) []change.Site {
	notices := changedLines(p, "a licence notice", func(f *doc.File, l *doc.Line) bool {
		return f.Status == doc.Modified && f.Role.Authored() && l.Op == doc.Removed && licenceLine.Match(l.Text)
	})
	return append(change.Files(p, change.IsLicence), notices...)
}

func styleSites(p *rule.Pass) []change.Site {
	isView := indexes.Of(p).holder(viewKind)
	inline := changedLines(p, "an inline style or class", func(f *doc.File, l *doc.Line) bool { return inlineStyle.Match(l.Code) && isView(f) })
	return append(change.Files(p, change.IsStyle), unsure(inline)...)
}

func lintSites(p *rule.Pass) []change.Site {
	return change.Files(p, func(f *doc.File) bool { return f.Role == doc.RoleConfig && lintSettings.Match(f.Path) })
}

func versionSites(p *rule.Pass) []change.Site {
	return changedLines(p, "the version number", func(f *doc.File, l *doc.Line) bool {
		return l.Op == doc.Removed && f.Status == doc.Modified &&
			(strings.EqualFold(f.Path, "version") || (f.Role == doc.RoleManifest || f.Role == doc.RoleSource) && versionLine.Match(l.Code))
	})
}

func todoSites(p *rule.Pass) []change.Site {
	return changedLines(p, "a TODO note", func(f *doc.File, l *doc.Line) bool { return f.Role.Authored() && todoNote.Match(l.Comment) })
}

func commentSites(p *rule.Pass) []change.Site {
	return changedLines(p, "a comment", func(f *doc.File, l *doc.Line) bool { return f.Role.Authored() && l.Comment != "" && l.Blank() })
}

// codeSites leaves out files where only comments or layout change. Code that
// may only serve the tests inside a source file is a question.
func codeSites(p *rule.Pass) []change.Site {
	withTests := map[*doc.File]bool{}
	for _, s := range change.Tests.Of(p) {
		withTests[s.File] = true
	}
	var sites []change.Site
	for _, v := range change.Views.Of(p) {
		f := v.File
		if f.Role != doc.RoleSource || !change.Runs(f) || v.IsDocs() {
			continue
		}
		if l := v.CodeLine(); l != nil {
			sites = append(sites, change.Site{File: f, Line: l, Op: v.Site().Op, What: "changes code", Unsure: withTests[f] && !changesBesideTests(v) || f.Guessed})
		}
	}
	return sites
}

// changesBesideTests reports whether a source file with tests in it changes code that is plainly not theirs.
func changesBesideTests(v *change.View) bool {
	f, inTest := v.File, map[*doc.Line]bool{}
	for _, t := range append(testcase.Before(f), testcase.After(f)...) {
		for _, l := range t.Lines() {
			inTest[l] = inTest[l] || t.Kind != testcase.Loose
		}
	}
	return slices.ContainsFunc(slices.Concat(v.Net(doc.Added), v.Net(doc.Removed)), func(l *doc.Line) bool {
		return !inTest[l] && len(strings.TrimSpace(l.Code)) > 2 && !strings.Contains(l.Code+f.Hunks[l.Hunk].Section, "test") && !change.IsImport(l)
	})
}

var opposites = map[string]string{"==": "!=", "===": "!==", "<": ">=", ">": "<="}

// behaviourSites takes a number, a truth value or an operator that changes in
// place as a change of behaviour. Any other code may be one.
func behaviourSites(p *rule.Pass) []change.Site {
	var sites []change.Site
	for _, v := range change.Values.Of(p) {
		// A condition may be turned round, with its branches, and mean the same.
		turned := v.File.Additions > 1 && (opposites[v.From] == v.To || opposites[v.To] == v.From)
		v.Unsure = v.Text || turned || v.File.Role == doc.RoleConfig && lintSettings.Match(v.File.Path)
		sites = append(sites, v.Site)
	}
	for _, v := range change.Views.Of(p) {
		sites = append(sites, change.Renumbered(v)...)
	}
	runs := func(f *doc.File) bool {
		return (change.Runs(f) || f.Role == doc.RoleManifest) && change.ChangesCode(f)
	}
	return append(sites, unsure(change.Files(p, runs))...)
}

// guarded runs one family of code rules with no intent, so that nothing is
// excused, and returns its findings as sites.
func guarded(p *rule.Pass, family rule.Family) []change.Site {
	return slices.Clip(cached(&indexes.Of(p).guards, family, func() []change.Site { return runFamily(p, family) }))
}

func runFamily(p *rule.Pass, family rule.Family) []change.Site {
	rules := slices.DeleteFunc(slices.Clone(code.Rules()), func(r rule.Rule) bool { return r.Family != family })
	files := map[string]*doc.File{}
	for _, f := range p.Doc.Files {
		files[f.Path] = f
	}
	var sites []change.Site
	for _, found := range rule.NewSet(rules).RunPass(p.Nested(rule.Brief{Mission: rule.MissionCode, Repo: p.Brief.Repo})).Findings {
		if f := files[found.File]; f != nil {
			line := &doc.Line{Op: doc.Added, New: found.Line, Text: found.Evidence}
			sites = append(sites, change.Site{File: f, Line: line, Op: change.Any, What: "trips the rule " + found.Rule, Unsure: !found.Severity.Stops()})
		}
	}
	return sites
}
