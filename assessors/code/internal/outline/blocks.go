package outline

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// punctuation marks the bytes that may end a statement or change its depth.
var punctuation = [256]bool{'{': true, '}': true, '(': true, ')': true, '[': true, ']': true, ';': true}

func nextPunctuation(bare string, at int) int {
	for at < len(bare) && !punctuation[bare[at]] {
		at++
	}
	return at
}

// bracedLine reads line i, whose code starts after indent bytes.
func (p *parser) bracedLine(i, indent int) {
	bare := p.file.Lines[i].Bare
	from := 0
	for at := nextPunctuation(bare, indent); at < len(bare); at = nextPunctuation(bare, at+1) {
		switch c := bare[at]; {
		case c == '{' && p.opensBlock(bare[from:at]):
			p.take(i, max(from, indent), at)
			if p.current == nil {
				p.take(i, at, at+1)
			}
			p.finish(true)
			from = at + 1
		case c == '(' || c == '[' || c == '{':
			p.depth++
		case c != ';' && p.depth > 0:
			p.depth--
		case c == '}' || c == ';' && p.depth == 0 && p.file.Lang != doc.Go:
			p.take(i, max(from, indent), at)
			p.finish(false)
			if from = at + 1; c == '}' {
				p.close(i, true)
			}
		}
	}
	p.take(i, max(from, indent), len(bare))
}

var (
	blockWord   = rx.New(`^(if|for|while|else|switch|select|match|loop|try|catch|finally|do|unsafe|defer|go)\b|\b(func|fn|fun|function|class|interface|struct|enum|impl|trait|mod|namespace|object|record|throws|match)\b`)
	initialiser = rx.New(`\bnew [\w.<>,\[\] ]*$|(^|[ (])(return|import|export|default|const|let|type|interface|struct)$|(::|[(=] ?|^|return )[A-Z]\w*$`)
)

// maxHead bounds how much of a statement decides what its brace is.
const maxHead = 300

// opensBlock tells the brace of a block from that of a literal, given the text
// before it that is not yet taken.
func (p *parser) opensBlock(pending string) bool {
	taken := ""
	if p.current != nil {
		taken = tail(p.current.Bare, maxHead)
	}
	pending = tail(pending, maxHead)
	head := func() string {
		if taken == "" {
			return strings.TrimSpace(pending)
		}
		return strings.TrimSpace(taken + " " + pending)
	}
	// The head ends as its last part does, and most are judged by that alone.
	end := strings.TrimSpace(pending)
	if end == "" {
		end = strings.TrimSpace(taken)
	}
	switch {
	case end == "":
		return p.depth == 0
	case tail(end, 1) == ")" || tail(end, 2) == "=>" || tail(end, 2) == "->" || tail(end, 1) == "|" && p.file.Lang == doc.Rust:
		return true
	case strings.IndexByte("=(,:[?|&$", end[len(end)-1]) >= 0 && (p.depth > 0 || !isCase(head())):
		return false
	case p.file.Lang == doc.Go:
		return strings.HasSuffix(pending, " ") && !strings.HasSuffix(end, "return")
	case p.depth > 0:
		return false
	}
	whole := head()
	return blockWord.Match(whole) || !initialiser.Match(whole)
}

func isCase(head string) bool {
	return strings.HasPrefix(head, "case ") || strings.HasPrefix(head, "default")
}

var (
	blockEnd  = rx.New(`^(end\b|fi\b|done\b|esac\b|\}$)`)
	rubyHead  = rx.New(`^(def|class|module|if|unless|elsif|else|case|when|while|until|begin|rescue|ensure)\b|\bdo( \|[^|]*\|)?$|= (begin|if|case)\b`)
	shellHead = rx.New(`(\bthen|\bdo|^else|\{)$`)
)

func (p *parser) indentedLine(i, indent int) {
	l := &p.file.Lines[i]
	text := strings.TrimSpace(l.Bare[indent:])
	if p.current == nil {
		p.indent = indent
		p.dedent(i)
		if p.file.Lang != doc.Python && p.file.Lang != doc.SQL && blockEnd.Match(text) {
			return
		}
	}
	p.take(i, indent, len(l.Bare))
	if p.file.Lang == doc.Python || p.file.Lang == doc.Ruby {
		for at := nextPunctuation(text, 0); at < len(text); at = nextPunctuation(text, at+1) {
			switch text[at] {
			case '(', '[', '{':
				p.depth++
			case ')', ']', '}':
				p.depth = max(0, p.depth-1)
			}
		}
	}
	switch s := p.current; {
	case p.depth > 0:
	case p.file.Lang == doc.Python && strings.HasSuffix(text, ":"):
		s.Code, s.Bare = s.Code[:len(s.Code)-1], s.Bare[:len(s.Bare)-1]
		p.finish(true)
	case p.file.Lang == doc.Ruby && rubyHead.Match(s.Bare) && !strings.HasSuffix(text, " end"),
		p.file.Lang == doc.Shell && shellHead.Match(s.Bare):
		p.finish(true)
	}
}

// dedent closes the blocks that line i ends. Comments that are indented no more
// than a block's head belong to what follows it.
func (p *parser) dedent(i int) {
	kept := len(p.open)
	for p.open[kept-1].indent >= p.indent {
		kept--
	}
	// An inner block ends no later than an outer one, so one walk back serves all.
	last := i - 1
	for _, b := range p.open[kept:] {
		for ; last > int(b.head.last); last-- {
			text := p.file.Lines[last].Text
			if indent := indentOf(text); indent < len(text) && indent > b.indent {
				break
			}
		}
		b.head.last = max(b.head.last, int32(last))
	}
	for len(p.open) > kept {
		p.close(0, true)
	}
}
