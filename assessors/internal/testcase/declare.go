package testcase

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// MaxDeclaration is how much of a line is searched for a declaration.
const MaxDeclaration = 600

// title captures a quoted name in one of three groups.
const title = `(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|\x60([^\x60]*)\x60)`

// A shape is one way to declare a test. The first group that matched is the name.
type shape struct {
	kind    Kind
	pattern *rx.Pattern
	// titled is true when every group is a title, and a line with a quote can match only through one.
	titled bool
	// keyword, when set, is followed by the name and a bracket in any match that starts with it and has no receiver.
	keyword string
}

// nameIn returns the name that code declares, if it has this shape.
func (s shape) nameIn(code string) (string, bool) {
	if !s.pattern.Match(code) {
		return "", false
	}
	if rest, ok := strings.CutPrefix(code, s.keyword); ok && s.keyword != "" && rest[0] != '(' {
		name, _, _ := strings.Cut(rest, "(")
		return name, true
	}
	if s.titled {
		if name, ok := onlyTitle(code); ok {
			return name, true
		}
	}
	return firstGroup(s.pattern.Groups(code)), true
}

// onlyTitle returns what is between the quotes of a line that has just two.
func onlyTitle(code string) (string, bool) {
	var at [2]int
	quotes := 0
	for i := range len(code) {
		if isQuote(code[i]) {
			at[quotes%2] = i
			quotes++
		}
	}
	if quotes != 2 {
		return "", false
	}
	return code[at[0]+1 : at[1]], true
}

var (
	goShapes = []shape{
		{kind: Case, keyword: "func ", pattern: rx.New(`^func (?:\([^)]*\) )?((?:Test|Fuzz|Example)(?:[^a-z(]\w*)?)\(`)},
		{kind: Case, titled: true, pattern: rx.New(`^(?:\w+\.Run|[XFP]?(?:It|Specify))\(` + title + `, *func`)},
		{kind: Group, titled: true, pattern: rx.New(`^(?:var _ = )?[XFP]?(?:Describe|Context|When)\(` + title)},
	}
	scriptShapes = []shape{
		{kind: Group, titled: true, pattern: rx.New(`^(?:test\.)?[xf]?(?:describe|context|suite)(?:\.\w+)*(?:\(.*\))?\(\s*` + title)},
		{kind: Case, titled: true, pattern: rx.New(`^(?:await )?(?:t\.|Deno\.)?[xf]?(?:it|test|specify)(?:\.(?:only|skip|todo|each|for|concurrent|serial|sequential|failing|fails|fail|fixme|skipIf|runIf))*(?:\(\s*` + title + `|\(.*\)\(\s*` + title + `|\($)`)},
		{kind: Case, titled: true, pattern: rx.New(`^[a-z]\w*Test\(` + title + `, `)},
		{kind: Case, pattern: rx.New(`^[\]\x60]\)?\(\s*` + title)},
	}
	pythonShapes = []shape{
		{kind: Case, keyword: "def ", pattern: rx.New(`^(?:async )?def (test\w*)\(`)},
		{kind: Group, pattern: rx.New(`^class (Test\w*)|^class (\w+)\(.*Test`)},
	}
	rubyShapes = []shape{
		{kind: Case, pattern: rx.New(`^def (test_\w*)`)},
		{kind: Case, pattern: rx.New(`^[xf]?(?:it|specify|test|scenario|example|should)[ (]\s*` + title + `|^[xf]?(?:it|specify) (?:do\b|\{)`)},
		{kind: Group, pattern: rx.New(`^(?:RSpec\.)?[xf]?(?:describe|context|feature)[ (]\s*(?:` + title + `|([\w:]+))|^class (\w+) < .*Test`)},
	}
	jvmShapes = []shape{
		{kind: Case, pattern: rx.New(`^public (?:void|function) (test\w*)\(|^func (test\w*)\(|^def ` + title + `\(`)},
		{kind: Case, pattern: rx.New(`^x?(?:test|it|should|[tT]hen|scenario)\(` + title + `\).*\{|^` + title + `(?:\.config\(.*\))? (?:in )?\{`)},
		{kind: Group, pattern: rx.New(`^x?(?:describe|context|[gG]iven|feature)\(` + title + `\).*\{`)},
		{kind: Group, pattern: rx.New(`^(?:\w+ )*class (\w*(?:Test|Spec|IT\b)\w*)`)},
	}
	rustShapes = []shape{
		{kind: Group, pattern: rx.New(`^(?:pub(?:\(\w+\))? )?mod (\w*tests?\w*) *\{`)},
		{kind: Case, pattern: rx.New(`^\w*test\w*!\( *(\w+),`)},
	}
	shellShapes = []shape{{kind: Case, pattern: rx.New(`^@test +` + title + `|^(?:function +)?(test\w+) *\(\)`)}}
	sqlShapes   = []shape{{kind: Case, pattern: rx.New(`(?i)^create (?:or (?:replace|alter) )?(?:function|proc|procedure) +(?:\S+\.)?(?:\[(test[^\]]*)\]|(test\w*))`)}}

	testMarker = rx.New(`^\s*(?:@\w+(?:\(.*\))? )*@(?:[a-z.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property)\b` +
		`|^\s*#\[(?:\w+::)*(?:test|rstest|test_case|quickcheck|wasm_bindgen_test)\b` +
		`|^\s*\[(?:.*, *)?(?:\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|TestMethod|DataTestMethod)\b`)
	function = rx.New(`\b(?:fn|fun|def|func|function|void|Task|ValueTask|class)\s+(?:\([^)]*\) )?(?:\x60([^\x60]+)\x60|(\w+))|^(?:public|private|internal) [^=(]* (\w+)\(|^(\w+)\(\) *\{`)
)

