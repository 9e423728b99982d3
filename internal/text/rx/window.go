package rx

// A window is a set of offsets that lets go of those a search has left behind.
type window struct {
	// words has a bit for each offset from 64*first on.
	words []uint64
	first int
}

// add reports whether at is new. No offset before least will be asked about again.
func (w *window) add(at, least int) bool {
	if at/64-w.first >= len(w.words) {
		w.words, w.first = w.words[min(least/64-w.first, len(w.words)):], least/64
		w.words = append(w.words, make([]uint64, at/64-w.first+1-len(w.words))...)
	}
	word, bit := &w.words[at/64-w.first], uint64(1)<<(at%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

func (w *window) remove(at int) {
	if i := at/64 - w.first; i < len(w.words) {
		w.words[i] &^= 1 << (at % 64)
	}
}
