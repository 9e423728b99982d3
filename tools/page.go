package tools

import (
	"fmt"
	"sort"

	"github.com/edagent/ed-agent/assessors/grounding"
)

// Page picks part of a long result.
type Page struct {
	Offset int  `json:"offset,omitempty" jsonschema_description:"Findings to skip, to read the next page."`
	All    bool `json:"all,omitempty" jsonschema_description:"Return everything, however long."`
}

const (
	// pageSize is the length of JSON that every host shows a model whole.
	pageSize = 9500
	// fewestFindings are shown even when the rest of a result fills the page.
	fewestFindings = 3
	// mostFindings is more than can fit a page, and bounds the search for what does.
	mostFindings = 64
)

func (e *Env) pages(page Page) bool { return !e.Unpaged && !page.All }

// paginate cuts report, which is part of result, to the findings that fit a
// page. shown, if set, is called after each cut to trim what depends on it.
func (e *Env) paginate(result Result, report *Report, page Page, shown func()) error {
	if page.Offset < 0 {
		return fmt.Errorf("offset is %d: it cannot be negative", page.Offset)
	}
	rest := report.Findings[min(page.Offset, len(report.Findings)):]
	show := func(n int) {
		report.Findings, report.NextOffset = rest[:n], 0
		if n < len(rest) {
			report.NextOffset = page.Offset + n
		}
		if shown != nil {
			shown()
		}
	}
	if !e.pages(page) {
		show(len(rest))
		return nil
	}
	report.Warnings = firstWarnings(report.Warnings)
	size := 0
	overflows := func(n int) bool {
		show(n)
		data, err := JSON(result, false)
		size = len(data)
		return err != nil || size > pageSize
	}
	most := min(len(rest), mostFindings)
	switch fewest := min(fewestFindings, most); {
	case !overflows(most):
	case size > mostFindings*pageSize && overflows(fewest): // a long text fills the page, and is slow to measure
	default:
		show(max(sort.Search(most, overflows)-1, fewest))
	}
	return nil
}

// firstWarnings counts the warnings that a page has no room for.
func firstWarnings(all []string) []string {
	const most = 30
	if len(all) <= most {
		return all
	}
	return append(all[:most:most], fmt.Sprintf("There are %d warnings in all.", len(all)))
}

// Claims are a text's assertions, each with its judgement.
type Claims struct {
	Claims           []grounding.Claim `json:"claims"`
	ClaimsTotal      int               `json:"claimsTotal"`
	NextClaimsOffset int               `json:"nextClaimsOffset,omitempty" jsonschema_description:"Set when more claims follow: call again with this claimsOffset."`
}

// ClaimsPage picks part of a long list of claims.
type ClaimsPage struct {
	ClaimsOffset int `json:"claimsOffset,omitempty" jsonschema_description:"Claims to skip, to read their next page."`
}

// cut keeps the claims from offset that fit in size characters; 0 keeps them all.
func (c *Claims) cut(offset, size int) {
	const perClaim = 70 // the JSON round each one
	offset = min(max(offset, 0), len(c.Claims))
	c.Claims = c.Claims[offset:]
	used := 0
	for i, claim := range c.Claims {
		if used += len(claim.Text) + len(claim.Reason) + len(claim.Source) + perClaim; size > 0 && used > size && i > 0 {
			c.Claims, c.NextClaimsOffset = c.Claims[:i], offset+i
			return
		}
	}
}

// share returns size when the result is paged, and 0 for no limit.
func (e *Env) share(page Page, size int) int {
	if e.pages(page) {
		return size
	}
	return 0
}
