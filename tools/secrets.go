package tools

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
)

// secrets holds the pieces of the credentials in a call's input. A result quotes
// sentences, words and shortened lines, in which a credential may have lost the
// shape or the label that [redact.Text] knows it by.
type secrets map[piece]bool

// A piece is the shortest stretch that is taken to come from a credential, in lower case. It has no space.
type piece [10]byte

func pieceAt(text string, at int) (p piece) {
	for i := range p {
		if p[i] = text[at+i]; p[i] >= 'A' && p[i] <= 'Z' {
			p[i] += 'a' - 'A'
		}
	}
	return p
}

// note adds the credentials in texts.
func (s secrets) note(texts ...string) {
	for _, text := range texts {
		for _, m := range redact.Find(text) {
			for at := m.Start; m.Confidence >= redact.Likely && at+len(piece{}) <= m.End; at++ {
				if looksRandom(text[at : at+len(piece{})]) {
					s[pieceAt(text, at)] = true
				}
			}
		}
	}
}

// looksRandom keeps the words in a chosen password from being hidden elsewhere.
func looksRandom(text string) bool {
	turns := 0
	for i := 1; i < len(text); i++ {
		a, b := text[i-1], text[i]
		if max(a, b) >= utf8.RuneSelf || min(a, b) <= ' ' {
			return false
		}
		if a >= 'a' && b >= '0' && b <= 'Z' || a >= '0' && a <= '9' && b >= 'A' || a >= 'A' && a <= 'Z' && b >= '0' && b <= '9' {
			turns++
		}
	}
	return turns >= 2
}

// noteFound adds the credentials of the files in which a review found one.
func (s secrets) noteFound(r *assessors.Review) {
	paths := map[string]bool{}
	for _, f := range r.Findings {
		if f.Family == rule.Secret {
			paths[f.File] = true
		}
	}
	if d := r.Pass.Doc; len(paths) > 0 && d.Kind != doc.Diff {
		s.note(d.Text)
		return
	}
	for _, f := range r.Pass.Doc.Files {
		if paths[f.Path] {
			var text strings.Builder
			for i := range f.Lines {
				text.WriteString(f.Lines[i].Text)
				text.WriteByte('\n')
			}
			s.note(text.String())
		}
	}
}

// noteArguments adds the credentials in every string of a JSON text.
func (s secrets) noteArguments(arguments json.RawMessage) {
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if text, ok := token.(string); ok {
			s.note(text)
		}
	}
}

// hide masks each stretch of text that is made of pieces.
func (s secrets) hide(text string) string {
	var out strings.Builder
	word, end := 0, 0
	for i := range len(text) {
		if text[i] == ' ' {
			word = i + 1
		}
		at := i + 1 - len(piece{})
		if at < word || !s[pieceAt(text, at)] {
			continue
		}
		if at > end || end == 0 {
			out.WriteString(text[end:at] + redact.Marker)
		}
		end = i + 1
	}
	if end == 0 {
		return text
	}
	return out.String() + text[end:]
}

// hideIn hides secrets in every exported string that value holds, in place, and returns it.
func hideIn[T any](s secrets, value T) T {
	if len(s) > 0 {
		s.walk(reflect.ValueOf(&value))
	}
	return value
}

func (s secrets) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		s.walk(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				s.walk(field)
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			s.walk(v.Index(i))
		}
	case reflect.String:
		// A list that holds no secret may be one that other calls share.
		if hidden := s.hide(v.String()); hidden != v.String() {
			v.SetString(hidden)
		}
	default:
	}
}

// hideNames masks a credential in the name of the work or of its files.
func (w *work) hideNames() {
	if w.doc == nil {
		return
	}
	w.doc.Name = redact.Text(w.doc.Name)
	for _, f := range w.doc.Files {
		if f.Path = redact.Text(f.Path); f.OldPath != "" {
			f.OldPath = redact.Text(f.OldPath)
		}
	}
}
