package redact

import (
	"strings"

	"github.com/edagent/ed-agent/internal/text/ascii"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	// typeThenValue is the rest of a declaration such as `key: &str = "…"`.
	typeThenValue = rx.New(`^&?('static )?(str|[sS]tring|Final(\[str\])?)\?? *= *`)
	// reference is an expression and not a literal.
	reference = rx.New(`^[A-Za-z_]\w*((\.|::|->)[A-Za-z_]\w*)+!?$|^[A-Z][A-Z0-9]*(_[A-Z0-9]+)+$|[(\[{]|^[$@*&!:=<>~\\]`)
	// pairedName is the first half of a name and value pair, as in a container's environment.
	pairedName = rx.New(`\b(?:name|key)"?: *["']?([\w.-]{1,80})["']?,?[\s+]+"?value"?$`)
	connection = rx.New(`(?i)(server|host|data source|user id|uid|accountname|endpoint)=[^;]*;|jdbc:`)
)

// operators walks the operators of a text that assign: =, :, := and =>.
type operators struct {
	text string
	// equals and colon are where the next of each stands, or the length of text.
	equals, colon int
}

func newOperators(text string) operators {
	return operators{text, indexFrom(text, 0, '='), indexFrom(text, 0, ':')}
}

func inOperator(c byte) bool { return c == '=' || c == ':' || c == '>' }

// nextSecret returns the first operator from i on that may follow a secret's name, or the length of the text.
func (o *operators) nextSecret(i int) int {
	for {
		if o.equals < i {
			o.equals = indexFrom(o.text, i, '=')
		}
		if o.colon < i {
			o.colon = indexFrom(o.text, i, ':')
		}
		at := min(o.equals, o.colon)
		if at == len(o.text) {
			return at
		}
		i = span(o.text, at, inOperator)
		// The words that assignedName looks past, "string" and "value", end names too.
		if o.text[at:i] != "::" && endsLikeSecret(o.text[max(0, at-maxName):at]) && mayBeSecret(nameBefore(o.text, at)) {
			return at
		}
	}
}

// mayBeSecret allows for a value whose name stands in the other half of a pair.
func mayBeSecret(name string) bool {
	secret, _ := classify(name)
	return secret || name == "value"
}

// assignments finds literals given to a secret-like name, from an offset on.
func assignments(text string, from int) []Match {
	var matches []Match
	all := newOperators(text)
	for at := all.nextSecret(from); at < len(text); at = all.nextSecret(from) {
		from = span(text, at, inOperator)
		m, ok := namedValue(text, assignedName(text, at), from)
		if ok {
			matches = append(matches, m)
		}
		if ok || m.isLong() {
			from = m.End
		}
	}
	return matches
}

// assignedName returns the name that the operator at i gives a value to.
func assignedName(text string, i int) string {
	name := nameBefore(text, i)
	if name == "value" {
		if groups := pairedName.Groups(text[max(0, i-2*maxName):i]); groups != nil {
			return groups[1]
		}
	}
	return name
}

// namedValue judges the value that starts at or soon after text[from]. It gives
// the extent of a refused value too.
func namedValue(text, name string, from int) (Match, bool) {
	if len(name) < 2 {
		return Match{}, false
	}
	secret, password := classify(name)
	if !secret {
		return Match{}, false
	}
	start := span(text, from, isSpace)
	start += len(typeThenValue.Find(text[start:min(len(text), start+32)]))
	start, end, quoted := readValue(text, start)
	value := text[start:end]
	if len(value) < 4 || isPlaceholder(value) || notSecret.Match(strings.ToLower(value)) || !quoted && reference.Match(value) {
		return Match{Start: start, End: end}, false
	}
	m := Match{start, end, Named, rate(value, password), name}
	setting := start == from && (name == strings.ToUpper(name) || strings.HasSuffix(text[:from-1], "--"+name))
	if !quoted && connection.Match(text[max(0, from-Reach):from]) {
		m.Kind, m.Label, setting = Connection, "password in a connection string", true
	}
	// A plain value is hidden only where nothing but a password could stand.
	plain := password && (quoted || setting || has(value, ascii.IsDigit) && len(value) >= 6) && !strings.Contains(value, " ") && !namesItself(value, name)
	return m, m.Confidence == Likely || isRandom(value) || plain
}

// namesItself reports whether a value is the name of a field or a variable, as in PASSWORD = "db_password".
func namesItself(value, name string) bool {
	secret, _ := classify(value[:min(len(value), maxName)])
	return !has(value, ascii.IsDigit) && (strings.EqualFold(value, name) || secret && strings.ContainsAny(value, "_.-"))
}

// readValue returns the extent of the quoted or bare value at text[i].
func readValue(text string, i int) (start, end int, quoted bool) {
	text = text[:min(len(text), i+maxValue)]
	for _, opening := range [...]string{`\`, "b", "r", "@", "[]byte(", "(", ""} {
		at := i + len(opening)
		if !strings.HasPrefix(text[i:], opening) || at >= len(text) || !isQuote(text[at]) {
			continue
		}
		end = span(text, at+1, func(c byte) bool { return c != text[at] && c != '\n' })
		return at + 1, at + 1 + len(strings.TrimRight(text[at+1:end], "\\\r")), true
	}
	for _, pair := range [...][2]string{{"“", "”"}, {"‘", "’"}, {"「", "」"}} {
		if rest, ok := strings.CutPrefix(text[i:], pair[0]); ok {
			if n := strings.Index(rest, pair[1]); n >= 0 && !strings.Contains(rest[:n], "\n") {
				return i + len(pair[0]), i + len(pair[0]) + n, true
			}
		}
	}
	end = i
	for end < len(text) && !endsBare(text[end:]) {
		end++
	}
	return i, i + len(strings.TrimRight(text[i:end], ".)}:")), false
}

// endsBare reports whether rest starts with what follows an unquoted value:
// space, punctuation, a closing tag or the next parameter of a query.
func endsBare(rest string) bool {
	if rest[0] == '&' {
		end := span(rest, 1, isWord)
		return end > 1 && strings.HasPrefix(rest[end:], "=")
	}
	return rest[0] <= ' ' || rest[0] >= 0x80 || strings.IndexByte("\"'`;,\\", rest[0]) >= 0 || strings.HasPrefix(rest, "</")
}
