package grounding

import "slices"

// reach is how many terms on each side make a term's context.
const reach = 6

// Limits on what one term is compared with in one passage. Without them a row of figures costs a high power of its length.
const (
	maxRepeats = 4
	maxRivals  = 12
)

// A pairing lays a claim beside one passage.
type pairing struct {
	claim   *statement
	passage *passage
	index   int
	// matches lists, for each term of the claim, the passage's terms that mean the same.
	matches [][]int
	// related lists, for each term of the claim, the passage's terms that it has any relation to.
	related [][]relative
	// These are the room in which matches and related lie.
	allMatches []int
	allRelated []relative
}

// A relative is a term of a passage, and how a claim's term stands to it.
type relative struct {
	at       int
	relation relation
}

// A counterpart is the term of a passage that stands where a claim's term does.
type counterpart struct {
	pair     *pairing
	at       int
	relation relation
	// fit runs from 0 to 1: how much of the claimed term's context surrounds this one too.
	fit float64
}

func (c counterpart) term() *term { return &c.pair.passage.terms[c.at] }

// A trace is what the sources have for one term of a claim.
type trace struct {
	// agreeing says the same and differing says otherwise; a nil pair means there is none.
	agreeing, differing counterpart
	// replacing is the unrelated word in the place of a term that is not near.
	replacing counterpart
	// near is true when the term occurs around a passage that fits the claim, and anywhere when it occurs at all.
	near, anywhere bool
}

// An alignment is a claim traced term by term through the sources.
type alignment struct {
	claim  *statement
	corpus *corpus
	pairs  []*pairing
	traces []trace
}

// rivalFit is how well another name must fit to outweigh the claimed name standing nearby.
const rivalFit = 0.6

// leading is how many of the best passages count as the claim's neighbourhood.
const leading = 3

// align returns nil when no passage has a term of the claim. An alignment lasts until the next is made.
func (c *corpus) align(claim *statement) *alignment {
	candidates := c.candidates(claim)
	if len(candidates) == 0 {
		return nil
	}
	a := &alignment{claim: claim, corpus: c, traces: make([]trace, len(claim.terms))}
	for rank, p := range candidates {
		c.pairings[rank].lay(claim, &c.passages[p], p)
		a.pairs = append(a.pairs, &c.pairings[rank])
	}
	for i := range claim.terms {
		a.trace(i)
	}
	return a
}

func (a *alignment) trace(i int) {
	c, claim := a.corpus, a.claim
	t, tr := &claim.terms[i], &a.traces[i]
	for rank, pair := range a.pairs {
		pair.trace(i, tr)
		tr.near = tr.near || rank < leading && (len(pair.matches[i]) > 0 || c.surrounds(pair.index, t))
	}
	if !tr.near && t.figure != nil && a.derives(t) {
		tr.near, tr.differing = true, counterpart{}
	}
	if tr.near && t.name && tr.differing.relation == alternative && tr.differing.fit < rivalFit {
		tr.differing = counterpart{}
	}
	for _, pair := range a.pairs {
		if tr.near {
			break
		}
		if found := pair.replacement(i); found.fit > tr.replacing.fit {
			tr.replacing = found
		}
	}
	tr.anywhere = tr.near || tr.agreeing.pair != nil || c.mentions(claim, i)
}

// lay sets the pairing to a claim and a passage, keeping only its memory.
func (p *pairing) lay(claim *statement, given *passage, index int) {
	p.claim, p.passage, p.index, p.matches, p.related = claim, given, index, p.matches[:0], p.related[:0]
	matches, related := p.allMatches[:0], p.allRelated[:0]
	for i := range claim.terms {
		firstMatch, firstRelated := len(matches), len(related)
		for j := range given.terms {
			r := relate(&claim.terms[i], &given.terms[j])
			if r != unrelated {
				related = append(related, relative{j, r})
			}
			if r == same && len(matches)-firstMatch < maxRepeats {
				matches = append(matches, j)
			}
		}
		p.matches, p.related = append(p.matches, matches[firstMatch:]), append(p.related, related[firstRelated:])
	}
	p.allMatches, p.allRelated = matches, related
}

// trace keeps the best agreeing and differing counterparts of the claim's term i.
func (p *pairing) trace(i int, tr *trace) {
	claimed, rivals := &p.claim.terms[i], 0
	for _, other := range p.related[i] {
		j, given := other.at, &p.passage.terms[other.at]
		r := withPolarity(other.relation, claimed, given)
		if r == unrelated || r != same && r != negated && (claimed.weight == lightWeight || given.weight == lightWeight) {
			continue
		}
		if !slices.Contains(p.matches[i], j) {
			if rivals++; rivals > maxRivals {
				continue
			}
		}
		if r == same && tr.agreeing.fit == 1 {
			continue
		}
		found := counterpart{p, j, r, p.fit(i, j)}
		if r != same && found.fit <= tr.differing.fit {
			continue
		}
		if claimed.figure != nil && (p.otherSubject(i, j) || p.otherEnd(i, j) || p.otherKind(i, j)) {
			found.fit *= otherSubjectShare
		}
		switch {
		case r == same && (tr.agreeing.pair == nil || found.fit > tr.agreeing.fit):
			tr.agreeing = found
		case r != same && found.fit > tr.differing.fit && !p.passage.asks && !p.taken(j, i, found.fit):
			tr.differing = found
		}
	}
}

