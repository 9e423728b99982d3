package doc

import (
	"encoding/binary"
	"strings"

	"github.com/edagent/ed-agent/internal/text/eight"
)

// A byteSet says which bytes are of interest.
type byteSet [256]bool

// next returns the offset of the first member at or after i, or the length of text.
func (s *byteSet) next(text string, i int) int {
	for ; i+4 <= len(text); i += 4 {
		if four := text[i : i+4]; s[four[0]] || s[four[1]] || s[four[2]] || s[four[3]] {
			break
		}
	}
	for ; i < len(text); i++ {
		if s[text[i]] {
			return i
		}
	}
	return len(text)
}

func (s *byteSet) trimLeft(text string) string {
	for text != "" && s[text[0]] {
		text = text[1:]
	}
	return text
}

// A slab makes many short strings with few allocations.
type slab struct{ strings.Builder }

// of returns b as a string.
func (s *slab) of(b []byte) string {
	from := s.reserve(len(b))
	s.Write(b)
	return s.String()[from:]
}

// reserve makes room for n more bytes, and returns where they will start.
func (s *slab) reserve(n int) int {
	if s.Cap()-s.Len() < n {
		const largest = 64 << 10
		size := max(n, min(2*s.Cap(), largest), 256)
		s.Reset()
		s.Grow(size)
	}
	return s.Len()
}

// lower returns s with its ASCII letters in lower case, eight bytes at a time.
func (s *slab) lower(text string) string {
	from := s.reserve(len(text))
	var chunk [256]byte
	for text != "" {
		n := min(len(text), len(chunk))
		i := 0
		for ; i+8 <= n; i += 8 {
			w := eight.Of(text[i:])
			binary.LittleEndian.PutUint64(chunk[i:], w|eight.Between(w, 'A', 'Z')>>2)
		}
		for ; i < n; i++ {
			if chunk[i] = text[i]; text[i]-'A' < 26 {
				chunk[i] |= 0x20
			}
		}
		s.Write(chunk[:n])
		text = text[n:]
	}
	return s.String()[from:]
}

// plainPrefix returns the length of the printable ASCII, with single spaces, that starts text.
func plainPrefix(text string) int {
	i := 0
	// Words overlap by a byte, so that two spaces always lie in one.
	for ; i+8 <= len(text); i += 7 {
		w := eight.Of(text[i:])
		if spaces := eight.Between(w, ' ', ' '); eight.Between(w, ' ', '~') != eight.Tops || spaces&(spaces>>8) != 0 {
			break
		}
	}
	for ; i < len(text); i++ {
		if c := text[i]; c-' ' > '~'-' ' || c == ' ' && i > 0 && text[i-1] == ' ' {
			break
		}
	}
	return i
}
