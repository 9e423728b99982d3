package finance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A regime is a jurisdiction with the names by which copy refers to it.
type regime struct {
	code string
	// named matches the place in any sentence, and stated a sentence that says the offer is made there.
	named  *rx.Pattern
	stated *pitch.Wordings
	// bodies matches its regulators, schemes and instruments.
	bodies *pitch.Wordings
}

// newRegime takes the place's names as they are written, since "US" is not "us".
func newRegime(code, place, bodies string) regime {
	place = `(?:` + place + `)`
	return regime{code, rx.New(place), pitch.Any(
		`(?i:jurisdiction(?: is|:)|governed by the laws? of|residents of|(?:available|offered) only in|only available in) (?:the )?`+place,
		`(?i:\b(?:for|to)) `+place+`(?:-based)? (?:retail )?(?:residents|customers|investors|clients|consumers|savers|borrowers)`,
		place+` (?:residents|customers|investors) only|`+place+`(?:国内)?(?:に?居住|在住|居民)`), pitch.One(bodies)}
}

var regimes = []regime{
	newRegime("us", `\bUSA?\b|\bU\.S\.|United States|米国|美国`, `\b(?:fdic|finra|sipc|ncua|cftc|cfpb|fincen|nmls|regulation [ze]|securities and exchange commission|bank secrecy act|sec[- ](?:registered|regulated)|(?:by|with) the sec)\b`),
	newRegime("uk", `\bUK\b|United Kingdom|\bEngland|\bBritain|英国`, `\b(?:fca|fscs|fsma|cobs|financial conduct authority|prudential regulation authority|financial services compensation scheme)\b`),
	newRegime("eu", `\bEU\b|\bEEA\b|European Union|欧盟`, `\b(?:esma|bafin|cysec|amf|cssf|psd2|mica|mifid|central bank of ireland)\b`),
	newRegime("au", `\bAustralian?\b|オーストラリア|澳大利亚`, `\b(?:asic|apra|austrac|afsl|australian financial services licen[cs]e|corporations act)\b`),
	newRegime("sg", `\bSingapore\b|シンガポール|新加坡`, `\b(?:mas|sdic|monetary authority of singapore)\b`),
	newRegime("jp", `\bJapan(?:ese)?\b|日本`, `\b(?:jfsa|fiea|financial services agency|local finance bureau)\b|金融庁|財務局|金融商品取引法|資金決済法|預金保険`),
}

var exclusion = rx.New(`\b(?:not|except|excluding|outside|unavailable)\b|除く|対象外|除外`)

// jurisdictionOf returns the given jurisdiction, else the only one that the pages state, else "".
func jurisdictionOf(pages []*pitch.Page, given string) string {
	if given != "" {
		return strings.ToLower(given)
	}
	var stated []string
	for _, r := range regimes {
		states := func(s *pitch.Statement) bool { return r.stated.Match(s.Text) && !exclusion.Match(s.Lower) }
		if slices.ContainsFunc(pages, func(p *pitch.Page) bool { return p.Any(r.stated, states) }) {
			stated = append(stated, r.code)
		}
	}
	if len(stated) != 1 {
		return ""
	}
	return stated[0]
}

var passJurisdiction = rule.NewMemo(func(p *rule.Pass) string { return jurisdictionOf(pitch.Pages.Of(p), p.Brief.Jurisdiction) })

func foreignAnchor() rule.Rule {
	return rule.Rule{
		ID: "wrong-jurisdiction", Severity: rule.High, Title: "A regulator or scheme from another jurisdiction",
		Reason: "Another country's regulator or compensation scheme suggests a protection that these customers may not have.",
		Remedy: "Cite the regulator and scheme that cover these customers, or say which customers the foreign one covers.",
		Fires: []rule.Example{
			{Text: "Your savings are FDIC insured.", Brief: rule.Brief{Jurisdiction: "uk"}},
			{Text: "For Australian residents. We are regulated by the FCA."},
		},
		Quiet: []rule.Example{
			{Text: "Your savings are FDIC insured."},
			{Text: "Deposits held in the US are FDIC insured.", Brief: rule.Brief{Jurisdiction: "uk"}},
		},
		Document: onFinancial(checkJurisdiction),
	}
}

func checkJurisdiction(r pitch.Review) {
	home := passJurisdiction.Of(r.Pass)
	noteLimits(r, home)
	at := slices.IndexFunc(regimes, func(g regime) bool { return g.code == home })
	if at < 0 {
		return
	}
	// Beside the home regulator, a foreign one may be a second licence.
	var severity rule.Severity
	if r.Says(regimes[at].bodies) {
		severity = rule.Medium
	}
	for _, other := range regimes {
		if other.code == home {
			continue
		}
		var named pitch.Last[bool]
		for _, use := range r.Find(pitch.Cue{Pattern: other.bodies}) {
			// The UK kept MiFID's name for its own rules.
			kept := home == "uk" && use.Lower[use.Start:use.End] == "mifid"
			if !kept && r.Open(use) && !named.Of(use.Text, other.named.Match) {
				r.Report(use, severity, fmt.Sprintf("%s belongs to the %s regime, but the jurisdiction is %s.", use.Quoted(), strings.ToUpper(other.code), strings.ToUpper(home)))
			}
		}
	}
}

// noteLimits tells the reader what a review in this jurisdiction leaves open.
func noteLimits(r pitch.Review, jurisdiction string) {
	r.Pass.NotChecked("Whether the text meets the law, or a licence it names is real: this is not legal advice.")
	if jurisdiction == "" {
		r.Pass.NotChecked("Which rules apply: no single jurisdiction was given, and none is guessed. Give one of us, uk, eu, au, sg or jp.")
		return
	}
	for _, name := range topicsOf([]*pitch.Page{r.Page}) {
		if len(anchorsOn(name, jurisdiction)) == 0 {
			r.Pass.NotChecked(fmt.Sprintf("The %s rules on %s: no checked citation is built in.", strings.ToUpper(jurisdiction), name))
		}
	}
}
