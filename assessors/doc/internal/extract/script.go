package extract

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// SplitScripts parts a page's source into its JavaScript and everything else.
// Both keep the page's line numbers.
func SplitScripts(source string) (markup, scripts string) {
	var rest, code strings.Builder
	z, inScript := newTokenizer(source), false
	for {
		t, raw := z.next()
		to, other := &rest, &code
		if inScript && t.Type == html.TextToken {
			to, other = other, to
		}
		to.WriteString(raw)
		other.WriteString(strings.Repeat("\n", strings.Count(raw, "\n")))
		if t.Type == html.ErrorToken {
			return rest.String(), code.String()
		}
		inScript = t.Type == html.StartTagToken && isJavaScript(t)
	}
}

func isJavaScript(t html.Token) bool {
	kind := strings.ToLower(attribute(t, "type"))
	return t.DataAtom == atom.Script && (kind == "" || kind == "module" || strings.HasSuffix(kind, "script"))
}
