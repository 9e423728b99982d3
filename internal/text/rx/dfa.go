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
// Package regexp has none, and is a hundred times slower on the long
// alternations that rules are made of. States are built as text needs them.
type dfa struct {
	prog *syntax.Prog
	// bounds cuts the runes into classes that the pattern cannot tell apart.
	bounds     []rune
	asciiClass [utf8.RuneSelf]uint8
	anchored   bool
	// needle is in every match, byte for byte. It may be empty.
	needle string
	start  *state
	table  atomic.Pointer[table]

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

func newDFA(tree *syntax.Regexp) *dfa {
	prog, err := syntax.Compile(tree.Simplify())
	if err != nil {
		panic("rx: " + err.Error())
	}
	d := &dfa{prog: prog, bounds: classBounds(prog), states: map[string]*state{}, visited: make([]uint32, len(prog.Inst))}
	if d.anchored = prog.StartCond()&syntax.EmptyBeginText != 0; !d.anchored {
		d.needle = needleOf(tree)
	}
	for class := 0; d.bounds[class] < utf8.RuneSelf; class++ {
		for c := d.bounds[class]; c < d.bounds[class+1]; c++ {
			d.asciiClass[c] = uint8(class)
		}
	}
	d.table.Store(newTable(uint32(d.asciiClass[utf8.RuneSelf-1])+1, 4))
	d.start = d.intern(nil, -1)
	return d
}

// needleOf returns the longest literal that every match holds exactly.
func needleOf(re *syntax.Regexp) (needle string) {
	switch {
	case re.Op == syntax.OpLiteral:
		varies := func(r rune) bool { return !isPlain(r) || re.Flags&syntax.FoldCase != 0 && unicode.SimpleFold(r) != r }
		if !slices.ContainsFunc(re.Rune, varies) {
			return string(re.Rune)
		}
	case re.Op == syntax.OpConcat, re.Op == syntax.OpCapture, re.Op == syntax.OpPlus, re.Op == syntax.OpRepeat && re.Min > 0:
		for _, sub := range re.Sub {
			if n := needleOf(sub); len(n) > len(needle) && n != " " {
				needle = n
			}
		}
	}
	return needle
}

// classBounds returns, in order, each rune that the program may treat differently from the one before it.
func classBounds(prog *syntax.Prog) []rune {
	var (
		ascii = [utf8.RuneSelf + 1]bool{0: true, '\n': true, '\n' + 1: true, '0': true, '9' + 1: true, 'A': true, 'Z' + 1: true, '_': true, '_' + 1: true, 'a': true, 'z' + 1: true, utf8.RuneSelf: true}
		wide  []rune
	)
	add := func(first, last rune) {
		for _, r := range [...]rune{first, last + 1} {
			if int(r) < len(ascii) {
				ascii[r] = true
			} else {
				wide = append(wide, r)
			}
		}
	}
	for i := range prog.Inst {
		inst := &prog.Inst[i]
		if len(inst.Rune) != 1 {
			for j := 0; j < len(inst.Rune); j += 2 {
				add(inst.Rune[j], inst.Rune[j+1])
			}
			continue
		}
		first := inst.Rune[0]
		add(first, first)
		for r := unicode.SimpleFold(first); syntax.Flags(inst.Arg)&syntax.FoldCase != 0 && r != first; r = unicode.SimpleFold(r) {
			add(r, r)
		}
	}
	slices.Sort(wide)
	wide = slices.Compact(wide)
	bounds := make([]rune, 0, len(ascii)+len(wide))
	for r, bound := range ascii {
		if bound {
			bounds = append(bounds, rune(r))
		}
	}
	return append(bounds, wide...)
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
	d.stack = append(append(d.stack[:0], s.threads...), uint32(d.prog.Start))
	threads := d.threads[:0]
	for len(d.stack) > 0 {
		pc := d.stack[len(d.stack)-1]
		if d.stack = d.stack[:len(d.stack)-1]; d.visited[pc] == d.visit {
			continue
		}
		d.visited[pc] = d.visit
		switch inst := &d.prog.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			return matched
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			d.stack = append(d.stack, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			d.stack = append(d.stack, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				d.stack = append(d.stack, inst.Out)
			}
		default:
			if r >= 0 && inst.MatchRune(r) {
				threads = append(threads, inst.Out)
			}
		}
	}
	if r < 0 || len(threads) == 0 && d.anchored {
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
