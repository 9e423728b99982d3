package doc

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	enumerator  = rx.New(`^(?:\d{1,3}[.)] |\d{1,3}(?:\.\d{1,3})+\.? +[A-Z"(\p{Han}]|\d{1,3}[、．]\D|\(?(?:[a-z]|[ivx]{1,5})\) |[a-z]\. |\(\d{1,2}\) |第[0-9一二三四五六七八九十百]+[条章]|(?:Section|Article|Clause|SECTION|ARTICLE) [0-9IVX.]+(?:[.:]| +[A-Z-]))`)
	frontMatter = rx.New(`^(?:[\w"-]+ ?[:=](?: |$)|\[[\w.]+\]$)`)
)

// opensClause reports whether line starts with a clause or list number.
func opensClause(line string) bool {
	if line == "" {
		return false
	}
	c := line[0]
	possible := c >= '0' && c <= '9' || c == '(' || c >= 'a' && c <= 'z' && (strings.HasPrefix(line[1:], ". ") || strings.Contains(line[:min(len(line), 7)], ") ")) ||
		hasAnyPrefix(line, "第", "Section", "Article", "Clause", "SECTION", "ARTICLE")
	return possible && enumerator.Match(line[:min(len(line), 40)])
}

// cutBullet returns line without its bullet and check box.
func cutBullet(line string) (rest string, found bool) {
	r, size := utf8.DecodeRuneInString(line)
	switch r {
	case '-', '*', '+':
		rest, found = strings.CutPrefix(line[size:], " ")
	case '•', '・', '●', '■', '▪':
		rest, found = strings.TrimPrefix(line[size:], " "), true
	}
	if hasAnyPrefix(rest, "[ ] ", "[x] ", "[X] ") {
		rest = rest[len("[ ] "):]
	}
	return rest, found
}

func isHeading(line string) bool {
	rest := strings.TrimLeft(line, "#")
	return line[0] == '#' && len(line)-len(rest) <= 6 && (rest == "" || rest[0] == ' ')
}

// blockReader reads lines in order. It is not a CommonMark parser on purpose:
// it must read the fragments in a diff, and the indented clauses of a plain-text
// contract, which CommonMark calls code.
type blockReader struct {
	blockWriter
	margin margin
	// above is the last line read, as written.
	above string
	// fence is the marker that ends the open code block.
	fence string
	// comments collects HTML comments, which may interrupt a paragraph.
	comments  blockWriter
	inComment bool
	// underProse is true below a flush paragraph or heading, where an indent
	// cannot be the continuation of a list item.
	markdown, underProse bool
}

func readBlocks(f *File) []block {
	lines := f.After()
	r := blockReader{margin: marginOf(lines), markdown: langOfPath(f.Path) == Markdown}
	r.blocks = make([]block, 0, len(lines)/2)
	matter := frontMatterEnd(lines)
	for i := 1; i < matter-1; i++ {
		r.add(ScopeCode, strings.TrimSpace(lines[i].Text), lines[i])
	}
	r.close()
	// A comment that never closes hides nothing.
	lastClose := len(lines) - 1
	for lastClose >= 0 && !strings.Contains(lines[lastClose].Text, "-->") {
		lastClose--
	}
	for i := matter; i < len(lines); i++ {
		if i > 0 && lines[i-1].Hunk != lines[i].Hunk {
			r.close()
			r.fence, r.inComment, r.underProse = "", false, false
		}
		r.read(lines[i], i <= lastClose)
	}
	r.close()
	r.releaseComments()
	return r.blocks
}

// frontMatterEnd returns how many lines the settings at the top of a file take.
func frontMatterEnd(lines []*Line) int {
	if len(lines) < 3 || lines[0].New != 1 {
		return 0
	}
	fence := strings.TrimSpace(lines[0].Text)
	if fence != "---" && fence != "+++" || !frontMatter.Match(lines[1].Text) {
		return 0
	}
	for i := 2; i < len(lines) && lines[i].Hunk == lines[0].Hunk; i++ {
		if text := strings.TrimRight(lines[i].Text, " "); text == fence || text == "..." {
			return i + 1
		}
	}
	return 0
}

