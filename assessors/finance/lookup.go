package finance

import (
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/pitch"
)

func pageOf(text string) *pitch.Page { return pitch.Read(doc.ParseProse(text).Files[0]) }

// Jurisdiction returns given, else the code of the only jurisdiction that text states outright, else "".
func Jurisdiction(text, given string) string {
	return jurisdictionOf([]*pitch.Page{pageOf(text)}, given)
}

// AnchorsOn returns the provisions of a jurisdiction whose [Anchor.Topic] is topic.
func AnchorsOn(topic, jurisdiction string) []Anchor { return anchorsOn(topic, jurisdiction) }

var financialService = pitch.One(`\b(?:e?kyc|aml|remittances?|direct debits?)\b|\b(?:money|wire|bank|international) transfers?|本人確認|送金|反洗钱|汇款`)

// IsRegulated reports whether text is about a financial product or service.
func IsRegulated(text string) bool {
	page := pageOf(text)
	return page.Says(financialProduct) || page.Says(financialService)
}
