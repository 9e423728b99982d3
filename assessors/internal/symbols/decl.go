// Package symbols finds declarations in code, and the declaration that each
// changed line belongs to. It reads lines and indentation, so it works on bare
// hunks as well as on whole files.
package symbols

import (
	"slices"
	"strings"
	"unicode"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// Kind says what is declared.
type Kind int

// The kinds of declaration. A Field is a member of a type that is not a function.
const (
	Function Kind = iota
	Type
	Value
	Field
)

// A Decl is one declaration on one side of a diff.
type Decl struct {
	Name string
	// Owner is the type that the declaration belongs to, when that is visible.
	Owner string
	Kind  Kind
	// Public is true when code outside the package or module can use it.
	Public bool
	// Signature is the declaration without its body, its value or its spacing.
	Signature string
	// Line is the first changed line of the signature, or else its first line.
	Line *doc.Line

	indent int
	// within is what the edits directly inside it share as [Edit.Within].
	within []string
	// header is true for a declaration known only from a hunk's heading.
	header bool
	// sealed is true once a Ruby class has said private.
	sealed bool
}

// maxLine bounds the part of a line that is searched for a declaration.
const maxLine = 400

var (
	goFunc      = rx.New(`^func (?:\((?:\w+ )?\*?(\w+)[^)]*\) )?(\w+)`)
	goMember    = rx.New(`^([A-Za-z]\w*)(\(| +[\w*\[])`)
	keywordFunc = rx.New(`^(?:def|fn|fun|func|function\*?|rpc) +(?:<[^>]*> *)?(?:\w+\.)?([\w$]+[?!]?)`)
	keywordType = rx.New(`^(?:enum class|class|struct|interface|enum|trait|type|record|module|object|protocol|message|impl(?:<[^>]*>)?(?: [\w:<>]+ for)?) +([A-Za-z_$][\w$]*)(?:$|[^=\w$]|=)`)
	arrowFunc   = rx.New(`^(?:let |var )?([\w$]+)(?:: [^=]+)? = (?:async )?(?:function\b|(?:<[^>]*>)?\([^()]*(?:\)[^=()]*=>|$)|\w+ =>)`)
	typedFunc   = rx.New(`^(?:<[^>]*> )?(?:([\w.:]+(?:<.*>)?[\[\]?*&]*) +[*&]*)?(?:\w+::)?(#?[\w$]+)(?:<[^()]*>)?\(`)
	keywordVal  = rx.New(`^(?:const|let|var|val|static) +(?:mut )?([\w$]+) *(?:[:=;]|[\w.\[\]*]+ *(?:=|$))`)
	constant    = rx.New(`^([A-Za-z_]\w*) *(?:: [^=]+)?= `)
	typedField  = rx.New(`^(?:public|protected|private|internal) [^(=]*?\$?(\w+) *(?:[;={]|$)`)
	namedField  = rx.New(`^(\w+)\??: *\S`)
	opensBody   = rx.New(`(?:\)[^;()=]*\{\}?|\()$`)
	hidden      = rx.New(`\b(?:private|internal|fileprivate)\b|^#`)
	exposed     = rx.New(`\b(?:public|protected|open)\b`)
)

var statements = []string{"if", "for", "foreach", "while", "switch", "catch", "return", "new", "throw", "else", "await", "using", "lock", "yield", "case", "assert", "function", "super", "this", "try", "typeof"}

// declared reads the declaration that starts code, a line without its
// indentation. parent is the declaration around it, or nil.
func declared(lang doc.Lang, code string, parent *Decl) (Decl, bool) {
	code = code[:min(len(code), maxLine)]
	if lang == doc.Go {
		if m := goFunc.Groups(code); m != nil {
			return Decl{Name: m[2], Owner: m[1]}, true
		}
	}
	switch rest := code[modifiersEnd(code):]; rest[:min(len(rest), 3)] {
	case "def", "fn ", "fun", "rpc":
		if m := keywordFunc.Groups(rest); m != nil {
			return Decl{Name: m[1]}, true
		}
	case "enu", "cla", "str", "int", "tra", "typ", "rec", "mod", "obj", "pro", "mes", "imp":
		if m := keywordType.Groups(rest); m != nil {
			return Decl{Name: m[1], Kind: Type}, true
		}
	}
	if lang == doc.JavaScript && strings.Contains(code, " = ") {
		if m := afterModifiers(arrowFunc, code); m != nil {
			return Decl{Name: m[1]}, true
		}
	}
	if parent != nil && parent.Kind != Type {
		return Decl{}, false
	}
	return member(lang, code, parent != nil)
}

// member reads what can be declared only outside a function body.
func member(lang doc.Lang, code string, inType bool) (Decl, bool) {
	if m := afterModifiers(keywordVal, code); m != nil {
		return Decl{Name: m[1], Kind: Value}, true
	}
	if name := method(lang, code, inType); name != "" {
		return Decl{Name: name}, true
	}
	if m := constant.Groups(code); m != nil && (!inType || m[1] == strings.ToUpper(m[1])) {
		return Decl{Name: m[1], Kind: Value}, true
	}
	var m []string
	switch {
	case inType && lang == doc.Go:
		m = goMember.Groups(code)
	case inType && (lang == doc.JavaScript || lang == doc.Rust || lang == doc.Python):
		m = afterModifiers(namedField, code)
	default:
		m = typedField.Groups(code)
	}
	if m != nil {
		return Decl{Name: m[1], Kind: Field}, true
	}
	return Decl{}, false
}

// method returns the name of a function that is declared without a keyword.
func method(lang doc.Lang, code string, inType bool) string {
	if !slices.Contains([]doc.Lang{doc.Java, doc.CSharp, doc.C, doc.Dart, doc.Groovy, doc.JavaScript, doc.Unknown}, lang) {
		return ""
	}
	m := afterModifiers(typedFunc, code)
	switch {
	case m == nil || slices.Contains(statements, m[1]) || slices.Contains(statements, m[2]):
		return ""
	case m[1] != "" && lang != doc.JavaScript || exposed.Match(m[0]) || hidden.Match(m[0]):
		return m[2]
	case inType && lang == doc.JavaScript && (opensBody.Match(code) && !strings.Contains(code, "=>") || strings.Contains(code, "): ")):
		return m[2]
	}
	return ""
}

func isPublic(lang doc.Lang, d *Decl, code string, parent *Decl) bool {
	if parent != nil && (parent.Kind != Type || !parent.Public && lang != doc.Rust) || parent == nil && d.indent > 0 && d.Kind == Value {
		return false
	}
	head := code[:modifiersEnd(code[:min(len(code), maxLine)])]
	switch lang {
	case doc.Go:
		return capitalised(d.Name) && (d.Owner == "" || capitalised(d.Owner))
	case doc.JavaScript:
		return strings.HasPrefix(code, "export ") || parent != nil && !hidden.Match(head) && !strings.ContainsAny(d.Name[:1], "_#")
	case doc.Rust:
		return strings.HasPrefix(code, "pub ")
	case doc.Python, doc.Dart:
		return (d.Name[0] != '_' || d.Name == "__init__") && (d.Kind != Value || d.Name == strings.ToUpper(d.Name))
	case doc.Ruby:
		return !hidden.Match(head) && (parent == nil || !parent.sealed)
	case doc.Java, doc.CSharp, doc.Swift:
		return exposed.Match(head) || parent != nil && strings.Contains(parent.Signature, "interface") && !hidden.Match(head)
	case doc.C:
		return !strings.Contains(head, "static")
	default:
		return !hidden.Match(head)
	}
}

func capitalised(name string) bool { return unicode.IsUpper(rune(name[0])) }
