package finance

import (
	"slices"

	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	// conditional marks a requirement or a question, which claims nothing.
	conditional = rx.New(`\b(?:must|should|needs? to|if|whether|unless|until|only use|check that|(?:is|are) not)\b|\?$`)

	compliance = pitch.Cue{Says: "names no law or standard that is met", Unless: conditional, Pattern: pitch.Any(
		`\b(?:fully|100%|completely|totally|is|are|we're|it's) (?:(?:kyc|aml|regulatory|legally)(?:/\w+)?[- ])?compliant|\b(?:compl(?:y|ies|iant)|in (?:full )?compliance) with (?:all|every|applicable|relevant|global|the law)\b|\b(?:meets?|satisf(?:y|ies)|exceeds?) (?:all|every) (?:\w+ ){0,2}(?:regulat\w+|legal|compliance)`,
		`法令に(?:完全に?)?準拠|完全準拠|完全合规|合法合规`)}
	licence = pitch.Cue{Says: "names no regulator or registration", Unless: conditional, Pattern: pitch.Any(
		`\b(?:fully|we are|we're) (?:an? )?(?:regulated|licen[cs]ed|authori[sz]ed)|\b(?:is|are) (?:regulated|licen[cs]ed)\b|(?:\b(?:is|are|as|with|through|from|join|choose|trust) an?|'re an?|\bour|[,:—–-] an?) (?:regulated|licen[cs]ed|authori[sz]ed|registered) (?:\w+ )?(?:broker|platform|firm|bank|exchange|lender|provider|advis[eo]r|institution|company)|^an? (?:regulated|licen[cs]ed) \w+(?:\W*$| you\b| for\b)`,
		`\b(?:regulated|licen[cs]ed|authori[sz]ed)(?:,| and| &) (?:regulated|licen[cs]ed|insured|secure|safe|trusted)|^(?:regulated|licen[cs]ed)\W*$|\b(?:government|regulator)[- ]approved`,
		`認可済み?|登録済みの|持牌|受监管`)}
	protection = pitch.Cue{Says: "names no scheme or insurer that would pay", Unless: rx.New(conditionalOrTechnical), Pattern: pitch.Any(
		`\b(?:money|funds|deposits?|savings|capital|balances?|investments?|assets|cash|coins|crypto) (?:is|are|stays?|remains?) (?:\w+ |100% )?(?:insured|protected|safeguarded|covered|safe)\b|\b(?:fully|100%|government)[- ](?:insured|protected|backed)|\b(?:backed|guaranteed|insured) by the (?:government|state)\b|\binsured (?:up to|deposits|accounts?)`,
		`全額(?:保護|補償)|资金(?:安全)?有保障|全额(?:承保|保障)`)}

	instrument = rx.New(`\b(?:act|regulations?|directive|rule|notice|section|article) (?:\(\w+\) )?(?:of )?\d|\d+ (?:cfr|u\.s\.c)|\b(?:gdpr|pci[- ]dss|soc ?2|iso ?\d+|cass|conc|sox)\b|第\d+条|《[^》]+》`)
	namedBody  = pitch.One(`\b(?:by|with|under) (?:the )?(?:[A-Z][\w']+ (?:of |and |for )?){1,5}(?:Authority|Commission|Bank|Department|Act|Regulations|Scheme|Board|Agency)|\b(?:underwritten|insured) by [A-Z]`)
	scheme     = pitch.One(`\b(?:fdic|fscs|sipc|ncua|sdic)\b|compensation scheme|deposit (?:guarantee|insurance)|financial claims scheme|segregated|預金保険|分別管理|存款保险`)
	registered = pitch.One(`\b(?:frn|afsl|acl|crd|nmls|cert(?:ificate)?|reference|registration|register|licen[cs]e|firm)\b[^.\d]{0,16}\d{4,}|\bno\. ?\d{4,}|第\d+号`)

	statusClaims = []pitch.Duty{
		{
			Cue: pitch.Cue{Says: "gives no registration number that a reader could look up", Severity: rule.Medium, Unless: conditional, Pattern: pitch.One(
				`\b(?:fca|sec|asic|mas|finra|cysec|bafin)[- ](?:regulated|authori[sz]ed|licen[cs]ed|registered|approved)|\b(?:regulated|authori[sz]ed|licen[cs]ed) by (?:the )?(?:fca|asic|cysec|financial conduct authority)`)},
			Needs: registered, Once: true,
		},
		{
			Cue:   pitch.Cue{Says: "gives neither the limit of the cover nor the firm that holds it", Severity: rule.Medium, Pattern: pitch.One(`\b(?:fdic|fscs|sipc|sdic)[- ](?:insured|protected|covered|protection)|\b(?:insured|protected|covered) by (?:the )?(?:fdic|fscs|sipc|sdic)`)},
			Needs: pitch.One(`\bup to (?:s|us)?[$£€]\d|\bmember (?:of )?(?:the )?(?:fdic|sipc)|\beligible deposits|\b(?:frn|reference number)\b`), Once: true,
		},
	}
)

const conditionalOrTechnical = `\b(?:must|should|whether|unless|(?:is|are) (?:not|never))\b|\?$|\b(?:by|with) (?:\S+ )?(?:encryption|two-factor|2fa|biometric)`

func unanchoredClaim() rule.Rule {
	return rule.Rule{
		ID: "regulated-claim-unanchored", Severity: rule.High, Title: "A regulated claim with no anchor",
		Reason: "People hand over money on the strength of words like regulated and insured, and cannot check them without a name or number.",
		Remedy: "Name the instrument, the regulator and registration number, or the scheme and its limit. Otherwise remove the claim.",
		Fires:  pitch.Examples("Our platform is fully compliant.", "We are a licensed broker.", "Your funds are fully insured."),
		Quiet: pitch.Examples("We are authorised and regulated by the Financial Conduct Authority (FRN 123456).",
			"Eligible deposits are protected by the FSCS.", "Cryptoassets are not regulated."),
		Document: onFinancial(checkStatus),
	}
}

func checkStatus(r pitch.Review) {
	// A footer that gives the licence or the scheme anchors the headline too. Compliance
	// is with something in particular, so that has to be named beside the claim.
	if r.File.Whole && !pageNamesAuthority(r.Page) && !r.Says(registered) {
		r.Scan(licence)
	}
	if r.File.Whole && !r.Says(scheme) {
		scanUnanchored(r, protection)
	}
	scanUnanchored(r, compliance)
	r.Require(statusClaims...)
}

func scanUnanchored(r pitch.Review, cue pitch.Cue) {
	var last *pitch.Statement
	anchored := false
	for _, claim := range r.Find(cue) {
		if claim.Statement != last {
			last = claim.Statement
			anchored = namesAuthority(last) || slices.ContainsFunc(r.Around(last, 1, 1), func(s *pitch.Statement) bool {
				return s.Block == claim.Block && instrument.Match(s.Lower)
			})
		}
		if !anchored {
			r.Flag(claim, cue)
		}
	}
}

func pageNamesAuthority(p *pitch.Page) bool {
	return p.Any(namedBody, func(s *pitch.Statement) bool { return namedBody.Match(s.Text) }) ||
		slices.ContainsFunc(regimes, func(g regime) bool { return p.Says(g.bodies) })
}

func namesAuthority(s *pitch.Statement) bool {
	return namedBody.Match(s.Text) || slices.ContainsFunc(regimes, func(g regime) bool { return g.bodies.Match(s.Lower) })
}
