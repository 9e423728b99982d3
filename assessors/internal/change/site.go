// Package change says what a diff does in a person's terms: which places,
// tables, dependencies, signatures, tests and values it adds, removes or edits.
package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

// Op is a set of things done to something.
type Op uint8

// The things that a change can do.
const (
	Add Op = 1 << iota
	Remove
	Edit
	Rename
	Any = Add | Remove | Edit | Rename
)

// A Site is one thing that a change does, and where.
type Site struct {
	File *doc.File
	// Line is nil for a rename or a binary file.
	Line *doc.Line
	Op   Op
	// Name is the table, package, symbol or test concerned, when there is one.
	Name string
	// What is a phrase that follows the file's name, such as "adds the dependency zod".
	What string
	// Unsure is true when the site may or may not be of the kind asked for.
	Unsure bool
	// Benign is true for a backward-compatible API change or a development-only dependency.
	Benign bool
}

// Where returns "path:line", or as much of it as is known.
func (s Site) Where() string {
	switch {
	case s.Line == nil:
		return cmp.Or(s.File.Path, "the input")
	case s.File.Path == "":
		return fmt.Sprintf("line %d", s.Line.Number())
	}
	return fmt.Sprintf("%s:%d", s.File.Path, s.Line.Number())
}

// A Sample is the first few sites of a list, and the length of the list.
type Sample struct {
	First []Site
	Count int
}

// sampleSize is the most sites that a sample keeps.
const sampleSize = 10

// SampleOf returns a sample that does not keep sites alive.
func SampleOf(sites []Site) Sample {
	return Sample{slices.Clone(sites[:min(len(sites), sampleSize)]), len(sites)}
}

// With returns a sample of this list followed by a site. It may reuse s.
func (s Sample) With(site Site) Sample {
	if s.Count++; s.Count <= sampleSize {
		s.First = append(s.First, site)
	}
	return s
}

// Then returns a sample of this list followed by another.
func (s Sample) Then(next Sample) Sample {
	both := SampleOf(slices.Concat(s.First, next.First))
	both.Count = s.Count + next.Count
	return both
}

// List names the first few sites and counts the rest.
func (s Sample) List() string {
	const shown = 3
	var parts []string
	for _, site := range s.First[:min(s.Count, shown)] {
		parts = append(parts, strings.TrimSpace(site.Where()+" "+site.What))
	}
	if s.Count > shown {
		parts = append(parts, fmt.Sprintf("and %d more", s.Count-shown))
	}
	return strings.Join(parts, "; ")
}

// Keep returns the sites that pass a test, in a new slice.
func Keep(sites []Site, test func(Site) bool) []Site {
	var kept []Site
	for _, s := range sites {
		if test(s) {
			kept = append(kept, s)
		}
	}
	return kept
}

// Files returns a site for each changed file that passes a test.
func Files(p *rule.Pass, test func(*doc.File) bool) []Site {
	var sites []Site
	for _, v := range Views.Of(p) {
		if test(v.File) {
			sites = append(sites, v.Site())
		}
	}
	return sites
}

// FilesThat returns a memo of the changed files that pass a test.
func FilesThat(test func(*doc.File) bool) *rule.Memo[Sample] {
	return rule.NewMemo(func(p *rule.Pass) Sample {
		return SampleOfFiles(slices.DeleteFunc(slices.Clone(Views.Of(p)), func(v *View) bool { return !test(v.File) }))
	})
}

// SampleOfFiles returns a sample with a site for each of some files.
func SampleOfFiles(views []*View) Sample {
	return Sample{SitesOf(views[:min(len(views), sampleSize)]), len(views)}
}

// SitesOf returns a site for each of some files.
func SitesOf(views []*View) []Site {
	sites := make([]Site, len(views))
	for i, v := range views {
		sites[i] = v.Site()
	}
	return sites
}

// OfFile returns what happens to a file as a whole, at its first changed line.
func OfFile(f *doc.File) Site {
	s := Site{File: f, Line: firstChanged(f), Op: Edit, What: "is edited"}
	switch f.Status {
	case doc.Created:
		s.Op, s.What = Add, "is added"
	case doc.Deleted:
		s.Op, s.What = Remove, "is deleted"
	case doc.Renamed:
		s.Op, s.What = Rename, "is moved from "+f.OldPath
	case doc.Modified:
	}
	return s
}

// firstChanged prefers an added line, which a reader can still find in the file.
func firstChanged(f *doc.File) *doc.Line {
	var removed *doc.Line
	for i := range f.Lines {
		switch l := &f.Lines[i]; {
		case l.Op == doc.Context || strings.TrimSpace(l.Text) == "":
		case l.Op == doc.Added || f.Additions == 0:
			return l
		case removed == nil:
			removed = l
		}
	}
	return removed
}

func opOf(l *doc.Line) Op {
	if l.Op == doc.Removed {
		return Remove
	}
	return Add
}
