package boundary

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/internal/search"
	"github.com/edagent/ed-agent/assessors/rule"
)

// A wording says where in a change each root occurs.
type wording struct {
	*change.Text
	table *table
	// shown reads every row, and changed the code of the changed lines that a person wrote.
	shown, changed concordance
	files          map[string][]int
	tally          tally
	// closest holds, while a tally is read, each file's row with the highest count, plus one.
	closest []int
}

var wordings = rule.NewMemo(func(p *rule.Pass) *wording {
	text := change.Texts.Of(p)
	rows := &table{Index: text.Index}
	changedCode := func(row int) string {
		if v, i := text.At(row); i >= 0 && v.Lines[i].Op != doc.Context && (v.Role == doc.RoleDocs || v.Role.Authored()) {
			return v.Lines[i].Code
		}
		return ""
	}
	return &wording{
		Text: text, table: rows, closest: make([]int, len(p.Doc.Files)),
		shown:   concordance{table: rows, size: text.Len(), text: text.Row},
		changed: concordance{table: rows, size: text.Len(), text: changedCode},
	}
})

// filesWith returns the numbers of the files that show a root anywhere.
func (w *wording) filesWith(root string) []int {
	return cached(&w.files, root, func() (files []int) {
		for v := range w.ByFile(w.shown.rowsWith(root)) {
			files = append(files, v.Number)
		}
		return files
	})
}

// shows reports whether one of the rows holds a name, in any case.
func (w *wording) shows(rows []int, name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(rows, func(row int) bool { return search.InLower(w.Row(row), name) })
}

// firstNet returns the first of the rows that is a net change of one side and passes a test, or nil.
func (w *wording) firstNet(rows []int, op doc.Op, test func(*doc.Line) bool) *doc.Line {
	for _, row := range rows {
		if v, i := w.At(row); i >= 0 && v.Lines[i].Op == op && test(&v.Lines[i]) && v.IsNet(i) {
			return &v.Lines[i]
		}
	}
	return nil
}

// bearing returns the changed line of each file that shares most words with the target, closest first.
func (t target) bearing(p *rule.Pass) []change.Site {
	w := wordings.Of(p)
	w.tally.count(t.roots, w.changed.rowsWith)
	closer := func(a, b int) int { return cmp.Or(cmp.Compare(w.tally.counts[b], w.tally.counts[a]), a-b) }
	for _, row := range w.tally.rows {
		if v, _ := w.At(row); w.closest[v.Number] == 0 || closer(row, w.closest[v.Number]-1) < 0 {
			w.closest[v.Number] = row + 1
		}
	}
	best := make([]int, 0, maxBearing+1)
	for number, row := range w.closest {
		if row--; row >= 0 && (len(best) < maxBearing || closer(row, best[maxBearing-1]) < 0) && t.within(p.Doc.Files[number]) {
			at, _ := slices.BinarySearchFunc(best, row, closer)
			best = slices.Insert(best, at, row)[:min(len(best)+1, maxBearing)]
		}
	}
	clear(w.closest)
	var sites []change.Site
	for _, row := range best {
		v, i := w.At(row)
		// The cut keeps more than is shown, whatever the characters.
		text := strings.TrimSpace(v.Lines[i].Text)
		sites = append(sites, change.Site{File: v.File, Line: &v.Lines[i], What: "(" + rule.Clip(text[:min(len(text), maxLine)], 60) + ")", Unsure: true})
	}
	return sites
}

// pathTable has a row for each file.
var pathTable = rule.NewMemo(func(p *rule.Pass) *table { return &table{Index: change.PathIndex.Of(p)} })

// A siteTable has a row for each of its sites.
type siteTable struct {
	*table
	sites []change.Site
}

func newSiteTable(text func(change.Site) string, lists ...[]change.Site) siteTable {
	sites := slices.Concat(lists...)
	return siteTable{newTable(len(sites), func(i int) string { return text(sites[i]) }), sites}
}

// keep returns the sites of the rows that pass a test.
func (t siteTable) keep(rows []int, test func(change.Site) bool) (kept []change.Site) {
	for _, row := range rows {
		if test(t.sites[row]) {
			kept = append(kept, t.sites[row])
		}
	}
	return kept
}

func fullName(s change.Site) string { return s.Name }

// ownName is a declaration's name without its owner, or a file's without its directory.
func ownName(s change.Site) string {
	if name := s.Name[strings.LastIndex(s.Name, ".")+1:]; name != "" {
		return name
	}
	return path.Base(s.File.Path)
}

var (
	dependencyTable = rule.NewMemo(func(p *rule.Pass) siteTable { return newSiteTable(fullName, change.Dependencies.Of(p)) })
	schemaTable     = rule.NewMemo(func(p *rule.Pass) siteTable { return newSiteTable(fullName, change.Schema.Of(p)) })
	// symbolTable holds all that can be added or removed by name.
	symbolTable = rule.NewMemo(func(p *rule.Pass) siteTable {
		return newSiteTable(fullName, change.Declarations.Of(p), change.Dependencies.Of(p), change.TestCases.Of(p))
	})
	// partTable holds the product's files and declarations.
	partTable = rule.NewMemo(func(p *rule.Pass) siteTable {
		return newSiteTable(ownName, change.Files(p, change.Runs), change.Declarations.Of(p))
	})
	// valueTable has a row for each of [change.Values], with all that may name it.
	valueTable = rule.NewMemo(func(p *rule.Pass) *table {
		values := change.Values.Of(p)
		return newTable(len(values), func(i int) string { return values[i].Line.Code + surroundings(values[i]) })
	})
)

func surroundings(v change.Value) string {
	return " " + path.Base(change.Shortened(v.File.Path)) + " " + change.Enclosing(v.File, v.Line)
}

// scopeTable has a row for each of a file's scopes.
func (x *index) scopeTable(v *change.View) *table {
	return cached(&x.scopes, v, func() *table {
		scopes := v.Scopes()
		return newTable(len(scopes), func(i int) string { return scopes[i].Name })
	})
}
