package redact

import (
	"strings"
	"sync"

	"github.com/edagent/ed-agent/internal/text/ascii"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// Names are compared in lower case with their separators removed. A name for a
// secret ends with one of these words, or with one of them and digits.
const (
	passwordWords = `password|passwd|passphrase|pwd`
	shortWords    = `pass|pw`
	secretWords   = `secret|token|credential|credentials|auth|secretkeybase|secretaccesskey|pepper`
	keyWord       = `key`
	tailWords     = `prod|production|live|staging|value|default|fallback|hex|b64|base64|str|string`
	versionWord   = `v`

	lastWords = passwordWords + "|" + shortWords + "|" + secretWords + "|" + keyWord + "|" + tailWords + "|" + versionWord
	nameTail  = `(` + tailWords + `|` + versionWord + `?\d+)?$`
)

var (
	passwordName = rx.New(`(` + passwordWords + `|(^|db|smtp|mail|admin|user|sql|redis|pg|ftp|store|key|root|auth|ssh|ldap)(` + shortWords + `))` + nameTail)
	secretName   = rx.New(`(` + secretWords + `|.` + keyWord + `)` + nameTail)
	harmlessName = rx.New(`(public|pub|publishable|site|anon|cache|sort|primary|foreign|partition|idempotency|storage|gpg|pgp|host|row|object|routing|project|translation|search|hot|mon|tur|dedupe?|lock|commit|hash)key|` +
		`(page|next|csrf|xsrf|cancellation|continuation|sync|publickey|pad|eos|bos|unk)token|^(old)?pwd$|hash|encrypted`)
)

// maxName bounds how far back a name is read.
const maxName = 80

// nameBefore returns the name that ends before the operator at i.
func nameBefore(text string, i int) string {
	before := strings.TrimRight(text[max(0, i-maxName):i], " \t\"'`]\\?*")
	before = strings.TrimSuffix(before, " string")
	start := len(before)
	for start > 0 && (isWord(before[start-1]) || before[start-1] == '.') {
		start--
	}
	return strings.TrimLeft(before[start:], "-.")
}

// classify reports whether a name is for a secret, and whether people choose that secret.
func classify(name string) (secret, password bool) {
	if !endsLikeSecret(name) {
		return false, false
	}
	var buffer [maxName]byte
	flat := buffer[:0]
	for i := range len(name) {
		if isAlnum(name[i]) {
			flat = append(flat, name[i]|0x20)
		}
	}
	lower := string(flat)
	password = passwordName.Match(lower)
	if !password && !secretName.Match(lower) || harmlessName.Match(lower) {
		return false, false
	}
	return true, password || strings.HasSuffix(lower, "secret") || strings.HasSuffix(lower, "secretkey")
}

// An ending is the last few letters of a text, in lower case, with the last in
// the lowest byte. mask covers the bytes that are filled.
type ending struct{ letters, mask uint32 }

func endingOf(text string) (e ending) {
	for i, shift := len(text)-1, 0; i >= 0 && shift < 32; i-- {
		if c := text[i] | 0x20; ascii.IsLower(c) {
			e.letters, e.mask = e.letters|uint32(c)<<shift, e.mask|0xff<<shift
			shift += 8
		}
	}
	return e
}

// secretEndings holds the endings of lastWords by their last letter.
var secretEndings = sync.OnceValue(func() *[32][]ending {
	var index [32][]ending
	for word := range strings.SplitSeq(lastWords, "|") {
		e := endingOf(word)
		index[e.letters%32] = append(index[e.letters%32], e)
	}
	return &index
})

// endsLikeSecret is false only if no name for a secret ends text, whatever
// punctuation follows it.
func endsLikeSecret(text string) bool {
	letters := endingOf(text).letters
	for _, e := range secretEndings()[letters%32] {
		if letters&e.mask == e.letters {
			return true
		}
	}
	return false
}
