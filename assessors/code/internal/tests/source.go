package tests

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
	"github.com/edagent/ed-agent/internal/memo"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A sourceChange is what a change does outside its tests. Each part is worked out when it is asked for.
type sourceChange struct {
	sourceNames
	files []*file
	// size counts the changed lines that can alter behaviour. It stops once it is past smallChange.
	size func() int
	// deletes is true when one of them was removed.
	deletes func() bool
	// errorsDropped is the number of errors and warnings that are no longer raised, less the new ones.
	errorsDropped func() int
	// stems are the words of a sample of the changed files' paths, functions and lines.
	stems func() map[string]bool

	// changed and deleted hold the files by the name that unitOf gives them.
	changed, deleted units
	unitOf           func(path string) string
	// reaches reports whether the source change is in code that the test visibly exercises.
	reaches func(*test) bool
}

// newSourceChange takes the files that are not tests, fixtures, documents or CI, and the names that the tests still use.
func newSourceChange(files []*file, inTests *lazySet) *sourceChange {
	s := &sourceChange{sourceNames: newSourceNames(files, inTests), files: files, unitOf: memo.Func(unitOf)}
	s.size, s.errorsDropped, s.stems = sync.OnceValue(s.measure), sync.OnceValue(s.countErrors), sync.OnceValue(s.sample)
	s.deletes = sync.OnceValue(func() bool {
		return slices.ContainsFunc(files, func(f *file) bool { return f.nextActing(0, doc.Removed) >= 0 })
	})
	s.reaches = memo.Func(func(t *test) bool {
		return s.altersUnitOf(t.File.Path) || anyContent(t.Lines(), s.changesTelling) || anyContent(t.Lines(), s.changesFunction)
	})
	s.deleted.only = doc.Deleted
	return s
}

var inert = rx.New(`^(?:import|from \S+ import|using|use|package|require)\b|^(?:console|log|logger|logging|LOG|LOGGER|_logger|slog)\.\w+\(|^(?:print|println!|debug!|puts|fmt\.Print\w*|System\.out\.print\w*)[( ]`)

// acts reports whether line i is a change to the source that can alter behaviour.
func (f *file) acts(i int) bool {
	l := &f.Lines[i]
	return l.Op != doc.Context && f.isSource(i) && hasTokens(l) && !inert.Match(bareOf(l))
}

// nextActing returns the index of the first line from i on that has op and acts, or -1.
func (f *file) nextActing(i int, op doc.Op) int {
	for ; i < len(f.Lines); i++ {
		if f.Lines[i].Op == op && f.acts(i) {
			return i
		}
	}
	return -1
}

// alters reports whether the removed and added source differ in more than layout.
func (f *file) alters() bool {
	ops := [2]doc.Op{doc.Removed, doc.Added}
	var next [2]int
	var buffer [tokenRoom]token
	// ahead is the text that one side has and the other has yet to match.
	var ahead []byte
	for side := 0; !f.Binary; {
		i := f.nextActing(next[side], ops[side])
		if i < 0 {
			return len(ahead) > 0 || f.nextActing(next[1-side], ops[1-side]) >= 0
		}
		next[side] = i + 1
		text := append(appendTokensOf(buffer[:0], &f.Lines[i]).AppendTo(nil), ' ')
		switch {
		case bytes.HasPrefix(ahead, text):
			ahead = ahead[len(text):]
		case bytes.HasPrefix(text, ahead):
			ahead, side = text[len(ahead):], 1-side
		default:
			return true
		}
	}
	return true
}

func (s *sourceChange) measure() (size int) {
	for _, f := range s.files {
		if size > smallChange {
			break
		}
		if !f.alters() {
			continue
		}
		lines := 0
		for i := 0; i < len(f.Lines) && lines <= smallChange; i++ {
			if f.acts(i) {
				lines++
			}
		}
		size += max(lines, 1)
	}
	return size
}

var complaints = rx.NewSet(rx.New(`\b(?:throw|raise|panic|bail|warn|Warn\w*|SelfLog\.\w+|Errorf|errors\.New|return Err)\b`))

func (s *sourceChange) countErrors() (dropped int) {
	for _, f := range s.files {
		for i := range f.Lines {
			switch l := &f.Lines[i]; {
			case l.Op == doc.Context || complaints.Matching(bareOf(l)) == 0 || !f.acts(i):
			case l.Op == doc.Removed:
				dropped++
			default:
				dropped--
			}
		}
	}
	return dropped
}

const maxSample = 400

func (s *sourceChange) sample() map[string]bool {
	var text []string
	for _, f := range s.files {
		for l, function := range f.actingLines() {
			if text = append(text, f.Path+" "+function+" "+clip(l.Text)); len(text) == maxSample {
				return specific(strings.Join(text, " "))
			}
		}
	}
	return specific(strings.Join(text, " "))
}

// actingLines yields the lines that act, each with the name of the function around it.
func (f *file) actingLines() iter.Seq2[*doc.Line, string] {
	return func(yield func(*doc.Line, string) bool) {
		for _, h := range f.Hunks {
			function := testcase.Function(h.Section)
			for i := h.Start; i < h.End; i++ {
				if !f.isSource(i) {
					continue
				}
				if name := testcase.Function(f.Lines[i].Code); name != "" {
					function = name
				}
				if f.acts(i) && !yield(&f.Lines[i], function) {
					return
				}
			}
		}
	}
}

// sharedWith counts the telling words that the source change and the intent have in common.
func (s *sourceChange) sharedWith(in *intent) int {
	shared := 0
	for stem := range in.stems {
		if s.stems()[stem] {
			shared++
		}
	}
	return shared
}

// units answers which units have a file whose source is altered.
type units struct {
	// only, when set, is the status that the file must have.
	only doc.Status
	// unread holds each unit's files until it is asked about.
	unread  map[string][]*file
	altered map[string]bool
}

// holds reports whether u has the unit that the file at path implements or tests.
func (s *sourceChange) holds(u *units, path string) bool {
	if u.unread == nil {
		u.unread, u.altered = map[string][]*file{}, map[string]bool{}
		for _, f := range s.files {
			if u.only == "" || f.Status == u.only {
				unit := s.unitOf(f.Path)
				u.unread[unit] = append(u.unread[unit], f)
			}
		}
	}
	unit := s.unitOf(path)
	if files := u.unread[unit]; files != nil {
		u.altered[unit], u.unread[unit] = slices.ContainsFunc(files, (*file).alters), nil
	}
	return u.altered[unit]
}

// altersUnitOf reports whether the source of the unit that the file at path implements or tests has changed.
func (s *sourceChange) altersUnitOf(path string) bool { return s.holds(&s.changed, path) }

// removesFeatureOf reports whether lines of a test use something that the source no longer has.
func (s *sourceChange) removesFeatureOf(t *test, lines []*doc.Line) bool {
	return s.holds(&s.deleted, t.File.Path) || anyContent(lines, s.retired)
}
