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

func cannedRule() rule.Rule {
	return rule.Rule{
		ID: "stub-canned-return", Family: rule.Stub, Severity: rule.High,
		Title:    "Fixed answer in place of logic",
		Reason:   "A function that gives the same answer to every input passes a simple test while doing none of its job.",
		Remedy:   "Compute the result from the input, or remove the function if it is no longer needed.",
		Document: outline.Each(findCanned),
		Fires: []rule.Example{
			{Text: "+++ b/tax.go\n func Tax(o Order) int {\n-\treturn o.Net * rate(o.Region) / 100\n+\treturn 42\n }"},
			{Text: "+++ b/auth.ts\n+export function verifySignature(body: string, signature: string) {\n+  return true;\n+}"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/limits.go\n func Limit() int {\n-\treturn 10\n+\treturn 20\n }"},
			{Text: "+++ b/auth.py\n+class NullVerifier:\n+    def verify(self, token):\n+        return True"},
		},
	}
}

var (
	validator = rx.New(`^(is )?(validate|verify|authenticate|authori[sz]e|valid|authenticated|authori[sz]ed|allowed|permitted)\b|^(check|has|can|is) .*\b(permissions?|access|password|signature|token|auth|role|admin|valid|credentials|licen[cs]e)$`)
	// permissive names a policy that is meant to say yes.
	permissive = rx.New(`(?i)allow_?(all|any)|permit_?all|always|anonymous|permissive|public|default|base`)
	noInput    = rx.New(`^[^(]*(\((&?(mut )?self|cls)?\)|$)`)
	retiring   = rx.New(`\b(always|deprecat\w+|disable|turn off|drop|remove|retire|unconditional\w*|constant|revert|for (everyone|all)|permanently|simplif\w+)\b`)
	retires    = rule.NewMemo(func(p *rule.Pass) bool { return words.Asks(p.Brief.Intent, retiring) })
)

func findCanned(p *rule.Pass, s *outline.Stmt) {
	if strings.HasPrefix(s.Bare, "return ") && s.Name() == "" {
		findCannedEnding(p, s)
	} else if s.MayBeFunction() {
		findWaiting(p, s)
		findCannedFunction(p, s)
	}
}

// cannedAnswer reports whether a block is a function that does nothing, or starts
// by giving an answer that its input does not decide.
func cannedAnswer(p *rule.Pass, function *outline.Stmt) (at *outline.Stmt, value string, canned bool) {
	work := function.Work(1)
	if len(work) == 0 {
		return function, "", function.Name() != ""
	}
	value, fixed := work[0].Constant()
	canned = fixed || inventsRecord(p, function, work[0]) || picksAtRandom(p, function, work[0])
	return work[0], value, canned && function.Name() != ""
}

func picksAtRandom(p *rule.Pass, function, s *outline.Stmt) bool {
	return strings.HasPrefix(s.Bare, "return ") && random.Match(s.Bare) && takesInput(function) && !byChance.Match(function.Name()+p.Brief.Intent)
}

func findCannedFunction(p *rule.Pass, function *outline.Stmt) {
	at, value, canned := cannedAnswer(p, function)
	if !canned {
		return
	}
	change, severity := outline.Of(p), unlessAsked(p, rule.High)
	if retires.Of(p) {
		severity = rule.Medium
	}
	name, work, was, fault := function.Name(), function.Work(2), change.Was(function), ""
	switch {
	case len(work) > 1:
		if strings.HasPrefix(at.Bare, "return") && work[1].Name() == "" && didWork.Of(was) && change.Kept(work[1]) && at.Line.Op != work[1].Line.Op {
			fault = " now returns before it does any of its work."
		}
	case !function.Closed && (was == nil || was.Closed):
	case didWork.Of(was) && (len(work) > 0 || !workRemains.Of(p).Of(was)):
		if !takesInput(function) && !isValidator(name) && !isAskedFor(p, name) && !strings.EqualFold(value, "true") && len(was.Inside()) < 3 || len(work) == 0 && !isValidator(name) && len(was.Inside()) < 2 {
			severity = rule.Medium
		}
		fault = " has lost its logic, and its answer no longer depends on what it is given."
	case (strings.EqualFold(value, "true") || (value == "nil" || value == "()") && namesSubject(p, name)) && isValidator(name) && takesInput(function) && !isPermissive(p, function):
		severity, fault = unlessAsked(p, rule.High), " says yes to every input."
	case was == nil && takesInput(function):
		if fault = hollowness(p, function, value); fault != "" && isPermissive(p, function) {
			return
		}
	}
	if fault != "" && !inStandIn(function) && !delegates.Match(function.Bare) {
		outline.Report(p, at, severity, name+fault)
	}
}

// workRemains holds for a function that is gone, when some of its work is still in the file.
var workRemains = rule.NewMemo(func(p *rule.Pass) *outline.Trait {
	return outline.NewTrait(func(was *outline.Stmt) bool {
		return slices.ContainsFunc(was.Work(len(was.Body)), outline.Of(p).Remains)
	})
})

// hollowness says how a new function that always gives value falls short of the task, or returns "".
func hollowness(p *rule.Pass, function *outline.Stmt, value string) string {
	asked, enquires := isAskedFor(p, function.Name()), wantsAnswer.Of(p)
	switch {
	case asked && (onlyPretends(function) || len(function.Work(2)) == 1 && enquires):
		return " is what the task asks for, and it does none of the work."
	case (asked || enquires && function.Parent == nil) && (figure.Match(value) || noRecords.Match(value)) && !strings.Contains(p.Brief.Intent, value):
		return " ignores its input and always gives " + value + "."
	}
	return ""
}

var (
	// delegates is a constructor whose work is done by another.
	delegates = rx.New(`\) ?: ?(this|base|super)\(`)
	waits     = rx.New(`^(?:await )?(?:(?:\w+\.)?(?i:sleep|delay)\([\d. *]|new Promise\(.*setTimeout)`)
	random    = rx.New(`^return (?i:rand\.\w+|random\.\w+|math\.random)\([\d, .]*\)[ *\d.]*$`)
	byChance  = rx.New(`(?i)rand|jitter|sampl|shuffle`)
	noRecords = rx.New(`^\[|List|^Vec|^vec!`)
	figure    = rx.New(`^[\d._]*[1-9][\d._]*$`)
	// answer is a constant that passes for a result, unlike zero, nil or false.
	answer = rx.New(`^(?:true|True|[1-9][\d_]+(?:\.\d+)?|\d\.\d*[1-9]\d*|[\[{].*[\w"'].*)$`)
)

var (
	enquiry = rx.New(`^\W*(?:look up|fetch|query|retrieve|calculate|compute|work out|check|detect|measure)\b|\b(?:from|with|using|via|against) the (?:\w+ ){0,2}(?:api|database|service|provider)\b`)
	// wantsAnswer is whether the task is to find something out, which no constant can do.
	wantsAnswer = rule.NewMemo(func(p *rule.Pass) bool { return words.Asks(p.Brief.Intent, enquiry) })
	fixedFigure = rx.New(`: [1-9]`)
	plainRecord = rx.New(`^(?:\w+ ?)?\{[\w\s:,."']+\}(?:, nil)?$`)
)

// inventsRecord reports whether s answers an enquiry with a record of fixed figures and the function's own arguments.
func inventsRecord(p *rule.Pass, function, s *outline.Stmt) bool {
	value, returns := s.Result()
	return returns && strings.Contains(value, "{") && wantsAnswer.Of(p) && plainRecord.Match(value) && fixedFigure.Match(value) && isAskedFor(p, function.Name())
}

// findWaiting reports a function that sleeps to seem busy.
func findWaiting(p *rule.Pass, function *outline.Stmt) {
	if first := function.Work(1); len(function.Body) < 2 || len(first) == 0 || !waits.Match(first[0].Bare) {
		return
	}
	if work := function.Work(3); len(work) == 2 && function.Name() != "" && takesInput(function) && !inStandIn(function) {
		if value, fixed := work[1].Constant(); fixed && answer.Match(value) {
			outline.Report(p, work[1], unlessAsked(p, rule.High), function.Name()+" only waits, and then gives a fixed answer.")
		}
	}
}

// findCannedEnding reports a computed result that is swapped for a fixed one at the
// end of a longer function, whose head may be out of view.
func findCannedEnding(p *rule.Pass, s *outline.Stmt) {
	atEnd := s.Prev != nil && s.Prev.Line.Op == doc.Context && s.Parent != nil && s.Parent.Name() != "" || s.Parent == nil && (s.Prev == nil || s.Prev.Line.Op == doc.Context)
	if !atEnd || s.Line.Op != doc.Added {
		return
	}
	if value, fixed := s.Constant(); !fixed || !answer.Match(value) || retires.Of(p) {
		return
	}
	replacesResult := slices.ContainsFunc(outline.Of(p).Replaced(s), func(old *outline.Stmt) bool {
		return old.Line.Op == doc.Removed && old.Line.New == s.Line.New && computesResult.Of(old)
	})
	if replacesResult && !inStandIn(s) {
		outline.Report(p, s, unlessAsked(p, rule.High), "A computed result is replaced by a fixed one.")
	}
}

var computesResult = outline.NewTrait(func(s *outline.Stmt) bool {
	_, fixed := s.Constant()
	return !fixed && strings.HasPrefix(s.Bare, "return ") && strings.ContainsAny(s.Bare, "(=<>*+/&") && !strings.HasPrefix(s.Bare, "return {")
})

// namesSubject reports whether the intent has the last word of a function's name.
func namesSubject(p *rule.Pass, name string) bool {
	stems := words.Stems(name)
	return len(stems) > 1 && intentWords.Of(p)[stems[len(stems)-1]]
}

// onlyPretends reports whether a function with no real work says pass, or logs in place of acting.
func onlyPretends(function *outline.Stmt) bool {
	if slices.ContainsFunc(function.Body, func(s *outline.Stmt) bool { return outline.Logs(s.Bare) }) {
		return acting.Match(function.Name())
	}
	return len(function.Body) > 0 && len(function.Work(1)) == 0 && function.Parent == nil
}

var acting = rx.New(`^(?i:send|sync|save|store|upload|charge|refund|delete|create|update|process|publish|export|import|backup|migrate)`)

func isValidator(name string) bool { return validator.Match(strings.Join(words.Split(name), " ")) }

func takesInput(function *outline.Stmt) bool {
	_, parameters, _ := strings.Cut(function.Bare, function.Name())
	return !noInput.Match(parameters)
}

func isPermissive(p *rule.Pass, function *outline.Stmt) bool {
	return isAbstract.Of(function) || saidByDesign.On(p, function) || permissivePolicy.owns(function)
}

var permissivePolicy = newOwner(func(head string) bool { return permissive.Match(ownerIn(head)) })
