package grounding

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	firstPlace = `(?:#1|no\. ?1|number one)`
	accolade   = `\b(?:market leader|best-selling|fastest-growing|award-winning|world's (?:first|largest|best|fastest|leading))\b|業界(?:初|no\.?1|最)|世界初|(?:全球|全国|行业|销量)第一`
)

var (
	courtesy = rx.New(`^(?:dear|hi|hello|thanks|thank you|best regards|kind regards|sincerely|welcome|please|let's|let us|feel free|i hope|we hope|here is|here's|here are|` +
		`click|contact us|learn more|read more|sign up|get started|try|see)\b|(?:ください|お願いします|ありがとうございま[すし]た?)。?$|^(?:请|谢谢|感谢)`)
	hedge       = rx.New(`\b(?:can|would|should|possib\w+|potential\w*|likely|expect\w*|suggest\w*|ask\w*|wonder\w*|question\w*|consider\w*|discuss\w*|offer\w*)\b`)
	changeWords = rx.New(`\b(?:ris(?:e|es|en|ing)|rose|rais\w+|gr[eo]w\w*|increas\w+|decreas\w+|f[ae]ll\w*|drop\w*|cut\w*|reduc\w+|lower\w*|up|down|chang\w+|fix\w*|correct\w*|updat\w+|replac\w+|improv\w+|reach\w*|bring|get|make)\b|増|減|変更|修正|增|减|降|改`)

	// supposed finds a labelled assumption or a test step, neither of which says that anything is so.
	supposed = rx.New(`^assumption: |; expect: `)

	// appeal finds a sentence that leans on an authority.
	appeal = rx.New(`\b(?:stud(?:y|ies)|research(?:ers)?|surveys?|polls?|scientists|experts|analysts|doctors|economists|statistics|clinical trials?|science)\b(?: \w+){0,4}? ` +
		`(?:shows?|showed|shown|finds?|found|suggests?|proves?|proved|proven|confirm(?:s|ed)?|agree|say|says|indicates?|reveal(?:s|ed)?|recommend|estimates?|predicts?)\b|` +
		`\b(?:clinically|scientifically) (?:proven|tested)\b|\bit is (?:well|widely) (?:known|established|documented)\b|\bet al\.|` +
		`\baccording to (?:\w+ ){0,4}?(?:stud(?:y|ies)|research|reports?|surveys?|polls?|experts|analysts|statistics)\b|` +
		`(?:研究|調査|統計|専門家)(?:によると|によれば|では|で.{0,20}(?:判明|証明|明らか))|(?:研究|调查|数据|统计|专家)(?:表明|显示|发现|证明|指出|认为)|据.{0,10}(?:统计|调查|报道)`)
	namedAuthority = rx.New(`[Aa]ccording to (?:the )?[A-Z][a-z]+|\([A-Z][a-z]+,? (?:19|20)\d\d\)`)
	rank           = rx.New(`(?:^|\s)(?:the|rated|ranked|voted|world's) ` + firstPlace + `\b|` + accolade)
	// rankWords is rank without its common words, which would cue most sentences.
	rankWords = rx.New(firstPlace + `|` + accolade)

	// A figure is a statistic when it sizes a crowd, a change or a market.
	crowd     = rx.New(`^\+? ?(?:of )?(?:\w+ ){0,2}?(?:customers|users|companies|businesses|teams|people|developers|engineers|clients|members|subscribers|downloads|installs|patients|adults|consumers|respondents|organi[sz]ations|savers|students|employees|workers|households|shoppers|buyers|marketers|dentists|doctors|americans|startups|stores|reviews)\b|^(?:人|社|名|家|の(?:ユーザー|顧客|企業|人)|的?(?:用户|客户|企业|人|消费者))`)
	outcome   = rx.New(`\b(?:faster|slower|cheaper|better|more|less|fewer|higher|lower|sooner|rose|grew|grow(?:th|ing|s)|fell|dropped|increase[sd]|decrease[sd]|reduce[sd]|improve[sd]|boost(?:s|ed)|cuts|save[sd]|doubled|tripled|uptime|accura\w+|satisfaction|market share|on average|effective)\b|増加|減少|削減|向上|成長|満足度|高速|增长|下降|提高|提升|降低|满意度`)
	turnover  = rx.New(`\b(?:market|industry|revenue|sales|profits?|raised|valued|valuation|worth|economy)\b|市場|売上|市场|营收`)
	saving    = rx.New(`on average|saves? `)
	unsettled = rx.New(`\b(?:shall|must|should|will|would|may|might|could|if|when|unless|until|once|target|goal|aim|aims|objective|plan to|want|expect\w*|assum\w+|threshold|budget|e\.g|for example|suppose|todo|criteria|alerts?|per annum)\b|目標|予定|場合|目标|计划|如果`)
	order     = rx.New(`^(?:\d+[.)] |step \d+:? |phase \d+:? )?(?:add|set|run|use|make|keep|cut|reduce|increase|raise|lower|improve|roll|ship|deploy|enable|route|send|move|migrate|ramp|release|launch|limit|ensure|verify|check|get|grow|reach|test|invite|email|interview|survey|start|shift|allow|scale|sample)\b`)
	planning  = rx.New(`\b(?:goals?|targets?|objectives?|criteria|plan|rollout|steps|milestones|requirements|roadmap)\b`)
)

