package extract

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxDepth bounds the open elements, so that unclosed tags stay cheap.
const maxDepth = 256

// maxBlocks bounds the paragraphs of a page, each of which takes far more memory than its source may.
const maxBlocks = 1_000_000

// An element is an open tag, with what it passes down to its content.
type element struct {
	tag    atom.Atom
	kind   Kind
	level  int
	hidden bool
	// next is the number of an ordered list's next item.
	next int
	// format is how that number is written.
	format string
}

// htmlReader works on tokens, because a parsed tree has no line numbers.
type htmlReader struct {
	result Result
	open   []element
	line   int
	block  Block
	text   strings.Builder // the block's part of the current line
	// begun is true once the block has a word.
	begun bool
	// prefix is owed before the next word: a list number or a cell's divider.
	prefix string
	// link closes the open link; linked is true once its bracket is written.
	link           string
	linked         bool
	images, frames int
}

// HTML returns the text that a reader of the page sees, with its title and
// description, on the lines of the source.
func HTML(source string) Result { return readHTML(source, maxBlocks) }

func readHTML(source string, mostBlocks int) Result {
	r := htmlReader{line: 1, open: []element{{}}}
	z := newTokenizer(source)
	for t, raw := z.next(); t.Type != html.ErrorToken; t, raw = z.next() {
		if len(r.result.Blocks) > mostBlocks {
			r.result.Unread = append(r.result.Unread, fmt.Sprintf("The page has over %d paragraphs, and its text from line %d on was not read: split it", mostBlocks, r.line))
			break
		}
		end := r.line + strings.Count(raw, "\n")
		switch t.Type {
		case html.TextToken:
			r.readText(raw)
		case html.StartTagToken, html.SelfClosingTagToken:
			if t.DataAtom == atom.Noscript || t.Type == html.SelfClosingTagToken {
				z.NextIsNotRawText()
			}
			r.start(t)
		case html.EndTagToken:
			r.end(t.DataAtom)
		default:
		}
		r.moveTo(end)
	}
	r.endBlock()
	r.result.skipped(r.images, "image")
	r.result.skipped(r.frames, "embedded frame")
	return r.result
}

func (r *htmlReader) top() *element { return &r.open[len(r.open)-1] }

func (r *htmlReader) readText(raw string) {
	if r.top().hidden {
		return
	}
	for line := range strings.Lines(raw) {
		r.write(html.UnescapeString(line))
		if strings.HasSuffix(line, "\n") {
			r.moveTo(r.line + 1)
		}
	}
}

func (r *htmlReader) write(text string) {
	words := strings.TrimLeft(text, " \t\n")
	r.text.WriteString(text[:len(text)-len(words)])
	if words == "" {
		return
	}
	r.block.Kind, r.block.Level = r.top().kind, r.top().level
	r.text.WriteString(r.prefix)
	if r.link != "" && !r.linked {
		r.text.WriteByte('[')
		r.linked = true
	}
	r.text.WriteString(words)
	r.prefix, r.begun = "", true
}

func (r *htmlReader) start(t html.Token) {
	r.closeImplied(t.DataAtom)
	e := *r.top()
	e.tag, e.hidden = t.DataAtom, e.hidden || isHidden(t)
	if !e.hidden {
		r.separate(t.DataAtom)
		r.enter(t, &e)
	}
	// Content inherits hiding, so at most one element past maxDepth can start it.
	hides := e.hidden != r.top().hidden
	if !isVoid(e.tag) && (hides || (isBlock(e.tag) || e.tag == r.top().tag || e.tag == atom.Span) && len(r.open) < maxDepth) {
		r.open = append(r.open, e)
	}
}

// closeImplied ends an element whose end tag is optional when its sibling starts.
func (r *htmlReader) closeImplied(tag atom.Atom) {
	if r.top().tag == atom.P && isBlock(tag) {
		r.end(atom.P)
	}
	if r.top().tag == tag && (tag == atom.Li || tag == atom.Tr) {
		r.end(tag)
	}
}

