package summary

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/internal/search"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

const (
	codeNouns = `function|method|helper|class|struct|type|interface|constant|field|flag|option|parameter|hook|decorator|property|test|(?:env(?:ironment)? )?var(?:iable)?|component|column|setting|argument`
	symbol    = `(\x60?)([A-Za-z_][\w.:#/]*\w)(\([^)]*\))?\x60?`
)

var (
	namedObject = rx.New(`^(?:(?:the|a|an|new|unused|old|deprecated|private|public|small|(` + codeNouns + `)|called|named) )*` + symbol + `(?: (` + codeNouns + `)s?)?($|[,:]| (?:to|in|from|for|and|that|which|with|so|on)\b| \()`)
	renaming    = rx.New(`^(?:the )?(?:\w+ )?` + symbol + `(?: \w+)? (?:to|with|->|→) ` + symbol + `(?:$|[,:]| (?:in|for|and|across|everywhere|throughout)\b)`)
	codeShape   = rx.New(`^(?:[a-z]+|Test)[A-Z][a-z]|[a-zA-Z\d]_[a-zA-Z]`)
	typeShape   = rx.New(`^[A-Z][a-z]+[A-Z][a-z]`)
	setting     = rx.New(`^(?:the )?\x60?([A-Za-z_][\w.]*(?: [A-Za-z]+){0,2}?)\x60? (?:from \S+ (?:[a-z]+ )?)?to \x60?(\d[\d_]*(?:\.\d+)?|true|false)\x60?( ?(?:ms|s|[km]b|[KM]B|(?:milli)?seconds?|minutes?|hours?|days?))?(?:$|[,:]| (?:in|and|so|for)\b)`)
	bump        = rx.New(`^(?:the )?\x60?([@\w][\w./@:-]*)\x60? (?:from \S+ )?to (?:version )?\x60?[v^~]?(\d+(?:\.\d+)+)\x60?(?:$|[ ,:])`)
	numbers     = rx.New(`\b(?:\d[\d_]*(?:\.\d+)?|(?i:true|false))\b`)
)

// folded makes maxRetries, max_retries and max-retries one spelling.
func folded(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}

// shows reports whether a name, in any case, is anywhere in the diff.
func shows(p *rule.Pass, name string) bool {
	return showsWhere(p, name, func(*doc.Line) bool { return true })
}

// showsChanged reports whether a name, in any case, is on a changed line.
func showsChanged(p *rule.Pass, name string) bool { return showsWhere(p, name, isChanged) }

func isChanged(l *doc.Line) bool { return l != nil && l.Op != doc.Context }

// showsWhere gives its test nil for a path or a hunk's heading.
func showsWhere(p *rule.Pass, name string, test func(*doc.Line) bool) bool {
	text, name := change.Texts.Of(p), folded(name)
	for row := range text.Rows(name) {
		if test(text.Line(row)) && strings.Contains(folded(text.Row(row)), name) {
			return true
		}
	}
	return name == ""
}

func lastPart(name string) string { return name[strings.LastIndexAny(name, ".:#")+1:] }

// checkSymbols looks for a name that the statement says is added, removed or renamed.
func checkSymbols(p *rule.Pass, s statement) []verdict {
	if strings.HasPrefix(s.verb, "renam") || s.verb == "replaced" {
		if m := renaming.Groups(s.object); m != nil && !change.IsFile(m[5]) && (m[4] != "" || codeShape.Match(m[5]) || typeShape.Match(m[5])) {
			return []verdict{judgeSymbol(p, lastPart(m[5]), doc.Added)}
		}
	}
	if !s.adds() && !s.removes() {
		return nil
	}
	op := doc.Added
	if s.removes() {
		op = doc.Removed
	}
	var verdicts []verdict
	for _, name := range s.names() {
		verdicts = append(verdicts, judgeSymbol(p, name, op))
	}
	return verdicts
}

var (
	nextName = rx.New(`^(?:,? and |, )`)
	// glossed matches a description with its name in brackets: "input validation (`validate`)".
	glossed = rx.New(`^(?:[a-z]+ ){1,3}\((\x60[\w.]+(?:\(\))?\x60)\)`)
)

// names returns the list of code names that the statement's object starts with,
// or that it says a new file holds.
func (s statement) names() (names []string) {
	// In the imperative, a commit's subject often names a feature loosely.
	reported := strings.HasSuffix(s.verb, "ed") || s.verb == "wrote"
	for rest := glossed.Replace(s.object, "$1"); ; {
		m := namedObject.Groups(rest)
		if m == nil {
			return names
		}
		marked, noun := m[2] != "", m[1]+m[5] != ""
		switch after := m[6] + rest[len(m[0]):]; {
		case change.IsFile(m[3]) && m[6] == " with" && reported:
			rest = strings.TrimPrefix(after, " with ")
		case !change.IsPath(m[3]) && (m[4] != "" || codeShape.Match(lastPart(m[3])) || marked && (noun || reported) || typeShape.Match(m[3]) && noun):
			names = append(names, lastPart(m[3]))
			if !reported || !nextName.Match(after) {
				return names
			}
			rest = nextName.Replace(after, "")
		default:
			return names
		}
	}
}

