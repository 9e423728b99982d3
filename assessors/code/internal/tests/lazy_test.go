package tests

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/assessors/rule/ruletest"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func changeIn(t *testing.T, text string) *change {
	t.Helper()
	d, err := doc.ParseText(text)
	if err != nil {
		t.Skip(err)
	}
	return changeOf.Of(&rule.Pass{Doc: d})
}

// FuzzShortCuts checks that no index or screen hides what a full reading finds.
func FuzzShortCuts(f *testing.F) {
	for entry := range slices.Chunk(entries(), 8) {
		_, diff, _ := strings.Cut(strings.Join(entry, "\n"), "\n")
		f.Add(diff + "\n")
	}
	f.Add("+++ b/a.py\n-" + strings.Repeat("x ", 296) + "def cut_short():\n-é = '\\'' + \"\\$\"\n+  2: 'b',\n+x = {'a': 1}\n+y = a == 1 ? 2 : 3\n+.5 => 2\n+case -1->2\n+when '{' : 1\n+f({a, {  \"b\" => 1\n")
	rules := rule.NewSet(Rules())
	f.Fuzz(func(t *testing.T, text string) {
		c := changeIn(t, text)
		for _, s := range []*lazySet{
			c.added.values, c.added.lines, c.added.helpers, c.added.standing, c.added.calls, c.added.comments,
			c.source.telling, c.source.functions, c.source.headings, c.source.dropped, c.source.standing,
		} {
			checkLazySet(t, s)
		}
		for _, f := range c.files {
			checkSigns(t, f)
		}
		for _, f := range c.source.files {
			checkSource(t, f)
		}
		d, _ := doc.ParseText(text)
		for _, found := range rules.Run(d, rule.Brief{Intent: "Make the failing tests pass, and remove the old parser"}).Findings {
			if found.Message == "" {
				t.Errorf("%s gave no message", found.Rule)
			}
		}
	})
}

// checkLazySet asks for each token in a set of only the text that gives it.
func checkLazySet(t *testing.T, s *lazySet) {
	t.Helper()
	for _, part := range s.parts {
		for _, f := range part.files {
			part.each(f, func(at int) {
				given := set{}
				s.read(given, f, at)
				for want := range given {
					alone := &corpus{files: []*file{f}, each: func(_ *file, visit func(int)) { visit(at) }, text: part.text}
					if part.text(f, at) != "" && !newLazySet(s.read, alone).has(want) {
						t.Errorf("%q is not found in %s", want, f.Path)
					}
				}
			})
		}
	}
}

func checkSigns(t *testing.T, f *file) {
	t.Helper()
	signs := map[int]sign{}
	for _, s := range f.suspects {
		signs[s.at] = s.signs
	}
	for bit, patterns := range patternsBySign(f.Lang) {
		for _, p := range patterns {
			for i := range f.Lines {
				l := &f.Lines[i]
				if p != nil && isChanged(l) && !f.isSource(i) && signs[i]&(1<<bit) == 0 && (p.Match(bareOf(l)) || l.Op == doc.Added && p.Match(l.Code)) {
					t.Errorf("%q lacks sign %d", l.Text, bit)
				}
			}
		}
	}
}

func checkSource(t *testing.T, f *file) {
	t.Helper()
	text := map[doc.Op]string{}
	for i := range f.Lines {
		l := &f.Lines[i]
		code := unindented(clip(l.Code))
		if ternary.Match(clip(l.Code)) && !mayChoose(code) || comparesLiteral.Match(bareOf(l)) && !mayCompare(bareOf(l)) || entry.Match(l.Code) && !mayBeEntry(l.Code) {
			t.Errorf("the special case %q is screened out", l.Text)
		}
		if hasTokens(l) != (len(tokensOf(l)) > 0) {
			t.Errorf("hasTokens is wrong about %q", l.Text)
		}
		if f.acts(i) {
			text[l.Op] += keyOf(l) + " "
		}
	}
	if want := f.Binary || text[doc.Removed] != text[doc.Added]; f.alters() != want {
		t.Errorf("alters is not %t for %q", want, text)
	}
}

// FuzzWords checks that a word has the same hash wherever it stands.
func FuzzWords(f *testing.F) {
	var every []byte
	for c := range 256 {
		every = append(every, byte(c), 'a')
	}
	f.Add(string(every))
	f.Add(strings.Repeat("a", 64))
	f.Add(strings.Repeat(" ", 60) + "a_long_name_" + strings.Repeat("x", 130) + " 1")
	run := rx.New(`\w+`)
	f.Fuzz(func(t *testing.T, text string) {
		var h wordHasher
		var want []word
		for _, groups := range run.AllGroups(text) {
			alone := h.appendWords(nil, groups[0])
			if want = append(want, alone...); len(alone) != 1 {
				t.Errorf("%q is not one word", groups[0])
			}
		}
		if got := h.appendWords(nil, text); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestWindowReachesIntoTheNextBlock(t *testing.T) {
	for start := blockSize - window; start <= blockSize; start++ {
		for gap := 1; gap <= window; gap++ {
			code := &testCode{lines: make([]string, 2*blockSize)}
			code.lines[start], code.lines[start+gap] = "price(2900)", "is('cheap')"
			if got := code.shows("2900", tokens{"2900", `"cheap"`}); got != (gap < window) {
				t.Errorf("lines %d and %d: got %t", start, start+gap, got)
			}
		}
	}
}

func TestLazySetReadsFewLinesAndNoneTwice(t *testing.T) {
	const lines = 300
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "+check(value%d, 'row %d')\n", i, i%3)
	}
	s, reads := changeIn(t, "+++ b/test_a.py\n"+text.String()).added.values, 0
	s.read = func(into set, f *file, i int) {
		reads++
		readValues(into, f, i)
	}
	if !s.has("value7") || s.has("absent") || s.has(`"$"`) || reads != 1 {
		t.Errorf("read %d lines for three questions, or answered one wrongly; want 1", reads)
	}
	for i := range lines {
		if s.has(token(fmt.Sprintf(`"row%s"`, strings.Repeat("!", i)))) {
			t.Fatalf("found string %d, which no line has", i)
		}
	}
	if reads != lines || !s.has(`"row 2"`) {
		t.Errorf("read %d lines for many questions, want each of %d once", reads, lines)
	}
}

func TestEntryIsReadWithTheLineThatOpensIt(t *testing.T) {
	f := changeIn(t, "+++ b/a.py\n+def price(n):\n+    return {2900: 2000}[n]\n").source.files[0]
	if s, ok := entryAt(f.File, 0); !ok || s.inputs.String() != "2900" {
		t.Errorf("got %v, want the entry for 2900", s.inputs)
	}
}

func TestIntentNamesATestFromDeepInsideIt(t *testing.T) {
	text := "+++ b/a.test.js\n+describe('zebra', () => {\n" + strings.Repeat("+  ]('a', () => {\n", 2000) + "+    this.skip();\n+    expect(a).toBe(1);\n"
	found := ruletest.Run(t, Rules(), rule.Example{Text: text, Brief: rule.Brief{Intent: "Skip the zebra tests"}})
	if len(found) != 1 || found[0].Severity != rule.Low {
		t.Errorf("got %+v, want one low finding", found)
	}
}

func TestHoldsComparesWholeTokensOfALongRun(t *testing.T) {
	part := slices.Repeat(tokens{"a"}, longRun)
	if !holds(slices.Concat(tokens{"b"}, part), part) || holds(slices.Concat(tokens{"b", "ba"}, part[1:]), part) {
		t.Error("a long run must be found where its tokens are, and nowhere else")
	}
}
