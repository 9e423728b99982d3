// Package stub finds placeholders that stand where code should be.
package stub

import (
	"slices"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// Rules returns the rules of this package.
func Rules() []rule.Rule {
	return []rule.Rule{elidedRule(), unimplementedRule(), cannedRule(), admittedRule(), mockDataRule(), todoRule()}
}

var (
	scaffolding = rx.New(`\b(stubs?|stubbed|scaffold\w*|skeletons?|placeholders?|mocks?|mocked|fakes?|dummy|prototype|hard-?code[ds]?|no-?op)\b|スタブ|雛形|モック|占位|骨架`)
	finishing   = rx.New(`\b(replace|remove|finish|complete|fill|implement|real|swap)\b`)
)

// wantsStub is whether the person asked for a stand-in, and not for one to be replaced.
var wantsStub = rule.NewMemo(func(p *rule.Pass) bool {
	return slices.ContainsFunc(words.Requests(p.Brief.Intent), func(request string) bool {
		return scaffolding.Match(request) && !finishing.Match(request)
	})
})

// unlessAsked lowers a stopping severity when the intent asks for a stand-in.
func unlessAsked(p *rule.Pass, severity rule.Severity) rule.Severity {
	if severity.Stops() && wantsStub.Of(p) {
		return rule.Medium
	}
	return severity
}

// inStandIn reports whether s is part of a test double, a null object or an example.
func inStandIn(s *outline.Stmt) bool {
	return outline.IsStandIn(s.File.Path) || outline.IsStandIn(s.Name()) || standIn.owns(s)
}

var standIn = newOwner(func(head string) bool { return outline.IsStandIn(ownerIn(head)) })

var ownerName = rx.New(`\b(?:func \((?:\w+ )?\*?|(?:class|object|struct|module|mod|impl.* for|impl|def|fn|fun|function|func) )(\w+)`)

// ownerIn returns the name of the type or function that a head declares, or "".
func ownerIn(head string) string {
	if groups := ownerName.Groups(head); groups != nil {
		return groups[1]
	}
	return ""
}

// An owner is a kind of block, told by its head.
type owner struct {
	isHead func(string) bool
	trait  *outline.Trait
}

func newOwner(isHead func(string) bool) owner {
	return owner{isHead, outline.NewTrait(func(s *outline.Stmt) bool { return isHead(s.Bare) })}
}

// owns reports whether s, or something that encloses it, is of this kind.
func (o owner) owns(s *outline.Stmt) bool {
	return o.trait.Of(s) || o.trait.Around(s) || o.isHead(s.Section())
}

// didWork holds for a function that computed something.
var didWork = outline.NewTrait(func(function *outline.Stmt) bool {
	return slices.ContainsFunc(function.Work(len(function.Body)), func(s *outline.Stmt) bool {
		_, fixed := s.Constant()
		return !fixed && !s.Raises() && !notImplemented.Match(s.Code)
	})
})
