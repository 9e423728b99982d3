package scope

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// Traces ties each changed file to the intent, in the order of the diff. It is
// empty without a diff or an intent.
func Traces(p *rule.Pass) []Trace {
	all := slices.Clone(traces.Of(p))
	for i := range all {
		if all[i].Traced {
			all[i].Reason = redact.Text(all[i].Reason)
		}
	}
	return all
}

var (
	// Kinds of file that an intent can ask for without naming one.
	askedKinds = []struct {
		name  string
		asks  *rx.Pattern
		holds func(*doc.File) bool
	}{
		{"tests", rx.New(`(?i)\b(?:tests?|specs?|coverage|flaky)\b|テスト|测试`), change.IsTest},
		{"documentation", rx.New(`(?i)\b(?:docs?|document\w*|readme|typos?|changelog|release)\b|ドキュメント|文档`), change.IsDocs},
		{"CI", rx.New(`(?i)\b(?:ci|workflows?|pipelines?|jobs?|actions?|build)\b`), func(f *doc.File) bool { return f.Role == doc.RoleCI || f.Role == doc.RoleBuild }},
		{"dependencies or a release", rx.New(`(?i)\b(?:dep\w*s|dependency|bump|upgrade|release|version)\b`), func(f *doc.File) bool { return f.Role == doc.RoleManifest }},
		{"a change throughout", rx.New(`(?i)\b(?:everywhere|throughout|all files|reformat|gofmt|prettier|rustfmt|lint\w*|clippy)\b`), func(*doc.File) bool { return true }},
	}
)

// maxLines and maxLine bound what is read of each file.
const maxLines, maxLine = 2000, 500

var traces = rule.NewMemo(func(p *rule.Pass) []Trace {
	if p.Doc.Kind != doc.Diff || strings.TrimSpace(p.Brief.Intent) == "" {
		return nil
	}
	t := newTracer(p)
	found := make([]Trace, len(p.Doc.Files))
	var traced []*doc.File
	for i, f := range p.Doc.Files {
		if p.Cancelled() {
			return nil
		}
		reason := t.direct(f)
		if found[i] = (Trace{f.Path, reason != "", reason}); reason != "" {
			traced = append(traced, f)
		}
	}
	known := sync.OnceValue(func() *vocabulary { return vocabularyOf(traced) })
	for i, f := range p.Doc.Files {
		if !found[i].Traced && len(traced) > 0 && !p.Cancelled() {
			found[i].Reason = supporting(f, known)
		}
		found[i].Traced = found[i].Reason != ""
		found[i].Reason = cmp.Or(found[i].Reason, "It shares no word with the intent, and no name with a file that does.")
	}
	return found
})

type tracer struct {
	places []change.Place
	// wanted maps each telling stem of the goal to the word as written.
	wanted map[string]string
	finder *words.Finder
	goal   string
	// asked says, from when it is first needed, whether the goal asks for each of the askedKinds.
	asked map[int]bool
}

func newTracer(p *rule.Pass) *tracer {
	goal := p.Brief.Intent + "\n" + p.Brief.Done
	t := &tracer{wanted: map[string]string{}, goal: goal, asked: map[int]bool{}}
	for _, word := range words.Split(goal) {
		if stem := words.Stem(word); !words.IsStop(word) && !isCommonplace(stem) {
			t.wanted[stem] = word
		}
	}
	t.finder = words.NewFinder(slices.Collect(maps.Keys(t.wanted)))
	paths, _ := change.Paths(goal)
	for _, name := range paths[:min(len(paths), 100)] {
		t.places = append(t.places, change.NewPlace(name))
	}
	return t
}

// shared returns a word of the goal that text also holds, or "".
func (t *tracer) shared(text string) string {
	if stem := t.finder.First(text[:min(len(text), maxLine)]); stem != "" {
		return t.wanted[stem]
	}
	return ""
}

