// Package outline reads each side of a change as statements within blocks, so
// that rules see the same shape however the code is wrapped or indented. It
// works on bare hunks, where blocks may lack their start or their end.
package outline

import (
	"cmp"
	"slices"

	"github.com/edagent/ed-agent/assessors/doc"
)

// A Stmt is a statement, or the head of a block with the statements inside it.
type Stmt struct {
	// Code and Bare are as in [doc.Line], with continuation lines joined and
	// without the brace, colon or semicolon that ends the statement.
	Code, Bare string
	// Line is the statement's first changed line, or else its first line.
	Line *doc.Line
	File *doc.File
	// Parent, Prev and Next are nil where the hunk does not show them.
	Parent, Prev, Next *Stmt
	Body               []*Stmt
	// Opens is true for the head of a block, and Closed when its end is in view.
	Opens, Closed bool

	// side is Added or Removed.
	side  doc.Op
	isNew bool
	// named and idle hold the answers of Name and isIdle, once they are asked.
	named, idle answer
	// first and last index File.Lines, and take in the body.
	first, last int32
	// hash is that of the squeezed code, or 0 until it is needed.
	hash  uint64
	notes *notes
}

// Reads reports whether statements are told apart in a language.
func Reads(lang doc.Lang) bool { return usesBraces(lang) || usesIndent(lang) }

func usesIndent(lang doc.Lang) bool {
	return lang == doc.Python || lang == doc.Ruby || lang == doc.Shell || lang == doc.SQL
}

func usesBraces(lang doc.Lang) bool {
	switch lang {
	case doc.Go, doc.JavaScript, doc.Java, doc.Kotlin, doc.Groovy, doc.Scala, doc.Rust, doc.CSharp, doc.C, doc.PHP, doc.Swift, doc.Dart:
		return true
	default:
		return false
	}
}

// Limits that keep each question about a statement cheap on any input.
const (
	maxDepth  = 40
	maxInside = 200
)

// Enclosing returns the innermost block around s that passes test, or nil.
func (s *Stmt) Enclosing(test func(*Stmt) bool) *Stmt {
	for b, depth := s.Parent, 0; b != nil && depth < maxDepth; b, depth = b.Parent, depth+1 {
		if test(b) {
			return b
		}
	}
	return nil
}

// Function returns the named function around s, or nil.
func (s *Stmt) Function() *Stmt { return s.Enclosing(func(b *Stmt) bool { return b.Name() != "" }) }

// Section returns what the diff's header says encloses s.
func (s *Stmt) Section() string {
	section := s.File.Hunks[s.Line.Hunk].Section
	return section[:min(len(section), maxHead)]
}

// Inside returns the statements within s at any depth, or the first of very many.
// The caller must not change them.
func (s *Stmt) Inside() []*Stmt {
	if first := s.Body[:min(len(s.Body), maxInside)]; !slices.ContainsFunc(first, func(child *Stmt) bool { return child.Opens }) {
		return first
	}
	return s.appendInside(nil)
}

func (s *Stmt) appendInside(all []*Stmt) []*Stmt {
	for _, child := range s.Body {
		if len(all) >= maxInside {
			break
		}
		all = child.appendInside(append(all, child))
	}
	return all
}

// Earlier returns the statement that runs before s in its function, or nil.
func (s *Stmt) Earlier() *Stmt {
	if s.Name() != "" {
		return nil
	}
	return cmp.Or(s.Prev, s.Parent)
}
