// Package search finds names in many short texts, such as the lines of a diff.
// The first few names cost a scan each, and the rest far less.
package search

import (
	"bytes"
	"iter"
	"math/bits"
	"slices"
	"strings"
)

// An Index is a numbered list of texts, its rows. It reads them when they are
// first searched, and is not safe for concurrent use.
type Index struct {
	rows   int
	text   func(row int) string
	chunks []*chunk
	// read counts the rows in chunks, and pending holds those of the next one.
	read    int
	pending []string
}

// New returns an index of so many rows.
func New(rows int, text func(row int) string) *Index { return &Index{rows: rows, text: text} }

// Rows yields, in order, each row that holds name when case, hyphens and
// underscores are ignored. Callers make their own, stricter test of the row.
func (x *Index) Rows(name string) iter.Seq[int] {
	return func(yield func(int) bool) {
		needle := appendFolded(nil, name)
		rare := rarest(needle)
		for i := 0; i < len(x.chunks) || x.grow(); i++ {
			if !x.chunks[i].each(needle, rare, yield) {
				return
			}
		}
	}
}

// Any returns the [Index.Rows] of any of the names, in order.
func (x *Index) Any(names ...string) []int {
	var rows []int
	for _, name := range names {
		rows = slices.AppendSeq(rows, x.Rows(name))
	}
	if len(names) > 1 {
		slices.Sort(rows)
	}
	return slices.Compact(rows)
}

const (
	blockSize = 2 << 10
	// sheetSize is the text that one sheet covers, at a bit for each block.
	sheetSize = 64 * blockSize
	// scansBeforeSheets is how many scans cost as much as making the sheets.
	scansBeforeSheets = 6
	// opening is how much of a name is looked up in a sheet.
	opening  = 24
	gramBits = 13
)

// A chunk is consecutive rows, folded and joined by line breaks.
type chunk struct {
	text     []byte
	firstRow int
	// ends holds the offset past each row's line break.
	ends   []int32
	scans  int
	sheets []sheet
}

// A sheet says, for the hash of four bytes, in which of its blocks they occur.
// A block counts the opening of the next as its own.
type sheet [1 << gramBits]uint64

func gram(fourBytes uint32) uint32 { return fourBytes * 0x9e3779b1 >> (32 - gramBits) }

// grow reads one more chunk, and reports whether there was one.
func (x *Index) grow() bool {
	if x.read == x.rows {
		return false
	}
	c, size := &chunk{firstRow: x.read}, 0
	for x.pending = x.pending[:0]; x.read < x.rows && size < sheetSize-blockSize; x.read++ {
		text := x.text(x.read)
		x.pending, size = append(x.pending, text), size+len(text)+1
	}
	c.text, c.ends = make([]byte, 0, size), make([]int32, len(x.pending))
	for i, text := range x.pending {
		c.text = append(appendFolded(c.text, text), '\n')
		c.ends[i] = int32(len(c.text))
	}
	x.chunks = append(x.chunks, c)
	return true
}

func (c *chunk) makeSheets() {
	c.sheets = make([]sheet, (len(c.text)+sheetSize-1)/sheetSize)
	for start := 0; start < len(c.text); start += blockSize {
		s, bit := &c.sheets[start/sheetSize], uint64(1)<<(start/blockSize%64)
		var last uint32
		for _, b := range c.text[start:min(start+blockSize+opening, len(c.text))] {
			last = last<<8 | uint32(b)
			s[gram(last)] |= bit
		}
	}
}

// blocks returns the blocks in which needle may start.
func (s *sheet) blocks(needle []byte) uint64 {
	found, last := ^uint64(0), uint32(needle[0])<<16|uint32(needle[1])<<8|uint32(needle[2])
	for _, b := range needle[3:min(len(needle), opening)] {
		last = last<<8 | uint32(b)
		found &= s[gram(last)]
	}
	return found
}

// each yields the rows that hold needle, and reports whether more are wanted.
func (c *chunk) each(needle []byte, rare int, yield func(int) bool) bool {
	if c.scans++; c.scans == scansBeforeSheets && len(c.text) > 4*blockSize {
		c.makeSheets()
	}
	scan := cursor{chunk: c, needle: needle, rare: rare}
	if c.sheets == nil || len(needle) < 4 {
		return scan.between(0, len(c.text), yield)
	}
	for i := range c.sheets {
		for blocks := c.sheets[i].blocks(needle); blocks != 0; blocks &= blocks - 1 {
			start := i*sheetSize + bits.TrailingZeros64(blocks)*blockSize
			if !scan.between(start, min(start+blockSize, len(c.text)), yield) {
				return false
			}
		}
	}
	return true
}

// A cursor is a search part way through a chunk.
type cursor struct {
	*chunk
	needle []byte
	// rare is the offset of the needle's byte that is looked for first.
	rare int
	// row is the first that may still be yielded, and from is where it starts.
	row, from int
}

// between yields the rows of the matches that start between two offsets.
func (c *cursor) between(start, end int, yield func(int) bool) bool {
	text := c.text[:min(end+max(len(c.needle)-1, 0), len(c.text))]
	for start = max(start, c.from); start < end && start+c.rare <= len(text); start = max(start+1, c.from) {
		at := bytes.Index(text[start+c.rare:], c.needle[c.rare:])
		if at < 0 {
			break
		}
		if start += at; !bytes.HasPrefix(text[start:], c.needle[:c.rare]) {
			continue
		}
		skipped, _ := slices.BinarySearch(c.ends[c.row:], int32(start+1))
		row := c.row + skipped
		if c.row, c.from = row+1, int(c.ends[row]); !yield(c.firstRow + row) {
			return false
		}
	}
	return true
}

// rarest returns the offset of the byte, near the start of a needle, that text holds least often.
func rarest(needle []byte) int {
	// The first byte of a character beyond ASCII is shared by a whole script.
	const commonestFirst = " \xe3\xe4\xe5\xd0\xd1etarsniolcd.upm,(=)fh\"g/01b:yvwkx"
	best, bestRank := 0, -1
	for i, c := range needle[:min(len(needle), opening)] {
		rank := strings.IndexByte(commonestFirst, c)
		if rank < 0 {
			return i
		}
		if rank > bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}
