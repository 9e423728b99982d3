package learned

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
	"github.com/edagent/ed-agent/internal/text/words"
)

const (
	maxReason   = 2000
	maxKeywords = 4
	maxSlug     = 40
)

var (
	nodes = []string{"frame", "trust", "redteam", "ironlaw", "review"}
	// vague matches judgements of taste and degree, which no word search can make.
	vague = rx.New(`(?i)\b(?:too|so|very|overly|over-?\w+|feels?|sounds?|looks?|seems?|like|be|being|enough|really|quite|such|things?|stuff|anything|something|bad(?:ly)?|good|better|poor(?:ly)?|ugly|sloppy|vague|unclear|confus\w+|complex|complicat\w+|clever|boring|wordy|verbose|long|short|unnecessary|needless|weird|rude|tone|voice|style|jargon|vibe|magic|assume|guess|rush|think|sure|convinced|happy|sense|idea|wrong|right|mistakes?|new|hard-?cod\w+)\b`)
)

// Forge turns the reason for a rejection into a rule. The example (the rejected
// text or diff), the pattern (a regular expression) and the node are optional.
//
// Given an example, a checkable result fires on it; a pattern that does not is
// an error. When nothing in the reason can be checked, the result is a standing
// question, as [Spec.Describe] says. No part of the example enters the result.
func Forge(reason, example, pattern, node string) (Spec, error) {
	reason, node = oneLine(redact.Text(reason)), cmp.Or(strings.ToLower(strings.TrimSpace(node)), "review")
	switch {
	case reason == "":
		return Spec{}, errors.New(`the reason is empty: say what was wrong, such as "never use t.Skip"`)
	case utf8.RuneCountInString(reason) > maxReason:
		return Spec{}, fmt.Errorf("the reason is over %d characters: state one rule in a sentence or two", maxReason)
	case !slices.Contains(nodes, node):
		return Spec{}, fmt.Errorf("the node %q is unknown: use %s", node, strings.Join(nodes, ", "))
	}
	readings, err := readExample(example)
	if err != nil {
		return Spec{}, err
	}
	complete := func(s Spec) Spec {
		s.Message, s.Node, s.Severity = reason, node, cmp.Or(s.Severity, rule.High)
		s.ID = "LR-" + slug(cmp.Or(strings.Join(s.Terms, " "), reason))
		return s
	}
	if !isBlank(pattern) {
		return checkPattern(complete(Spec{Trigger: Regexp, Terms: []string{strings.Trim(pattern, "\r\n")}}), readings)
	}
	for _, candidate := range candidates(reason, example) {
		if spec := complete(candidate); spec.catches(readings) {
			return spec, nil
		}
	}
	return complete(Spec{Trigger: Question, Severity: rule.Low}), nil
}

func checkPattern(spec Spec, readings []*doc.Document) (Spec, error) {
	if _, err := spec.matchers(); err != nil {
		return Spec{}, err
	}
	if !spec.catches(readings) {
		return Spec{}, fmt.Errorf("the pattern `%s` does not fire on the example: it must match within one added line, or one sentence that does not deny it", spec.Terms[0])
	}
	return spec, nil
}

// candidates returns the ways to check a reason, most exact first.
func candidates(text, example string) []Spec {
	r := readReason(text)
	bans := r.banned(false)
	specs := r.explicit(bans)
	// "`parseUser` is too long" names code without objecting to its use.
	if isBlank(example) && !slices.ContainsFunc(bans, objectsToUse) {
		specs = slices.DeleteFunc(specs, func(s Spec) bool { return s.Trigger == Code })
	}
	if named := regulation.AllGroups(text); named != nil {
		spec := Spec{Trigger: Regulation, Severity: rule.Medium}
		for _, name := range named {
			spec.Terms = append(spec.Terms, strings.TrimPrefix(name[0], "The "))
		}
		// "Never log card numbers, as PCI DSS requires" is about the numbers.
		if !slices.ContainsFunc(bans, func(b ban) bool { return b.stated && !regulation.Match(b.text) }) {
			return append(specs, spec)
		}
		return slices.Concat(specs, inferred(bans, example), []Spec{spec})
	}
	return append(specs, inferred(bans, example)...)
}

var blamesUse = rx.New(`(?i)\b(?:us(?:e[sd]?|ing)|add(?:s|ed|ing)|call(?:s|ed|ing)|left|contains?|introduce[sd]|hid(?:es?)?|masks?|swallows?|again|is (?:bad|unsafe|insecure|deprecated|flaky|dangerous|cheating))\b|使|^\S+$`)

func objectsToUse(b ban) bool { return b.stated || blamesUse.Match(b.text) }

// inferred returns specs for bans that quote nothing.
func inferred(bans []ban, example string) []Spec {
	shown := sync.OnceValue(func() map[string]bool {
		stems := map[string]bool{}
		for s := words.Scan(example); s.Next(); {
			stems[stemOf(s.Lower())] = true
		}
		return stems
	})
	var specs []Spec
	for _, b := range bans {
		specs = append(specs, implied(b))
		act := condition.Replace(b.text, "")
		if mark.Match(act) || hasCJK.Match(act) || vague.Match(act) {
			continue
		}
		keywords := contentWords(act)
		if !isBlank(example) {
			keywords = slices.DeleteFunc(keywords, func(word string) bool { return !shown()[stemOf(word)] })
		} else if !b.stated {
			continue
		}
		if len(keywords) >= 2 && len(keywords) <= maxKeywords {
			specs = append(specs, Spec{Trigger: Keywords, Terms: []string{strings.Join(keywords, " ")}})
		}
	}
	return specs
}

// readExample parses an example. A few bare lines may be code that reads as
// prose, so such an example is also read as a program.
func readExample(example string) ([]*doc.Document, error) {
	if isBlank(example) {
		return nil, nil
	}
	d, err := doc.ParseText(example)
	if err != nil {
		return nil, fmt.Errorf("cannot read the example: %w", err)
	}
	readings := []*doc.Document{d}
	if d.Kind == doc.Prose && strings.ContainsAny(example, "(){}=") {
		if code, err := doc.Parse([]byte(example), doc.Options{Name: "example.js"}); err == nil {
			readings = append(readings, code)
		}
	}
	return readings, nil
}

// catches reports whether the spec is valid and fires on the example, if there is one.
func (s Spec) catches(readings []*doc.Document) bool {
	if len(readings) > 0 && readings[0].Kind != doc.Diff {
		s.Paths = nil
	}
	r, err := s.compile()
	if err != nil {
		return false
	}
	set := rule.NewSet([]rule.Rule{r})
	return len(readings) == 0 || slices.ContainsFunc(readings, func(d *doc.Document) bool {
		return len(set.Run(d, rule.Brief{}).Findings) > 0
	})
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(text, "\uFFFD")), " ")
}

// slug returns the first few words of text, joined by hyphens.
func slug(text string) string {
	var id []rune
	for _, word := range token.AllGroups(strings.ToLower(text)) {
		next := []rune(word[0])
		if len(id) > 0 && len(id)+len(next) >= maxSlug {
			break
		}
		id = append(append(id, '-'), next[:min(len(next), maxSlug)]...)
	}
	return cmp.Or(strings.TrimPrefix(string(id), "-"), "rule")
}
