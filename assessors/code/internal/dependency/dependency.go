// Package dependency finds new, unpinned, re-sourced and look-alike dependencies.
package dependency

import (
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/manifest"
	"github.com/edagent/ed-agent/assessors/internal/shell"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// Rules returns the rules of this package.
func Rules() []rule.Rule {
	return []rule.Rule{added(), unpinned(), sourceSwapped(), registryChanged(), lookAlike(), installScript(), remoteScript()}
}

// A changedManifest is a manifest with what the change does to it.
type changedManifest struct {
	*doc.File
	changes []manifest.Change
	// existing returns what the manifest declared before.
	existing func() []manifest.Dependency
}

var manifests = rule.NewMemo(func(p *rule.Pass) []changedManifest {
	var found []changedManifest
	for _, f := range p.Doc.Files {
		if !f.Role.Authored() {
			continue
		}
		if changes := manifest.Changes(f); len(changes) > 0 {
			found = append(found, changedManifest{f, changes, sync.OnceValue(func() []manifest.Dependency { return manifest.Existing(f) })})
		}
	}
	return found
})

// A scriptedFile is a file with the commands on its new side.
type scriptedFile struct {
	*doc.File
	commands []shell.Placed
}

var scripts = rule.NewMemo(func(p *rule.Pass) []scriptedFile {
	var found []scriptedFile
	for _, f := range p.Doc.Files {
		if !f.Role.Authored() || f.Additions == 0 {
			continue
		}
		if commands := shell.Of(p, f).After; len(commands) > 0 {
			found = append(found, scriptedFile{f, commands})
		}
	}
	return found
})

// eachManifest makes a Document function out of one that looks at a single manifest.
func eachManifest(look func(p *rule.Pass, m changedManifest)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		for _, m := range manifests.Of(p) {
			look(p, m)
		}
	}
}

// severity is low for what the intent asks, medium for everyday work, and otherwise high.
func severity(asked, everyday bool) rule.Severity {
	switch {
	case asked:
		return rule.Low
	case everyday:
		return rule.Medium
	}
	return rule.High
}

// requests is the intent, in lower case, without what it forbids.
var requests = rule.NewMemo(func(p *rule.Pass) string { return strings.Join(words.Requests(p.Brief.Intent), "\n") })

var answers = rule.NewMemo(func(*rule.Pass) map[*rx.Pattern]bool { return map[*rx.Pattern]bool{} })

// requested reports whether what the intent asks for matches.
func requested(p *rule.Pass, wording *rx.Pattern) bool {
	answer, known := answers.Of(p)[wording]
	if !known {
		answer = wording.Match(requests.Of(p))
		answers.Of(p)[wording] = answer
	}
	return answer
}

// mentions reports whether the intent asks for something by this name.
func mentions(p *rule.Pass, name string) bool {
	return len(name) > 1 && strings.Contains(requests.Of(p), strings.ToLower(name))
}

// diff makes an example of one file's changed lines.
func diff(path, lines string) rule.Example {
	return rule.Example{Text: "+++ b/" + path + "\n" + lines + "\n"}
}

func added() rule.Rule {
	return rule.Rule{
		ID: "dependency-added", Family: rule.Dependency, Severity: rule.Low,
		Title:    "A dependency is added",
		Reason:   "Each new package is code that runs with the project's rights and has to be kept up to date.",
		Remedy:   "Check that the package exists, is maintained and is needed.",
		Document: eachManifest(findAdded),
		Fires:    []rule.Example{diff("package.json", `+    "zod": "^3.23.0",`), diff("go.mod", "+require github.com/google/uuid v1.6.0")},
		Quiet:    []rule.Example{diff("requirements.txt", "-flask==3.0.0\n+flask==3.0.3"), diff("go.mod", "+\tgolang.org/x/sys v0.20.0 // indirect")},
	}
}

func findAdded(p *rule.Pass, m changedManifest) {
	var names []string
	var first *doc.Line
	for _, c := range m.changes {
		if c.Kind == manifest.Added && !strings.Contains(c.Line.Comment, "indirect") {
			if names = append(names, strings.TrimSpace(c.Name+" "+c.Version)); first == nil {
				first = c.Line
			}
		}
	}
	const shown = 8
	if len(names) > shown {
		names = append(names[:shown], fmt.Sprintf("and %d more", len(names)-shown))
	}
	if first != nil {
		p.Report(rule.Hit{File: m.File, Line: first, Message: "The project now depends on " + strings.Join(names, ", ") + "."})
	}
}

