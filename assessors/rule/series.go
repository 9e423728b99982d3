package rule

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
)

// A history is what a series of commits does to one path.
type history struct {
	files []*doc.File
	// net is keyed by a line's trimmed text, and is made on first use.
	net map[string]netChange
}

// A netChange counts how often a line was added less how often it was removed,
// and notes the last commit to touch it.
type netChange struct {
	count, commit int
	spansCommits  bool
}

var histories = NewMemo(func(p *Pass) map[string]*history {
	byPath := map[string]*history{}
	for _, f := range p.Doc.Files {
		h := byPath[f.Path]
		if h == nil {
			h = &history{}
			byPath[f.Path] = h
		}
		h.files = append(h.files, f)
	}
	return byPath
})

func (h *history) count() {
	changed := 0
	for _, f := range h.files {
		changed += f.Additions + f.Deletions
	}
	// Most lines of a history are changed twice: added, and then removed.
	h.net = make(map[string]netChange, changed/2)
	for _, f := range h.files {
		for i := range f.Lines {
			l := &f.Lines[i]
			if l.Op == doc.Context {
				continue
			}
			text := strings.TrimSpace(l.Text)
			n, known := h.net[text]
			n.spansCommits = n.spansCommits || known && n.commit != f.Commit
			n.commit = f.Commit
			if l.Op == doc.Added {
				n.count++
			} else {
				n.count--
			}
			h.net[text] = n
		}
	}
}

// undone reports whether another commit of the series takes this change back.
func (p *Pass) undone(f *doc.File, l *doc.Line) bool {
	if p.Doc.Commits < 2 || f == nil || l.Op == doc.Context {
		return false
	}
	h := histories.Of(p)[f.Path]
	if h == nil || len(h.files) < 2 {
		return false
	}
	if h.net == nil {
		h.count()
	}
	n := h.net[strings.TrimSpace(l.Text)]
	return n.spansCommits && n.count == 0
}
