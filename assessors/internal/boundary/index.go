package boundary

import (
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
)

// An index holds what every limit asks of the same input, so that the input is
// read once however many limits there are. Each part is filled on first use.
type index struct {
	results   map[string]Result
	roots     map[string][]string
	paths     map[*doc.File][]string
	kindSites map[*kind][]change.Site
	guards    map[rule.Family][]change.Site
	hinted    map[*kind]bool
	held      map[*kind]map[*doc.File]bool
	renamed   map[*doc.File]*[2]doc.File
	scopes    map[*change.View]*table
	mentions  map[*kind][]mentionOf
	deeds     map[deed][]answer
}

var indexes = rule.NewMemo(func(*rule.Pass) *index { return &index{} })

func cached[K comparable, V any](held *map[K]V, key K, compute func() V) V {
	value, ok := (*held)[key]
	if !ok {
		if value = compute(); *held == nil {
			*held = map[K]V{}
		}
		(*held)[key] = value
	}
	return value
}

// rootsOf is [rootsOf] for a path or a name, which many limits ask about.
func (x *index) rootsOf(name string) []string {
	return cached(&x.roots, name, func() []string { return rootsOf(name) })
}

func (x *index) pathRoots(f *doc.File) []string {
	return cached(&x.paths, f, func() []string { return x.rootsOf(change.Shortened(f.Path)) })
}

// holder returns the test for the files of a kind, which must have one.
func (x *index) holder(k *kind) func(*doc.File) bool {
	held := cached(&x.held, k, func() map[*doc.File]bool { return map[*doc.File]bool{} })
	return func(f *doc.File) bool { return cached(&held, f, func() bool { return k.holds(f) }) }
}

// names returns a renamed file under its new path alone, and under its old one.
func (x *index) names(f *doc.File) *[2]doc.File {
	return cached(&x.renamed, f, func() *[2]doc.File {
		return &[2]doc.File{{Path: f.Path, Role: f.Role, Lang: f.Lang}, {Path: f.OldPath, Role: f.Role, Lang: f.Lang}}
	})
}

// files returns the changed files that are in the target's places, if it names any.
func (t target) files(p *rule.Pass) []*change.View {
	if len(t.places) == 0 {
		return change.Views.Of(p)
	}
	return change.Under(p, t.places...)
}

var hasNamelessFile = rule.NewMemo(func(p *rule.Pass) bool {
	return slices.ContainsFunc(p.Doc.Files, func(f *doc.File) bool { return f.Path == "" })
})
