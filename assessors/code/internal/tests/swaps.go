package tests

import (
	"slices"

	"github.com/edagent/ed-agent/assessors/internal/testcase"
)

type check = testcase.Check

// A keyedCheck is a check with the text of its tokens.
type keyedCheck struct {
	*check
	key string
}

// pairAssertions cancels the assertions that stayed, first within each test and
// then anywhere in the change, and pairs the rest by their subject.
func (c *change) pairAssertions() {
	type loss struct {
		*pair
		left, came []keyedCheck
	}
	var losses []loss
	// arrived counts the new checks, for each key that some test lost.
	arrived := map[string]int{}
	// Every check of these tests is new.
	filled := slices.Clone(c.fresh)
	var came []keyedCheck
	for _, p := range c.pairs {
		if p.before.Decl == p.after.Decl && slices.Equal(p.before.Body, p.after.Body) {
			continue
		}
		if len(p.before.Checks()) == 0 {
			filled = append(filled, p.after)
			continue
		}
		before, after := keyed(p.before.Checks()), keyed(p.after.Checks())
		l := loss{p, without(before, tally(after)), without(after, tally(before))}
		if came = append(came, l.came...); len(l.left) > 0 {
			losses = append(losses, l)
		}
		for _, k := range l.left {
			arrived[k.key] = 0
		}
	}
	if len(losses) == 0 {
		return
	}
	countArrivals(arrived, came, filled)
	for _, l := range losses {
		if l.lost = assertionsOf(without(l.left, arrived)); len(l.lost) > 0 {
			l.gained = assertionsOf(l.came)
			l.findSwaps()
		}
	}
}

// countArrivals counts some checks, and those of some tests, under the keys that arrived already has.
func countArrivals(arrived map[string]int, checks []keyedCheck, tests []*test) {
	for _, k := range checks {
		if n, wanted := arrived[k.key]; wanted {
			arrived[k.key] = n + 1
		}
	}
	var buffer [tokenRoom]token
	var key []byte
	for _, t := range tests {
		for i := range t.Checks() {
			key = t.Checks()[i].Tokens(buffer[:0]).AppendTo(key[:0])
			if n, wanted := arrived[string(key)]; wanted {
				arrived[string(key)] = n + 1
			}
		}
	}
}

func keyed(checks []check) []keyedCheck {
	var buffer [tokenRoom]token
	all := make([]keyedCheck, len(checks))
	for i := range checks {
		all[i] = keyedCheck{&checks[i], checks[i].Tokens(buffer[:0]).String()}
	}
	return all
}

func assertionsOf(checks []keyedCheck) []*assertion {
	assertions := make([]*assertion, len(checks))
	for i, k := range checks {
		assertions[i] = k.Assertion()
	}
	return assertions
}

func tally(checks []keyedCheck) map[string]int {
	counts := make(map[string]int, len(checks))
	for _, k := range checks {
		counts[k.key]++
	}
	return counts
}

// without returns the checks that counts does not cover, and uses those
// counts up. Of identical checks, it returns the ones on changed lines.
func without(checks []keyedCheck, counts map[string]int) []keyedCheck {
	var edited []keyedCheck
	for _, k := range checks {
		if !slices.ContainsFunc(k.Lines, isChanged) && counts[k.key] > 0 {
			counts[k.key]--
		} else {
			edited = append(edited, k)
		}
	}
	left := edited[:0]
	for _, k := range edited {
		if counts[k.key] > 0 {
			counts[k.key]--
		} else {
			left = append(left, k)
		}
	}
	return left
}

// maxDrift is how far from its old place in a test a rewritten assertion is looked for.
const maxDrift = 40

// findSwaps pairs each lost assertion with the gained one most like it.
func (p *pair) findSwaps() {
	if len(p.lost) == 0 || len(p.gained) == 0 {
		return
	}
	taken := map[*assertion]bool{}
	contents := make([]set, len(p.gained))
	for i, a := range p.gained {
		contents[i] = valuesOf(a)
	}
	for _, floor := range []float64{0.99, 0.6, 0.3} {
		for n, old := range p.lost {
			if taken[old] {
				continue
			}
			content, best, bestScore := valuesOf(old), -1, floor
			for i := max(0, n-maxDrift); i < min(len(p.gained), n+maxDrift); i++ {
				if taken[p.gained[i]] {
					continue
				}
				if score := likeness(content, contents[i]); score > bestScore {
					best, bestScore = i, score
				}
			}
			if best < 0 && floor < 0.5 {
				best = slices.IndexFunc(p.gained[:min(len(p.gained), maxDrift)], func(a *assertion) bool {
					return !taken[a] && mayReplace(a, old)
				})
			}
			if best >= 0 {
				taken[old], taken[p.gained[best]] = true, true
				p.swaps = append(p.swaps, swap{old, p.gained[best]})
			}
		}
	}
	isTaken := func(a *assertion) bool { return taken[a] }
	p.lost, p.gained = slices.DeleteFunc(p.lost, isTaken), slices.DeleteFunc(p.gained, isTaken)
}

// mayReplace reports whether a is like old in some way other than its values.
func mayReplace(a, old *assertion) bool {
	return sameShape(a.Tokens, old.Tokens) || a.Matcher == old.Matcher && (raises.Match(a.Matcher) || a.Matcher == "assertresponse") || sameSubject(old, a)
}
