package symbols

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

// goSignature drops the names of parameters and receivers, which no Go caller sees.
func goSignature(text string) string {
	w := typeWriter{source: "package p;" + text}
	file, err := parser.ParseFile(token.NewFileSet(), "", w.source, parser.SkipObjectResolution)
	if err != nil || len(file.Decls) == 0 {
		return text
	}
	fn, ok := file.Decls[0].(*ast.FuncDecl)
	if !ok {
		return text
	}
	w.start = file.FileStart
	w.WriteString(fn.Name.Name)
	for _, list := range [...]*ast.FieldList{fn.Type.TypeParams, fn.Type.Params, fn.Type.Results} {
		if list == nil {
			continue
		}
		var types []ast.Expr
		for _, field := range list.List {
			for range max(len(field.Names), 1) {
				types = append(types, field.Type)
			}
		}
		w.list("(", types, ")")
	}
	return w.String()
}

// A typeWriter writes types as their source has them, but without the names and
// tags of fields. It stands in for package types, which adds a megabyte to a program.
type typeWriter struct {
	strings.Builder
	source string
	start  token.Pos
}

func (w *typeWriter) copy(from, to token.Pos) { w.WriteString(w.source[from-w.start : to-w.start]) }

func (w *typeWriter) write(x ast.Expr) {
	at := x.Pos()
	ast.Inspect(x, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncType:
			w.copy(at, n.Pos())
			w.function(n)
		case *ast.FieldList:
			w.copy(at, n.Pos())
			w.fields("{", n, ";", "}")
		case *ast.IndexExpr:
			w.copy(at, n.Pos())
			w.write(n.X)
			w.list("[", []ast.Expr{n.Index}, "]")
		case *ast.IndexListExpr:
			w.copy(at, n.Pos())
			w.write(n.X)
			w.list("[", n.Indices, "]")
		default:
			return true
		}
		at = n.End()
		return false
	})
	w.copy(at, x.End())
}

func (w *typeWriter) function(f *ast.FuncType) {
	if f.Func.IsValid() {
		w.WriteString("func")
	}
	w.fields("(", f.Params, ",", ")")
	switch results := f.Results.NumFields(); {
	case results == 1 && f.Results.List[0].Names == nil:
		w.write(f.Results.List[0].Type)
	case results > 0:
		w.fields("(", f.Results, ",", ")")
	}
}

// fields keeps the commas between names, which tell how many there are.
func (w *typeWriter) fields(open string, list *ast.FieldList, between, end string) {
	w.WriteString(open)
	for i, field := range list.List {
		if i > 0 {
			w.WriteString(between)
		}
		w.WriteString(strings.Repeat(",", max(len(field.Names)-1, 0)))
		w.write(field.Type)
	}
	w.WriteString(end)
}

func (w *typeWriter) list(open string, types []ast.Expr, end string) {
	w.WriteString(open)
	for i, x := range types {
		if i > 0 {
			w.WriteByte(',')
		}
		w.write(x)
	}
	w.WriteString(end)
}
