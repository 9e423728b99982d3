package tests

import (
	"iter"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A sign is a set of the kinds of pattern that a line has a literal of. No other kind can match it.
type sign uint8

const (
	skipSign sign = 1 << iota
	failSign
	retrySign
	focusSign
	deadCodeSign
	catchSign
	mockSign
)

// patternsBySign is in the order of the signs. A nil pattern never matches.
func patternsBySign(lang doc.Lang) [][]*rx.Pattern {
	return [][]*rx.Pattern{
		{skipMarks.of(lang)},
		{failMarks.of(lang)},
		{retryMarks.of(lang)},
		{focusMarks.of(lang)},
		{mainSkips, neverTrue, continues, cutsTable, bareReturn, guardReturn},
		{mutesRunner, handler, muffler, suffix, recovers},
		append([]*rx.Pattern{moduleMock}, stubs...),
	}
}

var signFinders struct {
	sync.Mutex
	byLang map[doc.Lang]*rx.Strainer
}

func signFinder(lang doc.Lang) *rx.Strainer {
	signFinders.Lock()
	defer signFinders.Unlock()
	if signFinders.byLang == nil {
		signFinders.byLang = map[doc.Lang]*rx.Strainer{}
	}
	if signFinders.byLang[lang] == nil {
		var groups [][]string
		for _, patterns := range patternsBySign(lang) {
			groups = append(groups, rx.KeywordsOf(patterns...))
		}
		signFinders.byLang[lang] = rx.NewStrainer(groups...)
	}
	return signFinders.byLang[lang]
}

// A suspect is a changed line of a test that has some sign.
type suspect struct {
	at    int
	signs sign
}

// findSuspects scans the changed lines of the file's tests once for all the rules.
func (f *file) findSuspects() {
	finder := signFinder(f.Lang)
	for _, e := range f.edits {
		for i := e.Start; i < e.End; i++ {
			l := &f.Lines[i]
			if f.isSource(i) {
				continue
			}
			signs := finder.In(l.Bare)
			if l.Op == doc.Added && l.Code != l.Bare {
				signs |= finder.In(l.Code)
			}
			if signs != 0 {
				f.suspects = append(f.suspects, suspect{i, sign(signs)})
			}
		}
	}
}

// linesWith yields the changed lines of tests that have a sign, with their indexes.
func (f *file) linesWith(s sign) iter.Seq2[int, *doc.Line] {
	return func(yield func(int, *doc.Line) bool) {
		for _, x := range f.suspects {
			if x.signs&s != 0 && !yield(x.at, &f.Lines[x.at]) {
				return
			}
		}
	}
}
