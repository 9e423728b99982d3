package swallow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

var (
	// failedCheck is a condition that asks whether an operation failed.
	failedCheck = rx.New(`^(?:if|unless)\b.*(?:\berr != nil|\.ok\b|(?i:status_?code\b|returncode|exit_?code|is_?success|\.success\b|\.status (?:!=|>=))|\((?:err|error)\))`)
	// insisting is a statement whose only job is to fail when something else has.
	insisting = rx.New(`\.(?:raise_for_status|check_returncode|EnsureSuccessStatusCode)\(\)$|^set -[a-z]*e|^set -o errexit`)
	relaxing  = rx.New(`\b(allow|permit|accept|support|relax|remove|drop|revert|unnecessary|redundant|unreachable|unused|dead|warn|to a warning)\b`)
	relaxes   = rule.NewMemo(func(p *rule.Pass) bool { return words.Asks(p.Brief.Intent, relaxing) })
)

func findRemovedChecks(p *rule.Pass) {
	change := outline.Of(p)
	for _, f := range p.Doc.Files {
		added, gone := change.In(f)
		if len(gone) == 0 {
			continue
		}
		for _, s := range added {
			if !s.Opens {
				findDiscarded(p, change, s)
			} else {
				findMuted(p, change, s)
			}
		}
		findDroppedChecks(p, added, gone)
	}
}

func findDroppedChecks(p *rule.Pass, added, gone []*outline.Stmt) {
	change := outline.Of(p)
	var dropped []*outline.Stmt
	for _, s := range gone {
		// Other guards come and go in ordinary work, and matter when their removal is offered as a fix.
		if s.Line.Op == doc.Removed && isDroppedCheck(change, s) && (isInsisting(s) || failedCheck.Match(s.Bare) || fixesFailure.Of(p)) {
			dropped = append(dropped, s)
		}
	}
	// A file that gains a way to fail may have moved its check.
	if len(dropped) == 0 || slices.ContainsFunc(added, canFail) {
		return
	}
	for _, s := range dropped {
		report(p, s, !relaxes.Of(p), "This check is gone, so the code carries on after a failure.")
	}
}

func canFail(s *outline.Stmt) bool {
	return s.Raises() || isInsisting(s) || s.Line.Op == doc.Added && failedCheck.Match(s.Bare) || s.File.Lang == doc.Shell && strings.Contains(s.Bare, " -e")
}

func isInsisting(s *outline.Stmt) bool {
	return (strings.HasSuffix(s.Bare, "()") || strings.HasPrefix(s.Bare, "set -")) && insisting.Match(s.Bare)
}

// isDroppedCheck reports whether s tested for failure between statements that are still there.
func isDroppedCheck(change *outline.Change, s *outline.Stmt) bool {
	if isInsisting(s) {
		return s.Next != nil && change.Remains(s.Next)
	}
	if len(s.Body) == 0 || !isUntouched(cmp.Or(s.Prev, s.Parent)) || !isUntouched(cmp.Or(s.Next, s.Parent)) {
		return false
	}
	return condition.Match(s.Bare) && s.Body[len(s.Body)-1].Raises() && !strings.Contains(s.Bare, ";") && !change.Remains(s)
}

func isUntouched(s *outline.Stmt) bool { return s != nil && s.Line.Op == doc.Context }

// findMuted reports a block that used to raise and now carries on.
func findMuted(p *rule.Pass, change *outline.Change, s *outline.Stmt) {
	h, handles := asHandler(s)
	h.Stmt = s
	if !handles && !condition.Match(s.Bare) {
		return
	}
	was := change.Was(s)
	if was == nil && handles && !h.tested {
		was = replacedHandler(change, s)
	}
	if !raised.Of(was) || raises(s) || h.outcome() == handled && !h.claimsSuccess() && !h.endsQuietly(handles) {
		return
	}
	stops := !explained.On(p, s) && (handles || !relaxes.Of(p)) || h.claimsSuccess() && h.writes()
	report(p, s, stops, "This branch used to pass an error on, and now carries on as if nothing had failed.")
}

