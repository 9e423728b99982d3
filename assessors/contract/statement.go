package contract

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/ascii"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	// longestStatement bounds the work on one sentence. Real ones stay far below it.
	longestStatement = 12_000
	// A sentence no longer than longestTitle that opens a numbered clause is its title.
	longestTitle = 60

	day   = quantity.Day
	year  = 365 * day
	month = year / 12
)

// A statement is a sentence with its place in the agreement.
type statement struct {
	*doc.Sentence
	// masks has a mask for each wording, in which bit stands for this statement. It is nil if nothing was sifted.
	masks []uint64
	bit   uint64
	// number is the clause number that the sentence opens with, if any.
	number string
	// title is the heading of its clause in lower case, if any.
	title string
	// annexed is true from the signatures on, where forms and schedules stand.
	annexed bool
	next    *statement

	quantities []quantity.Quantity
	counted    bool
}

var signatures = rx.New(`^(?:in witness|as witness|signed (?:by|for)\b|signatures?\b.?$|by ?: ?(?:_|/s/))|本契約(?:の)?(?:締結|成立)[をの]証|以下无正文`)

// readStatements leaves out quotations and code, unless the whole text was pasted as one.
func (a *agreement) readStatements() {
	anyAuthored := slices.ContainsFunc(a.sentences, func(s doc.Sentence) bool { return s.Authored() })
	last := &statement{}
	all := make([]statement, len(a.sentences))
	a.statements = make([]*statement, 0, len(all))
	for i := range all {
		s, sentence := &all[i], &a.sentences[i]
		if anyAuthored && !sentence.Authored() {
			continue
		}
		s.Sentence, s.number, s.title = sentence, clauseNumber(sentence.Text), last.title
		if len(s.Text) > longestStatement {
			clipped := *sentence
			s.Sentence, a.clipped = &clipped, true
			s.Text = head(s.Text, longestStatement)
			s.Lower = s.Lower[:len(s.Text)]
		}
		switch {
		case s.Scope == doc.ScopeHeading || s.number != "" && s.isTitle():
			s.title = s.Lower
		case s.number != "" && !strings.Contains(s.number, "."):
			s.title = ""
		}
		s.annexed = last.annexed || signatures.Match(head(s.Lower, 60))
		last.next, last = s, s
		a.statements = append(a.statements, s)
	}
}

// isTitle reports whether the statement is a few words, or a few more in title case.
func (s *statement) isTitle() bool {
	if len(s.Text) > longestTitle {
		return false
	}
	words, titleCase := 0, true
	for word := range strings.FieldsSeq(s.Text) {
		words, titleCase = words+1, titleCase && (!ascii.IsLower(word[0]) || len(word) <= 3)
	}
	return words <= 3 || titleCase
}

// A sentence must hold one of these signs before it is worth searching for that kind of figure.
var (
	durationSign = newWording(`day|week|month|year|hour|minute|net \d|[日天週周月年時时]`)
	percentSign  = newWording(`%|cent|パーセント|分之`)
	moneySign    = newWording(`[$£€¥￥円元圆]|dollar|pound|euro|\b(?:usd|eur|gbp|jpy|cny|rmb|cad|aud|sgd|chf|inr)`)
	calendarSign = newWording(`\d`)
	numberSign   = newWording(`instal|payments of`)
)

// showsSignOf reports whether the statement is worth searching for a kind of figure.
func (s *statement) showsSignOf(kind quantity.Kind) bool {
	switch kind {
	case quantity.Duration:
		return s.says(durationSign)
	case quantity.Percent:
		return s.says(percentSign)
	case quantity.Money:
		return s.says(moneySign)
	case quantity.Calendar:
		return s.says(calendarSign)
	case quantity.Number:
		return s.says(numberSign)
	default:
		return false
	}
}

// formalNumerals turns the tamper-proof numerals of Japanese and Chinese contracts into everyday ones of the same length.
var formalNumerals = strings.NewReplacer(
	"壹", "一", "壱", "一", "贰", "二", "弐", "二", "叁", "三", "参", "三", "肆", "四", "伍", "五", "陆", "六",
	"柒", "七", "捌", "八", "玖", "九", "拾", "十", "佰", "百", "仟", "千", "萬", "万", "圆", "元",
)

// figures returns the statement's quantities of the given kinds, or all of them.
func (s *statement) figures(kinds ...quantity.Kind) []quantity.Quantity {
	if len(kinds) > 0 && !slices.ContainsFunc(kinds, s.showsSignOf) {
		return nil
	}
	if !s.counted {
		text := s.Text
		if strings.ContainsFunc(text, func(r rune) bool { return r >= '一' }) {
			text = formalNumerals.Replace(text)
		}
		s.quantities, s.counted = quantity.Find(text), true
		for i, q := range s.quantities {
			s.quantities[i].Text = s.Text[q.Start:q.End]
		}
	}
	if len(kinds) == 0 {
		return s.quantities
	}
	var found []quantity.Quantity
	for _, q := range s.quantities {
		if slices.Contains(kinds, q.Kind) {
			found = append(found, q)
		}
	}
	return found
}

// before and after return the lower-case text on one side of a figure, as far as a phrase reaches.
func (s *statement) before(q quantity.Quantity) string { return tail(s.Lower[:q.Start], 90) }
func (s *statement) after(q quantity.Quantity) string  { return head(s.Lower[q.End:], 90) }

// withNext returns the lower-case text with the next sentence of its paragraph, which often qualifies it.
func (s *statement) withNext() string {
	if s.next != nil && s.next.Block == s.Block {
		return s.Lower + " " + s.next.Lower
	}
	return s.Lower
}

// head returns at most the first n bytes of text, and tail the last, without splitting a character.
func head(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n]
}

func tail(text string, n int) string {
	from := max(0, len(text)-n)
	for from < len(text) && !utf8.RuneStart(text[from]) {
		from++
	}
	return text[from:]
}

var negation = rx.New(`\b(?:not|no|nothing|neither|nor|never|none)\b|n't\b|cannot`)

// negated reports whether a negation stands shortly before the place, in the same part of the sentence.
func (at place) negated() bool {
	before := tail(at.Lower[:at.offset], 70)
	return negation.Match(before[strings.LastIndexByte(before, ';')+1:])
}

// part returns the lower-case text between the semicolons around the place.
func (at place) part() string {
	const reach = 500
	before, after := tail(at.Lower[:at.offset], reach), head(at.Lower[at.offset:], reach)
	after, _, _ = strings.Cut(after, ";")
	return before[strings.LastIndexByte(before, ';')+1:] + after
}

func hasAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
