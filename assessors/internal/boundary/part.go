package boundary

import (
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// areas lists words that one part of a product goes by, so that a limit on
// "auth" is not called kept by a change to session.ts.
var areas = sync.OnceValue(func() (all [][]string) {
	for _, area := range []string{
		"auth authorization login logout signin signup session password token oauth sso jwt credential permission",
		"payment billing charge invoice checkout stripe refund subscription pay",
		"email notification notify smtp sms push",
		"db storage store repo sql query migration",
		"search index query",
	} {
		all = append(all, rootsOf(area))
	}
	return all
})

// namesPart reports whether the words name a part of the code, and not something that it does.
func (t target) namesPart() bool {
	if t.holder != "" {
		return t.holder != "logic" && t.holder != "model"
	}
	want := t.roots
	return t.mode == touch && len(want) == 1 && slices.ContainsFunc(areas(), func(area []string) bool { return slices.Contains(area, want[0]) })
}

// namesChangedPart reports whether a changed file is called just what the part is.
func (t target) namesChangedPart(p *rule.Pass) bool {
	x, want := indexes.Of(p), t.roots
	return t.holder != "" && slices.ContainsFunc(pathTable.Of(p).spellingAll(want), func(i int) bool { return x.nearness(p.Doc.Files[i].Path, want) == exact })
}

// mayConcern reports whether a change to the product could cross the limit without
// plainly doing so. A package or a part of the code would show one of its words, and an
// upgrade would replace a line that names the thing or lies outside the code.
func (t target) mayConcern(p *rule.Pass) bool {
	w := wordings.Of(p)
	counts := func(v *change.View) bool { return v.IsProduct() && t.within(v.File) }
	shownIn := func(test func(*change.View) bool) bool {
		for v, rows := range w.ByFile(w.Any(t.words...)) {
			if test(v) && counts(v) && w.shows(rows, t.words[0]) {
				return true
			}
		}
		return false
	}
	switch {
	case t.ops == change.Edit && len(t.words) == 1:
		return slices.ContainsFunc(t.files(p), func(v *change.View) bool { return v.Deletions > 0 && v.Role != doc.RoleSource && v.IsProduct() }) ||
			shownIn(func(v *change.View) bool { return v.Deletions > 0 })
	case t.ops == change.Add && len(t.words) == 1 && isPackage(t.words[0]):
		return shownIn(func(*change.View) bool { return true })
	case t.namesPart() && len(t.roots) > 0:
		want, views := t.roots, change.Views.Of(p)
		for _, area := range areas() {
			if slices.ContainsFunc(t.roots, func(root string) bool { return slices.Contains(area, root) }) {
				want = append(want, area...)
			}
		}
		return slices.ContainsFunc(want, func(root string) bool {
			return slices.ContainsFunc(w.filesWith(root), func(i int) bool { return counts(views[i]) })
		})
	}
	return slices.ContainsFunc(t.files(p), (*change.View).IsProduct)
}

var pinned = rx.New(`^(?:[-_]?version)?\W{1,4}v?\d`)

// upgrades finds the lines outside the code, as in a Dockerfile or a CI job, that pin the named tool to another version.
func (t target) upgrades(p *rule.Pass) (sites []change.Site) {
	if t.ops != change.Edit || len(t.words) != 1 {
		return nil
	}
	pins := func(l *doc.Line) bool {
		_, after, found := strings.Cut(strings.ToLower(l.Code), t.words[0])
		return found && pinned.Match(after) && change.HasWord(strings.ToLower(l.Code), t.words[0])
	}
	w := wordings.Of(p)
	for v, rows := range w.ByFile(w.Any(t.words...)) {
		if v.Role != doc.RoleSource && v.Role != doc.RoleManifest && v.Role.Authored() && v.IsProduct() && w.firstNet(rows, doc.Removed, pins) != nil {
			if l := w.firstNet(rows, doc.Added, pins); l != nil {
				sites = append(sites, change.Site{File: v.File, Line: l, Op: change.Edit, What: "changes the version of " + t.words[0]})
			}
		}
	}
	return sites
}