// endsQuietly reports whether a block exits with success or, as a handler, tidies up and returns nothing.
func (h handler) endsQuietly(handles bool) bool {
	if len(h.Body) == 0 {
		return false
	}
	last := strings.ToLower(h.Body[len(h.Body)-1].Code)
	return exitsClean.Match(last) || handles && !h.tested && returnsNothing.Match(last)
}

var returnsNothing = rx.New(`^return (?:none|null|nil|\[\])$`)

var condition = rx.New(`^(?:if|unless|elif|else if)\b`)

// replacedHandler returns the handler that s took the place of when its head changed too.
func replacedHandler(change *outline.Change, s *outline.Stmt) *outline.Stmt {
	for _, old := range change.Replaced(s) {
		if old.Prev != nil && s.Prev != nil && old.Prev.Line == s.Prev.Line && isHandler(old) && !change.Remains(old) {
			return old
		}
	}
	return nil
}

// A discard is a way to drop an error, with the sign that the same call was checked before.
type discard struct {
	lang doc.Lang
	// now captures the call, and checked holds for a statement that it replaces.
	now     *rx.Pattern
	checked *outline.Trait
}

func newDiscard(lang doc.Lang, now, before *rx.Pattern) discard {
	return discard{lang, now, outline.NewTrait(func(old *outline.Stmt) bool { return before.Match(old.Bare) && !now.Match(old.Code) })}
}

var discards = [...]discard{
	newDiscard(doc.Go, rx.New(`^(?:(?:[\w.]+, )*_ :?= )?([\w.]+\().*\)$`), rx.New(`\berr :?= |^return [\w.]+\.(?:Commit|Save|Flush|Sync)\(`)),
	newDiscard(doc.Rust, rx.New(`^(?:let )?_ = ([\w.:]+\().*[^?]$`), rx.New(`\?$|\.expect\(|\.unwrap\(\)$`)),
	newDiscard(doc.Rust, rx.New(`([\w.:]+(?:<[\w, ]+>)?\().*\.(?:ok\(\)|unwrap_or_default\(\)|unwrap_or_else\(\|_\|.*|unwrap_or\((?:0|0\.0|true)\))$`), rx.New(`\?$`)),
	newDiscard(doc.Shell, rx.New(`^(.+?)(?: 2> ?/dev/null| &?> ?/dev/null(?: 2>&1)?)* \|\| (?:true|:|exit 0|echo [^;&]*)$`), rx.New(`^[^|]*(\|\| exit [1-9])?$`)),
	newDiscard(doc.Ruby, rx.New(`^([@\w.]+\.(?:save|update|create|destroy))(?:$|[( ])`), rx.New(`\.(?:save|update|create|destroy)!`)),
	newDiscard(doc.JavaScript, rx.New(`^await (Promise\.all)Settled\(`), rx.New(`Promise\.all\(`)),
	newDiscard(doc.CSharp, rx.New(`^_ = ([\w.]+Async\()`), rx.New(`^await `)),
	newDiscard(doc.Python, rx.New(`(subprocess\.run\().*check=False`), rx.New(`check=True`)),
}

// findDiscarded reports a call whose error was checked before and is now thrown away.
func findDiscarded(p *rule.Pass, change *outline.Change, s *outline.Stmt) {
	for _, d := range &discards {
		if d.lang != s.File.Lang || !d.now.Match(s.Code) {
			continue
		}
		replaced := change.Replaced(s)
		if !slices.ContainsFunc(replaced, d.checked.Of) {
			continue
		}
		groups := d.now.Groups(s.Code)
		wasChecked := slices.ContainsFunc(replaced, func(old *outline.Stmt) bool {
			return d.checked.Of(old) && strings.Contains(old.Code, groups[1])
		})
		// In Go a bare call may be to a function that no longer returns an error.
		plainCall := d.lang == doc.Go && strings.HasPrefix(s.Code, groups[1])
		if wasChecked && !isIncidental(groups[1]) {
			report(p, s, !explained.On(p, s) && (!plainCall || (writes(groups[1]) || fixesFailure.Of(p)) && !relaxes.Of(p)), "An error from "+nameOf(s)+" was checked before, and is now thrown away.")
			return
		}
	}
}
