package change

import (
	"bytes"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// appendSquashed appends code without the spacing, separators and quote style that a formatter may change.
func appendSquashed(out []byte, code string) []byte {
	out = slices.Grow(out, len(code))
	into, n := out[len(out):][:len(code)], 0
	for i := range len(code) {
		c := code[i]
		if c == '\'' {
			c = '"'
		}
		const layout uint64 = 1<<' ' | 1<<'\t' | 1<<',' | 1<<';'
		into[n] = c
		n += 1 - int(layout>>c&1)
	}
	return out[:len(out)+n]
}

func squash(code string) string { return string(appendSquashed(nil, code)) }

// ChangesCode reports whether the two sides of a file differ by more than
// comments and layout. Context counts on both sides, so that a line which moves
// past it is a change.
func ChangesCode(f *doc.File) bool {
	before, after := side{file: f, lacks: doc.Added}, side{file: f, lacks: doc.Removed}
	for {
		if len(before.unread)+len(after.unread) == 0 && before.next == after.next {
			for before.next < len(f.Lines) && f.Lines[before.next].Op == doc.Context {
				before.next++
			}
			after.next = before.next
		}
		if !before.fill() || !after.fill() {
			return before.fill() || after.fill()
		}
		n := min(len(before.unread), len(after.unread))
		if !bytes.Equal(before.unread[:n], after.unread[:n]) {
			return true
		}
		before.unread, after.unread = before.unread[n:], after.unread[n:]
	}
}

// A side reads the squashed code of one side of a file.
type side struct {
	file  *doc.File
	lacks doc.Op
	// unread is the rest of line, which comes before the line numbered next.
	next         int
	line, unread []byte
}

// In Python the indentation of a statement decides when it runs.
var startsStatement = rx.New(`^\s*(?:return|raise|break|continue|if|else|[\w.]+ [-+]?=)(?: |:|$)`)

// fill reads on until there is code, and reports whether there is.
func (s *side) fill() bool {
	for ; len(s.unread) == 0 && s.next < len(s.file.Lines); s.next++ {
		l := &s.file.Lines[s.next]
		if l.Op == s.lacks {
			continue
		}
		if s.line = s.line[:0]; s.file.Lang == doc.Python && startsStatement.Match(l.Code) {
			s.line = append(s.line, l.Code[:indentOf(l.Code)]...)
		}
		s.line = appendSquashed(s.line, l.Code)
		s.unread = s.line
	}
	return len(s.unread) > 0
}

func indentOf(code string) int { return len(code) - len(strings.TrimLeft(code, " \t")) }

// A net holds the lines of code that a file gains and loses.
type net struct {
	added, removed []*doc.Line
	// is marks them among the file's lines.
	is []bool
}

func netOf(v *View) net {
	n := net{make([]*doc.Line, 0, v.Additions), make([]*doc.Line, 0, v.Deletions), make([]bool, len(v.Lines))}
	twins := twinsOf(v.File)
	for i := range v.Lines {
		l := &v.Lines[i]
		if l.Op == doc.Context || l.Blank() || opensDocString(l.Code) || twins.take(i, l.Op) {
			continue
		}
		if n.is[i] = true; l.Op == doc.Added {
			n.added = append(n.added, l)
		} else {
			n.removed = append(n.removed, l)
		}
	}
	return n
}

func opensDocString(code string) bool {
	code = cursor.Unindented(code)
	return strings.HasPrefix(code, `"""`) || strings.HasPrefix(code, "'''")
}

// twins groups a file's changed lines by their squashed code.
type twins struct {
	// group numbers each line's group from 1, and is 0 for a line with no twin on the other side.
	group  []int32
	counts []struct{ added, removed int32 }
}

func twinsOf(f *doc.File) (t twins) {
	if f.Additions == 0 || f.Deletions == 0 {
		return t
	}
	fewer, more := doc.Removed, doc.Added
	if f.Additions < f.Deletions {
		fewer, more = more, fewer
	}
	groups := make(map[string]int32, min(f.Additions, f.Deletions))
	t.group, t.counts = make([]int32, len(f.Lines)), make([]struct{ added, removed int32 }, min(f.Additions, f.Deletions)+1)
	key := make([]byte, 0, 256)
	for _, op := range [...]doc.Op{fewer, more} {
		for i := range f.Lines {
			if f.Lines[i].Op != op {
				continue
			}
			key = appendSquashed(key[:0], f.Lines[i].Code)
			group := groups[string(key)]
			if group == 0 && op == fewer {
				group = int32(len(groups) + 1)
				groups[string(key)] = group
			}
			if t.group[i] = group; op == doc.Added {
				t.counts[group].added++
			} else {
				t.counts[group].removed++
			}
		}
	}
	return t
}

// take uses up one twin of line i on the other side, and reports whether there was one.
func (t twins) take(i int, op doc.Op) bool {
	if t.group == nil || t.group[i] == 0 {
		return false
	}
	left := &t.counts[t.group[i]].added
	if op == doc.Added {
		left = &t.counts[t.group[i]].removed
	}
	*left--
	return *left >= 0
}
