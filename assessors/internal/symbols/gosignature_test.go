package symbols

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

// Package types is the reference. It abbreviates values, which only an array's length can hold.
func FuzzGoSignature(f *testing.F) {
	for _, seed := range []string{
		"func (s *S) F(a, b int, c ...string) (n int, err error)",
		"func F[K comparable, V ~int | ~[]func(x K)](m map[K]V, p pkg.Pair[K, V,], q List[K,]) *V",
		"func F(visit func(a, b int, c <-chan bool) (ok bool), done func() (error), none func() ()) chan<- [2*N]byte",
		"func F(v struct{ a, b int `json:\"a\"`; io.Reader; }, w interface{ Close() error; fmt.Stringer }) (func(int) (a, b int))",
		"func F(x (*T), y interface{}) ()",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := compact(goSignature(text))
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p;"+text, 0)
		// The text of a signature has no comments or line ends.
		if err != nil || len(file.Decls) == 0 || strings.ContainsAny(text, "/\r\n") {
			return
		}
		fn, ok := file.Decls[0].(*ast.FuncDecl)
		if !ok {
			return
		}
		ast.Inspect(fn.Type, func(n ast.Node) bool {
			if field, ok := n.(*ast.Field); ok {
				for _, name := range field.Names {
					name.Name = ""
				}
			}
			return true
		})
		want := compact(fn.Name.Name + fieldTypes(fn.Type.TypeParams) + fieldTypes(fn.Type.Params) + fieldTypes(fn.Type.Results))
		if abbreviated := strings.Contains(want, "…") || strings.Contains(want, "literal)") || strings.Contains(want, "(ast:"); got != want && !abbreviated {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	})
}

func fieldTypes(list *ast.FieldList) string {
	if list == nil {
		return ""
	}
	var names []string
	for _, field := range list.List {
		for range max(len(field.Names), 1) {
			names = append(names, types.ExprString(field.Type))
		}
	}
	return "(" + strings.Join(names, ",") + ")"
}
