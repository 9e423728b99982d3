// Package manifest reads what a change does to a project's dependencies. It
// goes by the shape of each line, so a hunk need not show its section's header.
package manifest

import (
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// Ecosystem is a family of packages that share one set of names.
type Ecosystem string

// The ecosystems that are read. Maven covers Gradle.
const (
	Go       Ecosystem = "go"
	NPM      Ecosystem = "npm"
	PyPI     Ecosystem = "pypi"
	Cargo    Ecosystem = "cargo"
	Maven    Ecosystem = "maven"
	NuGet    Ecosystem = "nuget"
	RubyGems Ecosystem = "rubygems"
	Composer Ecosystem = "composer"
)

// A Dependency is one declaration in a manifest.
type Dependency struct {
	Ecosystem Ecosystem
	// Name is "group:artifact" for Maven, and in normal form for PyPI.
	Name string
	// Version is the constraint as written, or a git revision. It may be empty.
	Version string
	// Source is the URL, path, registry or other package that stands in for
	// the usual registry's copy. It is empty for an ordinary dependency.
	Source string
	// Line is the changed line of the declaration, or else its first line.
	Line *doc.Line
}

// Kind says what happened to a dependency.
type Kind string

// The kinds of change. Bumped covers any change of version, downwards too.
const (
	Added     Kind = "added"
	Removed   Kind = "removed"
	Bumped    Kind = "bumped"
	Resourced Kind = "re-sourced"
)

// A Change is a dependency as it is now, or as it was if it is removed.
type Change struct {
	Kind Kind
	Dependency
	// Old is the earlier declaration of a bumped or re-sourced dependency, when the diff shows one.
	Old Dependency
}

// Changes returns what f does to dependencies: removals last, otherwise in
// file order. A declaration that only moves is no change. A file that is not
// a known manifest gives nil.
func Changes(f *doc.File) []Change {
	read := readerFor(f)
	if read == nil {
		return nil
	}
	type declaration struct{ name, version, source string }
	before, after := read(f, f.Before()), read(f, f.After())
	if slices.EqualFunc(before, after, func(a, b Dependency) bool { return a.Name == b.Name && a.Version == b.Version && a.Source == b.Source }) {
		return nil
	}
	old, unchanged, kept := map[string]Dependency{}, map[declaration]bool{}, map[string]bool{}
	for _, d := range before {
		unchanged[declaration{d.Name, d.Version, d.Source}] = true
		if _, seen := old[d.Name]; !seen || d.Line.Op == doc.Removed {
			old[d.Name] = d
		}
	}
	var changes []Change
	for _, d := range after {
		kept[d.Name] = true
		was, known := old[d.Name]
		switch {
		case unchanged[declaration{d.Name, d.Version, d.Source}]:
		case known && was.Source != d.Source, d.Ecosystem == Go && d.Source != "" && !known:
			changes = append(changes, Change{Resourced, d, was})
		case known:
			changes = append(changes, Change{Bumped, d, was})
		case d.Line.Op == doc.Added:
			changes = append(changes, Change{Kind: Added, Dependency: d})
		}
	}
	for _, d := range before {
		if !kept[d.Name] && d.Line.Op == doc.Removed {
			kept[d.Name] = true
			changes = append(changes, Change{Kind: Removed, Dependency: d})
		}
	}
	return changes
}

// Existing returns the dependencies that f shows from before the change.
func Existing(f *doc.File) []Dependency {
	if read := readerFor(f); read != nil {
		return read(f, f.Before())
	}
	return nil
}

// A reader returns the declarations on one side of a file.
type reader func(f *doc.File, side []*doc.Line) []Dependency

func readerFor(f *doc.File) reader {
	base := strings.ToLower(path.Base(f.Path))
	switch base {
	case "go.mod":
		return eachLine(goModule)
	case "package.json":
		return jsonReader(NPM)
	case "composer.json":
		return jsonReader(Composer)
	case "cargo.toml":
		return tomlReader(Cargo)
	case "pyproject.toml", "pipfile":
		return tomlReader(PyPI)
	case "setup.py", "setup.cfg":
		return readSetup
	case "pom.xml":
		return readPOM
	case "gemfile", "gems.rb":
		return eachLine(gem)
	case "packages.config":
		return readNuGet
	}
	switch ext := path.Ext(base); {
	case ext == ".gemspec":
		return eachLine(gem)
	case ext == ".gradle", strings.HasSuffix(base, ".gradle.kts"):
		return eachLine(gradle)
	case strings.HasSuffix(base, ".versions.toml"):
		return eachLine(catalogueEntry)
	case ext == ".csproj", ext == ".fsproj", ext == ".vbproj", ext == ".props":
		return readNuGet
	case (ext == ".txt" || ext == ".in") && f.Role == doc.RoleManifest:
		return eachLine(requirement)
	}
	return nil
}

// eachLine makes a reader for a format with one declaration on a line.
func eachLine(parse func(code string) (Dependency, bool)) reader {
	return func(_ *doc.File, side []*doc.Line) []Dependency {
		var found []Dependency
		for _, l := range side {
			if d, ok := parse(strings.TrimSpace(l.Code)); ok {
				d.Line = l
				found = append(found, d)
			}
		}
		return found
	}
}

// extend notes that l is part of the declaration.
func (d *Dependency) extend(l *doc.Line) {
	if d.Line == nil || d.Line.Op == doc.Context && l.Op != doc.Context {
		d.Line = l
	}
}

// startsHunk reports whether side[i] follows lines that are not shown.
func startsHunk(side []*doc.Line, i int) bool { return i == 0 || side[i].Hunk != side[i-1].Hunk }

// group returns the first non-empty group of the first match, or "".
func group(p *rx.Pattern, s string) string {
	for i, text := range p.Groups(s) {
		if i > 0 && text != "" {
			return text
		}
	}
	return ""
}