// enter does what a visible start tag asks, and sets what its content inherits.
func (r *htmlReader) enter(t html.Token, e *element) {
	kind := e.kind
	switch t.DataAtom {
	case atom.P, atom.Div:
		if kind == Row { // a table that lays out the page
			kind = Paragraph
		}
	case atom.Title:
		kind, e.level = Heading, 1
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		kind, e.level = Heading, int(t.Data[1]-'0')
	case atom.Blockquote:
		kind = Quote
	case atom.Pre:
		kind = Code
	case atom.Tr:
		kind = Row
	case atom.Ol:
		start, _ := strconv.Atoi(attribute(t, "start"))
		e.next, e.format = cmp.Or(start, 1), listFormat(attribute(t, "type"))
	case atom.Li:
		kind = Item
		if list := r.top(); list.tag == atom.Ol {
			r.prefix = formatNumber(list.next, list.format) + ". "
			list.next++
		}
	default:
		r.inline(t)
	}
	if e.kind != Quote && e.kind != Code {
		e.kind = kind
	}
}

func (r *htmlReader) inline(t html.Token) {
	switch t.DataAtom {
	case atom.A:
		r.endLink()
		if slices.ContainsFunc(t.Attr, func(a html.Attribute) bool { return a.Key == "href" }) {
			r.link = linkEnd(attribute(t, "href"))
		}
	case atom.Meta:
		if strings.EqualFold(attribute(t, "name"), "description") {
			r.alone(attribute(t, "content"))
		}
	case atom.Input:
		if kind := attribute(t, "type"); kind == "submit" || kind == "button" {
			r.alone(attribute(t, "value"))
		}
	case atom.Img:
		r.images++
	case atom.Iframe, atom.Embed, atom.Object:
		r.frames++
	default:
		r.mark(t.DataAtom)
	}
}

// mark writes the sign that keeps inline code or a quotation from being the author's words.
func (r *htmlReader) mark(tag atom.Atom) {
	switch {
	case r.top().kind == Code:
	case tag == atom.Code || tag == atom.Kbd || tag == atom.Samp:
		r.write("`")
	case tag == atom.Q:
		r.write(`"`)
	}
}

func (r *htmlReader) end(tag atom.Atom) {
	if !r.top().hidden {
		if tag == atom.A {
			r.endLink()
			r.link = ""
		}
		r.mark(tag)
		if tag != atom.Td && tag != atom.Th {
			r.separate(tag)
		}
	}
	for i := len(r.open) - 1; i > 0; i-- {
		if r.open[i].tag == tag {
			r.open = r.open[:i]
			return
		}
	}
}

// separate puts the break that a tag makes between the text on its two sides.
func (r *htmlReader) separate(tag atom.Atom) {
	switch {
	case tag == atom.Td || tag == atom.Th:
		if r.begun {
			r.prefix = " | "
		}
	case tag == atom.Br && r.top().kind != Code:
		r.text.WriteByte(' ')
	case tag == atom.Br || isBlock(tag):
		if r.begun {
			r.endBlock()
		}
	}
}

func (r *htmlReader) alone(text string) {
	r.endBlock()
	r.write(text)
	r.endBlock()
}

func (r *htmlReader) endLink() {
	if !r.linked {
		return
	}
	if last := len(r.block.Lines) - 1; last >= 0 && strings.TrimRightFunc(r.text.String(), unicode.IsSpace) == "" {
		r.block.Lines[last].Text += r.link
	} else {
		r.text.WriteString(r.link)
	}
	r.link, r.linked = "", false // a link around several blocks is given once
}

func (r *htmlReader) moveTo(line int) {
	if line != r.line {
		r.endLine()
		r.line = line
	}
}

func (r *htmlReader) endLine() {
	if text := squeeze(r.text.String()); text != "" {
		r.block.Lines = append(r.block.Lines, Line{r.line, text})
	}
	r.text.Reset()
}

func (r *htmlReader) endBlock() {
	r.endLink()
	r.endLine()
	length := 0
	for _, l := range r.block.Lines {
		length += len(l.Text)
	}
	if r.block.Kind == Row && length > maxRow {
		r.block.Kind = Paragraph
	}
	if length > 0 {
		r.result.Blocks = append(r.result.Blocks, r.block)
	}
	r.block, r.prefix, r.begun = Block{}, "", false
}
