package rx

import (
	"encoding/binary"
	"maps"
	"regexp/syntax"
	"slices"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"
)

// A dfa says whether a pattern matches, at a table look-up for each character.
// States are built as text needs them.
type dfa struct {
	prog *program
	// bounds cuts the runes beyond ASCII into classes that the pattern cannot tell apart.
	bounds     []rune
	asciiClass [utf8.RuneSelf]uint8
	start      *state
	table      atomic.Pointer[table]

	// mu guards what follows, and the building of transitions.
	mu      sync.Mutex
	states  map[string]*state
	visited []uint32
	visit   uint32
	stack   []uint32
	threads []uint32
}

// An answer is what a dfa knows about a text.
type answer uint8

const (
	undecided answer = iota
	yes
	no
	// gaveUp means that the text needs more states than a pattern may have.
	gaveUp
)

// mostStates bounds a pattern's memory at about a megabyte.
const mostStates = 1500

// A state is a set of live threads, and the kind of character just read.
type state struct {
	// row is where the state's transitions start in the table.
	row uint32
	// final is set for the three states that end a scan.
	final answer
	// atEnd says whether the pattern matches if the text ends here.
	atEnd   atomic.Uint32
	wide    atomic.Pointer[map[int]*state]
	threads []uint32
	// last stands for the last character: -1, a line break, a word character or another.
	last rune
}

var matched, failed, overflowed = &state{row: 1, final: yes}, &state{row: 2, final: no}, &state{row: 3, final: gaveUp}

func newDFA(prog *program) *dfa {
	d := &dfa{prog: prog, bounds: wideBounds(prog), states: map[string]*state{}, visited: make([]uint32, len(prog.steps))}
	d.table.Store(newTable(d.classifyASCII(), 8))
	d.start = d.intern(nil, -1)
	return d
}

// classifyASCII parts ASCII into classes that the program cannot tell apart, and returns their number.
func (d *dfa) classifyASCII() uint32 {
	type class struct{ low, high uint64 }
	classes := append(make([]class, 0, utf8.RuneSelf), class{^uint64(0), ^uint64(0)})
	part := func(by *byteSet) {
		low, high := uint64(by[0])|uint64(by[1])<<32, uint64(by[2])|uint64(by[3])<<32
		for i, c := range classes {
			if inside := (class{c.low & low, c.high & high}); inside != c && inside != (class{}) {
				classes[i] = inside
				classes = append(classes, class{c.low &^ low, c.high &^ high})
			}
		}
	}
	part(&wordBytes)
	part(&byteSet{1 << '\n'})
	for i := range d.prog.steps {
		if s := &d.prog.steps[i]; s.takesChar() {
			part(&s.ahead)
		}
	}
	for i, c := range classes {
		set := byteSet{uint32(c.low), uint32(c.low >> 32), uint32(c.high), uint32(c.high >> 32)}
		for b := range set.all {
			d.asciiClass[b] = uint8(i)
		}
	}
	return uint32(len(classes))
}

// wideBounds returns, in order, each rune beyond ASCII that the program may treat differently from the one before it.
func wideBounds(prog *program) (bounds []rune) {
	for _, class := range prog.classes {
		for r := range slices.Chunk(class, 2) {
			bounds = append(bounds, r[0], r[1]+1)
		}
	}
	for i := range prog.steps {
		if s := &prog.steps[i]; s.op < opClass && s.ahead[wideWord] != 0 {
			first := rune(s.arg)
			bounds = append(bounds, first, first+1)
			for r := unicode.SimpleFold(first); s.op == opAnyCase && r != first; r = unicode.SimpleFold(r) {
				bounds = append(bounds, r, r+1)
			}
		}
	}
	slices.Sort(bounds)
	return slices.Compact(bounds)
}

func (d *dfa) classOf(r rune) int {
	class, exact := slices.BinarySearch(d.bounds, r)
	if !exact {
		class--
	}
	return class
}

func (d *dfa) match(text string) answer {
	s := d.start
	for i := 0; ; {
		if i < len(text) && text[i] < utf8.RuneSelf {
			var read int
			s, read = d.table.Load().walk(s, text[i:], &d.asciiClass)
			if i += read; s.final != undecided {
				return s.final
			}
		}
		if i == len(text) {
			break
		}
		var next *state
		r, size := utf8.DecodeRuneInString(text[i:])
		if wide := s.wide.Load(); wide != nil && r >= utf8.RuneSelf {
			next = (*wide)[d.classOf(r)]
		}
		if next == nil {
			next = d.build(s, r)
		}
		if next.final != undecided {
			return next.final
		}
		s, i = next, i+size
	}
	if answer(s.atEnd.Load()) == undecided {
		d.build(s, -1)
	}
	return answer(s.atEnd.Load())
}

// build works out and remembers where r leads from s. The end of the text is -1.
func (d *dfa) build(s *state, r rune) *state {
	d.mu.Lock()
	defer d.mu.Unlock()
	next := d.step(s, r)
	switch {
	case r < 0:
		s.atEnd.Store(uint32(next.final))
	case r < utf8.RuneSelf:
		d.table.Load().cells[s.row+uint32(d.asciiClass[r])].Store(next.row)
	default:
		// Readers take no lock, so the map is replaced and never changed.
		wide := map[int]*state{d.classOf(r): next}
		if old := s.wide.Load(); old != nil {
			maps.Copy(wide, *old)
		}
		s.wide.Store(&wide)
	}
	return next
}

// step advances every thread over r, with a new one starting here.
func (d *dfa) step(s *state, r rune) *state {
	context := syntax.EmptyOpContext(s.last, r)
	d.visit++
	d.stack = append(append(d.stack[:0], s.threads...), d.prog.start)
	var lead [utf8.UTFMax]byte
	utf8.EncodeRune(lead[:], r)
	threads := d.threads[:0]
	for len(d.stack) > 0 {
		pc := d.stack[len(d.stack)-1]
		if d.stack = d.stack[:len(d.stack)-1]; d.visited[pc] == d.visit {
			continue
		}
		d.visited[pc] = d.visit
		switch next := &d.prog.steps[pc]; {
		case r >= 0 && !next.ahead.has(lead[0]):
		case next.takesChar():
			if r >= 0 && (r < utf8.RuneSelf || d.prog.takesWide(next, r)) {
				threads = append(threads, next.out)
			}
		case next.op == opMatch:
			return matched
		case next.op == opChoice:
			d.stack = append(d.stack, next.out, next.arg)
		case next.op == opMark || syntax.EmptyOp(next.arg)&^context == 0:
			d.stack = append(d.stack, next.out)
		}
	}
	if r < 0 || len(threads) == 0 && d.prog.anchored {
		return failed
	}
	d.threads = threads
	slices.Sort(threads)
	return d.intern(slices.Compact(threads), kindOf(r))
}

// kindOf returns a character that assertions such as \b and ^ treat as they do r.
func kindOf(r rune) rune {
	switch {
	case r == '\n':
		return r
	case syntax.IsWordChar(r):
		return 'a'
	}
	return ' '
}

func (d *dfa) intern(threads []uint32, last rune) *state {
	key := append(make([]byte, 0, 128), byte(last))
	for _, pc := range threads {
		key = binary.AppendUvarint(key, uint64(pc))
	}
	if s := d.states[string(key)]; s != nil {
		return s
	}
	if len(d.states) == mostStates {
		return overflowed
	}
	s := &state{threads: slices.Clone(threads), last: last}
	d.table.Store(d.table.Load().add(s, len(d.states)))
	d.states[string(key)] = s
	return s
}
