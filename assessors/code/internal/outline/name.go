package outline

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// Name returns the name of the function that s is the head of, or "". Finding
// it costs more than most questions, so a rule asks those first.
func (s *Stmt) Name() string {
	if s.named == unasked && s.MayBeFunction() {
		name := functionName(s.Bare, s.File.Lang)
		if s.named = answerOf(name != ""); name != "" {
			s.note().name = name
		}
	}
	if s.named != yes {
		return ""
	}
	return s.notes.name
}

// MayBeFunction is false for most statements that have no [Stmt.Name], at little cost.
func (s *Stmt) MayBeFunction() bool {
	if s.Opens && s.named == unasked && (namesByKeyword(s.File.Lang) || controlWord.Match(s.Bare)) && !holdsKeyword(s.Bare) && s.File.Lang != doc.Shell {
		s.named = no
	}
	return s.Opens && s.named != no
}

// namesByKeyword reports whether a language starts every function with a keyword.
func namesByKeyword(lang doc.Lang) bool {
	return lang == doc.Go || lang == doc.Rust || lang == doc.Kotlin || usesIndent(lang)
}

// holdsKeyword is true of every match of keywordFunction.
func holdsKeyword(head string) bool {
	for {
		at := strings.IndexByte(head, 'f')
		if at < 0 {
			return false
		}
		before, after := head[:at], head[at+1:]
		if strings.HasPrefix(after, "n ") || strings.HasPrefix(after, "un") || strings.HasSuffix(before, "de") {
			return true
		}
		head = after
	}
}

var (
	keywordFunction  = rx.New(`(?:^|\s)(?:def|func|fn|fun|function\*?) +(?:\([^()]*\) +|<[^>]*> *)?(?:\w+\.)?(\w+[?!]?)`)
	assignedFunction = rx.New(`(\w+)(?:: [\w.<>]+)? ?[=:] (?:async )?(?:function\b|(?:\(.*\)|\w+)(?:: [^=]+)? =>$)`)
	method           = rx.New(`^(?:@\w+ )*(?:[\w<>\[\],.?*&:]+ +)*[*#]?(\w+) ?(?:<[^()]*>)?\(.*\)(?: throws .*| ?: [^=]+| =>| const| async)?$`)
	controlWord      = rx.New(`^(else |await )?(if|for|foreach|while|switch|catch|using|lock|when|try|synchronized|return|new|with|fixed|function|async ?\()(\b|$)`)
	shellFunction    = rx.New(`^(?:function )?([\w-]+) ?\(\)`)
)

// functionName returns the name that a block's head declares, or "".
func functionName(head string, lang doc.Lang) string {
	groups := keywordFunction.Groups(head)
	switch {
	case groups != nil:
	case lang == doc.Shell:
		groups = shellFunction.Groups(head)
	case namesByKeyword(lang) || controlWord.Match(head):
	default:
		if groups = method.Groups(head); groups == nil || strings.Count(head, "(") != strings.Count(head, ")") {
			groups = assignedFunction.Groups(head)
		}
	}
	if groups == nil {
		return ""
	}
	return groups[1]
}
