package rx

import (
	"regexp/syntax"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// A parser reads the everyday part of regexp's syntax into memory that it uses
// again, because in a short process [syntax.Parse] costs more than the matching.
// It declines whatever is rare or invalid, and leaves that to package syntax.
type parser struct {
	rest     string
	flags    syntax.Flags
	groups   int
	depth    int
	declined bool
	// copies is the most times that counted repeats copy a part of the piece being read.
	copies int

	nodes      []syntax.Regexp
	open, subs []*syntax.Regexp
	runes      []rune
	class      charClass
}

const deepest, mostCopies = 50, 1000

var parsers = sync.Pool{New: func() any { return new(parser) }}

// withTree lends the tree of expr to use. It is quick when a [parser] made it.
func withTree(expr string, use func(tree *syntax.Regexp, quick bool)) {
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	if tree := p.parse(expr); tree != nil {
		use(tree, true)
		return
	}
	tree, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		panic("rx: " + err.Error())
	}
	use(tree, false)
}

// parse returns a tree that lasts until the next call, or nil if it declines.
func (p *parser) parse(expr string) *syntax.Regexp {
	*p = parser{rest: expr, flags: syntax.Perl, nodes: p.nodes[:0], open: p.open[:0], subs: p.subs[:0], runes: p.runes[:0], class: p.class}
	tree := p.choice()
	if p.declined || p.rest != "" || !utf8.ValidString(expr) {
		return nil
	}
	return tree
}

// decline ends the reading, and returns a node to stand in for the one wanted.
func (p *parser) decline() *syntax.Regexp {
	p.declined, p.rest = true, ""
	return p.node(syntax.OpNoMatch)
}

func (p *parser) take(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) node(op syntax.Op, subs ...*syntax.Regexp) *syntax.Regexp {
	if len(p.nodes) == cap(p.nodes) {
		p.nodes = make([]syntax.Regexp, 0, 2*len(p.nodes)+64)
	}
	p.subs = append(p.subs, subs...)
	p.nodes = append(p.nodes, syntax.Regexp{Op: op, Flags: p.flags, Sub: p.subs[len(p.subs)-len(subs):]})
	return &p.nodes[len(p.nodes)-1]
}

// gather makes one node of the open ones, from the given one on.
func (p *parser) gather(op syntax.Op, from int) *syntax.Regexp {
	parts := p.open[from:]
	p.open = p.open[:from]
	switch len(parts) {
	case 0:
		return p.node(syntax.OpEmptyMatch)
	case 1:
		return parts[0]
	}
	return p.node(op, parts...)
}

func (p *parser) choice() *syntax.Regexp {
	from := len(p.open)
	for more := true; more; more = p.take("|") {
		option := p.sequence()
		p.open = append(p.open, option)
	}
	return p.gather(syntax.OpAlternate, from)
}

func (p *parser) sequence() *syntax.Regexp {
	from := len(p.open)
	for p.rest != "" && p.rest[0] != '|' && p.rest[0] != ')' {
		before := p.copies
		p.copies = 1
		if piece := p.atom(); piece != nil {
			piece = p.repeated(piece)
			p.open = append(p.open, piece)
		}
		p.copies = max(p.copies, before)
	}
	return p.gather(syntax.OpConcat, from)
}

// atom returns nil for a group that only sets flags.
func (p *parser) atom() *syntax.Regexp {
	switch {
	case p.take("("):
		return p.group()
	case p.take("["):
		return p.bracketed()
	case p.take("."):
		return p.either(syntax.DotNL, syntax.OpAnyChar, syntax.OpAnyCharNotNL)
	case p.take("^"):
		return p.either(syntax.OneLine, syntax.OpBeginText, syntax.OpBeginLine)
	case p.take("$"):
		return p.either(syntax.OneLine, syntax.OpEndText, syntax.OpEndLine)
	case p.take(`\b`):
		return p.node(syntax.OpWordBoundary)
	case p.take(`\B`):
		return p.node(syntax.OpNoWordBoundary)
	case p.take(`\A`):
		return p.node(syntax.OpBeginText)
	case p.take(`\z`):
		return p.node(syntax.OpEndText)
	}
	if p.class.reset(); p.namedClass() {
		return p.classNode(false)
	}
	return p.literal()
}

func (p *parser) either(flag syntax.Flags, with, without syntax.Op) *syntax.Regexp {
	if p.flags&flag != 0 {
		return p.node(with)
	}
	return p.node(without)
}

