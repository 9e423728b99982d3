package stub

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func FuzzElisionsPassTheirScreen(f *testing.F) {
	words := regexp.MustCompile(`[a-z]+`).FindAllString(keptWord+kept+codeWord+" follow go changes length space", -1)
	for _, start := range []string{"Rest of the code ", "rest is the ", "rest as ", "rest as it ", "rest not ", "rest no ", "rest are ", "rest unchanged ", "keep existing ", "other code ", "omitted for "} {
		for _, word := range words {
			f.Add(start + word + ".")
		}
	}
	f.Add("... other things ...")
	f.Add("以下省略")
	f.Fuzz(func(t *testing.T, remark string) {
		if elisions.Matching(strings.ToLower(remark)) != 0 && !mayElide(remark) {
			t.Errorf("%q is screened out", remark)
		}
	})
}

func FuzzAdmissionsPassTheirScreen(f *testing.F) {
	for _, comment := range []string{
		"In a complete system we call it", "the proper code would", "a full version goes", "in production we'd", "in reality it would",
		"special-cased so ci goes on and build to pass", "hardcoded so ci pass", "faking it so ci can go green", "stubbed so ci stays green",
		"use static data until then", "using sample values for now", "values the tests expect", "actual logic to be added",
		"skip for the moment", "assume temporarily", "temporary data", "simulating", "pretend", "mocked", "dummy", "placeholder",
		"hard-coded", "canned", "todo: really, real", "仮実装",
	} {
		f.Add(comment)
	}
	f.Fuzz(func(t *testing.T, comment string) {
		if admissions.Matching(plainly(comment)) != 0 && !slices.ContainsFunc(strings.Split(comment, " "), mayAdmit) {
			t.Errorf("%q is screened out", comment)
		}
	})
}
