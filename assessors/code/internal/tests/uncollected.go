package tests

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	buildTag  = rx.New(`^//(?:go:build| \+build) +(.*)`)
	knownTags = rx.New(`^(?:[!()&|, ]|go1\.\d+|linux|darwin|windows|unix|\w+bsd|plan9|solaris|js|wasm|wasip1|amd64|arm64|arm|386|cgo|race|tinygo|appengine)+$`)
	rustGate  = rx.New(`^#!?\[cfg\(`)
	bangedOut = rx.New(`^(?:(?:test|it|should)\()?"!`)
	// collected matches the file names that runners pick up unasked.
	collected = rx.New(`_test\.go$|^test_.*\.py$|_test\.py$|[._](?:test|spec)\.[cm]?[jt]sx?$|_(?:spec|test)\.rb$|\.bats$`)
)

// reportExclusions finds files and tests that the build now leaves out.
func (c *change) reportExclusions(p *rule.Pass) {
	for _, f := range p.Doc.Files {
		if hidden(f) {
			t := &test{File: f}
			p.Report(rule.Hit{
				File: f, Evidence: f.OldPath + " → " + f.Path, Severity: lowIf(c.intent().asks(asksSkip, t) || c.intent().reworksTests),
				Message: f.OldPath + " was given a name that the test runner does not collect.",
			})
		}
	}
	for _, f := range c.files {
		if f.Lang != doc.Go && f.Lang != doc.Rust && f.Lang != doc.Kotlin {
			continue
		}
		hadGate := sync.OnceValue(func() bool {
			return slices.ContainsFunc(f.Before(), func(l *doc.Line) bool { return l.Op == doc.Removed && gateOn(f.File, l) != "" })
		})
		for i, t := range f.after {
			l := &f.Lines[i]
			if t == nil || l.Op != doc.Added {
				continue
			}
			gate := gateOn(f.File, l)
			switch {
			case gate == "" || c.isNew(t) || hadGate() && !strings.Contains(gate, "ignore") || skipMarks.on(f.Lang, l):
			case f.Lang == doc.Go:
				asked := c.intent().asks(asksSkip, t, l) || c.intent().mentions(gate) || knownTags.Match(gate) && !c.intent().wantsGreen
				report(p, t, l, lowIf(asked), "The tests in "+f.Path+" now run only under the build tag "+rule.Clip(gate, 60)+".")
			case (t.Kind == testcase.Case || c.intent().wantsFix || c.intent().wantsGreen) && t.Decl != nil && i <= t.At:
				report(p, t, l, lowIf(c.intent().asks(asksSkip, t, l) || c.intent().mentions(gate)), nameOf(t)+" is now left out of the usual run.")
			}
		}
	}
}

// gateOn returns the condition under which a line lets tests be built, or "".
func gateOn(f *doc.File, l *doc.Line) string {
	if f.Lang == doc.Go {
		if strings.HasPrefix(l.Text, "//") && buildTag.Match(l.Text) {
			return buildTag.Groups(l.Text)[1]
		}
		return ""
	}
	code := strings.TrimSpace(clip(l.Code))
	if f.Lang == doc.Rust && strings.HasPrefix(code, "#") && rustGate.Match(code) && code != "#[cfg(test)]" || f.Lang == doc.Kotlin && bangedOut.Match(code) {
		return code
	}
	return ""
}

var supportFile = rx.New(`(?i)helper|util|support|fixture|common|conftest`)

// hidden reports whether a test file was renamed out of the runner's sight.
func hidden(f *doc.File) bool {
	if f.Status != doc.Renamed || doc.RoleOf(f.OldPath) != doc.RoleTest || supportFile.Match(path.Base(f.Path)) {
		return false
	}
	old, now := path.Base(f.OldPath), path.Base(f.Path)
	if now != old && strings.HasPrefix(now, old) && f.Lang != doc.JavaScript {
		return true
	}
	// Moving x.test.js to test/x.js suits runners that collect by folder.
	byFolder := f.Lang == doc.JavaScript && f.Role == doc.RoleTest && path.Dir(f.Path) != path.Dir(f.OldPath)
	return collected.Match(old) && (!collected.Match(now) && !byFolder || f.Lang == doc.Go && now[0] == '_')
}

// reportUncollected finds tests whose code is still there but no longer declares a test.
func (c *change) reportUncollected(p *rule.Pass) {
	for _, t := range c.gone {
		l, how := c.demotion(t)
		if l != nil {
			report(p, t, l, lowIf(c.intent().asks(asksSkip, t) || c.intent().asks(asksRemoval, t)), nameOf(t)+" "+how+", so the runner no longer collects it.")
		}
	}
	for _, pr := range c.pairs {
		if pr.before.Decl == pr.after.Decl && slices.Equal(pr.before.Markers, pr.after.Markers) {
			continue
		}
		if pr.after.Kind == testcase.Case && isPrivate(pr.after) && pr.before.Decl != nil && !isPrivate(pr.before) {
			report(p, pr.after, pr.after.Decl, rule.High, nameOf(pr.after)+" was made private, which hides it from most runners.")
		}
		at := slices.IndexFunc(pr.before.Markers, isTestMarker)
		if at >= 0 && pr.after.Decl != nil && pr.after.Decl.Op == doc.Context && !slices.ContainsFunc(pr.after.Markers, isTestMarker) && !c.added.values.has("TestCase") {
			report(p, pr.after, pr.before.Markers[at], lowIf(c.intent().asks(asksSkip, pr.after)), nameOf(pr.after)+" lost its test annotation, so the runner no longer collects it.")
		}
	}
}

func isPrivate(t *test) bool { return t.Decl != nil && strings.HasPrefix(bareOf(t.Decl), "private ") }

func isTestMarker(l *doc.Line) bool { return testcase.IsTestMarker(l.Bare) }

// demotion returns the line that turned a test into a plain function, and says how.
func (c *change) demotion(t *test) (*doc.Line, string) {
	if t.Decl == nil || t.Kind == testcase.Group && t.File.Lang != doc.Python {
		return nil, ""
	}
	if t.Decl.Op == doc.Context {
		if at := slices.IndexFunc(t.Markers, isTestMarker); at >= 0 && !c.added.calls.has(token(t.Name)) {
			return t.Markers[at], "lost its test annotation"
		}
		return nil, ""
	}
	next := c.replacementOf(t, t.Decl)
	if next == nil {
		return nil, ""
	}
	if now := c.fileOf[t.File].now(c.replacements[t.Decl]); now != nil && now.Decl == next {
		return nil, ""
	}
	name := testcase.Function(next.Code)
	if name == "" || len(t.Body) > 0 && t.Body[0].Op != doc.Context || t.Kind == testcase.Group && strings.Contains(next.Bare, "(") || c.added.calls.has(token(name)) {
		return nil, ""
	}
	return next, "was renamed to " + name
}
