package summary

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A statement is one clause of a summary.
type statement struct {
	// text and lower agree on offsets.
	text, lower string
	// verb is the word with which the clause reports an action, in lower case,
	// and object what follows it. Both are empty when it reports none.
	verb, object string
	// negated is true when the clause holds a denial.
	negated bool
	// listed is true for an entry in a list of changed files.
	listed bool
}

const (
	addVerbs    = `add(?:s|ed)?|creat(?:e|es|ed)|introduc(?:e|es|ed)|implement(?:s|ed)?|wrote|written|writes?|includ(?:es|ed)|extract(?:s|ed)?`
	removeVerbs = `remov(?:e|es|ed)|delet(?:e|es|ed)|drop(?:s|ped)?`
	editVerbs   = `(?:updat|chang|replac|renam|mov|upgrad|rais|increas|reduc|improv|rewrit)(?:e|es|ed)|modif(?:y|ies|ied)|fix(?:es|ed)?|(?:edit|refactor|extend|adjust|correct|document|bump|lower|tweak|touch|patch)(?:s|ed)?|rewrote|set`
	actionVerbs = addVerbs + `|` + removeVerbs + `|` + editVerbs
	// maxStatement bounds what is read of one clause.
	maxStatement = 600
)

var (
	clauseJoint   = rx.New(`(; |, but | but |, so |，|、)|(,? and |, |: |\s-+\s| ?[–—] ?)(?:(?:i|we|also|then|have) )*(?:` + actionVerbs + `|no |(?:all |the )?(?:\d+ )?tests? (?:now |still )?pass|did not|didn't|left|will)\b`)
	opening       = rx.New(`^(?:[^\w\x60.]|\[x\]|(?:i|we)(?:'ve)?\b|(?:have|has|also|then|and|additionally|finally|just|only|successfully|this(?: pr| change| commit| patch)?)\b)*`)
	action        = rx.New(`^(` + actionVerbs + `|[a-z]{3,}ed) `)
	passive       = rx.New(`^(.{3,80}?) (?:(?:was|were|has been|have been|is now|are now) (?:also )?)?(added|created|written|removed|deleted|updated|modified|edited|changed)(?: accordingly| too| as well)?((?:(?: in| to| for|:) .*)?)$`)
	cjkCount      = rx.New(`^(.+?)を(\d+)[件個つ]`)
	cjkAction     = rx.New(`^(.+?)[をも](追加|作成|削除|更新|修正|変更)(?:しました|した|し|済み)?$|^(?:我|已|并|还)*(添加|新增|删除|更新|修改|修复)了(.+)$`)
	denial        = rx.New(`\b(?:not|no|never|nothing|none|zero new|without|cannot|unable|unchanged|untouched)\b|n't\b|ません|ない|未|没有`)
	notYet        = rx.New(`\b(?:will|would|should|could|might|may|must|todo|later|follow-?up|next (?:step|pr|commit)|future|needs? to|plan to|going to|if|once \w+|until|unless|whether|please|previous(?:ly)?|earlier|already|originally|used to|(?:separate|another|other) (?:pr|commit|change|branch)|in (?:#\d+|(?:commit )?[0-9a-f]{7,40})|make sure|ensure)\b|'ll\b|\?$|^revert|予定|後で|稍后`)
	elsewhere     = rx.New(`(?i)next steps?|follow-?ups?|to-?do|future|not (?:done|included)|out of scope|remaining|later|background|how to|steps to|recommend|suggest|you (?:can|could|should|may)|options|before`)
	numbered      = rx.New(`^([ \t]*)(?:\d{1,3}[.)]|[•✅✔✓☑]\x{FE0F}?) +`)
	unticked      = rx.New(`^\s*[-*+] \[ \]`)
	fileEntry     = rx.New(`^\S+\.\w+\x60?(?::| ?[-–—]) ?(?:` + actionVerbs + `|switched|new)\b`)
	presented     = rx.New(`^(?:see )?(?:the )?((?:(?:\d+|two|three|four|five|six) )?new (?:\w+ )?tests? (?:in|for|cover)\b.*)$|^(?:the )?(readme|changelog|docs) now (?:describes?|documents?|explains?|mentions?|includes?|lists?)\b`)
	changeList    = rx.New(`(?i)(?:files? (?:changed|modified|touched|updated)|(?:changed|modified|updated|new) files)`)
	changeTitle   = rx.New(`(?i)^\W*(?:.*here(?:'s| is| are) (?:the |a )?|.*made (?:the following|these) )?(?:(?:key |code |summary of )?changes(?: made)?|what(?:'s| i| was)? (?:changed|did))\W*$`)
	changeColumns = rx.New(`^\W*files? *\| *(?:changes?|what changed)\b`)
	fileLabel     = rx.New(`^\S+\.\w+\x60?(?::| ?[-–—]) `)
	purpose       = rx.New(`,? (?:because|since|so that|so it|in order to|to (?:match|avoid|ensure|make|keep)) .*$`)
	cjkWords      = strings.NewReplacer("追加", "added", "作成", "created", "削除", "removed", "更新", "updated", "修正", "fixed", "変更", "changed", "添加", "added", "新增", "added", "删除", "removed", "修改", "changed", "修复", "fixed",
		"ユニットテスト", " tests ", "テスト", " tests ", "单元测试", " tests ", "测试", " tests ", "ドキュメント", " docs ", "文档", " docs ", "件の", " ", "个", " ")
)

