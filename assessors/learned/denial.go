package learned

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// reach is how many bytes either side of a match can deny it.
const reach = 90

var (
	clauseBreak = rx.New(`[;:!?—–。，；！？]|\.\s| - |\b(?:but|and|so|because|while|which|yet|then|since|when|if|until|without)\b|,`)
	// emphasis matches negative words that deny nothing.
	emphasis = rx.New(`\b(?:not (?:only|just)|why not|no doubt|without (?:a )?doubt|never been|(?:n't|not|never) (?:miss|forget|hesitate|wait|worry|beat|believe))|n't (?:just|miss|forget|hesitate|wait|worry|beat|believe)|不[仅僅但只过過错錯]|非常|[无無][论論]`)

	// presupposed matches words that take the thing for granted: "nothing beats our …".
	presupposed = rx.New(`\b(?:(?:with|beats?|than|like|on|from|about) (?:our|this|these)|better|another|other|cheaper|easier)\W+$`)

	deniesNear = rx.New(`\b(?:no|nor|neither|without|instead of|rather than|away from|far from|free of)\b(?:\W+\w+){0,2}\W*$`)
	deniesFar  = rx.New(`(?:\b(?:not|never|cannot|no longer|nothing|nobody|none|avoid\w*|stop(?:s|ped)? (?:us|call|say|offer|claim)ing|remov(?:e[sd]?|ing)|drop(?:s|ped)|ban(?:s|ned)?|forbid\w*|prohibit\w*)|n't)\b(?:\W+\w+){0,6}\W*$`)
	replaced   = rx.New(`\b(?:replac(?:e[sd]?|ing)|(?:migrat|mov|switch)\w* (?:off|from))\W+(?:(?:the|all|every)\W+)?$`)
	deniesZH   = rx.New(`(?:不|并非|並非|[没沒]有?|禁止|请勿|請勿|避免|[无無][法需])[^，。；]{0,4}$`)

	deniedAfter = rx.New(`^(?:\(\))?["'` + "`" + `]?(?: \w+){0,2}? (?:(?:is|are|was|were|has been|have been) (?:now )?(?:banned|forbidden|prohibited|removed|gone|avoided)|(?:(?:is|are|was|were|must|should|will|may)(?: not|n't| never| no longer))(?: be)? (?:allowed|permitted|used|offered|available|true|promised|called|needed|guaranteed|supported|claimed))`)
	deniedJA    = rx.New(`^[」』"` + "`" + ` ]*(?:(?:では|じゃ)(?:あり|ござい)?|という(?:わけ|訳)では(?:あり)?|(?:とは?|を|は|も)?(?:一切|絶対に)?(?:[使言書謳]|使用|利用|保証|提供|約束|お約束)?[ぁ-ん]{0,8})(?:ない|なく|ません|禁止)`)
	listGoesOn  = rx.New(`^\S*(?:, \S+)*,? n?or\b`)
	leadDenial  = rx.New(`(?:\b(?:not|never|avoid|banned|forbidden|prohibited|removed)\b|n't\b|禁止|不得|不要)[^,;]{0,30}[:：]$`)
)

// window returns the text before an offset that can bear on it, in lower case.
func window(text string, offset int) string {
	return strings.ToLower(straighten(text[max(0, offset-reach):offset]))
}

// denied reports whether the words around text[start:end] say that it is not so,
// not done or not allowed.
func denied(text string, start, end int) bool {
	after := strings.ToLower(text[end:min(len(text), end+reach)])
	if deniedAfter.Match(after) || deniedJA.Match(after) {
		return true
	}
	before := emphasis.Replace(window(text, start), "")
	inList := listGoesOn.Match(after) || strings.HasSuffix(strings.TrimRight(before, "`\""), "or ")
	from := 0
	for _, at := range clauseBreak.AllIndexes(before) {
		switch found := before[at[0]:at[1]]; {
		case found == "without":
			from = at[0]
		case found != "," || !inList:
			from = at[1]
		}
	}
	clause := before[from:]
	if presupposed.Match(clause) {
		return false
	}
	return deniesNear.Match(clause) || deniesFar.Match(clause) || replaced.Match(clause) || deniesZH.Match(clause)
}

// leadDenies reports whether a list item hangs from a lead such as "We never:".
func leadDenies(s *doc.Sentence) bool {
	// The pattern is tied to the end, and cannot reach this far back.
	const longest = 200
	return s.Lead != "" && leadDenial.Match(strings.ToLower(s.Lead[max(len(s.Lead)-longest, 0):]))
}