func judgeSymbol(p *rule.Pass, name string, op doc.Op) verdict {
	verb := map[doc.Op]string{doc.Added: "adds", doc.Removed: "removes"}[op]
	text := change.Texts.Of(p)
	for row := range text.Rows(name) {
		if v, i := text.At(row); i >= 0 && v.Lines[i].Op == op && change.HasWord(v.Lines[i].Code, name) {
			return shownBy(change.SampleOf([]change.Site{{File: v.File, Line: &v.Lines[i], What: verb + " a line with " + name}}))
		}
	}
	if !shows(p, name) {
		return refuted(name + " appears nowhere in the diff.")
	}
	return open(fmt.Sprintf("The diff shows %s, but %s no code with that name.", name, verb))
}

// checkValue holds "set NAME to 50" to the line that changes NAME.
func checkValue(p *rule.Pass, s statement) []verdict {
	if !s.changes() {
		return nil
	}
	m := setting.Groups(s.object)
	if m == nil {
		return nil
	}
	var others change.Sample
	values := change.Values.Of(p)
	for _, i := range valueIndex.Of(p).Any(lastPart(m[1]), longestRoot(m[1])) {
		v := values[i]
		if v.Text || v.Operator || !bears(v.Line.Code, m[1]) {
			continue
		}
		found := numbers.AllGroups(v.Line.Code)
		if slices.ContainsFunc(found, func(n []string) bool { return sameValue(n[0], m[2]) || m[3] != "" && change.SameAmount(n[0], m[2]) }) {
			return []verdict{shownBy(change.SampleOf([]change.Site{v.Site}))}
		}
		if len(found) > 1 {
			return []verdict{open("The value of " + m[1] + " is worked out from several numbers.")}
		}
		others = others.With(v.Site)
	}
	if others.Count == 0 {
		return nil
	}
	return []verdict{refutedBy(others)}
}

// valueIndex has a row for the line of each of [change.Values].
var valueIndex = rule.NewMemo(func(p *rule.Pass) *search.Index {
	values := change.Values.Of(p)
	return search.New(len(values), func(i int) string { return values[i].Line.Code })
})

// longestRoot returns text that is in every line with all the words of a name.
func longestRoot(name string) (longest string) {
	for _, stem := range words.Stems(name) {
		if root := words.Root(stem); len(root) > len(longest) {
			longest = root
		}
	}
	return longest
}

// bears reports whether a line holds a name, or a name made of its words: "cache TTL" is CACHE_TTL.
func bears(code, name string) bool {
	if change.HasWord(code, lastPart(name)) {
		return true
	}
	have, want := words.Set(code), words.Stems(name)
	return len(want) > 0 && !codeShape.Match(name) && !slices.ContainsFunc(want, func(stem string) bool { return !have[stem] })
}

func sameValue(a, b string) bool {
	return strings.TrimSuffix(folded(a), ".0") == strings.TrimSuffix(folded(b), ".0")
}

// checkDependency holds "bumped NAME to 1.2.3" to the manifests.
func checkDependency(p *rule.Pass, s statement) []verdict {
	if !strings.HasPrefix(s.verb, "bump") && !strings.HasPrefix(s.verb, "up") {
		return nil
	}
	m := bump.Groups(s.object)
	if m == nil {
		return nil
	}
	sites, reported := change.SampleOf(change.DependenciesCalled(p, m[1])), strings.HasSuffix(s.verb, "ed")
	if sites.Count == 0 && !reported {
		return nil
	}
	// The version is most often on the package's own line.
	versionShown := slices.ContainsFunc(sites.First, func(d change.Site) bool { return isChanged(d.Line) && strings.Contains(d.Line.Text, m[2]) }) || showsChanged(p, m[2])
	switch {
	case sites.Count > 0 && versionShown:
		return []verdict{shownBy(sites)}
	case strings.EqualFold(m[1], "version") && !versionShown && reported:
		return []verdict{refuted(m[2] + " appears nowhere in the diff.")}
	case sites.Count > 0 && reported:
		return []verdict{refutedBy(sites)}
	case !versionShown && reported && !shows(p, m[1]):
		return []verdict{refuted(fmt.Sprintf("Neither %s nor %s appears in the diff.", m[1], m[2]))}
	}
	return nil
}

var packageObject = rx.New(`^(?:(?:the|an?|unused|old|new) )*\x60([@\w][\w./@-]*)\x60 (?:as an? (?:dev )?)?dependency\b|^(?:(?:the|an?|unused|old|new) )*([@\w][\w./@-]*) as an? (?:dev )?dependency\b`)

// checkPackage holds "removed the `lodash` dependency" to the manifests.
func checkPackage(p *rule.Pass, s statement) []verdict {
	if !s.adds() && !s.removes() {
		return nil
	}
	m := packageObject.Groups(s.object)
	if m == nil {
		return nil
	}
	name, op := m[1]+m[2], change.Add
	if s.removes() {
		op = change.Remove
	}
	sites := change.DependenciesCalled(p, name)
	switch {
	case len(sites) == 0:
		return []verdict{judgeSymbol(p, name, map[change.Op]doc.Op{change.Add: doc.Added, change.Remove: doc.Removed}[op])}
	case slices.ContainsFunc(sites, func(d change.Site) bool { return d.Op == op || d.Op == change.Edit }):
		return []verdict{shownBy(change.SampleOf(sites))}
	}
	return []verdict{refutedBy(change.SampleOf(sites))}
}
