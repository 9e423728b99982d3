package hooks

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// A brief is the task in the person's own words, redacted.
type brief struct {
	Intent   string   `json:"intent,omitempty"`
	NonGoals []string `json:"nonGoals,omitempty"`
	// Latest is the last prompt that asked for something. Only it can permit a risky command.
	Latest string `json:"latest,omitempty"`
}

const (
	longestPrompt = 64 << 10
	longestIntent = 8000
	mostNonGoals  = 40
)

var (
	// hostText matches the blocks that hosts add to a prompt. Their tags have a hyphen or an underscore.
	hostText = rx.New(`(?s)<(?:system|task|ide|local|hook|session|environment|command)[-_][\w-]+[^>]*>.*</(?:system|task|ide|local|hook|session|environment|command)[-_][\w-]+>|--- Content from referenced files ---.*`)
	assent   = rx.New(`(?i)^(?:[\s\pP\pS\d]+|(?:y|yes|yeah|yep|yup|ok|okay|sure|fine|good|great|nice|perfect|right|alright|lgtm|thanks?|thank you|please|pls|go|on|ahead|for|with|do|it|that|this|them|those|so|and|then|now|continue|proceed|carry|keep|going|resume|next|try|again|retry|sounds|looks|to me|that's|is|correct|agreed|approved|finish|up|the|rest|plan|option|first|second|one|both|all|of|fix|let's|no|nope|a|b|c)\b|はい|ええ|続けて|続き|進めて|ください|お願い(?:します)?|それで|どうぞ|好的?|继续|繼續|可以|是的?|请|請|吧|谢谢|謝謝)*$`)
	addition = rx.New(`(?i)^\W*(?:(?:yes|yeah|yep|ok|okay|sure|no|nope|also|and|but|plus|oh|wait|actually|still|continue|go on|go ahead|carry on|keep going|one more|while you|that|it|you (?:forgot|missed|also|still))\b|please also|はい|それと|あと|また|さらに|还有|另外|好的|继续)`)
	standing = rx.New(`(?i)\b(?:never|ever|from now on|going forward|this (?:session|conversation))\b|今後|絶対に|以后|永远`)
)

func ownWords(prompt string) string {
	return strings.TrimSpace(hostText.Replace(strings.ToValidUTF8(prompt[:min(len(prompt), longestPrompt)], ""), ""))
}

// after returns the brief once the person has written another prompt. Mere
// assent changes nothing, a follow-up adds to the task, and anything else is a
// new task, which keeps only the non-goals that were meant to last.
func (b brief) after(prompt string) brief {
	prompt = redact.Text(strings.ReplaceAll(ownWords(prompt), "’", "'"))
	if assent.Match(prompt) {
		return b
	}
	asked, nonGoals := readPrompt(prompt)
	next := brief{Intent: asked, Latest: rule.Clip(asked, longestIntent)}
	continues := addition.Match(prompt) || len(words.Requests(asked)) == 0 || len(nonGoals) > 0 && len(asked) <= len(strings.Join(nonGoals, ". "))+len("please .")
	if continues {
		next.Intent = strings.TrimSpace(b.Intent + "\n" + asked)
	}
	next.Intent = rule.Clip(next.Intent, longestIntent)
	kept := slices.DeleteFunc(slices.Clone(b.NonGoals), func(old string) bool {
		return !continues && !standing.Match(old) || lifts(asked, old) || slices.Contains(nonGoals, old)
	})
	next.NonGoals = slices.Concat(nonGoals, kept)
	next.NonGoals = next.NonGoals[:min(len(next.NonGoals), mostNonGoals)]
	return next
}

var limitWords = rx.New(`(?i)\b(?:do not|don't|never|ever|no|not|without|avoid|leave|keep|alone|only|new|any\w*|from now on|(?:touch|chang|modif|edit|alter|add|updat|unchang|untouch)\w*|files?|code|src|folder|directory)\b`)

// lifts reports whether a later prompt asks for the very thing that a non-goal names.
func lifts(asked, nonGoal string) bool {
	named := words.Stems(limitWords.Replace(nonGoal, " "))
	return len(named) > 0 && slices.ContainsFunc(words.Requests(asked), func(request string) bool {
		stems := words.Stems(request)
		return !slices.ContainsFunc(named, func(stem string) bool { return !slices.Contains(stems, stem) })
	})
}

