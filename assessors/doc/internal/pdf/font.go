package pdf

import (
	"cmp"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

// A font turns the codes in a string into text and widths.
type font struct {
	// composite fonts take two bytes a code, unless their encoding is mixed.
	composite, mixed, vertical bool
	// charset is set when the codes are those of a known character set.
	charset encoding.Encoding
	text    map[int]string
	// widths and usualWidth are in units of the font size.
	widths     map[int]float64
	usualWidth float64
}

const lastCode = 0xFFFF

func (f *file) font(ref object) *font {
	if known := f.fonts[int(ref.number)]; known != nil && ref.kind == reference {
		return known
	}
	f.budget.spend(256 * costOfItem)
	o := f.resolve(ref)
	t := &font{text: map[int]string{}, widths: map[int]float64{}, composite: f.get(o, "Subtype").text == "Type0"}
	if t.composite {
		f.readComposite(t, o)
	} else {
		f.readEncoding(t, f.get(o, "Encoding"))
		f.readWidths(t, o)
	}
	if unicodeMap := f.get(o, "ToUnicode"); unicodeMap.kind == dictionary {
		data, _ := f.stream(unicodeMap) // codes that it loses are counted as unreadable
		f.readUnicodeMap(t, data)
	}
	f.budget.codes += len(t.text) + len(t.widths)
	f.budget.check(f.budget.codes, &errCodes)
	f.fonts[int(ref.number)] = t
	return t
}

func (f *file) readWidths(t *font, o object) {
	scale := 0.001
	if matrix := f.get(o, "FontMatrix").items; len(matrix) > 0 {
		scale = matrix[0].number
	}
	t.usualWidth = 0.5
	widths, first := f.each(o.key("Widths")), int(f.get(o, "FirstChar").number)
	for i, w := range widths[:min(len(widths), 256)] {
		t.widths[first+i] = f.resolve(w).number * scale
	}
	if len(widths) == 0 {
		t.useStandardWidths(f.name(o, "BaseFont"))
	}
}

func (f *file) readComposite(t *font, o object) {
	cmap := f.name(o, "Encoding")
	t.vertical = strings.HasSuffix(cmap, "-V")
	switch {
	case strings.Contains(cmap, "-UCS2-") || strings.Contains(cmap, "-UTF16-"):
		t.charset = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case strings.Contains(cmap, "-RKSJ-"):
		t.charset, t.mixed = japanese.ShiftJIS, true
	case strings.HasPrefix(cmap, "GB"):
		t.charset, t.mixed = simplifiedchinese.GBK, true
	}
	t.usualWidth = 1
	descendants := f.each(o.key("DescendantFonts"))
	if len(descendants) == 0 || t.charset != nil || t.vertical {
		return
	}
	t.usualWidth = cmp.Or(f.get(descendants[0], "DW").number/1000, 1)
	// Each entry is a first code with a list of widths, or a first and last code with one width.
	for list := f.get(descendants[0], "W").items; len(list) >= 2 && !f.budget.spent(); {
		first, second := int(list[0].number), f.resolve(list[1])
		f.budget.spend((1 + len(second.items)) * costOfGlyph)
		if second.kind == array || len(list) == 2 {
			for i, w := range second.items {
				if code := first + i; code >= 0 && code <= lastCode {
					t.widths[code] = w.number / 1000
				}
			}
			list = list[2:]
			continue
		}
		for code := max(first, 0); code <= min(int(second.number), lastCode); code++ {
			t.widths[code] = list[2].number / 1000
			f.budget.spend(costOfGlyph)
		}
		list = list[3:]
	}
}

// readUnicodeMap reads a ToUnicode character map, which outranks the encoding.
func (f *file) readUnicodeMap(t *font, data string) {
	f.scan(data).operations(func(op string, args []object) {
		for ; op == "endbfchar" && len(args) >= 2; args = args[2:] {
			t.text[codeOf(args[0].text)] = fromUTF16(args[1].text, 0)
		}
		for ; op == "endbfrange" && len(args) >= 3; args = args[3:] {
			first, target := codeOf(args[0].text), args[2]
			for i := 0; first+i <= codeOf(args[1].text) && !f.budget.spent(); i++ {
				f.budget.spend(costOfItem + len(target.text))
				if target.kind != array {
					t.text[first+i] = fromUTF16(target.text, i)
				} else if i < len(target.items) {
					t.text[first+i] = fromUTF16(target.items[i].text, 0)
				}
			}
		}
	})
}

func codeOf(raw string) int {
	code := 0
	for i := range min(len(raw), 2) {
		code = code<<8 | int(raw[i])
	}
	return code
}

// fromUTF16 decodes raw after adding offset to its last unit.
func fromUTF16(raw string, offset int) string {
	var units []uint16
	for i := 0; i < len(raw); i += 2 {
		units = append(units, uint16(codeOf(raw[i:])))
	}
	if len(units) > 0 {
		units[len(units)-1] += uint16(offset)
	}
	return string(utf16.Decode(units))
}

// A glyph is the first character of a string. Its text is empty when the font does not give it.
type glyph struct {
	text   string
	width  float64
	length int
}

func (t *font) first(raw string) glyph {
	g := glyph{length: 1, width: t.usualWidth}
	halfWidthKana := t.charset == japanese.ShiftJIS && raw[0] >= 0xA1 && raw[0] <= 0xDF
	if t.composite && len(raw) > 1 && (!t.mixed || raw[0] >= 0x81 && !halfWidthKana) {
		g.length = 2
	}
	code := codeOf(raw[:g.length])
	g.text = t.text[code]
	if g.text == "" && t.charset != nil {
		g.text, _ = t.charset.NewDecoder().String(raw[:g.length]) // bad codes are replaced
	}
	if w, ok := t.widths[code]; ok {
		g.width = w
	} else if t.charset != nil && code < 0x100 {
		g.width = 0.5
	}
	return g
}
