package pdf

import (
	"cmp"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
)

type kind uint8

const (
	null kind = iota
	number
	literal
	name
	keyword
	array
	dictionary
	reference
)

// An object is one PDF value. A stream is a dictionary whose text is its raw data.
type object struct {
	kind   kind
	number float64
	text   string
	items  []object
	// entries holds a dictionary in order of key, in a fraction of the room of a map.
	entries []entry
}

type entry struct {
	key   string
	value object
}

// dictionaryOf pairs keys with values. The last of a repeated key comes first, and so wins.
func dictionaryOf(items []object) object {
	places := make([]int, len(items)/2)
	for i := range places {
		places[i] = 2 * i
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Or(strings.Compare(items[a].text, items[b].text), b-a) })
	entries := make([]entry, len(places))
	for i, at := range places {
		entries[i] = entry{items[at].text, items[at+1]}
	}
	return object{kind: dictionary, entries: entries}
}

func (o object) lookUp(key string) (object, bool) {
	i, ok := slices.BinarySearchFunc(o.entries, key, func(e entry, key string) int { return strings.Compare(e.key, key) })
	if !ok {
		return object{}, false
	}
	return o.entries[i].value, true
}

// key returns a dictionary's value, or the null object.
func (o object) key(key string) object {
	value, _ := o.lookUp(key)
	return value
}

func (o object) is(word string) bool { return o.kind == keyword && o.text == word }

// A scanner reads the syntax that files, page contents and character maps share.
type scanner struct {
	data   string
	at     int
	budget *budget
}

const (
	maxNesting = 64
	// maxOperands allows a character map to list every two-byte code in one section.
	maxOperands = 3 << 16
)

func isSpace(c byte) bool {
	return c == ' ' || c < ' ' && (c == '\n' || c == '\r' || c == '\t' || c == '\f' || c == 0)
}

func isDelimiter(c byte) bool {
	switch c {
	case '/', '[', ']', '<', '>', '(', ')', '{', '}', '%':
		return true
	}
	return isSpace(c)
}

// more skips space and comments, and reports whether anything is left.
func (s *scanner) more() bool {
	for s.at < len(s.data) {
		switch c := s.data[s.at]; {
		case c == '%':
			s.until("\r\n")
		case isSpace(c):
			s.at++
		default:
			return !s.budget.spent()
		}
	}
	return false
}

func (s *scanner) until(stops string) string {
	rest := s.data[s.at:]
	if end := strings.IndexAny(rest, stops); end >= 0 {
		rest = rest[:end]
	}
	s.at += len(rest)
	return rest
}

func (s *scanner) word() string {
	start := s.at
	for s.at < len(s.data) && !isDelimiter(s.data[s.at]) {
		s.at++
	}
	return s.data[start:s.at]
}

func (s *scanner) next() object { return s.value(0) }

func (s *scanner) value(depth int) object {
	if !s.more() {
		return object{}
	}
	s.budget.spend(costOfValue)
	c := s.data[s.at]
	if !isDelimiter(c) {
		return s.numberOrKeyword()
	}
	s.at++
	doubled := (c == '<' || c == '>') && s.at < len(s.data) && s.data[s.at] == c
	if doubled {
		s.at++
	}
	switch {
	case c == '/':
		return object{kind: name, text: s.word()}
	case c == '(':
		return object{kind: literal, text: s.literal()}
	case c == '<' && !doubled:
		text := unhex(s.until(">"))
		s.at = min(s.at+1, len(s.data))
		return object{kind: literal, text: text}
	case c == '[' && depth < maxNesting:
		return object{kind: array, items: s.list("]", depth)}
	case c == '<' && depth < maxNesting:
		return dictionaryOf(s.list(">", depth))
	}
	return object{kind: keyword, text: string(c)}
}

func (s *scanner) numberOrKeyword() object {
	word := s.word()
	if word[0] >= '+' && word[0] <= '9' {
		n, err := strconv.ParseFloat(word, 64)
		if err == nil {
			return object{kind: number, number: n}
		}
		s.budget.spend(costOfItem)
	}
	return object{kind: keyword, text: word}
}

func (s *scanner) list(end string, depth int) []object {
	var items []object
	for s.more() {
		o := s.value(depth + 1)
		if o.is(end) || o.is("endobj") {
			break
		}
		if n := len(items); o.is("R") && n >= 2 {
			o, items = object{kind: reference, number: items[n-2].number}, items[:n-2]
		}
		s.budget.spend(costOfItem)
		items = append(items, o)
		s.budget.check(len(items), &errItems)
	}
	return items
}

func (s *scanner) literal() string {
	var out []byte
	for depth := 1; s.at < len(s.data); {
		c := s.data[s.at]
		s.at++
		switch c {
		case '\\':
			out = s.escape(out)
			continue
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return string(out)
			}
		}
		out = append(out, c)
	}
	return string(out)
}

func (s *scanner) escape(out []byte) []byte {
	rest := s.data[s.at:min(len(s.data), s.at+3)]
	if octal := rest[:len(rest)-len(strings.TrimLeft(rest, "01234567"))]; octal != "" {
		code, _ := strconv.ParseUint(octal, 8, 16) // three octal digits always fit
		s.at += len(octal)
		return append(out, byte(code))
	}
	if rest == "" || strings.HasPrefix(rest, "\r\n") {
		s.at += min(len(rest), 2)
		return out
	}
	s.at++
	if i := strings.IndexByte("nrtbf", rest[0]); i >= 0 {
		return append(out, "\n\r\t\b\f"[i])
	}
	if rest[0] == '\n' || rest[0] == '\r' {
		return out
	}
	return append(out, rest[0])
}

// unhex decodes as far as the digits are good. An odd last digit is padded with zero.
func unhex(digits string) string {
	joined := make([]byte, 0, len(digits)+1)
	for part := range strings.FieldsSeq(digits) {
		joined = append(joined, part...)
	}
	out, _ := hex.AppendDecode(nil, append(joined, '0'))
	return string(out)
}

// operations calls do for each operator, with the operands before it.
func (s *scanner) operations(do func(op string, args []object)) {
	var args []object
	for s.more() {
		if o := s.next(); o.kind == keyword {
			do(o.text, args)
			args = args[:0]
		} else {
			args = append(args[:min(len(args), maxOperands)], o)
		}
	}
}
