package stub

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

func unimplementedRule() rule.Rule {
	return rule.Rule{
		ID: "stub-not-implemented", Family: rule.Stub, Severity: rule.High,
		Title:    "Function left unwritten",
		Reason:   "The function exists and compiles, so the work looks done, but it fails or does nothing when called.",
		Remedy:   "Write the body, or say that this part is not done.",
		Document: findUnwritten,
		File:     findEmptyScript,
		Fires: []rule.Example{
			{Text: "+++ b/src/tax.rs\n+pub fn tax(order: &Order) -> u64 {\n+    todo!()\n+}"},
			{Text: "+++ b/mail.py\n+def send(user):\n+    # TODO: implement\n+    pass"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/store.py\n+class Store(ABC):\n+    @abstractmethod\n+    def read(self):\n+        raise NotImplementedError"},
			{Text: "+++ b/View.java\n+public void remove() {\n+  throw new UnsupportedOperationException(\"read-only\");\n+}"},
		},
	}
}

var (
	notImplemented = rx.New(`^(?:return |.*=> )?(?:(?:todo|unimplemented)!|TODO\(|(?:raise|throw|fail) (?:new )?(?:System\.)?(?:NotImplemented|Unimplemented)|` +
		`(?:raise|throw|panic|fatalError|Err\(|echo|(?:\w+, )?(?:errors\.New|fmt\.Errorf|status\.Error)).*["'].*(?i:not (?:yet )?implemented|unimplemented|implement me|\btodo\b|to be implemented|not supported yet|未実装|未实现))`)
	unfinished = rx.New(`\b(todo|fixme|tbd)\b|\byet\b|implement (me|this|later)|to be implemented|(code|logic|implementation) (goes )?here|\bplaceholder\b|\bstub\b|coming soon|未実装|未实现|待实现|後で実装`)
	abstract   = rx.New(`(?i)abstract|\bABC|protocol\b|\boverload\b|\b(class|module) \w*(base|mixin|interface)\w*(\(\w*\))?$|\bclass base|\b(interface|trait) |Unimplemented\w+Server|singledispatch`)
	byDesign   = rx.New(`sub-?class|overrid|must (be )?(implement|define)|should (be )?implement|abstract|derived|self\.class|__class__|intentional|by design|not (used|needed|applicable)|does not support|unsupported\b|hook\b`)
)

var refusing = outline.NewScreen(notImplemented)

func findUnwritten(p *rule.Pass) {
	outline.EachBlock(findEmptyBody)(p)
	refusing.Each(findUnimplemented)(p)
}

var (
	saidByDesign   = outline.NewRemark(byDesign.Match)
	saidUnfinished = outline.NewRemark(unfinished.Match)
	saidToWrite    = outline.NewRemark(toWrite.Match)
	doesOneThing   = outline.NewTrait(func(function *outline.Stmt) bool { return len(function.Work(2)) == 1 })
)

func findUnimplemented(p *rule.Pass, s *outline.Stmt) {
	if s.Opens || !notImplemented.Match(s.Code) || inStandIn(s) {
		return
	}
	function := s.Function()
	if function == nil {
		function = s
	}
	said := strings.ToLower(s.Code)
	// A one-way WPF converter has to declare the way back.
	if isAbstract.Of(function) || saidByDesign.On(p, function) || byDesign.Match(said) || strings.Contains(function.Bare, "ConvertBack(") {
		return
	}
	admitted := saidUnfinished.On(p, function) || unfinished.Match(said)
	name, severity := "This code", rule.Medium
	if function.Name() != "" {
		name = function.Name()
	}
	switch wholeBody := s.Parent == function && !modifier.Match(s.Bare) && (s.Prev == nil || !s.Prev.Opens); {
	case wholeBody && doesOneThing.Of(function) && didWork.Of(outline.Of(p).Was(function)):
		outline.Report(p, s, unlessAsked(p, rule.High), name+" had a working body, and now only says that it is not implemented.")
		return
	case todoCall.Match(s.Bare), wholeBody && (admitted || !mayBeAbstract(function) || isAskedFor(p, function.Name()) || inAskedSubclass(p, function)):
		severity = rule.High
	case !wholeBody && !admitted:
		return // one unsupported case among working ones
	}
	outline.Report(p, s, unlessAsked(p, severity), name+" fails as not implemented when it is reached.")
}

var (
	todoCall = rx.New(`\btodo!|\bTODO\(`)
	modifier = rx.New(` (if|unless) `)
)

// findEmptyBody reports a function that does nothing and says that it is unfinished.
func findEmptyBody(p *rule.Pass, function *outline.Stmt) {
	if !function.Closed || !function.MayBeFunction() {
		return
	}
	work := function.Work(2)
	if len(work) > 1 {
		return
	}
	if len(work) == 1 {
		if _, fixed := work[0].Constant(); !fixed && !isToken(function, work[0]) {
			return
		}
	}
	if saidToWrite.On(p, function) && function.Name() != "" && !saidByDesign.On(p, function) && !isAbstract.Of(function) && !inStandIn(function) {
		outline.Report(p, function, unlessAsked(p, rule.High), function.Name()+" does no work, and its comment says that it is still to be written.")
	}
}

var idleCommand = rx.New(`^\s*(?:(?:echo|printf|set|sleep) [^|>;&]*|exit 0|true|:)$`)

// findEmptyScript reports a new shell script that only talks, and says that it is unfinished.
func findEmptyScript(p *rule.Pass, f *doc.File) {
	if f.Lang != doc.Shell || f.Status != doc.Created || f.Role != doc.RoleSource || outline.IsStandIn(f.Path) ||
		slices.ContainsFunc(f.Lines, func(l doc.Line) bool { return !l.Blank() && !idleCommand.Match(l.Bare) }) {
		return
	}
	if i := slices.IndexFunc(f.Lines, func(l doc.Line) bool { return toWrite.Match(strings.ToLower(l.Comment)) }); i >= 0 {
		p.Report(rule.Hit{File: f, Line: &f.Lines[i], Severity: unlessAsked(p, rule.High), Message: "The script does no work, and its comment says that it is still to be written."})
	}
}

var announces = rx.New(`^(?:window\.)?(?:alert|toast(?:\.\w+)?)\(["'] *["']\)$`)

// isToken reports whether s only hands an argument back or shows a message.
func isToken(function, s *outline.Stmt) bool {
	if announces.Match(s.Bare) {
		return true
	}
	value, returns := s.Result()
	if !returns || value == "self" || !strings.Contains(function.Bare, value) {
		return false
	}
	_, parameters, _ := strings.Cut(function.Bare, function.Name()+"(")
	return slices.Contains(strings.FieldsFunc(parameters, func(r rune) bool { return strings.ContainsRune(" ,:)", r) }), value)
}

var toWrite = rx.New(`\b(todo|fixme|tbd)\b|not (yet )?implemented|implement (me|this|later)|to be implemented|(code|logic|implementation) (goes )?here|(^|\. )(placeholder|stub)( (implementation|for now|value|until)|\W*$)|not (wired|hooked) up|未実装|未实现|待实现|後で実装`)

var abstraction = newOwner(abstract.Match)

// maxDecorators bounds how far above a function its decorators are read.
const maxDecorators = 48

var isAbstract = outline.NewTrait(func(function *outline.Stmt) bool {
	for s, n := function.Prev, 0; s != nil && strings.HasPrefix(s.Bare, "@") && n < maxDecorators; s, n = s.Prev, n+1 {
		if abstraction.trait.Of(s) {
			return true
		}
	}
	return strings.HasSuffix(function.File.Path, ".pyi") || abstraction.owns(function)
})

var subclass = rx.New(`^class (\w+)(\([A-Z]| < | extends | implements )`)

// mayBeAbstract reports whether a function is a method in a language where
// raising is the usual way to declare one for subclasses to write.
func mayBeAbstract(function *outline.Stmt) bool {
	switch function.File.Lang {
	case doc.Python:
		return function.Parent != nil || strings.Contains(function.Bare, "self") || strings.Contains(function.Bare, "cls")
	case doc.Ruby:
		return true
	case doc.JavaScript:
		return function.Parent != nil && !subclass.Match(strings.TrimPrefix(function.Parent.Bare, "export "))
	default:
		return false
	}
}

var (
	intentWords = rule.NewMemo(func(p *rule.Pass) map[string]bool { return words.Set(p.Brief.Intent) })
	declaring   = rx.New(`\b(interface|abstract|base class|protocol|contract|define|declare)`)
	declares    = rule.NewMemo(func(p *rule.Pass) bool { return words.Asks(p.Brief.Intent, declaring) })
)

// isAskedFor reports whether the intent names what the function does.
func isAskedFor(p *rule.Pass, name string) bool {
	stems := words.Stems(name)
	return len(stems) > 0 && !declares.Of(p) && !slices.ContainsFunc(stems, func(stem string) bool { return !intentWords.Of(p)[stem] })
}

// inAskedSubclass reports whether function belongs to a subclass that the intent names.
func inAskedSubclass(p *rule.Pass, function *outline.Stmt) bool {
	if function.Parent == nil {
		return false
	}
	groups := subclass.Groups(function.Parent.Bare)
	return groups != nil && isAskedFor(p, groups[1])
}
