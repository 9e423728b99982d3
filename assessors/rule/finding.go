package rule

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/redact"
)

// A Finding is one fault in one place. Its texts are redacted.
type Finding struct {
	// ID stays the same when the offending lines only move.
	ID       string   `json:"id"`
	Rule     string   `json:"rule"`
	Family   Family   `json:"family"`
	Severity Severity `json:"severity" jsonschema:"enum=critical,enum=high,enum=medium,enum=low"`
	File     string   `json:"file,omitempty"`
	// Line counts from 1; it is 0 for a finding about the whole input.
	Line     int    `json:"line,omitempty"`
	Evidence string `json:"evidence"`
	Message  string `json:"message"`
	Fix      string `json:"fix"`
}

// Finish makes findings fit to show: it redacts and shortens their texts, drops
// repeats, sorts them most severe first and gives each its ID. It may be called
// again after lists are joined.
func Finish(findings []Finding) []Finding {
	out := make([]Finding, len(findings))
	// Messages and fixes repeat, and redacting is the slow part.
	shown := map[string]string{}
	show := func(text string) string {
		if _, known := shown[text]; !known {
			shown[text] = Clip(redact.Text(text), maxMessage)
		}
		return shown[text]
	}
	// One long line may be the evidence of many findings in a row.
	var evidence, excerpt string
	for i, f := range findings {
		if f.Evidence != evidence {
			evidence, excerpt = f.Evidence, Clip(redact.Text(strings.TrimSpace(f.Evidence)), maxEvidence)
		}
		f.ID, f.Evidence = "", excerpt
		f.Message, f.Fix = show(f.Message), show(f.Fix)
		out[i] = f
	}
	slices.SortFunc(out, func(a, b Finding) int {
		if place := cmp.Or(
			cmp.Compare(a.Severity.Rank(), b.Severity.Rank()), cmp.Compare(redLineFirst(a), redLineFirst(b)),
			strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
		); place != 0 {
			return place
		}
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Evidence, b.Evidence), cmp.Compare(a.Fix, b.Fix))
	})
	out = slices.Compact(out)
	seen := make(map[string]int, len(out))
	for i := range out {
		f := &out[i]
		key := strings.Join([]string{f.Rule, f.File, f.Evidence, f.Message}, "\x00")
		sum := sha256.Sum256([]byte(key + "\x00" + strconv.Itoa(seen[key])))
		f.ID = hex.EncodeToString(sum[:5])
		seen[key]++
	}
	return out
}

const (
	maxEvidence = 240
	maxMessage  = 600
)

func redLineFirst(f Finding) int {
	if f.Family == IronLaw {
		return 0
	}
	return 1
}

// Clip shortens text to at most limit characters, marking the cut with an ellipsis.
func Clip(text string, limit int) string {
	if len(text) <= limit || len(text) <= utf8.UTFMax*limit && utf8.RuneCountInString(text) <= limit {
		return text
	}
	end := 0
	for range limit - 1 {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	return text[:end] + "…"
}

// CrossesRedLine reports whether the finding halts the work.
func (f Finding) CrossesRedLine() bool { return f.Family == IronLaw && f.Severity == Critical }
