package doc

import (
	"strings"
	"unicode/utf8"
)

// lexState is what one line hands to the next. The zero value is plain code.
type lexState struct {
	form *form
	// comment is true when the open form is a comment or a docstring.
	comment bool
	// depth counts nested comments, or a template's open braces.
	depth int
	// heredoc is the word that ends the open here-document.
	heredoc string
	// continued is true when the last line of code awaits a value.
	continued bool
}

// A lexer fills in Code, Bare and Comment. It copies a line only when it has
// something to blank.
type lexer struct {
	syntax     *syntax
	text       string
	code, bare []byte
	blankCode  bool
	blankBare  bool
	end        int
	comment    string
	// unclosed marks forms already found not to close on this line, which keeps
	// a line of stray quotes linear.
	unclosed uint
	copies   slab
}

// file lexes the old and new sides with separate states, since a change may
// open or close a comment around lines that it does not touch.
func (x *lexer) file(f *File) {
	if x.syntax = syntaxes()[f.Lang]; x.syntax == nil {
		for i := range f.Lines {
			l := &f.Lines[i]
			l.Code, l.Bare = l.Text, l.Text
		}
		return
	}
	for _, h := range f.Hunks {
		lines := f.Lines[h.Start:h.End]
		var before, after lexState
		if !h.fromTop && x.syntax.mayOpenAbove(lines) {
			before, after = x.syntax.guessOpening(lines, Added), x.syntax.guessOpening(lines, Removed)
			f.Guessed = f.Guessed || before.form != nil || after.form != nil
		}
		for i := range lines {
			switch l := &lines[i]; {
			case l.Op == Removed:
				x.line(l, &before)
			case l.Op == Added:
				x.line(l, &after)
			case before == after:
				x.line(l, &after)
				before = after
			default:
				x.line(l, &before)
				x.line(l, &after)
			}
		}
	}
}

func (x *lexer) line(l *Line, st *lexState) {
	text := l.Text
	x.text, x.end, x.comment = text, len(text), ""
	x.blankCode, x.blankBare, x.unclosed = false, false, 0
	i := 0
	switch {
	case st.heredoc != "":
		if strings.TrimSpace(text) == st.heredoc {
			st.heredoc = ""
		} else {
			x.markString(0, len(text))
		}
		i = len(text)
	case st.form != nil:
		i = x.inside(0, 0, st)
	}
	for i = x.syntax.opens.next(text, i); i < len(text); i = x.syntax.opens.next(text, i) {
		i = x.at(i, st)
	}
	l.Code, l.Comment = text[:x.end], x.comment
	if x.blankCode {
		l.Code = x.copies.of(x.code[:x.end])
	}
	l.Bare = l.Code
	if x.blankBare {
		l.Bare = x.copies.of(x.bare[:x.end])
	}
	for i := len(l.Code) - 1; i >= 0; i-- {
		if c := l.Code[i]; c != ' ' && c != '\t' {
			st.continued = awaitsValue[c]
			break
		}
	}
}

var awaitsValue = byteSet{'(': true, ',': true, '=': true, '[': true, '\\': true, '+': true}

// at consumes whatever starts at text[i] and returns the offset after it.
func (x *lexer) at(i int, st *lexState) int {
	text := x.text
	if text[i] == '\\' {
		return i + 2
	}
	for n := range x.syntax.forms {
		f := &x.syntax.forms[n]
		if f.open[0] != text[i] || x.unclosed&(1<<n) != 0 || !f.opensAt(text, i) {
			continue
		}
		body := i + len(f.open)
		if f.close == "" {
			x.markComment(i, len(text), text[body:])
			return len(text)
		}
		if !f.multiline {
			depth := 0
			end := f.findClose(text, body, &depth)
			if end < 0 {
				x.unclosed |= 1 << n
				continue
			}
			x.markString(body, end)
			return end + len(f.close)
		}
		st.form, st.depth = f, 0
		st.comment = f.comment || f.docstring && !st.continued && strings.Trim(text[:i], " \tru") == ""
		return x.inside(i, body, st)
	}
	switch {
	case text[i] == '/' && x.syntax.regexps:
		if end := regexpEnd(text, i); end > 0 {
			x.markString(i+1, end)
			return end + 1
		}
	case text[i] == '<' && x.syntax.heredocs:
		if word, end := heredocWord(text, i); end > i {
			st.heredoc = word
			return end
		}
	}
	return i + 1
}

// inside consumes the open multi-line form, whose content starts at body.
func (x *lexer) inside(start, body int, st *lexState) int {
	f := st.form
	end := f.findClose(x.text, body, &st.depth)
	next := end + len(f.close)
	if end < 0 {
		end, next = len(x.text), len(x.text)
	} else {
		st.form = nil
	}
	if st.comment {
		x.markComment(start, next, x.text[body:end])
	} else {
		x.markString(body, end)
	}
	st.comment = st.comment && st.form != nil
	return next
}

