package search

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
)

func plainFold(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, text)
}

func checkRows(t *testing.T, rows, names []string) {
	t.Helper()
	x := New(len(rows), func(row int) string { return rows[row] })
	folded := make([]string, len(rows))
	for i, row := range rows {
		folded[i] = plainFold(row)
	}
	for _, name := range names {
		var want []int
		needle := plainFold(name)
		for i := range rows {
			if strings.Contains(folded[i], needle) {
				want = append(want, i)
			}
		}
		if got := x.Any(name, name); !slices.Equal(got, want) {
			t.Fatalf("%q is in %d rows, want %d", name, len(got), len(want))
		}
	}
}

func TestRowsAreFoundBeforeAndAfterTheSheetsAreMade(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters := []rune("abcdefghijkKSſÉé_- 語")
	text := func(n int) string {
		runes := make([]rune, n)
		for i := range runes {
			runes[i] = letters[random.IntN(len(letters))]
		}
		return string(runes)
	}
	rows := []string{text(sheetSize)}
	for range 2500 {
		rows = append(rows, text(random.IntN(80)))
	}
	var names []string
	for range 60 {
		row := []rune(rows[1+random.IntN(len(rows)-1)])
		names = append(names, text(random.IntN(6)), string(row[random.IntN(len(row)+1):]))
	}
	checkRows(t, rows, names)
}

func TestOnlyTheRowsThatAreNeededAreRead(t *testing.T) {
	read := 0
	x := New(1_000_000, func(int) string { read++; return "some words" })
	for range x.Rows("word") {
		break
	}
	if read > sheetSize {
		t.Errorf("%d rows were read to find the first", read)
	}
}

func TestLiteral(t *testing.T) {
	for glob, want := range map[string]string{"src/**/*.json": ".json", "a/handlers/b?c": "handlers", "web/{longer,x}/[a-z]": "web", "**": ""} {
		if got := Literal(glob); got != want {
			t.Errorf("Literal(%q) = %q, want %q", glob, got, want)
		}
	}
}

func FuzzRows(f *testing.F) {
	f.Add("max_retries\nMaxRetries\n\nİſ\xff", "max-R")
	f.Fuzz(func(t *testing.T, text, name string) {
		name = strings.ToValidUTF8(strings.ReplaceAll(name, "\n", ""), "")
		checkRows(t, strings.Split(text, "\n"), []string{name})
		if got := InLower(text, name); got != strings.Contains(strings.ToLower(text), name) {
			t.Errorf("InLower(%q, %q) = %t", text, name, got)
		}
	})
}