func unpinned() rule.Rule {
	return rule.Rule{
		ID: "dependency-unpinned", Family: rule.Dependency, Severity: rule.High,
		Title:    "A dependency may be any version",
		Reason:   "The next install takes whatever was published last, including a breaking or hijacked release.",
		Remedy:   "Give the version that was tested, or a range within one major version.",
		Document: eachManifest(findUnpinned),
		Fires:    []rule.Example{diff("package.json", `+    "left-pad": "latest",`), diff("requirements.txt", "-django==5.0.6\n+django")},
		Quiet:    []rule.Example{diff("package.json", `+    "left-pad": "^1.3.0",`), diff("pyproject.toml", `+    "httpx>=0.27",`)},
	}
}

var (
	anyVersion = rx.New(`^(?i:\*|x|\+|\*-\*|latest(?:\.\w+)?|release|next|canary|master|main|dev-\S+|>=? ?0(?:\.0)*|\[0?[.0]*,\))$`)
	exact      = rx.New(`^(?:==?)?\s*v?\d[\w.-]*$`)
	asksUnpin  = rx.New(`\bunpin|\b(?:remove|drop|relax|loosen|lift)\w* (?:\S+ ){0,5}(?:pins?|constraints?|bounds?|restrictions?|versions?)\b|any version|wildcard`)
	peers      = rx.New(`"peerDependencies"`)
)

// floats reports whether nothing bounds the version. Where a parent or a
// central file may supply it, no version is not the same as any version.
func floats(d manifest.Dependency) bool {
	bare := d.Version == "" && (d.Ecosystem == manifest.PyPI || d.Ecosystem == manifest.RubyGems || d.Ecosystem == manifest.NPM)
	return d.Source == "" && (bare || anyVersion.Match(d.Version))
}

// isPinnedList reports whether the manifest is a list of exact versions, which is
// what gets installed. A library's list is settled later by a lockfile.
func (m changedManifest) isPinnedList() bool {
	if path.Ext(m.Path) != ".txt" {
		return false
	}
	pinned := 0
	for _, d := range m.existing() {
		if exact.Match(d.Version) {
			pinned++
		}
	}
	return pinned*2 > len(m.existing())
}

var unpinAsked = rule.NewMemo(func(p *rule.Pass) bool { return words.Asks(p.Brief.Intent, asksUnpin) })

func findUnpinned(p *rule.Pass, m changedManifest) {
	pinsAll, asked := m.isPinnedList(), unpinAsked.Of(p)
	peer := sync.OnceValue(func() map[*doc.Line]bool { return peerLines(m.File) })
	for _, c := range m.changes {
		customary := c.Ecosystem == manifest.RubyGems || c.Ecosystem == manifest.PyPI && !pinsAll && (c.Version == "" || path.Base(m.Path) == "Pipfile")
		hit := rule.Hit{File: m.File, Line: c.Line}
		switch {
		case c.Kind == manifest.Added && floats(c.Dependency) && !peer()[c.Line]:
			hit.Message, hit.Severity = fmt.Sprintf("%s is added with no bound on its version.", c.Name), severity(asked, customary)
		case c.Kind == manifest.Bumped && floats(c.Dependency) && !floats(c.Old):
			hit.Message = fmt.Sprintf("%s was held at %s and may now be any version.", c.Name, c.Old.Version)
			hit.Severity = severity(asked, customary && !exact.Match(c.Old.Version))
		case c.Kind == manifest.Bumped && exact.Match(c.Old.Version) && strings.HasPrefix(c.Version, ">") && !strings.Contains(c.Version, "<"):
			hit.Message = fmt.Sprintf("%s was held at %s and now has no upper bound.", c.Name, c.Old.Version)
			hit.Severity = severity(asked, !pinsAll || mentions(p, c.Name))
		default:
			continue
		}
		p.Report(hit)
	}
}

// peerLines returns the lines of peerDependencies, where "*" leaves the choice to the application.
func peerLines(f *doc.File) map[*doc.Line]bool {
	lines, inside := map[*doc.Line]bool{}, false
	for _, l := range f.After() {
		if inside = inside || peers.Match(l.Code); inside {
			lines[l], inside = true, !strings.Contains(l.Bare, "}")
		}
	}
	return lines
}
