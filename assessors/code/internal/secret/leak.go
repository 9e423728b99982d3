package secret

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
)

// A leak is a credential on a changed line. Its offsets are within that line.
type leak struct {
	redact.Match
	file *doc.File
	line *doc.Line
	// row counts the lines above it on its side.
	row int
}

func (k leak) value() string { return k.line.Text[k.Start:k.End] }

var leaks = rule.NewMemo(func(p *rule.Pass) []leak {
	var found []leak
	for _, f := range p.Doc.Files {
		if f.Additions > 0 {
			found = append(found, leaksIn(f)...)
		}
	}
	return found
})

// leaksIn leaves out the credentials that the change only moves within the file, and a key's later lines.
func leaksIn(f *doc.File) []leak {
	written := credentialsOn(f, doc.Added, func(op doc.Op) bool { return op != doc.Removed })
	if len(written) == 0 {
		return nil
	}
	known := map[string]bool{}
	for _, k := range credentialsOn(f, doc.Removed, func(op doc.Op) bool { return op == doc.Removed }) {
		known[k.value()] = true
	}
	var found []leak
	lastKeyLine := -2
	for _, k := range written {
		if known[k.value()] {
			continue
		}
		sameKey := k.Kind == redact.PrivateKey && k.row-lastKeyLine <= 1
		if k.Kind == redact.PrivateKey {
			lastKeyLine = k.row
		}
		if !sameKey {
			found = append(found, k)
		}
	}
	return found
}

// credentialsOn returns the credentials on the lines with one op, in the text that the shown lines make.
func credentialsOn(f *doc.File, op doc.Op, shown func(doc.Op) bool) []leak {
	var found []leak
	row := 0
	for i := range f.Lines {
		l := &f.Lines[i]
		if !shown(l.Op) {
			continue
		}
		if redact.OpensKey(l.Text) {
			return credentialsWithKeys(f, op, shown)
		}
		if l.Op == op && l.Text != "" {
			for _, m := range redact.FindInLine(l.Text, func() string { return textBefore(f.Lines[:i], shown) }) {
				found = append(found, leak{m, f, l, row})
			}
		}
		row++
	}
	return found
}

// credentialsWithKeys is [credentialsOn] with the lines read as one text, since a key spans lines.
func credentialsWithKeys(f *doc.File, op doc.Op, shown func(doc.Op) bool) []leak {
	var found []leak
	matches := redact.Find(join(f.Lines, shown))
	row, offset := 0, 0
	for i := range f.Lines {
		l := &f.Lines[i]
		if !shown(l.Op) {
			continue
		}
		for ; len(matches) > 0 && matches[0].Start <= offset+len(l.Text); matches = matches[1:] {
			if m := matches[0]; l.Op == op {
				m.Start, m.End = m.Start-offset, m.End-offset
				found = append(found, leak{m, f, l, row})
			}
		}
		row, offset = row+1, offset+len(l.Text)+1
	}
	return found
}

// textBefore returns as much of the end of the shown lines as bears on the next one.
func textBefore(lines []doc.Line, shown func(doc.Op) bool) string {
	start := len(lines)
	for size := 0; start > 0 && size < redact.Reach; {
		if start--; shown(lines[start].Op) {
			size += len(lines[start].Text) + 1
		}
	}
	return join(lines[start:], shown)
}

func join(lines []doc.Line, shown func(doc.Op) bool) string {
	var text strings.Builder
	text.Grow(2 * redact.Reach)
	for i := range lines {
		if l := &lines[i]; shown(l.Op) {
			text.WriteString(l.Text)
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// reporter returns the check for one kind of credential. It reports once for each line.
func reporter(kind redact.Kind) func(*rule.Pass) {
	return func(p *rule.Pass) {
		var last *doc.Line
		for _, k := range leaks.Of(p) {
			if k.Kind != kind || k.line == last {
				continue
			}
			if severity, ok := k.severity(); ok {
				last = k.line
				p.Report(rule.Hit{File: k.file, Line: k.line, Evidence: k.evidence(), Message: k.message(severity), Severity: severity})
			}
		}
	}
}

// evidence hides the value itself, because one line of a key cannot be recognised alone.
func (k leak) evidence() string {
	if k.Kind == redact.PrivateKey {
		return redact.Marker
	}
	return k.line.Text
}

func (k leak) message(severity rule.Severity) string {
	message := "The " + k.Label + " is written out in full"
	if k.Kind == redact.Named && !strings.Contains(k.Label, " ") {
		message = k.Label + " is given a literal credential"
	}
	if !severity.Stops() {
		return message + "; check that it is made up."
	}
	return message + "."
}
