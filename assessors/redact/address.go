package redact

import (
	"strings"

	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	localHost = rx.New(`^(localhost|127\.|0\.0\.0\.0|\[::1|host\.docker\.internal|(db|database|host|hostname|server|postgres|mysql|redis|mongo|rabbitmq|proxy)(:|$))`)
	portOnly  = rx.New(`^\d*[/?#]`)
)

// maxAuthority bounds the user, password and host of an address.
const maxAuthority = 512

// addresses finds the password in scheme://user:password@host, from an offset on.
func addresses(text string, from int) []Match {
	var matches []Match
	for {
		n := strings.Index(text[from:], "://")
		if n < 0 {
			return matches
		}
		from += n + len("://")
		rest := text[from:min(len(text), from+maxAuthority)]
		colon := span(rest, 0, func(c byte) bool { return isAlnum(c) || inAddress(c) && c != ':' && c != '/' && c != '?' && c != '[' })
		if !strings.HasPrefix(rest[colon:], ":") {
			continue
		}
		if m, ok := passwordIn(rest[:span(rest, colon, inAddress)], colon); ok {
			m.Start, m.End = m.Start+from, m.End+from
			matches = append(matches, m)
		}
	}
}

func inAddress(c byte) bool { return c > ' ' && !isQuote(c) && c != ',' }

// passwordIn judges what follows the colon after an address's user.
func passwordIn(address string, colon int) (Match, bool) {
	at := strings.IndexByte(address, '@')
	if at <= colon+1 || portOnly.Match(address[colon+1:at]) {
		return Match{}, false
	}
	// A password may hold an unescaped @; the host follows the last one before the path.
	host, _, _ := strings.Cut(address[at:], "/")
	last := strings.LastIndexByte(host, '@')
	password, host := address[colon+1:at+last], host[last+1:]
	if isPlaceholder(password) {
		return Match{}, false
	}
	confidence := rate(password, true)
	switch {
	case localHost.Match(host) && !isRandom(password):
		confidence = Doubtful
	case strings.Contains(host, "prod") && len(password) >= 6 && !strings.Contains(strings.ToLower(password), "pass"):
		confidence = Likely
	}
	return Match{colon + 1, at + last, Connection, confidence, "password in an address"}, true
}
