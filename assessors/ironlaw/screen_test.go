package ironlaw

import (
	"regexp/syntax"
	"slices"
	"strings"
	"testing"
)

// TestScreensHoldForEveryMatch proves that no pattern can match without a word of each topic that it needs.
func TestScreensHoldForEveryMatch(t *testing.T) {
	for _, s := range []screened{uploadCommand, dumpCommand, destructiveCommand, controlCommand, gateCommand, approvalCommand, sendingCall} {
		expr := s.pattern.Regexp().String()
		for i, words := range topicWords {
			if !s.needs.has(1 << i) {
				continue
			}
			if text, found := matchWithout(t, expr, keywordsOf(words)); found {
				t.Errorf("%.30s… matches %q, which holds none of %.30s…", expr, text, words)
			}
		}
	}
	if text, found := matchWithout(t, `(?i)drop|rm\s+-r`, []string{"drop", "rm "}); !found || !strings.HasPrefix(text, "rm") {
		t.Errorf("the search misses a gap in a screen: %q, %t", text, found)
	}
}

// matchWithout searches every path through a pattern for a match that holds no keyword.
// It takes each assertion to hold, and one character to stand for all outside ASCII.
func matchWithout(t *testing.T, expr string, keywords []string) (string, bool) {
	t.Helper()
	tree, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		t.Fatal(err)
	}
	prog, err := syntax.Compile(tree.Simplify())
	if err != nil {
		t.Fatal(err)
	}
	prefixes := map[string]bool{"": true}
	for _, k := range keywords {
		for i := range len(k) {
			prefixes[k[:i]] = true
		}
	}
	// A state's tail is the longest end of its text that begins a keyword.
	type state struct {
		pc   uint32
		tail string
	}
	texts := map[state]string{}
	var queue []state
	visit := func(s state, text string) {
		if _, seen := texts[s]; !seen {
			texts[s], queue = text, append(queue, s)
		}
	}
	for visit(state{pc: uint32(prog.Start)}, ""); len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		switch inst := &prog.Inst[s.pc]; inst.Op {
		case syntax.InstMatch:
			return texts[s], true
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			visit(state{inst.Out, s.tail}, texts[s])
			visit(state{inst.Arg, s.tail}, texts[s])
		case syntax.InstCapture, syntax.InstNop, syntax.InstEmptyWidth:
			visit(state{inst.Out, s.tail}, texts[s])
		default:
			for r := range rune(129) {
				if !inst.MatchRune(r) {
					continue
				}
				char := strings.ToLower(string(r))
				if tail, free := extend(s.tail+char, keywords, prefixes); free {
					visit(state{inst.Out, tail}, texts[s]+char)
				}
			}
		}
	}
	return "", false
}

func extend(tail string, keywords []string, prefixes map[string]bool) (string, bool) {
	if slices.ContainsFunc(keywords, func(k string) bool { return strings.HasSuffix(tail, k) }) {
		return "", false
	}
	for !prefixes[tail] {
		tail = tail[1:]
	}
	return tail, true
}

func TestTopicsSeeLettersThatFoldToASCII(t *testing.T) {
	if !topicsOf("\u212aYC").has(aboutChecks) {
		t.Error("the Kelvin sign hides KYC")
	}
	if command := "iptable\u017f -F"; !controlCommand.in(command, topicsOf(command)) {
		t.Error("the long s hides iptables")
	}
}
