package rx

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func setAgreesWithRegexp(t *testing.T, expr string, texts ...string) {
	t.Helper()
	re, err := regexp.Compile(expr)
	if err != nil {
		return
	}
	set := NewSet(New("never"), New(expr))
	for _, text := range texts {
		if got := set.Matching(text)&2 != 0; got != re.MatchString(text) {
			t.Fatalf("%q on %q: the set says %v, from %q", expr, text, got, set.patterns[1].Literals())
		}
	}
}

func TestASetAgreesWithRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	atoms := strings.Fields(`a b ab k S é 本 \b ^ $ . \w \s \d [ab] [kÉ] (?i) | | * + ? {2} {0,1} (a|本) (ab|b+|) (?:ab)* (?:a.b)+ \x{FFFD}`)
	letters := []string{"a", "a", "b", "b", "A", "k", "s", "S", kelvin, longS, "é", "É", "本", " ", "1", "\xff"}
	for range 8000 {
		texts := make([]string, 30)
		for i := range texts {
			texts[i] = randomText(random, letters, 10)
		}
		setAgreesWithRegexp(t, randomText(random, atoms, 7), texts...)
	}
}

func TestLiteralsAreTheRarestThatEveryMatchHolds(t *testing.T) {
	for expr, want := range map[string][]string{
		`\b(?:skip|slow)\(`:      {"skip(", "slow("},
		`\w+\s*=\s*Timeout`:      {"timeout"},
		`colou?r|[Gg]r[ae]y \d+`: {"color", "colour", "gray ", "grey "},
		`(?i)todo`:               {"todo"},
		`(?i)ask`:                {"ask", longS, kelvin},
		`\w+|foo`:                nil,
	} {
		got := New(expr).Literals()
		covered := !slices.ContainsFunc(got, func(l string) bool {
			return !slices.ContainsFunc(want, func(start string) bool { return strings.HasPrefix(l, start) })
		})
		if !covered || len(got) < len(want) {
			t.Errorf("%s gives %q, want %q or longer", expr, got, want)
		}
	}
}

func FuzzSet(f *testing.F) {
	f.Add(`(?i)\b(skip|slow)(ped)?\b`, "Skipped 本")
	f.Fuzz(func(t *testing.T, expr, text string) { setAgreesWithRegexp(t, expr, text) })
}