func shapesOf(lang doc.Lang) []shape {
	switch lang {
	case doc.Go:
		return goShapes
	case doc.JavaScript, doc.Dart:
		return scriptShapes
	case doc.Python:
		return pythonShapes
	case doc.Ruby:
		return rubyShapes
	case doc.Java, doc.Kotlin, doc.Groovy, doc.Scala, doc.CSharp, doc.PHP, doc.Swift:
		return jvmShapes
	case doc.Rust:
		return rustShapes
	case doc.Shell:
		return shellShapes
	case doc.SQL:
		return sqlShapes
	default:
		return nil
	}
}

// mayDeclare is false only for code that has none of the language's shapes.
func mayDeclare(lang doc.Lang, code string) bool {
	switch lang {
	case doc.Go:
		at := strings.IndexByte(code, '(') + 1
		return at > 0 && (strings.HasPrefix(code, "func ") || at < len(code) && isQuote(code[at]))
	case doc.JavaScript, doc.Dart:
		at := strings.IndexByte(code, '(')
		return at > 0 && mayTakeTitle(code[:at])
	case doc.Python:
		return strings.HasPrefix(code, "def test") || strings.HasPrefix(code, "async def test") || strings.HasPrefix(code, "class ")
	case doc.Rust:
		return (strings.HasPrefix(code, "mod ") || strings.HasPrefix(code, "pub") || strings.IndexByte(code, '!') > 0) && strings.Contains(code, "test")
	default:
		return true
	}
}

// mayTakeTitle reports whether what a script calls is named as in one of scriptShapes.
func mayTakeTitle(callee string) bool {
	name := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(callee, "await "), "t."), "Deno.")
	name, _, _ = strings.Cut(name, ".")
	if name != "" && (name[0] == 'x' || name[0] == 'f') {
		name = name[1:]
	}
	switch name {
	case "it", "test", "specify", "describe", "context", "suite", "]", "])", "`", "`)":
		return true
	}
	return strings.HasSuffix(callee, "Test")
}

