package clause

import (
	_ "embed" // for the lexicons
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	//go:embed lexicon/en.txt
	englishEntries string
	//go:embed lexicon/ja.txt
	japaneseEntries string
	//go:embed lexicon/zh.txt
	chineseEntries string
	//go:embed lexicon/traditional.txt
	traditionalPairs string

	englishLexicon  = sync.OnceValue(func() *lexicon { return parseLexicon(englishEntries) })
	japaneseLexicon = sync.OnceValue(func() *lexicon { return parseLexicon(japaneseEntries) })
	chineseLexicon  = sync.OnceValue(func() *lexicon { return parseLexicon(chineseEntries) })

	// simplified maps a traditional Chinese character to its simplified form. The
	// lexicon passes through it too, so one spelling of each entry is enough.
	simplified = sync.OnceValue(func() map[rune]string {
		table := map[rune]string{}
		for pair := range strings.FieldsSeq(traditionalPairs) {
			traditional, size := utf8.DecodeRuneInString(pair)
			table[traditional] = pair[size:]
		}
		return table
	})
)

// longestPhrase bounds the tokens in a phrase of a lexicon.
const longestPhrase = 20

// A lexicon is a graph whose paths spell phrases. The alternatives within a
// phrase meet again at one node, so it is no larger than its entries.
type lexicon struct {
	vocabulary
	// Node 0 is where every phrase starts. Its edges are kept with their words.
	nodes []node
	// Edge 0 ends every list of edges.
	edges []edge
	// pairs has the bit of each two words that open a phrase.
	pairs [1 << 10]uint64
}

// A node is a place in a phrase. Its concepts are nil unless the phrase may end there.
type node struct {
	edges    int32
	concepts *conceptSet
}

type edge struct {
	word     wordID
	to, next int32
}

// entriesOf yields the two sides of lines of the form "concept concept: phrase; phrase",
// where "{a|b|}" in a phrase offers alternatives and "#" starts a comment line.
func entriesOf(entries string) iter.Seq2[string, string] {
	return func(yield func(names, phrases string) bool) {
		for line := range strings.Lines(entries) {
			if names, phrases, ok := strings.Cut(line, ": "); ok && line[0] != '#' && !yield(names, phrases) {
				return
			}
		}
	}
}

func parseLexicon(entries string) *lexicon {
	l := &lexicon{vocabulary: newVocabulary(), nodes: make([]node, 1, len(entries)/8), edges: make([]edge, 1, len(entries)/5)}
	b := builder{lexicon: l, tokens: make([]token, 0, longestPhrase+2)}
	for names, phrases := range entriesOf(entries) {
		concepts := conceptsNamed(names, " ")
		if concepts.has(Plain) {
			concepts = *onlyPlain
		}
		for phrase := range strings.SplitSeq(phrases, "; ") {
			for _, end := range b.insert(phrase) {
				l.nodes[end].concepts = &concepts
			}
		}
	}
	for id := range l.words {
		l.summarise(wordID(id))
	}
	return l
}

// A builder adds phrases to a lexicon, and reuses its slices for each.
type builder struct {
	*lexicon
	tokens []token
	ends   []int32
}

// insert adds every spelling of phrase and returns the nodes where they end.
func (b *builder) insert(phrase string) []int32 {
	b.ends = append(b.ends[:0], 0)
	for part := range strings.FieldsFuncSeq(phrase, func(r rune) bool { return r == '{' || r == '}' }) {
		if part == " " {
			continue
		}
		joint, optional := b.newNode(), false
		for choice := range strings.SplitSeq(part, "|") {
			z := tokeniser{text: rx.LowerASCII(choice)}
			b.tokens = z.fill(b.tokens[:0])
			optional = optional || len(b.tokens) == 0
			b.join(joint)
		}
		if !optional {
			b.ends = b.ends[:0]
		}
		b.ends = append(b.ends, joint)
	}
	return b.ends
}

// join lays a path of the tokens from each of the ends to a node.
func (b *builder) join(to int32) {
	if len(b.tokens) == 0 {
		return
	}
	for _, t := range slices.Backward(b.tokens[1:]) {
		from := b.newNode()
		b.link(from, b.intern(t.text), to)
		to = from
	}
	first := b.intern(b.tokens[0].text)
	for _, from := range b.ends {
		b.link(from, first, to)
	}
}

func (l *lexicon) newNode() int32 {
	l.nodes = append(l.nodes, node{})
	return int32(len(l.nodes) - 1)
}

func (l *lexicon) link(from int32, word wordID, to int32) {
	list := &l.nodes[from].edges
	if from == 0 {
		list = &l.words[word].edges
	}
	l.edges = append(l.edges, edge{word, to, *list})
	*list = int32(len(l.edges) - 1)
}

// summarise notes what a word means alone, and which words can follow it in a phrase that it opens.
func (l *lexicon) summarise(id wordID) {
	var alone phrase
	for e := l.words[id].edges; e != 0; e = l.edges[e].next {
		n := &l.nodes[l.edges[e].to]
		alone.offer(1, n.concepts)
		for second := n.edges; second != 0; second = l.edges[second].next {
			l.words[id].followers |= l.edges[second].word.bit()
			bit := pairBit(id, l.edges[second].word)
			l.pairs[bit/64] |= 1 << (bit % 64)
		}
	}
	l.words[id].concepts = alone.concepts
}

func pairBit(first, second wordID) uint16 { return uint16(first)*40503 + uint16(second) }
