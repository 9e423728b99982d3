// Package pdf reads the text of a PDF.
//
// It reads only what text needs, and charges all its work to a fixed budget,
// which bounds the time and memory that a hostile file can take.
package pdf

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

var (
	errEncrypted = errors.New("the PDF is encrypted: save a copy without a password or restrictions")
	errScanned   = errors.New("the PDF is scanned, with pictures of pages and no text: run OCR on it, or give the original document")
	errNoText    = errors.New("the PDF has no text: give the original document")
	errFonts     = errors.New("the PDF's fonts do not say which characters they draw: run OCR on it, or give the original document")
	errDamaged   = errors.New("the PDF is damaged or cut short: export it again")
)

// Text returns a PDF's text as Markdown, and a sentence for each thing left out of it.
func Text(data []byte) (text string, unread []string, err error) {
	f := load(string(data))
	if f.encrypted {
		return "", nil, errEncrypted
	}
	w := pageWalk{file: f, seen: map[float64]bool{}}
	w.visit(f.get(f.root).key("Pages"), object{}, 0)
	if f.budget.spent() {
		return "", nil, f.budget.exceeded
	}
	s := surveyOf(w.pages)
	if err := s.failure(); err != nil {
		return "", nil, err
	}
	unread = s.unread()
	if len(f.get(f.root, "AcroForm", "Fields").items) > 0 {
		unread = append(unread, "What was typed into the PDF's form fields was not read")
	}
	if w.notes {
		unread = append(unread, "Comments and text boxes added to the PDF were not read")
	}
	dropFurniture(w.pages)
	return compose(w.pages), unread, nil
}

// pageWalk paints the pages in order.
type pageWalk struct {
	file  *file
	seen  map[float64]bool
	pages []page
	notes bool
}

func (w *pageWalk) visit(ref, resources object, depth int) {
	f := w.file
	if f.budget.spend(costOfItem); w.seen[ref.number] || f.budget.spent() {
		return
	}
	w.seen[ref.number] = true
	node := f.resolve(ref)
	if own, ok := node.lookUp("Resources"); ok {
		resources = own
	}
	switch kids, branch := node.lookUp("Kids"); {
	case node.kind != dictionary || depth > maxNesting:
		w.pages = append(w.pages, page{damaged: true})
	case branch:
		for _, kid := range f.each(kids) {
			w.visit(kid, resources, depth+1)
		}
	default:
		w.pages = append(w.pages, f.paint(node, resources))
		for _, note := range f.each(node.key("Annots")) {
			w.notes = w.notes || f.get(note, "Subtype").text != "Link" && f.get(note, "Contents").text != ""
		}
	}
	f.budget.check(len(w.pages), &errPages)
}

// A survey says how much of a file was read. Its lists hold page numbers.
type survey struct {
	glyphs, unknown                     int
	scanned, pictured, garbled, damaged []string
}

const (
	// A page with a picture of scanArea square points, half a sheet, and no more
	// text than a stamp or a header is a scan.
	scanArea    = 240_000
	stampGlyphs = 120
	// outlineCurves is how many curves suggest letters drawn as shapes.
	outlineCurves = 200
)

func surveyOf(pages []page) survey {
	var s survey
	for i, p := range pages {
		label := strconv.Itoa(i + 1)
		s.glyphs, s.unknown = s.glyphs+p.glyphs, s.unknown+p.unknown
		switch {
		case p.damaged:
			s.damaged = append(s.damaged, label)
		case p.glyphs == 0 && (p.images > 0 || p.curves > outlineCurves) || p.glyphs < stampGlyphs && p.imageArea > scanArea:
			s.scanned = append(s.scanned, label)
			s.glyphs, s.unknown = s.glyphs-p.glyphs, s.unknown-p.unknown
		case p.images > 0:
			s.pictured = append(s.pictured, label)
		}
		if p.unknown > 0 {
			s.garbled = append(s.garbled, label)
		}
	}
	return s
}

func (s survey) failure() error {
	switch {
	case s.unknown*2 > s.glyphs:
		return errFonts
	case s.glyphs > 0:
		return nil
	case len(s.damaged) > 0:
		return errDamaged
	case len(s.scanned) > 0:
		return errScanned
	}
	return errNoText
}

func (s survey) unread() []string {
	var sentences []string
	add := func(format string, pages []string) {
		const most = 20
		list := strings.Join(pages[:min(len(pages), most)], ", ")
		if len(pages) > most {
			list += fmt.Sprintf(" and %d more", len(pages)-most)
		}
		if len(pages) == 1 {
			sentences = append(sentences, fmt.Sprintf(format, "page "+list))
		} else if len(pages) > 1 {
			sentences = append(sentences, fmt.Sprintf(format, "pages "+list))
		}
	}
	add("The scanned text on %s of the PDF was not read", s.scanned)
	add("Images on %s of the PDF were not read", s.pictured)
	add("Some characters on %s of the PDF were not read, because their font does not name them", s.garbled)
	add("Part of %s of the PDF is damaged or in an unknown form, and was not read", s.damaged)
	return sentences
}
