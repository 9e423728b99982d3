package gates

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/allowance"
	"github.com/edagent/ed-agent/assessors/internal/shell"
)

// nest finds each line's parent, by indentation and by [section] headers.
func nest(f *doc.File, lines []*doc.Line) []int {
	type level struct{ at, depth int }
	parent := make([]int, len(lines))
	open := make([]level, 0, maxNesting)
	for i, l := range lines {
		if i > 0 && l.Hunk != lines[i-1].Hunk {
			open = open[:0]
		}
		depth := 2 * shell.Indent(l)
		switch {
		case l.Blank():
			parent[i] = -1
			continue
		case (f.Lang == doc.TOML || f.Lang == doc.INI) && sectionHeader.Match(l.Code):
			depth = -1
		case strings.HasPrefix(strings.TrimSpace(l.Code), "- "):
			// A YAML list may stand level with its key.
			depth++
		}
		for len(open) > 0 && open[len(open)-1].depth >= depth {
			open = open[:len(open)-1]
		}
		parent[i] = -1
		if len(open) > 0 {
			parent[i] = open[len(open)-1].at
		}
		open = append(open, level{i, depth})
	}
	return parent
}

// maxReadings is how many times over a document may be read for what is around its lines.
const maxReadings = 16

// boundTrails takes their parents from the lines with long trails that there is no room to read.
func (s *side) boundTrails(room *allowance.Allowance) {
	for i := range s.parent {
		size := 0
		for at, n := s.parent[i], 0; at >= 0 && n < maxNesting; at, n = s.parent[at], n+1 {
			size += len(s.codes[at])
		}
		if size > maxPlace && !room.Spend(size) {
			s.parent[i] = -1
		}
	}
}

// These bound what is read around a line: its parents, each of them, and its path or section.
const (
	maxNesting = 8
	maxLine    = 2000
	maxPlace   = 400
)

// code returns line i trimmed and in lower case.
func (s *side) code(i int) string { return s.codes[i] }

// keyAbove returns the line that line i is nested under, in lower case. When
// the hunk does not show it, the result is empty.
func (s *side) keyAbove(i int) string {
	if s.parent[i] < 0 {
		return ""
	}
	return s.code(s.parent[i])
}

// trail returns the lines that line i is nested under, innermost first, in lower case.
func (s *side) trail(i int) string {
	trail := make([]string, 0, maxNesting)
	for at := s.parent[i]; at >= 0 && len(trail) < maxNesting; at = s.parent[at] {
		trail = append(trail, s.code(at))
	}
	return strings.Join(trail, " ")
}

// context returns all that says what line i is about: the path, its trail and the line.
func (f *gateFile) context(s *side, i int) string {
	return f.places[s.lines[i].Hunk] + " " + s.trail(i) + " " + s.code(i)
}
