package swallow

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	success = rx.New(`\b(success|ok|succeeded|valid|verified|passed|allowed|authorized|healthy)["']? ?(:|=>?) ?true|\b(status|result|state)["']? ?(:|=>?) ?[:"']*(ok|success|succeeded|paid|approved|completed?|healthy|passed|sent)\b|` +
		`\b(status|sendstatus|writeheader)\((20[014]|http\.statusok)\)|^(return )?(responseentity|\w*(results?|status|outcome))(\.|::)(ok|success)\b|^head :ok|^return ["'](ok|success)["']$`)
	exitsClean = rx.New(`^(sys\.|os\.|process\.|system\.|environment\.)?exit[( ]0\)?$`)
	invented   = rx.New(`(\b|_)(mock|fake|dummy|sample|demo|placeholder)(_?[a-z]+)|\brandom\.|math\.random|\brand\.`)
	// expected errors mean that the work is already done, or was called off.
	expected = rx.New(`(?i)exist|notfound|not_found|nosuch|duplicate|already|conflict|unique|integrity|eof|cancel|interrupt|brokenpipe|import|stopiteration`)
	question = rx.New(`^_?(is|has|should|needs|must|was)[A-Z_]|\?$`)
	approval = rx.New(`(?i)[^n]valid|^valid|auth|allow|permi|verif|health|access|admin|safe`)
	// returnsError matches a signature whose last result is an error.
	returnsError = rx.New(`\berror\)?( \{)?$`)
)

func findFalseSuccess(p *rule.Pass, h handler) {
	if !h.claimsSuccess() || raised.Of(outline.Of(p).Was(h.Stmt)) {
		return
	}
	last := h.Body[len(h.Body)-1]
	if h.invents() {
		report(p, last, true, "When "+h.subject()+" fails, made-up data is used in place of its result.")
		return
	}
	// Returning no error is how Go and Rust skip something on purpose, so a reason or a log line counts there.
	deliberate := h.tested && (h.isExplained(p) || h.isIncidental() || !h.writes() && (h.logs() || len(h.Work(2)) > 1))
	report(p, last, !deliberate, "When "+h.subject()+" fails, the caller is told that it succeeded.")
}

func (h handler) invents() bool {
	return slices.ContainsFunc(h.Work(maxClaim), func(s *outline.Stmt) bool {
		_, result := s.Result()
		return (result || keepsValue.Match(s.Bare) || strings.HasPrefix(s.Bare, "set")) && invented.Match(strings.ToLower(s.Bare)) && !retrying.Match(strings.ToLower(s.Bare))
	})
}

var retrying = rx.New(`delay|jitter|backoff|sleep|wait`)

// maxClaim is the most work in a handler that only claims success.
const maxClaim = 3

// claimsSuccess reports whether the handler ends as though nothing had failed.
func (h handler) claimsSuccess() bool {
	work := h.Work(maxClaim + 1)
	if len(work) == 0 || len(work) > maxClaim || raises(h.Stmt) || !h.broad && expected.Match(h.Bare) {
		return false
	}
	last := work[len(work)-1]
	code := strings.ToLower(last.Code)
	value, fixed := last.Constant()
	switch {
	case h.invents():
		return true
	case last.Opens || failure.Match(code):
		return false
	case success.Match(code) || h.broad && exitsClean.Match(code) || h.File.Lang == doc.CSharp && strings.HasPrefix(code, "return ok("):
		return true
	case len(work) > 1:
		return false
	case fixed && strings.EqualFold(value, "true"):
		function := h.Function()
		if function != nil && approval.Match(function.Name()) {
			return true
		}
		return h.broad && !h.tested && (function == nil || !question.Match(function.Name()))
	case h.File.Lang == doc.Go:
		return fixed && strings.HasSuffix(code, "nil") && h.inFallibleFunction()
	}
	return h.File.Lang == doc.Rust && fixed && strings.Contains(code, "ok(") && value != "None"
}

func (h handler) inFallibleFunction() bool {
	if b := h.Enclosing(func(b *outline.Stmt) bool { return strings.Contains(b.Bare, "func") }); b != nil {
		return b.Name() != "" && returnsError.Match(b.Bare)
	}
	return returnsError.Match(h.Section())
}
