package seek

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
	f.Fuzz(func(t *testing.T, expr, text string) {
		re, err := regexp.Compile(expr)
		if err != nil {
			return
		}
		p := New(expr)
		if got, want := p.AllIndexes(text), re.FindAllStringSubmatchIndex(text, -1); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		s := p.searchOf(text)
		s.patience = 1
		var remembering [][]int
		start, end := s.next(0)
		for ; start < end; start, end = s.next(end) {
			remembering = append(remembering, s.offsets(start, end))
		}
		if start < 0 && !reflect.DeepEqual(remembering, p.AllIndexes(text)) {
			t.Fatalf("got %v when remembering choices", remembering)
		}
		if p.Match(text) != re.MatchString(text) || p.Find(text) != re.FindString(text) || !reflect.DeepEqual(p.Groups(text), re.FindStringSubmatch(text)) {
			t.Fatal("Match, Find or Groups disagrees with regexp")
		}
	})
}

func TestChoicesGrowLinearly(t *testing.T) {
	text := strings.Repeat("<a ", 2000)
	for _, expr := range []string{`<.*>|a`, `(?:[<a ]+)+>|a`} {
		s, matches := New(expr).searchOf(text), 0
		for start, end := s.next(0); start >= 0; start, end = s.next(end) {
			matches++
		}
		if matches != 2000 || -s.patience > 10*len(text) {
			t.Errorf("%s: %d matches, with %d remembered choices", expr, matches, -s.patience)
		}
	}
}
