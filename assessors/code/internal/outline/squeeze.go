package outline

import (
	"hash/maphash"
	"slices"
)

// Squeeze returns code without the differences that a formatter makes.
func Squeeze(code string) string { return string(AppendSqueezed(make([]byte, 0, 256), code)) }

// layout is 1 for the bytes that squeezing drops, and unquote turns one quote into the other.
var (
	layout  = [256]uint8{' ': 1, '\t': 1, ';': 1, ',': 1}
	unquote = [256]byte{'\'': '\'' ^ '"'}
)

// AppendSqueezed appends the [Squeeze] of code to squeezed.
func AppendSqueezed(squeezed []byte, code string) []byte {
	n := len(squeezed)
	squeezed = slices.Grow(squeezed, len(code))[:n+len(code)]
	for i := range len(code) {
		c := code[i]
		squeezed[n] = c ^ unquote[c]
		n += int(1 - layout[c])
	}
	return squeezed[:n]
}

// A Hasher lets 64 bits stand for squeezed code. Its seed is random, so no input can aim at a collision.
type Hasher struct {
	seed     maphash.Seed
	squeezed []byte
}

// NewHasher returns a hasher with a seed of its own.
func NewHasher() *Hasher { return &Hasher{seed: maphash.MakeSeed()} }

// Sum returns the hash of the [Squeeze] of code.
func (h *Hasher) Sum(code string) uint64 {
	h.squeezed = AppendSqueezed(h.squeezed[:0], code[indentOf(code):])
	return maphash.Bytes(h.seed, h.squeezed)
}

// Size returns the length of the squeezed code that was hashed last.
func (h *Hasher) Size() int { return len(h.squeezed) }

// code returns the hash of the statement's own code.
func (h *Hasher) code(s *Stmt) uint64 {
	if s.hash == 0 {
		s.hash = h.Sum(s.Code)
	}
	return s.hash
}

// fingerprint returns the hash of s with the statements directly in it.
func (h *Hasher) fingerprint(s *Stmt) uint64 {
	sum := h.code(s)
	for _, child := range s.Body {
		sum = maphash.Comparable(h.seed, [2]uint64{sum, h.code(child)})
	}
	return sum
}
