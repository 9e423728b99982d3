package change

import (
	"path"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/manifest"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	sectionHeading = rx.New(`(?i)dependencies|require|^\s*group |^\[`)
	development    = rx.New(`(?i)dev|test`)
	developmentUse = rx.New(`(?i)add_development|^\s*(?:android)?test\w+|group: .*(?:dev|test)|PrivateAssets="all"`)
	unreadManifest = rx.New(`(?:^|/)(?:build\.sbt|pubspec\.yaml|package\.swift|podfile|environment\.ya?ml|mix\.exs|deno\.jsonc?|conanfile\.\w+|vcpkg\.json|\.gitmodules)$`)
	installCommand = rx.New(`\b(?:pip3?|npm|pnpm|yarn|gem|cargo|apt-get|apt|apk|brew) (?:install|add) +(?:-[^r ]\S* +)*[a-z@]`)
)

// Dependencies returns the packages that are added, removed or given another
// version. A new version is an [Edit], never an [Add].
var Dependencies = rule.NewMemo(func(p *rule.Pass) []Site {
	var declared, hints []Site
	for _, v := range Views.Of(p) {
		if !isOwn(v) || p.Cancelled() {
			continue
		}
		declared = append(declared, v.declared()...)
		if s, ok := dependencyHint(v); ok {
			hints = append(hints, s)
		}
	}
	if len(declared) > 0 {
		hints = Keep(hints, func(s Site) bool { return s.File.Role != doc.RoleLockfile })
	}
	return append(withoutMoves(declared), hints...)
})

// DependenciesCalled returns those of [Dependencies] that have a name, in any
// case. It reads only the manifests that hold a word of the name.
func DependenciesCalled(p *rule.Pass, name string) []Site {
	// A reader may change the punctuation of a name, and supply the group before its colon.
	own, longest := name[strings.LastIndexByte(name, ':')+1:], ""
	for word := range strings.FieldsFuncSeq(own, func(r rune) bool { return r == '_' || !syntax.IsWordChar(r) }) {
		if len(word) > len(longest) {
			longest = word
		}
	}
	var sites []Site
	var last *View
	text := manifests.Of(p)
	for row := range text.Rows(longest) {
		if v, _ := text.At(row); v != last && !p.Cancelled() {
			last, sites = v, append(sites, Keep(v.declared(), func(s Site) bool { return strings.EqualFold(s.Name, name) })...)
		}
	}
	return withoutMoves(sites)
}

// manifests holds the text of the files that may change dependencies.
var manifests = rule.NewMemo(func(p *rule.Pass) *Text {
	return textOf(slices.DeleteFunc(slices.Clone(Views.Of(p)), func(v *View) bool {
		return !isOwn(v) || v.Role != doc.RoleManifest && len(v.declared()) == 0
	}))
})

func isOwn(v *View) bool { return v.Role != doc.RoleFixture && v.Role != doc.RoleVendored }

func (v *View) declared() []Site { return v.dependencies.of(v, dependenciesOf) }

func dependenciesOf(v *View) []Site {
	f := v.File
	changes := manifest.Changes(f)
	if len(changes) == 0 {
		return nil
	}
	forDevelopment := developmentLines(f)
	var sites []Site
	for _, c := range changes {
		s := Site{File: f, Line: c.Line, Name: c.Name, Op: Edit, Benign: forDevelopment[c.Line]}
		switch c.Kind {
		case manifest.Added:
			s.Op, s.What = Add, "adds the dependency "+c.Name
			s.Unsure = c.Line != nil && strings.Contains(c.Line.Comment, "indirect")
		case manifest.Removed:
			s.Op, s.What = Remove, "removes the dependency "+c.Name
		case manifest.Bumped:
			s.What = strings.TrimSpace("moves the dependency " + c.Name + " to version " + c.Version)
		case manifest.Resourced:
			s.What = "takes the dependency " + c.Name + " from another source"
		}
		sites = append(sites, s)
	}
	return sites
}

// developmentLines marks the lines that are seen to declare what only developers need.
func developmentLines(f *doc.File) map[*doc.Line]bool {
	marked := map[*doc.Line]bool{}
	wholeFile := path.Ext(f.Path) == ".txt" && development.Match(path.Base(f.Path))
	for _, h := range f.Hunks {
		inSection := development.Match(h.Section)
		for i := h.Start; i < h.End; i++ {
			l := &f.Lines[i]
			if sectionHeading.Match(l.Code) {
				inSection = development.Match(l.Code)
			}
			if wholeFile || inSection || developmentUse.Match(l.Code) {
				marked[l] = true
			}
		}
	}
	return marked
}

// withoutMoves drops a package that one manifest loses and another gains.
func withoutMoves(sites []Site) []Site {
	ops := map[string]Op{}
	for _, s := range sites {
		ops[s.Name] |= s.Op
	}
	return Keep(sites, func(s Site) bool { return s.Op == Edit || ops[s.Name]&(Add|Remove) != Add|Remove })
}

// dependencyHint reports a file that may change dependencies in a way that is not read.
func dependencyHint(v *View) (Site, bool) {
	hint := func(l *doc.Line, op Op, what string) (Site, bool) {
		return Site{File: v.File, Line: l, Op: op, What: what, Unsure: true}, true
	}
	switch {
	case v.Role == doc.RoleLockfile:
		return hint(v.Site().Line, Any, "is a lock file that changes without its manifest")
	case unreadManifest.Match(lowerPath(v.File)):
		return hint(v.Site().Line, Any, "is a kind of manifest that is not read")
	case v.Role == doc.RoleBuild || v.Lang == doc.Shell:
		for i := range v.Lines {
			if l := &v.Lines[i]; l.Op == doc.Added && installCommand.Match(l.Code) && v.IsNet(i) {
				return hint(l, Add, "installs a package")
			}
		}
	}
	return Site{}, false
}
