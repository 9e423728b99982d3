package quantity

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// An openerSet rules out the offsets at which no quantity starts. It is built
// from the tables that the readers use.
type openerSet struct {
	// trie holds the openers that start with a letter. An edge is a letter's
	// place in the alphabet, or 0 for any other byte and for the end of the text.
	trie [][27]uint16
	// first has a bit for the first character of every other opener.
	first [1 << 16 / 64]uint64
}

// The two edges that lead to no node. Nothing leads back to the root, so its index is free.
const (
	noOpener    = 0
	wholeOpener = 1<<16 - 1
)

var openers = sync.OnceValue(func() *openerSet {
	o := &openerSet{trie: make([][27]uint16, 1, 512)}
	for _, word := range slices.Concat(cardinals, ordinals, months[:], []string{"sept", "q"}) {
		o.add(word + " ")
	}
	for _, month := range months {
		o.add(month[:3] + " ")
	}
	for _, article := range articles {
		for _, s := range scales {
			o.add(article + s.word)
		}
	}
	for _, idiom := range idioms {
		o.add(idiom.text)
	}
	for _, c := range currencySigns {
		o.add(c.sign)
	}
	for _, era := range eras {
		o.add(era.name)
	}
	digits := strings.Split("0123456789"+fullWidthDigits+hanNumerals+hanTwos+string(hanZero), "")
	for _, opener := range slices.Concat(digits, hanUnits, minusSigns, []string{percentPrefix, ordinalPrefix}) {
		o.add(opener)
	}
	return o
})

func edge(c byte) byte {
	if isLetter(c | 0x20) {
		return c & 0x1F
	}
	return 0
}

func (o *openerSet) add(opener string) {
	if !isLetter(opener[0]) {
		r, _ := utf8.DecodeRuneInString(opener)
		o.first[r/64] |= 1 << (r % 64)
		return
	}
	node, last := uint16(0), len(opener)-1
	for i := range last {
		e := edge(opener[i])
		if o.trie[node][e] == noOpener {
			o.trie[node][e] = uint16(len(o.trie))
			o.trie = append(o.trie, [27]uint16{})
		}
		if node = o.trie[node][e]; node == wholeOpener {
			return
		}
	}
	o.trie[node][edge(opener[last])] = wholeOpener
}

// next skips words and characters from i until an opener stands there or the text ends.
func (o *openerSet) next(s *scanner, i int) int {
	for text := s.text; i < len(text); {
		switch c := text[i]; {
		case c == ' ':
			i++
		case !isLetter(c | 0x20):
			if r, _ := utf8.DecodeRuneInString(text[i:]); r < 1<<16 && o.first[r/64]&(1<<(r%64)) != 0 {
				return i
			}
			i = s.skip(i)
		case o.opensWord(text[i:]):
			return i
		default:
			if end := s.letters(i); end < len(text) && text[end] == ' ' {
				i = end + 1
			} else {
				i = s.skip(i)
			}
		}
	}
	return i
}

func (o *openerSet) opensWord(text string) bool {
	node := uint16(0)
	for i := range len(text) {
		if node = o.trie[node][edge(text[i])]; node == noOpener || node == wholeOpener {
			return node == wholeOpener
		}
	}
	return o.trie[node][0] == wholeOpener
}
