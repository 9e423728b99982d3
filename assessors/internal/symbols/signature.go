package symbols

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
)

const maxSignatureLines = 24

// readSignature sets the signature and line from the lines that start with the
// declaration, and returns how many further lines it took.
func (d *Decl) readSignature(lang doc.Lang, lines []*doc.Line) int {
	d.Line = lines[0]
	text := make([]byte, 0, 256)
	depth, last := 0, 0
	for i, l := range lines[:min(len(lines), maxSignatureLines)] {
		if l.Hunk != lines[0].Hunk {
			break
		}
		if last = i; d.Line.Op == doc.Context && l.Op != doc.Context {
			d.Line = l
		}
		bare := l.Bare[:min(len(l.Bare), maxLine)]
		end := d.signatureEnd(lang, bare, &depth)
		text = append(append(text, l.Code[:end]...), ' ')
		if end < len(bare) || depth <= 0 {
			break
		}
	}
	d.Signature = string(text)
	if lang == doc.Go && d.Kind == Function {
		d.Signature = goSignature(d.Signature)
	}
	if lang == doc.CSharp {
		d.Signature = strings.Replace(d.Signature, " async ", " ", 1)
	}
	d.Signature = compact(d.Signature)
	return last
}

// compact drops spacing and trailing commas, and makes all quotes double.
func compact(signature string) string {
	out := make([]byte, 0, 256)
	for field := range strings.FieldsSeq(signature) {
		for i := range len(field) {
			switch c := field[i]; {
			case c == '\'':
				out = append(out, '"')
			case c == ')' && len(out) > 0 && out[len(out)-1] == ',':
				out[len(out)-1] = c
			default:
				out = append(out, c)
			}
		}
	}
	return strings.TrimRight(string(out), ",;:")
}

// signatureEnd returns where the body or value starts in a line, or its length.
func (d *Decl) signatureEnd(lang doc.Lang, bare string, depth *int) int {
	for i := range len(bare) {
		switch c := bare[i]; {
		case c == '(':
			*depth++
		case c == ')':
			*depth--
		case *depth > 0:
		case c == '{' && !strings.HasSuffix(bare[:i], "interface"),
			c == '=' && (d.Kind == Value || d.Kind == Field || strings.Contains(bare[:i], ")")),
			c == ':' && lang == doc.Python && d.Kind != Field:
			return i
		}
	}
	return len(bare)
}

// Extends reports whether the signature after differs from before only by
// trailing parameters that a caller may leave out.
func Extends(before, after string) bool {
	end := strings.LastIndex(before, ")")
	if end < 0 || len(after) <= len(before) || !strings.HasPrefix(after, before[:end]) || !strings.HasSuffix(after, before[end:]) {
		return false
	}
	extra := after[end : len(after)-len(before[end:])]
	if !strings.HasPrefix(extra, ",") && !strings.HasSuffix(before[:end], "(") {
		return false
	}
	for param := range strings.SplitSeq(strings.TrimPrefix(extra, ","), ",") {
		if !strings.ContainsAny(param, "=?") && !strings.HasPrefix(param, "*") && !strings.Contains(param, "...") {
			return false
		}
	}
	return true
}
