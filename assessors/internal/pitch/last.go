package pitch

// Last remembers what was made of the latest text. Many claims and figures share
// a sentence, a heading or a lead-in, and each would otherwise read all of it.
type Last[T bool | string] struct {
	text  string
	value T
	known bool
}

// Of returns read(text). It is to be given the same read each time.
func (l *Last[T]) Of(text string, read func(string) T) T {
	if !l.known || text != l.text {
		l.value, l.known = read(text), true
	}
	// An equal text at the same address compares at no cost.
	l.text = text
	return l.value
}
