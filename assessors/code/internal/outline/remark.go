package outline

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

// A Remark is something that comments may say about a statement. The comments
// are read once for all the statements on the same lines.
type Remark struct {
	test  func(comments string) bool
	known *rule.Memo[map[span]bool]
}

// NewRemark returns the remark that test finds in lower-case comments.
func NewRemark(test func(comments string) bool) *Remark {
	return &Remark{test, rule.NewMemo(func(*rule.Pass) map[span]bool { return map[span]bool{} })}
}

// On reports whether the comments in s and on the lines just above it make the remark.
func (r *Remark) On(p *rule.Pass, s *Stmt) bool {
	lines := s.commented()
	if lines.from == lines.to {
		return false
	}
	known := r.known.Of(p)
	made, asked := known[lines]
	if !asked {
		made = r.test(lines.comments())
		known[lines] = made
	}
	return made
}

// A span is one side of file.Lines[from:to].
type span struct {
	sideOf
	from, to int
}

// maxAbove is how many lines above a statement may speak of it.
const maxAbove = 8

// commented returns the lines from the first comment about s to its end.
func (s *Stmt) commented() span {
	lines := span{sideOf{s.File, s.side}, int(s.first), int(min(s.last, s.first+maxInside)) + 1}
	top := max(s.File.Hunks[s.Line.Hunk].Start, lines.from-maxAbove)
	for lines.from > top && (!lines.shows(lines.from-1) || s.File.Lines[lines.from-1].Blank()) {
		lines.from--
	}
	for lines.from < lines.to && lines.comment(lines.from) == "" {
		lines.from++
	}
	return lines
}

func (s span) shows(i int) bool {
	op := s.file.Lines[i].Op
	return op == doc.Context || op == s.side
}

func (s span) comment(i int) string {
	if comment := s.file.Lines[i].Comment; s.shows(i) {
		return comment[:min(len(comment), maxStatement)]
	}
	return ""
}

func (s span) comments() string {
	var comments []string
	for i := s.from; i < s.to; i++ {
		if comment := s.comment(i); comment != "" {
			comments = append(comments, comment)
		}
	}
	return strings.ToLower(strings.Join(comments, " "))
}
