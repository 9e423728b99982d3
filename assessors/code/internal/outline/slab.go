package outline

import "strings"

// A slab hands out values from arrays that double in size up to a limit, so
// that a small input allocates little and a large one seldom.
type slab[T Stmt | *Stmt] struct {
	free []T
	size int
}

const smallestSlab, largestSlab = 16, 1024

func (s *slab[T]) take(n int) []T {
	if n > len(s.free) {
		s.size = min(max(2*s.size, smallestSlab), largestSlab)
		s.free = make([]T, max(n, s.size))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

// A joiner builds the text of statements that span lines, many to an allocation.
type joiner struct{ text strings.Builder }

// join returns head and piece with a space between, which must fit in
// maxStatement. If again is true, head is what the last call returned.
func (j *joiner) join(head, piece string, again bool) string {
	if !again {
		if j.text.Cap()-j.text.Len() < maxStatement {
			size := min(2*j.text.Cap()+maxStatement, 32*maxStatement)
			j.text.Reset()
			j.text.Grow(size)
		}
		j.text.WriteString(head)
	}
	j.text.WriteByte(' ')
	j.text.WriteString(piece)
	return tail(j.text.String(), len(head)+1+len(piece))
}
