package prose

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/prose/filler"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var unquantifiedBenefit = rule.Rule{
	ID: "unquantified-benefit", Family: rule.Unquantified, Severity: rule.Low,
	Title:  "Benefit with no figure",
	Reason: "A reader cannot weigh or check a gain whose size is not given.",
	Remedy: "Say by how much, against what and how it was measured, or drop the claim.",
	Document: func(p *rule.Pass) {
		for _, b := range benefits.Of(p) {
			if b.quantified {
				continue
			}
			hit := rule.Hit{File: b.file, Sentence: b.Sentence, Number: b.LineAt(b.start), Message: fmt.Sprintf("%q claims a benefit and gives no figure.", b.phrase)}
			if b.emphatic && p.Brief.Mission != rule.MissionCode {
				hit.Severity = rule.Medium
			}
			p.Report(hit)
		}
	},
	Fires: []rule.Example{
		{Text: "Since 2024, version 3.2 has improved performance."},
		{Text: "1. Examplo dramatically reduces your costs.", Severity: rule.Medium},
		{Text: "導入すると業務効率が向上します。"},
		{Text: "新系统提高了工作效率。"},
	},
	Quiet: []rule.Example{
		{Text: "The cache reduces latency from 120 ms to 45 ms."},
		{Text: "Does the cache improve performance?"},
		{Text: "The cache does not improve performance."},
		{Text: "处理成本降低了三成。"},
	},
}

const (
	gains  = `(?:productivity|efficiency|performance|revenues?|sales|profits?|profitability|conversions?|conversion rates?|engagement|growth|roi|returns|retention|satisfaction|accuracy|reliability|throughput|speed|quality|traffic|results|outcomes|uptime|margins|savings|loyalty|leads|security|yields?|experience|morale|business|workflows?|operations|scalability)`
	losses = `(?:costs?|time|times|money|hours|effort|latency|errors|churn|waste|downtime|overhead|expenses|spend|spending|bills?|risks?|workload|emissions|usage|consumption|tickets|fraud|delays|bugs|defects|turnover|thousands|millions|a fortune)`
	raises = `(?:boost|improv|increas|enhanc|maximi[sz]|accelerat|driv|grow|rais|lift|optimi[sz]|supercharg|skyrocket|elevat|streamlin|multipl)(?:e|es|s|ed|ing|y|ies)?`
	lowers = `(?:reduc|cut|lower|slash|sav|minimi[sz]|decreas|shorten|shrink|eliminat)(?:e|es|s|ed|ing|ting)?`
	hugely = `(?:dramatic|significant|substantial|drastic|massive|vast|huge|great|considerabl|tremendous|exponential|radical|remarkabl|marked|enormous|noticeabl)(?:e|y|ly|ally)?`
	better = `(?:faster|quicker|cheaper|more (?:efficient(?:ly)?|productive|accurate|reliable|profitable|affordable|performant|cost-effective|scalable))`

	gainsJA = `(?:効率|生産性|売上|売り上げ|利益|収益|性能|品質|精度|満足度|パフォーマンス|速度|成約率|コスト|費用|経費|時間|工数|負担|ミス|リスク|残業)`
	movesJA = `(?:向上|改善|削減|短縮|軽減|アップ|増加|拡大|最大化|高め|減ら|伸ば|節約)`
	gainsZH = `(?:效率|生产力|销量|销售额|收入|利润|收益|性能|质量|准确率|满意度|速度|转化率|业绩|体验|成本|费用|时间|开支|风险|错误率|能耗)`
	movesZH = `(?:提升|提高|改善|降低|减少|缩短|节省|节约|增加|增长|优化)`
)

