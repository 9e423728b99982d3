package boundary

import (
	"cmp"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/internal/search"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A mentionOf is a statement with the offsets at which it names a target. It
// has none when it only shares most of the target's words.
type mentionOf struct {
	*statement
	offsets []int
}

// A namedPath is a path at an offset of a statement.
type namedPath struct {
	*statement
	file   *doc.File
	offset int
}

var namedPaths = rule.NewMemo(func(p *rule.Pass) []namedPath {
	var named []namedPath
	files, all := map[string]*doc.File{}, plans.Of(p).statements
	for i := range all {
		paths, offsets := change.Paths(all[i].text)
		for k, name := range paths {
			name = strings.TrimSuffix(name, "/")
			f := cached(&files, name, func() *doc.File { return &doc.File{Path: name, Role: doc.RoleOf(name)} })
			named = append(named, namedPath{&all[i], f, offsets[k]})
		}
	}
	return named
})

// namedPathIndex has a row for each of the namedPaths.
var namedPathIndex = rule.NewMemo(func(p *rule.Pass) *search.Index {
	named := namedPaths.Of(p)
	return search.New(len(named), func(i int) string { return named[i].file.Path })
})

// mentions returns the statements that name the target.
func (t target) mentions(p *rule.Pass) []mentionOf {
	switch want := t.roots; {
	case t.kind != nil:
		return cached(&indexes.Of(p).mentions, t.kind, func() []mentionOf { return t.kind.mentions(p) })
	case len(t.symbols) > 0:
		return t.symbolMentions(p)
	case len(want) > 0:
		return wordMentions(p, want)
	case len(t.places) > 0:
		var literals []string
		for _, place := range t.places {
			literals = append(literals, place.Literal)
		}
		return pathMentions(p, literals, func(f *doc.File) bool { return t.within(f) || t.within(&doc.File{Path: f.Path + "/_"}) })
	}
	return nil
}

func (t target) symbolMentions(p *rule.Pass) (found []mentionOf) {
	all := plans.Of(p).statements
	for _, symbol := range t.symbols {
		symbol = strings.ToLower(symbol)
		for i := range plans.Of(p).Rows(symbol) {
			if change.HasWord(all[i].text, symbol) {
				found = append(found, mentionOf{&all[i], []int{strings.Index(all[i].text, symbol)}})
			}
		}
	}
	return found
}

func wordMentions(p *rule.Pass, want []string) (found []mentionOf) {
	pl := plans.Of(p)
	pl.tally.count(want, pl.words.rowsWith)
	var rows []int
	for _, row := range pl.tally.rows {
		if int(pl.tally.counts[row]) > len(want)/2 {
			rows = append(rows, row)
		}
	}
	slices.Sort(rows)
	for _, row := range rows {
		m := mentionOf{statement: &pl.statements[row]}
		if int(pl.tally.counts[row]) == len(want) {
			m.offsets = []int{max(strings.Index(m.text, want[0][:min(len(want[0]), 4)]), 0)}
		}
		found = append(found, m)
	}
	return found
}

// pathMentions tests the paths that hold one of the literals.
func pathMentions(p *rule.Pass, literals []string, test func(*doc.File) bool) (found []mentionOf) {
	passes := map[*doc.File]bool{}
	all := namedPaths.Of(p)
	for _, i := range namedPathIndex.Of(p).Any(literals...) {
		named := all[i]
		if cached(&passes, named.file, func() bool { return test(named.file) }) {
			found = append(found, mentionOf{named.statement, []int{named.offset}})
		}
	}
	return found
}

func (k *kind) mentions(p *rule.Pass) (found []mentionOf) {
	all := plans.Of(p).statements
	for _, i := range plans.Of(p).Any(k.literals()...) {
		if offsets := k.spans(all[i].text); len(offsets) > 0 {
			found = append(found, mentionOf{&all[i], offsets})
		}
	}
	if k.holds != nil && k != codeKind {
		found = append(found, pathMentions(p, []string{""}, k.holds)...)
	}
	slices.SortStableFunc(found, func(a, b mentionOf) int { return a.sentence.Line - b.sentence.Line })
	return found
}

// literals returns texts of which each statement that names the kind holds one.
func (k *kind) literals() []string {
	patterns := []*rx.Pattern{cmp.Or(k.inProse, k.called)}
	if k == dependencyKind {
		patterns = append(patterns, planCommand, bareObject)
	}
	return rx.KeywordsOf(patterns...)
}

func (k *kind) spans(text string) (starts []int) {
	if k.inProse != nil {
		for _, at := range k.inProse.AllIndexes(text) {
			starts = append(starts, at[0])
		}
		if k == dependencyKind && installs(text) {
			starts = append(starts, 0)
		}
		return starts
	}
	isLetter := func(i int) bool { return i < len(text) && text[i]-'a' < 26 }
	for end := 0; end < len(text); end++ {
		start := end
		for isLetter(end) {
			end++
		}
		if end > start && k.called.Match(text[max(start-20, 0):end]) {
			starts = append(starts, start)
		}
	}
	return starts
}
