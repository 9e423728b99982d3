package learned

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	endsInWord   = rx.New(`[a-zA-Z]{3}$`)
	namesComment = rx.New(`(?i)comment|コメント|注释|註解`)
)

// A finder finds whole-word matches of a term.
type finder struct {
	pattern *rx.Pattern
	// joined reports whether two neighbouring characters are inside one word.
	joined func(a, b rune) bool
}

// find reports whether text has a match that accept takes.
func (f finder) find(text string, accept func(start, end int) bool) bool {
	return slices.ContainsFunc(f.pattern.AllIndexes(text), func(at []int) bool {
		return f.edge(text, at[0]) && f.edge(text, at[1]) && accept(at[0], at[1])
	})
}

func (f finder) in(text string) bool { return f.find(text, func(int, int) bool { return true }) }

// asserted reports whether prose has a match that it does not deny.
func (f finder) asserted(text string) bool {
	return f.find(text, func(start, end int) bool { return !denied(text, start, end) })
}

func (f finder) assertedIn(s *doc.Sentence) bool { return f.asserted(s.Text) && !leadDenies(s) }

func (f finder) edge(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return f.joined == nil || !f.joined(before, after)
}

// inWord joins letters and digits, except where an identifier changes case.
func inWord(a, b rune) bool {
	return isWordRune(a) && isWordRune(b) && (!unicode.IsLower(a) || !unicode.IsUpper(b))
}

func isWordRune(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !isCJK(r) }

func isCJK(r rune) bool {
	return r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

func straighten(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '“', '”':
			return '"'
		case '‘', '’':
			return '\''
		}
		return r
	}, text)
}

// wording returns an expression for a term however it is spaced, hyphenated or cased.
func wording(term string) string {
	parts := strings.Fields(term)
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
		if strings.Trim(part, "-") == part {
			parts[i] = strings.ReplaceAll(parts[i], "-", `[\s_‐‑–-]?`)
		}
	}
	return `(?i)` + strings.ReplaceAll(strings.Join(parts, `[\s\x{a0}_‐‑–-]*`), "'", `['’]`)
}

// inflected is wording that also takes a plural, past or continuous last word.
func inflected(term string) string {
	expr := wording(term)
	switch {
	case !endsInWord.Match(term):
		return expr
	case strings.HasSuffix(term, "e"):
		return expr[:len(expr)-1] + `(?:ing|e(?:ly|[sd])?)`
	case strings.HasSuffix(term, "y"):
		return expr[:len(expr)-1] + `(?:ie[sd]|y(?:ing|ed|s)?)`
	}
	return expr + `(?:ing|ly|ed|es|s)?`
}

func phraseMatcher(term, message string) matcher {
	f := finder{rx.New(inflected(term)), inWord}
	inComment := aside
	if isDirective(term) || namesComment.Match(message) {
		inComment = present
	}
	return matcher{
		what: fmt.Sprintf("says %q", term), anchors: anchorsOf(term, f.pattern), sentence: f.assertedIn,
		line: func(_ *doc.File, l *doc.Line) strength {
			inCode := f.find(l.Code, func(start, end int) bool {
				return end <= len(l.Bare) && l.Bare[start:end] == l.Code[start:end] || !denied(l.Code, start, end)
			})
			if !inCode && l.Comment != "" && f.asserted(l.Text) {
				return inComment
			}
			return presentIf(inCode)
		},
	}
}

// regulationMatcher counts a denial too: "MiFID II does not apply" is the very
// claim that a person should check.
func regulationMatcher(term string) matcher {
	f := finder{rx.New(wording(term)), inWord}
	return matcher{
		what: "mentions " + term, anchors: anchorsOf(term, f.pattern),
		line:     func(_ *doc.File, l *doc.Line) strength { return presentIf(f.in(l.Text)) },
		sentence: func(s *doc.Sentence) bool { return f.in(s.Text) },
	}
}

func regexpMatcher(expr string) (matcher, error) {
	compiled, err := regexp.Compile(expr)
	if err != nil {
		if cause, ok := errors.AsType[*syntax.Error](err); ok {
			err = errors.New(cause.Code.String())
		}
		return matcher{}, fmt.Errorf("the pattern `%s` is not a valid regular expression (%w): put \\ before a literal ( [ . * or +; lookarounds and backreferences are not supported", expr, err)
	}
	if compiled.MatchString("") {
		return matcher{}, fmt.Errorf("the pattern `%s` matches empty text, so it says nothing about a line: make it require something", expr)
	}
	f := finder{pattern: rx.New(expr)}
	return matcher{
		what: "matches `" + expr + "`", anchors: anchorsOfPattern(f.pattern), sentence: f.assertedIn,
		line: func(_ *doc.File, l *doc.Line) strength {
			// Code that is only mentioned in a comment does not run.
			return presentIf(f.in(l.Code) || l.Comment != "" && f.find(l.Text, func(start, end int) bool {
				found := l.Text[start:end]
				return isDirective(found) || !strings.ContainsAny(found, ".(")
			}))
		},
	}, nil
}
