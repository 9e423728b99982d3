package marketing

import (
	"regexp/syntax"
	"slices"

	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	planNames = []string{
		"Free", "Starter", "Basic", "Lite", "Solo", "Personal", "Standard", "Essential", "Essentials", "Plus", "Pro",
		"Professional", "Premium", "Team", "Growth", "Business", "Scale", "Enterprise", "Family", "Student",
	}
	notAPlan = rx.New(`^(?:Free (?:for|trial|to)|(?:The|Our|Your|One|Every|Each|This|A) )`)
	planWord = rx.New(`^ (?:plan|tier)\b`)
)

// ofPlan returns " of the Pro plan" for the plan named nearest before a figure,
// else after it or in its heading, and "" when there is none.
func (r *figureReader) ofPlan(f figure) string {
	name := lastPlan(f.Statement.Text[:f.Span.Start])
	if name == "" {
		name = firstPlan(f.Statement.Text[f.Span.End:])
	}
	if name == "" {
		name = r.headingPlan.Of(f.Heading, firstPlan)
	}
	if name == "" {
		return ""
	}
	return " of the " + name + " plan"
}

func firstPlan(text string) (name string) {
	for i := 0; i < len(text) && name == ""; i++ {
		if isCapital(text[i]) {
			name = planAt(text, i)
		}
	}
	return name
}

func lastPlan(text string) (name string) {
	for i := len(text) - 1; i >= 0 && name == ""; i-- {
		if isCapital(text[i]) {
			name = planAt(text, i)
		}
	}
	return name
}

// planAt returns the word that the capital at i starts, if it is a usual name for a plan or is called one.
func planAt(text string, i int) string {
	if i > 0 && isWordByte(text[i-1]) {
		return ""
	}
	end := i + 1
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	word := text[i:end]
	if (slices.Contains(planNames, word) || len(word) > 1 && planWord.Match(text[end:])) && !notAPlan.Match(text[i:]) {
		return word
	}
	return ""
}

func isCapital(c byte) bool { return c-'A' < 26 }

func isWordByte(c byte) bool { return syntax.IsWordChar(rune(c)) }
