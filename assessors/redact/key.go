package redact

import (
	"strings"

	"github.com/edagent/ed-agent/internal/text/ascii"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	keyHeader = rx.New(`BEGIN[ A-Z0-9]* PRIVATE KEY( BLOCK)? ?-+|Private-Lines: \d+`)
	// keyOpening is how the encoded forms of a private key begin when the header
	// is missing or is itself encoded.
	keyOpening = rx.New(`^(MII...IBAAK|MII...IBADAN|MHcCAQEE|MIGHAgEAM|MC4CAQAwBQYDK2V|b3BlbnNzaC1rZXktdjE|LS0tLS1CRUdJTiB(SU0EgUFJJVkFURS|QUklWQVRF|FQyBQUklWQVRF|PUEVOU1NIIFBSSVZBVEU))`)
)

// openings holds a part of each start that keyOpening matches.
const openings = "IBAAK IBADAN MHcCAQEE MIGHAgEAM MC4CAQAw b3BlbnNzaC1r LS0tLS1CRUdJTiB"

const (
	// minKeyLine is the shortest run of base64 that is taken for part of a key.
	minKeyLine = 20
	// minBareKey is the shortest that is taken for a key with no header.
	minBareKey = 60
	// maxKeyGap is the most text between the lines of a key: quotes, indentation, cipher headers.
	maxKeyGap = 160
)

// OpensKey reports whether text holds the header of a private key, which makes
// credentials of the lines after it.
func OpensKey(text string) bool {
	if len(text) < len("Private-Lines: 1") {
		return false
	}
	rest := text[indexFrom(text, 0, 'P'):]
	return rest != "" && (strings.Contains(rest, "PRIVATE KEY") || strings.Contains(rest, "Private-Lines")) && keyHeader.Match(text)
}

// keyBodies finds the lines of each key's body. A header with no body, as in
// code that reads keys, is not a key.
func keyBodies(text string) []Match {
	var matches []Match
	offset, body := 0, -1
	for line := range strings.Lines(text) {
		if OpensKey(line) {
			for _, header := range keyHeader.AllIndexes(line) {
				if body >= 0 {
					matches = append(matches, keyBody(text[:offset+header[0]], body)...)
				}
				body = offset + header[1]
			}
		}
		offset += len(line)
	}
	return append(matches, keyBody(text, body)...)
}

// bareKeys finds the keys that are known by how they begin.
func bareKeys(line string) []Match {
	var matches []Match
	for i := 0; i+minBareKey <= len(line); i++ {
		end := span(line, i, isBase64Digit)
		if end-i >= minBareKey && keyOpening.Match(line[i:i+minBareKey]) {
			matches = append(matches, Match{i, span(line, end, isBase64), PrivateKey, Certain, "private key"})
		}
		i = end
	}
	return matches
}

func keyBody(text string, from int) []Match {
	var matches []Match
	closed := false
	if n := strings.Index(text[from:], "--END "); n >= 0 {
		text, closed = text[:from+n], true
	}
	for i := from; i < len(text) && i-from <= maxKeyGap; i++ {
		// Step over the letter of an escaped line break, and a diff's marker.
		if text[i-1] == '\\' || text[i-1] == '\n' && text[i] == '+' {
			continue
		}
		end := span(text, i, isBase64)
		run := text[i:end]
		isLast := closed && len(matches) > 0 && len(run) >= 4 && !has(strings.ReplaceAll(text[end:min(len(text), end+maxKeyGap)], `\n`, ""), isAlnum)
		if isLast || len(run) >= minKeyLine && (has(run, ascii.IsDigit) || isRandom(run) || len(run) >= 60) && !isPlaceholder(run) {
			matches, from = append(matches, Match{i, end, PrivateKey, rateToken(run), "private key"}), end
		}
		i = end
	}
	return matches
}
