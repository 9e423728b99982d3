package optimize

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/prose"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
)

var figureMarks = map[doc.Script]string{doc.Latin: " [figure needed]", doc.Japanese: "［要数値］", doc.Chinese: "［需补充数据］"}

// MarkFigures puts a mark, in the sentence's language, after each benefit that
// has no figure. It supplies no figure, and marks nothing twice.
func MarkFigures(text string, mission rule.Mission) (string, []Edit) {
	return markFigures(text, &rule.Pass{Doc: doc.ParseProse(text), Brief: rule.Brief{Mission: mission}})
}

// markFigures takes a pass over the text as prose.
func markFigures(text string, p *rule.Pass) (string, []Edit) {
	var open []claim
	for _, c := range prose.Unquantified(p) {
		open = append(open, claim{c, strings.ContainsAny(c.Text, digits)})
	}
	if len(open) == 0 {
		return text, nil
	}
	var changes []change
	var edits []Edit
	for _, b := range blocksOf(text) {
		for len(open) > 0 && open[0].Line < b.line {
			open = open[1:]
		}
		raw := text[b.start:b.end]
		lastLine, here := b.line+strings.Count(raw, "\n"), 0
		for here < len(open) && open[here].Line <= lastLine {
			here++
		}
		for _, m := range marksOf(raw, open[:here]) {
			changes = append(changes, change{b.start + m.at, b.start + m.at, m.text})
			edits = append(edits, Edit{
				Line: b.line, What: fmt.Sprintf("Marked %q as needing a figure.", redact.Text(m.phrase)),
				Why: "Only the author can supply the measurement.", Pattern: "unquantified-benefit",
			})
		}
	}
	return apply(text, changes), edits
}

type claim struct {
	prose.Claim
	hasDigits bool
}

type mark struct {
	at           int
	text, phrase string
}

// marksOf places a block's claims. One that lies inside a link is passed over.
func marksOf(raw string, claims []claim) []mark {
	const lookAhead = 4
	if len(claims) == 0 {
		return nil
	}
	var marks []mark
	v := viewOf(raw)
	for _, s := range v.sentences() {
		plain := withoutEmphasis.Replace(s.text)
		i := slices.IndexFunc(claims[:min(len(claims), lookAhead)], func(c claim) bool {
			// The same phrase may stand in an earlier sentence that has its figure.
			return strings.Contains(plain, c.Phrase) && (c.hasDigits || !strings.ContainsAny(plain, digits))
		})
		if i < 0 {
			continue
		}
		if !isMarked(claims[i].Text) {
			end := s.offset + len(strings.TrimRight(s.text, " .!:|。！："))
			marks = append(marks, mark{v.rawOffset(end), figureMarks[doc.ScriptOf(s.text)], claims[i].Phrase})
		}
		claims = claims[i+1:]
	}
	return marks
}

const digits = "0123456789"

var withoutEmphasis = strings.NewReplacer("*", "", "_", "")

func isMarked(sentence string) bool {
	for _, mark := range figureMarks {
		if strings.Contains(sentence, mark) {
			return true
		}
	}
	return false
}