var benefitPatterns = []*rx.Pattern{
	rx.New(`\b` + raises + ` (?:[\w'-]+ ){0,3}?` + gains + `\b`),
	rx.New(`\b` + lowers + ` (?:[\w'-]+ ){0,3}?` + losses + `\b`),
	rx.New(`\b` + hugely + ` (?:[\w-]+ )?(?:improve\w*|boost\w*|savings|gains|speed-?ups?|speeds up|better|easier|safer|outperform\w*|roi|(?:reduction|increase)s? in (?:\w+ )?(?:` + gains + `|` + losses + `))\b`),
	rx.New(`\b(?:` + gains + `|` + losses + `) (?:\w+ ){0,2}?(?:improve|drop|f[ae]ll|r[io]se|gr[eo]w|increase|decrease|reduce)\w* ` + hugely + `\b`),
	rx.New(`\b(?:is|are|'s|runs?|loads?|works?|ships?|gets?|makes?|now|much|far|way|even|paid|grow|build|deliver\w*|close|` + hugely + `) (?:[\w'-]+ ){0,3}?` + better + `\b`),
	rx.New(`\b(?:get|enjoy|see|achieve|deliver|offer|provide|bring)s? (?:\w+ )?(?:(?:higher|greater|better) ` + gains + `|(?:lower|fewer) ` + losses + `)\b`),
	rx.New(`^(?:faster|quicker|cheaper) \w+|\bspeeds up (?:your |the )?\w+|\boutperforms\b|\b(?:substantial|significant|huge|big|major) (?:reduction|gains) in \w+`),
	rx.New(gainsJA + `[をがのも][^。、]{0,8}?` + movesJA + `|` + gainsJA + movesJA + `[をがにで]|(?:大幅|劇的|飛躍的|格段)[にな][^。、]{0,6}?(?:` + movesJA + `|効率化|高速化)`),
	rx.New(movesZH + `[^。，,；]{0,8}?` + gainsZH + `|` + gainsZH + `[^。，,；]{0,4}?` + movesZH),
}

var benefitSet = rx.NewSet(benefitPatterns...)

var (
	emphasis = rx.New(`\b` + strings.TrimSuffix(hugely, `(?:e|y|ly|ally)?`) + `(?:y|ly|ally)\b|\b(?:massive|huge|dramatic|significant|substantial|skyrocket\w*|slash\w*|countless)\b|大幅|劇的|飛躍的|格段|圧倒的|显著|极大|大大`)
	// unclaimed matches the words before a benefit that make it a denial, a condition or an aim.
	unclaimed      = rx.New(`(?:\b(?:not|never|no|nor|without|cannot|rarely|if|unless|whether|when|whichever)\b|n't)[^,;:]*$|^(?:to|how to) $|\b(?:aims?|goal|try|tries|trying|wants?|needs?|ways?|how|order|hopes?|plans?|efforts?)(?: is)? to (?:\w+ )?$|\b(?:of|for|may|might|should|must) $|(?:不会|没有|无法|不能|并未|未能|如果|为了|是否|如何)[^，,]*$`)
	unclaimedAfter = rx.New(`^[^。、]{0,6}?(?:ません|ない|なかった|ため|には|場合|目指|目的|方法|かどうか|必要)|^ (?:limit|code|flag|field|setting|zone|stamp|column)s?\b`)
	afterArticle   = rx.New(`\b(?:the|an?) $`)
	// literal matches a phrase that stores a time or reports a result, and so promises nothing.
	literal = rx.New(` not |^multiple |^(?:multipl|divid)\w+ (?:\w+ )?by | over time$|^sav\w+ (?:the|its|each|a) (?:\w+ )?times?$|^rais\w+ (?:an? )?(?:errors?|exceptions?) `)
	// moved matches the words that make a figure the size of a change.
	moved        = rx.New(`\b(?:from|by|fell|rose|dropp?(?:ed|s)|down|up|fewer|less|more|faster|instead of|before)\b|から|減|増|短縮|向上|从|降|升`)
	notAFigure   = rx.New(`(?:\b(?:version|v|release|step|section|chapter|figure|table|phase|tier|level|no\.|iso|soc|rfc|issue)|#|第|バージョン|版本|ステップ|步骤) ?$`)
	wordedFigure = rx.New(`\b(?:halv(?:e|es|ed|ing)|half|doubl(?:e|es|ed|ing)|tripl(?:e|es|ed|ing)|a (?:third|quarter|fifth|tenth))\b|半減|半分|倍増|一半|减半|翻倍|翻番|[一二两三四五六七八九0-9][成割]`)
)

// A benefit is a sentence's claim that something gets better.
type benefit struct {
	*passage
	phrase               string
	start                int
	quantified, emphatic bool
}

// longestClaim bounds the search for a claim in one sentence.
const longestClaim = 2000

