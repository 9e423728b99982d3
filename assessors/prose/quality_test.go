package prose

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/edagent/ed-agent/assessors/rule"
)

var twins = []struct{ honest, hyped string }{
	{
		"# Rota planning for dental clinics\nExamplo builds the weekly rota from your bookings. It costs £20 a month.\n\nClinics spent 40% less time on rotas (31 clinics, March 2026, our usage data).\n\n[Try it on last week's bookings](https://example.com/try)\n",
		"# Unlock your clinic's full potential\nIn today's fast-paced world, our cutting-edge solutions dramatically boost productivity.\n\nWe are passionate about excellence. Trusted by 10,000+ clinics, it is 10x faster.\n\n[Click here](#)\n",
	},
	{
		"# 歯科医院のシフト作成\n予約データからシフトを作ります。料金は月額3,000円です。\n\n作成時間を40%短縮しました（2026年3月、31医院で計測）。\n\n[試す](https://example.com/try)\n",
		"# 革新的なソリューション\n最先端の技術で無限の可能性を解き放ち、生産性を劇的に向上します。満足度は100%です。\n",
	},
	{
		"# 牙科诊所排班\n根据预约数据生成排班表，价格为每月200元。\n\n排班时间减少了40%（2026年3月，31家诊所实测）。\n\n[试用](https://example.com/try)\n",
		"# 颠覆性的平台\n我们致力于为企业赋能，大幅提升效率，开启新篇章。满意度高达100%。\n",
	},
}

func TestAnHonestTextPassesAndItsHypedTwinDoesNot(t *testing.T) {
	for _, twin := range twins {
		honest, hyped := Quality(passOf(twin.honest), nil), Quality(passOf(twin.hyped), nil)
		if honest.Grade != Pass || len(honest.Flaws) > 0 || hyped.Grade != Rework || len(hyped.Flaws) != 3 {
			t.Errorf("honest %+v\nhyped %+v", honest, hyped)
		}
		for _, d := range hyped.Dimensions {
			if len(d.Reason) < 10 {
				t.Errorf("%s is not explained", d.Name)
			}
		}
	}
}

func TestPaddingAndBareNumbersNeverRaiseTheScore(t *testing.T) {
	texts := []string{plainNote, ladenNote, "Our tool saves time."}
	for _, twin := range twins {
		texts = append(texts, twin.honest, twin.hyped)
	}
	for _, text := range texts {
		base := Quality(passOf(text), nil).Score
		for _, padding := range []string{
			text,
			strings.Repeat("This is something that people think about from time to time. ", 30),
			"There is much to say on this. People differ. Work goes on. Each day brings its own tasks.",
			"Revenue grew 347%. Over 50,000 customers agree. It has 99.99% uptime. Teams save $4,000 a month.",
			"According to Gartner, productivity improves by 900%.", "Studies show that 87% of users prefer it.",
			"We have 12 offices, 47 engineers and 3 labs.", "Teams at Google and Amazon report 73% growth.",
		} {
			if got := Quality(passOf(text+"\n\n"+padding), nil).Score; got > base {
				t.Errorf("%.30q rises from %d to %d with %.50q", text, base, got, padding)
			}
		}
	}
}

func TestGrades(t *testing.T) {
	for text, want := range map[string]Grade{
		"# About us\nWe make things for people. People like them. We work hard.": Rework,
		"Hello.":         Rework,
		"```\ncode\n```": Rework,
		"# Rotate the key\nRun `keys rotate` on one host, then restart it.\n\n```\nkeys list --active\n```\n\nThe old key works until you run `keys revoke`.": Pass,
		"We cut checkout time from 4.1 s to 2.3 s in March, measured across 12,000 sessions. The change moves tax lookup to Redis.":                           Pass,
	} {
		if got := Quality(passOf(text), nil); got.Grade != want {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestAStoppingFindingIsTheFirstFlawAndFails(t *testing.T) {
	stop := rule.Finding{Rule: "promised-return", Family: rule.Finance, Severity: rule.High, Line: 2, Message: "A return is promised.", Fix: "Remove it."}
	if got := Quality(passOf(twins[0].honest), []rule.Finding{stop}); got.Grade != Rework || got.Flaws[0].Message != stop.Message {
		t.Errorf("got %+v", got)
	}
}

func TestASourceInTheBriefSupportsAFigure(t *testing.T) {
	const claim = "Revenue grew 12% in March."
	with := passOf(claim)
	with.Brief.Sources = []rule.Source{{Name: "accounts", Text: "In March revenue grew 12%."}}
	if bare, backed := Claims(passOf(claim))[0].Support, Claims(with)[0].Support; bare != NoSource || backed != Sourced {
		t.Errorf("got %s without the source and %s with it", bare, backed)
	}
}

func TestNoScoreChangesWithMoreThanPlentyOfDetail(t *testing.T) {
	p := passOf("We seamlessly leverage great solutions. It improves performance.")
	deductions := func(details, proofs int) []deduction {
		v := newSurvey(p)
		v.details, v.proofs = details, proofs
		cuts := v.omissions()
		for _, f := range faults {
			cuts = append(cuts, f.deduct(v))
		}
		return cuts
	}
	for _, proofs := range [][2]int{{0, 0}, {plenty, 1000 * plenty}} {
		if got, want := deductions(plenty, proofs[0]), deductions(1000*plenty, proofs[1]); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func FuzzCountsAndClaims(f *testing.F) {
	f.Add("It cuts costs. It saved $5 (Acme, 2020), measured on 30 runs.\n\nÉté\u00a0x-1\v処理の効率が向上。 @`[{/:")
	f.Fuzz(func(t *testing.T, text string) {
		p := passOf(text)
		if want := slices.DeleteFunc(slices.Clone(Claims(p)), func(c Claim) bool { return c.Support != NoFigure }); !slices.Equal(Unquantified(p), want) {
			t.Errorf("got %v, want %v", Unquantified(p), want)
		}
		for _, s := range passages.Of(p) {
			letters := strings.Join(strings.FieldsFunc(s.Lower, func(r rune) bool { return !unicode.IsLetter(r) }), "")
			if got := string(appendFingerprint(nil, s.Lower)); got != letters {
				t.Errorf("got %q, want %q", got, letters)
			}
		}
		halves := 0
		for field := range strings.FieldsSeq(text) {
			isWide := func(r rune) bool { return r >= 0x2E80 && unicode.IsLetter(r) }
			for _, r := range field {
				halves += count(isWide(r))
			}
			for part := range strings.FieldsFuncSeq(field, isWide) {
				halves += 2 * count(strings.ContainsFunc(part, unicode.IsLetter) || strings.ContainsFunc(part, unicode.IsDigit))
			}
		}
		if got := wordCount(text); got != (halves+1)/2 {
			t.Errorf("%d words, want %d", got, (halves+1)/2)
		}
	})
}
