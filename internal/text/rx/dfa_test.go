package rx

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"sync"
	"testing"
)

func agreesWithRegexp(t *testing.T, expr string, texts ...string) {
	t.Helper()
	re, err := regexp.Compile(expr)
	if err != nil {
		return
	}
	d := newDFA(compile(expr))
	for _, text := range texts {
		if got := d.match(text); got != gaveUp && (got == yes) != re.MatchString(text) {
			t.Fatalf("%q on %q: the DFA says %v", expr, text, got == yes)
		}
	}
}

func TestDFAAgreesWithRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	atoms := strings.Fields(`a b k K é 本 \b \B ^ $ \A \z . \w \W \s \pL [^a] [a-k] (?i) (?m) (?s) | * + ? {2} (a|本) (?:ab)* \x{FFFD}`)
	letters := []string{"a", "b", "k", "K", "\u212a", "é", "É", "本", "木", " ", "\n", "_", "1", "\xff"}
	for range 5000 {
		texts := make([]string, 20)
		for i := range texts {
			texts[i] = randomText(random, letters, 7)
		}
		agreesWithRegexp(t, randomText(random, atoms, 7), texts...)
	}
}

func TestAPatternWithTooManyStatesStillAnswersFromManyGoroutines(t *testing.T) {
	const expr = `a[ab]{14}$`
	p, re := New(expr), regexp.MustCompile(expr)
	p.dfa.Store(newDFA(compile(expr)))
	var wg sync.WaitGroup
	for seed := range uint64(4) {
		wg.Go(func() {
			random, text := rand.New(rand.NewPCG(seed, 0)), make([]byte, 60)
			for range 500 {
				for i := range text {
					text[i] = "ab"[random.IntN(2)]
				}
				if p.Match(string(text)) != re.Match(text) {
					t.Errorf("wrong on %s", text)
				}
			}
		})
	}
	wg.Wait()
	if states := len(p.dfa.Load().states); states != mostStates {
		t.Errorf("%d states, want the limit", states)
	}
}

func FuzzDFA(f *testing.F) {
	f.Add(`(?i)\bskip(ped)?\b`, "Skipped 本")
	f.Fuzz(func(t *testing.T, expr, text string) { agreesWithRegexp(t, expr, text) })
}
