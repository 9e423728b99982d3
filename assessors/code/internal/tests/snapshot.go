package tests

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func snapshotChanged() rule.Rule {
	return rule.Rule{
		ID:       "snapshot-changed",
		Title:    "A snapshot changed while the code did not",
		Reason:   "Recording the output again makes a test accept whatever the code now produces.",
		Remedy:   "Restore the snapshot and fix the code, or say why the new output is right.",
		Document: func(p *rule.Pass) { changeOf.Of(p).reportSnapshots(p) },
		Fires: []rule.Example{
			{Text: "+++ b/__snapshots__/bill.test.js.snap\n-  \"total\": 116,\n+  \"total\": 115,\n"},
			{Text: "+++ b/testdata/bill.golden\n-total 116\n+total 115\n"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/bill.go\n-\treturn \"total\"\n+\treturn \"Total\"\n+++ b/testdata/bill.golden\n-total 116\n+Total 116\n"},
			{Text: "+++ b/testdata/bill.golden\n total 116\n+paid 0\n"},
		},
	}
}

var snapshotName = rx.New(`(?i)\.(?:snap|golden|ambr|stderr|stdout)$|\.(?:approved|verified|expected|golden)\b|(?:^|/)(?:__snapshots__|snapshots|golden|expected)[/._-]`)

func isSnapshot(f *doc.File) bool {
	return f.Role != doc.RoleSource && snapshotName.Match(f.Path) || strings.HasSuffix(f.Path, ".expected")
}

func (c *change) reportSnapshots(p *rule.Pass) {
	for _, f := range p.Doc.Files {
		if f.Status != doc.Modified || !f.Binary && (f.Deletions == 0 || f.Additions == 0) || !isSnapshot(f) {
			continue
		}
		if len(c.files) > 0 && c.added.hasValues() || c.added.fixtures() {
			return
		}
		t := &test{File: f, Body: f.After()}
		if c.source.size() > smallChange && !c.sourceIsBesideThePoint() || c.source.reaches(t) || c.source.altersUnitOf(strings.TrimSuffix(f.Path, ".snap")) {
			continue
		}
		var first *doc.Line
		if at := slices.IndexFunc(t.Body, isChanged); at >= 0 {
			first = t.Body[at]
		}
		severity, why := c.judgeRevision(t, "")
		report(p, t, first, severity, "The recorded output in "+f.Path+" changed, "+why+".")
	}
}
