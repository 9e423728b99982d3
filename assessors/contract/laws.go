package contract

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func conflictingLaws() rule.Rule {
	return rule.Rule{
		ID: "conflicting-laws", Severity: rule.High, Title: "Two governing laws or forums",
		Reason:   "The parties would first have to litigate over which law applies, or where to sue.",
		Remedy:   "Choose one law and one forum, and delete the other clause.",
		Document: onAgreement(checkLaws),
		Fires: []rule.Example{
			{Text: "1. This Agreement is governed by the laws of Ontario.\n2. Texas law applies to this Agreement."},
			{Text: "1. The courts of Paris have exclusive jurisdiction.\n2. The courts of Milan have exclusive jurisdiction.", Severity: rule.Medium},
		},
		Quiet: []rule.Example{
			{Text: "1. This Agreement is governed by English law.\n2. It is construed under the laws of England and Wales."},
			{Text: "1. Fir Inc. is organised under the laws of Nevada.\n2. This Agreement is governed by the laws of Ohio."},
		},
	}
}

const placeName = `((?:[A-Z][A-Za-z']+)(?: (?:and |of )?[A-Z][A-Za-z']+){0,3})`

var (
	choosesLaw = rx.New(`govern|law (?:shall |will )?control|laws? of .* controls?\b|proper law|construed|interpreted|law (?:shall |will )?appl|laws? of .* (?:appl(?:y|ies)|prevails?)|(?:subject|submits?) to .*\blaw|(?:agreement|contract) is made under|applicable law(?::| is| shall)|(?:resolved|decided|determined|settled|enforced|heard)\b.*\b(?:under|in accordance|according to|applying)|準拠|适用|管辖`)
	lawOf      = newWording(`(?i:\b(?:the )?laws? of (?:the )?(?:(?:state|commonwealth|province|(?:federal )?republic|kingdom) of (?:the )?)?)` + placeName + `|(?:[Gg]overning|[Aa]pplicable) [Ll]aw(?::| is| shall be) (?:that of )?` + placeName + `|` + placeName + ` law\b` +
		`|(日本|中華人民共和国|中华人民共和国|中国|香港|シンガポール|新加坡|英国|米国|美国|[ァ-ヶー]+州)(?:国|特别行政区)?の?法`)
	wholeBargain = rx.New(`this (?:agreement|contract|lease)|these terms|dispute|claim|hereunder|hereof|本契約|本合同|本协议|争议`)
	notAChoice   = rx.New(`(?:organi[sz]ed|incorporated|existing|formed|registered|established|standing|compl\w+ with|conflicts? of|choice of)(?: \w+){0,4} $`)
	ownSubject   = rx.New(`arbitration (?:act|clause|agreement)|except|notwithstanding|patent|standard contractual|federal|仲裁`)
	notAPlace    = rx.New(`^(?:governing|applicable|the|this|any|such|all|choice|general|conflicts?|united states|u\.?s|state|data|privacy|internal|substantive|local|no|which|that|common|public|if|and|of|by|with)\b`)
	courtsOf     = newWording(`courts? (?:of|in|(?:located|sitting) in) (?:the )?(?:(?:State|City|County) of )?` + placeName + `|([^\x00-\x7fはをのに、，由向交]{2,6})(?:地方裁判所|人民法院)`)
	exclusive    = rx.New(`\bexclusive(?:ly)?\b|\bonly in\b|専属|管辖|诉讼`)
)

// otherNames maps the adjectives and other names of places to one name each.
var otherNames = [][2]string{
	{"english", "england"}, {"scots", "scotland"}, {"scottish", "scotland"}, {"irish", "ireland"}, {"french", "france"},
	{"swiss", "switzerland"}, {"dutch", "netherlands"}, {"spanish", "spain"}, {"danish", "denmark"}, {"finnish", "finland"},
	{"polish", "poland"}, {"norwegian", "norway"}, {"welsh", "england"}, {"greek", "greece"}, {"prc", "china"}, {"people", "china"}, {"united kingdom", "england"}, {"uk", "england"},
	{"中華人民共和国", "中国"}, {"中华人民共和国", "中国"},
}

// samePlace compares the first letters, which joins "Germany" with "German" and "Japan" with "Japanese".
func samePlace(a, b string) bool {
	key := func(name string) string {
		name = strings.ToLower(name)
		for _, pair := range otherNames {
			if strings.HasPrefix(name, pair[0]) {
				name = pair[1]
			}
		}
		if name[0] >= 0x80 {
			return name
		}
		if first, _, _ := strings.Cut(name, " "); first == "new" || first == "north" || first == "south" {
			return head(name, len(first)+4)
		}
		return head(name, 4)
	}
	return key(a) == key(b)
}

func checkLaws(r review) {
	var law, lawText, forum, forumText string
	for _, s := range r.statements {
		if s.annexed {
			return
		}
		if at, name := chosenLaw(s); law == "" {
			law, lawText = name, s.Lower
		} else if name != "" && !samePlace(law, name) && !strings.Contains(lawText, strings.ToLower(name)) && !strings.Contains(s.Lower, strings.ToLower(law)) && !ownSubject.Match(s.Lower) {
			r.report(at, "", fmt.Sprintf("This clause chooses the law of %s, but an earlier one chooses %s.", name, law))
		}
		if at, name := chosenForum(s); forum == "" {
			forum, forumText = name, s.Text
		} else if name != "" && !strings.Contains(forumText, name) && !strings.Contains(s.Text, forum) && !sameCountry(name, forum) {
			r.report(at, rule.Medium, fmt.Sprintf("This clause chooses the courts of %s, but an earlier one chooses %s.", name, forum))
		}
	}
}

func sameCountry(a, b string) bool {
	both := a + " " + b
	return strings.Contains(both, "London") && strings.Contains(both, "England")
}

func chosenLaw(s *statement) (place, string) {
	if !s.mayHold(lawOf) || !hasAny(s.Lower, "law", "法") || !choosesLaw.Match(s.Lower) || len(s.Text) > plainSentence && !wholeBargain.Match(s.Lower) {
		return place{}, ""
	}
	for _, m := range s.indexes(lawOf, s.Text) {
		name := s.Text[max(m[2], m[4], m[6], m[8]):max(m[3], m[5], m[7], m[9])]
		if !notAPlace.Match(strings.ToLower(name)) && !notAChoice.Match(tail(s.Lower[:m[0]], 60)) && (m[6] < 0 || namesChoice(s, m)) {
			return place{s, m[0]}, name
		}
	}
	return place{}, ""
}

var (
	beforeChoice = rx.New(`(?:governed by|under|in accordance with|according to|pursuant to|subject to|submits? to|law is) $`)
	afterChoice  = rx.New(`^ (?:shall |will |alone )?(?:govern|appl|control|prevail|(?:be|is) the (?:proper|governing|applicable) law)`)
)

// namesChoice tells "Texas law applies" from other capitalised words before "law".
func namesChoice(s *statement, m []int) bool {
	return beforeChoice.Match(tail(s.Lower[:m[0]], 24)) || afterChoice.Match(head(s.Lower[m[1]:], 24))
}

func chosenForum(s *statement) (place, string) {
	if !s.mayHold(courtsOf) || !exclusive.Match(s.Lower) || strings.Contains(s.Lower, "non-exclusive") {
		return place{}, ""
	}
	m := s.index(courtsOf, s.Text)
	if m == nil {
		return place{}, ""
	}
	return place{s, m[0]}, s.Text[max(m[2], m[4]):max(m[3], m[5])]
}
