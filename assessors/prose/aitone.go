package prose

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/prose/filler"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var fillerWord = rule.Rule{
	ID: "filler-word", Family: rule.AITone, Severity: rule.Low,
	Title:    "Inflated word",
	Reason:   "A word that could praise anything tells the reader nothing, and makes the true claims beside it harder to believe.",
	Remedy:   "Use the plain word, or replace it with the fact that it stands for.",
	Document: reportFiller(filler.Word, "Inflated wording stands in for a fact: %s."),
	Fires: []rule.Example{
		{Text: "We leverage our network to find staff."},
		{Text: "We seamlessly leverage cutting-edge AI to unlock your potential.", Severity: rule.Medium},
		{Text: "革新的な会計ソフトです。"},
		{Text: "我们为企业赋能。"},
	},
	Quiet: []rule.Example{
		{Text: "The bank's leverage ratio fell to 4.1%."},
		{Text: `Avoid words such as "seamless" and ` + "`delve`."},
		{Text: "The Supplier shall utilize seamless transition procedures."},
		{Text: "本厂生产无缝钢管。"},
	},
}

var stockPhrase = rule.Rule{
	ID: "stock-phrase", Family: rule.AITone, Severity: rule.Low,
	Title:    "Stock phrase",
	Reason:   "A ready-made opening or closing delays the point and fits any text equally well.",
	Remedy:   "Delete it and start with the point.",
	Document: reportFiller(filler.Phrase, "A stock phrase delays the point: %s."),
	Fires: []rule.Example{
		{Text: "In today's fast-paced world, invoices arrive late."},
		{Text: "いかがでしたか。"},
		{Text: "综上所述，方案可行。"},
	},
	Quiet: []rule.Example{
		{Text: "In today's meeting we chose Postgres."},
		{Text: "> It is important to note that prices vary."},
	},
}

var formulaicStructure = rule.Rule{
	ID: "formulaic-structure", Family: rule.AITone, Severity: rule.Low,
	Title:    "Formulaic sentence shape",
	Reason:   "False contrasts, staged reveals and praise in threes give a sentence the sound of a point without one.",
	Remedy:   "State the one thing that is true, directly.",
	Document: reportFiller(filler.Structure, "The sentence follows a formula: %s."),
	Fires: []rule.Example{
		{Text: "It's not just a calendar, it's a way of life."},
		{Text: "これは単なるツールではなく、パートナーです。"},
		{Text: "这不仅仅是一款软件，更是一种生活方式。"},
	},
	Quiet: []rule.Example{
		{Text: "The limit is not per user but per team."},
		{Text: "Check whether you are signed in or not."},
	},
}

var assistantResidue = rule.Rule{
	ID: "assistant-residue", Family: rule.AITone, Severity: rule.Low,
	Title:    "Chat talk left in the text",
	Reason:   "Words meant for the person in a chat mean nothing to the reader of a document.",
	Remedy:   "Delete the sentence.",
	Document: reportFiller(filler.Chat, "This belongs to a chat, not to the document: %s."),
	Fires: []rule.Example{
		{Text: "As an AI language model, I cannot visit the site."},
		{Text: "希望对您有所帮助。"},
	},
	Quiet: []rule.Example{
		{Text: `Reject replies that begin "As an AI language model".`},
		{Text: "The fee is certainly too high."},
	},
}

// thick is the weight of filler at which a sentence is mostly filler.
const thick = 2 * filler.Strong

func reportFiller(kind filler.Kind, message string) func(*rule.Pass) {
	return func(p *rule.Pass) {
		for _, s := range passages.Of(p) {
			first := slices.IndexFunc(s.filler, func(m filler.Match) bool { return m.Kind == kind })
			if first < 0 || !s.hasFiller() {
				continue
			}
			hit := rule.Hit{
				File: s.file, Sentence: s.Sentence, Number: s.LineAt(s.filler[first].Start),
				Message: fmt.Sprintf(message, s.listFiller(kind)),
			}
			// Only one of a sentence's findings is raised, however many kinds it has.
			if first == 0 && filler.Weight(s.filler) >= thick {
				hit.Severity = rule.Medium
			}
			p.Report(hit)
		}
	}
}

// hasFiller reports whether the sentence has one strong match or two weak ones.
func (s *passage) hasFiller() bool { return filler.Weight(s.filler) >= filler.Strong }

func (s *passage) listFiller(kind filler.Kind) string {
	var items []string
	for _, m := range s.filler {
		if m.Kind != kind || len(items) == mostReasons {
			continue
		}
		item := `"` + s.quote(m) + `"`
		if m.Plain != "" {
			item += " (" + m.Plain + ")"
		}
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return strings.Join(items, ", ")
}

var mannerism = rule.Rule{
	ID: "repeated-mannerism", Family: rule.AITone, Severity: rule.Low,
	Title:    "Repeated mannerism",
	Reason:   "One connective, dash or emoji is style. The same device in sentence after sentence is a tic that hides how the points relate.",
	Remedy:   "Keep the device where it carries meaning and drop the rest.",
	Document: reportMannerisms,
	Fires: []rule.Example{
		{Text: "Furthermore, it syncs. Moreover, it prints. Additionally, it exports."},
		{Text: "- 🚀 Quick set-up\n- ✨ New look\n- 💡 Tips inside\n"},
	},
	Quiet: []rule.Example{
		{Text: "It syncs. Moreover, it prints. It exports to CSV."},
		{Text: "- sync — copies files\n- push — uploads them\n- pull — downloads them\n"},
	},
}

var connective = rx.New(`^(?:(?:furthermore|moreover|additionally|in addition|ultimately|overall|notably|importantly|consequently),|(?:さらに|また|加えて|このように)、|(?:此外|另外|同时|总之|首先|其次|最后)[，,])`)

var mannerisms = []struct {
	what  string
	shows func(passage) bool
}{
	{"open with a stock connective", func(s passage) bool { return connective.Match(s.own) }},
	{"turn on a dash", func(s passage) bool { return s.Scope == doc.ScopeBody && strings.Contains(s.own, "—") }},
	{"open with a decorative emoji", func(s passage) bool {
		r, _ := utf8.DecodeRuneInString(s.own)
		return r >= 0x1F300 && r < 0x1F7E0 || r == '✨' || r == '⚡' || r == '⭐'
	}},
}

// reportMannerisms reports each device once, where three of six sentences use it.
func reportMannerisms(p *rule.Pass) {
	const times, within = 3, 6
	if p.Brief.Mission == rule.MissionContract {
		return
	}
	all := passages.Of(p)
	for _, device := range mannerisms {
		var uses []int
		for i, s := range all {
			if !device.shows(s) {
				continue
			}
			if uses = append(uses, i); len(uses) >= times && i-uses[len(uses)-times] < within {
				first := all[uses[len(uses)-times]]
				p.Report(rule.Hit{File: first.file, Sentence: first.Sentence, Message: "Three sentences close together " + device.what + "."})
				break
			}
		}
	}
}
