package injection

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// An origin says who controls a value. Later ones are worse.
type origin int

const (
	// safe values are constant, numeric or escaped.
	safe origin = iota
	unknown
	// parameter values come from the function's callers.
	parameter
	// outside values come from a request, a socket or the person at the keyboard.
	outside
)

var (
	fromOutside = rx.New(`\b(?:req|request|Request|ctx\.request)\.(?:query|body|params?|args|form|values|json|data|files|cookies|headers|url|path|GET|POST|FILES|COOKIES|Query\w*|Form|Body|Headers|Cookies|get[A-Z_]\w*|query_\w+|match_info)\b|` +
		`\b(?:params|cookies)\[|\b(?:r|req)\.(?:URL|Form|PostForm|Header|Body|PathValue)|\b(?:c|ctx)\.(?:Query|Param|PostForm|FormValue|query|params)|\b(?:URLParam|mux\.Vars|getParameter|getHeader|queryParam|raw_input|input|recv)\(|` +
		`\blocation\.(?:hash|search|href)|[sS]earchParams\b|\bevent(?:\.(?:data|body|target\.value)|\[)|\$_(?:GET|POST|REQUEST|COOKIE)|\bcall\.(?:parameters|receive)|(?i:\b(?:user_?(?:input|supplied|provided)|untrusted)\w*)`)
	escaped = rx.New(`^(?:\w+=)?(?:[\w.:]*(?i:escape|quote|sanitiz|sanitis|purify|encodeuri|htmlencode|identifier|basename|secure_filename|getfilename)\w*|filepath\.Base|esc|h|int|float|len|Number|parseInt|parseFloat|strconv\.\w+|Integer\.\w+|int\.Parse|UUID|uuid\.\w+|bleach\.clean|JSON\.stringify|t)\(|` +
		`\.(?:to_i|to_f|shellescape|length|size|count)$|(?i:placeholders?|^(?:safe|escaped|quoted|sanitized|clean)|(?:safe|escaped|quoted|sanitized)$|marks$|table_name$)`)
	fixed      = rx.New(`^(?:[\w.]+[.:])?_?[A-Z][A-Z0-9_]+$|^[\d.]+$|^(?:"[^"$#{]*"|'[^']*'|\x60[^$\x60]*\x60)$|^__\w+__$|^\W{1,4}\.join\(.{0,3}["'](?:\?|%s)`)
	lookUp     = rx.New(`^(?:[A-Z][A-Z_]+|\w*(?i:allowed|columns|whitelist|allowlist)\w*)(?:\[|\.(?:get|fetch)\()`)
	assignment = rx.New(`^([^=(]*?[\w}\]]) ?(?::=|\+=|=) ?([^=>].*)`)
	allowList  = rx.New(`^(?:if|unless|assert|raise|switch)\b.*(?: in |includes?\??\(|[cC]ontains\(|\.has\(|[mM]atch\w*\??\(|\.test\(|[sS]tarts[wW]ith|HasPrefix|IsLocal|isdigit|isalnum|(?i:valid|allowed))`)
	numeric    = rx.New(`^(?:: ?| )(?:u?int\d*|Int|Long|number|float\d*|[iu](?:8|16|32|64|size)|bool|UUID|Uuid)\b`)
	numberType = rx.New(`\b(?:int|long|Integer|Long|double|decimal|bool|boolean|Guid|UUID) $`)
	route      = rx.New(`^@\w+\.(?:route|get|post|put|delete|patch)\(|@(?:RequestParam|PathVariable|RequestBody|QueryParam|\w+Mapping)|\[(?:From(?:Query|Body|Route|Form)|Http(?:Get|Post|Put))`)
)

// Limits on following a value back.
const (
	lookBack = 30
	maxHops  = 3
)

// A tracer remembers what each statement says of a name, since many values lead back to the same few.
type tracer map[mention]verdict

// A mention is a name in a statement, reached after some hops.
type mention struct {
	in   *outline.Stmt
	name string
	hops int
}

// A verdict is the origin of a name, if its mention settles it.
type verdict struct {
	from    origin
	settled bool
}

var tracers = rule.NewMemo(func(*rule.Pass) tracer { return tracer{} })