func (r *blockReader) read(l *Line, commentsClose bool) {
	line := strings.TrimSpace(plainPunctuation(strings.TrimSpace(l.Text)))
	if r.fence != "" {
		r.readFenced(line, l)
		return
	}
	if r.inComment || commentsClose && strings.Contains(line, "<!--") {
		if line = r.withoutComments(line, l); line == "" {
			return
		}
	}
	switch {
	case line != "" && r.isIndentedCode(line, l):
		r.add(ScopeCode, strings.TrimSpace(l.Text), l)
	case isFence(line):
		r.close()
		r.fence = line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
	case isRule(line):
		if r.scope == ScopeBody && len(r.starts) == 1 && line != "" && line[0] != '|' {
			r.scope = ScopeHeading
		}
		r.close()
	case isHeading(line):
		r.alone(ScopeHeading, strings.Trim(line, "# "), l)
		r.markdown, r.underProse = r.markdown || l.Text[0] == '#', true
	case line[0] == '|':
		r.alone(ScopeTable, strings.Trim(line, "| "), l)
	case line[0] == '>' && !r.onlyWrapped(line):
		if line = strings.TrimLeft(line, "> "); r.scope != ScopeQuote || line == "" {
			r.close()
		}
		r.add(ScopeQuote, line, l)
	default:
		r.readText(line, l)
	}
	if r.above = l.Text; r.scope == "" && !r.inComment {
		r.releaseComments()
	}
}

func (r *blockReader) readFenced(line string, l *Line) {
	if strings.HasPrefix(line, r.fence) && strings.Trim(line, r.fence[:1]) == "" {
		r.close()
		r.fence = ""
	} else {
		r.add(ScopeCode, strings.TrimSpace(l.Text), l)
	}
}

// withoutComments sets aside the parts of line that are in HTML comments.
func (r *blockReader) withoutComments(line string, l *Line) string {
	var kept strings.Builder
	for line != "" {
		var part string
		if r.inComment {
			var closed bool
			part, line, closed = strings.Cut(line, "-->")
			r.comments.add(ScopeCode, strings.TrimSpace(part), l)
			r.inComment = !closed
			continue
		}
		part, line, r.inComment = strings.Cut(line, "<!--")
		kept.WriteString(part)
		if r.inComment && strings.Count(part, "`")%2 == 1 { // inline code that shows a comment
			kept.WriteString("<!--" + line)
			line, r.inComment = "", false
		}
	}
	return strings.TrimSpace(plainPunctuation(kept.String()))
}

func (r *blockReader) releaseComments() {
	r.comments.close()
	r.blocks, r.comments.blocks = append(r.blocks, r.comments.blocks...), r.comments.blocks[:0]
}

// isIndentedCode takes an indent for code in Markdown. In plain text, where
// paragraphs and clauses are indented too, the line must also look like code.
func (r *blockReader) isIndentedCode(line string, l *Line) bool {
	indented := hasAnyPrefix(l.Text, "    ", "\t")
	if r.scope == ScopeCode && !indented {
		r.close()
	}
	if !indented || r.scope != "" || !r.underProse {
		return r.scope == ScopeCode
	}
	if _, listed := cutBullet(line); listed || opensClause(line) || isFence(line) {
		return false
	}
	return r.markdown || strings.HasPrefix(line, "$ ") || line[0] >= 'a' && looksLikeCode(line)
}

func (r *blockReader) readText(line string, l *Line) {
	switch rest, listed := cutBullet(line); {
	case listed && !r.onlyWrapped(line):
		r.close()
		r.add(ScopeItem, rest, l)
		r.underProse = false
	case opensClause(line) && !r.midSentence(line):
		r.close()
		r.add(ScopeItem, line, l)
		r.underProse = false
	case r.scope != "" && r.continues(line):
		r.add(r.scope, line, l)
	default:
		r.close()
		r.add(ScopeBody, line, l)
		r.underProse = r.underProse || l.Text[0] > ' '
	}
}

func (r *blockReader) width() int { return columns(strings.TrimRight(r.above, " \t")) }

// onlyWrapped reports whether a dash or sign starts line only because the margin put it there.
func (r *blockReader) onlyWrapped(line string) bool {
	return r.scope == ScopeBody && line[0] < utf8.RuneSelf && r.margin.evident && r.margin.forces(r.width(), line) && !endsClause(r.last)
}

// midSentence reports whether a line that looks like a new item only starts
// that way because of wrapping, as in "thirty" above "(30) days".
func (r *blockReader) midSentence(line string) bool {
	if r.scope == "" || r.scope == ScopeItem && follows(r.first, line) || !r.margin.reached(r.width(), line) {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(r.last)
	return r.onlyWrapped(line) || (unicode.IsLower(last) || last == ',' || last == '、') && !hasAnySuffix(r.last, "; and", "; or", ", and", ", or")
}

// continues reports whether line goes on from the last one. A line that stops
// well short of the margin ended on purpose, as a title or an address does.
func (r *blockReader) continues(line string) bool {
	first, _ := utf8.DecodeRuneInString(line)
	return unicode.IsLower(first) || r.margin.reached(r.width(), line) || hasAnySuffix(r.last, ",", "、", "，", " the", " of", " and", " to", " a")
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "~~~") || strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

// isRule matches a blank line, an underline and a table's divider.
func isRule(line string) bool {
	return line == "" || len(line) >= 3 && strings.IndexByte("-=*|:", line[0]) >= 0 && strings.Trim(line, "-=*|: ") == ""
}
