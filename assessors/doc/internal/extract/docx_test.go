package extract

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"strings"
	"testing"
)

// docx returns a document whose relationships may name the part "other".
func docx(t *testing.T, body, relationships, other string) []byte {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for name, content := range map[string]string{
		"word/document.xml":            "<document><body>" + body + "</body></document>",
		"word/_rels/document.xml.rels": "<Relationships>" + relationships + "</Relationships>",
		"word/other":                   other,
	} {
		f, err := w.CreateHeader(&zip.FileHeader{Name: name})
		if err == nil {
			_, err = f.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

const (
	asStyles = `<Relationship Type="styles" Target="other"/>`
	asHeader = `<Relationship Type="header" Target="other"/>`
)

func TestEachLimitIsNamed(t *testing.T) {
	for words, data := range map[string][]byte{
		"50000 files":      bytes.Repeat([]byte(entryMark), maxEntries+1),
		"64 MiB":           docx(t, "", strings.Repeat(asHeader, maxUnpacked/costOfPart), ""),
		"5000000 XML tags": docx(t, strings.Repeat("<p/>", maxTextTags), "", ""),
		"1000000 XML tags": docx(t, "", asStyles, strings.Repeat("<s/>", maxOtherTags)),
		"256 deep":         docx(t, strings.Repeat(`<p a="/>"><!--</p>--><![CDATA[</p>]]><?x </p>?>`, maxNesting), "", ""),
		"1000 attributes":  docx(t, "<p"+strings.Repeat(` a='>'`, maxAttributes+1)+"/>", "", ""),
	} {
		if _, err := Docx(data); !errors.As(err, new(limitError)) || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "damaged") {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}

func TestALongSettingIsCut(t *testing.T) {
	var s setting
	if err := xml.Unmarshal([]byte(`<name val="`+strings.Repeat("a", 1000)+`"/>`), &s); err != nil || len(s.Val) != maxSetting {
		t.Errorf("got %d bytes, %v", len(s.Val), err)
	}
}

// FuzzNesting checks that no XML hides its depth from the limit, or seems deeper than it is.
func FuzzNesting(f *testing.F) {
	f.Add(`<a b="/>" c='"'><!--></a>--><![CDATA[</a>]]><?x </a>?><b/><c></c></a>`)
	f.Fuzz(func(t *testing.T, text string) {
		d, depth, deepest := xml.NewDecoder(strings.NewReader(text)), 0, 0
		var end int64
		for token, err := d.Token(); err == nil; token, err = d.Token() {
			end = d.InputOffset()
			switch token.(type) {
			case xml.StartElement:
				if depth++; !strings.HasSuffix(text[:end], "/>") {
					deepest = max(deepest, depth)
				}
			case xml.EndElement:
				depth--
			case xml.Directive:
				return
			}
		}
		for _, over := range []int{0, 1} {
			tags := tagAllowance{exceeded: errTextTags}
			err := tags.admit([]byte(strings.Repeat("<a>", max(0, maxNesting-deepest+over)) + text[:end]))
			if errors.Is(err, errNesting) != (over == 1 || deepest > maxNesting) {
				t.Errorf("%q is %d deep, and %d over the limit gives %v", text[:end], deepest, over, err)
			}
		}
	})
}

func FuzzDocx(f *testing.F) {
	f.Add(`<p><pPr><pStyle val="h"/><numPr><numId val="1"/></numPr></pPr><hyperlink id="l"><r><t>a</t></r></hyperlink></p>`+
		`<tr><trPr/><tc><p><instrText>HYPERLINK "x"</instrText><fldChar fldCharType="separate"/><t>b</t><del/></p></tc></tr>`,
		`<s><style styleId="h"><basedOn val="h"/></style><num numId="1"><abstractNumId val="2"/><lvlOverride ilvl="0"/></num>`+
			`<abstractNum abstractNumId="2"><lvl ilvl="0"><start val="4"/><numFmt val="lowerRoman"/><lvlText val="%1."/></lvl></abstractNum></s>`)
	f.Fuzz(func(t *testing.T, body, styles string) {
		for _, data := range [][]byte{docx(t, body, asStyles+`<Relationship Id="l" Target="a b"/>`, styles), []byte(body)} {
			result, err := Docx(data)
			if err != nil && result.Blocks != nil {
				t.Errorf("got both text and %v", err)
			}
			checkLines(t, result, len(result.Blocks))
		}
	})
}
