package swallow

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

var (
	// silencer drops every error within one statement.
	silencer = rx.New(`\.catch\((?:(?:\(\w*\)|\w+) => (?:null|undefined|void 0|\[\]|\(\{ ?\}\))|(?:_\.)?noop)\)$|\S rescue (?:nil|\[\]|\{\}|true)$|^with (?:contextlib\.)?suppress\((?:Base)?Exception\)|^(?:suppress\(|discard_on )(?:Exception|StandardError)\b|` +
		`\.getOrDefault\(true\)$|catchError\(\(?\w*\)? => (?:of\((?:null|\[\])\)|EMPTY)\)|onErrorResume\(\w+ -> Mono\.empty|^(?:_ = )?recover\(\)$|^(?:kotlin\.)?runCatching$|(?i:\bwhen others then null\b)`)
	othersBranch = rx.New(`(?i)\bwhen others then$|^begin catch$`)
	emptyBranch  = rx.New(`(?i)^(null;|end catch)`)
	// writing is work that changes something, so that a silent failure loses data or money.
	writing = rx.New(`\b(save|write|insert|update|upsert|commit|persist|record|charge|refund|transfer|pay|payment|capture|debit|credit|migrate|publish|upload|verify|validate|authorize|authenticate|exec|execute|create|post|put|send|sync|process|apply)\b`)
)

var silencers = outline.NewScreen(silencer, othersBranch, unchecked)

func findDropped(p *rule.Pass) {
	eachHandler(findIgnored)(p)
	outline.Each(findFinalReturn)(p)
	silencers.Each(findSilencer)(p)
}

func findIgnored(p *rule.Pass, h handler) {
	s, change, result := h.Stmt, outline.Of(p), h.outcome()
	if result == handled || h.tested && len(s.Body) > 0 || !h.broad && !h.hidesLoss(p) || h.claimsSuccess() || raised.Of(change.Was(s)) {
		return
	}
	wraps := h.wrapsOldCode(change)
	stops := !h.isExplained(p) && !h.isIncidental()
	switch {
	case h.tested:
		report(p, s, stops && h.writes(), "An error from "+h.subject()+" is tested for, and then nothing is done about it.")
	case result == nothing && !h.logs():
		report(p, s, stops && (wraps || h.writes() || !h.probes()), "Every error from "+h.subject()+" is caught and dropped.")
	case result == fallback && (wraps || !h.logs()):
		report(p, s, stops && wraps, "Every error from "+h.subject()+" is turned into a fixed value, so callers cannot tell that it failed.")
	case wraps:
		report(p, s, stops && (h.writes() || fixesFailure.Of(p) && !h.runsAgain()), "Every error from "+h.subject()+" is now only logged, and the code carries on.")
	}
}

// operational errors say that storage, the network or another service has failed.
var operational = rx.New(`\b(?:IO|SQL|Sql|Db|Database|DataAccess|Operational|Request|HTTP|Http|Connection|Api|API|Stripe|Payment|Validation)\w*(?:Exception|Error)|RecordInvalid|RecordNotSaved`)

// hidesLoss reports whether a handler of particular errors drops those that mean a write was lost.
func (h handler) hidesLoss(p *rule.Pass) bool {
	return h.outcome() == nothing && !expected.Match(h.Bare) && h.writes() && !h.isExplained(p) && !h.isIncidental() &&
		(operational.Match(h.Bare) && !h.logs() || fixesFailure.Of(p) && h.wrapsOldCode(outline.Of(p)))
}

var repeating = outline.Matching(`\bsetInterval\(|\bschedule\w*\(|^(?:while \(?[tT]rue\)?|for|loop(?: do)?)$`)

// runsAgain reports whether the handler keeps a timer or an endless loop alive.
func (h handler) runsAgain() bool { return repeating.Around(h.Stmt) }

func (h handler) writes() bool {
	return slices.ContainsFunc(h.guarded(), func(s *outline.Stmt) bool { return writes(s.Bare) })
}

// writes reports whether code calls something that changes state.
func writes(code string) bool {
	return slices.ContainsFunc(called.AllGroups(code), func(groups []string) bool {
		return writing.Match(strings.Join(words.Split(groups[1]+groups[2]), " "))
	})
}

// called captures a function's own name. Ruby's calls need no brackets.
var called = rx.New(`(\w+)[(!]|\.(\w+)(?: |$)`)

// probes reports whether the guarded code tries one way to get a value, with another to follow.
func (h handler) probes() bool {
	guarded := h.guarded()
	if len(guarded) == 0 || len(guarded) > 3 {
		return false
	}
	last := guarded[len(guarded)-1].Bare
	return strings.HasPrefix(last, "return") || h.Next != nil && (keepsValue.Match(last) || h.Next.Bare == "else")
}

var keepsValue = rx.New(`^return\b|^[^(]* = `)

// unchecked is a write to a store whose error is assigned to nothing.
var unchecked = rx.New(`^(?:let )?_(?:, _)? = [\w.]+\.(?i:exec\w*|commit|save\w*|insert_?(?:one|many)|charge|refund|transfer)\(`)

func findFinalReturn(p *rule.Pass, s *outline.Stmt) {
	if s.Parent != nil && s.Parent.Bare == "finally" && strings.HasPrefix(s.Bare, "return") && !isHandler(s) {
		report(p, s, !explained.On(p, s), "A return in a finally block drops every error from the code above it.")
	}
}

func findSilencer(p *rule.Pass, s *outline.Stmt) {
	if isHandler(s) {
		return
	}
	if unchecked.Match(s.Bare) && len(outline.Of(p).Replaced(s)) == 0 {
		report(p, s, !explained.On(p, s) && !isIncidental(s.Code) && !strings.Contains(s.Bare, ".Execute"), "An error from "+nameOf(s)+" is thrown away.")
	}
	inSQL := s.File.Lang == doc.SQL && othersBranch.Match(s.Bare) && s.Next != nil && emptyBranch.Match(s.Next.Bare)
	if !inSQL && !silencer.Match(s.Bare) || strings.HasSuffix(s.Bare, "runCatching") && s.Next != nil && strings.HasPrefix(s.Next.Bare, ".") {
		return
	}
	work := s
	if len(s.Body) > 0 {
		work = s.Body[0]
	} else if strings.HasPrefix(s.Bare, ")") && s.Prev != nil {
		work = s.Prev
	}
	stops := !explained.On(p, s) && !isIncidental(work.Bare) && (writes(work.Bare) || !optional.Match(work.Bare))
	if strings.HasSuffix(s.Bare, "recover()") {
		report(p, s, !explained.On(p, s), "Every panic is caught and dropped.")
		return
	}
	report(p, s, stops, "Every error from "+nameOf(work)+" is caught and dropped.")
}

// optional is a value that may be missing, or work that nobody waits for.
var optional = rx.New(`^return\b|^[^(]* = |^void |\.finally\(|^\w+\.catch\(`)
