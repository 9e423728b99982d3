package prose

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/grounding"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// Support says what stands behind a claim.
type Support string

// The kinds of support.
const (
	// NoFigure is a benefit whose size is not given.
	NoFigure Support = "no-figure"
	// NoSource is a statistic with no source or method.
	NoSource Support = "no-source"
	// Implausible is a statistic with no source that also looks invented.
	Implausible Support = "implausible"
	// Boast is a superlative or an appeal to unnamed authority.
	Boast Support = "boast"
	// Sourced is a figure that names its source or method. The source itself is not checked.
	Sourced Support = "sourced"
)

// A Claim is a sentence that asks the reader to believe something.
type Claim struct {
	// Text is the sentence and Phrase the part that claims. Neither is redacted.
	Text, Phrase string
	// Line is where the sentence starts.
	Line    int
	Support Support

	// passage is the index of the sentence among the passages.
	passage int
}

// Claims returns the document's benefits, statistics and boasts in order.
func Claims(p *rule.Pass) []Claim { return claims.Of(p) }

var (
	method = rx.New(`\b(?:measured|benchmark(?:ed)? (?:on|with|of|against)|surveyed|survey of|sample of|audited|median|p9[059]|n ?= ?\d|source:|sources:|our \w+ (?:data|logs|records)|a/b test|annual report|(?:across|over|in|of) [0-9,]+ (?:\w+ )?(?:runs|trials|sessions|requests|accounts|samples|tests|cases|respondents|commits))|https?://|\[\^?\d+\]|出典|調べ|調査[（(に]|計測|測定|実測|来源|实测|测得|样本|统计局|年报`)
	cited  = rx.New(`(?:[Aa]ccording to|[Rr]eported by|[Pp]ublished (?:by|in)|[Dd]ata from) (?:the |a |our )?[A-Z0-9]|\([^()]*[A-Za-z][^()]*\b(?:19|20)\d\d\b[^()]*\)|（[^（）]*(?:19|20)\d\d[^（）]*）|根据[^，。]{2,20}(?:报告|数据|调查)`)
	sample = rx.New(`https?://|n ?= ?\d|[0-9] (?:\w+ )?(?:runs|trials|sessions|requests|accounts|samples|respondents)`)
	// crowd matches what a boast counts; result, the words that make a ratio an achievement.
	crowd  = rx.New(`^\+? ?(?:\w+ )?(?:users|customers|clients|companies|businesses|teams|developers|downloads|savers|members|subscribers|reviews|brands|countries|professionals|people)\b|^\+|^(?:社|名|人|家|位)?(?:以上)?の?(?:企業|ユーザー|お客様|导入|用户|客户|企业)`)
	result = rx.New(`\b(?:users|customers|clients|companies|teams|people|faster|cheaper|better|more|growth|grew|roi|uptime|accura\w+|satisf\w+|increase\w*|improve\w*|boost\w*|sav(?:e|es|ed|ings)|earn\w*|revenue|sales|success|proven|agree|recommend\w*|reduc\w+|conversions?|productiv\w+|efficien\w+|retention)\b|満足|向上|削減|増加|成長|満意|满意|提升|提高|增长|降低|用户`)
	boast  = rx.New(`\b(?:(?:the|world's|industry's) (?:best|leading|fastest|ultimate|most (?:advanced|powerful|trusted|innovative|popular)) (?:[\w-]+ ){0,2}?(?:platform|solution|tool|app|product|service|company|provider|software|choice|team|in the|on the)|number one|second to none|(?:studies|research|experts|scientists) (?:shows?|says?|agrees?|proves?|suggests?)|(?:trusted|loved) by (?:thousands|millions|many|leading)|everyone (?:loves|agrees)|proven results)\b|(?:^|the )#1\b|業界(?:no\.?1|最高|初|トップ)|世界一|日本一|行业第一|全球领先|遥遥领先|研究表明|专家认为`)
)

// Unquantified returns the [Claims] that are [NoFigure], without judging the rest.
func Unquantified(p *rule.Pass) []Claim {
	var found []Claim
	for _, b := range benefits.Of(p) {
		if !b.quantified {
			found = append(found, Claim{b.Text, b.phrase, b.Line, NoFigure, b.index})
		}
	}
	return found
}

