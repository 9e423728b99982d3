package tests

import (
	"maps"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/memo"
	"github.com/edagent/ed-agent/internal/text/words"
)

// A permit is the tests that the requests for one kind of loss cover.
type permit struct {
	// general is true when they cover every test.
	general bool
	// names holds telling words, and a test that has one is covered.
	names map[string]bool

	namesFile func(*doc.File) bool
	// named remembers the answers of namesTest.
	named map[*test]bool
}

func newPermit() *permit {
	p := &permit{names: map[string]bool{}, named: map[*test]bool{}}
	p.namesFile = memo.Func(func(f *doc.File) bool { return p.isNamedIn(f.Path + " " + unitOf(f.Path)) })
	return p
}

func (p *permit) add(general bool, naming string) {
	p.general = p.general || general
	maps.Copy(p.names, specific(naming))
}

// maxNaming is how many lines of a test are searched for a name.
const maxNaming = 40

// covers reports whether the permit is general, or names the test, its file or something on the lines.
func (p *permit) covers(t *test, lines []*doc.Line) bool {
	if p.general || len(p.names) == 0 {
		return p.general
	}
	return p.namesFile(t.File) || p.namesTest(t) || slices.ContainsFunc(lines[:min(len(lines), maxNaming)], func(l *doc.Line) bool {
		return p.isNamedIn(clip(l.Text) + " " + strings.ToLower(clip(l.Text)))
	})
}

// namesTest reports whether the permit names t or a test around it.
func (p *permit) namesTest(t *test) bool {
	var unread []*test
	for ; t != nil; t = t.Parent {
		if _, read := p.named[t]; read {
			break
		}
		unread = append(unread, t)
	}
	named := p.named[t]
	for _, t := range slices.Backward(unread) {
		named = named || p.isNamedIn(t.Name+" "+plainName(t.Name))
		p.named[t] = named
	}
	return named
}

func (p *permit) isNamedIn(text string) bool {
	return slices.ContainsFunc(words.Stems(text), func(stem string) bool { return p.names[stem] })
}
