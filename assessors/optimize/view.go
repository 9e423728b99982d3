package optimize

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// opaque stands in a view for text that must not be touched.
const opaque = "¤"

// untouchable matches code, links, addresses, tags, template fields and
// quotations. One that is never closed runs to the end of its block.
var untouchable = rx.New("(?s)``.*?``|`[^`]*`?" +
	`|!?\[[^\[\]]*\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])?|https?://[!-~]*[\w/]|<code>.*?</code>|</?[A-Za-z!][^<>]*>|\{\{[^{}]*\}\}` +
	`|"[^"]*"?|“[^”]*”?|「[^」]*」?|『[^』]*』?|《[^》]*》|‘(?:[^’]|’\w)*’|\B'\w(?:[^']|'\w)*'\B`)

// A view is a block as one line of plain text, with a way back to its bytes.
type view struct {
	text, lower string
	// shifts are the places from which text stands at another distance from the block's bytes.
	shifts []shift
}

// A shift is an offset in a view, and the same place in its block.
type shift struct{ view, raw int }

// rawOffset returns the place in the block of a character of text, or of its end.
func (v view) rawOffset(at int) int {
	i := sort.Search(len(v.shifts), func(i int) bool { return v.shifts[i].view > at })
	if i == 0 {
		return at
	}
	return v.shifts[i-1].raw + at - v.shifts[i-1].view
}

func viewOf(raw string) view {
	var v view
	text := make([]byte, 0, len(raw))
	spans := append(untouchable.AllIndexes(raw), []int{len(raw), len(raw)})
	for at := 0; ; {
		plain := plainLength(raw[at:spans[0][0]])
		if text, at = append(text, raw[at:at+plain]...), at+plain; at == len(raw) {
			break
		}
		r, size := utf8.DecodeRuneInString(raw[at:])
		with := raw[at : at+size]
		switch {
		case spans[0][0] == at:
			with, size, spans = opaque, spans[0][1]-at, spans[1:]
		case unicode.IsSpace(r):
			with, size = " ", len(raw)-at-len(strings.TrimLeftFunc(raw[at:], unicode.IsSpace))
			if last, _ := utf8.DecodeLastRune(text); isWide(last) && strings.Contains(raw[at:at+size], "\n") {
				with = ""
			}
		case r == '’':
			with = "'"
		}
		if text, at = append(text, with...), at+size; len(with) != size {
			v.shifts = append(v.shifts, shift{len(text), at})
		}
	}
	if v.text = raw; string(text) != raw {
		v.text = string(text)
	}
	v.lower = rx.LowerASCII(v.text)
	return v
}

// plainLength returns how much of the start of text is visible ASCII, with single spaces before the words.
func plainLength(text string) int {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c >= utf8.RuneSelf || i > 0 && c|text[i-1] == ' ' {
			return len(strings.TrimSuffix(text[:i], " "))
		}
	}
	return len(text)
}

func isWide(r rune) bool { return r >= 0x2E80 && r <= 0x9FFF || r >= 0xFF00 && r <= 0xFF60 }

// A sentence is part of a view, from the given offset, with the space after it.
type sentence struct {
	text, lower string
	offset      int
}

var sentenceEnd = rx.New(`[.!?]+[*_)]* |[。！？]+ ?|\| ?`)

func (v view) sentences() []sentence {
	var all []sentence
	from := 0
	for _, end := range append(sentenceEnd.AllIndexes(v.text), []int{0, len(v.text)}) {
		if to := end[1]; to > from {
			all, from = append(all, sentence{v.text[from:to], v.lower[from:to], from}), to
		}
	}
	return all
}

// A change replaces the bytes from start to end.
type change struct {
	start, end int
	with       string
}

// apply makes changes, which are in order and do not overlap.
func apply(text string, changes []change) string {
	if len(changes) == 0 {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	at := 0
	for _, c := range changes {
		out.WriteString(text[at:c.start])
		out.WriteString(c.with)
		at = c.end
	}
	out.WriteString(text[at:])
	return out.String()
}
