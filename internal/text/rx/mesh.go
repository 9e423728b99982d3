package rx

// A mesh finds which of a sieve's sets of literals a text holds.
type mesh struct {
	finder *Finder
	// setsAt[from[i]:from[i+1]] are the sets, from 1, that have a literal at the finder's end i.
	setsAt, from []int32
}

// newMesh takes the literals that are in ASCII, or those that are not.
func newMesh(sets [][]string, ascii bool) mesh {
	var keywords []string
	var setOf []int32
	for i, literals := range sets {
		for _, l := range literals {
			if IsASCII(l) == ascii {
				keywords, setOf = append(keywords, l), append(setOf, int32(i+1))
			}
		}
	}
	m := mesh{finder: NewFinder(keywords), from: []int32{0}}
	for _, ends := range m.finder.ends {
		for _, keyword := range ends {
			m.setsAt = append(m.setsAt, setOf[keyword])
		}
		m.from = append(m.from, int32(len(m.setsAt)))
	}
	return m
}

// mark sets a bit in holding for each set that text holds. It works in rows.
func (m *mesh) mark(text string, holding []uint64, bit uint64, rows *[4 * longestQuarter]uint32) {
	for {
		piece := text[:min(len(text), len(rows)-3*longestLiteral)]
		for _, row := range m.finder.endsIn(piece, rows) {
			end := m.finder.endAt(row)
			for _, set := range m.setsAt[m.from[end]:m.from[end+1]] {
				holding[set] |= bit
			}
		}
		if len(piece) == len(text) {
			return
		}
		text = text[len(piece)-longestLiteral:]
	}
}

const longestQuarter = 256

// endsIn returns the rows at which keywords of up to longestLiteral bytes end.
// A large table misses the cache, so four overlapping quarters are walked at once, with no branch.
func (f *Finder) endsIn(text string, rows *[4 * longestQuarter]uint32) []uint32 {
	next, classes, walked := f.next, &f.classes, rows[:len(text)]
	var a, b, c, d uint32
	if len(text) < 3*longestLiteral {
		for i := range walked {
			a = next[a+uint32(classes[text[i]])]
			walked[i] = a
		}
	} else {
		size := (len(text) + 3*longestLiteral + 3) / 4
		second, third, fourth := text[size-longestLiteral:], text[2*(size-longestLiteral):], text[len(text)-size:]
		walked = rows[:4*size]
		for i := range size {
			a, b = next[a+uint32(classes[text[i]])], next[b+uint32(classes[second[i]])]
			c, d = next[c+uint32(classes[third[i]])], next[d+uint32(classes[fourth[i]])]
			*(*[4]uint32)(walked[4*i:]) = [4]uint32{a, b, c, d}
		}
	}
	found, lastPlain := 0, f.firstEnd-1
	for _, row := range walked {
		walked[found] = row
		found += int((lastPlain - row) >> 31)
	}
	return walked[:found]
}