// declaration returns what trimmed code declares, or Loose.
func declaration(lang doc.Lang, code string) (Kind, string) {
	code = code[:min(len(code), MaxDeclaration)]
	if mayDeclare(lang, code) {
		for _, s := range shapesOf(lang) {
			if name, ok := s.nameIn(code); ok && name != "TestMain" {
				return s.kind, name
			}
		}
	}
	return Loose, ""
}

// annotatedDeclaration returns what code declares under a test annotation, where any function is a test.
func annotatedDeclaration(code string) (Kind, string) {
	if name := Function(code[:min(len(code), MaxDeclaration)]); name != "" {
		return Case, name
	}
	return Loose, ""
}

// Declares returns the name of the test case that a line of code declares
// without the help of an annotation, or "".
func Declares(lang doc.Lang, code string) string {
	if kind, name := declaration(lang, strings.TrimSpace(code)); kind == Case {
		return name
	}
	return ""
}

// Function returns the name of the function or class that a line of code declares, or "".
func Function(code string) string {
	code = strings.TrimSpace(code)
	if code = code[:min(len(code), MaxDeclaration)]; !mayBeFunction(code) {
		return ""
	}
	if name := plainFunction(code); name != "" {
		return name
	}
	if groups := function.Groups(code); groups != nil {
		return firstGroup(groups)
	}
	return ""
}

// plainFunction returns what function captures in the commonest declarations, or "".
func plainFunction(code string) string {
	keyword, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(code, "pub "), "async "), " ")
	if !Token(keyword).Is("fn", "def", "func", "function", "class") {
		return ""
	}
	name := cursor.Cursor(rest)
	return name.Word("")
}

// mayBeFunction is false only for code that function does not match.
func mayBeFunction(code string) bool {
	if code == "" {
		return false
	}
	first := wordEnd(code, 0)
	if Token(code[:first]).Is("public", "private", "internal") || strings.HasPrefix(code[first:], "()") {
		return true
	}
	for i := len("fn"); i < len(code); i++ {
		if code[i] > ' ' {
			continue
		}
		// These are the last letters of the keywords.
		switch code[i-2 : i] {
		case "fn", "un", "ef", "nc", "on", "id", "sk", "ss":
			return true
		}
	}
	return false
}

// IsTestMarker reports whether a line is an annotation that makes a function a test.
func IsTestMarker(bare string) bool { return marksTest(strings.TrimSpace(bare)) }

// marksTest is IsTestMarker for a trimmed line.
func marksTest(bare string) bool {
	return bare != "" && (bare[0] == '@' || bare[0] == '#' || bare[0] == '[') && testMarker.Match(bare[:min(len(bare), MaxDeclaration)])
}

var titleLine = rx.New(`^\s*` + title + `,$`)

// leadingTitle returns the name that a wrapped declaration gives on a line of its own, or "".
func leadingTitle(code string) string {
	if len(code) > maxLine {
		return ""
	}
	if groups := titleLine.Groups(code); groups != nil {
		return firstGroup(groups)
	}
	return ""
}

func firstGroup(groups []string) string {
	for _, group := range groups[1:] {
		if group != "" {
			return group
		}
	}
	return ""
}

func isMarker(lang doc.Lang, bare string) bool {
	switch lang {
	case doc.Python, doc.Java, doc.Kotlin, doc.Groovy, doc.Scala:
		return strings.HasPrefix(bare, "@")
	case doc.Rust, doc.PHP:
		return strings.HasPrefix(bare, "#[")
	case doc.CSharp:
		return len(bare) > 1 && bare[0] == '[' && bare[1] >= 'A' && bare[1] <= 'Z'
	default:
		return false
	}
}

// isDirective recognises preprocessor lines, whose indentation means nothing.
func isDirective(lang doc.Lang, bare string) bool { return lang == doc.CSharp && bare[0] == '#' }

// nests reports whether a test declared inside another is run.
func nests(lang doc.Lang) bool { return lang != doc.Python }