const (
	changing = `touch|chang|modif|edit|alter|add|introduc|break|remov|delet|skip|weaken|updat|renam|refactor|rewrit|upgrad|bump|us(?:e|ing)|disabl`
	// clauseStart keeps "the tests don't pass" and "I never said" from being read as orders.
	clauseStart = `(?:^|[,;:(] ?| - | ?— ?| (?:and|but|so) )(?:(?:please|pls|but|and|also|just|from now on,?|whatever you do,?) )*`
)

var (
	limit = rx.New(`(?i)` + clauseStart + `((?:do not|don'?t|never|you (?:must|should|may)(?: not|n't| never)|avoid (?:` + changing + `)\w*|(?:stay|keep) (?:out of|away from)|hands off|only (?:touch|change|modify|edit)|(?:make )?no (?:new|other|more|extra|breaking|changes?|edits?)\b|no (?:[\w/-]+ ){1,2}(?:changes?|edits?)\b|(?:leave|keep) .{1,80}? (?:alone|untouched|unchanged|intact|as (?:it )?is|the same)\b|[^,;]{1,60} (?:must|should)(?: not|n't) (?:change|be (?:changed|touched|modified))|[^,;]{1,60} (?:is|are) (?:off[- ]limits|out of scope))[^;]*)` +
		`|\b(without (?:` + changing + `)\w*ing [^,;]*|without (?:any )?new [^,;]*)`)
	limitCJK = rx.New(`(?:不要|别|別|请勿|請勿|禁止|不得|不准)(?:修改|改|动|動|碰|添加|新增|增加|删除|刪除|引入|使用)[^，。；,;]+|[^、。]+(?:(?:触ら|変更し|変え|追加し|削除し|編集し|使わ)(?:ないで|ないこと|ずに?)|(?:変更|追加|削除|編集)せずに?)`)
	// manner matches what sounds like a limit and is about the conversation, not the work.
	manner       = rx.New(`(?i)^(?:do not|don'?t|never|you \w+(?: not|n't)) ?(?:forget|worry|mind|know|understand|think|see|care|hesitate|bother|ask|explain|stop|wait|tell|apologi[sz]e|be|commit|push|run|want to know|you)\b`)
	nextRequest  = rx.New(`(?i)(?:,? (?:and )?then |, (?:just|but|instead) | but ).*$`)
	limitHeading = rx.New(`(?i)^\W*(?:non[- ]?goals?|out of scope|off[- ]limits|(do not|don'?t|never)(?: (?:touch|change|modify|edit))?)\s*(?::\s*(.*))?$`)
)

// readPrompt returns the person's own sentences, without pasted code and quotations, and the limits among them.
func readPrompt(prompt string) (asked string, nonGoals []string) {
	var own []string
	for _, s := range doc.ParseProse(strings.ReplaceAll(hardBreak.Replace(prompt, "$1\n\n$2"), "\r", "")).Sentences() {
		if !s.Authored() {
			continue
		}
		if listed, ok := listedLimit(s); ok {
			nonGoals = append(nonGoals, listed...)
			continue
		}
		own = append(own, s.Text)
		if !strings.HasSuffix(s.Text, "?") {
			nonGoals = append(nonGoals, limitsIn(s)...)
		}
	}
	return strings.Join(own, "\n"), nonGoals
}

// hardBreak matches a line break before a limit, which in a prompt ends a sentence.
var hardBreak = rx.New(`(\S)[ \r]*\n((?:Do not|[Dd]on't|Never|No |Non-goal|Out of scope|Leave |Keep |Only ))`)

// listedLimit reads a sentence that is, or stands under, a label such as "Non-goals:".
func listedLimit(s doc.Sentence) ([]string, bool) {
	if m := limitHeading.Groups(s.Text); m != nil {
		return strings.FieldsFunc(strings.TrimRight(m[2], "."), func(r rune) bool { return r == ';' }), true
	}
	for _, label := range []string{s.Lead, s.Heading} {
		if m := limitHeading.Groups(label); m != nil && s.Scope == doc.ScopeItem {
			if m[1] != "" {
				return []string{strings.TrimRight(label, ": ") + " " + s.Text}, true
			}
			return []string{s.Text}, true
		}
	}
	return nil, false
}

func limitsIn(s doc.Sentence) []string {
	var found []string
	own := s.Own()
	for _, at := range limit.AllIndexes(s.Text) {
		from, to := max(at[2], at[4]), max(at[3], at[5])
		text := strings.TrimRight(nextRequest.Replace(s.Text[from:to], ""), ".!) ")
		if quoted := own[from] == ' '; !quoted && !manner.Match(text) {
			found = append(found, text)
		}
	}
	return append(found, limitCJK.All(s.Text)...)
}
