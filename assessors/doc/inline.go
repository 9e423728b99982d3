package doc

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// plainPunctuation undoes what word processors and input methods do to text:
// curly quotes, special spaces, ligatures, and full-width letters and digits.
func plainPunctuation(line string) string {
	if plainPrefix(line) == len(line) {
		return line
	}
	var out strings.Builder
	out.Grow(len(line))
	spaced := false
	for line != "" {
		if n := plainPrefix(line); n > 0 && (!spaced || line[0] != ' ') {
			out.WriteString(line[:n])
			spaced, line = line[n-1] == ' ', line[n:]
			continue
		}
		r, size := utf8.DecodeRuneInString(line)
		line = line[size:]
		switch {
		case r == '\u00ad' || r >= '\u200b' && r <= '\u200d' || r == '\u2060':
			continue
		case unicode.IsSpace(r):
			if !spaced {
				out.WriteByte(' ')
			}
			spaced = true
			continue
		case r == '‘' || r == '’':
			r = '\''
		case r == '“' || r == '”' || r == '„':
			r = '"'
		case r == '‐' || r == '‑':
			r = '-'
		case r == '％' || r >= '０' && r <= '９' || r >= 'Ａ' && r <= 'Ｚ' || r >= 'ａ' && r <= 'ｚ':
			r -= 0xFEE0
		case r == 'ﬁ':
			out.WriteByte('f')
			r = 'i'
		case r == 'ﬂ':
			out.WriteByte('f')
			r = 'l'
		}
		spaced = false
		out.WriteRune(r)
	}
	return out.String()
}
