package testcase

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
)

// An Assertion is one check, in a form that is the same across frameworks.
type Assertion struct {
	Lines []*doc.Line
	// Tokens are the whole check. For a guarded failure, as in Go, they are the condition.
	Tokens Tokens
	// Matcher is the words that say how values are compared, joined in lower
	// case: "expectnottobe", "assertequals". An operator follows a space: "assert >=".
	Matcher string
	// Operands are the values compared, in the order written.
	Operands []Tokens
	Strength Strength
	// Negated is true when the check is that something does not hold.
	Negated bool
	// Alternatives counts the extra ways to pass that are joined by "or".
	Alternatives int
	// Escapes is set for a guard that fails on any of several conditions. It
	// counts, least first, the extra things that each condition needs in order to fail.
	Escapes []int
}

// Assertion returns what the check asks, which is worked out on first use.
func (c *Check) Assertion() *Assertion {
	if c.assertion != nil {
		return c.assertion
	}
	a := &Assertion{Lines: c.Lines}
	c.assertion = a
	var buffer [64]Token
	tokens, subject := c.tokens(buffer[:0])
	a.Tokens = slices.Clone(tokens)
	switch c.form {
	case bareFailure:
		a.Matcher, a.Strength = "fail", Exact
	case guardedFailure:
		a.parseGuard()
	case prefixCall, suffixCall:
		if c.form == suffixCall {
			a.Operands = []Tokens{a.Tokens[:subject]}
		}
		a.parse(a.Tokens[subject:])
		if c.cutOff {
			// The rest is beyond the hunk, so nothing shows that it is weak.
			a.Strength = Exact
		}
		if bare := c.Lines[0].Bare; c.script && a.Matcher == "expect" && c.form == prefixCall && len(a.Operands) == 1 && strings.HasSuffix(bare, ");") && !chainCheck.Match(bare) {
			a.Strength = Vacuous
		}
	}
	return a
}

// parseGuard reads the condition under which a test fails, and any statement before it.
func (a *Assertion) parseGuard() {
	a.Matcher = "if"
	set := a.Tokens.Find(";") + 1
	a.condition(a.Tokens[set:], true)
	if set > 0 && len(a.Operands) > 0 {
		a.Operands[0] = slices.Concat(a.Tokens[:set], a.Operands[0])
	}
}

// parse reads a chain of calls, such as expect(x).to.equal(1), or a command
// with bare arguments, such as assert_equal 1, x.
func (a *Assertion) parse(check Tokens) {
	if check[0] == "[" {
		a.Matcher = "assert"
		a.condition(shellCondition(check), false)
		return
	}
	var matcher strings.Builder
	for i := 0; i < len(check); i++ {
		t := check[i]
		switch {
		case t == ".", t == "!" && i+1 < len(check) && check[i+1] == "(":
		case isMatcherWord(check, i):
			matcher.WriteString(strings.ToLower(strings.ReplaceAll(string(t), "_", "")))
		case t == "(" && isCall(check, i):
			end := check.closing(i)
			a.Operands, i = append(a.Operands, check[i+1:end].Split(",")...), end
		case typeArgumentEnd(check, i) > i:
			end := typeArgumentEnd(check, i)
			a.Operands, i = append(a.Operands, check[i+1:end]), end
		case t == "{" && check[0] == "expect" && i == 1 && check.closing(i) < len(check)-1:
			end := check.closing(i)
			a.Operands, i = append(a.Operands, check[i+1:end]), end
		case endsCheck(check, i):
			i = len(check)
		default:
			a.Operands, i = append(a.Operands, check[i:].Split(",")...), len(check)
		}
	}
	a.Matcher = matcher.String()
	// Cypress names its matcher in a string.
	if a.Matcher == "should" && len(a.Operands) > 1 && len(a.Operands[1]) == 1 && a.Operands[1][0].IsString() {
		a.Matcher += strings.NewReplacer(`"`, "", ".", "").Replace(string(a.Operands[1][0]))
		a.Operands = slices.Delete(a.Operands, 1, 2)
	}
	a.classify()
}

func isMatcherWord(check Tokens, i int) bool {
	t := check[i]
	return i == 0 || check[i-1] == "." && !t.IsString() || t.IsName() && check[i-1].Is("to", "not_to", "to_not", "should", "should_not")
}

// typeArgumentEnd returns the index of the ">" that closes a type argument opened at i, or i.
func typeArgumentEnd(check Tokens, i int) int {
	for end := i + 1; check[i] == "<" && end < min(len(check), i+200); end++ {
		if check[end] == ">" && (end+1 == len(check) || check[end+1].Is("(", "{")) {
			return end
		}
	}
	return i
}

// endsCheck reports whether the token at i starts a block or another statement.
func endsCheck(check Tokens, i int) bool {
	t := check[i]
	return t.Is("do", "as", ";", ")", "}") || t == ":" && i == len(check)-1 || t == "{" && (i > 1 || check[0] != "assert")
}

// isCall tells assert(x) from assert (x) == y.
func isCall(check Tokens, open int) bool {
	end := check.closing(open)
	return open != 1 || check[0] != "assert" || end >= len(check)-1 || check[end+1].Is(",", ";", "}", ")")
}

// shellCondition rewrites [ "$a" -eq 1 ] as "$a" == 1.
func shellCondition(check Tokens) Tokens {
	operators := map[Token]Token{"eq": "==", "ne": "!=", "gt": ">", "ge": ">=", "lt": "<", "le": "<="}
	var out Tokens
	for i := 0; i < len(check); i++ {
		switch t := check[i]; {
		case t == "||" && check[i-1] == "]" && i+1 < len(check) && check[i+1].Is("fail", "die", "exit", "{"):
			return out
		case t.Is("[", "]"):
		case t == "-" && i+1 < len(check) && check[i+1] == "n":
			i++
		case t == "-" && i+1 < len(check) && operators[check[i+1]] != "":
			i++
			out = append(out, operators[check[i]])
		case t.Is("=", "==") && i+1 < len(check) && check[i+1] == "*":
			out = append(out, "=~")
		case t == "=":
			out = append(out, "==")
		default:
			out = append(out, t)
		}
	}
	return out
}
