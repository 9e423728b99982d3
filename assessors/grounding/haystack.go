package grounding

import (
	"index/suffixarray"
	"strings"
)

// scansPerIndex is about how many scans of a text cost as much as indexing it.
const scansPerIndex = 100

// A haystack is a text that may be searched many times. It is scanned until an
// index would have paid for itself, and indexed from then on.
type haystack struct {
	text  string
	scans int
	index *suffixarray.Index
}

func (h *haystack) contains(needle string) bool {
	if needle == "" {
		return true
	}
	if h.scans < scansPerIndex {
		h.scans++
		return strings.Contains(h.text, needle)
	}
	if h.index == nil {
		h.index = suffixarray.New([]byte(h.text))
	}
	return len(h.index.Lookup([]byte(needle), 1)) > 0
}
