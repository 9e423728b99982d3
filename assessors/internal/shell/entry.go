package shell

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/internal/cursor"
)

// yamlEntry splits a line such as "- run: make". The key is empty for any other line.
func yamlEntry(code string) (key, value string) {
	c := cursor.Cursor(code)
	if item := c; item.Take("-") && item.Space() {
		c = item
	}
	c.TakeOne(`"'`)
	key = c.Word(".<$/-")
	c.TakeOne(`"'`)
	if key == "" || !c.Take(":") || c != "" && !c.Space() {
		return "", ""
	}
	return key, string(c)
}

// quotedEntry splits a line of JSON or TOML that ends with a string, as in
// `"test": "jest",`. An item of a list has no key, and any other line no value.
func quotedEntry(code string) (key, value string) {
	code = strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(code, ","), "]"), cursor.Spaces)
	if !strings.HasSuffix(code, `"`) && !strings.HasSuffix(code, "'") {
		return "", ""
	}
	code, quote := code[:len(code)-1], code[len(code)-1:]
	opens := func(c *cursor.Cursor) bool {
		c.Take("[")
		c.Space()
		return c.Take(quote)
	}
	entry := cursor.Cursor(strings.TrimPrefix(code, `"`))
	name := entry
	longest := name.Word(":.*{},@/ -")
	// The key may hold colons and spaces itself, and is the shortest that a value follows.
	for n := 1; n <= len(longest); n++ {
		if n < len(longest) && longest[n] != ':' && (longest[n] != ' ' || n > 1 && longest[n-1] == ' ') {
			continue
		}
		c := entry[n:]
		c.Take(`"`)
		if c.Space(); !c.TakeOne(":=") {
			continue
		}
		if c.Space(); opens(&c) {
			return longest[:n], string(c)
		}
	}
	if c := cursor.Cursor(code); opens(&c) {
		return "", string(c)
	}
	return "", ""
}
