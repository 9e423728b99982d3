package rx

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/ascii"
)

// A charClass collects the characters of a class that is being parsed.
type charClass struct {
	ascii byteSet
	// wide has the first and last of each range beyond ASCII, in any order.
	wide [][2]rune
}

const kelvinRune, longSRune = '\u212a', '\u017f'

func (c *charClass) reset() { c.ascii, c.wide = byteSet{}, c.wide[:0] }

func (c *charClass) add(first, last rune) {
	if c.ascii.addASCII(first, last); last >= utf8.RuneSelf {
		c.wide = append(c.wide, [2]rune{max(first, utf8.RuneSelf), last})
	}
}

// foldWide adds the other cases of the characters in a range that are beyond ASCII.
func (c *charClass) foldWide(first, last rune) {
	for r := max(first, utf8.RuneSelf); r <= last; r++ {
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			c.add(other, other)
		}
	}
}

// foldASCII adds the other cases of the class's ASCII letters.
func (c *charClass) foldASCII() {
	const capitals, smalls, letters = 'A' / 32, 'a' / 32, (1<<26 - 1) << 1
	either := (c.ascii[capitals] | c.ascii[smalls]) & letters
	c.ascii[capitals] |= either
	c.ascii[smalls] |= either
	if c.ascii.has('k') {
		c.add(kelvinRune, kelvinRune)
	}
	if c.ascii.has('s') {
		c.add(longSRune, longSRune)
	}
}

// appendTo appends the ranges of the class, or of all that is outside it, in order.
func (c *charClass) appendTo(ranges []rune, outside bool) []rune {
	from, next := len(ranges), rune(0)
	put := func(first, last rune) {
		switch {
		case outside:
			if first > next {
				ranges = append(ranges, next, first-1)
			}
		case first > next || len(ranges) == from:
			ranges = append(ranges, first, last)
		case last >= next:
			ranges[len(ranges)-1] = last
		}
		next = max(next, last+1)
	}
	for b := range c.ascii.all {
		put(rune(b), rune(b))
	}
	slices.SortFunc(c.wide, func(a, b [2]rune) int { return int(a[0] - b[0]) })
	for _, r := range c.wide {
		put(r[0], r[1])
	}
	if outside && next <= unicode.MaxRune {
		ranges = append(ranges, next, unicode.MaxRune)
	}
	return ranges
}

// bracketed reads a class from after its [.
func (p *parser) bracketed() *syntax.Regexp {
	p.class.reset()
	outside := p.take("^")
	for more := true; more; more = !p.take("]") {
		if p.namedClass() {
			continue
		}
		first, rest := cutChar(p.rest)
		last := first
		if len(rest) > 1 && rest[0] == '-' && rest[1] != ']' {
			last, rest = cutChar(rest[1:])
		}
		if first < 0 || last < first || strings.HasPrefix(p.rest, "[:") {
			return p.decline()
		}
		p.rest = rest
		if p.class.add(first, last); p.flags&syntax.FoldCase != 0 {
			p.class.foldWide(first, last)
		}
	}
	return p.classNode(outside)
}

func (p *parser) classNode(outside bool) *syntax.Regexp {
	if p.flags&syntax.FoldCase != 0 {
		p.class.foldASCII()
	}
	n, from := p.node(syntax.OpCharClass), len(p.runes)
	p.runes = p.class.appendTo(p.runes, outside)
	n.Rune = p.runes[from:]
	return n
}

// namedClass adds to the class an escape such as \d or \pL, if one comes next.
func (p *parser) namedClass() bool {
	if len(p.rest) < 2 || p.rest[0] != '\\' {
		return false
	}
	name := p.rest[1]
	var set byteSet
	switch ascii.Lower(name) {
	case 'd':
		set = digitBytes
	case 's':
		set = spaceBytes
	case 'w':
		set = wordBytes
	case 'p':
		return p.unicodeClass()
	default:
		return false
	}
	if name != ascii.Lower(name) {
		set = asciiBytes.without(set)
		if name == 'W' && p.flags&syntax.FoldCase != 0 {
			p.class.wide = append(p.class.wide, [2]rune{utf8.RuneSelf, longSRune - 1}, [2]rune{longSRune + 1, kelvinRune - 1}, [2]rune{kelvinRune + 1, unicode.MaxRune})
		} else {
			p.class.add(utf8.RuneSelf, unicode.MaxRune)
		}
	}
	p.class.ascii, p.rest = p.class.ascii.with(set), p.rest[2:]
	return true
}

func (p *parser) unicodeClass() bool {
	end := min(len(`\pL`), len(p.rest))
	if p.rest[end-1] == '{' {
		end = strings.IndexByte(p.rest, '}') + 1
	}
	named, err := syntax.Parse(p.rest[:end], p.flags)
	if err != nil || named.Op != syntax.OpCharClass {
		return false
	}
	for r := range slices.Chunk(named.Rune, 2) {
		p.class.add(r[0], r[1])
	}
	p.rest = p.rest[end:]
	return true
}
