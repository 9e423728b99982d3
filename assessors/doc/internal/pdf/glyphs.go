package pdf

import (
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// readEncoding fills in the text of a one-byte font's codes.
func (f *file) readEncoding(t *font, o object) {
	base := charmap.Windows1252
	if o.text == "MacRomanEncoding" || f.get(o, "BaseEncoding").text == "MacRomanEncoding" {
		base = charmap.Macintosh
	}
	for code := ' '; code <= 0xFF; code++ {
		t.text[int(code)] = string(base.DecodeByte(byte(code)))
	}
	code := 0
	for _, item := range f.each(o.key("Differences")) {
		if item.kind == number {
			code = int(item.number)
			continue
		}
		f.budget.spend(costOfItem + len(item.text))
		t.text[code&0xFF] = glyphText(item.text)
		code++
	}
}

// glyphNames lists the standard names of signs, each followed by its text.
const glyphNames = ` exclam=! quotedbl=" numbersign=# dollar=$ percent=% ampersand=& quotesingle=' parenleft=( parenright=)` +
	` asterisk=* plus=+ comma=, hyphen=- period=. slash=/ zero=0 one=1 two=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9` +
	` colon=: semicolon=; less=< equal== greater=> question=? at=@ bracketleft=[ backslash=\ bracketright=] asciicircum=^` +
	` underscore=_ braceleft={ bar=| braceright=} asciitilde=~ quoteleft=‘ quoteright=’ quotedblleft=“ quotedblright=”` +
	` quotedblbase=„ endash=– emdash=— minus=- bullet=• periodcentered=· ellipsis=… dagger=† daggerdbl=‡ section=§ paragraph=¶` +
	` copyright=© registered=® trademark=™ degree=° sterling=£ yen=¥ Euro=€ cent=¢ multiply=× plusminus=± germandbls=ß` +
	` guillemotleft=« guillemotright=» onehalf=½ ae=æ AE=Æ oe=œ OE=Œ oslash=ø Oslash=Ø ff=ff fi=fi fl=fl ffi=ffi ffl=ffl` +
	" grave=` space=\u00a0 nbspace=\u00a0 "

const accentNames = " grave=\u0300 acute=\u0301 circumflex=\u0302 tilde=\u0303 dieresis=\u0308 ring=\u030a caron=\u030c cedilla=\u0327 "

// glyphText returns the text that a glyph's name stands for, or "".
func glyphText(glyphName string) string {
	base, _, _ := strings.Cut(glyphName, ".")
	base = strings.ReplaceAll(base, "_", "")
	if len(base) <= 1 {
		return base
	}
	if code, err := strconv.ParseUint(strings.TrimPrefix(base[1:], "ni"), 16, 21); err == nil && base[0] == 'u' {
		return string(rune(code))
	}
	if accent := lookUp(accentNames, base[1:]); accent != "" {
		return norm.NFC.String(base[:1] + accent)
	}
	return lookUp(glyphNames, base)
}

func lookUp(list, key string) string {
	_, rest, _ := strings.Cut(list, " "+key+"=")
	text, _, _ := strings.Cut(rest, " ")
	return text
}

// useStandardWidths covers the fonts that a file may name without describing.
// The widths run from the space to the letter z.
func (t *font) useStandardWidths(baseFont string) {
	widths := [...]float64{
		278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015,
		667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556, 333,
		556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500,
	}
	switch {
	case strings.HasPrefix(baseFont, "Courier"):
		t.usualWidth = 0.6
		return
	case strings.HasPrefix(baseFont, "Times"):
		widths = [...]float64{
			250, 333, 408, 500, 500, 833, 778, 180, 333, 333, 500, 564, 250, 333, 250, 278, 500, 500, 500, 500, 500, 500, 500, 500, 500, 500, 278, 278, 564, 564, 564, 444, 921,
			722, 667, 667, 722, 611, 556, 722, 722, 333, 389, 722, 611, 889, 722, 722, 556, 722, 667, 556, 611, 722, 722, 944, 722, 722, 611, 333, 278, 333, 469, 500, 333,
			444, 500, 444, 500, 444, 333, 500, 500, 278, 278, 500, 278, 778, 500, 500, 500, 500, 333, 389, 278, 500, 500, 722, 500, 500, 444,
		}
	}
	scale := 0.001
	if strings.Contains(baseFont, "Bold") {
		scale *= 1.07 // near enough to tell a space from none
	}
	for i, w := range widths {
		t.widths[' '+i] = w * scale
	}
}
