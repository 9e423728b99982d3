// Package charset turns text in the encodings that people save into UTF-8.
//
// Where no byte order mark settles the matter, each possible reading is priced
// by how surprising its characters are, and the cheapest wins.
package charset

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// sampleSize is how many bytes a guess reads. It is a multiple of four.
const sampleSize = 4096

// ToUTF8 returns data as valid UTF-8, in pieces that end where lines do. A piece
// that was valid already is a slice of data. Binary data comes back as text that
// is full of control characters.
func ToUTF8(data []byte) (pieces [][]byte) {
	bad := firstInvalid(data)
	if wide := wideEncoding(data[:min(len(data), sampleSize)], bad < 0); wide != nil {
		return [][]byte{[]byte(decode(wide, data))}
	}
	for ; bad >= 0; bad = firstInvalid(data) {
		from := sectionStart(data, bad)
		to := from + sectionEnd(data[from:])
		pieces, data = append(pieces, data[:from], decodeSection(data[from:to])), data[to:]
	}
	return append(pieces, data)
}

// firstInvalid returns the offset of the first byte that is not UTF-8, or -1.
func firstInvalid(data []byte) int {
	const chunk = 512
	at := 0
	for at < len(data) {
		end := min(at+chunk, len(data))
		for n := 1; n < utf8.UTFMax && end < len(data) && !utf8.RuneStart(data[end]); n++ {
			end++
		}
		if !utf8.Valid(data[at:end]) {
			break
		}
		at = end
	}
	for at < len(data) {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size == 1 {
			return at
		}
		at += size
	}
	return -1
}

// wideEncoding returns the form of UTF-16 or UTF-32 that head is in, or nil.
func wideEncoding(head []byte, validUTF8 bool) encoding.Encoding {
	if validUTF8 && !bytes.ContainsFunc(head, isControl) {
		return nil
	}
	forms := [...]struct {
		encoding.Encoding
		mark string
	}{
		{utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), "\xff\xfe\x00\x00"},
		{utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), "\x00\x00\xfe\xff"},
		{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "\xff\xfe"},
		{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "\xfe\xff"},
	}
	var best encoding.Encoding
	_, least := narrowEncoding(head)
	for _, form := range forms {
		if bytes.HasPrefix(head, []byte(form.mark)) {
			return form.Encoding
		}
		text := decode(form.Encoding, head)
		if bits := surprise(text, inJapanese|inChinese); bits < least && bits <= plausible*utf8.RuneCountInString(text) {
			best, least = form.Encoding, bits
		}
	}
	return best
}

// narrowEncoding returns the likeliest byte-oriented encoding and its price.
// A nil encoding stands for the reading of [western].
func narrowEncoding(sample []byte) (best encoding.Encoding, least int) {
	least = surprise(western(sample), inJapanese|inChinese)
	if bits := surprise(decode(japanese.ShiftJIS, sample), inJapanese); bits < least {
		best, least = japanese.ShiftJIS, bits
	}
	if bits := surprise(decode(simplifiedchinese.GB18030, sample), inChinese); bits < least {
		best, least = simplifiedchinese.GB18030, bits
	}
	return best, least
}

// opensSection reports whether text starts a file or commit of a diff. Each has an encoding of its own.
func opensSection(text []byte) bool {
	for _, start := range [...]string{"diff ", "+++ ", "commit ", "*** "} {
		if bytes.HasPrefix(text, []byte(start)) {
			return true
		}
	}
	return false
}

// sectionStart returns where the section that holds an offset starts.
func sectionStart(data []byte, at int) int {
	for {
		if at = bytes.LastIndexByte(data[:at], '\n'); at < 0 || opensSection(data[at+1:]) {
			return at + 1
		}
	}
}

// sectionEnd returns where the next section starts.
func sectionEnd(data []byte) int {
	end := 0
	for line := range bytes.Lines(data) {
		if end > 0 && opensSection(line) {
			break
		}
		end += len(line)
	}
	return end
}

// decodeSection goes line by line, because a change that converts a file to
// UTF-8 shows both encodings side by side.
func decodeSection(section []byte) []byte {
	var sample []byte
	for line := range bytes.Lines(section) {
		if len(sample) < sampleSize && !utf8.Valid(line) {
			from := max(0, bytes.IndexFunc(line, isNotASCII)-1)
			sample = append(sample, line[from:min(len(line), from+sampleSize)]...)
		}
	}
	legacy, _ := narrowEncoding(sample)
	out := bytes.NewBuffer(make([]byte, 0, len(section)+len(section)/8))
	for line := range bytes.Lines(section) {
		if legacy == nil || !bytes.ContainsFunc(line, isNotASCII) {
			out.WriteString(western(line))
			continue
		}
		text := decode(legacy, line)
		if utf8.Valid(line) && surprise(string(line), inJapanese|inChinese) <= surprise(text, inJapanese|inChinese) {
			text = string(line)
		}
		out.WriteString(text)
	}
	return out.Bytes()
}

// western reads UTF-8 where it can and Windows-1252 where it cannot.
func western(data []byte) string {
	out := make([]byte, 0, len(data)+8)
	for len(data) > 0 {
		if data[0] < utf8.RuneSelf {
			out, data = append(out, data[0]), data[1:]
			continue
		}
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		out, data = utf8.AppendRune(out, r), data[size:]
	}
	return string(out)
}

func decode(e encoding.Encoding, data []byte) string {
	out, _ := e.NewDecoder().Bytes(data) // these decoders replace bad bytes and never fail
	return string(out)
}

func isNotASCII(r rune) bool { return r >= utf8.RuneSelf }

func isControl(r rune) bool { return r < '\t' || r > '\r' && r < ' ' && r != '\x1b' }
