package tools

import (
	"context"
	"fmt"
	"strings"

	"github.com/edagent/ed-agent/assessors/prose"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/render"
)

var qualityScanTool = define(Tool{
	Name: "quality_scan", Title: "Score writing", ReadOnly: true,
	Description: "Find filler and benefits with no figure in English, Japanese or Chinese prose, and score it blind from 0 to 100: pass from 70, else rework, " +
		"with the three most fatal flaws. tone describes style and never says who wrote a text. Keeps nothing. To get a rewrite, use ed_agent_optimize.",
}, QualityScan)

// QualityScanArgs are the arguments of [QualityScan].
type QualityScanArgs struct {
	Text string `json:"text,omitempty" jsonschema_description:"The document, or a diff that changes documents."`
	Location
	Page
}

// A Critique is a report with the tone and the blind score of a text.
type Critique struct {
	Report
	Tone        int      `json:"tone" jsonschema_description:"0-100; higher sounds more machine-made. It is no evidence of authorship."`
	TonePhrases []string `json:"tonePhrases,omitempty" jsonschema_description:"The filler behind the tone, heaviest first."`
	ToneHabits  []string `json:"toneHabits,omitempty" jsonschema_description:"Everyday words and rhythms that raised the tone."`
	prose.Diagnostic
}

// QualityScan scores a text's tone and quality.
func QualityScan(ctx context.Context, env *Env, args QualityScanArgs) (*Critique, error) {
	r, err := env.review(ctx, request{field: "text", text: args.Text, at: args.Location})
	if err != nil {
		return nil, err
	}
	defer r.close()
	c := &Critique{Report: r.report}
	c.Grade = prose.Rework
	if r.Review != nil {
		voice := hideIn(r.settings.secrets, prose.Tone(r.Pass))
		c.Tone, c.TonePhrases, c.ToneHabits = voice.Score, voice.Phrases, voice.Habits
		c.Diagnostic = hideIn(r.settings.secrets, prose.Quality(r.Pass, r.Findings))
		c.Coverage.NotChecked = append(c.Coverage.NotChecked, qualityLimit(r.Pass))
	}
	return c, env.paginate(c, &c.Report, args.Page, nil)
}

func qualityLimit(p *rule.Pass) string {
	if !prose.HasProse(p) {
		return "Tone and quality: the input holds no prose of the author's own, only code or quotations."
	}
	return "Who wrote the text, and whether the sources it names say what it claims."
}

// Render prints the scores, then the findings.
func (c *Critique) Render(p *render.Printer) {
	p.Text(0, fmt.Sprintf("%s  quality %d/100 (pass from %d), tone %d/100", strings.ToUpper(string(c.Grade)), c.Score, prose.PassMark, c.Tone))
	for _, d := range c.Dimensions {
		p.Text(2, fmt.Sprintf("%s %d: %s", d.Name, d.Score, d.Reason))
	}
	flaws := make([]string, len(c.Flaws))
	for i, f := range c.Flaws {
		if flaws[i] = f.Message + " " + f.Fix; f.Line > 0 {
			flaws[i] = fmt.Sprintf("line %d, “%s”: %s", f.Line, f.Evidence, flaws[i])
		}
	}
	p.List("Most fatal flaws", flaws)
	var behind []string
	if len(c.TonePhrases) > 0 {
		behind = append(behind, "Filler: "+strings.Join(c.TonePhrases, "; "))
	}
	if len(c.ToneHabits) > 0 {
		behind = append(behind, "Habits: "+strings.Join(c.ToneHabits, "; "))
	}
	p.List("Behind the tone (style, not authorship)", behind)
	p.Gap()
	c.Report.Render(p)
}
