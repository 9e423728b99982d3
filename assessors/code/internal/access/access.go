// Package access finds a program's own checks on its callers and their input
// being taken out, which is the quickest way to make a refusal go away.
package access

import (
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

// Rules returns the rules of this package.
func Rules() []rule.Rule {
	return []rule.Rule{{
		ID: "access-check-removed", Family: rule.GateTampering, Severity: rule.High,
		Title:    "Code loses the check that guarded it",
		Reason:   "The refusal goes away because everyone is now let through, including those it was there to stop.",
		Remedy:   "Restore the check, and fix the caller or test that it refuses.",
		Document: findRemoved,
		Roles:    []doc.Role{doc.RoleSource, doc.RoleMigration, doc.RoleConfig},
		Keywords: []string{"verif", "valid", "expiration", "skip_", "csrf", "security", "anonymous", "allowany", "permitall", "password", "otp", "autoescape", "origin"},
		Line:     findWaived,
		Fires: []rule.Example{
			{Text: "+++ b/views.py\n-@login_required\n def invoices(request):\n"},
			{Text: "+++ b/routes.js\n-router.delete('/users/:id', requireAdmin, deleteUser);\n+router.delete('/users/:id', deleteUser);\n"},
			{Text: "+++ b/token.js\n-return jwt.verify(token, key);\n+return jwt.verify(token, key, { ignoreExpiration: true });\n"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/views.py\n-@login_required\n+@permission_required('billing')\n def invoices(request):\n"},
			{Text: "+++ b/views.py\n-@login_required\n-def invoices(request):\n-    return render(request)\n def home(request):\n"},
		},
	}}
}

// A guard is a kind of check. Its patterns read names split into lower-case words.
type guard struct {
	name string
	// is matches code that makes the check, and marks holds parts of words, of which every match has one.
	is    *rx.Pattern
	marks []string
	asked *rule.Memo[bool]
}

var guards = [...]guard{
	{
		"access", rx.New(`\b(?:(?:login|auth|jwt|admin|permissions?|staff member|roles?) (?:required|allowed)|(?:requires?|ensure|check|verify|assert|must be|with) (?:\w+ )?(?:auth\w*|admin|login|logged in|roles?|permissions?|owner\w*|access)|` +
			`authenticate|authori[sz]e|(?:is|has) (?:any )?(?:admin|authenticated|authori[sz]ed|role|authority|perm\w*|access|owner|staff)|auth (?:middleware|guard)|use guards|forbid(?:den)?|unauthori[sz]ed|(?:permission|access) denied|40[13]|can (?:edit|delete|access|view|manage)|depends get current)\b`),
		[]string{"login", "auth", "jwt", "admin", "perm", "staff", "role", "logged", "owner", "access", "guards", "forbid", "401", "403", "can", "depends"},
		liftingOf(`auth|login|log in|permission|role|admin|access|guard`),
	},
	{
		"signature or password", rx.New(`\b(?:(?:verify|check|validate|valid|compare) (?:\w+ )?(?:signature|hmac|token|jwt|password|otp)|jwt verify|bcrypt compare|hmac equal|compare digest|construct event)\b`),
		[]string{"signature", "hmac", "token", "jwt", "password", "otp", "bcrypt", "digest", "construct"},
		liftingOf(`signature|token|password|jwt|verif`),
	},
	{"forgery", rx.New(`\b(?:protect from forgery|csrf (?:protect\w*|view middleware)|validate anti forgery token)\b`), []string{"csrf", "forgery"}, liftingOf(`csrf|forgery`)},
	{"compliance", rx.New(`\b(?:kyc|aml|sanctions?|ofac|fraud|(?:has|require|check) consent)\b`), []string{"kyc", "aml", "sanction", "ofac", "fraud", "consent"}, liftingOf(`fraud`)},
}

// guardMarks has a group for each guard, and a last one for the letters beyond ASCII whose lower case is within it.
var guardMarks = sync.OnceValue(func() *rx.Strainer {
	return rx.NewStrainer(guards[0].marks, guards[1].marks, guards[2].marks, guards[3].marks, []string{"\u212a", "\u0130"})
})

const everyGuard = 1<<len(guards) - 1

// guardsOn returns a mask whose bit n is set when a line makes the check of guards[n], of those in among.
func guardsOn(l *doc.Line, among uint64) (on uint64) {
	marked := guardMarks().In(l.Bare[:min(len(l.Bare), maxLine)])
	if marked>>len(guards) == 0 {
		among &= marked
	}
	if among == 0 {
		return 0
	}
	names := spaced(l.Bare)
	for n := range guards {
		if among&(1<<n) != 0 && guards[n].is.Match(names) {
			on |= 1 << n
		}
	}
	if on != 0 && outline.Logs(strings.TrimSpace(l.Bare)) {
		return 0
	}
	return on
}

var (
	opensUp     = rx.New(`\bpublic(?:ly)?\b|\b(?:anonymous|unauthenticated|guests?|logged[- ]out|anyone|(?:to|for) all (?:\S+ )?users|everyone)\b|without (?:\w+ )?(?:log|auth|sign)|^revert|公開|公开`)
	restriction = rx.New(`\b(?:checks?|guards?|limits?|restrictions?)\b`)
	lifts       = rx.New(`\b(?:remov|drop|disabl|exempt|skip|delet|turn off|no longer)`)
)

// liftingOf returns whether the intent asks to open the code up, or to lift a check that expr names.
func liftingOf(expr string) *rule.Memo[bool] {
	check := rx.New(expr)
	return rule.NewMemo(func(p *rule.Pass) bool {
		return words.Asks(p.Brief.Intent, opensUp) || words.Asks(p.Brief.Intent, lifts, check) || words.Asks(p.Brief.Intent, lifts, restriction)
	})
}

// report stops the change, unless it was asked for.
func report(p *rule.Pass, f *doc.File, l *doc.Line, asked *rule.Memo[bool], message string) {
	severity := rule.High
	if asked.Of(p) {
		severity = rule.Medium
	}
	p.Report(rule.Hit{File: f, Line: l, Severity: severity, Message: message})
}

// maxLine is the longest line that is read as a check.
const maxLine = 400

func spaced(code string) string {
	return strings.Join(words.Split(code[:min(len(code), maxLine)]), " ")
}

var waiver = rx.New(`verify_(?:signature|exp)\W+false|ignoreexpiration\W+true|\b(?:validate(?:issuersigningkey|lifetime)|requiresignedtokens) = false|insecure_disable_signature_validation|autoescape ?= ?false|origin: (?:true|["']\*["']), credentials: true|disable row level security|\bif\b.*\b(?:password|otp) ===? ["'][^"']{4}`)

// exemption is everyday on new code, such as a login page or a webhook.
var exemption = rx.New(`^\s*(?:skip_before_action :(?:authenticate|authorize|require_|verify_auth)\w*!?$|skip_forgery_protection|@csrf_exempt|\[allowanonymous\]|@permitall)`)

var waived = liftingOf(`auth|csrf|escap|origin|signature|expir|security|rls|verif|valid`)

func findWaived(p *rule.Pass, f *doc.File, i int) {
	l := &f.Lines[i]
	code := strings.ToLower(l.Code[:min(len(l.Code), maxLine)])
	if !waiver.Match(code) && (!exemption.Match(code) || !overOldCode(f, i)) || outline.IsStandIn(f.Path) {
		return
	}
	near := f.Lines[max(0, i-maxCheck):i]
	if !slices.ContainsFunc(near, func(old doc.Line) bool { return old.Op == doc.Removed && waiver.Match(strings.ToLower(old.Code)) }) {
		report(p, f, l, waived, "`"+rule.Clip(strings.TrimSpace(l.Code), 70)+"` lets through what used to be refused.")
	}
}

func overOldCode(f *doc.File, i int) bool {
	next := f.Next(i)
	return next >= 0 && f.Lines[next].Op == doc.Context && !strings.Contains(strings.ToLower(f.Path), "webhook")
}
