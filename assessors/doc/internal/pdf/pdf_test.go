package pdf

import (
	"compress/zlib"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func stream(keys, data string) string {
	var packed strings.Builder
	w := zlib.NewWriter(&packed)
	if _, err := w.Write([]byte(data)); err != nil || w.Close() != nil {
		panic("writing to memory failed")
	}
	return fmt.Sprintf("<<%s/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream", keys, packed.Len(), &packed)
}

// build returns a PDF with a page for each content stream.
func build(contents ...string) string {
	objects := []string{
		"<</Type/Catalog/Pages 2 0 R>>", "",
		stream("", "1 beginbfchar <0001> <5951> endbfchar 2 beginbfrange <0002> <0003> [<7D04> <66F8>] <0010> <0012> <3042> endbfrange"),
		stream("/Subtype/Image", "pixels"),
		stream("/Subtype/Form", "BT /H 10 Tf (In a form.) Tj ET"),
		stream("/Subtype/Form", "/Loop Do"),
	}
	kids := ""
	for _, content := range contents {
		kids += fmt.Sprint(len(objects)+1, " 0 R ")
		objects = append(objects, fmt.Sprintf("<</Type/Page/Contents %d 0 R>>", len(objects)+2), stream("", content))
	}
	objects[1] = "<</Kids[" + kids + "2 0 R]/Resources<</XObject<</I 4 0 R/Form 5 0 R/Loop 6 0 R>>/Font<<" +
		"/H<</BaseFont/Helvetica/Encoding<</Differences[1/fi/eacute/uni20AC]>>>>/U<</Subtype/Type0/Encoding/Identity-H/ToUnicode 3 0 R>>" +
		"/J<</Subtype/Type0/Encoding/90ms-RKSJ-H>>/C<</Subtype/Type0/Encoding/UniGB-UCS2-V>>>>>>>>"
	out := "%PDF-2.0\n"
	for i, o := range objects {
		out += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, o)
	}
	return out + "trailer <</Root 1 0 R>>\n%%EOF\n"
}

const (
	hello = "BT /H 10 Tf (Hello.) Tj ET"
	scan  = "q 600 0 0 800 0 0 cm /I Do Q"
)

var readable = []struct{ name, data, want string }{
	{"kerning and gaps", build(`BT /H 10 Tf [(W) 80 (e) -300 (pay \(\243\0035\))] TJ ET`), "We pay (£€5)\n"},
	{"words placed one by one", build("BT /H 10 Tf (will) Tj 13.9 0 Td (ing) Tj 16.2 0 Td (to) Tj ET"), "willing to\n"},
	{"glyph names", build(`BT /H 10 Tf (\001anc\002) Tj ET`), "fiancé\n"},
	{"paragraphs", build("BT /H 20 Tf (Terms) Tj /H 10 Tf 12 TL 0 -30 Td (The agreement is an agree-) Tj (ment of two) ' (parties.) ' 0 -30 Td (Next.) Tj ET"), "# Terms\n\nThe agreement is an agreement\nof two\nparties.\n\nNext.\n"},
	{"page numbers", build("BT /H 10 Tf (We pay) Tj 0 -600 Td (Page 1 of 2) Tj ET", "BT /H 10 Tf (on time.) Tj ET"), "We pay\non time.\n"},
	{"ToUnicode", build("BT /U 10 Tf <0001 0002 0003 0012> Tj ET"), "契約書い\n"},
	{"Shift_JIS font", build("BT /J 10 Tf <8C5F96F141> Tj ET"), "契約A\n"},
	{"vertical writing", build("BT /C 10 Tf <534F8BAE> Tj -12 0 Td <4E66> Tj ET"), "协议\n书\n"},
	{"turned page", build("0 1 -1 0 0 0 cm " + hello), "Hello.\n"},
	{"form", build("/Form Do"), "In a form.\n"},
	{"inline image", build("BI /W 1 ID ((( EI " + hello), "Hello.\n"},
	{"later revision", build(hello, hello) + "11 0 obj " + stream("/Type/ObjStm/First 4", "2 0 <</Kids[7 0 R]/Resources<</Font<</H<<>>>>>>>>") + " endobj 8 0 obj " + stream("", "BT /H 10 Tf (New.) Tj ET"), "New.\n"},
}

func TestText(t *testing.T) {
	for _, c := range readable {
		if got, _, err := Text([]byte(c.data)); got != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestWhatWasNotReadIsNamedByPage(t *testing.T) {
	_, got, err := Text([]byte(build(hello, scan, scan+" "+hello, hello+" /I Do", hello+" BT /U 10 Tf <0999> Tj ET", hello+" /Loop Do")))
	want := []string{"scanned text on pages 2, 3 ", "Images on page 4 ", "characters on page 5 ", "Part of page 6 "}
	if err != nil || !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	for want, data := range map[error]string{
		errEncrypted: build(hello) + "trailer <</Encrypt 9 0 R>>",
		errScanned:   build(scan, scan),
		errNoText:    build(""),
		errFonts:     build("BT /U 10 Tf <09990998> Tj ET"),
		errDamaged:   build(hello)[:200],
	} {
		if _, _, err := Text([]byte(data)); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, c := range readable {
		f.Add(c.data, hello+" /Form Do [(a) 1] TJ")
	}
	lower(f, &errWork, 1<<20)
	f.Fuzz(func(t *testing.T, data, content string) {
		text, _, err := Text([]byte(data + "\n8 0 obj <<>>stream\n" + content + "\nendstream"))
		if (err == nil) == (text == "") {
			t.Errorf("got both or neither of %q and %v", text, err)
		}
		if len(text) > 1<<20 {
			t.Errorf("got %d bytes of text, more than the work allowed", len(text))
		}
	})
}
