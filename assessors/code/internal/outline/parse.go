package outline

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// maxStatement bounds a statement in bytes. Longer ones are tables of data or
// minified code, and only their start is kept.
const maxStatement = 2000

// maxLine is the longest line that is split into statements. Longer ones are minified.
const maxLine = 20_000

// maxSurplus is by how many statements may outnumber their lines. Beyond it the
// code is taken to be minified, which bounds memory by the count of lines.
const maxSurplus = 200_000

// A parser reads one side of a hunk at a time.
type parser struct {
	file   *doc.File
	braces bool
	side   doc.Op
	all    []*Stmt
	// open holds the blocks being read, under a root that stands for the hunk,
	// and children the statements read so far in each of them.
	open     []block
	children []*Stmt

	// The statement being read, and whether its code and its bare code have been joined from pieces.
	current            *Stmt
	joined, bareJoined bool
	depth, indent      int

	// surplus is the statements read less the lines, and crowded is set once it has left a line whole.
	surplus int
	crowded bool

	// spare is a statement that was read and not kept.
	spare      *Stmt
	stmts      slab[Stmt]
	bodies     slab[*Stmt]
	code, bare joiner
}

// A block is open until its end is read. Its body so far is parser.children[body:].
type block struct {
	head         *Stmt
	indent, body int
}

// parse returns the statements on one side of a hunk, in reading order. The list is valid until the next call.
func (p *parser) parse(f *doc.File, hunk doc.Hunk, side doc.Op) []*Stmt {
	p.file, p.braces, p.side = f, usesBraces(f.Lang), side
	p.all, p.children, p.open = p.all[:0], p.children[:0], append(p.open[:0], block{indent: -1})
	for i := hunk.Start; i < hunk.End; i++ {
		if op := f.Lines[i].Op; op == doc.Context || op == side {
			p.line(i)
		}
	}
	p.finish(false)
	for len(p.open) > 1 {
		p.close(hunk.End-1, f.Whole || usesIndent(f.Lang) && endsFile(f, hunk))
	}
	return p.all
}

// endsFile reports whether a hunk lacks the usual trailing context, which means that the file ends there.
func endsFile(f *doc.File, hunk doc.Hunk) bool {
	for i := max(hunk.Start, hunk.End-3); i < hunk.End; i++ {
		if f.Lines[i].Op != doc.Context {
			return true
		}
	}
	return false
}

func (p *parser) line(i int) {
	l := &p.file.Lines[i]
	indent := indentOf(l.Code)
	if indent == len(l.Code) || !isVisible(l.Code[indent]) && l.Blank() {
		return
	}
	if p.current != nil && p.depth == 0 && !p.continues(strings.TrimSpace(l.Bare[indent:])) {
		p.finish(false)
	}
	p.surplus--
	crowded := p.braces && p.surplus > maxSurplus
	p.crowded = p.crowded || crowded
	switch {
	case len(l.Code) > maxLine || crowded:
		p.take(i, indent, len(l.Code))
		p.finish(false)
	case p.braces:
		p.bracedLine(i, indent)
	default:
		p.indentedLine(i, indent)
	}
}

// continues reports whether the next line's bare code belongs to the statement being read.
func (p *parser) continues(next string) bool {
	soFar := tail(p.current.Bare, 4)
	for soFar != "" && soFar[len(soFar)-1] == ' ' {
		soFar = soFar[:len(soFar)-1]
	}
	switch {
	case next == "" || soFar == "" || soFar[len(soFar)-1] == '\\':
		return true
	case p.file.Lang == doc.Shell || p.file.Lang == doc.SQL:
		return tail(soFar, 1) == "|" || tail(soFar, 2) == "&&"
	case p.file.Lang == doc.Python:
		quotes := tail(soFar, 3)
		return (quotes == `"""` || quotes == "'''") && strings.HasPrefix(next, quotes)
	}
	return awaitsMore(soFar) || carriesOn(next) || next == "{" && p.file.Lang != doc.Ruby
}

func awaitsMore(code string) bool {
	switch tail(code, 2) {
	case " +", "&&", "||", "=>":
		return true
	}
	return code[len(code)-1] == '=' || code[len(code)-1] == '.'
}

func carriesOn(code string) bool {
	switch code[:min(len(code), 2)] {
	case "+ ", "&&", "||", ": ", "=>":
		return true
	case "..":
		return false
	}
	return code[0] == '?' || code[0] == '.' || strings.HasPrefix(code, "throws ") || strings.HasPrefix(code, "where ")
}

