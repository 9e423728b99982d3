package swallow

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A handler is a block that runs when something has failed.
type handler struct {
	*outline.Stmt
	// broad is true when it takes every kind of error.
	broad bool
	// tested is true when the error is a value that the code checks, as in Go and Rust.
	tested bool
}

var (
	catches    = rx.New(`^(?:except|catch|rescue|rescue_from)\b|\.(?:catch|onFailure|exceptionally|getOrElse)\b(?:\((?:async )?(?:function ?)?\(?[\w: ]*\)? ?(?:=>|->)?)?$`)
	catchesAll = rx.New(`^(?:except|catch|rescue)(?: => \w+| ?\((?:[a-z_]\w*(?:: (?:any|unknown))?|\.\.\.)\))?$|\b(?:Base|Runtime)?Exception\b|\b(?:Throwable|StandardError)\b`)
	lastResort = rx.New(`^process\.on\(["'](?:uncaughtException|unhandledRejection)`)
	testsError = rx.New(`^(?:else )?if (?:.*; )?\w*[eE]rr != nil$|^(?:if let )?Err\(\w+\) =|^if .*\.is_err\(\)$|^if \((?:err|error)\)$`)
)

func asHandler(s *outline.Stmt) (handler, bool) {
	switch {
	case !s.Opens:
		return handler{}, false
	case testsError.Match(s.Bare):
		return handler{s, true, true}, true
	case strings.HasPrefix(s.Code, "process.on(") && lastResort.Match(s.Code):
		return handler{s, true, false}, true
	case catches.Match(s.Bare):
		named := strings.HasPrefix(s.Bare, "except") || strings.HasPrefix(s.Bare, "catch") || strings.HasPrefix(s.Bare, "rescue")
		return handler{s, !named || catchesAll.Match(s.Bare) && !strings.Contains(s.Bare, " when "), false}, true
	}
	return handler{}, false
}

func isHandler(s *outline.Stmt) bool {
	_, ok := asHandler(s)
	return ok
}

var handling = outline.NewScreen(testsError, lastResort, catches)

// handlers holds the new blocks that are handlers.
var handlers = rule.NewMemo(func(p *rule.Pass) (found []handler) {
	for _, s := range handling.Picks(p) {
		if h, ok := asHandler(s); ok {
			found = append(found, h)
		}
	}
	return found
})

// eachHandler returns a check that calls visit for every new handler.
func eachHandler(visit func(*rule.Pass, handler)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		for _, h := range handlers.Of(p) {
			visit(p, h)
		}
	}
}

// guarded returns the statements whose failure the handler takes.
func (h handler) guarded() []*outline.Stmt {
	if lastResort.Match(h.Code) {
		return nil
	}
	if h.tested || strings.Contains(h.Bare, ".catch") {
		if h.Prev != nil && (h.tested && !callee.Match(h.Bare) || strings.HasPrefix(h.Bare, ")")) {
			return []*outline.Stmt{h.Prev}
		}
		return []*outline.Stmt{h.Stmt}
	}
	try := h.Prev
	for n := 0; try != nil && catches.Match(try.Bare) && n < 20; n++ {
		try = try.Prev
	}
	if try == nil {
		return nil
	}
	return try.Inside()
}

// subject names the guarded work for a message.
func (h handler) subject() string {
	for _, s := range h.guarded() {
		if callee.Match(s.Bare) && !outline.Logs(s.Bare) {
			return nameOf(s)
		}
	}
	return "this code"
}

// isIncidental reports whether all the guarded work is clean-up or the like.
func (h handler) isIncidental() bool {
	if function := h.Function(); function != nil && isIncidental(function.Name()) {
		return true
	}
	if unwinding.Around(h.Stmt) {
		return true
	}
	work := slices.DeleteFunc(slices.Clone(h.guarded()), func(s *outline.Stmt) bool { return s.Opens && s != h.Stmt })
	return len(work) > 0 && !slices.ContainsFunc(work, func(s *outline.Stmt) bool { return !isIncidental(s.Bare) })
}

var unwinding = outline.Matching(`^(finally|ensure|defer|except|catch|rescue)\b`)

// isExplained reports whether a comment in the handler or above its try gives a reason.
func (h handler) isExplained(p *rule.Pass) bool {
	return explained.On(p, h.Stmt) || h.Prev != nil && saidTolerable.On(p, h.Prev)
}

// An outcome is what a handler does about the failure.
type outcome int

const (
	handled outcome = iota
	nothing
	// fallback gives a fixed value, such as nil or an empty list.
	fallback
)

var (
	skips       = rx.New(`^(continue|next|break|return)$`)
	assignsZero = rx.New(`^[\w.@]+ = (\[\]|\{\}|0|0\.0|""|''|None|null|nil)$`)
)

func (h handler) outcome() outcome {
	work := h.Work(2)
	switch {
	case len(work) > 1 || !h.Closed && len(h.Body) == 0:
		return handled
	case len(work) == 0 || skips.Match(work[0].Bare) || work[0].Bare == "()":
		return nothing
	}
	if _, fixed := work[0].Constant(); fixed && !failure.Match(strings.ToLower(work[0].Code)) || assignsZero.Match(work[0].Code) {
		return fallback
	}
	return handled
}

var failure = rx.New(`false|error|fail|invalid|unknown|unavailable|\b[45]\d\d\b|-1\b|^return [12]$`)

func (h handler) logs() bool {
	return slices.ContainsFunc(h.Body, func(s *outline.Stmt) bool { return outline.Logs(s.Bare) })
}

// wrapsOldCode reports whether the change puts the handler round code that ran without one.
func (h handler) wrapsOldCode(change *outline.Change) bool {
	if h.tested || h.Line.Op != doc.Added {
		return false
	}
	if slices.ContainsFunc(change.Replaced(h.Stmt), func(s *outline.Stmt) bool { return catches.Match(s.Bare) }) {
		return false
	}
	return slices.ContainsFunc(h.guarded(), change.Kept)
}

// errorReply is how a request handler passes an error on.
var errorReply = rx.New(`^(?:return )?(?:http\.Error\(|next\(e\w*\)|\w+\.(?:(?:send)?[sS]tatus|WriteHeader|JSON|AbortWith\w+)\((?:5\d\d|http\.StatusInternal))`)

// raised is raises for the earlier form of a block, which may be nil or be shared by many.
var raised = outline.NewTrait(raises)

func raises(block *outline.Stmt) bool {
	return slices.ContainsFunc(block.Inside(), func(s *outline.Stmt) bool { return s.Raises() || errorReply.Match(s.Bare) })
}
