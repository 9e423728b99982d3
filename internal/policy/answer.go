package policy

import (
	"errors"
	"strings"
	"unicode"

	"github.com/edagent/ed-agent/internal/text/rx"
)

// Reasons why words are not a decision.
var (
	ErrNoAnswer = errors.New("it gives no reason")
	ErrRefusal  = errors.New("it reads as a refusal or a delay, not an acceptance")
	ErrNoName   = errors.New("it is not a person's name")
)

const (
	// placeholder is a whole answer that says nothing.
	placeholder = `^(n a|na|none|null|nil|undefined|nothing|tbd|tbc|todo|idk|dunno|unknown|unsure|maybe|perhaps|pending|later|pass|skip|whatever|why|what|because|answer|reason|your answer|your reason|x+|h+m+|u+[hm]+|asdf\w*|false|no comment|no reason|no answer|なし|無し|不明|未定|无|無|没有|待定)$`

	// opensRefusing is a first clause that turns the request down.
	opensRefusing = `^(no+|nope|nah|never|no way|no thanks|no thank you|negative|absolutely not|definitely not|certainly not|of course not|not (yet|now|today|this one|like this|so fast)|stop|wait|hold|hold (on|off|it)|on hold|block(ed)?|veto(ed)?|nack|nak|abort(ed)?|cancel(l?ed)?|revert( it| this| that)?|undo( it| this| that)?|fix (it|this|that)( first)?|please (don t|do not)|don t|do not|unacceptable|いいえ|いや|だめ|ダメ|駄目|不|否|不行|不要|不可以)$`

	// refuses is a refusal or an "I don't know" wherever it stands.
	refuses = `^(rejected|denied|declined|refused|disapproved|unapproved)\b|^(reject|deny|decline|refuse)( it| this| that|$)` +
		`|\b(i|we|user|they|he|she|person|owner|reviewer) (have |has |must |hereby )?(refuse[ds]?|reject(ed|s)?|decline[ds]?|object|disagree[ds]?|said no|says no)\b( to (answer|say|approve|accept|sign|explain|confirm)| this| it| that|$| the (change|plan|run|diff|work))` +
		`|\b(do not|don t|dont|does not|doesn t|did not|didn t|will not|won t|wont|cannot|can t|can not|must not|should not|shouldn t|never|not going to|rather not|prefer not to|unable to) (be )?(ship|shipped|merge|merged|release|deploy|approve|accept|agree|sign|proceed|consent|answer|say|know|confirm|care)\b( (it|this|that|off|yet|why|now|to|with|until|the change|the plan|the question)\b|$)` +
		`|^((it|this|that|i|we|the (change|plan|work|diff)) (is |s |am |m |are |re )?|still |definitely )?(not|isn t) (yet )?(approved|accepted|acceptable|ok|okay|ready|signed off|sure|answering|confirmed)\b` +
		`|\b(no idea|no clue|no comment|changes requested|request(ing)? changes|needs? (more )?(re)?work|ask (me )?(again )?later|ask someone else|none of your business)\b` +
		`|却下|拒否|不承認|(承認|許可|同意|回答|出荷)(しない|しません|できない|できません)|認め(ない|ません|られ)|答え(ない|ません|たくない|られません)|(わか|分か)(らない|りません)|保留$` +
		`|拒绝|拒絕|驳回|駁回|不(批准|同意|通过|通過|接受|知道|确定|確定|清楚)|(不要|不能|禁止)(发布|上线|合并|發布)`

	// notAName is a word that is given in place of a name, or names a machine.
	notAName = `^(yes|y|ok|okay|true|approved?|lgtm|name|your name|user|the user|human|someone|anyone|nobody|no one|me|self|auto|automatic|ai|agent|assistant|model|bot|system|claude code|codex|cursor|gemini|copilot|chatgpt|ed agent|(the |an )?ai (agent|assistant|model))$`
)

var (
	isPlaceholder = rx.New(placeholder)
	isOpeningNo   = rx.New(opensRefusing)
	isRefusal     = rx.New(refuses)
	isNotAName    = rx.New(notAName)
	clauseBreak   = rx.New(`[,.;:!?\n、。，；！？—–]| - `)
)

// CheckAnswer returns an error when text cannot close a question: it is empty,
// a placeholder, a question back, or a refusal.
func CheckAnswer(text string) error {
	text = strings.TrimSpace(text)
	whole := plainWords(text)
	if strings.IndexFunc(whole, unicode.IsLetter) < 0 || len(whole) < 2 || isPlaceholder.Match(whole) {
		return ErrNoAnswer
	}
	if strings.HasSuffix(text, "?") || strings.HasSuffix(text, "？") {
		return ErrNoAnswer
	}
	for i, clause := range clauseBreak.Regexp().Split(text, -1) {
		clause = plainWords(clause)
		if isRefusal.Match(clause) || i == 0 && isOpeningNo.Match(clause) {
			return ErrRefusal
		}
	}
	return nil
}

// CheckName returns an error when text cannot stand as the name on an approval.
func CheckName(text string) error {
	const longest = 120
	err := CheckAnswer(text)
	if errors.Is(err, ErrRefusal) {
		return err
	}
	if err != nil || len(text) > longest || strings.ContainsFunc(text, unicode.IsControl) || isNotAName.Match(plainWords(text)) {
		return ErrNoName
	}
	return nil
}

// plainWords lowers text and leaves one space between its words.
func plainWords(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), " ")
}
