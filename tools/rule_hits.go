package tools

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/learned"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/memory"
	"github.com/edagent/ed-agent/pipeline"
)

// ruleHits has a row for each distinct finding of a learned rule, so that looking
// at the same work twice counts once. The value says whether it was ever waived.
var ruleHits = memory.NewTable[bool]("rule-hits")

type hit = memory.Row[bool]

func hitOf(ruleID, where, finding string, waived bool) hit {
	return hit{Key: ruleID + "\x00" + assessors.Digest(where, finding)[:16], Value: waived}
}

func hitsAmong(findings []rule.Finding, where string, accepted map[string]bool) []hit {
	var hits []hit
	for _, f := range findings {
		if f.Family == rule.Learned {
			hits = append(hits, hitOf(f.Rule, where, f.ID, accepted[f.ID]))
		}
	}
	return hits
}

func (s *settling) hits() []hit {
	accepted := map[string]bool{}
	for _, answer := range s.result.Answers {
		accepted[answer.ID] = answer.NotEnough == ""
	}
	hits := hitsAmong(s.result.Findings, s.record.subject(), accepted)
	for _, w := range s.result.Waived {
		for i := range w.Count {
			hits = append(hits, hitOf(w.Rule, s.record.subject(), strconv.Itoa(i), true))
		}
	}
	return hits
}

func hitsOfRun(r pipeline.Run) []hit {
	if !slices.ContainsFunc(r.Review.Findings, func(f rule.Finding) bool { return f.Family == rule.Learned }) {
		return nil
	}
	accepted := map[string]bool{}
	for _, d := range r.Standing() {
		accepted[d.Question] = d.Choice == pipeline.Accept
	}
	return hitsAmong(r.Review.Findings, r.ID, accepted)
}

// freshHits returns the hits that the store does not know, or does not know as waived.
func freshHits(tx *memory.Tx, hits []hit) (map[string]bool, error) {
	fresh := map[string]bool{}
	for _, h := range hits {
		waived, known, err := ruleHits.Get(tx, h.Key)
		if err != nil {
			return nil, err
		}
		if !known || h.Value && !waived {
			fresh[h.Key] = h.Value
		}
	}
	return fresh, nil
}

func countHits(tx *memory.Tx, hits []hit) error {
	fresh, err := freshHits(tx, hits)
	if err != nil {
		return err
	}
	return ruleHits.PutAll(tx, fresh)
}

// A RuleRecord is a learned rule with its history in audits and runs.
type RuleRecord struct {
	LearnedRule
	// Date and Node say when and where the work was rejected.
	Date, Node    string
	Hits, Waivers int
}

// Lessons are everything in the memory file.
type Lessons struct {
	Rules    []RuleRecord
	Entries  []memory.Entry
	Warnings []string
}

// ReadLessons returns the memory file's contents, with each rule's hits and waivers.
func ReadLessons(ctx context.Context, env *Env) (*Lessons, error) {
	contents, err := env.memoryFile().Read()
	if err != nil {
		return nil, err
	}
	lessons := &Lessons{Entries: contents.Entries, Warnings: contents.Warnings}
	return lessons, env.store().View(ctx, func(tx *memory.Tx) error {
		for _, held := range contents.Rules {
			hits, err := ruleHits.Scan(tx, held.ID+"\x00")
			if err != nil {
				return err
			}
			record := RuleRecord{LearnedRule: learnedRuleOf(held), Date: held.Date, Node: held.Node, Hits: len(hits)}
			record.Waivers = len(slices.DeleteFunc(hits, func(h hit) bool { return !h.Value }))
			lessons.Rules = append(lessons.Rules, record)
		}
		return nil
	})
}

// PreviewRejection returns the rule that a rejection would forge, and keeps nothing.
func PreviewRejection(node pipeline.Node, reason string) (LearnedRule, error) {
	rejection, err := parseRejection(string(node) + ": " + strings.TrimSpace(reason))
	if err != nil {
		return LearnedRule{}, err
	}
	spec, err := learned.Forge(rejection.text, "", "", rejection.target)
	return learnedRuleOf(memory.Rule{Spec: spec, Origin: memory.Person}), err
}
