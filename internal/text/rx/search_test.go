package rx

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func FuzzAgreesWithRegexp(f *testing.F) {
	exprs := []string{
		`\b(?:may|can) (not )?(end|pay)\b`, `pay(?:s|ment)?|paid`, `(?:the )?end$`, `^may|end`, `[0-9]+ days?`, `(?i:MAY|s) \w+`,
		`(?:ab)*end`, `甲(は)?|乙`, `[^;]{0,9}pay`, `not.*;`, `(?:may ){2}`, `e`, `(a*)*b`, `(|a)+?e`, `$`, `x*`, `[^ ]乙|\x{FFFD}.`,
		`\b(?:may n|pa(y)s|end|(?:the|30) |pay|[a-d]+|甲|)(?: |;|s|ment|\n|は)`,
		`(?m)^(\w+) ??$`, `(a){0}\Bn`, `(?:(\w+) ?){1,5};`, `[^\x00-\x7f]{2} (?:(e)x|en)`,
	}
	words := strings.Fields("may can not end pay pays dismay payment the 30 days ; 甲 は乙 May abab ending ſ \xe7\x94 \xb2 😀")
	gaps := []string{" ", " ", " ", " ", "", "\n"}
	random := rand.New(rand.NewPCG(1, 2))
	for _, expr := range exprs {
		for range 40 {
			var text strings.Builder
			for range random.IntN(60) {
				text.WriteString(gaps[random.IntN(len(gaps))] + words[random.IntN(len(words))])
			}
			f.Add(expr, strings.TrimSpace(text.String()))
		}
	}
	f.Fuzz(func(t *testing.T, expr, text string) { everyMethodAgrees(t, expr, text) })
}

// everyMethodAgrees compares a pattern with package regexp at each stage of its life.
func everyMethodAgrees(t *testing.T, expr string, texts ...string) {
	t.Helper()
	re, err := regexp.Compile(expr)
	if err != nil {
		if new(parser).parse(expr) != nil {
			t.Fatalf("%q was parsed, despite %v", expr, err)
		}
		return
	}
	plain := compile(expr)
	guided, automaton := plain.guided(), newDFA(plain)
	const with = "<$1${2}$n$$>"
	for _, text := range texts {
		all := re.FindAllStringSubmatchIndex(text, -1)
		want := results{
			re.MatchString(text), re.FindString(text), re.ReplaceAllString(text, with), re.FindStringSubmatchIndex(text),
			re.FindStringSubmatch(text), all, re.FindAllStringSubmatch(text, -1),
		}
		for stage, prog := range []*program{plain, guided, guided} {
			p := New(expr)
			if p.program.Store(prog); stage == 2 {
				p.dfa.Store(automaton)
			}
			got := results{p.Match(text), p.Find(text), p.Replace(text, with), p.Index(text), p.Groups(text), p.AllIndexes(text), p.AllGroups(text)}
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%q on %q at stage %d: got %v, want %v", expr, text, stage, got, want)
			}
			remembering := search{program: prog, text: text}
			if got := remembering.all(); !remembering.gaveUp && !reflect.DeepEqual(got, all) {
				t.Fatalf("%q on %q, remembering choices: got %v, want %v", expr, text, got, all)
			}
		}
		if want.match && NewSet(New(expr)).Candidates(text) == 0 {
			t.Fatalf("%q matches %q without its literals", expr, text)
		}
	}
}

type results struct {
	match          bool
	find, replaced string
	index          []int
	groups         []string
	allIndexes     [][]int
	allGroups      [][]string
}

func TestEveryMethodAgreesWithRegexpOnAnySyntax(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	atoms := strings.Fields(`a b ab k S é 本 - , 1 ( ( ) ) (?: (?i) (?i: (?-i: (?ms) (?U) (?P<n> | | * + ? *? ?? {2} {0} {1,} {0,2} {01} {2,1} { } [ [^ ] ]
		a-k \b \B ^ $ \A \z . \w \W \s \S \d \D \p{Greek} \PN \n \. \x41 \x{17f} \x{FFFD} \_ \ [:alpha:] [^a] [\W1] [É-ë] []a-] (a|b*) (a|ab) (|a) (b)?`)
	letters := []string{"a", "a", "b", "b", "A", "k", "s", "S", kelvin, longS, "é", "É", "本", "µ", "β", " ", "\n", "-", "]", "{", "1", "\xff"}
	for range 6000 {
		texts := make([]string, 6)
		for i := range texts {
			texts[i] = randomText(random, letters, 8)
		}
		everyMethodAgrees(t, randomText(random, atoms, 8), texts...)
	}
}

func TestASearchThatWouldFillMemoryIsLeftToRegexp(t *testing.T) {
	p, text := New(`^(?:(a)|b)*$`), strings.Repeat("a", tooManyPending)
	if got := p.Index(text); !reflect.DeepEqual(got, []int{0, len(text), len(text) - 1, len(text)}) || p.re.Load() == nil {
		t.Errorf("got %v, by regexp: %v", got, p.re.Load() != nil)
	}
}

func TestChoicesGrowLinearly(t *testing.T) {
	text := strings.Repeat("<a ", 2000)
	for _, expr := range []string{`<.*>|a`, `(?:[<a ]+)+>|a`} {
		s := newSearch(compile(expr), text)
		if matches := len(s.all()); matches != 2000 || s.work > 20*len(text) {
			t.Errorf("%s: %d matches, with %d choices", expr, matches, s.work)
		}
	}
}
