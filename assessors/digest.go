package assessors

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"sync"

	"github.com/edagent/ed-agent/assessors/doc"
)

// ContentDigest identifies what a document changes or says. It ignores context
// lines, line numbers and encodings, so a change has one digest however it arrives.
func ContentDigest(d *doc.Document) string { return digestsOf(d).whole() }

// digests holds those of a document's files that have been asked for.
type digests struct {
	files  []*doc.File
	byPath map[string][]int
	// chained holds, for each file, the digest of its path's changes up to that file.
	chained []string
	whole   func() string
}

func digestsOf(d *doc.Document) *digests {
	c := &digests{files: d.Files, byPath: map[string][]int{}, chained: make([]string, len(d.Files))}
	for i, f := range d.Files {
		c.byPath[f.Path] = append(c.byPath[f.Path], i)
	}
	c.whole = sync.OnceValue(func() string {
		for path := range c.byPath {
			c.ofPath(path)
		}
		return Digest(c.chained...)
	})
	return c
}

// ofPath returns the digest of every change to a path, or "" when there is none.
func (c *digests) ofPath(path string) (digest string) {
	sections := c.byPath[path]
	if len(sections) > 0 && c.chained[sections[0]] != "" {
		return c.chained[sections[len(sections)-1]]
	}
	for _, i := range sections {
		f := c.files[i]
		digest = Digest(digest, f.Path, f.OldPath, string(f.Status), changesOf(f))
		c.chained[i] = digest
	}
	return digest
}

func changesOf(f *doc.File) string {
	hash := sha256.New()
	var buffer [chunkSize]byte
	pending := buffer[:0]
	for i := range f.Lines {
		l := &f.Lines[i]
		if l.Op == doc.Context {
			continue
		}
		if len(pending)+len(l.Text)+2 > cap(pending) {
			hash.Write(pending)
			pending = pending[:0]
		}
		pending = append(append(append(pending, byte(l.Op)), l.Text...), '\n')
	}
	hash.Write(pending)
	return string(hash.Sum(nil))
}

// chunkSize is how much text is copied at a time, since a hash takes only bytes.
const chunkSize = 4096

// Digest returns the SHA-256 of parts, in hexadecimal. Each part is framed by
// its length, so different lists never share an input.
func Digest(parts ...string) string {
	hash := sha256.New()
	var buffer [chunkSize]byte
	for _, part := range parts {
		hash.Write(append(strconv.AppendInt(buffer[:0], int64(len(part)), 10), ':'))
		for part != "" {
			n := copy(buffer[:], part)
			hash.Write(buffer[:n])
			part = part[n:]
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}
