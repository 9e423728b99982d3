package rx

import "github.com/edagent/ed-agent/internal/text/ascii"

// A Finder finds every occurrence of any number of keywords in one pass,
// ignoring ASCII case. It is an Aho-Corasick automaton that folds case in its
// table, so a scan copies and allocates nothing. It is safe for concurrent use.
type Finder struct {
	classes [256]uint8
	// next has a row for each state, with a cell for each class that holds a row's offset.
	// One more cell, at width, holds the state's index in ends.
	next  []uint32
	width uint32
	// Rows from firstEnd on belong to states at which keywords end, and ends lists those keywords.
	firstEnd uint32
	ends     [][]int
	longest  int
}

// NewFinder prepares keywords. An empty one is never found.
func NewFinder(keywords []string) *Finder {
	f, letters := &Finder{width: 1}, 0
	for _, keyword := range keywords {
		f.longest, letters = max(f.longest, len(keyword)), letters+len(keyword)
		for i := range len(keyword) {
			if c := ascii.Lower(keyword[i]); f.classes[c] == 0 {
				f.classes[c] = uint8(f.width)
				f.width++
			}
		}
	}
	copy(f.classes['A':'Z'+1], f.classes['a':])
	f.link(f.trie(keywords, letters))
	return f
}

// A node is a prefix of some keyword. Nodes are named by index; the root is 0.
type node struct {
	child, sibling, fallback int32
	class                    uint8
	ends                     []int
}

func (f *Finder) trie(keywords []string, letters int) []node {
	nodes := make([]node, 1, 1+letters)
	for id, keyword := range keywords {
		var at int32
		for i := range len(keyword) {
			class := f.classes[keyword[i]]
			child := childOf(nodes, at, class)
			if child == 0 {
				child = int32(len(nodes))
				nodes = append(nodes, node{sibling: nodes[at].child, class: class})
				nodes[at].child = child
			}
			at = child
		}
		if at > 0 {
			nodes[at].ends = append(nodes[at].ends, id)
		}
	}
	return nodes
}

func childOf(nodes []node, parent int32, class uint8) int32 {
	child := nodes[parent].child
	for child != 0 && nodes[child].class != class {
		child = nodes[child].sibling
	}
	return child
}

// fallbacks gives each node its longest proper suffix, with the keywords that
// end there, and returns the nodes shallowest first.
func fallbacks(nodes []node) []int32 {
	order := make([]int32, 1, len(nodes))
	for i := 0; i < len(order); i++ {
		parent := order[i]
		for child := nodes[parent].child; child != 0; child = nodes[child].sibling {
			n := &nodes[child]
			for at := parent; at != 0 && n.fallback == 0; {
				at = nodes[at].fallback
				n.fallback = childOf(nodes, at, n.class)
			}
			n.ends = append(n.ends, nodes[n.fallback].ends...)
			order = append(order, child)
		}
	}
	return order
}

// link lays out the table. Shallow states, which text visits most, sit together.
func (f *Finder) link(nodes []node) {
	order, rows := fallbacks(nodes), make([]uint32, len(nodes))
	width := f.width + 1
	for _, n := range order {
		if len(nodes[n].ends) == 0 {
			rows[n], f.firstEnd = f.firstEnd, f.firstEnd+width
		}
	}
	for _, n := range order {
		if len(nodes[n].ends) > 0 {
			rows[n], f.ends = f.firstEnd+uint32(len(f.ends))*width, append(f.ends, nodes[n].ends)
		}
	}
	f.next = make([]uint32, len(nodes)*int(width))
	for _, n := range order {
		row := f.next[rows[n]:][:width]
		copy(row, f.next[rows[nodes[n].fallback]:])
		for child := nodes[n].child; child != 0; child = nodes[child].sibling {
			row[nodes[child].class] = rows[child]
		}
		if rows[n] >= f.firstEnd {
			row[f.width] = (rows[n] - f.firstEnd) / width
		}
	}
}

// endAt returns the index in ends of a row at which keywords end.
func (f *Finder) endAt(row uint32) uint32 { return f.next[row+f.width] }

// Each calls found with the index of each keyword in text, and the offset just
// past it, in order of that offset.
func (f *Finder) Each(text string, found func(keyword, end int)) {
	for row, at := f.toEnd(0, text, 0); row >= f.firstEnd; row, at = f.toEnd(row, text, at) {
		for _, keyword := range f.ends[f.endAt(row)] {
			found(keyword, at)
		}
	}
}

// toEnd reads on until a keyword ends. It returns the root's row when none does.
func (f *Finder) toEnd(row uint32, text string, at int) (uint32, int) {
	next, firstEnd := f.next, f.firstEnd
	for ; at < len(text); at++ {
		if row = next[row+uint32(f.classes[text[at]])]; row >= firstEnd {
			return row, at + 1
		}
	}
	return 0, at
}
