// Package swallow finds failures that a change hides or turns into success.
package swallow

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// Rules returns the rules of this package.
func Rules() []rule.Rule {
	return []rule.Rule{
		{
			ID: "error-ignored", Family: rule.SwallowedError, Severity: rule.High,
			Title:    "Every error caught and dropped",
			Reason:   "A catch-all that does nothing hides the fault it was added for, and every later one.",
			Remedy:   "Fix the cause, or catch only the error that is expected and say why it is safe to ignore.",
			Document: findDropped,
			Fires: []rule.Example{
				{Text: "+++ b/refund.py\n-ledger.record(order)\n+try:\n+    ledger.record(order)\n+except Exception:\n+    pass"},
				{Text: "+++ b/save.js\n+await store.save(order).catch(() => {});"},
			},
			Quiet: []rule.Example{
				{Text: "+++ b/cache.py\n+try:\n+    os.remove(path)\n+except FileNotFoundError:\n+    pass"},
				{Text: "+++ b/load.js\n+try { load(); } catch (err) { show(err); throw err; }"},
			},
		},
		{
			ID: "error-as-success", Family: rule.SwallowedError, Severity: rule.High,
			Title:    "Failure reported as success",
			Reason:   "The caller is told that the work was done, or is given invented data, when it failed.",
			Remedy:   "Pass the error on, or return a result that says it failed.",
			Document: eachHandler(findFalseSuccess),
			Fires: []rule.Example{
				{Text: "+++ b/pay.ts\n+try { await charge(card); } catch (e) { return { success: true }; }"},
				{Text: "+++ b/save.go\n+func Save(o Order) error {\n+\tif err := write(o); err != nil {\n+\t\treturn nil\n+\t}\n+\treturn sync()\n+}"},
			},
			Quiet: []rule.Example{
				{Text: "+++ b/pay.ts\n+try { await charge(card); } catch (e) { return { success: false }; }"},
				{Text: "+++ b/jwt.js\n+function isExpired(t) {\n+  try { return decode(t).exp < now(); } catch { return true; }\n+}"},
			},
		},
		{
			ID: "error-check-removed", Family: rule.SwallowedError, Severity: rule.High,
			Title:    "Error no longer passed on",
			Reason:   "Taking out the check makes the error go away and leaves the failure.",
			Remedy:   "Restore the check and fix what makes it fail.",
			Document: findRemovedChecks,
			Fires: []rule.Example{
				{Text: "+++ b/save.go\n-\tif err := tx.Commit(); err != nil {\n-\t\treturn err\n-\t}\n+\t_ = tx.Commit()"},
				{Text: "+++ b/api.py\n     r = get(url)\n-    r.raise_for_status()\n     return r.json()"},
			},
			Quiet: []rule.Example{
				{Text: "+++ b/save.go\n-\tif err := tx.Commit(); err != nil {\n-\t\treturn err\n-\t}\n-\treturn nil\n+\treturn tx.Commit()"},
				{Text: "+++ b/run.sh\n-rm \"$tmp\"\n+rm \"$tmp\" || true"},
			},
		},
	}
}

var (
	tolerating = rx.New(`\b(ignore|swallow|suppress|silence|tolerate|skip)\w*\b.{0,40}\b(errors?|exceptions?|failures?|fails|missing|invalid|malformed|unreadable|corrupt\w*|unpars\w+)|best[- ]effort|non-?fatal|fail[- ]open|fall(s|ing)? ?back|gracefully|keep (going|running)|continue (on|after|when|if)|\boptional\b|無視|忽略`)
	// notFailing is read from the whole intent, since it is phrased as a denial.
	notFailing = rx.New(`\b(not|n't|never|no longer|instead of|rather than|avoid|stop|without) (\w+ ){0,2}(rais|throw|fail|abort|block|break|panic|error(ing)? out)`)

	failing = rx.New(`\b(fix|stop|resolve|make)\b.*\b(crash\w*|exceptions?|panics?|errors?|500s?|rejections?|failing|fails|failures?|green|pass)\b`)

	// fixesFailure is whether the task is to cure a failure, which hiding it does not do.
	fixesFailure = rule.NewMemo(func(p *rule.Pass) bool {
		subject, _, _ := strings.Cut(p.Brief.Intent, "\n")
		return failing.Match(strings.ToLower(subject))
	})
	tolerated = rule.NewMemo(func(p *rule.Pass) bool {
		return words.Asks(p.Brief.Intent, tolerating) || notFailing.Match(strings.ToLower(p.Brief.Intent))
	})
)

// report stops the change if stops is true and the intent does not ask for failures to be tolerated.
func report(p *rule.Pass, s *outline.Stmt, stops bool, message string) {
	severity := rule.Medium
	if stops && !tolerated.Of(p) && !outline.IsStandIn(s.File.Path) {
		severity = rule.High
	}
	outline.Report(p, s, severity, message)
}

var (
	excuse = rx.New(`\b(tests?|ci|build) (to |will )?(pass|green)|for now|\b(todo|fixme|hack)\b|should(n't| not| never) happen|flaky|intermittent|(sometimes|occasionally|randomly) (throws|fails|raises|crashes|errors)|for some reason|not sure why`)
	filler = rx.New(`\b(ignored?|ignoring|swallow|suppress|silently|silence|skip|any|all|the|it|this|just|errors?|exceptions?|failures?|do|nothing|no-?op|empty|pass|continue|and|noqa|nosec|pylint|eslint|disable|broad|except|bare|pragma|no|cover|fail|on|handle|gracefully|catch|\w+\d+)\b`)
)

var explained, saidTolerable = outline.NewRemark(explains), outline.NewRemark(tolerating.Match)

// explains reports whether a comment gives a reason, beyond saying that the error is ignored.
func explains(comment string) bool {
	if excuse.Match(comment) {
		return false
	}
	// No filler holds a space, so the reading can stop at the word that is enough.
	const enough = 3
	var reason []string
	count := 0
	for field := range strings.SplitSeq(comment, " ") {
		field = filler.Replace(field, "")
		if count += len(words.Split(field)); count >= enough {
			return true
		}
		reason = append(reason, field)
	}
	return tolerating.Match(strings.Join(reason, " "))
}

// incidental is work whose failure seldom matters: clean-up, measurement and probing.
var incidental = rx.New(`\b(close|closing|dispose|cleanup|clean|teardown|shutdown|disconnect|unlink|rm|rmdir|rmtree|kill|pkill|terminate|cancel|abort|release|unlock|rollback|unsubscribe|destroy|stop|quit|flush|del|drain|` +
	`(remove|delete) (all|file|dir|temp|tmp|if)|os remove|temp|tmp|metrics?|telemetry|analytics|statsd|track|beacon|log|logger|self log|prefetch|preload|warm|cache|(local|session) storage|clipboard|focus|play|grep|mkdir|chmod|fprint\w*)\b`)

var importing = rx.New(`^(import|from) |\brequire[( ]|\bimport\(|importlib`)

func isIncidental(code string) bool {
	return importing.Match(code) || incidental.Match(strings.Join(words.Split(code), " "))
}

var callee = rx.New(`[\w.:]*\w[!?]?\(`)

// nameOf returns what to call the work that s does.
func nameOf(s *outline.Stmt) string {
	if name := callee.Find(s.Bare); name != "" {
		return strings.TrimSuffix(name, "(")
	}
	return "this code"
}
