package redact

// The classes of bytes that long runs are made of. A table spares random text a branch for each range.
const (
	alnum = 1 << iota
	joiner
	base64Sign
	padding
	dot
)

var classes = [256]uint8{
	'_': joiner, '-': joiner, '+': base64Sign, '/': base64Sign, '=': padding, '.': dot,
	'0': alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum,
	'A': alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum,
	'N': alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum,
	'a': alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum,
	'n': alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum, alnum,
}

func isAlnum(c byte) bool       { return classes[c]&alnum != 0 }
func isWord(c byte) bool        { return classes[c]&(alnum|joiner) != 0 }
func isBase64Digit(c byte) bool { return classes[c]&(alnum|base64Sign) != 0 }
func isBase64(c byte) bool      { return classes[c]&(alnum|base64Sign|padding) != 0 }
func inRun(c byte) bool         { return classes[c]&(alnum|joiner|base64Sign|dot) != 0 }

func isSpace(c byte) bool { return c == ' ' || c == '\t' }
func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

func has(s string, class func(byte) bool) bool {
	for i := range len(s) {
		if class(s[i]) {
			return true
		}
	}
	return false
}

// span returns the offset of the first byte from i on that is not in class.
func span(s string, i int, class func(byte) bool) int {
	for i < len(s) && class(s[i]) {
		i++
	}
	return i
}
