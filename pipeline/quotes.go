package pipeline

import (
	"index/suffixarray"
	"slices"
	"strings"
)

// quotes are the evidence of the findings on one line, which may be thousands.
type quotes struct {
	// shortest are in order, and none starts with another.
	shortest []string
	joined   *suffixarray.Index
}

func newQuotes(evidence []string) quotes {
	var q quotes
	if len(evidence) == 0 {
		return q
	}
	slices.Sort(evidence)
	for _, text := range evidence {
		if n := len(q.shortest); n == 0 || !strings.HasPrefix(text, q.shortest[n-1]) {
			q.shortest = append(q.shortest, text)
		}
	}
	q.joined = suffixarray.New([]byte(strings.Join(slices.Compact(evidence), "\x00")))
	return q
}

// overlap reports whether text holds a quote, or a quote holds text without its outer space.
func (q quotes) overlap(text string) bool {
	if q.joined == nil {
		return false
	}
	if trimmed := strings.TrimSpace(text); trimmed == "" || len(q.joined.Lookup([]byte(trimmed), 1)) > 0 {
		return true
	}
	for at := range len(text) {
		if i, found := slices.BinarySearch(q.shortest, text[at:]); found || i > 0 && strings.HasPrefix(text[at:], q.shortest[i-1]) {
			return true
		}
	}
	return false
}
