package change

import (
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

// plainNet is the definition of [View.Net].
func plainNet(f *doc.File, op doc.Op) (lines []*doc.Line) {
	other := map[string]int{}
	for _, l := range f.Lines {
		if l.Op != op && l.Op != doc.Context {
			other[squash(l.Code)]++
		}
	}
	for i := range f.Lines {
		if l := &f.Lines[i]; l.Op == op && !l.Blank() && !opensDocString(l.Code) {
			if other[squash(l.Code)]--; other[squash(l.Code)] < 0 {
				lines = append(lines, l)
			}
		}
	}
	return lines
}

func squashedSide(lines []*doc.Line) string {
	var code strings.Builder
	for _, l := range lines {
		code.WriteString(squash(l.Code))
	}
	return code.String()
}

func FuzzViews(f *testing.F) {
	f.Add("-f(a,\n-  b);\n+f(a, b)\n x\n")
	f.Add("-a\n b\n+a\n+a\n-// c\n")
	f.Add("-a\n a\n+a\n")
	f.Add(" db.exec('CREATE TABLE t (\n-n = 1\n+n = 2\n+export function f(a) {\n")
	f.Fuzz(func(t *testing.T, lines string) {
		d, err := doc.ParseText("+++ b/a.js\n" + lines)
		if err != nil {
			return
		}
		p := &rule.Pass{Doc: d}
		for _, v := range Views.Of(p) {
			for _, op := range []doc.Op{doc.Added, doc.Removed} {
				if got, want := v.Net(op), plainNet(v.File, op); !slices.Equal(got, want) {
					t.Errorf("%d net lines of %c, want %d", len(got), op, len(want))
				}
			}
			if want := squashedSide(v.Before()) != squashedSide(v.After()); v.Lang != doc.Python && v.ChangesCode() != want {
				t.Errorf("the code changes: want %t", want)
			}
		}
		for _, s := range slices.Concat(API.Of(p), Schema.Of(p), Tests.Of(p), Dependencies.Of(p)) {
			if s.File == nil || s.What == "" {
				t.Errorf("the site %+v says nothing", s)
			}
		}
	})
}
