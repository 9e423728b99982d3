package learned

import (
	"regexp"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	codeToken = rx.New(`[\pL\pN_$]+|\S`)
	// directive matches what lives in comments: pragmas and markers such as TODO.
	directive = rx.New(`^(?://|#|/\*|<!--|-- )|^@ts-|^(?:noqa|nolint|nosec|type: ?ignore|pragma\b|[a-z]+[-:] ?(?:disable|ignore))|^(?:TODO|FIXME|HACK|XXX|NOSONAR|DO NOT)\b`)
	// livesInStrings matches SQL, commands, flags, addresses and settings' names.
	livesInStrings = rx.New(`["'/]|^-|^\w+ +\S|^[A-Z][A-Z0-9]*_[A-Z0-9_]+$|^[\d.]+$|\.(?:com|org|net|io)\b`)
	sqlFragment    = rx.New(`^[A-Z]+ [A-Z *]+$`)
	endsInFlag     = rx.New(`(?:^| )--[\w-]+$`)
	dottedName     = rx.New(`^[\w.]+\.\w+$`)
	plainWord      = rx.New(`^[A-Za-z][a-z]*(?: [a-z]+)*$`)
	importLine     = rx.New(`\b(?:import|from|require|require_relative|include|use|using|gem|install|add|get)\b|^\s*(?:[\w.]+ +)?"[\w.-]+/[^" ]*"\s*$`)
	commentLine    = rx.New(`^\s*(?://|#|/\*|-- )`)
)

func isDirective(term string) bool { return directive.Match(term) }

func inIdentifier(a, b rune) bool { return isIdentifierRune(a) && isIdentifierRune(b) }

func isIdentifierRune(r rune) bool { return r == '_' || isWordRune(r) }

// fragment returns an expression for code however it is spaced or quoted. A
// name covers its usual variants, so t.Skip covers t.Skipf and t.SkipNow.
func fragment(term string) string {
	for _, call := range []string{"()", "(...)", "(…)"} {
		if name, ok := strings.CutSuffix(term, call); ok && name != "" {
			term = name + "("
		}
	}
	var expr strings.Builder
	if sqlFragment.Match(term) {
		expr.WriteString(`(?i)`)
	}
	previous := []int{0, 0}
	for i, at := range codeToken.AllIndexes(term) {
		token := term[at[0]:at[1]]
		if i > 0 && (at[0] > previous[1] || strings.ContainsAny(term[previous[0]:at[1]], "(),") || token == ":" || term[previous[0]] == ':') {
			expr.WriteString(`\s*`)
		} else if i > 0 && (token == "=" || term[previous[0]] == '=' || term[previous[0]] == '/' && previous[1] == 2) {
			expr.WriteString(` ?`)
		}
		if previous = at; token == `"` || token == "'" {
			expr.WriteString(`["']`)
		} else {
			expr.WriteString(regexp.QuoteMeta(token))
		}
	}
	if dottedName.Match(term) {
		expr.WriteString(`(?:f|if|ln|Now|Sync)?`)
	}
	return expr.String()
}

// stringsRun reports whether a file's strings are as much its code as the rest.
func stringsRun(f *doc.File) bool {
	return f.Lang.IsData() || f.Lang == doc.Shell || f.Lang == doc.Docker || f.Lang == doc.Make
}

func codeMatcher(term string) matcher {
	f := finder{rx.New(fragment(term)), inIdentifier}
	if endsInFlag.Match(term) {
		f.joined = func(a, b rune) bool { return inIdentifier(a, b) || isWordRune(a) && b == '-' }
	}
	inComments, inStrings, plain := isDirective(term), livesInStrings.Match(term), plainWord.Match(term)
	return matcher{
		what: "uses `" + term + "`", anchors: anchorsOf(term, f.pattern),
		line: func(file *doc.File, l *doc.Line) strength {
			switch {
			case inComments && l.Comment != "" && f.asserted(l.Text):
				return present
			case !f.pattern.Match(l.Code) && !f.pattern.Match(l.Bare):
				return absent
			case inStrings || stringsRun(file) || imports(file, l):
				return presentIf(f.in(l.Code))
			}
			return presentIf(f.in(l.Bare))
		},
		sentence: func(s *doc.Sentence) bool {
			if s.Scope == doc.ScopeCode {
				return (inComments || !commentLine.Match(s.Text)) && f.in(s.Text)
			}
			// In prose, `any` and `panic` are ordinary words unless they are written as code.
			return f.pattern.Match(s.Text) && !leadDenies(s) && f.find(s.Text, func(start, end int) bool {
				return (!plain || writtenAsCode(s.Text, start, end)) && !denied(s.Text, start, end)
			})
		},
	}
}

