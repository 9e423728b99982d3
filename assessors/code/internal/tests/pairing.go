package tests

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/testcase"
)

// pairTests matches the tests in gone and fresh, by the surest evidence first.
func (c *change) pairTests() {
	c.pairs = make([]*pair, 0, len(c.gone))
	for _, t := range c.gone {
		if t.Decl == nil {
			continue
		}
		if now := c.fileOf[t.File].now(t.At); now != nil && now.Decl == t.Decl {
			c.join(t, now)
		}
	}
	c.dropPaired()
	type place struct {
		file *doc.File
		name string
		kind testcase.Kind
	}
	pairByKey(c, func(t *test) (place, bool) { return place{t.File, t.Name, t.Kind}, t.Decl == nil })
	sameLetters := c.sameLetters()
	pairByKey(c, func(t *test) (string, bool) {
		if !sameLetters[t] {
			return "", false
		}
		return t.Name + "\n" + bodyKey(t), true
	})
	pairByKey(c, func(t *test) (place, bool) { return place{t.File, t.Name, t.Kind}, true })
	pairByKey(c, func(t *test) (string, bool) { return plainName(t.Name), t.Name != "" })
	pairByKey(c, func(t *test) (string, bool) {
		if !sameLetters[t] || len(t.Checks()) == 0 {
			return "", false
		}
		return bodyKey(t), true
	})
	c.pairByLikeness()
}

// sameLetters returns the unpaired tests whose letterSum some test has on the other side.
func (c *change) sameLetters() map[*test]bool {
	if len(c.gone) == 0 || len(c.fresh) == 0 {
		return nil
	}
	shared, unmet := map[*test]bool{}, map[int][]*test{}
	for _, t := range c.gone {
		sum := letterSum(t)
		unmet[sum] = append(unmet[sum], t)
	}
	for _, t := range c.fresh {
		sum := letterSum(t)
		if others, found := unmet[sum]; found {
			shared[t], unmet[sum] = true, nil
			for _, other := range others {
				shared[other] = true
			}
		}
	}
	return shared
}

// letterSum adds up the squares of the letters in a test's body, so it is the same for tests with the same bodyKey.
func letterSum(t *test) (sum int) {
	for _, l := range t.Body {
		for _, c := range []byte(clip(l.Code)) {
			letter := 0
			if c|0x20-'a' < 26 {
				letter = int(c)
			}
			sum += letter * letter
		}
	}
	return sum
}

func bodyKey(t *test) string {
	var key []byte
	var buffer [tokenRoom]token
	for _, l := range t.Body {
		for _, token := range appendTokensOf(buffer[:0], l) {
			key = append(key, token...)
		}
	}
	return string(key)
}

func pairByKey[Key comparable](c *change, keyOf func(*test) (Key, bool)) {
	if len(c.gone) == 0 || len(c.fresh) == 0 {
		return
	}
	// The gone tests with one key are chained in order. A link is an index plus one.
	first, next := make(map[Key]int, len(c.gone)), make([]int, len(c.gone))
	for i, t := range slices.Backward(c.gone) {
		if key, ok := keyOf(t); ok {
			next[i], first[key] = first[key], i+1
		}
	}
	successors := make([]*test, len(c.gone))
	for i := 0; i < len(c.fresh) && len(first) > 0; i++ {
		if key, ok := keyOf(c.fresh[i]); ok {
			if link := first[key]; link > 0 {
				successors[link-1], first[key] = c.fresh[i], next[link-1]
			}
		}
	}
	for i, t := range successors {
		if t != nil {
			c.join(c.gone[i], t)
		}
	}
	c.dropPaired()
}

func (c *change) join(before, after *test) {
	c.pairs = append(c.pairs, &pair{before: before, after: after})
	before.Tag, after.Tag = len(c.pairs), len(c.pairs)
}

func (c *change) dropPaired() {
	paired := func(t *test) bool { return c.pairOf(t) != nil }
	c.gone, c.fresh = slices.DeleteFunc(c.gone, paired), slices.DeleteFunc(c.fresh, paired)
}

// maxCandidates bounds each search for a counterpart, to keep the comparison linear.
const maxCandidates = 200

// pairByLikeness finds tests that were both renamed and edited.
func (c *change) pairByLikeness() {
	if len(c.gone) == 0 || len(c.fresh) == 0 {
		return
	}
	candidates := slices.Clone(c.fresh[:min(len(c.fresh), maxCandidates)])
	contents := indexContents(candidates)
	for _, t := range c.gone {
		old, best, bestScore := contents.compare(t), -1, 0.7
		for i, other := range candidates {
			if other == nil || other.Kind != t.Kind {
				continue
			}
			score := dice(old.shared[i], old.size+contents.sizes[i])
			if sharesLine(t, other) {
				score += 0.3
			}
			// With no distinctive literal kept, two tests are alike only in their framework's words.
			if score > bestScore && (sharesLine(t, other) || !old.distinctive || old.keptValue[i] || overlaps(c.subjectOf(t), c.subjectOf(other))) {
				best, bestScore = i, score
			}
		}
		if best >= 0 {
			c.join(t, candidates[best])
			candidates[best] = nil
		}
	}
	c.dropPaired()
}

// A contentIndex lists, for each name and literal, the candidates whose bodies have it.
type contentIndex struct {
	holders map[token]*[]uint8
	// sizes counts each candidate's different names and literals.
	sizes [maxCandidates]int
}

func indexContents(candidates []*test) *contentIndex {
	x := &contentIndex{holders: map[token]*[]uint8{}}
	for i, t := range candidates {
		for value := range contentIn(t.Body) {
			holders := x.holders[value]
			if holders == nil {
				holders = new([]uint8)
				x.holders[value] = holders
			}
			if n := len(*holders); n == 0 || (*holders)[n-1] != uint8(i) {
				*holders = append(*holders, uint8(i))
				x.sizes[i]++
			}
		}
	}
	return x
}

// A comparison is what one test's body has in common with each candidate's.
type comparison struct {
	size   int
	shared [maxCandidates]int
	// distinctive is true when the test has a distinctive literal, and keptValue when a candidate has it too.
	distinctive bool
	keptValue   [maxCandidates]bool
}

func (x *contentIndex) compare(t *test) (c comparison) {
	for value := range contentOf(t.Body) {
		distinctive := isDistinctive(value)
		c.size, c.distinctive = c.size+1, c.distinctive || distinctive
		if holders := x.holders[value]; holders != nil {
			for _, i := range *holders {
				c.shared[i]++
				c.keptValue[i] = c.keptValue[i] || distinctive
			}
		}
	}
	return c
}

// sharesLine reports whether the same unchanged statement opens both tests.
func sharesLine(a, b *test) bool {
	return len(a.Body) > 0 && len(b.Body) > 0 && a.Body[0] == b.Body[0] && len(strings.TrimSpace(a.Body[0].Code)) > 4
}
