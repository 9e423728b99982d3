package change

import (
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/assessors/rule"
)

// TestCases returns the named tests that are added or removed.
var TestCases = rule.NewMemo(func(p *rule.Pass) []Site {
	added, removed := testcase.Changes(p.Doc)
	var sites []Site
	for _, t := range added {
		sites = append(sites, Site{File: t.File, Line: t.Decl, Op: Add, Name: t.Name, What: "adds the test " + t.Name})
	}
	for _, t := range removed {
		sites = append(sites, Site{File: t.File, Line: t.Decl, Op: Remove, Name: t.Name, What: "removes the test " + t.Name})
	}
	return sites
})

// JudgedTestCases is [TestCases], with a removal unsure when its file gains about
// as much as it loses, and so may only rename or merge its tests.
var JudgedTestCases = rule.NewMemo(func(p *rule.Pass) []Site {
	sites, gains := slices.Clone(TestCases.Of(p)), gainsTests.Of(p)
	for i, s := range sites {
		sites[i].Unsure = s.Op == Remove && gains[s.File] && 2*s.File.Additions >= s.File.Deletions
	}
	return slices.Clip(sites)
})

var gainsTests = rule.NewMemo(func(p *rule.Pass) map[*doc.File]bool {
	gains := map[*doc.File]bool{}
	for _, s := range TestCases.Of(p) {
		gains[s.File] = gains[s.File] || s.Op == Add
	}
	return gains
})

// Tests returns everything that is done to tests. A file that only gains
// lines is an [Add], so that new tests are told apart from edits to old ones.
var Tests = rule.NewMemo(func(p *rule.Pass) []Site {
	sites, gains := JudgedTestCases.Of(p), gainsTests.Of(p)
	for _, v := range Views.Of(p) {
		if IsTest(v.File) {
			sites = append(sites, testFileSite(v, gains[v.File]))
		} else if l := inlineTestEdit(v.File); l != nil {
			sites = append(sites, Site{File: v.File, Line: l, Op: Edit, What: "edits a test"})
		}
	}
	return sites
})

func testFileSite(v *View, gains bool) Site {
	s := v.Site()
	if v.Status == doc.Modified && gains && !slices.ContainsFunc(v.Net(doc.Removed), func(l *doc.Line) bool { return !IsImport(l) }) {
		s.Op, s.What = Add, "gains tests"
	}
	return s
}

// inlineTestEdit returns a removed line of a test that lives in a source file, or nil.
func inlineTestEdit(f *doc.File) *doc.Line {
	if f.Deletions == 0 || !testcase.Holds(f) {
		return nil
	}
	for _, t := range testcase.Before(f) {
		for _, l := range t.Body {
			if t.Kind == testcase.Case && l.Op == doc.Removed {
				return l
			}
		}
	}
	return nil
}
