package rx

import "sync"

// Keywords says, in one pass, which of several groups of keywords a text holds.
// ASCII case is ignored. It is built on first use, and is safe for concurrent use.
type Keywords struct {
	groups [][]string

	once   sync.Once
	finder *Finder
	// masks holds the groups found at each of the finder's ends.
	masks []uint64
	// always holds the groups with an empty keyword.
	always uint64
}

const mostGroups = 64

// NewKeywords takes up to 64 groups.
func NewKeywords(groups ...[]string) *Keywords {
	if len(groups) > mostGroups {
		panic("rx: more than 64 groups")
	}
	return &Keywords{groups: groups}
}

func (k *Keywords) build() {
	var keywords []string
	var bit []uint64
	for i, group := range k.groups {
		for _, keyword := range group {
			if keywords, bit = append(keywords, keyword), append(bit, 1<<i); keyword == "" {
				k.always |= 1 << i
			}
		}
	}
	k.finder = NewFinder(keywords)
	k.masks = make([]uint64, len(k.finder.ends))
	for i, ends := range k.finder.ends {
		for _, keyword := range ends {
			k.masks[i] |= bit[keyword]
		}
	}
}

// In returns a mask whose bit i is set when text holds a keyword of group i.
func (k *Keywords) In(text string) uint64 {
	k.once.Do(k.build)
	if len(text) >= 3*k.finder.longest && len(text) >= 32 {
		return k.always | k.inHalves(text)
	}
	f, found := k.finder, k.always
	for row, at := f.toEnd(0, text, 0); row >= f.firstEnd; row, at = f.toEnd(row, text, at) {
		found |= k.masks[f.endAt(row)]
	}
	return found
}

// inHalves walks two overlapping halves at once. Each step of a walk waits for
// the load before it, so two walks take the time of one.
func (k *Keywords) inHalves(text string) (found uint64) {
	f := k.finder
	next, firstEnd, classes := f.next, f.firstEnd, &f.classes
	front := text[:(len(text)+f.longest)/2]
	back := text[len(text)-len(front):][:len(front)]
	var a, b uint32
	for i := range len(front) {
		a, b = next[a+uint32(classes[front[i]])], next[b+uint32(classes[back[i]])]
		if a >= firstEnd {
			found |= k.masks[f.endAt(a)]
		}
		if b >= firstEnd {
			found |= k.masks[f.endAt(b)]
		}
	}
	return found
}
