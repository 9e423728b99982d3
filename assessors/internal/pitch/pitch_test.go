package pitch

import (
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

func TestAlternativesSplitOnlyAtTheTop(t *testing.T) {
	for expression, want := range map[string][]string{
		`a|b(?:c|d)`:   {`a`, `b(?:c|d)`},
		`[|(]x|y`:      {`[|(]x`, `y`},
		`\(a\|b|[\]|]`: {`\(a\|b`, `[\]|]`},
	} {
		if got := alternatives(expression); !slices.Equal(got, want) {
			t.Errorf("alternatives(%q) = %q, want %q", expression, got, want)
		}
	}
}

func TestFindHearsOnlyWhatTheSellerAsserts(t *testing.T) {
	for text, want := range map[string]int{
		"It is perfect.":               1,
		"> It is perfect.":             1,
		"> I think it is perfect.":     0,
		`Ana called it "perfect".`:     0,
		"It is not quite perfect.":     0,
		"```\nperfect\n```":            0,
		"Not cheap, but it's perfect.": 1,
	} {
		if got := Read(doc.ParseProse(text).Files[0]).Find(Cue{Pattern: Any(`ideal|perfect`)}); len(got) != want {
			t.Errorf("%q: got %d uses, want %d", text, len(got), want)
		}
	}
}

func TestAnEndlessSentenceIsClippedAndSaidToBe(t *testing.T) {
	set := rule.NewSet([]rule.Rule{{Document: OnCues()}})
	result := set.Run(doc.ParseProse(strings.Repeat("あ", 50_000)), rule.Brief{})
	if len(result.NotChecked) != 1 || !strings.Contains(result.NotChecked[0], "first 2000 bytes") {
		t.Errorf("got %q", result.NotChecked)
	}
}

// FuzzIndex checks that pages give the same matches with their shared index as without one.
func FuzzIndex(f *testing.F) {
	all := []*Wordings{
		Any(`\bonly \d+ left|\bsale\b.{0,20}\bends`, `残り\d+|[$£€]\d+ off`), One(`free|free (?:trial|gift)`), One(`^\w+$`), Any(`said " +" twice`),
	}
	catalogue.sieveFor(sieveAfter + 1)
	f.Add("Only 3 left. The SALE soon ends.\n\nFree gift\n\n£5 off. $5 off. Café: $5 off.", `He said "hello" twice. 残り3`)
	f.Add(strings.Repeat("A \"free\" trial. ", 70), "> I got it free.\n\nfree")
	f.Fuzz(func(t *testing.T, first, second string) {
		pages := []*Page{Read(doc.ParseProse(first).Files[0]), Read(doc.ParseProse(second).Files[0])}
		shareIndex(pages...)
		for _, page := range pages {
			plain := *page
			plain.index = func() index { return nil }
			for _, w := range all {
				for _, cue := range []Cue{{Pattern: w}, {Pattern: w, AnyVoice: true}} {
					if got, want := page.Find(cue), plain.Find(cue); !slices.Equal(got, want) || page.Says(w) != plain.Says(w) {
						t.Errorf("%s: got %v, want %v", w.expression, got, want)
					}
				}
			}
		}
	})
}

func TestEqualWordingsShareAnEntry(t *testing.T) {
	if first := Any(`one|two`); first != Any(`one`, `two`) || first == One(`one|two`) {
		t.Error("the catalogue does not tell wordings apart by their text and kind")
	}
}

func TestLastReadsARunOfOneTextOnce(t *testing.T) {
	var last Last[string]
	var read []string
	for _, text := range []string{"", "", "a", "a", "b"} {
		last.Of(text, func(text string) string {
			read = append(read, text)
			return text
		})
	}
	if !slices.Equal(read, []string{"", "a", "b"}) {
		t.Errorf("read %q", read)
	}
}

func TestAGapIsStillCounted(t *testing.T) {
	w := Any(`sale.{0,10}ends`)
	if !w.Match("sale soon ends") || w.Match("sale one day or other ends") {
		t.Error("the gap is not held to ten characters")
	}
}