func writtenAsCode(text string, start, end int) bool {
	return strings.HasSuffix(text[:start], "`") || strings.HasPrefix(text[end:], "`") || strings.HasPrefix(text[end:], "(")
}

func imports(f *doc.File, l *doc.Line) bool {
	return f.Role == doc.RoleManifest || importLine.Match(l.Bare) && !strings.Contains(l.Bare, ".get") && !strings.Contains(l.Bare, ".add") ||
		f.Lang == doc.Go && importLine.Match(l.Code) && strings.HasSuffix(strings.TrimSpace(l.Code), `"`) && !strings.Contains(l.Bare, "=")
}

// everydayNames are libraries and keywords that prose uses in their ordinary sense.
var everydayNames = rx.New(`^(?:moment|requests?|express|any|var|panic|print|sleep|with|global|delete|unsafe|unwrap|assert|exit|chalk|underscore|click|black|react|next|pickle|new|reflect)$`)

var (
	builtIn         = rx.New(`^(?:eval|exec|print|panic|assert|any|var|new|delete)$`)
	everydayLibrary = rx.New(`^(?:moment|requests?|express|chalk|underscore|click|black|next|pickle|reflect)$`)
	globalObject    = rx.New(`\b(?:window|global|globalThis|builtins)\.$`)
)

// usesName tells a use of name from a method or variable that is spelt the same.
func usesName(code string, start, end int, name string) bool {
	switch {
	case builtIn.Match(name):
		return code[start:end] == name && (!strings.HasSuffix(code[:start], ".") || globalObject.Match(code[max(0, start-reach):start]))
	case everydayLibrary.Match(name):
		return code[start:end] == name && (strings.HasPrefix(code[end:], ".") || strings.HasPrefix(code[end:], "("))
	}
	return true
}

func nameMatcher(term string) matcher {
	lower := strings.ToLower(term)
	expr := regexp.QuoteMeta(lower)
	if base, ok := strings.CutSuffix(lower, ".js"); ok {
		lower, expr = base, regexp.QuoteMeta(base)+`(?:\.?js)?`
	}
	f := finder{rx.New(`(?i)` + expr), inIdentifier}
	everyday := everydayNames.Match(lower)
	return matcher{
		what: "uses " + term, anchors: anchorsOf(lower, f.pattern),
		line: func(file *doc.File, l *doc.Line) strength {
			if imports(file, l) || stringsRun(file) && !everyday {
				return presentIf(f.in(l.Code))
			}
			// An algorithm is often chosen by a string: getInstance("MD5").
			if term == strings.ToUpper(term) && strings.Contains(l.Code, `"`+term+`"`) {
				return present
			}
			return presentIf(f.find(l.Bare, func(start, end int) bool { return usesName(l.Bare, start, end, lower) }))
		},
		sentence: func(s *doc.Sentence) bool {
			return f.pattern.Match(s.Text) && !leadDenies(s) && f.find(s.Text, func(start, end int) bool {
				meant := !everyday || s.Scope == doc.ScopeCode || writtenAsCode(s.Text, start, end) || end-start > len(lower) ||
					usedAsTool.Match(window(s.Text, start))
				return meant && !denied(s.Text, start, end)
			})
		},
	}
}

var usedAsTool = rx.New(`\b(?:us(?:e[sd]?|ing)|import\w*|install\w*|add(?:s|ed)?|depends? on) ["']?$`)
