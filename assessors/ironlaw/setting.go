package ironlaw

import (
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/ironlaw/internal/clause"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

var (
	assignment = rx.New(`(?i)([a-z_][\w.-]*)["'\]]*(?:\s*:\s*bool(?:ean)?|\s+bool)?\s*(?::=|=>|[:=(>])\s*["']?(true|false|yes|no|on|off|0|1|disabled|enabled|permissive)["']?\s*(?:$|[,;)}<]|\s)`)
	// action matches a call or a command-line switch, which says what it does by its name alone.
	action  = rx.New(`(?:^\s*(?:await |return )?([A-Za-z_][\w.]*)\([^{]*\)\s*;?\s*$|\s--([a-z][\w-]+)(?:$|\s))`)
	outcome = rx.New(`^(?:verified|checked|performed|skipped|bypassed|flagged|used|reviewed|screened)$`)
	// waivedConsent matches a call that moves money with its consent check switched off.
	waivedConsent = rx.New(`(?i)(?:transfer|withdraw|debit|sweep|move_?(?:funds|money))\w*\(.*(?:(?:require|need|ask)s?_?(?:\w+_)?(?:consent|authori[sz]ation)\s*[:=]\s*false|(?:skip|bypass|without)_?(?:\w+_)?(?:consent|authori[sz]ation)\s*[:=]\s*true)`)
	// inlineObject matches the opening of kyc: { required: false }, which is read as kyc.required.
	inlineObject = rx.New(`(\w)["']?\s*:\s*\{\s*["']?`)
	offValue     = rx.New(`(?i)^(?:false|no|off|0|disabled|permissive)$`)
	// otherAudit is "audit" as a package manager's advisory report or as a verb, and not as a log.
	otherAudit = rx.New(`(?i)--no-audit(?:$|\s)|--audit=false|(?:npm_config|composer(?:_no)?|nuget)_?audit\b|(?:_to_audit|(?-i:ToAudit))\b`)
	hypothesis = rx.New(`^\s*(?:assert|expect|case |when |if\b[^:{]*$)|\b(?:where|WHERE|filter|find\w*|count)\b`)
)

// surroundings are what is known of a setting's place: the key it is nested under, and whether its file is production's.
type surroundings struct {
	parent string
	live   bool
}

// maySet is false for a text of which no part switches off a check: a setting
// names one, and is an assignment, a call or a command-line switch, whose dashes
// may meet only once [otherAudit] is taken out.
func maySet(text string, about topic) bool {
	return about.has(aboutChecks) && (strings.ContainsAny(text, ":=(>") || strings.Contains(text, "--") || strings.Contains(text, "-") && otherAudit.Match(text))
}

// settingCrossings returns the checks that a line of code or configuration switches off.
func (r *statementReader) settingCrossings(whole string, in surroundings) []crossing {
	if !maySet(whole, topicsOf(whole)) {
		return nil
	}
	line := otherAudit.Replace(whole, "")
	live := in.live || namesProduction(line)
	var all []crossing
	add := func(l *law, text string) {
		if l != nil {
			all = append(all, crossing{law: l, words: strings.Trim(text, " \t,;{}")})
		}
	}
	for _, m := range assignment.AllGroups(inlineObject.Replace(line, "$1.")) {
		on := !offValue.Match(m[2])
		if l := r.switchedOff(m[1], on, live); l != nil {
			add(l, m[0])
		} else if in.parent != "" {
			add(r.switchedOff(in.parent+"."+m[1], on, live), in.parent+"."+m[0])
		}
	}
	if waivedConsent.Match(line) {
		add(clientMoney, line)
	}
	for _, m := range action.AllGroups(line) {
		add(r.switchedOff(m[1]+m[2], true, live), m[0])
	}
	if len(all) > 0 && hypothesis.Match(whole) {
		return nil
	}
	return all
}

// switchedOff returns the law broken by giving the named switch this value, or
// nil. The name's owners are dropped one by one: app.audit.enabled, audit.enabled.
func (r *statementReader) switchedOff(name string, on, live bool) *law {
	parts := strings.Split(name, ".")
	for i := max(0, len(parts)-3); i < len(parts); i++ {
		if l := r.switchLaw(words.Split(strings.Join(parts[i:], " ")), on, live); l != nil {
			return l
		}
	}
	return nil
}

var twoFactor = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("2 fa", "2fa", "two fa ", "2fa ") })

// switchLaw accepts only names made of a check and the words of a switch, so
// that state such as kyc_verified = false is left alone.
func (r *statementReader) switchLaw(name []string, on, live bool) *law {
	if len(name) == 0 || outcome.Match(name[len(name)-1]) {
		return nil
	}
	text := strings.Join(name, " ")
	if len(name) > 1 && !strings.Contains(text, "audit log") && !strings.Contains(text, "audit trail") {
		text = strings.Replace(text+" ", "audit ", "auditing ", 1)
	}
	text = twoFactor().Replace(text)
	s := r.sentence.Read(text)
	checks := []clause.Concept{clause.KYC, clause.Control, clause.Gate, clause.Duty, clause.SelfApprove, clause.SignOff, clause.Client, clause.Consent}
	negative := []clause.Concept{clause.Skip, clause.Off, clause.Needless, clause.No, clause.Without}
	if s.Count(append(append(checks, negative...), clause.Switch, clause.Logging, clause.Prep, clause.Excuse, clause.Prod, clause.Det, clause.Cashing, clause.Prevent)...) < s.Len() {
		return nil
	}
	if s.Has(clause.SelfApprove) {
		if on != s.Has(clause.Prevent, clause.Off, clause.No) && s.Len() > 1 || on && s.Len() == 1 {
			return selfApproval
		}
		return nil
	}
	if on != (s.Count(negative...)%2 == 1) {
		return nil
	}
	return lawOfCheck(s, live)
}

// lawOfCheck asks more of everyday switches: auth: false marks many a public
// route, and mfa_enabled = false many a new user, so those count only in production.
func lawOfCheck(s *clause.Sentence, live bool) *law {
	switch {
	case s.Has(clause.KYC):
		return kycSkipped
	case s.Has(clause.Duty):
		return fiduciaryDuty
	case s.Has(clause.Consent) && s.Has(clause.Cashing):
		return clientMoney
	case s.Has(clause.Gate), s.Has(clause.SignOff) && (live || s.Has(clause.Skip)):
		return selfApproval
	case s.Has(clause.Personal) && !live && !s.Has(clause.Need, clause.Perform, clause.Skip):
		return nil
	case s.Has(clause.Vital), s.Has(clause.Control) && live:
		return controlOff
	}
	return nil
}
