package rx

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/internal/text/ascii"
)

const (
	// mostLiterals bounds the sets that are made by joining alternatives.
	mostLiterals = 64
	// longEnough is the length past which a literal is no rarer, only costlier.
	longEnough = 8
	// longestLiteral is where a literal is cut.
	longestLiteral = 12
	// widestClass is the largest character class that is spelt out.
	widestClass = 10
)

// The Kelvin sign and the long s fold to k and s, so they may stand in a match
// that holds none of its ASCII literals.
const kelvin, longS = string(kelvinRune), string(longSRune)

// A spelling says which literals an expression's matches hold, with ASCII in lower case.
type spelling struct {
	// Every match begins with one of starts. When whole is set, it is one of them, or runs on from one of longestLiteral bytes or more.
	starts []string
	whole  bool
	// Every match holds one of inner, unless it is nil. chance is its [chanceOf].
	inner  []string
	chance float64
}

var (
	nothing  = []string{""}
	anything = spelling{starts: nothing}
)

// literalsOf returns literals of which every match holds one, or nil.
func literalsOf(re *syntax.Regexp) []string {
	var sp speller
	s := sp.spell(re)
	if s.offer(s.starts); s.inner == nil {
		return nil
	}
	literals := make([]string, 0, len(s.inner)+2)
	for _, l := range s.inner {
		end := min(len(l), longestLiteral)
		for end < len(l) && !utf8.RuneStart(l[end]) {
			end++
		}
		literals = append(literals, l[:end])
	}
	if sp.foldsASCII {
		literals = append(literals, kelvin, longS)
	}
	slices.Sort(literals)
	kept := literals[:1]
	for _, l := range literals[1:] {
		if !strings.HasPrefix(l, kept[len(kept)-1]) {
			kept = append(kept, l)
		}
	}
	return slices.Clip(kept)
}

// offer takes set as the inner literals if they are rarer than the present ones.
func (s *spelling) offer(set []string) {
	if len(set) == 0 || slices.Contains(set, "") {
		return
	}
	if chance := chanceOf(set); s.inner == nil || chance < s.chance {
		s.inner, s.chance = set, chance
	}
}

// chanceOf estimates how often one of the literals starts at a place in text.
func chanceOf(set []string) (sum float64) {
	for _, l := range set {
		surprise := 0
		for i := range len(l) {
			switch c := l[i]; {
			case c == ' ' || c == '\t':
				surprise++
			case c >= 'a' && c <= 'z':
				surprise += 3
			default:
				surprise += 4
			}
		}
		sum += 1 / float64(int(1)<<min(surprise, 3*longEnough))
	}
	return sum
}

// A speller notes whether it has met a k or an s in any case.
type speller struct{ foldsASCII bool }

func (sp *speller) spell(re *syntax.Regexp) spelling {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText, syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return spelling{starts: nothing, whole: true}
	case syntax.OpLiteral:
		return sp.literal(re.Rune, re.Flags&syntax.FoldCase != 0)
	case syntax.OpCharClass:
		return class(re.Rune)
	case syntax.OpCapture:
		return sp.spell(re.Sub[0])
	case syntax.OpQuest:
		if s := sp.spell(re.Sub[0]); s.whole {
			return spelling{starts: append(slices.Clip(s.starts), ""), whole: true}
		}
	case syntax.OpPlus, syntax.OpRepeat:
		if re.Op == syntax.OpPlus || re.Min > 0 {
			s := sp.spell(re.Sub[0])
			s.whole = false
			return s
		}
	case syntax.OpConcat:
		return sp.sequence(re.Sub)
	case syntax.OpAlternate:
		return sp.choice(re.Sub)
	default:
	}
	return anything
}

// literal stops at a character that the text may spell in other bytes.
func (sp *speller) literal(runes []rune, fold bool) spelling {
	text := make([]byte, 0, 32)
	for _, r := range runes {
		if r < utf8.RuneSelf {
			c := ascii.Lower(byte(r))
			text, sp.foldsASCII = append(text, c), sp.foldsASCII || fold && (c == 'k' || c == 's')
			continue
		}
		if !isPlain(r) || fold && unicode.SimpleFold(r) != r {
			return spelling{starts: []string{string(text)}}
		}
		text = utf8.AppendRune(text, r)
	}
	return spelling{starts: []string{string(text)}, whole: true}
}

// isPlain is false for the replacement character, which matches any invalid byte.
func isPlain(r rune) bool { return r != utf8.RuneError && utf8.ValidRune(r) }

func class(ranges []rune) spelling {
	var starts []string
	for i := 0; i < len(ranges); i += 2 {
		for r := ranges[i]; r <= ranges[i+1]; r++ {
			if len(starts) == widestClass || !isPlain(r) {
				return anything
			}
			char := string(r)
			if r < utf8.RuneSelf {
				char = strings.ToLower(char)
			}
			if !slices.Contains(starts, char) {
				starts = append(starts, char)
			}
		}
	}
	if starts == nil {
		return anything
	}
	return spelling{starts: starts, whole: true}
}

// sequence joins the literals of neighbouring parts while that keeps them few.
func (sp *speller) sequence(parts []*syntax.Regexp) spelling {
	var all spelling
	run := nothing
	endRun := func() {
		if all.offer(run); all.starts == nil {
			all.starts = run
		}
		run = nothing
	}
	for _, part := range parts {
		s := sp.spell(part)
		all.offer(s.inner)
		if !worthJoining(run, s.starts) {
			endRun()
		}
		if run = join(run, s.starts); !s.whole {
			endRun()
		}
	}
	all.whole = all.starts == nil
	endRun()
	return all
}

func worthJoining(left, right []string) bool {
	if len(right) == 1 {
		return true
	}
	short := slices.ContainsFunc(left, func(l string) bool { return len(l) < longEnough })
	return short && (len(left) == 1 || len(left)*len(right) <= mostLiterals)
}

func join(left, right []string) []string {
	if len(left) == 1 && left[0] == "" {
		return right
	}
	if len(right) == 1 && right[0] == "" {
		return left
	}
	joined := make([]string, 0, len(left)*len(right))
	for _, l := range left {
		if len(l) >= longestLiteral {
			joined = append(joined, l) // the rest would be cut off
			continue
		}
		for _, r := range right {
			joined = append(joined, l+r)
		}
	}
	return joined
}

func (sp *speller) choice(options []*syntax.Regexp) spelling {
	all := spelling{starts: make([]string, 0, len(options)), whole: true}
	inner := make([]string, 0, len(options))
	for _, option := range options {
		s := sp.spell(option)
		all.starts, all.whole = append(all.starts, s.starts...), all.whole && s.whole
		if s.offer(s.starts); s.inner == nil {
			s.inner = nothing
		}
		inner = append(inner, s.inner...)
	}
	all.offer(inner)
	return all
}