// take adds bytes from:to of line i to the statement being read.
func (p *parser) take(i, from, to int) {
	l := &p.file.Lines[i]
	from += indentOf(l.Code[from:to])
	for to > from && isSpace(l.Code[to-1]) {
		to--
	}
	if from == to {
		return
	}
	s := p.current
	if s == nil {
		to = min(to, from+maxStatement)
		if s, p.spare = p.spare, nil; s == nil {
			s = &p.stmts.take(1)[0]
		}
		s.Code, s.Bare, s.File, s.Line = l.Code[from:to], l.Bare[from:to], p.file, l
		s.first, s.last, s.side = int32(i), int32(i), p.side
		p.current, p.joined, p.bareJoined = s, false, false
		p.surplus++
		return
	}
	if s.last = int32(i); s.Line.Op == doc.Context && l.Op != doc.Context {
		s.Line = l
	}
	if room := maxStatement - len(s.Code); room > 0 {
		to = min(to, from+room-1)
		p.join(s, l.Code[from:to], l.Bare[from:to])
	}
}

// join adds a piece to s. Its code and bare code are one text until they differ.
func (p *parser) join(s *Stmt, code, bare string) {
	same := !p.bareJoined && code == bare && (p.joined || s.Code == s.Bare)
	s.Code, p.joined = p.code.join(s.Code, code, p.joined), true
	if same {
		s.Bare = s.Code
	} else {
		s.Bare, p.bareJoined = p.bare.join(s.Bare, bare, p.bareJoined), true
	}
}

// finish ends the statement being read, as the head of a block if opens.
func (p *parser) finish(opens bool) {
	s := p.current
	p.current, p.depth = nil, 0
	if s == nil {
		return
	}
	if !opens && onlyBrackets(s.Code) {
		p.spare = s
		return
	}
	p.attach(s)
	if opens {
		p.enter(s)
	} else {
		p.splitShorthand(s)
	}
}

func onlyBrackets(code string) bool {
	for i := range len(code) {
		switch code[i] {
		case '(', ')', '[', ']', ',', ';', ' ':
		default:
			return false
		}
	}
	return true
}

func (p *parser) attach(s *Stmt) {
	parent := &p.open[len(p.open)-1]
	s.Parent = parent.head
	if n := len(p.children); n > parent.body {
		s.Prev, p.children[n-1].Next = p.children[n-1], s
	}
	p.children, p.all = append(p.children, s), append(p.all, s)
}

func (p *parser) enter(s *Stmt) {
	s.Opens = true
	p.open = append(p.open, block{s, p.indent, len(p.children)})
}

func (p *parser) close(last int, seen bool) {
	n := len(p.open) - 1
	if n == 0 {
		return
	}
	s, body := p.open[n].head, p.open[n].body
	s.last, s.Closed, s.Body = max(int32(last), s.last), seen, p.bodies.take(len(p.children)-body)
	copy(s.Body, p.children[body:])
	p.open, p.children = p.open[:n], p.children[:body]
}

// Blocks written without braces or a line break. The first group is the body.
var (
	arrowFunction = rx.New(`^(?:(?:export |const |let )+\w+(?:: [\w.<>]+)? = (?:async )?\([^()]*\)(?:: [\w<>\[\]| ]+)? =>|(?:\w+ )*fun [^=]*\)(?: ?: [\w<>?., ]+)? =|(?:public|private|protected|internal|static) [^=(]*\([^()]*\) =>) (.+)`)
	shortBlock    = rx.New(`^(?:Err\(\w+\) =>|if \((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)) (.+)`)
	pythonBlock   = rx.New(`^(?:(?:except|try|else|finally|if|elif|with)\b[^:\[{]*|(?:async )?def \w+\(.*\)[^:]*): (.+)`)
)

// assignsAfterCall reports whether an equals sign follows a closing bracket, as in every arrowFunction.
func assignsAfterCall(bare string) bool {
	at := strings.IndexByte(bare, ')')
	return at >= 0 && strings.IndexByte(bare[at:], '=') >= 0
}

func (p *parser) splitShorthand(s *Stmt) {
	var at []int
	prefix := ""
	switch p.file.Lang {
	case doc.Ruby:
	case doc.Python:
		if strings.Contains(s.Bare, ": ") {
			at = pythonBlock.Index(s.Bare)
		}
	default:
		if strings.HasPrefix(s.Bare, "Err(") || strings.HasPrefix(s.Bare, "if (") {
			at = shortBlock.Index(s.Bare)
		}
		if at == nil && p.braces && assignsAfterCall(s.Bare) {
			at, prefix = arrowFunction.Index(s.Bare), "return "
		}
	}
	if at == nil {
		return
	}
	body := &Stmt{Code: prefix + s.Code[at[2]:], Bare: prefix + s.Bare[at[2]:], Line: s.Line, File: s.File, first: s.first, last: s.last, side: s.side}
	head := len(strings.TrimRight(s.Bare[:at[2]], ": "))
	s.Code, s.Bare = s.Code[:head], s.Bare[:head]
	p.enter(s)
	p.attach(body)
	p.close(int(s.last), true)
}
