package ceremony

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	absent      = rx.New(`^if \(?(?:([\w.]+) (?:===?|is) (?:nil|null|None|undefined)|(?:!|not )([\w.]+)|([\w.]+)\.nil\?)\)?$`)
	present     = rx.New(`^if \(?([\w.]+)(?: (?:!==?|is not) (?:nil|null|None|undefined))?\)?$`)
	constructed = rx.New(`^(?:[\w<>\[\]]+ )*(\w+)(?:: [^=]+)? :?= (?:new |&\w+\{|make\(|\[[^\]]*\]$|\{.*\}$)`)
	nilThenLen  = rx.New(`\b([\w.]+) != nil && len\(([\w.]+)\) > 0`)
	alwaysTrue  = rx.New(`^if \(?(?:true|True)\)?$|^if \(?(?:len\([\w.]+\)|[\w.]+\.(?:length|size\(\)|Count)) >= 0\)?$`)
)

func findRedundantGuard(p *rule.Pass, s *outline.Stmt) {
	if !strings.HasPrefix(s.Bare, "if") {
		return
	}
	if reason := whyRedundant(s); reason != "" {
		outline.Report(p, s, rule.Low, "This check cannot matter: "+reason+".")
	}
}

func whyRedundant(s *outline.Stmt) string {
	if alwaysTrue.Match(s.Bare) {
		return "it is always true"
	}
	if groups := nilThenLen.Groups(s.Bare); groups != nil && groups[1] == groups[2] {
		return "the length of nil is zero"
	}
	if !absent.Match(s.Bare) && !present.Match(s.Bare) || s.Prev != nil && !absent.Match(s.Prev.Bare) && !constructed.Match(s.Prev.Bare) {
		return ""
	}
	name := subjectOf(absent, s) + subjectOf(present, s)
	switch {
	case name == "":
		return ""
	case s.Prev == nil:
		if s.Parent != nil && (s.Parent.Code == s.Code || subjectOf(present, s.Parent) == name && subjectOf(absent, s) == name) {
			return "the enclosing check has settled it"
		}
	case subjectOf(constructed, s.Prev) == name && (s.File.Lang != doc.Python || strings.HasSuffix(s.Bare, "None")):
		return name + " was made on the line before"
	case subjectOf(absent, s.Prev) == name && leaves(s.Prev) && (s.Prev.Code == s.Code || subjectOf(present, s) == name):
		return "the check before has settled it"
	}
	return ""
}

// subjectOf returns the name that pattern captures in s, or "".
func subjectOf(pattern *rx.Pattern, s *outline.Stmt) string {
	if groups := pattern.Groups(s.Bare); groups != nil {
		return strings.Join(groups[1:], "")
	}
	return ""
}

func leaves(block *outline.Stmt) bool {
	if len(block.Body) == 0 {
		return false
	}
	last := block.Body[len(block.Body)-1]
	return last.Raises() || strings.HasPrefix(last.Bare, "return") || last.Bare == "continue"
}

var (
	catches = rx.New(`^(?:except|catch|rescue)\b`)
	rethrow = rx.New(`^(?:raise|throw)(?: [a-z]\w*)?$`)
)

// isRethrow reports whether s is the last handler of its try, and at most logs before throwing again.
func isRethrow(s *outline.Stmt) bool {
	if !catches.Match(s.Bare) || s.Next != nil && catches.Match(s.Next.Bare) {
		return false
	}
	work := s.Work(2)
	return len(work) == 1 && rethrow.Match(work[0].Bare)
}

func findRethrow(p *rule.Pass, s *outline.Stmt) {
	if isRethrow(s) {
		outline.Report(p, s, rule.Low, "This handler throws the same error again without dealing with it.")
	}
}

var (
	forwarding = rx.New(`^(?:return )?(?:await )?(?:self\.|this\.)?(_?[a-z]\w*)\(([\w, ]+)\)$`)
	identifier = rx.New(`\w+`)
)

func findPassThrough(p *rule.Pass, function *outline.Stmt) {
	if len(function.Body) != 1 || function.Line.Op != doc.Added || !function.Closed || !function.MayBeFunction() || !forwarding.Match(function.Body[0].Bare) || function.Name() == "" {
		return
	}
	groups := forwarding.Groups(function.Body[0].Bare)
	if groups[1] == function.Name() {
		return
	}
	_, declared, _ := strings.Cut(function.Bare, function.Name()+"(")
	declared, _, _ = strings.Cut(strings.TrimPrefix(declared, "self, "), ")")
	same := slices.EqualFunc(strings.Split(declared, ","), strings.Split(groups[2], ","), func(parameter, argument string) bool {
		return slices.Contains(identifier.All(parameter), strings.TrimSpace(argument))
	})
	if same && outline.Of(p).Was(function) == nil {
		outline.Report(p, function, rule.Low, function.Name()+" only passes its arguments to "+groups[1]+".")
	}
}
