package pdf

import (
	"math"
	"strings"
)

// A matrix is an affine transform, in the order that PDF writes it.
type matrix [6]float64

var identity = matrix{1, 0, 0, 1, 0, 0}

func matrixOf(args []object) matrix {
	m := identity
	for i := 0; len(args) == len(m) && i < len(m); i++ {
		m[i] = args[i].number
	}
	return m
}

// then returns the transform that applies m and then n.
func (m matrix) then(n matrix) matrix {
	return matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3],
		m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

func (m matrix) moved(x, y float64) matrix { return matrix{1, 0, 0, 1, x, y}.then(m) }

// graphics is the part of the drawing state that places text.
type graphics struct {
	transform                                    matrix
	font                                         *font
	size, stretch, leading, charSpace, wordSpace float64
}

// A painter runs one page's drawing commands and keeps the text.
type painter struct {
	file *file
	page page
	graphics
	saved           []graphics
	text, lineStart matrix
	depth           int
}

// maxFormDepth ends a form that draws itself.
const maxFormDepth = 12

func (f *file) paint(node, resources object) page {
	p := painter{file: f, graphics: graphics{transform: identity, stretch: 1}}
	var content strings.Builder
	for _, part := range f.each(node.key("Contents")) {
		data, whole := f.stream(part)
		p.page.damaged = p.page.damaged || !whole
		if f.budget.check(content.Len()+len(data), &errStream); f.budget.spent() {
			return page{}
		}
		content.Grow(len(data) + 1)
		content.WriteString(data)
		content.WriteByte('\n')
	}
	p.page.damaged = p.page.damaged || node.key("Contents").kind == reference && f.get(node, "Contents").kind == null
	p.run(content.String(), resources)
	f.budget.lines += len(p.page.lines)
	return p.page
}

func (p *painter) run(content string, resources object) {
	s := p.file.scan(content)
	s.operations(func(op string, args []object) {
		switch {
		case op == "q" && len(p.saved) < maxOperands:
			p.saved = append(p.saved, p.graphics)
		case op == "Q" && len(p.saved) > 0:
			p.graphics, p.saved = p.saved[len(p.saved)-1], p.saved[:len(p.saved)-1]
		case op == "cm":
			p.transform = matrixOf(args).then(p.transform)
		case op == "Tf" && len(args) == 2:
			p.font, p.size = p.file.font(p.file.get(resources, "Font").key(args[0].text)), args[1].number
		case op == "Do" && len(args) == 1:
			p.draw(p.file.get(resources, "XObject").key(args[0].text), resources)
		case op == "ID":
			s.skipInlineImage()
			p.image()
		case op == "c":
			p.page.curves++
		default:
			p.textOperation(op, args)
		}
	})
}

func (s *scanner) skipInlineImage() {
	for ; s.at+4 <= len(s.data); s.at++ {
		if s.data[s.at+1:s.at+3] == "EI" && strings.IndexByte(" \r\n>", s.data[s.at]) >= 0 && strings.IndexByte(" \r\n", s.data[s.at+3]) >= 0 {
			return
		}
	}
}

func (p *painter) image() {
	p.page.images++
	p.page.imageArea += math.Abs(p.transform[0]*p.transform[3] - p.transform[1]*p.transform[2])
}

// A form is decoded drawing commands, which a chart may run once for each of its points.
type form struct {
	content string
	whole   bool
}

func (f *file) form(ref object) form {
	found, known := f.forms[int(ref.number)]
	if !known || ref.kind != reference {
		found.content, found.whole = f.stream(ref)
	}
	if !known && ref.kind == reference {
		f.budget.spend(costOfItem)
		f.forms[int(ref.number)] = found
	}
	return found
}

func (p *painter) draw(ref, resources object) {
	o := p.file.resolve(ref)
	if p.file.get(o, "Subtype").text == "Image" {
		p.image()
		return
	}
	if p.file.budget.spend(costOfForm); p.depth == maxFormDepth {
		p.page.damaged = true
		return
	}
	if own, ok := o.lookUp("Resources"); ok {
		resources = own
	}
	outer := p.graphics
	p.transform = matrixOf(p.file.get(o, "Matrix").items).then(p.transform)
	p.depth++
	drawn := p.file.form(ref)
	p.page.damaged = p.page.damaged || !drawn.whole
	p.run(drawn.content, resources)
	p.depth--
	p.graphics = outer
}

func (p *painter) textOperation(op string, args []object) {
	var n [2]float64
	for i := range min(len(args), len(n)) {
		n[i] = args[i].number
	}
	switch op {
	case "BT", "Tm":
		p.startLine(matrixOf(args))
	case "TD":
		p.leading = -n[1]
		fallthrough
	case "Td":
		p.startLine(p.lineStart.moved(n[0], n[1]))
	case "TL":
		p.leading = n[0]
	case "Tc":
		p.charSpace = n[0]
	case "Tw":
		p.wordSpace = n[0]
	case "Tz":
		p.stretch = n[0] / 100
	case `"`:
		p.wordSpace, p.charSpace = n[0], n[1]
		fallthrough
	case "T*", "'":
		p.startLine(p.lineStart.moved(0, -p.leading))
		fallthrough
	case "Tj", "TJ":
		if len(args) > 0 && p.font != nil {
			p.show(args[len(args)-1])
		}
	}
}

func (p *painter) startLine(m matrix) { p.text, p.lineStart = m, m }

func (p *painter) show(o object) {
	for _, item := range p.file.each(o) {
		if p.font.vertical {
			p.advance(item.number / 1000 * p.size)
		} else {
			p.advance(-item.number / 1000 * p.size)
		}
		for raw := item.text; raw != "" && !p.file.budget.spent(); {
			g := p.font.first(raw)
			p.place(g)
			step := g.width*p.size + p.charSpace
			if raw[:g.length] == " " {
				step += p.wordSpace
			}
			p.advance(step)
			raw = raw[g.length:]
		}
	}
}

func (p *painter) advance(by float64) {
	if p.font.vertical {
		p.text = p.text.moved(0, -by)
	} else {
		p.text = p.text.moved(by*p.stretch, 0)
	}
}

// place measures a glyph along and across its own baseline, so that turned
// pages and vertical writing read like any other.
func (p *painter) place(g glyph) {
	p.file.budget.spend(costOfGlyph * max(len(g.text), 1))
	m := p.text.then(p.transform)
	dx, dy := m[0], m[1]
	if p.font.vertical {
		dx, dy = -m[2], -m[3]
	}
	scale := math.Hypot(dx, dy)
	if scale == 0 {
		return
	}
	along, across := (m[4]*dx+m[5]*dy)/scale, (m[5]*dx-m[4]*dy)/scale
	p.page.add(g.text, along, along+g.width*p.size*p.stretch*scale, across, math.Abs(p.size)*math.Hypot(m[2], m[3]))
	p.file.budget.check(p.file.budget.lines+len(p.page.lines), &errLines)
}
