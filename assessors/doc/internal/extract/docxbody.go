package extract

import (
	"encoding/xml"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// wordReader reads the parts of a Word document that hold text.
type wordReader struct {
	outline *outline
	result  Result
	links   map[string]string
	// linked counts the bytes of link targets, since one may be used many times.
	linked int

	// paragraphs is a stack, because a text box nests its paragraphs inside another.
	paragraphs []*paragraph
	// carried is the text of a paragraph whose end mark is deleted; it joins the next.
	carried []byte
	// rows is the depth of table rows; cells holds the outermost one's text.
	rows       int
	cells      [][]string
	rowDeleted bool
	// note labels the next paragraph as a footnote.
	note string

	images, objects, comments, hidden int
}

type paragraph struct {
	properties paragraphProperties
	text       strings.Builder
	hiddenRun  bool
	// field is the instruction of the open field; link closes the open link.
	field, link string
}

var hyperlinkField = rx.New(`^\s*HYPERLINK\s+"([^"]*)"`)

func (r *wordReader) readPart(pkg *wordPackage, name string) error {
	related, err := pkg.relationships(name)
	if err != nil {
		return err
	}
	r.links = map[string]string{}
	for _, link := range related {
		r.links[link.ID] = link.Target
	}
	return pkg.unmarshal(name, r, &pkg.textTags)
}

func (r *wordReader) decode(d *xml.Decoder) error {
	for {
		token, err := d.Token()
		switch t := token.(type) {
		case xml.StartElement:
			err = r.start(d, t)
		case xml.EndElement:
			r.end(t.Name.Local)
		}
		if err != nil {
			return err
		}
	}
}

func (r *wordReader) start(d *xml.Decoder, t xml.StartElement) error {
	switch t.Name.Local {
	case "del", "moveFrom", "Fallback", "rt":
		return d.Skip()
	case "p":
		r.paragraphs = append(r.paragraphs, &paragraph{})
	case "tr":
		r.rows++
	case "trPr":
		var row markProperties
		err := d.DecodeElement(&row, &t)
		r.rowDeleted = r.rowDeleted || r.rows == 1 && row.Deleted != nil
		return err
	case "tc":
		if r.rows == 1 {
			r.cells = append(r.cells, nil)
		}
	case "footnote", "endnote":
		r.note = "[^" + value(t, "id") + "]: "
	case "pic", "imagedata":
		r.images++
	case "chart", "OLEObject", "altChunk", "relIds":
		r.objects++
	case "commentReference":
		r.comments++
	default:
		if n := len(r.paragraphs); n > 0 {
			return r.inParagraph(d, t, r.paragraphs[n-1])
		}
	}
	return nil
}

func (r *wordReader) inParagraph(d *xml.Decoder, t xml.StartElement, p *paragraph) (err error) {
	var text string
	switch t.Name.Local {
	case "pPr":
		err = d.DecodeElement(&p.properties, &t)
	case "r":
		p.hiddenRun = false
	case "rPr":
		var run markProperties
		err = d.DecodeElement(&run, &t)
		p.hiddenRun = run.Hidden != nil && run.Hidden.Val != "0" && run.Hidden.Val != "false"
	case "t":
		if err = d.DecodeElement(&text, &t); p.hiddenRun {
			text = ""
			r.hidden++
		}
	case "tab", "ptab", "br", "cr":
		text = " "
	case "noBreakHyphen":
		text = "-"
	case "hyperlink":
		if target, ok := r.links[value(t, "id")]; ok {
			p.openLink(target)
			if r.linked += max(len(target), len(p.link)); r.linked > maxUnpacked {
				return errUnpacked
			}
		}
	case "instrText":
		var instruction string
		if err = d.DecodeElement(&instruction, &t); len(p.field) < maxField {
			p.field += instruction
		}
	case "fldChar":
		p.fieldMark(value(t, "fldCharType"))
	}
	p.text.WriteString(text)
	return err
}

// maxField bounds a field's instruction, which comes in pieces.
const maxField = 4096

func (p *paragraph) fieldMark(kind string) {
	if m := hyperlinkField.Groups(p.field); m != nil && kind == "separate" {
		p.openLink(m[1])
	} else if kind == "end" {
		p.closeLink()
	}
	p.field = ""
}

func (p *paragraph) openLink(target string) {
	p.closeLink()
	p.text.WriteByte('[')
	p.link = linkEnd(target)
}

func (p *paragraph) closeLink() {
	p.text.WriteString(p.link)
	p.link = ""
}

func (r *wordReader) end(name string) {
	last := len(r.paragraphs) - 1
	switch {
	case name == "hyperlink" && last >= 0:
		r.paragraphs[last].closeLink()
	case name == "p" && last >= 0:
		r.endParagraph(r.paragraphs[last])
		r.paragraphs = r.paragraphs[:last]
	case name == "tc" || name == "body":
		r.endParagraph(&paragraph{})
	case name == "footnote" || name == "endnote":
		r.note = ""
	case name == "tr":
		if r.rows--; r.rows > 0 {
			return
		}
		r.endRow()
	}
}

// endRow keeps a row on one line, unless it only lays out whole paragraphs.
func (r *wordReader) endRow() {
	var cells []string
	for _, paragraphs := range r.cells {
		cells = append(cells, strings.Join(paragraphs, " "))
	}
	if row := strings.Trim(strings.Join(cells, " | "), " |"); len(row) > maxRow {
		for _, text := range slices.Concat(r.cells...) {
			r.add(Block{}, text)
		}
	} else if row != "" {
		r.add(Block{Kind: Row}, row)
	}
	r.cells, r.rowDeleted = nil, false
}

func (r *wordReader) endParagraph(p *paragraph) {
	if r.rowDeleted {
		return
	}
	p.closeLink()
	r.carried = append(r.carried, p.text.String()...)
	if mark := p.properties.Mark; mark.Deleted != nil || mark.Moved != nil {
		return
	}
	text := string(r.carried)
	r.carried = r.carried[:0]
	block, label := r.outline.place(p.properties)
	if strings.TrimSpace(text) == "" {
		return
	}
	text, r.note = squeeze(r.note+label+" "+text), ""
	if last := len(r.cells) - 1; last >= 0 {
		r.cells[last] = append(r.cells[last], text)
	} else {
		r.add(block, text)
	}
}

func (r *wordReader) add(b Block, text string) {
	b.Lines = []Line{{len(r.result.Blocks) + 1, text}}
	r.result.Blocks = append(r.result.Blocks, b)
}

func value(t xml.StartElement, name string) string {
	for _, a := range t.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
