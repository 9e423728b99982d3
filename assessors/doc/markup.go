package doc

import "strings"

// An inline is a piece of markup that ends at end and shows the text from:to,
// all counted from its start. The zero value is none.
type inline struct {
	from, to, end int
	link          bool
	target        string
}

var opensInline = byteSet{'`': true, '!': true, '[': true, '*': true, '_': true}

// stripMarkup removes emphasis and link targets, keeping line offsets true.
func (b *block) stripMarkup() {
	// A second pass finds a link inside emphasis, and emphasis inside a link.
	if b.stripOutermost() {
		b.stripOutermost()
	}
}

func (b *block) stripOutermost() (changed bool) {
	var out strings.Builder
	var links []placedLink
	at, next, earlier := 0, 0, b.links
	// keep copies b.text[from:to] and moves the line starts and links that lie before its end.
	keep := func(from, to int) {
		for ; next < len(b.starts) && b.starts[next].offset < to; next++ {
			b.starts[next].offset = out.Len() + max(b.starts[next].offset-from, 0)
		}
		for ; len(earlier) > 0 && earlier[0].offset < to; earlier = earlier[1:] {
			links = append(links, placedLink{earlier[0].Link, out.Len() + max(earlier[0].offset-from, 0)})
		}
		out.WriteString(b.text[from:to])
	}
	for i := opensInline.next(b.text, 0); i < len(b.text); i = opensInline.next(b.text, i+1) {
		m := inlineAt(b.text[i:], i > 0 && isWordByte(b.text[i-1]))
		if m.from > 0 {
			out.Grow(len(b.text) - at)
			keep(at, i)
			if m.link {
				links = append(links, placedLink{Link{b.text[i+m.from : i+m.to], m.target}, out.Len()})
			}
			keep(i+m.from, i+m.to)
			at = i + m.end
		}
		i += max(m.end-1, 0)
	}
	if at == 0 {
		return false
	}
	keep(at, len(b.text))
	links = append(links, earlier...)
	b.starts, b.text, b.links = b.starts[:next], out.String(), links
	return true
}

// inlineAt reads the markup that starts text. Inline code is kept whole.
func inlineAt(text string, afterWord bool) inline {
	switch text[0] {
	case '`':
		if length := strings.IndexByte(text[1:], '`'); length > 0 {
			return inline{to: length + 2, end: length + 2}
		}
		return inline{}
	case '!', '[':
		return linkAt(text)
	}
	return emphasisAt(text, afterWord)
}

// linkAt gives up at the next link, which keeps a text of unclosed ones linear.
func linkAt(text string) inline {
	label, ok := strings.CutPrefix(strings.TrimPrefix(text, "!"), "[")
	if !ok {
		return inline{}
	}
	length := strings.IndexAny(label, "[]")
	if length < 0 || !strings.HasPrefix(label[length:], "](") {
		return inline{}
	}
	from := len(text) - len(label)
	start, depth := from+length+len("]("), 0
	for i := start; i < len(text) && !strings.HasPrefix(text[i:], "]("); i++ {
		switch text[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth >= 0 {
				continue
			}
			target, title, titled := strings.Cut(text[start:i], " ")
			if titled && !strings.HasPrefix(title, `"`) {
				return inline{}
			}
			return inline{from, from + length, i + 1, true, target}
		}
	}
	return inline{}
}

// emphasisAt leaves alone snake_case, products, blanks to fill in, and the [***] of a redaction.
func emphasisAt(text string, afterWord bool) inline {
	mark := text[:1]
	from := len(text) - len(strings.TrimLeft(text, mark))
	none := inline{end: from}
	length := strings.Index(text[from:], mark)
	if from > 3 || length < 0 || text[from] == ']' {
		return none
	}
	to := from + length
	end := len(text) - len(strings.TrimLeft(text[to:], mark))
	if mark == "*" && from > 1 {
		if end-to < 2 {
			return none
		}
	} else if afterWord || text[from] == ' ' || text[to-1] == ' ' || end-to > 2 || end < len(text) && isWordByte(text[end]) {
		return none
	}
	return inline{from: from, to: to, end: end}
}