// trace follows expr back through the assignments before s.
func (t tracer) trace(s *outline.Stmt, expr string, hops int) origin {
	expr = strings.TrimSpace(expr)
	switch {
	case expr == "" || fixed.Match(expr) || lookUp.Match(expr) || escaped.Match(expr) && !strings.Contains(expr, " + "):
		return safe
	case hops < maxHops && strings.ContainsAny(expr, "\"'`"):
		if parts := partsOf(expr, bareOf(s, expr), s.File.Lang); len(parts) > 0 {
			_, worst := t.worstOf(s, parts, hops+1)
			return worst
		}
	}
	if fromOutside.Match(expr) {
		return outside
	}
	worst := safe
	for _, name := range variablesIn(bareOf(s, expr)) {
		worst = max(worst, t.traceName(s, name, hops))
	}
	if worst == safe && strings.Contains(expr, "()") {
		return unknown
	}
	return worst
}

// bareOf returns expr with its strings blanked, as it stands in s.
func bareOf(s *outline.Stmt, expr string) string {
	if at := strings.Index(s.Code, expr); at >= 0 && s.Bare[at] == expr[0] {
		return s.Bare[at : at+len(expr)]
	}
	return expr
}

func (t tracer) traceName(s *outline.Stmt, name string, hops int) origin {
	if fixed.Match(name) {
		return safe
	}
	for earlier, n := s.Earlier(), 0; earlier != nil && n < lookBack; earlier, n = earlier.Earlier(), n+1 {
		at := wordIn(earlier.Bare, name)
		if at < 0 {
			continue
		}
		m := mention{earlier, name, hops}
		v, known := t[m]
		if !known {
			v.from, v.settled = t.judge(m, at)
			t[m] = v
		}
		if v.settled {
			return v.from
		}
	}
	if section := s.Section(); s.Function() == nil && wordIn(section, name) > max(0, strings.Index(section, "(")) && name != "self" {
		return parameter
	}
	return unknown
}

// judge returns the origin that a mention at an offset gives its name, if any.
func (t tracer) judge(m mention, at int) (origin, bool) {
	s := m.in
	switch {
	case s.Name() != "":
		return parameterOrigin(s, at, m.name), true
	case s.File.Lang == doc.Shell && strings.HasPrefix(s.Bare, "read "):
		return outside, true
	case allowList.Match(s.Bare):
		return safe, true
	}
	groups := assignment.Index(s.Bare)
	switch {
	case groups == nil || at >= groups[3] || strings.Contains(s.Bare[:groups[3]], "."):
		return unknown, false
	case m.hops >= maxHops:
		return unknown, true
	}
	return t.trace(s, s.Code[groups[4]:], m.hops+1), true
}

func parameterOrigin(function *outline.Stmt, at int, name string) origin {
	switch {
	case numeric.Match(function.Bare[at+len(name):]) || numberType.Match(function.Bare[:at]):
		return safe
	case name == "self" || name == "cls" || at < strings.Index(function.Bare, function.Name()):
		return unknown
	case route.Match(function.Bare) || function.Prev != nil && route.Match(function.Prev.Bare):
		return outside
	}
	return parameter
}

// worstOf returns the part with the worst origin.
func (t tracer) worstOf(s *outline.Stmt, parts []part, hops int) (worst part, from origin) {
	for _, p := range parts {
		if o := t.trace(s, p.expr, hops); o > from {
			worst, from = p, o
		}
	}
	return worst, from
}

var tooling = rx.New(`(^|/)(scripts?|tools?|bin|hack|build|ci|tasks|benchmarks?|docs?|examples?|demos?)/|(^|/)(setup\.py|build\.rs)$`)

// isTooling reports whether a file is run by its own developers, who are its only source of input.
func isTooling(f *doc.File) bool { return f.Role == doc.RoleMigration || tooling.Match(f.Path) }

// replaces reports whether s takes the place of a statement that has the safe form.
func replaces(change *outline.Change, s *outline.Stmt, safeForm *outline.Trait) bool {
	return slices.ContainsFunc(change.Replaced(s), func(old *outline.Stmt) bool {
		return !old.Opens && old.Line.Op == doc.Removed && safeForm.Of(old)
	})
}
