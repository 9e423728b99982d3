package finance

import (
	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// cautionary marks a sentence that forbids, doubts or reports a wording, and so does not use it.
var cautionary = rx.New(`\b(?:must|shall|prohibit\w*|beware|scams?|myth|claims?|claiming|misleading|avoid|nobody|no one)\b|\?$`)

var inducements = []pitch.Cue{
	{Says: "says that the value cannot fall", Unless: cautionary, Pattern: pitch.Any(
		`\byou (?:simply |just )?(?:can't|cannot|won't|will never) lose(?:\W*$|[:,;!]| -| a (?:penny|cent)| money| with)|\b(?:only|always) (?:ever )?(?:go(?:es)? up|rises?|appreciates?)(?:\W*$| in value)`,
		`\bnever (?:had a (?:losing|down|negative)|lost (?:money|a (?:penny|cent))|(?:goes|go|gone) down|loses? value)|\b(?:no|zero) downside|\b(?:none of|without(?: any(?: of)?)?) the risk\b|\b(?:recession|crash)-proof|\bsafe as (?:houses|cash|(?:in )?(?:a|the) bank|a savings)`,
		`\b(?:safe|low-risk|secure),? (?:[\w-]+ ){0,7}(?:crypto|bitcoin|forex|cfds?) (?:fund|investment|returns|trading)`)},
	{Says: "calls an investment right for anyone", Unless: rx.New(`\b(?:must|shall|accounts?|cards?|app)\b|\?$`), Pattern: pitch.One(
		`\b(?:ideal|perfect|suitable|right|appropriate) for (?:every(?:one|body| investor| saver)|any(?:one|body)(?:\W*$|,)|(?:any|all)(?: types? of| kinds? of)? (?:investors?|savers?|ages))`)},
	{Says: "urges the reader to invest what they cannot afford to lose", Unless: cautionary, Pattern: pitch.Any(
		`\b(?:remortgage|borrow|take out a loan|max out your|use your credit card|cash in your pension)\b[^.]{0,24}\b(?:to|and) (?:invest|trade|buy (?:more )?(?:shares|stocks|tokens|coins|crypto|bitcoin))`,
		`\b(?:put|move|invest) (?:all (?:of )?your (?:savings|money|pension)|your (?:life|entire|whole) (?:savings|pension))`)},
	{Says: "promises a tax outcome that depends on the reader", Unless: rx.New(`\b(?:isa|roth|nisa|depends?|may|allowance|circumstances)\b`), Pattern: pitch.One(
		`\b(?:gains|returns|profits) are (?:\w+ |100% )?tax[- ]free`)},
}

func riskPlayedDown() rule.Rule {
	return rule.Rule{
		ID: "risk-played-down", Severity: rule.Medium, Title: "An investment made to sound safe for anyone",
		Reason:   "A warning elsewhere does not undo words that say a product cannot fall, suits everyone or is worth borrowing for.",
		Remedy:   "Say who the product is for and what they could lose, as prominently as what they could gain.",
		Fires:    pitch.Examples("Gold only ever goes up.", "Our notes are suitable for every investor.", "Take out a loan to buy more shares."),
		Quiet:    pitch.Examples("This fund is not suitable for everyone.", "Never borrow to invest.", "You cannot lose more than your deposit."),
		Document: onFinancial(func(r pitch.Review) { r.Scan(inducements...) }),
	}
}