var claims = rule.NewMemo(func(p *rule.Pass) []Claim {
	all, shown, claimed, sourced := passages.Of(p), passageSigns.Of(p), benefits.Of(p), sourcedSentences(p)
	var found []Claim
	for i := range all {
		s := &all[i]
		var b benefit
		if len(claimed) > 0 && claimed[0].index == i {
			b, claimed = claimed[0], claimed[1:]
		}
		if phrase, support := judge(s, shown[i], b, sourced[i], p.Brief.Mission == rule.MissionContract); support != "" {
			found = append(found, Claim{s.Text, phrase, s.Line, support, i})
		}
	}
	return found
})

// sourcedSentences finds the passages that name a source or method, those
// next to one in the same paragraph, and those that the brief's sources bear out.
func sourcedSentences(p *rule.Pass) []bool {
	grounded := map[string]bool{}
	if len(p.Brief.Sources) > 0 {
		for _, c := range grounding.Claims(p) {
			grounded[c.Text] = c.State == grounding.Grounded
		}
	}
	all, shown := passages.Of(p), passageSigns.Of(p)
	sourced := make([]bool, len(all))
	for i := range all {
		s := &all[i]
		hasMethod := shown[i].has(methodSign) && method.Match(s.Lower)
		sourced[i] = sourced[i] || hasMethod || grounded[s.Text] || shown[i].has(citedSign) && cited.Match(s.Text) || slices.ContainsFunc(s.Links, isLive)
		// A note of method speaks for its neighbours; a sentence with its own statistic does not.
		if !hasMethod || slices.ContainsFunc(figures(s), isRatio) {
			continue
		}
		for _, near := range all[max(i-1, 0):min(i+2, len(all))] {
			sourced[near.index] = sourced[near.index] || near.Block == s.Block
		}
	}
	return sourced
}

func isLive(l doc.Link) bool { return len(l.Target) > 1 && !strings.EqualFold(l.Target, "todo") }

func isRatio(q quantity.Quantity) bool {
	return q.Kind == quantity.Percent || q.Kind == quantity.Multiple
}

// judge returns a sentence's claim, or no support when it makes none.
func judge(s *passage, shown signs, b benefit, sourced, contract bool) (string, Support) {
	var found []quantity.Quantity
	if b.passage != nil || sourced || !contract && shown.has(resultSign|achievedSign|crowdSign) {
		found = figures(s)
	}
	statistic := slices.IndexFunc(found, func(q quantity.Quantity) bool {
		return b.passage != nil || !contract && isStatistic(s, q)
	})
	switch {
	case statistic >= 0 && slices.ContainsFunc(found, looksInvented) && (!sourced || !sample.Match(s.Lower)):
		return found[statistic].Text, Implausible
	case sourced && (statistic >= 0 || len(found) > 0 && (method.Match(s.Lower) || cited.Match(s.Text))):
		return found[max(statistic, 0)].Text, Sourced
	case statistic >= 0:
		return found[statistic].Text, NoSource
	case b.passage != nil && !b.quantified:
		return b.phrase, NoFigure
	case b.passage != nil && !sourced:
		return b.phrase, NoSource
	case sourced || !shown.has(boastSign):
		return "", ""
	}
	if at := boast.Index(s.own[:min(len(s.own), longestClaim)]); at != nil {
		return s.Text[at[0]:at[1]], Boast
	}
	return "", ""
}

var achieved = rx.New(`\b(?:sav(?:e|es|ed|ing)|earn(?:s|ed)?|grew|gained|generated)\b|削減|節約|节省`)

// isStatistic reports whether a figure is offered as an achievement, unlike a price or a setting.
func isStatistic(s *passage, q quantity.Quantity) bool {
	const nearby = 100
	around := s.own[max(q.Start-nearby, 0):min(q.End+nearby, len(s.own))]
	switch {
	case strings.TrimSpace(s.own[q.Start:q.End]) == "": // in code or a quotation
		return false
	case isRatio(q):
		return !q.Worded && result.Match(around)
	case q.Kind == quantity.Money || q.Kind == quantity.Duration:
		return achieved.Match(around)
	}
	return q.Value >= 100 && crowd.Match(s.own[q.End:min(q.End+nearby, len(s.own))])
}

// looksInvented matches the figures that people reach for when they have none.
func looksInvented(q quantity.Quantity) bool {
	return q.Kind == quantity.Multiple && q.Amount >= 10 || q.Kind == quantity.Percent && (q.Value >= 200 || q.Value == 100)
}
