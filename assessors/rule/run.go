package rule

import (
	"slices"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
)

// A Set is rules ready to run. It is safe for concurrent use.
type Set struct {
	rules []Rule
	// The screens are built on first use, so that a diff never pays for prose rules.
	lines, sentences func() *screen
	// more runs after this set; families, when set, limits both.
	more     *Set
	families []Family
	lane     lane
}

// NewSet prepares rules to run.
func NewSet(rules ...[]Rule) *Set {
	s := &Set{rules: slices.Concat(rules...)}
	s.lines = sync.OnceValue(func() *screen { return newScreen(s.rules, func(r *Rule) bool { return r.Line != nil }) })
	s.sentences = sync.OnceValue(func() *screen { return newScreen(s.rules, func(r *Rule) bool { return r.Sentence != nil }) })
	return s
}

// With returns a set that runs extra too, and shares this one's preparation.
func (s *Set) With(extra []Rule) *Set {
	with := *s
	if s.more != nil {
		extra = slices.Concat(s.more.rules, extra)
	}
	with.more = NewSet(extra)
	return &with
}

// Only returns a set that runs just the given families, or all when there are none.
func (s *Set) Only(families []Family) *Set {
	only := *s
	only.families = families
	return &only
}

// Rules returns the set's rules. The caller must not change them.
func (s *Set) Rules() []Rule {
	if s.more == nil {
		return s.rules
	}
	return slices.Concat(s.rules, s.more.rules)
}

// A Result is what a set found, and what its rules could not check.
type Result struct {
	Findings   []Finding
	NotChecked []string
}

// Run checks a document.
func (s *Set) Run(d *doc.Document, brief Brief) Result {
	return s.RunPass(&Pass{Doc: d, Brief: brief})
}

// RunPass is [Set.Run] for a caller that reads the pass's memos afterwards.
func (s *Set) RunPass(p *Pass) Result {
	s.runAll(p)
	return p.result()
}

func (s *Set) runAll(p *Pass) {
	if len(p.Doc.Text) >= largeInput {
		s.runInLanes(p)
	} else {
		s.run(p)
	}
	if s.more != nil {
		s.more.Only(s.families).run(p)
	}
}
