package tests

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// sourceNames answers which names and literals a source change touches or retires.
type sourceNames struct {
	// telling holds the distinctive names and literals on changed lines.
	telling *lazySet
	// functions and headings hold the functions around changed lines, from lines and from the hunks' headings.
	functions, headings *lazySet
	// dropped holds the declarations and messages on removed lines.
	dropped *lazySet
	// standing and inTests hold the names and literals on the new side of the source and the tests.
	standing, inTests *lazySet
}

func newSourceNames(files []*file, inTests *lazySet) sourceNames {
	added, removed, context := linesOf(files, doc.Added, (*file).isSource), linesOf(files, doc.Removed, (*file).isSource), linesOf(files, doc.Context, (*file).isSource)
	return sourceNames{
		telling:   newLazySet(readTelling, removed, added),
		functions: newLazySet(readFunction, removed, added, context),
		headings:  newLazySet(readHeading, headingsOf(files)),
		dropped:   newLazySet(readDropped, removed),
		standing:  newLazySet(readContent, added, context),
		inTests:   inTests,
	}
}

// touches reports whether t is a distinctive name or literal on a changed line, or the function around one.
func (s *sourceNames) touches(t token) bool { return s.changesTelling(t) || s.changesFunction(t) }

func (s *sourceNames) changesTelling(t token) bool { return isTelling(t) && s.telling.has(t) }

func (s *sourceNames) changesFunction(t token) bool { return s.headings.has(t) || s.functions.has(t) }

// retired reports whether t is a declaration or message that no longer exists.
func (s *sourceNames) retired(t token) bool {
	return !s.inTests.has(t) && s.dropped.has(t) && !s.standing.has(t)
}

func isTelling(t token) bool {
	return t.IsString() && len(t) > 5 || t.IsNumber() && len(t) > 2 || isCompound(t)
}

// isCompound reports whether t is a name of several words, which is seldom shared by chance.
func isCompound(t token) bool { return len(t) > 6 && t.IsName() && len(words.Split(string(t))) > 1 }

// readTelling adds every name and literal, and leaves it to the asker to see that one is telling.
func readTelling(into set, f *file, i int) {
	if f.acts(i) {
		into.addLine(&f.Lines[i])
	}
}

func readFunction(into set, f *file, i int) {
	l := &f.Lines[i]
	if name := testcase.Function(l.Code); name != "" && (f.acts(i) || f.actsInSameFunction(i+1, f.Hunks[l.Hunk].End)) {
		into[token(name)] = true
	}
}

func readHeading(into set, f *file, hunk int) {
	h := f.Hunks[hunk]
	if name := testcase.Function(h.Section); name != "" && f.actsInSameFunction(h.Start, h.End) {
		into[token(name)] = true
	}
}

// actsInSameFunction reports whether one of Lines[i:end] acts before another function is declared.
func (f *file) actsInSameFunction(i, end int) bool {
	for ; i < end && (!f.isSource(i) || testcase.Function(f.Lines[i].Code) == ""); i++ {
		if f.acts(i) {
			return true
		}
	}
	return false
}

var (
	field    = rx.New(`^([A-Z]\w+) +[\w*\[\].]+(?: +\x60.*)?$|^["']?(\w{3,})["']?\??: +\S|^(?:self|this)\.(\w+) = `)
	declared = rx.New(`\b(?:const|let|var|val|type|struct|enum|trait|interface|module|static|record) +(\w+)|^([A-Z][A-Z_0-9]+) *=|^(?:async )?(\w+)\(.*\).*\{$|^(?:public|protected|internal|pub) [^=(]*?(\w+) *[{=;:]`)
)

func readDropped(into set, f *file, i int) {
	if !f.acts(i) {
		return
	}
	l := &f.Lines[i]
	if name := testcase.Function(l.Code); name != "" {
		into[token(name)] = true
	}
	if groups := declared.Groups(bareOf(l)); groups != nil {
		if name := token(strings.Join(groups[1:], "")); testcase.Indent(l) == 0 || groups[1] == "" {
			into[name] = true
		}
	}
	if groups := field.Groups(strings.TrimSpace(clip(l.Code))); groups != nil {
		name := strings.Join(groups[1:], "")
		into[token(name)], into[token(`"`+name+`"`)] = true, true
	}
	for _, t := range tokensOf(l) {
		if t.IsString() && len(t) > 7 || isCompound(t) {
			into[t] = true
		}
	}
}