var benefits = rule.NewMemo(func(p *rule.Pass) []benefit {
	var found []benefit
	all := passages.Of(p)
	for i := range all {
		s := &all[i]
		b, claimed := benefitOf(s)
		// A contract's "reduce costs" is a duty or a definition, unless it boasts.
		if !claimed || (p.Brief.Mission == rule.MissionContract || filler.Legal(s.own)) && (!b.emphatic || strings.Contains(s.own, "material")) {
			continue
		}
		b.quantified = len(figures(s)) > 0 || wordedFigure.Match(s.own) || i+1 < len(all) && sizes(s, &all[i+1])
		found = append(found, b)
	}
	return found
})

func benefitOf(s *passage) (benefit, bool) {
	const reach = 20 // bytes within which a word of emphasis belongs to the claim
	own := s.own[:min(len(s.own), longestClaim)]
	if strings.HasSuffix(own, "?") || strings.HasSuffix(own, "？") || strings.HasSuffix(own, "か。") {
		return benefit{}, false
	}
	for left := benefitSet.Candidates(own); left != 0; left &= left - 1 {
		for _, at := range benefitPatterns[bits.TrailingZeros64(left)].AllIndexes(own) {
			phrase := own[at[0]:at[1]]
			if afterArticle.Match(own[:at[0]]) && !emphasis.Match(phrase) {
				continue // "the improved performance" names a thing
			}
			if !unclaimed.Match(own[:at[0]]) && !unclaimedAfter.Match(own[at[1]:]) && !literal.Match(phrase) {
				return benefit{passage: s, phrase: s.Text[at[0]:at[1]], start: at[0], emphatic: emphasis.Match(own[max(at[0]-reach, 0):min(at[1]+reach, len(own))])}, true
			}
		}
	}
	return benefit{}, false
}

// sizes reports whether next gives the size of the benefit that s claims.
func sizes(s, next *passage) bool {
	if next.file != s.file || next.Block != s.Block && s.Scope != doc.ScopeHeading && next.Lead != s.Text {
		return false
	}
	found := figures(next)
	if s.Scope == doc.ScopeHeading || next.Lead == s.Text {
		return len(found) > 0
	}
	// A figure for another benefit says nothing of this one, unless this one is only "performance".
	if other, claimed := benefitOf(next); claimed && !strings.Contains(s.own, "performance") {
		if words := strings.Fields(strings.ToLower(other.phrase)); !strings.Contains(s.own, words[len(words)-1]) {
			return false
		}
	}
	return moved.Match(next.own) && (len(found) > 1 && found[0].Comparable(found[1]) || slices.ContainsFunc(found, isRatio))
}

// figures returns the quantities that measure something: no dates, list numbers or names with digits.
func figures(s *passage) []quantity.Quantity {
	text := s.Text[:min(len(s.Text), longestClaim)]
	labelled := len(listNumber.Find(text))
	return slices.DeleteFunc(quantity.Find(text), func(q quantity.Quantity) bool {
		switch q.Kind {
		case quantity.Calendar, quantity.Ordinal, quantity.Clock:
			return true
		case quantity.Number:
			return q.Start < labelled || isLabel(text, q) || notAFigure.Match(s.Lower[max(q.Start-16, 0):q.Start])
		default:
			return false
		}
	})
}

var (
	listNumber  = rx.New(`^\(?[0-9.]+[.)、）]|^[0-9]+(?:\.[0-9]+)+ `)
	productName = rx.New(`\b[A-Z][A-Za-z]+ $`)
	countedNoun = rx.New(`^\+? (?:[a-z]+ )?[a-z]{3,}s\b|^ (?:people|staff)`)
)

// isLabel reports whether a bare number names or orders something, or is only an article.
func isLabel(text string, q quantity.Quantity) bool {
	before, after := text[:q.Start], text[q.End:]
	isYear := len(q.Text) == 4 && q.Value >= 1900 && q.Value <= 2100
	isName := strings.HasSuffix(before, " ") && productName.Match(before[strings.LastIndexByte(before[:len(before)-1], ' ')+1:]) &&
		(q.Value < 100 || !countedNoun.Match(after))
	return isYear || isName || q.Worded && q.Value <= 1 || strings.HasSuffix(before, "24/") || strings.HasPrefix(after, "/7")
}
