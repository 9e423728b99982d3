package scope

import (
	"path"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/internal/text/words"
)

// isCommonplace is true for words that any task or any file may hold, and that so tie nothing to anything.
func isCommonplace(stem string) bool {
	switch stem {
	case "add", "fix", "make", "updat", "chang", "use", "remov", "new", "set", "get", "code", "file", "src", "lib", "main", "index",
		"return", "func", "function", "const", "let", "var", "import", "self", "public", "privat", "class", "def", "string", "int", "error", "err",
		"nil", "null", "none", "true", "fals", "also", "work", "need", "instead", "support", "allow", "test", "type", "valu", "name":
		return true
	}
	return false
}

// A vocabulary holds the names that some files declare or use: each file's own
// name, and the distinctive identifiers on its changed lines.
type vocabulary struct {
	// files maps each name to the first file with it.
	files map[string]string
	// marks has the bit of each identifier's [mark], which rules most others out.
	marks [1 << 10]uint64
	// ownNames remembers the paths that a series of commits returns to.
	ownNames map[string]string
}

func mark(name string) (word, bit uint32) {
	n := len(name)
	hash := (uint32(name[0]) | uint32(name[n/2])<<7 | uint32(name[n-1])<<14 | uint32(n)<<21) * 0x9e3779b1
	return hash >> 22, hash >> 16 & 63
}

func vocabularyOf(files []*doc.File) *vocabulary {
	v := &vocabulary{files: map[string]string{}, ownNames: map[string]string{}}
	for _, f := range files {
		if own := v.ownName(f); own != "" {
			v.add(own, f)
		}
		eachName(f, func(string) bool { return true }, func(name string) bool {
			v.add(name, f)
			return true
		})
	}
	return v
}

func (v *vocabulary) add(name string, f *doc.File) {
	if v.files[name] == "" {
		word, bit := mark(name)
		v.files[name] = f.Path
		v.marks[word] |= 1 << bit
	}
}

// firstIn returns the first of a file's names that is in the vocabulary, and the file that it is from.
func (v *vocabulary) firstIn(f *doc.File) (name, other string) {
	if own := v.ownName(f); v.files[own] != "" {
		return own, v.files[own]
	}
	marked := func(name string) bool {
		word, bit := mark(name)
		return v.marks[word]>>bit&1 != 0
	}
	eachName(f, marked, func(found string) bool {
		name, other = found, v.files[found]
		return other == ""
	})
	return name, other
}

func (v *vocabulary) ownName(f *doc.File) string {
	name, known := v.ownNames[f.Path]
	if !known {
		stems := words.Stems(strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)))
		name = strings.Join(slices.DeleteFunc(stems, func(stem string) bool { return stem == "spec" || isCommonplace(stem) }), " ")
		v.ownNames[f.Path] = name
	}
	return name
}

// eachName gives yield the distinctive identifiers on a file's changed lines that are wanted, until it returns false.
func eachName(f *doc.File, wanted, yield func(name string) bool) {
	for l := range nearChanges(f) {
		if l.Op == doc.Context {
			continue
		}
		var asked, imports bool
		for name, rest := nextIdentifier(l.Code[:min(len(l.Code), maxLine)]); name != ""; name, rest = nextIdentifier(rest) {
			if !wanted(name) {
				continue
			}
			if !isCompound(name) {
				called := strings.HasPrefix(rest, "(")
				if !called && !asked {
					asked, imports = true, change.IsImport(l)
				}
				if !called && !imports || isCommonplace(strings.ToLower(name)) {
					continue
				}
			}
			if !yield(name) {
				return
			}
		}
	}
}

// isCompound reports whether an identifier has a hump, or an underscore inside it.
func isCompound(name string) bool {
	for i := 1; i < len(name); i++ {
		if c := name[i]; c == '_' && i < len(name)-1 || c-'A' < 26 && (name[i-1] >= 'a' || name[i-1] <= '9') {
			return true
		}
	}
	return false
}

var inIdentifier = func() (table [256]bool) {
	for c := range table {
		table[c] = syntax.IsWordChar(rune(c))
	}
	return table
}()

// nextIdentifier returns the first ASCII name of four characters or more, and what follows it.
func nextIdentifier(code string) (name, rest string) {
	const shortest = 4
	// Such a name cannot lie between two of the bytes that are looked at.
	for at := shortest - 1; at < len(code); at += shortest {
		if !inIdentifier[code[at]] {
			continue
		}
		start := at
		for start > 0 && inIdentifier[code[start-1]] {
			start--
		}
		for at < len(code) && inIdentifier[code[at]] {
			at++
		}
		for start < at && code[start] <= '9' {
			start++
		}
		if at-start >= shortest {
			return code[start:at], code[at:]
		}
	}
	return "", ""
}