func (p *parser) group() *syntax.Regexp {
	outer, number := p.flags, 0
	if !p.take("?") {
		p.groups++
		number = p.groups
	} else if set := p.setFlags(); set && p.take(")") {
		return nil
	} else if !p.take(":") {
		return p.decline()
	}
	if p.depth++; p.depth > deepest {
		return p.decline()
	}
	inner := p.choice()
	if p.depth, p.flags = p.depth-1, outer; !p.take(")") {
		return p.decline()
	}
	if number > 0 {
		inner = p.node(syntax.OpCapture, inner)
		inner.Cap = number
	}
	return inner
}

func (p *parser) setFlags() (set bool) {
	for ; ; set = true {
		switch {
		case p.take("i"):
			p.flags |= syntax.FoldCase
		case p.take("s"):
			p.flags |= syntax.DotNL
		case p.take("m"):
			p.flags &^= syntax.OneLine
		case strings.HasPrefix(p.rest, "-i:"):
			p.rest, p.flags = p.rest[len("-i"):], p.flags&^syntax.FoldCase
		default:
			return set
		}
	}
}

// literal reads characters, up to one that a repeat applies to.
func (p *parser) literal() *syntax.Regexp {
	from := len(p.runes)
	for p.rest != "" && !isOperator(p.rest) {
		r, rest := cutChar(p.rest)
		if r < 0 || len(p.runes) > from && startsRepeat(rest) {
			break
		}
		p.runes, p.rest = append(p.runes, r), rest
	}
	if len(p.runes) == from {
		return p.decline()
	}
	n := p.node(syntax.OpLiteral)
	n.Rune = p.runes[from:]
	return n
}

func isOperator(s string) bool {
	switch s[0] {
	case '(', ')', '[', '|', '.', '^', '$':
		return true
	}
	return startsRepeat(s)
}

func startsRepeat(s string) bool {
	return s != "" && (s[0] == '*' || s[0] == '+' || s[0] == '?' || s[0] == '{' && len(s) > 1 && s[1]-'0' < 10)
}

// cutChar returns the character, plain or escaped, that starts s, or else -1.
func cutChar(s string) (r rune, rest string) {
	switch {
	case s == "" || s == `\`:
		return -1, ""
	case s[0] != '\\':
		r, size := utf8.DecodeRuneInString(s)
		return r, s[size:]
	case s[1] < utf8.RuneSelf && !wordBytes.has(s[1]):
		return rune(s[1]), s[2:]
	case s[1] == 'x' && len(s) >= len(`\x00`):
		digits, rest, closed := s[2:4], s[4:], true
		if s[2] == '{' {
			digits, rest, closed = strings.Cut(s[3:], "}")
		}
		if n, err := strconv.ParseUint(digits, 16, 21); err == nil && closed && utf8.ValidRune(rune(n)) {
			return rune(n), rest
		}
	}
	if i := strings.IndexByte("fnrtv", s[1]); i >= 0 {
		return rune("\f\n\r\t\v"[i]), s[2:]
	}
	return -1, ""
}

// repeated applies to piece the repeat that follows it, if one does.
func (p *parser) repeated(piece *syntax.Regexp) *syntax.Regexp {
	if !startsRepeat(p.rest) {
		return piece
	}
	n := p.node(syntax.OpRepeat, piece)
	switch {
	case p.take("*"):
		n.Op, n.Max = syntax.OpStar, -1
	case p.take("+"):
		n.Op, n.Max = syntax.OpPlus, -1
	case p.take("?"):
		n.Op = syntax.OpQuest
	default:
		p.counts(n)
	}
	if p.take("?") {
		n.Flags |= syntax.NonGreedy
	}
	// What a loop over nothing matches depends on the very shape that package syntax gives it.
	if n.Max < 0 && mayBeEmpty(piece) {
		return p.decline()
	}
	return n
}

// counts reads {n}, {n,} or {n,m}.
func (p *parser) counts(n *syntax.Regexp) {
	p.take("{")
	n.Min = p.number()
	if n.Max = n.Min; p.take(",") {
		n.Max = p.number()
	}
	if p.copies *= max(n.Min, n.Max, 1); !p.take("}") || p.copies > mostCopies || n.Max >= 0 && n.Max < n.Min {
		p.decline()
	}
}

// number returns -1 when there is none. It leaves unread what follows a leading zero or a fourth digit.
func (p *parser) number() int {
	n := -1
	for ; n != 0 && n < mostCopies && p.rest != "" && p.rest[0]-'0' < 10; p.rest = p.rest[1:] {
		n = 10*max(n, 0) + int(p.rest[0]-'0')
	}
	return n
}
