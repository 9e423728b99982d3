package change

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/symbols"
	"github.com/edagent/ed-agent/assessors/rule"
)

// A View is a changed file with what many checks ask about it. Each answer is worked out once, on first use.
type View struct {
	*doc.File
	// Number is the file's place in the document, from 0.
	Number int

	isDocs, changesCode lazy[bool]
	site                lazy[Site]
	net                 lazy[net]
	outline             lazy[symbols.Outline]
	scopes              lazy[[]Scope]
	blind               lazy[*doc.Line]
	dependencies        lazy[[]Site]
}

// A lazy takes no room for its value until it is asked, as in most files it never is.
type lazy[T any] struct{ value *T }

func (l *lazy[T]) of(v *View, compute func(*View) T) T {
	if l.value == nil {
		value := compute(v)
		l.value = &value
	}
	return *l.value
}

// Views holds a view of each of the document's files, in order.
var Views = rule.NewMemo(func(p *rule.Pass) []*View {
	slab, views := make([]View, len(p.Doc.Files)), make([]*View, len(p.Doc.Files))
	for i, f := range p.Doc.Files {
		slab[i].File, slab[i].Number, views[i] = f, i, &slab[i]
	}
	return views
})

// ViewsByFile holds the same views under their files.
var ViewsByFile = rule.NewMemo(func(p *rule.Pass) map[*doc.File]*View {
	views := make(map[*doc.File]*View, len(p.Doc.Files))
	for _, v := range Views.Of(p) {
		views[v.File] = v
	}
	return views
})

// IsDocs is [IsDocs].
func (v *View) IsDocs() bool { return v.isDocs.of(v, func(v *View) bool { return IsDocs(v.File) }) }

// IsProduct reports whether the file is neither a test nor a document.
func (v *View) IsProduct() bool { return !IsTest(v.File) && !v.IsDocs() }

// ChangesCode is [ChangesCode].
func (v *View) ChangesCode() bool {
	return v.changesCode.of(v, func(v *View) bool { return ChangesCode(v.File) })
}

// Site is [OfFile].
func (v *View) Site() Site { return v.site.of(v, func(v *View) Site { return OfFile(v.File) }) }

// CodeLine returns the first changed line whose code differs by more than
// comments and layout, or nil when none does.
func (v *View) CodeLine() *doc.Line {
	if !v.ChangesCode() {
		return nil
	}
	for _, op := range [...]doc.Op{doc.Added, doc.Removed} {
		if lines := v.Net(op); len(lines) > 0 {
			return lines[0]
		}
	}
	return v.Site().Line
}

// Net returns the lines of code that are added, or removed, and do not merely
// move within the file. The caller must not change them.
func (v *View) Net(op doc.Op) []*doc.Line {
	if op == doc.Added {
		return v.net.of(v, netOf).added
	}
	return v.net.of(v, netOf).removed
}

// IsNet reports whether line i is among the [View.Net] lines of its side.
func (v *View) IsNet(i int) bool { return v.Lines[i].Op != doc.Context && v.net.of(v, netOf).is[i] }

// Outline returns the structure of a file that people write, and nothing for any other.
func (v *View) Outline() symbols.Outline {
	return v.outline.of(v, func(v *View) symbols.Outline {
		if !v.Role.Authored() {
			return symbols.Outline{}
		}
		return symbols.Read(v.File)
	})
}

// Blind returns the first edit whose function the diff does not show, or nil.
func (v *View) Blind() *doc.Line {
	return v.blind.of(v, func(v *View) *doc.Line {
		edits := v.Outline().Edits
		if i := slices.IndexFunc(edits, func(e symbols.Edit) bool { return e.Blind }); i >= 0 {
			return edits[i].Line
		}
		return nil
	})
}

// A Scope is a declaration in which code changes.
type Scope struct {
	// Name joins the names of the declarations around it with dots, outermost first.
	Name string
	// First and Last index the outline's edits.
	First, Last int
}

// Scopes returns each scope once, in the order of its first edit.
func (v *View) Scopes() []Scope { return v.scopes.of(v, scopesOf) }

func scopesOf(v *View) []Scope {
	var scopes []Scope
	numbers, current := map[string]int{}, 0
	edits := v.Outline().Edits
	for i, e := range edits {
		if i == 0 || !slices.Equal(e.Within, edits[i-1].Within) {
			name := strings.Join(e.Within, ".")
			if _, known := numbers[name]; !known {
				numbers[name] = len(scopes)
				scopes = append(scopes, Scope{Name: name, First: i})
			}
			current = numbers[name]
		}
		scopes[current].Last = i
	}
	return scopes
}
