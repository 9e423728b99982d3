package tools

import (
	"context"
	"errors"
	"fmt"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/optimize"
	"github.com/edagent/ed-agent/assessors/prose"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/render"
)

var optimizeTool = define(Tool{
	Name: "optimize", Title: "Review and rewrite a text", ReadOnly: true,
	Description: "Review a text from five roles (executor, hard buyer, copy, data and logic, market and SEO). Returns a blind diagnostic with a debate, " +
		"the text without its filler, and a business-value assessment. Keeps every number, name, link and negation, and marks where a figure is needed: never invent one.",
}, Optimize)

// OptimizeArgs are the arguments of [Optimize].
type OptimizeArgs struct {
	Content      string `json:"content,omitempty" jsonschema_description:"The text, in Markdown or plain."`
	Path         string `json:"path,omitempty" jsonschema_description:"A file to read in place of content."`
	Intent       string `json:"intent,omitempty" jsonschema_description:"What the text is for, in the person's own words."`
	Jurisdiction string `json:"jurisdiction,omitempty" jsonschema_description:"us, uk, eu, au, sg or jp. Never guessed."`
	Approve      string `json:"approve,omitempty" jsonschema_description:"Who says they approve. Opens a run, in which the person decides."`
	Signoff      string `json:"signoff,omitempty" jsonschema_description:"Who says they sign off. Opens a run, in which the person decides."`
	Page
}

// An Optimization is a five-role review with the report on the text as given.
type Optimization struct {
	optimize.Review
	EditsTotal int `json:"editsTotal" jsonschema_description:"When this is more than the edits shown, set all for the rest."`
	// Headings are those of the three parts, for a caller that lays them out itself.
	Headings  []string    `json:"headings"`
	Grade     prose.Grade `json:"grade" jsonschema:"enum=pass,enum=rework" jsonschema_description:"The grade of the text as given."`
	Shippable bool        `json:"shippable"`
	// Surface is set when the text is regulated and eds-mcp answered.
	Surface *Surface `json:"surface,omitempty"`
	// RunID is the run that holds the decision, when one was asked for.
	RunID string `json:"runId,omitempty"`
	Next  string `json:"next"`
	Report
}

// pagedEdits is how many edits a paged result lists.
const pagedEdits = 12

// Optimize reviews and rewrites a text. It is shippable only through a run, which a name in
// approve or signoff opens.
func Optimize(ctx context.Context, env *Env, args OptimizeArgs) (*Optimization, error) {
	if args.Content == "" && args.Path == "" {
		return nil, errors.New("the input is empty: give content or a path")
	}
	r, err := env.review(ctx, request{
		field: "content", text: args.Content, at: Location{Path: args.Path},
		BriefArgs: BriefArgs{Intent: args.Intent, Jurisdiction: args.Jurisdiction},
	})
	if err != nil {
		return nil, err
	}
	defer r.close()
	if r.work.doc.Kind != doc.Prose {
		return nil, errors.New("the input is a diff or source code, and only prose is rewritten: review it with ed_agent_deliberate")
	}
	o := &Optimization{
		Review: optimize.Run(r.Pass, r.Findings, r.recheckRewrite), Report: r.report,
		Headings: []string{optimize.DiagnosticHeading, optimize.OptimizedHeading, optimize.ValueHeading},
	}
	o.Grade, o.EditsTotal, o.Next = o.Diagnostic.Grade, len(o.Edits), afterOptimize(o.Diagnostic.Grade)
	if err := o.openRun(ctx, env, args); err != nil {
		return nil, err
	}
	o.Coverage.NotChecked = append(o.Coverage.NotChecked, qualityLimit(r.Pass))
	o.measureSurface(ctx, env, r.work.doc.Text, r.Pass.Brief.Jurisdiction)
	unmasked := o.Optimized
	o.Optimized = redact.Text(unmasked)
	if o.Review = hideIn(r.settings.secrets, o.Review); o.Optimized != unmasked {
		o.Warnings = append(o.Warnings, "The optimized text has a credential masked: remove it from the original too.")
	}
	if env.pages(args.Page) {
		o.Edits = o.Edits[:min(len(o.Edits), pagedEdits)]
	}
	return o, env.paginate(o, &o.Report, args.Page, nil)
}

// recheckRewrite runs the same rules and waivers on another version of the text.
func (r *reviewed) recheckRewrite(d *doc.Document) (*rule.Pass, []rule.Finding) {
	d.Files[0].Path = r.work.doc.Files[0].Path
	again := assessors.Check(d, r.Pass.Brief, assessors.Options{Extra: r.settings.rules})
	r.settings.waive(again)
	return again.Pass, again.Findings
}

func (o *Optimization) openRun(ctx context.Context, env *Env, args OptimizeArgs) error {
	if args.Approve == "" && args.Signoff == "" {
		return nil
	}
	// The text names the run, so that two texts never share one.
	state, err := Run(ctx, env, RunArgs{
		Requirement: fmt.Sprintf("Review and improve text %.8s", assessors.Digest(o.Optimized)), Input: args.Content, Path: args.Path,
		BriefArgs: BriefArgs{Intent: args.Intent, Jurisdiction: args.Jurisdiction, Mission: string(rule.MissionOptimize)},
		Approve:   args.Approve, Signoff: args.Signoff,
	})
	if err == nil {
		o.RunID, o.Shippable, o.Next = state.RunID, state.Shippable, fmt.Sprintf("The decision is in run %s. %s", state.RunID, state.Next)
	}
	return err
}

func afterOptimize(grade prose.Grade) string {
	next := "Shipping needs a recorded decision: call ed_agent_run with mission optimize."
	if grade == prose.Rework {
		next = "Fix the flaws and optimize again. Shipping a text graded rework needs a recorded decision: call ed_agent_run with mission optimize."
	}
	return next
}

// Exit asks for a person when the text needs rework.
func (o *Optimization) Exit() Exit {
	if o.Grade == prose.Rework {
		return max(o.Report.Exit(), ExitNeedsPerson)
	}
	return o.Report.Exit()
}

// Render prints the three parts, then the findings.
func (o *Optimization) Render(p *render.Printer) {
	p.Block(0, o.Markdown())
	if more := o.EditsTotal - len(o.Edits); more > 0 {
		p.Text(0, fmt.Sprintf("%d more edits were made: call again with all to list them.", more))
	}
	o.Surface.render(p)
	p.Gap()
	o.Report.Render(p)
	p.Gap()
	if !o.Shippable {
		p.Text(0, "Not shippable yet.")
	}
	p.Text(0, "Next: "+o.Next)
}
