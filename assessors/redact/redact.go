// Package redact finds credentials in text and hides them before it is shown or
// stored. The secret rules report from [Find] too, so that whatever they can
// find is hidden everywhere.
package redact

import (
	"cmp"
	"slices"
	"strings"
)

// Marker stands where a credential was.
const Marker = "[redacted]"

// Kind says how a credential was recognised.
type Kind int

// The kinds of credential, most specific first.
const (
	// PrivateKey is one line of a key's body.
	PrivateKey Kind = iota
	// Token has the shape that its issuer gives it.
	Token
	// Connection is the password in an address or a connection string.
	Connection
	// Named is known by what stands before it: a variable, a flag or a header.
	Named
)

// Confidence says how likely a value is to be a working credential.
type Confidence int

// The levels of confidence. Values at every level are hidden.
const (
	// Doubtful values are simple, or call themselves tests or examples.
	Doubtful Confidence = iota
	// Likely values look chosen or generated to be hard to guess.
	Likely
	// Certain values are random and have an issuer's shape.
	Certain
)

// A Match is a credential at text[Start:End].
type Match struct {
	Start, End int
	Kind       Kind
	Confidence Confidence
	// Label names the credential without giving it away, as "GitHub token" or "DB_PASSWORD".
	Label string
}

// Find returns the credentials in text, in order and without overlaps.
// Placeholders and references to variables are not credentials. The time taken
// is linear in the length of text.
func Find(text string) []Match {
	var matches []Match
	offset := 0
	for line := range strings.Lines(text) {
		matches = appendAt(matches, inLine(line, func() string { return text[:offset] }), offset)
		offset += len(line)
	}
	if OpensKey(text) {
		matches = append(keyBodies(text), matches...)
	}
	return merge(matches)
}

// merge joins overlapping matches under the most specific one's description.
func merge(matches []Match) []Match {
	if len(matches) < 2 {
		return matches
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	var merged []Match
	for _, m := range matches {
		if len(merged) == 0 || m.Start >= merged[len(merged)-1].End {
			merged = append(merged, m)
			continue
		}
		last := &merged[len(merged)-1]
		last.End = max(last.End, m.End)
		if m.Kind < last.Kind {
			last.Kind, last.Confidence, last.Label = m.Kind, m.Confidence, m.Label
		}
	}
	return merged
}

// maxRounds bounds the work on text built so that hiding one value uncovers another.
const maxRounds = 4

// Text returns text with each credential replaced by [Marker]. Line breaks are
// kept, and redacting twice gives the same result as once.
func Text(text string) string {
	for range maxRounds {
		matches := Find(text)
		if len(matches) == 0 {
			break
		}
		text = hide(text, matches)
	}
	return text
}

func hide(text string, matches []Match) string {
	var out strings.Builder
	from := 0
	for _, m := range matches {
		out.WriteString(text[from:m.Start])
		out.WriteString(Marker)
		from = m.End
	}
	out.WriteString(text[from:])
	return out.String()
}
