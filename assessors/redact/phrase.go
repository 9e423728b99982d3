package redact

import (
	"strings"
	"sync"

	"github.com/edagent/ed-agent/internal/text/ascii"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A phrase introduces a credential without assigning it. Each pattern is matched
// against one lower-cased line and ends where the value starts.
type phrase struct {
	// cues are separated by commas. Every match holds one.
	cues    string
	pattern *rx.Pattern
	// label is empty when the pattern's first group is a name to judge.
	label    string
	password bool
	// command means that whatever stands there is a credential, however plain.
	command bool
	// spansCommas is true when a match may hold a comma, or depends on where the line starts.
	spansCommas bool
}

const quotedName = `["']([\w.:-]{3,60})["']`

var phraseList = [...]phrase{
	{cues: "bearer ", pattern: rx.New(`\bbearer +`), label: "bearer token"},
	{cues: "authorization", pattern: rx.New(`authorization\W{1,8}(?:basic|token|bearer|apikey) +`), label: "Authorization header", password: true, spansCommas: true},
	{cues: "curl", pattern: rx.New(`\bcurl\b.{0,200}? (?:-u|--user) *["']?[\w.@-]+:`), label: "password on a command line", password: true, command: true, spansCommas: true},
	{cues: "mysql,mariadb", pattern: rx.New(`\b(?:mysql\w*|mariadb)\b.{0,200}? -p`), label: "password on a command line", password: true, command: true, spansCommas: true},
	{cues: "sshpass,docker login,redis-cli", pattern: rx.New(`\b(?:sshpass|docker login\b.{0,200}?) -p *|\bredis-cli\b.{0,200}? -a +`), label: "password on a command line", password: true, command: true, spansCommas: true},
	{cues: "identified by,identified with, password ", pattern: rx.New(`\bidentified (?:with \w+ )?by +|\b(?:with|login|encrypted) password +`), label: "database password", password: true},
	{cues: "パスワード,密码,密碼,トークン,密钥", pattern: rx.New(`(?:パスワード|密码|密碼|トークン|密钥) *(?:は|是|为|[:：=]) *`), label: "password", password: true},
	{cues: "credential,auth(,auth=,auth =,.login(", pattern: rx.New(`(?:credentials?(?:provider)?|basic_?auth|\bauth ?= ?|\.login)\([^(),]{1,80}, *`), label: "password in a call", password: true, spansCommas: true},
	{cues: "--", pattern: rx.New(`(?:^|\s)--([a-z-]*(?:password|token|secret|key)) +`)},
	{cues: "password ,passphrase ,secret ,token is,token for,api key,access key", pattern: rx.New(`\b(password|passphrase|secret|token|api key|access key)(?: for [\w .-]{1,30}?)? is:? +`)},
	{cues: "api key,access key,secret key", pattern: rx.New(`\b((?:api|access|secret) key)\W{0,2}: *`), spansCommas: true},
	{cues: "password>,token>,secret>,key>", pattern: rx.New(`<([\w.-]*(?:password|token|secret|key))>`)},
	{cues: " value=", pattern: rx.New(`\b(?:key|name)=` + quotedName + ` +value=`)},
	{cues: "env ", pattern: rx.New(`^\W*env +(\w+) +`), spansCommas: true},
	{cues: "password(,token(,secret(,key(", pattern: rx.New(`\b(\w*(?:password|token|secret|key))\(`)},
	// A default for an environment variable, or a header or property being set.
	{cues: `(",(',( `, pattern: rx.New(`\( *` + quotedName + ` *, *`), spansCommas: true},
	{cues: `||,??,?:,:-,password or ,token or ,secret or ,key or ," or ,' or ,] or ,) or ,  or `, pattern: rx.New(`(\w*(?:password|token|secret|key))["']?[\])]? *(?:\|\||\?\?|\?:| or |:-) *`)},
}

// subjects screens lines: every phrase that can yield a credential holds one of these.
const subjects = "pass pwd credential secret token key auth bearer curl mysql mariadb login redis-cli identified パスワード 密码 密碼 トークン 密钥"

// phraseCues spares a short-lived process the reading of every pattern.
var phraseCues = sync.OnceValue(func() *rx.Strainer {
	groups := make([][]string, len(phraseList))
	for i, p := range phraseList {
		groups[i] = strings.Split(p.cues, ",")
	}
	return rx.NewStrainer(groups...)
})

// phrases finds credentials in headers, command lines, markup, calls and sentences.
func phrases(line string) []Match {
	candidates := phraseCues().In(line)
	if candidates == 0 {
		return nil
	}
	var matches []Match
	lower := rx.LowerASCII(line)
	for i, p := range phraseList {
		if candidates&(1<<i) != 0 {
			matches = append(matches, p.find(line, lower)...)
		}
	}
	return matches
}

// leastClause is the least text that is searched at once.
const leastClause = 64

// indexes returns the pattern's matches. A long line is searched by clause, so
// that the slow search for their extent is made only near them.
func (p phrase) indexes(lower string) [][]int {
	if p.spansCommas {
		return p.pattern.AllIndexes(lower)
	}
	var all [][]int
	for start := 0; start < len(lower); {
		end := indexFrom(lower, min(start+leastClause, len(lower)), ',')
		for _, at := range p.pattern.AllIndexes(lower[start:end]) {
			for i := range at {
				at[i] += start
			}
			all = append(all, at)
		}
		start = end
	}
	return all
}

func (p phrase) find(line, lower string) []Match {
	var matches []Match
	readTo := 0
	for _, at := range p.indexes(lower) {
		if at[1] < readTo {
			continue
		}
		m, ok := p.valueAfter(line, at)
		if ok {
			matches = append(matches, m)
		}
		if ok || m.isLong() {
			readTo = m.End
		}
	}
	return matches
}

func (p phrase) valueAfter(line string, at []int) (Match, bool) {
	if p.label == "" {
		m, ok := namedValue(line, line[at[2]:min(at[3], at[2]+maxName)], at[1])
		return m, ok && (has(line[m.Start:m.End], ascii.IsDigit) || m.Confidence == Likely)
	}
	start, end, quoted := readValue(line, at[1])
	value := line[start:end]
	if len(value) < 4 || isPlaceholder(value) || !quoted && reference.Match(value) && !isRandom(value) || p.command && line[at[1]-1] == 'P' {
		return Match{Start: start, End: end}, false
	}
	m := Match{start, end, Named, rate(value, p.password), p.label}
	return m, p.command || quoted && !strings.Contains(value, " ") && p.password || isRandom(value) || isStrong(value)
}