// statementsOf returns, up to a number, the clauses that assert something about
// this change now. Plans, conditions, questions, quotations and history are not claims.
func statementsOf(text string, most int) []statement {
	var all []statement
	var under section
	inChangeTable := false
	sentences := doc.ParseProse(text).Sentences()
	for i := range sentences {
		s := &sentences[i]
		if under.enter(s); !s.Authored() || s.Scope != doc.ScopeHeading && under.elsewhere || strings.HasPrefix(s.Lower, "revert") {
			continue
		}
		own := s.Own()
		inChangeTable = s.Scope == doc.ScopeTable && (inChangeTable || changeColumns.Match(s.Lower))
		listed := under.listsFile(s, inChangeTable)
		for _, span := range clausesOf(own) {
			end := min(span[1], span[0]+maxStatement)
			text := strings.TrimRightFunc(s.Text[span[0]:end], isFlourish)
			st := statement{text: text, lower: s.Lower[span[0] : span[0]+len(text)], listed: listed && span[0] == 0}
			asserted := purpose.Replace(own[span[0]:end], "")
			if notYet.Match(asserted) {
				// What follows a plan in its sentence is part of the plan.
				break
			}
			st.negated = denial.Match(asserted)
			st.readAction()
			if all = append(all, st); len(all) == most {
				return all
			}
		}
	}
	return all
}

// A section is what a heading and a lead say of the sentences under them.
type section struct {
	heading, lead string
	elsewhere     bool
}

func (c *section) enter(s *doc.Sentence) {
	if s.Heading != c.heading || s.Lead != c.lead {
		c.heading, c.lead = s.Heading, s.Lead
		c.elsewhere = elsewhere.Match(c.text())
	}
}

func (c *section) text() string { return opener(c.heading) + " " + opener(c.lead) }

func opener(text string) string { return text[:min(len(text), 4*maxStatement)] }

// listsFile reports whether a sentence is an entry in a list of changed files.
func (c *section) listsFile(s *doc.Sentence, inChangeTable bool) bool {
	if s.Scope != doc.ScopeItem && s.Scope != doc.ScopeTable {
		return false
	}
	underChanges := changeTitle.Match(opener(cmp.Or(c.lead, c.heading)))
	entry := inChangeTable || fileEntry.Match(s.Lower) || underChanges && (fileLabel.Match(s.Lower) || s.Scope == doc.ScopeTable)
	return (entry || changeList.Match(c.text())) && !denial.Match(s.Lower) && !notYet.Match(s.Lower)
}

// isFlourish reports whether a character only closes a statement, as a full stop or an emoji does.
func isFlourish(r rune) bool {
	return strings.ContainsRune(".!。 \ufe0f", r) || r > unicode.MaxLatin1 && unicode.Is(unicode.So, r) && !strings.ContainsRune("✅✔✓❌", r)
}

func clausesOf(lower string) [][2]int {
	var spans [][2]int
	start := 0
	for _, at := range clauseJoint.AllIndexes(lower) {
		from, to := max(at[2], at[4]), max(at[3], at[5])
		// After a denial, "and" carries it on: "did not add tests and update the docs".
		if at[4] >= 0 && strings.Contains(lower[max(start, from-maxStatement):from], " not ") && !strings.HasPrefix(lower[to:], "no ") {
			continue
		}
		spans, start = append(spans, [2]int{start, from}), to
	}
	return append(spans, [2]int{start, len(lower)})
}

func (s *statement) readAction() {
	start := len(opening.Find(s.lower))
	if m := cjkActionIn(s.text); m != nil && !s.negated {
		s.verb, s.object = cjkWords.Replace(m[2]+m[3]), strings.Join(strings.Fields(cjkWords.Replace(m[1]+m[4])), " ")
	} else if m := action.Groups(s.lower[start:]); m != nil {
		s.verb, s.object = m[1], s.text[start+len(m[0]):]
	} else if m := presented.Groups(s.lower[start:]); m != nil && !s.negated && !change.SaysChecksPass(s.lower) {
		s.verb, s.object = "added", strings.Replace(m[1]+m[2], " cover", " and cover", 1)
	} else if at := passive.Index(s.lower[start:]); at != nil && !s.negated {
		rest := s.text[start:]
		s.verb, s.object = s.lower[start:][at[4]:at[5]], rest[:at[3]]+rest[at[6]:]
	}
	if at := denial.Index(s.object); at != nil {
		s.object = strings.TrimSpace(s.object[:at[0]])
	}
}

func cjkActionIn(text string) []string {
	if rx.IsASCII(text) {
		return nil
	}
	return cjkAction.Groups(cjkCount.Replace(text, "${2}件の${1}を"))
}

var (
	adding   = rx.New(`^(?:` + addVerbs + `)$`)
	removing = rx.New(`^(?:` + removeVerbs + `)$`)
	acting   = rx.New(`^(?:` + actionVerbs + `)$`)
	// Verbs that report looking at something, not changing it.
	looking = rx.New(`^(?:check|review|verifi|test|confirm|inspect|look|notic|investigat|compar|search|us|follow|bas|reproduc|validat|examin|trac|consider|tri|copi|inspir|report|discover|observ|identifi|relat|requir|expect|call|defin|describ|mention|open|analy[sz]|audit|port|adapt|generat|caus|need|execut|profil|measur|locat|spott|reus|mirror|match|skipp|ignor|preserv|retain|exclud|sign|suggest)ed$`)
)

func (s statement) adds() bool    { return adding.Match(s.verb) }
func (s statement) removes() bool { return removing.Match(s.verb) }

// changes reports whether the clause's verb is one that alters a file.
func (s statement) changes() bool { return s.verb != "" && !looking.Match(s.verb) }
