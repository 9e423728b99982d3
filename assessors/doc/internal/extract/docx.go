package extract

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

var errNotWord = errors.New("the input is a zip archive but not a Word document: save it as .docx, PDF or text")

const (
	// entryMark opens each entry of a zip archive's directory.
	entryMark = "PK\x01\x02"
	// maxName bounds the name of the body, which is joined to each of its targets.
	maxName = 255
	// costOfPart is the least that reading a part counts for, since one may be named many times.
	costOfPart = 1024
)

// A wordPackage is the zip archive of a .docx.
type wordPackage struct {
	parts map[string]*zip.File
	// read counts bytes against maxUnpacked.
	read                uint64
	textTags, otherTags tagAllowance
}

type relationship struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// Docx returns the text of a Word document with its tracked changes accepted,
// one paragraph or table row to a line. Notes, headers and footers follow the body.
func Docx(data []byte) (Result, error) {
	result, err := readDocx(data)
	if err != nil && !errors.Is(err, errNotWord) && !errors.As(err, new(limitError)) {
		err = fmt.Errorf("the Word document is damaged (%w): open it and save it again", err)
	}
	return result, err
}

func readDocx(data []byte) (Result, error) {
	// The zip reader takes in the whole directory, whatever count the archive declares.
	if bytes.Count(data, []byte(entryMark)) > maxEntries {
		return Result{}, errEntries
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return Result{}, err
	}
	pkg := &wordPackage{parts: map[string]*zip.File{}, textTags: tagAllowance{exceeded: errTextTags}, otherTags: tagAllowance{exceeded: errOtherTags}}
	for _, f := range archive.File {
		pkg.parts[strings.ReplaceAll(f.Name, `\`, "/")] = f
	}
	roots, err := pkg.relationships("")
	if err != nil {
		return Result{}, err
	}
	body := cmp.Or(append(targets("", roots, "officeDocument"), "word/document.xml")...)
	if pkg.parts[body] == nil || !strings.HasPrefix(body, "word/") || len(body) > maxName {
		return Result{}, errNotWord
	}
	related, err := pkg.relationships(body)
	if err != nil {
		return Result{}, err
	}
	r := wordReader{outline: &outline{}}
	for _, name := range targets(body, related, "styles", "numbering") {
		if err := pkg.unmarshal(name, r.outline, &pkg.otherTags); err != nil {
			return Result{}, err
		}
	}
	r.outline.index()
	for _, name := range append([]string{body}, targets(body, related, "footnotes", "endnotes", "header", "footer")...) {
		if err := r.readPart(pkg, name); err != nil {
			return Result{}, err
		}
	}
	r.result.skipped(r.images, "image")
	r.result.skipped(r.objects, "chart or embedded object")
	r.result.skipped(r.comments, "margin comment")
	r.result.skipped(r.hidden, "hidden passage")
	return r.result, nil
}

// targets returns the names of the parts of the given types, in that order.
func targets(from string, related []relationship, types ...string) []string {
	var names []string
	for _, kind := range types {
		for _, r := range related {
			if path.Base(r.Type) != kind {
				continue
			}
			name, absolute := strings.CutPrefix(r.Target, "/")
			if !absolute {
				name = path.Join(path.Dir(from), name)
			}
			names = append(names, name)
		}
	}
	return names
}

func (p *wordPackage) relationships(part string) ([]relationship, error) {
	dir, base := path.Split(part)
	var list relationshipList
	err := p.unmarshal(dir+"_rels/"+base+".rels", &list, &p.otherTags)
	return list.Items, err
}

type relationshipList struct {
	Items []relationship `xml:"Relationship"`
}

// An xmlPart is a part that is read whole into a struct.
type xmlPart interface{ decode(*xml.Decoder) error }

func (l *relationshipList) decode(d *xml.Decoder) error { return d.Decode(l) }
func (o *outline) decode(d *xml.Decoder) error          { return d.Decode(o) }

// unmarshal leaves into as it is when the part is absent.
func (p *wordPackage) unmarshal(name string, into xmlPart, tags *tagAllowance) error {
	f := p.parts[name]
	if f == nil {
		return nil
	}
	content, err := p.unpack(f)
	if err != nil {
		return err
	}
	if err = tags.admit(content); err != nil {
		return err
	}
	if err = into.decode(xml.NewDecoder(bytes.NewReader(content))); errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// unpack trusts the declared sizes, since the zip reader fails a part that is longer than it declares.
func (p *wordPackage) unpack(f *zip.File) ([]byte, error) {
	size := max(f.UncompressedSize64, f.CompressedSize64, costOfPart)
	if p.read += min(size, maxUnpacked+1); p.read > maxUnpacked {
		return nil, errUnpacked
	}
	packed, err := f.Open()
	if err != nil {
		return nil, err
	}
	content := bytes.NewBuffer(make([]byte, 0, f.UncompressedSize64+bytes.MinRead))
	_, err = content.ReadFrom(packed)
	return content.Bytes(), errors.Join(err, packed.Close())
}
