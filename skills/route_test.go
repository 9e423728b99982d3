package skills

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/rule"
)

func names(matches []Match) []string {
	var all []string
	for _, m := range matches {
		all = append(all, m.Skill.Name)
	}
	return all
}

func TestTheBestSkillComesFirst(t *testing.T) {
	for need, want := range map[string]string{
		"our emails land in spam":                        "email-deliverability",
		"KYC onboarding and AML for a securities broker": "multi-jurisdiction-kyc-aml",
		"メールが迷惑メールに入ってしまう":                               "email-deliverability",
		"我们的邮件总是进垃圾箱":                                    "email-deliverability",
		"我們的郵件總是進垃圾箱":                                    "email-deliverability",
		"ＫＵＢＥＲＮＥＴＥＳ":                                     "kubernetes-troubleshooting",
	} {
		if got := Builtin().Route(need, "", 3); len(got) == 0 || got[0].Skill.Name != want || got[0].Why == "" {
			t.Errorf("%s: got %v, want %s first, with a reason", need, names(got), want)
		}
	}
}

func TestABroadNeedFindsEachOfItsParts(t *testing.T) {
	got := names(Builtin().Route("Launch a marketing campaign and improve SEO conversion", "", 5))
	for _, part := range []string{"seo", "copy"} {
		if !slices.ContainsFunc(got, func(name string) bool { return strings.Contains(name, part) }) {
			t.Errorf("%v has no %s skill", got, part)
		}
	}
}

func TestEverySkillIsFoundByItsName(t *testing.T) {
	for _, s := range Builtin().All() {
		if got := Builtin().Route(s.Name, "", 1); len(got) == 0 || got[0].Skill != s {
			t.Errorf("%s: got %v", s.Name, names(got))
		}
	}
}

func TestNothingFitsAnUnrelatedNeed(t *testing.T) {
	for _, need := range []string{
		"", "?!", "the and of", "please help me", "xqzt vbnm plorf", "\xff\xfe", "how do I bake sourdough bread",
		"a recipe for chicken curry", "おいしいカレーの作り方", "红烧肉怎么做", strings.Repeat("z", 5<<20),
	} {
		if got := Builtin().Route(need, rule.MissionCode, 3); len(got) > 0 {
			t.Errorf("%.40q: got %v", need, names(got))
		}
	}
}

func TestSpellingsAndInflectionsShareAKey(t *testing.T) {
	for _, pair := range [][2]string{
		{"optimisation", "optimizing"}, {"colours", "color"}, {"licence", "licensed"}, {"analyse", "analyzing"}, {"modelling", "modeling"},
		{"centre", "centers"}, {"catalogue", "catalog"}, {"defence", "defense"}, {"e-mail", "emails"}, {"signed up", "signups"},
		{"user’s", "users"}, {"stolen", "steals"}, {"資料", "资料"},
	} {
		keys := func(text string) (all []string) {
			for _, t := range termsOf(text) {
				all = append(all, t.key)
			}
			return all
		}
		if a, b := keys(pair[0]), keys(pair[1]); len(a) == 0 || !slices.Equal(a, b) {
			t.Errorf("%q gives %v and %q gives %v", pair[0], a, pair[1], b)
		}
	}
}

func own(t *testing.T, name, front string) *Skill {
	t.Helper()
	s, err := Parse(name, []byte("---\ndescription: Calibrate a sextant.\n"+front+"\n---\nSight the horizon."))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheMissionSettlesATie(t *testing.T) {
	c := Builtin().With([]*Skill{own(t, "alpha", "metadata: {missions: code}"), own(t, "omega", "metadata: {missions: finance}")})
	for mission, want := range map[rule.Mission]string{"": "alpha", rule.MissionFinance: "omega"} {
		if got := c.Route("sextant", mission, 5); len(got) != 2 || got[0].Skill.Name != want {
			t.Errorf("mission %q: got %v, want %s first of two", mission, names(got), want)
		}
	}
}

func TestAnAddedSkillReplacesItsNamesakeInTheCopyOnly(t *testing.T) {
	mine := own(t, "Code-Review", "")
	c := Builtin().With([]*Skill{mine})
	got, _ := c.Get("code-review")
	original, _ := Builtin().Get("code-review")
	if got != mine || original == mine || len(c.All()) != len(Builtin().All()) {
		t.Errorf("got %s, and the library has %s", got.Description, original.Description)
	}
}

func TestAManualSkillIsNeverRouted(t *testing.T) {
	c := Builtin().With([]*Skill{own(t, "sextant", "disable-model-invocation: true")})
	if got := c.Route("sextant", "", 5); len(got) > 0 {
		t.Errorf("got %v", names(got))
	}
}

func TestWhyNamesTheWordsAndWhereTheyMatched(t *testing.T) {
	c := Builtin().With([]*Skill{own(t, "stars", "metadata: {keywords: photo}")})
	got := c.Route("Sextant pictures", "", 1)
	if want := "a synonym of “pictures” in its keywords; “sextant” in its description"; len(got) != 1 || got[0].Why != want {
		t.Errorf("got %+v, want %s", got, want)
	}
}

const longNeed = "Our checkout is slow for customers abroad and payments sometimes fail twice after the last release"

func TestRoutingIsRepeatable(t *testing.T) {
	first, again := Builtin().Route(longNeed, "", 10), new(Catalogue).With(Builtin().All()).Route(longNeed, "", 10)
	if len(first) == 0 || !reflect.DeepEqual(first, again) {
		t.Errorf("%v, then %v", first, again)
	}
}

func BenchmarkRoute(b *testing.B) {
	Builtin().Route(longNeed, "", 5)
	for b.Loop() {
		Builtin().Route(longNeed, rule.MissionCode, 5)
	}
}

// BenchmarkFirstRoute adds what a new process pays once: parsing and indexing the library.
func BenchmarkFirstRoute(b *testing.B) {
	for b.Loop() {
		readings.known = nil
		readLibrary().Route(longNeed, rule.MissionCode, 5)
	}
}