// otherSubjectShare is what is left of a figure's fit when it is given for something else.
const otherSubjectShare = 0.3

// otherSubject reports whether the passage's term j belongs to another name than
// the claim's term i does, as the $10 of "Basic costs $10" beside "Pro costs $10".
func (p *pairing) otherSubject(i, j int) bool {
	for k := max(0, i-reach); k < i; k++ {
		t := &p.claim.terms[k]
		if t.clause != p.claim.terms[i].clause || len(p.matches[k]) > 0 || t.figure != nil || !t.identifies() {
			continue
		}
		for l := max(0, j-reach); l < j; l++ {
			if r := relate(t, &p.passage.terms[l]); (r == alternative || r == opposite) && p.anchored(k, l, 1) && !p.taken(l, k, 0) {
				return true
			}
		}
	}
	return false
}

// otherKind reports whether the passage gives figure j for another kind of the same
// thing, as it gives 28% for "gross margin" when it also speaks of the claim's "net margin".
func (p *pairing) otherKind(i, j int) bool {
	if i < 2 || j < 2 || !p.claim.counts(i-2) || !p.passage.counts(j-2) || p.passage.terms[j-2].clause != p.passage.terms[j].clause ||
		!slices.Contains(p.matches[i-1], j-1) || slices.Contains(p.matches[i-2], j-2) {
		return false
	}
	return slices.ContainsFunc(p.matches[i-2], func(l int) bool { return slices.Contains(p.matches[i-1], l+1) })
}

// otherEnd reports whether one figure starts a change and the other ends it.
func (p *pairing) otherEnd(i, j int) bool {
	leads := leadWord(p.claim, i) + leadWord(&p.passage.statement, j)
	return leads == "fromto" || leads == "tofrom"
}

// taken reports whether the passage's term j answers another term of the claim at least as well.
func (p *pairing) taken(j, except int, fit float64) bool {
	for i, matches := range p.matches {
		if i != except && slices.Contains(matches, j) && p.fit(i, j) >= fit*0.8 {
			return true
		}
	}
	return false
}

// fit measures how much of the context of the claim's term i surrounds the passage's term j.
func (p *pairing) fit(i, j int) float64 {
	var got, possible float64
	for k := max(0, i-reach); k <= min(i+reach, len(p.claim.terms)-1); k++ {
		if k == i || p.claim.joinedName(i, k) && max(k-i, i-k) == 1 && len(p.matches[k]) == 0 {
			continue
		}
		t, apart := &p.claim.terms[k], distance(p.claim.terms, i, k)
		best := 0.0
		for _, l := range p.matches[k] {
			if l != j {
				best = max(best, closeness(max(apart, distance(p.passage.terms, j, l))))
			}
		}
		if best == 0 && holds(p.passage.setting, t) {
			best = closeness(apart + 1)
		}
		got, possible = got+t.weight*best, possible+t.weight*closeness(apart)
	}
	if possible == 0 {
		return 0
	}
	return got / possible
}

func closeness(distance float64) float64 { return 1 / (1 + distance) }

// distance counts the words between two terms, and more across a clause break.
func distance(terms []term, i, j int) float64 {
	i, j = min(i, j), max(i, j)
	d := 1 + 2*float64(min(2, terms[j].clause-terms[i].clause))
	if j-i > 3*reach {
		return d + float64(j-i)
	}
	for k := i + 1; k < j; k++ {
		d += terms[k].weight
	}
	return d
}

// margin is how much better the sources' differing term fits than their agreeing one.
func (tr *trace) margin() float64 { return max(0, tr.differing.fit-tr.agreeing.fit) }

// maxSlot is the most terms that one rewording may span.
const maxSlot = 3

// replacement returns the passage's word that fills the place of the claim's
// term i between the same two neighbours, if there is one.
func (p *pairing) replacement(i int) counterpart {
	var best counterpart
	for j := range p.passage.terms {
		if p.passage.terms[j].weight == lightWeight || !p.anchored(i, j, -1) || !p.anchored(i, j, 1) || p.taken(j, -1, 0) {
			continue
		}
		if fit := p.fit(i, j); fit > best.fit {
			best = counterpart{p, j, alternative, fit}
		}
	}
	return best
}

// anchored reports whether the claim's term i and the passage's term j have the
// same neighbour in one direction, or both end a clause there.
func (p *pairing) anchored(i, j, step int) bool {
	edge := func(terms []term, at int) bool {
		return at+step < 0 || at+step >= len(terms) || terms[at+step].clause != terms[at].clause
	}
	for k := i; k != i+maxSlot*step; k += step {
		if edge(p.claim.terms, k) && edge(p.passage.terms, j) {
			return true
		}
		if k+step < 0 || k+step >= len(p.matches) {
			break
		}
		if next := p.matches[k+step]; len(next) > 0 {
			return slices.Contains(next, j+step)
		}
	}
	return false
}
