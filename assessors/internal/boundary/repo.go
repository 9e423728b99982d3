package boundary

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/internal/search"
	"github.com/edagent/ed-agent/assessors/rule"
)

// meansAnother returns a test for a file that is in a namesake, further down, of a place at the top of the repository.
func (t target) meansAnother(p *rule.Pass) func(*doc.File) bool {
	if p.Brief.Repo == nil {
		return func(*doc.File) bool { return false }
	}
	atTop := map[string]bool{}
	for _, place := range t.places {
		_, err := fs.Stat(p.Brief.Repo, path.Clean(strings.TrimPrefix(place.Text, "/")))
		atTop[place.Text] = err == nil
	}
	return func(f *doc.File) bool {
		return !slices.ContainsFunc(t.places, func(place change.Place) bool {
			return place.MatchesFromRoot(f.Path) || place.MatchesFromRoot(f.OldPath) || !atTop[place.Text] && place.Holds(f)
		})
	}
}

// A listing is the part of the repository that has been read.
type listing struct {
	// names holds each file, and each directory both alone and with a file in it.
	names, unread []string
	entries       int
	// endless is true when the repository is too large to search, or cannot be read.
	endless bool
	// index has a row for each name, once all are read.
	index *search.Index
}

var listings = rule.NewMemo(func(*rule.Pass) *listing {
	return &listing{names: []string{".", "./_"}, unread: []string{"."}, entries: 1}
})

// exists looks for a place in the repository. One too large to search is taken to hold it.
func exists(p *rule.Pass, place change.Place) bool {
	if _, err := fs.Stat(p.Brief.Repo, path.Clean(place.Text)); err == nil {
		return true
	}
	l := listings.Of(p)
	if l.index != nil {
		return slices.ContainsFunc(l.index.Any(place.Literal), func(i int) bool { return place.Matches(l.names[i]) })
	}
	for from := 0; !l.endless && !slices.ContainsFunc(l.names[from:], place.Matches); l.readOn(p.Brief.Repo) {
		if from = len(l.names); len(l.unread) == 0 {
			l.index = search.New(len(l.names), func(i int) string { return l.names[i] })
			return false
		}
	}
	return true
}

// readOn reads one more directory.
func (l *listing) readOn(repo fs.FS) {
	const maxEntries = 20000
	dir := l.unread[0]
	entries, err := fs.ReadDir(repo, dir)
	l.unread, l.entries = l.unread[1:], l.entries+len(entries)
	l.endless = err != nil || l.entries > maxEntries
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if l.names = append(l.names, name); !entry.IsDir() {
			continue
		}
		if l.names = append(l.names, name+"/_"); entry.Name() != ".git" && entry.Name() != "node_modules" {
			l.unread = append(l.unread, name)
		}
	}
}