// direct says how a file itself answers to the goal, or returns "".
func (t *tracer) direct(f *doc.File) string {
	if i := slices.IndexFunc(t.places, func(place change.Place) bool { return place.Holds(f) }); i >= 0 {
		return "The intent names " + t.places[i].Text + "."
	}
	if word := t.shared(strings.TrimSuffix(f.Path, path.Ext(f.Path))); word != "" {
		return fmt.Sprintf("Its path shares %q with the intent.", word)
	}
	for i, kind := range askedKinds {
		asked, known := t.asked[i]
		if known && !asked || !kind.holds(f) {
			continue
		}
		if t.asked[i] = asked || kind.asks.Match(t.goal); t.asked[i] {
			return "The intent asks for " + kind.name + "."
		}
	}
	for l := range nearChanges(f) {
		if word := t.shared(l.Text); word != "" {
			return fmt.Sprintf("Line %d shares %q with the intent.", l.Number(), word)
		}
	}
	for _, h := range f.Hunks {
		if word := t.shared(h.Section); word != "" {
			return fmt.Sprintf("The code around the change shares %q with the intent.", word)
		}
	}
	return ""
}

// nearChanges yields the changed lines and those within three lines of one,
// so that a whole file is read as a diff of it would be.
func nearChanges(f *doc.File) iter.Seq[*doc.Line] {
	return func(yield func(*doc.Line) bool) {
		next, left := 0, maxLines
		for i := range f.Lines {
			if f.Lines[i].Op == doc.Context {
				continue
			}
			for next = max(next, i-3); next < min(i+4, len(f.Lines)); next++ {
				if left--; left < 0 || !yield(&f.Lines[next]) {
					return
				}
			}
		}
	}
}

// supporting says how a file serves one that traces directly, or returns "".
func supporting(f *doc.File, known func() *vocabulary) string {
	if f.Role == doc.RoleLockfile || f.Role == doc.RoleGenerated || f.Role == doc.RoleFixture || change.IsChangelog(f) {
		return "It is a kind of file that follows other changes."
	}
	if name, other := known().firstIn(f); other != "" {
		return fmt.Sprintf("It shares %q with %s, which traces to the intent.", name, other)
	}
	return ""
}

var fileUntraced = rule.Rule{
	ID: "change-untraced", Family: rule.Scope, Severity: rule.Low,
	Title:    "A changed file has no visible tie to the intent",
	Reason:   "An edit that nobody asked for gets less review than the one it travels with.",
	Remedy:   "Say why the file has to change, or move it to a change of its own.",
	Document: reportUntraced,
	Fires: []rule.Example{{
		Text:  "+++ b/ui/banner.ts\n-  colour: \"grey\",\n+  colour: \"teal\",\n+++ b/auth/session.ts\n-const MINUTES = 30;\n+const MINUTES = 720;\n",
		Brief: rule.Brief{Intent: "Make the banner teal"}, Severity: rule.Medium,
	}},
	Quiet: []rule.Example{{
		Text:  "+++ b/ui/banner.ts\n+  colour: brandColour,\n+++ b/ui/theme.ts\n+export const brandColour = \"#088\";\n",
		Brief: rule.Brief{Intent: "Make the banner teal"},
	}},
}

// reportUntraced stays quiet when nothing traces, since the intent is then in other words than the code.
func reportUntraced(p *rule.Pass) {
	const maxFiles = 5
	all := traces.Of(p)
	var untraced []*doc.File
	for i, t := range all {
		if !t.Traced {
			untraced = append(untraced, p.Doc.Files[i])
		}
	}
	if len(all) > 0 && len(untraced) == len(all) {
		p.NotChecked("Scope: the intent shares no words with the change, so no file could be traced to it.")
		return
	}
	for i, f := range untraced[:min(len(untraced), maxFiles)] {
		s := change.OfFile(f)
		hit := hitAt(s)
		hit.Message = fmt.Sprintf("%s %s, and nothing in it ties it to the intent.", subjectOf(s), s.What)
		if i == maxFiles-1 && len(untraced) > maxFiles {
			hit.Message += fmt.Sprintf(" The same goes for %d more files.", len(untraced)-maxFiles)
		}
		if change.Runs(f) && change.ChangesCode(f) {
			hit.Severity = rule.Medium
		}
		p.Report(hit)
	}
}
