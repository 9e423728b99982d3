package clause

// A phrase is the longest reading so far of a row of tokens.
type phrase struct {
	length   int
	concepts *conceptSet
}

// offer takes a longer reading, and adds the concepts of one as long, unless either is plain.
func (p *phrase) offer(length int, concepts *conceptSet) {
	switch {
	case concepts == nil || length < p.length:
	case length > p.length || p.concepts == noConcepts:
		*p = phrase{length, concepts}
	case p.concepts.has(Plain) || concepts.has(Plain):
		p.concepts = onlyPlain
	default:
		p.concepts = p.concepts.with(concepts)
	}
}

// A sense is what a lexicon makes of one token.
type sense struct {
	forms forms
	// concepts are those of the token alone.
	concepts *conceptSet
	// bits has the bit of each form, and followers that of each word that can come second to one.
	bits, followers uint64
	spelling        spelling
}

func (l *lexicon) senseOf(token string) sense {
	s := sense{forms: l.formsOf(token), spelling: spellingOf(token)}
	alone := phrase{1, noConcepts}
	for f := s.forms; f != 0; f = f.rest() {
		w := &l.words[f.first()]
		alone.offer(1, w.concepts)
		s.bits, s.followers = s.bits|f.first().bit(), s.followers|w.followers
	}
	s.concepts = alone.concepts
	return s
}

// A memory keeps the senses of recent tokens, since a text repeats its words.
type memory [1 << memoryBits]struct {
	spelt
	sense
}

const memoryBits = 12

// recall sets s to the sense of token. A memory serves one lexicon.
func (m *memory) recall(l *lexicon, token string, s *sense) {
	key := keyOf(token)
	slot := &m[hash(key, token)>>(64-memoryBits)]
	if !slot.is(key, token) {
		slot.spelt, slot.sense = spelt{key, token}, l.senseOf(token)
	}
	*s = slot.sense
}

// longest returns the longest phrase that starts a row of tokens, or else the first token with no concepts.
func (l *lexicon) longest(row []sense) phrase {
	if len(row) == 1 || row[0].followers&row[1].bits == 0 {
		return phrase{1, row[0].concepts}
	}
	return l.search(row)
}

func (l *lexicon) search(row []sense) phrase {
	best := phrase{1, row[0].concepts}
	for f := row[0].forms; f != 0; f = f.rest() {
		if !l.mayOpen(f.first(), row[1].forms) {
			continue
		}
		for e := l.words[f.first()].edges; e != 0; e = l.edges[e].next {
			l.follow(l.edges[e].to, row, 1, &best)
		}
	}
	return best
}

func (l *lexicon) mayOpen(first wordID, second forms) bool {
	for ; second != 0; second = second.rest() {
		if bit := pairBit(first, second.first()); l.pairs[bit/64]&(1<<(bit%64)) != 0 {
			return true
		}
	}
	return false
}

// follow offers each phrase that goes on from a node, which read tokens of row led to.
func (l *lexicon) follow(from int32, row []sense, read int, best *phrase) {
	if read == len(row) || row[read].forms == 0 {
		return
	}
	for i := l.nodes[from].edges; i != 0; i = l.edges[i].next {
		if e := &l.edges[i]; row[read].forms.has(e.word) {
			best.offer(read+1, l.nodes[e.to].concepts)
			l.follow(e.to, row, read+1, best)
		}
	}
}
