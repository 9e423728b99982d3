package tests

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/testcase"
)

// A probe is what code must have to give a token. Tokens keep the text of the
// code, apart from spaces, quotes and the escapes before quotes.
type probe struct {
	words []word
	// part is the longest piece with no space or quote.
	part string
}

func newProbe(h *wordHasher, t token) probe {
	run := ""
	for field := range strings.FieldsFuncSeq(string(t), func(r rune) bool { return r <= ' ' || r == '"' || r == '\'' }) {
		if len(field) > len(run) {
			run = field
		}
	}
	return probe{words: h.appendWords(nil, string(t)), part: run}
}

// mayBeIn is false only if what is read of code lacks the part.
func (p *probe) mayBeIn(code string) bool {
	return strings.Contains(clip(code), p.part) || len(code) > maxLine && strings.Contains(testcase.Function(code), p.part)
}
