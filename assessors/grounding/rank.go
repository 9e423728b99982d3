package grounding

import (
	"math"

	"github.com/edagent/ed-agent/internal/text/quantity"
)

// A group is the passages that have the same terms of a claim under the same
// keys: those of its parent group, and one more. They all score the same, and
// groups are far fewer than passages.
type group struct {
	parent, term int32
	// size counts the members that are not yet chosen.
	size int32
	// child is the latest group to be split off this one.
	child int32
	// worth is what the term adds to the score. Rarer terms are worth more.
	worth, score float64
	// postings holds every member, in order, among other passages.
	postings []int32
}

// A ranking orders passages by their likeness to one claim. Group 0 is the passages that have none of its terms.
type ranking struct {
	groups  []group
	groupOf []int32
	visited [][]int32
}

// candidates returns the passages most like a claim, best first. Each is chosen
// mostly for the terms that those before it lack.
func (c *corpus) candidates(claim *statement) []int {
	c.ranking.reset(len(c.passages))
	for i := range claim.terms {
		t := &claim.terms[i]
		own := ownKeys(t)
		budget := maxPostings
		for k, key := range c.appendSynonyms(own, t) {
			list := c.filed(key)
			if len(list) == 0 {
				continue
			}
			worth := t.weight * math.Log(2+float64(len(c.passages))/float64(len(list)+1))
			if k >= len(own) || k > 0 && t.figure != nil && t.figure.Kind == quantity.Calendar {
				worth /= 2
			}
			list = list[:min(len(list), budget)]
			c.ranking.add(int32(i), worth, list)
			if budget -= len(list); budget == 0 {
				break
			}
		}
	}
	return c.ranking.choose(len(claim.terms))
}

func (r *ranking) reset(passages int) {
	if r.groupOf == nil {
		r.groupOf = make([]int32, passages)
	}
	for _, postings := range r.visited {
		for _, p := range postings {
			r.groupOf[p] = 0
		}
	}
	r.groups, r.visited = append(r.groups[:0], group{term: -1}), r.visited[:0]
}

// add credits passages with a term, unless they have it already. Terms come in order.
func (r *ranking) add(term int32, worth float64, postings []int32) {
	r.visited = append(r.visited, postings)
	groups, groupOf, firstNew := r.groups, r.groupOf, int32(len(r.groups))
	for i, p := range postings {
		from := groupOf[p]
		g := &groups[from]
		if g.term == term {
			continue
		}
		g.size--
		to := g.child
		if to < firstNew {
			to = int32(len(groups))
			g.child = to
			groups = append(groups, group{parent: from, term: term, worth: worth, postings: postings[i:]})
		}
		groups[to].size++
		groupOf[p] = to
	}
	r.groups = groups
}

func (r *ranking) choose(terms int) []int {
	var chosen []int
	covered := make([]bool, terms)
	for len(chosen) < maxCandidates {
		best := r.best(covered)
		if best == 0 {
			break
		}
		p := r.first(best)
		chosen, r.groupOf[p] = append(chosen, int(p)), 0
		r.groups[best].size--
		for g := best; g != 0; g = r.groups[g].parent {
			covered[r.groups[g].term] = true
		}
	}
	return chosen
}

// best returns the group with the highest score, or 0 when all are empty. A term
// that is not covered counts twice, and the earliest passage settles a tie.
func (r *ranking) best(covered []bool) int32 {
	groups, best, bestScore := r.groups, int32(0), 0.0
	for i := int32(1); int(i) < len(groups); i++ {
		g := &groups[i]
		score := groups[g.parent].score + g.worth
		if !covered[g.term] {
			score += g.worth
		}
		g.score = score
		if score >= bestScore && g.size > 0 && (score > bestScore || r.first(i) < r.first(best)) {
			best, bestScore = i, score
		}
	}
	return best
}

// first returns the earliest member of a group that has one.
func (r *ranking) first(id int32) int32 {
	g := &r.groups[id]
	for r.groupOf[g.postings[0]] != id {
		g.postings = g.postings[1:]
	}
	return g.postings[0]
}
