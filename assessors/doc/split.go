package doc

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxQuotation bounds how far a quotation may hold a sentence open, so that one
// stray mark cannot swallow a page.
const maxQuotation = 240

// maxSentences bounds the memory that a text of nothing but stops can take. Past
// it, a paragraph is read as one sentence. Real text of [MaxSize] has half as many.
const maxSentences = 1 << 20

// appendSpans appends the offsets of the block's sentences.
func (b *block) appendSpans(spans [][2]int) [][2]int {
	add := func(from, to int) {
		part := b.text[from:to]
		from += len(part) - len(strings.TrimLeft(part, " "))
		if to = from + len(strings.TrimSpace(part)); to > from {
			spans = append(spans, [2]int{from, to})
		}
	}
	switch b.scope {
	case ScopeCode:
		for i, start := range b.starts {
			end := len(b.text)
			if i+1 < len(b.starts) {
				end = b.starts[i+1].offset
			}
			add(start.offset, end)
		}
	case ScopeHeading, ScopeTable:
		add(0, len(b.text))
	default:
		for from := 0; from < len(b.text); {
			end := len(b.text)
			if len(spans) < maxSentences {
				end = from + sentenceEnd(b.text[from:])
			}
			add(from, end)
			from = end
		}
	}
	return spans
}

// sentenceEnd returns the offset just past the first sentence of text.
func sentenceEnd(text string) int {
	for i := mayEndSentence.next(text, 0); i < len(text); i = mayEndSentence.next(text, i) {
		r, size := utf8.DecodeRuneInString(text[i:])
		next := i + size
		switch r {
		case '"', '`', '「', '『':
			closer := closingQuote[r]
			length := strings.Index(text[next:min(len(text), next+maxQuotation)], closer)
			if length < 0 || r == '"' && i > 0 && isWordByte(text[i-1]) {
				break
			}
			inside := text[next : next+length]
			next += length + len(closer)
			if r == '"' && hasAnySuffix(inside, ".", "!", "?") && opensSentence(text[next:]) {
				return next
			}
		case '。', '！', '？':
			return len(text) - len(strings.TrimLeft(text[next:], "。！？」』）\""))
		case '.', '!', '?':
			next = len(text) - len(withoutNoteMark(trailsStop.trimLeft(text[next:])))
			if opensSentence(text[next:]) && (r != '.' || !isAbbreviation(text[:i])) {
				return next
			}
		}
		i = next
	}
	return len(text)
}

// mayEndSentence marks the first bytes of the stops and quotation marks.
var mayEndSentence = byteSet{'"': true, '`': true, '.': true, '!': true, '?': true, 0xE3: true, 0xEF: true}

var trailsStop = byteSet{'.': true, '!': true, '?': true, '"': true, '\'': true, ')': true, ']': true}

// withoutNoteMark skips a footnote's mark, such as [1] or [^note].
func withoutNoteMark(rest string) string {
	if len(rest) < 3 || rest[0] != '[' || rest[1] != '^' && (rest[1] < '0' || rest[1] > '9') {
		return rest
	}
	return rest[strings.IndexByte(rest[:min(len(rest), 20)], ']')+1:]
}

func opensSentence(rest string) bool {
	if rest == "" {
		return true
	}
	if rest[0] != ' ' || len(rest) == 1 {
		return false
	}
	r, _ := utf8.DecodeRuneInString(rest[1:])
	return !unicode.IsLower(r)
}

var abbreviations = map[string]bool{
	"mr": true, "mrs": true, "ms": true, "dr": true, "prof": true, "st": true, "jr": true, "sr": true,
	"inc": true, "ltd": true, "corp": true, "co": true, "pte": true, "pty": true,
	"no": true, "nos": true, "art": true, "sec": true, "para": true, "fig": true, "vol": true, "ch": true,
	"pp": true, "vs": true, "cf": true, "approx": true, "est": true, "reg": true, "dept": true,
	"jan": true, "feb": true, "mar": true, "apr": true, "jun": true, "jul": true, "aug": true,
	"sep": true, "sept": true, "oct": true, "nov": true, "dec": true,
}

// isAbbreviation reports whether a full stop after before belongs to its last
// word: an initial, a short form, or the number that opens a clause.
func isAbbreviation(before string) bool {
	const longest = 12
	start := len(before)
	for ; start > 0 && before[start-1] != ' ' && before[start-1] != '(' && before[start-1] != '"'; start-- {
		if len(before)-start == longest {
			return false
		}
	}
	word := before[start:]
	if word == "" {
		return false
	}
	if word[0] < 'a' && (strings.Trim(word, "0123456789.") == "" || strings.Trim(word, "IVX") == "") {
		opening := strings.ToLower(strings.TrimSpace(before[:min(start, 12)]))
		return opening == "" || start <= 9 && (opening == "section" || opening == "article" || opening == "clause")
	}
	last := word[strings.LastIndexByte(word, '.')+1:]
	if len(last) == 1 && unicode.IsLetter(rune(last[0])) {
		return !hasAnySuffix(strings.ToLower(before[max(0, start-10):start]), "exhibit ", "schedule ", "appendix ", "annex ", "plan ", "option ")
	}
	return abbreviations[strings.ToLower(word)]
}
