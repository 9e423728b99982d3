package memory

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"unicode/utf16"
)

// A page is a text file as lines. Each line keeps its own bytes, so whatever is
// not edited is written back exactly, whatever its encoding or line end.
type page struct {
	bom []byte
	// order is set for UTF-16.
	order byteOrder
	// eol ends the lines that are added; it follows the first line.
	eol   string
	lines []line
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

type line struct {
	raw []byte
	// text is UTF-8 without the line end.
	text string
}

func readPage(data []byte) (*page, error) {
	p := &page{eol: "\n"}
	switch {
	case bytes.HasPrefix(data, []byte("\xEF\xBB\xBF")):
		p.bom = data[:3]
	case bytes.HasPrefix(data, []byte("\xFF\xFE")):
		p.bom, p.order = data[:2], binary.LittleEndian
	case bytes.HasPrefix(data, []byte("\xFE\xFF")):
		p.bom, p.order = data[:2], binary.BigEndian
	}
	data = data[len(p.bom):]
	if p.order != nil && len(data)%2 != 0 {
		return nil, errors.New("its UTF-16 text is cut short")
	}
	text := p.decode(data)
	if strings.ContainsRune(text, 0) {
		return nil, errors.New("it is binary, not text")
	}
	switch first, _, found := strings.Cut(text, "\n"); {
	case found && strings.HasSuffix(first, "\r"):
		p.eol = "\r\n"
	case !found && strings.Contains(text, "\r"):
		p.eol = "\r"
	}
	end := p.eol[len(p.eol)-1:]
	p.lines = make([]line, 0, strings.Count(text, end)+1)
	for piece := range strings.SplitAfterSeq(text, end) {
		size := len(piece)
		if p.order != nil {
			size = len(p.encode(piece))
		}
		if size > 0 {
			p.lines, data = append(p.lines, line{data[:size:size], strings.TrimRight(piece, "\r\n")}), data[size:]
		}
	}
	return p, nil
}

func (p *page) decode(data []byte) string {
	if p.order == nil {
		return string(data)
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = p.order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

func (p *page) encode(text string) []byte {
	if p.order == nil {
		return []byte(text)
	}
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = p.order.AppendUint16(data, unit)
	}
	return data
}

func (p *page) bytes() []byte {
	data := bytes.Clone(p.bom)
	for _, l := range p.lines {
		data = append(data, l.raw...)
	}
	return data
}

// A span is the lines from start up to end.
type span struct{ start, end int }

// splice replaces a span with new lines.
func (p *page) splice(at span, texts ...string) {
	if at.start > 0 && len(texts) > 0 {
		if last := &p.lines[at.start-1]; !bytes.HasSuffix(last.raw, p.encode(p.eol[len(p.eol)-1:])) {
			last.raw = slices.Concat(last.raw, p.encode(p.eol))
		}
	}
	added := make([]line, len(texts))
	for i, text := range texts {
		added[i] = line{p.encode(text + p.eol), text}
	}
	p.lines = slices.Replace(p.lines, at.start, at.end, added...)
}

// remove drops the lines of any number of spans.
func (p *page) remove(spans []span) {
	for _, at := range spans {
		clear(p.lines[at.start:at.end])
	}
	p.lines = slices.DeleteFunc(p.lines, func(l line) bool { return l.raw == nil })
}

func (p *page) blank(i int) bool { return strings.TrimSpace(p.lines[i].text) == "" }

// insertBlock adds lines before line i, set off from their neighbours.
func (p *page) insertBlock(i int, texts ...string) {
	if i > 0 && !p.blank(i-1) {
		texts = slices.Insert(texts, 0, "")
	}
	if i < len(p.lines) && !p.blank(i) {
		texts = append(texts, "")
	}
	p.splice(span{i, i}, texts...)
}
