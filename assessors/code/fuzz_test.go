package code_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/edagent/ed-agent/assessors/code"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
)

func FuzzRules(f *testing.F) {
	families := []rule.Family{rule.Stub, rule.SwallowedError, rule.Ceremony, rule.Injection}
	set := rule.NewSet(code.Rules()).Only(families)
	for _, r := range set.Rules() {
		if slices.Contains(families, r.Family) {
			f.Add(r.Fires[0].Text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := doc.ParseText(text)
		if err != nil {
			return
		}
		for _, found := range set.Run(d, rule.Brief{Intent: "Fix the failing query"}).Findings {
			if strings.TrimSpace(found.Message) == "" {
				t.Errorf("a finding has no message: %+v", found)
			}
		}
		if working, total := code.Substance(d); working > total {
			t.Errorf("%d of %d lines do work", working, total)
		}
	})
}
