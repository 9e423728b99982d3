package prose

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
)

// blocksOf yields the sentences of each block.
func blocksOf(sentences []doc.Sentence) iter.Seq[[]doc.Sentence] {
	return func(yield func([]doc.Sentence) bool) {
		for from, to := 0, 0; from < len(sentences); from = to {
			for to < len(sentences) && sentences[to].Block == sentences[from].Block {
				to++
			}
			if !yield(sentences[from:to]) {
				return
			}
		}
	}
}

// ownWords yields each sentence of a block with its [doc.Sentence.Own], minding
// also single quotation marks and quotations that run over several sentences.
func ownWords(block []doc.Sentence) iter.Seq2[*doc.Sentence, string] {
	return func(yield func(*doc.Sentence, string) bool) {
		blanked := blankQuotations(block)
		for i := range block {
			own := block[i].Lower
			if blanked != "" {
				own, blanked = blanked[:len(own)], blanked[len(own)+1:]
			}
			if !yield(&block[i], own) {
				return
			}
		}
	}
}

// blankQuotations returns the block's own words with a space after each sentence, or "" when it quotes nothing.
func blankQuotations(block []doc.Sentence) string {
	length, quotes := 0, false
	for i := range block {
		length += len(block[i].Lower) + 1
		quotes = quotes || mayQuote(block[i].Lower)
	}
	if !quotes {
		return ""
	}
	var joined strings.Builder
	joined.Grow(length)
	for i := range block {
		joined.WriteString(block[i].Lower)
		joined.WriteByte(' ')
	}
	return blankSingleQuoted((&doc.Sentence{Lower: joined.String()}).Own())
}

// mayQuote reports whether text holds a mark that can open a quotation.
func mayQuote(text string) bool {
	return strings.Contains(text, `"`) || strings.Contains(text, "`") || strings.Contains(text, "「") || strings.Contains(text, "『") ||
		openingQuote(text, 0) >= 0
}

// openingQuote returns the first single quotation mark that starts the text, or
// follows a space or bracket at or after from. It returns -1 when there is none.
func openingQuote(text string, from int) int {
	for at := from; ; at++ {
		next := strings.IndexByte(text[at:], '\'')
		if next < 0 {
			return -1
		}
		if at += next; at == 0 || at > from && (text[at-1] == ' ' || text[at-1] == '(') {
			return at
		}
	}
}

// blankSingleQuoted blanks what stands between single quotation marks that are no apostrophes.
func blankSingleQuoted(text string) string {
	const longest = 201 // characters
	var blanked []byte
	for at := openingQuote(text, 0); at >= 0; {
		quoted, after, closed := strings.Cut(text[at+1:], "'")
		from := at + 1
		if closed && quoted != "" && quoted[0] != ' ' && utf8.RuneCountInString(quoted) <= longest && (after == "" || strings.IndexByte(" ,.;:)!?", after[0]) >= 0) {
			if blanked == nil {
				blanked = []byte(text)
			}
			copy(blanked[from:], strings.Repeat(" ", len(quoted)))
			from = min(from+len(quoted)+len("' "), len(text))
		}
		at = openingQuote(text, from)
	}
	if blanked == nil {
		return text
	}
	return string(blanked)
}
