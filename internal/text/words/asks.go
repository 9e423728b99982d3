package words

import (
	"strings"

	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	clauseEnd = rx.New(`[.;!?]\s+|[\n。；]|,?\s+but\s+`)
	// A denial runs to the end of its clause: "do not skip or delete tests".
	denial = rx.New(`\b(do not|don'?t|never|without|must not|mustn'?t|should not|shouldn'?t|avoid(ing)?|instead of|rather than|stop|no)\b|, not\b|不要[^なにのだで]|禁止|不得|别`)
	// Japanese puts the denial after the verb, so it takes the whole clause.
	deniedAfter = rx.New(`ないで|しない|せず|ずに|てはいけ|てはなら`)
)

// Requests returns the clauses of an intent that ask for something, in lower
// case and with what they forbid cut off: "Fix the bug without skipping tests"
// gives "fix the bug".
func Requests(intent string) []string {
	intent = strings.ToLower(strings.ReplaceAll(intent, "’", "'"))
	var requests []string
	for _, clause := range clausesOf(intent) {
		if deniedAfter.Match(clause) {
			continue
		}
		for _, at := range denial.AllIndexes(clause) {
			// A hyphen makes it part of a name, as in no-console.
			if rest := clause[at[0]:]; !strings.HasPrefix(rest, "no longer") && !strings.HasPrefix(rest, "no-") {
				clause = clause[:at[0]]
				break
			}
		}
		if clause = strings.TrimSpace(clause); clause != "" {
			requests = append(requests, clause)
		}
	}
	return requests
}

func clausesOf(intent string) []string {
	var clauses []string
	start := 0
	for _, at := range clauseEnd.AllIndexes(intent) {
		clauses, start = append(clauses, intent[start:at[0]]), at[1]
	}
	return append(clauses, intent[start:])
}

// Asks reports whether one of the intent's [Requests] matches every pattern.
func Asks(intent string, patterns ...*rx.Pattern) bool {
	for _, request := range Requests(intent) {
		matched := 0
		for matched < len(patterns) && patterns[matched].Match(request) {
			matched++
		}
		if matched == len(patterns) {
			return true
		}
	}
	return false
}
