package doc

import (
	"fmt"
	"strings"
)

// isPlainHunkLine is true for a line that has a hunk's mark and cannot be a header or a signature.
func isPlainHunkLine(line string) bool {
	return line != "" && line[0] == ' ' || len(line) > 1 && (line[0] == '+' || line[0] == '-') && line[1] != line[0]
}

// hunkLine consumes a line of the open hunk, or ends the hunk.
func (p *diffParser) hunkLine(line string) bool {
	marks := line[:min(len(line), p.header.columns)]
	switch {
	case p.atSignature():
		p.closeFile()
	case strings.HasPrefix(line, `\ `): // no newline at end of file
	case line != "" && areMarks(marks):
		p.add(opOf(marks), line[len(marks):])
	case p.changeFollows():
		// Editors strip the space from blank context lines, and models from others.
		if line != "" {
			p.unread("has no +, - or space before it, and was read as unchanged")
		}
		p.add(Context, line)
	default:
		p.endHunk()
		return line == ""
	}
	return true
}

// atSignature recognises the "-- " and git version that end a mailed patch.
func (p *diffParser) atSignature() bool {
	if p.line != "-- " && p.line != "--" {
		return false
	}
	next := p.peek(1)
	if next == "" {
		return false
	}
	version := next[0] >= '0' && next[0] <= '9'
	return version || p.header.before.count <= 0 && !hasAnyPrefix(next, "+", "-", " ", "@", `\`, "diff ", "*** ", "```")
}

func areMarks(marks string) bool {
	for i := range len(marks) {
		if c := Op(marks[i]); c != Context && c != Added && c != Removed {
			return false
		}
	}
	return true
}

func opOf(marks string) Op {
	switch {
	case len(marks) == 1:
		return Op(marks[0])
	case strings.Contains(marks, "-"):
		return Removed
	case strings.Contains(marks, "+"):
		return Added
	}
	return Context
}

// changeFollows reports whether more of this hunk lies ahead. A list item in
// the prose after a complete hunk does not count.
func (p *diffParser) changeFollows() bool {
	next := &p.nextChange
	if p.at < next.until {
		return next.found
	}
	next.found = false
	rest := p.rest
	for next.until = p.at + 1; ; next.until++ {
		line, ok := rest.next()
		if !ok || hasAnyPrefix(line, "diff ", "@@", "---", "+++ ", "*** ", "```", "Index: ", "-- ") || isCommitLine(line) {
			break
		}
		bullet := len(line) > 2 && line[:2] == "- " && line[2] != ' ' && line[2] != '\t'
		if hasAnyPrefix(line, "+", "-") && (p.owed() || !bullet) || strings.HasPrefix(line, " ") && p.owed() {
			next.found = true
			break
		}
	}
	return next.found
}

func (p *diffParser) openHunk(h hunkHeader) {
	p.endHunk()
	if p.file == nil {
		p.openFile("", Modified)
	}
	p.header, p.inHunk = h, true
	if h.before.start > 0 || h.after.start > 0 {
		p.old, p.new = firstLine(h.before), firstLine(h.after)
	}
	n := len(p.arena) - p.start
	numbered := h.before.count >= 0 && h.after.count >= 0
	p.file.Hunks = append(p.file.Hunks, Hunk{Start: n, End: n, Section: h.section, fromTop: numbered && p.old == 1 && p.new == 1})
}

// firstLine allows for an empty side, which is numbered by the line before it.
func firstLine(s span) int {
	if s.count == 0 {
		return s.start + 1
	}
	return max(s.start, 1)
}

func (p *diffParser) endHunk() {
	// A few lines short is a miscount or lost trailing context; more is a cut.
	if missing := max(p.header.before.count, p.header.after.count); p.inHunk && missing > 3 {
		p.doc.Unread = append(p.doc.Unread, Unread{
			Line:   p.at,
			Reason: fmt.Sprintf("ends a hunk %d lines before its header says, so the diff may be cut short", missing),
		})
	}
	p.inHunk = false
}

func (p *diffParser) add(op Op, text string) {
	hunk := len(p.file.Hunks) - 1
	p.arena = p.arena[:len(p.arena)+1]
	l := &p.arena[len(p.arena)-1]
	l.Op, l.Old, l.New, l.Hunk, l.Text = op, p.old, p.new, hunk, text
	p.file.Hunks[hunk].End++
	if op != Added {
		p.old++
		p.header.before.count--
	} else {
		p.file.Additions++
	}
	if op != Removed {
		p.new++
		p.header.after.count--
	} else {
		p.file.Deletions++
	}
}
