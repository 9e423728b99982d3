package doc

import (
	"bytes"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc/internal/charset"
)

// Decode returns data as UTF-8 text with LF line ends, no byte order mark and
// no terminal colour codes. Empty, binary and oversized input is an error.
func Decode(data []byte) (string, error) {
	if len(data) > MaxSize {
		return "", ErrTooLarge
	}
	pieces := charset.ToUTF8(data)
	if isBinary(headOf(pieces)) {
		return "", ErrBinary
	}
	text := normalise(pieces...)
	if strings.TrimSpace(text) == "" {
		return "", ErrEmpty
	}
	return text, nil
}

// strayZeros is how many zero bytes a text may have picked up from a bad export.
const strayZeros = 2

// headOf returns as much of a text as git looks at to tell whether it is binary.
func headOf(pieces [][]byte) string {
	const size = 8000
	var head strings.Builder
	for _, piece := range pieces {
		head.Write(piece[:min(len(piece), size-head.Len())])
	}
	return head.String()
}

// isBinary judges a text by its head. A diff is text whatever it quotes.
func isBinary(head string) bool {
	if strings.HasPrefix(head, "diff --git ") || strings.HasPrefix(head, "commit ") {
		return false
	}
	controls, zeros := 0, strings.Count(head, "\x00")
	for i := range len(head) {
		if b := head[i]; b < 8 || b > 13 && b < 26 || b > 27 && b < 32 {
			controls++
		}
	}
	return zeros > strayZeros || controls*20 > len(head)
}

// normalise joins the pieces of a text, with LF line ends and without noise.
func normalise(pieces ...[]byte) string {
	size, hasLF := 0, false
	for _, piece := range pieces {
		size, hasLF = size+len(piece), hasLF || bytes.IndexByte(piece, '\n') >= 0
	}
	var out strings.Builder
	out.Grow(size)
	for _, piece := range pieces {
		if !hasLF && bytes.IndexByte(piece, '\r') >= 0 {
			piece = bytes.ReplaceAll(piece, []byte("\r"), []byte("\n"))
		}
		writeClean(&out, piece)
	}
	return out.String()
}

func writeClean(out *strings.Builder, text []byte) {
	// A byte order mark also appears mid-text: on the first line of each file in a diff.
	const leads = "\r\x1b\xef\x00"
	var next [len(leads)]int
	for i := range next {
		next[i] = indexFrom(text, 0, leads[i])
	}
	kept := 0
	for at := slices.Min(next[:]); at < len(text); at = slices.Min(next[:]) {
		if n := noiseLength(text[at:]); n > 0 {
			out.Write(text[kept:at])
			kept = at + n
		}
		next[strings.IndexByte(leads, text[at])] = indexFrom(text, at+1, text[at])
	}
	out.Write(text[kept:])
}

// indexFrom returns the offset of the next c, or the length of text.
func indexFrom(text []byte, from int, c byte) int {
	if i := bytes.IndexByte(text[from:], c); i >= 0 {
		return from + i
	}
	return len(text)
}

// noiseLength measures the byte order mark, colour code, zero byte or line-ending return that starts text.
func noiseLength(text []byte) int {
	if text[0] == 0 || len(text) > 1 && text[0] == '\r' && text[1] == '\n' {
		return 1
	}
	head := string(text[:min(len(text), 3)])
	if head == "\ufeff" {
		return len(head)
	}
	if strings.HasPrefix(head, "\x1b[") {
		if rest := bytes.TrimLeft(text[2:], "0123456789;"); len(rest) > 0 && (rest[0] == 'm' || rest[0] == 'K') {
			return len(text) - len(rest) + 1
		}
	}
	// A diff of a CRLF file that is then saved with CRLF has two returns, and git colours the return.
	if head == "\r\r\n" || head == "\r\x1b[" {
		return 1
	}
	return 0
}
