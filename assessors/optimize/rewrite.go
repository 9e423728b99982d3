package optimize

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/prose/filler"
	"github.com/edagent/ed-agent/assessors/redact"
)

// An Edit is one change to a text.
type Edit struct {
	// Line is where the edited paragraph starts in the text that was given.
	Line int    `json:"line"`
	What string `json:"what"`
	Why  string `json:"why"`
	// Pattern is the ID of the rule that the edit answers.
	Pattern string `json:"pattern"`
}

var reasons = map[filler.Kind]Edit{
	filler.Word:   {Pattern: "filler-word", Why: "The plain wording says the same."},
	filler.Phrase: {Pattern: "stock-phrase", Why: "The stock phrase only delays the point."},
	filler.Chat:   {Pattern: "assistant-residue", Why: "It was addressed to a chat, not to the reader."},
}

// Rewrite takes filler out of Markdown or plain text where that is safe, and
// leaves every other byte as it is. It never touches code, quotations, links,
// names, figures, negations or legal wording, and rewriting its result changes nothing.
func Rewrite(text string) (string, []Edit) {
	// A heading's words are its address, so they stay if anything links to one.
	keepHeadings := strings.Contains(strings.ReplaceAll(text, "](#)", ""), "](#")
	var changes []change
	var edits []Edit
	for _, b := range blocksOf(text) {
		if b.heading && keepHeadings {
			continue
		}
		rewritten, made := rewriteBlock(text[b.start:b.end], b.line)
		if len(made) == 0 || b.marked && rewritten == "" {
			continue
		}
		if rewritten == "" {
			b.end += len(blankLinesAt(text[b.end:]))
		}
		changes, edits = append(changes, change{b.start, b.end, rewritten}), append(edits, made...)
	}
	if out := apply(text, changes); strings.Trim(out, " \t\r\n\uFEFF") != "" {
		return out, edits
	}
	return text, nil
}

// blankLinesAt returns the white space that starts text, up to its last line end.
func blankLinesAt(text string) string {
	space := text[:len(text)-len(strings.TrimLeft(text, " \t\r\n"))]
	return space[:strings.LastIndexByte(space, '\n')+1]
}

// mostPasses bounds the work on one block. Neighbouring filler takes a pass each.
const mostPasses = 16

// rewriteBlock edits until nothing is left to fix. A block that does not settle is left whole.
func rewriteBlock(original string, line int) (string, []Edit) {
	raw := original
	var edits []Edit
	for pass := range mostPasses {
		v := viewOf(raw)
		fixes, telling := fixesOf(v)
		if len(fixes) == 0 || pass == 0 && !telling {
			return raw, edits
		}
		changes := make([]change, len(fixes))
		for i, f := range fixes {
			changes[i] = change{v.rawOffset(f.start), v.rawOffset(f.end), f.with}
			edit := reasons[f.kind]
			edit.Line, edit.What = line, f.what
			edits = append(edits, edit)
		}
		raw = strings.TrimRight(apply(raw, changes), " \t\r\n")
	}
	return original, nil
}

type fix struct {
	change
	kind filler.Kind
	what string
}

// fixesOf returns the safe changes that do not touch one another, and whether
// the block holds enough filler for its everyday words to count.
func fixesOf(v view) (fixes []fix, telling bool) {
	found, end := 0, -1
	for _, s := range v.sentences() {
		matches := filler.Find(s.text, s.lower, false)
		if len(matches) == 0 || filler.Legal(s.lower) {
			continue
		}
		for _, m := range matches {
			found++
			telling = telling || m.Weight >= filler.Strong || found > 2
			c, safe := mend(s, m)
			if c.start, c.end = c.start+s.offset, c.end+s.offset; safe && c.start > end {
				fixes, end = append(fixes, fix{c, m.Kind, describe(s, m)}), c.end
			}
		}
	}
	return fixes, telling
}

func describe(s sentence, m filler.Match) string {
	was := redact.Text(strings.Trim(s.text[m.Start:m.End], " ,:，、"))
	if m.Fix == filler.Swap {
		return fmt.Sprintf("Replaced %q with %q.", was, m.Plain)
	}
	return fmt.Sprintf("Removed %q.", was)
}
