package extract

import (
	"io"
	"strings"

	"golang.org/x/net/html"
)

// manyAttributes is how many attributes in one tag retire a tokenizer. It clears
// its table of attribute names for each tag, at a cost set by the largest so far.
const manyAttributes = 64

// A tokenizer cuts a page into tokens, in time linear in its length.
type tokenizer struct {
	*html.Tokenizer
	rest string
}

func newTokenizer(source string) *tokenizer {
	return &tokenizer{html.NewTokenizer(strings.NewReader(source)), source}
}

// next returns a token and its source. Only a tag has more than its Type.
func (z *tokenizer) next() (t html.Token, raw string) {
	t.Type = z.Next()
	size := len(z.Raw())
	raw, z.rest = z.rest[:size], z.rest[size:]
	if t.Type == html.StartTagToken || t.Type == html.SelfClosingTagToken || t.Type == html.EndTagToken {
		t = z.Token()
	}
	if len(t.Attr) > manyAttributes {
		// Reading the bare tag leaves the new tokenizer in the same state, as inside a script.
		bare := html.Token{Type: t.Type, Data: t.Data}.String()
		z.Tokenizer = html.NewTokenizer(io.MultiReader(strings.NewReader(bare), strings.NewReader(z.rest)))
		z.Next()
	}
	return t, raw
}