// isFactual reports whether a sentence states something, as a question, a greeting and a bare label do not.
func isFactual(s *doc.Sentence) bool {
	if isQuestion(s.Text) {
		return false
	}
	lower := strings.ToLower(s.Lower)
	if supposed.Match(lower) {
		return false
	}
	isLabel := s.Scope == doc.ScopeTable || strings.HasSuffix(lower, ":") || strings.HasSuffix(lower, "：") || courtesy.Match(lower)
	if !isLabel && s.Scope != doc.ScopeHeading {
		return true
	}
	return rank.Match(lower) || slices.ContainsFunc(quantity.Find(s.Text), func(q quantity.Quantity) bool {
		return q.Start > 0 && !q.Worded && q.Kind != quantity.Calendar || q.Kind == quantity.Percent || q.Kind == quantity.Money
	})
}

// asserts reports whether a statement has enough words to check.
func (s *statement) asserts() bool {
	return s.weight() > fullWeight && len(s.terms) > 1
}

// isCheckable reports whether a sentence calls for evidence even when none was
// offered. In a diff only an appeal to authority does, since changelogs and
// manuals are full of figures that the change itself establishes.
func (j *judge) isCheckable(s *doc.Sentence, cued cues) bool {
	if !cued.has(cueAppeal|cueAuthority|cueRank|cueStatistic) || !s.Authored() || isQuestion(s.Text) {
		return false
	}
	lower := strings.ToLower(s.Lower)
	if cued.has(cueAppeal) && appeal.Match(quotation.Replace(lower, `""`)) {
		return true
	}
	if j.isDiff {
		return false
	}
	boasts := cued.has(cueAuthority) && namedAuthority.Match(s.Text) || cued.has(cueRank) && rank.Match(lower)
	counts := !boasts && cued.has(cueStatistic) && slices.ContainsFunc(j.figuresOf(lower), func(q quantity.Quantity) bool { return isStatistic(q, lower) })
	if !boasts && !counts || unsettled.Match(lower) || order.Match(lower) {
		return false
	}
	return boasts || s.Scope != doc.ScopeItem || !planning.Match(strings.ToLower(clip(s.Heading, 0)+" "+clip(s.Lead, 0)))
}

func isStatistic(q quantity.Quantity, lower string) bool {
	before, after := lower[:q.Start], lower[q.End:]
	switch q.Kind {
	case quantity.Percent, quantity.Multiple:
		return crowd.Match(after) || outcome.Match(lower) && !strings.HasPrefix(after, " off")
	case quantity.Number:
		inTen := strings.HasSuffix(before, " out of ") || strings.HasSuffix(before, " in ") && q.Value <= 10
		return (q.Value >= 100 && q.Bound != quantity.Under || inTen) && crowd.Match(after)
	case quantity.Money:
		return q.Value >= 1e6 && turnover.Match(lower)
	case quantity.Duration:
		return strings.Contains(lower, "on average") || strings.HasSuffix(before, "saves ") || strings.HasSuffix(before, "save ")
	}
	return false
}
