package ironlaw

import (
	"strings"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	inlineTag = rx.New(`</?(?:b|i|em|strong|span|u|mark)\b[^>]*>`)
	// notShown matches code whose strings are errors, logs or things to look for.
	notShown = rx.New(`(?i)\b(?:raise|throw|panic|assert\w*|log\w*|console|regexp?|re\.\w+|includes|contains|match\w*|grep)\b|err(?:or|orf|ors)?\b|exception|banned|forbidden|prohibited|(?:block|deny|black)_?list|disallow|pattern|keyword|phrases|red_?flag|misleading|example`)
)

// copyCrossings returns the commercial laws that the customer-facing text on line i crosses.
func (r *codeReader) copyCrossings(i int) []crossing {
	f, l := r.f, r.lines[i]
	var markup lazyBool
	var all []crossing
	for _, text := range shownTexts(f, l) {
		if rx.IsASCII(text) && !strings.Contains(strings.TrimSpace(text), " ") {
			continue
		}
		for _, sentence := range sentencesOf(text) {
			for _, c := range r.statementCrossings(sentence) {
				// Status messages speak of skipped checks; only an offer names what the customer gets.
				if c.law == guaranteedReturns || c.law == unlimitedLiability || c.law == kycSkipped && markup.get(func() bool { return isMarkup(f, l) }) {
					all = append(all, c)
				}
			}
		}
	}
	if len(all) > 0 && listedAsUnwanted(r.lines, i) {
		return nil
	}
	return all
}

// sentencesOf splits text at "。" and "！", and at "." and "!" with the white space that must follow them.
func sentencesOf(text string) []string {
	var sentences []string
	start := 0
	for i, r := range text {
		end := i + utf8.RuneLen(r)
		switch r {
		case '.', '!':
			if end = len(text) - len(cursor.Unindented(text[end:])); end == i+1 {
				continue
			}
		case '。', '！':
		default:
			continue
		}
		sentences, start = append(sentences, text[start:i]), end
	}
	return append(sentences, text[start:])
}

func isMarkup(f *doc.File, l *doc.Line) bool {
	return f.Lang == doc.HTML || strings.Contains(l.Code, "</")
}

// shownTexts returns a line's strings and element text, or all of a line that has neither.
func shownTexts(f *doc.File, l *doc.Line) []string {
	code := l.Code
	if strings.Contains(code, "<") {
		code = inlineTag.Replace(code, "")
	}
	var texts []string
	for _, s := range stringsOf(code) {
		texts = append(texts, s.inside)
	}
	if len(texts) == 0 && (f.Lang.IsData() || f.Lang == doc.JavaScript && !strings.ContainsAny(code, "=(){};")) {
		texts = []string{code}
	}
	return texts
}

// listedAsUnwanted looks at the line and at the one that opens the list it stands in.
func listedAsUnwanted(lines []*doc.Line, i int) bool {
	if notShown.Match(withoutStrings(lines[i].Code)) {
		return true
	}
	const longestList = 40
	depth := indent(lines[i].Code)
	for j := i - 1; j >= max(0, i-longestList); j-- {
		if code := lines[j].Code; !lines[j].Blank() && indent(code) < depth {
			return len(code) < longestLine && notShown.Match(code)
		}
	}
	return false
}
