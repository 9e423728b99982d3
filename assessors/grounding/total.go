package grounding

import (
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/text/quantity"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	totalLabel = rx.New(`(?i)^(?:(?:grand )?total(?: costs?| due| budget| amount)?|sum|合計|総計|合计|总计)$`)
	// notAdded finds a row or column whose figures do not simply add up.
	notAdded = rx.New(`(?i)\b(?:sub-?totals?|totals?|of which|less|discounts?|credits?|refunds?|avg|average|mean|median|rate|price|per|each|unit|max|min|peak|unique|distinct|p\d\d|ratio|score|latency|version)\b|小計|小计|単価|单价|平均|値引|折扣`)
)

// wrongTotals checks the total rows of tables, and returns the faults by sentence.
func wrongTotals(sentences []doc.Sentence) map[int][]judgement {
	faults := map[int][]judgement{}
	// The rows since first belong to one sum.
	first, trusted := 0, true
	for i := range sentences {
		s := &sentences[i]
		if s.Scope != doc.ScopeTable {
			first, trusted = i+1, true
			continue
		}
		if i > 0 && s.Line > sentences[i-1].EndLine+2 {
			first, trusted = i, true
		}
		label, _, _ := strings.Cut(strings.Trim(s.Text, "| "), "|")
		if !trusted || i-first <= 2 || !s.Changed || !totalLabel.Match(strings.Trim(label, " :")) {
			continue
		}
		if reason := wrongTotal(sentences[first:i], cellsOf(s)); reason != "" {
			faults[i] = []judgement{ownFault(s.Text, reason)}
		}
		// Rows after a total belong to no sum that can be trusted.
		trusted = false
	}
	return faults
}

func cellsOf(row *doc.Sentence) []string { return strings.Split(strings.Trim(row.Text, "| "), "|") }

func wrongTotal(table []doc.Sentence, totals []string) string {
	rows := make([][]string, len(table))
	for i := range table {
		// A diff may show only part of a table, so every row must be new.
		if rows[i] = cellsOf(&table[i]); !table[i].Changed || len(rows[i]) != len(totals) || i > 0 && notAdded.Match(rows[i][0]) {
			return ""
		}
	}
	for column := 1; column < len(totals); column++ {
		header := strings.TrimSpace(rows[0][column])
		total, ok := soleFigure(totals[column])
		if !ok || total.Kind != quantity.Number && total.Kind != quantity.Money || notAdded.Match(header) && !totalLabel.Match(header) {
			continue
		}
		// A total within the range of its rows may be an average.
		if all, largest, ok := addColumn(rows[1:], column, total); ok && total.Value > largest && !over(all, spanOf(total), difference).holdsZero() {
			return fmt.Sprintf("The rows under %q add up to %s, not %s.", header, number((all.low+all.high)/2), total.Text)
		}
	}
	return ""
}

func difference(x, y float64) float64 { return x - y }

func (s span) holdsZero() bool { return s.low <= 1e-6 && s.high >= -1e-6 }

func addColumn(rows [][]string, column int, total quantity.Quantity) (all span, largest float64, ok bool) {
	for _, row := range rows {
		q, ok := soleFigure(row[column])
		if !ok || q.Kind != total.Kind || q.Unit != total.Unit {
			return span{}, 0, false
		}
		part := spanOf(q)
		// A figure that does not end in 0 may have been rounded to the unit.
		if part.low == part.high && q.Step == 1 && q.Value >= 100 {
			part = span{q.Value - 0.5, q.Value + 0.5}
		}
		all, largest = span{all.low + part.low, all.high + part.high}, max(largest, q.Value)
	}
	return all, largest, true
}

func soleFigure(cell string) (quantity.Quantity, bool) {
	cell = strings.TrimSpace(cell)
	found := quantity.Find(cell)
	if len(found) != 1 || found[0].Text != cell {
		return quantity.Quantity{}, false
	}
	if found[0].Kind == quantity.Calendar && found[0].Date == (quantity.Date{Year: int(found[0].Value)}) {
		found[0].Kind = quantity.Number
	}
	return found[0], true
}
