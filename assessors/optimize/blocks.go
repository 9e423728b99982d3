package optimize

import (
	"strings"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// A block is a paragraph, heading, list item or table row of the author's own prose.
type block struct {
	// start and end are byte offsets, without the Markdown marker and the line end.
	start, end int
	line       int
	// marked is true for a heading, item or row, which must not be left empty.
	marked, heading bool
}

var (
	marker      = rx.New(`^\x{FEFF}?[ \t]*(?:#{1,6} +|(?:[-*+]|\d{1,3}[.)]) +(?:\[[ xX]\] +)?|[•・●] *|\| *)`)
	frontMatter = rx.New(`^\x{FEFF}?(?:---|\+\+\+)\r?\n(?s:.*?)\n(?:---|\+\+\+)\r?(?:\n|$)`)
	notProse    = rx.New(`^(?:\[[^\]]+\]: |[-=*_|: ]{3,}$)`)
	rawHTML     = rx.New(`^<(pre|script|style|code|blockquote)\b`)
)

// blockReader finds blocks by their place in the original bytes, which
// [doc.Sentence] does not keep. In doubt it takes a line for code.
type blockReader struct {
	blocks []block
	// open is true while the last block can go on; quoting, while a quotation can.
	open, quoting bool
	// until is the text that ends a fence, comment or raw HTML.
	until string
}

func blocksOf(text string) []block {
	var r blockReader
	at := len(frontMatter.Find(text))
	number := strings.Count(text[:at], "\n")
	for line := range strings.Lines(text[at:]) {
		number++
		r.read(strings.TrimRight(line, " \t\r\n"), at, number)
		at += len(line)
	}
	return r.blocks
}

func (r *blockReader) read(line string, at, number int) {
	prefix := marker.Find(line)
	content := strings.TrimLeft(line[len(prefix):], " \t\uFEFF")
	indented := strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t")
	switch {
	case r.skips(content):
		r.open = false
	case content == "" || notProse.Match(content):
		r.open, r.quoting = false, false
	case content[0] == '>' || r.quoting && prefix == "":
		r.open, r.quoting = false, true
	case r.open && prefix == "":
		r.blocks[len(r.blocks)-1].end = at + len(line)
	case indented && !r.open:
	default:
		heading := strings.Contains(prefix, "#")
		r.blocks = append(r.blocks, block{at + len(line) - len(content), at + len(line), number, prefix != "", heading})
		r.open, r.quoting = !heading && !strings.Contains(prefix, "|"), false
	}
}

// skips reports whether a line opens, continues or closes a stretch that is not prose.
func (r *blockReader) skips(line string) bool {
	switch {
	case r.until == "":
	case r.until[0] == '`' || r.until[0] == '~':
		if strings.HasPrefix(line, r.until) && strings.Trim(line, r.until[:1]) == "" {
			r.until = ""
		}
		return true
	default:
		if strings.Contains(line, r.until) {
			r.until = ""
		}
		return true
	}
	closer := ""
	if strings.HasPrefix(line, "~~~") || strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`") {
		r.until = line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
		return true
	} else if strings.HasPrefix(line, "<!--") {
		closer = "-->"
	} else if tag := rawHTML.Groups(line); tag != nil {
		closer = "</" + tag[1]
	}
	if !strings.Contains(line, closer) {
		r.until = closer
	}
	return closer != ""
}
