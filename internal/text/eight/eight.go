// Package eight tests eight bytes of text at once, as one word.
package eight

const (
	// Each times a byte repeats it eight times.
	Each = 0x0101010101010101
	// Tops holds the top bit of each byte, which is clear in ASCII.
	Tops = 0x80 * Each
)

// Of returns the first eight bytes of text, the first of them lowest.
func Of(text string) uint64 {
	_ = text[7]
	return uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
}

// Between returns the top bit of each byte that is from low to high, which are ASCII.
func Between(word, low, high uint64) uint64 {
	ascii := word &^ Tops
	return (ascii + (0x80-low)*Each) &^ (ascii + (0x7F-high)*Each) &^ word & Tops
}