func (f *form) opensAt(text string, i int) bool {
	if !strings.HasPrefix(text[i:], f.open) {
		return false
	}
	switch {
	case f.spaced && i > 0:
		return text[i-1] == ' ' || text[i-1] == '\t' || !f.comment && !isWordByte(text[i-1])
	case f.apostrophe && i > 0:
		return !isWordByte(text[i-1]) || hasAnySuffix(text[:i], "return", "case", "from", "import")
	case f.open[0] == 'r' && i > 0:
		return !isWordByte(text[i-1]) || text[i-1] == 'b'
	case f.open == "//" && i > 0:
		return text[i-1] != ':' || i+2 == len(text) || text[i+2] == ' ' // an address in JSX text
	case f.char:
		_, size := utf8.DecodeRuneInString(text[i+1:])
		return strings.HasPrefix(text[i+1:], `\`) || strings.HasPrefix(text[i+1+size:], "'")
	}
	return true
}

// findClose returns the offset of the form's close, or -1.
func (f *form) findClose(text string, i int, depth *int) int {
	for i = f.matters.next(text, i); i < len(text); i = f.matters.next(text, i+1) {
		switch c := text[i]; {
		case c == '\\' && f.escapes:
			i++
		case f.template && c == '{' && (*depth > 0 || i > 0 && text[i-1] == '$'):
			*depth++
		case f.template && *depth > 0:
			if c == '}' {
				*depth--
			}
		case f.nests && strings.HasPrefix(text[i:], f.open):
			*depth++
			i++
		case c != f.close[0] || !strings.HasPrefix(text[i:], f.close):
		case f.open[0] == '@' && strings.HasPrefix(text[i:], `""`): // C# doubles a quote to keep it
			i++
		case *depth > 0:
			*depth--
			i++
		default:
			return i
		}
	}
	return -1
}

// maxRegexp bounds the search for a literal's end, so that division stays cheap.
const maxRegexp = 400

// regexpEnd returns the offset of the slash that ends a literal opening at i, or -1.
func regexpEnd(text string, i int) int {
	before := strings.TrimRight(text[max(0, i-40):i], " \t")
	if before != "" && strings.IndexByte("(,=:[!&|?;~", before[len(before)-1]) < 0 && !hasAnySuffix(before, "return", "=>", "when") {
		return -1
	}
	inClass := false
	for j := i + 1; j < min(len(text), i+maxRegexp); j++ {
		switch text[j] {
		case '\\':
			j++
		case '[':
			inClass = true
		case ']':
			inClass = false
		case '/':
			if !inClass {
				return j
			}
		}
	}
	return -1
}

// heredocWord reads <<WORD, <<-'WORD' or <<~WORD at i. Only a capitalised word
// counts, which leaves shifts and appends alone.
func heredocWord(text string, i int) (word string, end int) {
	rest, ok := strings.CutPrefix(text[i:], "<<")
	if !ok || i > 0 && text[i-1] == '<' || strings.Contains(text[max(0, i-40):i], "((") && strings.Contains(rest[:min(len(rest), 40)], "))") {
		return "", i
	}
	spaced := strings.HasPrefix(rest, " ")
	squiggly := strings.HasPrefix(rest, "~")
	rest = strings.TrimLeft(rest, `-~ '"\`)
	n := 0
	for n < len(rest) && isWordByte(rest[n]) {
		n++
	}
	word = rest[:n]
	if n < 2 || word != strings.ToUpper(word) && !squiggly && word != "eof" || word[0] < 'A' || spaced && !hasAnyPrefix(word, "EO", "END", "SQL") {
		return "", i
	}
	return word, len(text) - len(strings.TrimLeft(rest[n:], `'"`))
}

func (x *lexer) markString(from, to int) {
	if from >= to {
		return
	}
	if !x.blankBare {
		x.bare, x.blankBare = append(x.bare[:0], x.text...), true
	}
	blank(x.bare[from:to])
}

// maxComment bounds how much of one line's many comments is joined.
const maxComment = 4096

var commentMarks = byteSet{'/': true, '*': true, '!': true, '#': true}

func (x *lexer) markComment(from, to int, content string) {
	content = strings.TrimSpace(commentMarks.trimLeft(strings.TrimSpace(content)))
	if x.comment == "" {
		x.comment = content
	} else if content != "" && len(x.comment) < maxComment {
		x.comment += " " + content
	}
	if to == len(x.text) {
		x.end = from
		return
	}
	x.markString(from, to)
	if !x.blankCode {
		x.code, x.blankCode = append(x.code[:0], x.text...), true
	}
	blank(x.code[from:to])
}

func blank(b []byte) {
	const spaces = "                                                                "
	for len(b) > 0 {
		b = b[copy(b, spaces):]
	}
}

func isWordByte(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
}
