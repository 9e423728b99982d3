package prose

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/prose/filler"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A deduction is the points that one kind of fault takes from a dimension.
type deduction struct {
	Flaw
	label  string
	points int
}

// A fault is a kind of weakness that sentences can have.
type fault struct {
	dimension, label, message, fix string
	// The deduction approaches most, and is half of it at a weight of half in a
	// text with no checkable detail.
	most, half int
	weigh      func(*survey, *passage) int
}

var (
	vague      = rx.New(`\b(?:solutions|high[- ]quality|top[- ]quality|amazing|awesome|incredible|fantastic|excellent|exceptional|outstanding|wonderful|great|powerful|easy to use|user-friendly|of all sizes|all your needs|your needs|and much more|and more|excellence|passionate|many things|lots of|very (?:good|important|useful|nice))\b|高品質|あらゆるニーズ|素晴らしい|最高の|使いやすい|高品质|优质|各种需求|强大的|一流`)
	selfPraise = rx.New(`\b(?:we(?: are|'re) (?:\w+ )?(?:proud|passionate|committed|dedicated|thrilled|excited|a leading|the leading)|we (?:believe|pride|strive)|our (?:mission|vision|passion|commitment))\b|私たちの使命|全力で|我们致力于|我们的使命|我们坚信`)
	shouting   = rx.New(`!!|！！|\b(?:FREE|NOW|BEST|AMAZING|HUGE|TODAY)\b.*!`)
	blindLink  = rx.New(`^(?:click here|here|this|link|read more|more|こちら|点击这里|这里)$`)
)

const (
	longSentence = 45
	fillerFix    = "Cut the filler and state the fact that it stands for."
)

var faults = []fault{
	{Clarity, "filler", "Filler buries the point.", fillerFix, 80, 8, (*survey).fillerWeight},
	{Clarity, "repetition", "The text says the same thing again.", "Say it once.", 60, 3, func(v *survey, s *passage) int { return count(v.repeats[s.index]) }},
	{Clarity, "overlong sentences", "A sentence is too long to take in at one reading.", "Split it, with one point to a sentence.", 35, 4, func(v *survey, s *passage) int {
		return count(!v.contract && s.Scope != doc.ScopeTable && len(s.own) > 2*longSentence && wordCount(s.own) > longSentence)
	}},
	{Evidence, "unsupported claims", "A claim has no figure, or a figure has no source.", "Give the measured figure with its source and date, or drop the claim.", 80, 5, (*survey).claimWeight},
	{Differentiation, "interchangeable wording", "These words could describe any product or subject.", "Name what this does that the alternative does not.", 75, 6, func(v *survey, s *passage) int {
		return v.fillerWeight(s) + count(!v.contract)*v.vagueWords(s) + 2*count(v.support[s.index] == Boast)
	}},
	{AudienceFit, "talk that is not for the reader", "The sentence serves the writer and not the reader.", "Say what the reader gets or has to do.", 70, 5, func(v *survey, s *passage) int {
		chat := slices.ContainsFunc(s.filler, func(m filler.Match) bool { return m.Kind == filler.Chat })
		praises, shouts := v.signs[s.index].has(selfPraiseSign) && selfPraise.Match(s.own), v.signs[s.index].has(shoutingSign) && shouting.Match(s.Text)
		return 2*count(praises) + 2*count(shouts) + 4*count(chat) + count(v.fillerWeight(s) > 0)
	}},
	{Discoverability, "headings or links that say nothing", "A heading or link does not say what lies behind it.", "Use the words that a reader would search for.", 50, 2, func(v *survey, s *passage) int {
		blind := slices.ContainsFunc(s.Links, func(l doc.Link) bool { return !isLive(l) || blindLink.Match(strings.ToLower(l.Text)) })
		return count(blind) + count(s.Scope == doc.ScopeHeading && v.fillerWeight(s) > 0)
	}},
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

func deduct(p *rule.Pass, findings []rule.Finding) []deduction {
	v := newSurvey(p)
	cuts := findingDeductions(findings)
	for _, f := range faults {
		cuts = append(cuts, f.deduct(v))
	}
	return append(cuts, v.omissions()...)
}

func (f fault) deduct(v *survey) deduction {
	cut := deduction{Flaw: Flaw{Dimension: f.dimension, Message: f.message, Fix: f.fix}}
	total, worst, sentences := 0, 0, 0
	for i := range v.passages {
		s := &v.passages[i]
		weight := f.weigh(v, s)
		total, sentences = total+weight, sentences+count(weight > 0)
		if weight > worst {
			worst, cut.Line, cut.Evidence = weight, s.Line, s.Text
		}
	}
	// A long text may have more faults, but only checkable detail makes it long.
	const detailsPerShare = 12
	scaled := total * detailsPerShare
	cut.points = f.most * scaled / (scaled + f.half*(detailsPerShare+min(v.details, 4*detailsPerShare)))
	cut.label = fmt.Sprintf("%s in %d sentence%s", f.label, sentences, strings.Repeat("s", count(sentences != 1)))
	return cut
}

// findingDeductions charges for what the other rule families found.
func findingDeductions(findings []rule.Finding) []deduction {
	const stopsFirst = 10000
	points := map[rule.Severity]int{rule.Critical: 40, rule.High: 25, rule.Medium: 8}
	var cuts []deduction
	for _, f := range findings {
		if f.Family == rule.AITone || f.Family == rule.Unquantified || points[f.Severity] == 0 {
			continue
		}
		i := slices.IndexFunc(cuts, func(c deduction) bool { return c.label == f.Rule })
		if i >= 0 {
			cuts[i].points = min(cuts[i].points+points[f.Severity]/2, 50)
			continue
		}
		flaw := Flaw{dimensionOf(f.Family), f.Line, f.Evidence, f.Message, f.Fix, stopsFirst * count(f.Severity.Stops())}
		cuts = append(cuts, deduction{flaw, f.Rule, points[f.Severity]})
	}
	return cuts
}

func dimensionOf(family rule.Family) string {
	switch family {
	case rule.Contract:
		return Clarity
	case rule.Pressure, rule.NonGoal, rule.Scope, rule.Learned:
		return AudienceFit
	default:
		return Evidence
	}
}

// appendFingerprint appends a sentence's letters, so that a repeat with other figures or marks still matches.
func appendFingerprint(key []byte, lower string) []byte {
	n := len(key)
	key = append(key, lower...)
	for _, r := range lower {
		if r < utf8.RuneSelf {
			key[n] = byte(r)
			n += count(uint32(r-'a') < 26)
		} else if unicode.IsLetter(r) {
			n += utf8.EncodeRune(key[n:], r)
		}
	}
	return key[:n]
}
