package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A generator writes varied text, the same on every run. Its vocabulary grows
// with the text, as a real one does: a repeated line would hide growth in
// whatever is indexed by word.
type generator struct{ *rand.Rand }

func newGenerator(seed uint64) generator { return generator{rand.New(rand.NewPCG(seed, 0))} }

// fill joins pieces, numbered from 0, until they come to size bytes.
func fill(size int, piece func(i int) string) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		text.WriteString(piece(i))
	}
	return text.String()
}

// times returns count items, numbered from 0.
func times[T any](count int, item func(i int) T) []T {
	items := make([]T, count)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

func (g generator) pick(options ...string) string { return options[g.IntN(len(options))] }

// coin invents a word.
func (g generator) coin() string {
	return strings.Join(times(2+g.IntN(3), func(int) string {
		return g.pick("b", "d", "f", "g", "k", "l", "m", "n", "p", "r", "t", "v") + g.pick("a", "e", "i", "o", "u")
	}), "")
}

func (g generator) name() string {
	word := g.coin()
	return strings.ToUpper(word[:1]) + word[1:]
}

func (g generator) noun() string {
	if g.IntN(3) == 0 {
		return g.coin()
	}
	return g.pick("invoice", "customer", "report", "payment", "queue", "order", "schedule", "account", "shipment", "budget", "search", "team")
}

// expand fills a template's N with nouns, P with proper names and # with numbers.
func (g generator) expand(template string) string {
	var text strings.Builder
	for _, r := range template {
		switch r {
		case 'N':
			text.WriteString(g.noun())
		case 'P':
			text.WriteString(g.name())
		case '#':
			fmt.Fprint(&text, 2+g.IntN(900))
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

func (g generator) sentence() string {
	return g.expand(g.pick(
		"The N for P rose to # units after the N was replaced.",
		"P handles # N requests a day, and keeps each N for # days.",
		"We moved the N into the N, because the N could not keep up.",
		"Each N must be checked before P sends the N.",
		"If the N fails, the N is retried and P is told.",
		"A N does not include the N or the N.",
		"The N cost $# in March, which is # more than the N.",
		"It is worth noting that our seamless N greatly improves the N.",
	))
}

// prose returns Markdown with figures, names and some filler.
func (g generator) prose(size int) string {
	return fill(size, func(i int) string {
		if i%8 == 0 {
			return "## " + g.expand("The N of P\n\n")
		}
		return strings.Join(times(2+g.IntN(4), func(int) string { return g.sentence() }), " ") + "\n\n"
	})
}

// contract returns an agreement with numbered clauses.
func (g generator) contract(size int) string {
	return "# Services Agreement\n\n" + fill(size, func(i int) string {
		return fmt.Sprintf("%d. %s %s\n\n", i+1, g.sentence(), g.expand(g.pick(
			`"P" means the N supplied under Section #.`,
			"The Supplier shall deliver the N within # days of written notice.",
			"Either party may terminate the N on # days' notice.",
			"The Customer shall indemnify the Supplier against any N claim.",
			"This Agreement is governed by the laws of P.",
		)))
	})
}

// diff returns a change to source files and tests, in which about one file in six has a finding.
func (g generator) diff(size int) string {
	return fill(size, func(i int) string {
		path, templates := fmt.Sprintf("%s/%s_%d.go", g.noun(), g.noun(), i), []string{
			"+// P totals the N.\n+func P(N int) int {\n+\treturn N * #\n+}\n",
			" func P() error {\n-\tN := load(\"N\")\n+\tN := load(\"N\", #)\n \treturn save(N)\n }\n",
		}
		switch g.IntN(6) {
		case 0:
			path, templates = fmt.Sprintf("tests/test_%s_%d.py", g.noun(), i), []string{
				"+@pytest.mark.skip\n def test_N():\n     assert N(#) == #\n", "+def test_N():\n+    assert N(#) == #\n",
			}
		case 1:
			path, templates = fmt.Sprintf("web/%s_%d.ts", g.noun(), i), []string{"+export function getP(N: number) {\n+  return N + #;\n+}\n"}
		}
		return fileDiff(path, strings.Join(times(2+g.IntN(12), func(int) string { return g.expand(g.pick(templates...)) }), ""))
	})
}

// fileDiff puts headers on the lines of one hunk.
func fileDiff(path, hunk string) string {
	count := func(op string) int { return strings.Count("\n"+hunk, "\n"+op) }
	return fmt.Sprintf("diff --git a/%[1]s b/%[1]s\n--- a/%[1]s\n+++ b/%[1]s\n@@ -1,%d +1,%d @@\n%s", path, count(" ")+count("-"), count(" ")+count("+"), hunk)
}

// faults returns a diff with a stopping finding on every line.
func (g generator) faults(lines int) string {
	return fileDiff("tests/pay.test.js", strings.Join(times(lines, func(i int) string {
		return fmt.Sprintf("+it.skip('%s %d', () => { expect(%s(%d)).toBe(%d) })\n", g.coin(), i, g.noun(), i, g.IntN(900))
	}), ""))
}

func (g generator) nonGoals(count int) string {
	return strings.Join(times(count, func(int) string {
		return fmt.Sprintf(g.pick("do not change the %s module", "never mention %s", "do not touch %s/", "no new %s endpoints"), g.coin())
	}), "\n")
}

// memoryFile returns a memory file with so many facts, learned rules and recorded runs.
func (g generator) memoryFile(facts, rules, runs int) string {
	section := func(title string, count int, entry func(int) string) string {
		return "## " + title + "\n\n" + strings.Join(times(count, entry), "") + "\n"
	}
	return section("Context memory", facts, func(int) string { return "- concept: " + g.sentence() + "\n" }) +
		section("Learned rules", rules, func(i int) string {
			return fmt.Sprintf("- LR-%d · [high] · trigger(phrase): `%s %s` · %s\n", i, g.coin(), g.noun(), g.sentence())
		}) +
		section("Run ledger", runs, func(i int) string {
			return fmt.Sprintf("## Run 2026-01-02 · r%011x\n\n- **Requirement:** %s\n- **Mission:** code\n- **Shippable:** no\n\n%s\n",
				i, g.sentence(), strings.Repeat("| review | ed-agent | 1200 | 800 | 08-review.md |\n", 10))
		})
}
