package tools

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/rule"
)

// BriefArgs say what the work was for.
type BriefArgs struct {
	Intent       string `json:"intent,omitempty" jsonschema_description:"What the person asked for, in their own words."`
	NonGoals     string `json:"nonGoals,omitempty" jsonschema_description:"What the person said not to do, separated by ; or line breaks."`
	Mission      string `json:"mission,omitempty" jsonschema_description:"code, marketing, contract, finance or optimize. Detected when left out."`
	Jurisdiction string `json:"jurisdiction,omitempty" jsonschema_description:"us, uk, eu, au, sg or jp. Never guessed."`
}

// A request is everything that one of the assessing tools asks to have reviewed.
type request struct {
	// field names the argument that text came in.
	field, text string
	at          Location
	BriefArgs
	done, summary string
	sources       []SourceArg
	families      []rule.Family
}

// A reviewed is a request after its rules have run.
type reviewed struct {
	// Review is nil for a repository with no change.
	*assessors.Review
	work     *work
	settings *settings
	report   Report
	root     *os.Root
}

func (r *reviewed) close() {
	if r.root != nil {
		_ = r.root.Close() // it was only read
	}
}

// prepare loads a request's work and settings, and returns its brief. The
// caller closes the result.
func (e *Env) prepare(ctx context.Context, req request) (*reviewed, rule.Brief, error) {
	brief := rule.Brief{Intent: req.Intent, Done: req.done, NonGoals: req.NonGoals, Summary: req.summary}
	var missionErr, jurisdictionErr, sourcesErr error
	brief.Mission, missionErr = e.parseMission(req.Mission)
	brief.Jurisdiction, jurisdictionErr = oneOf("jurisdiction", req.Jurisdiction, Jurisdictions)
	brief.Sources, sourcesErr = e.loadSources(req.sources)
	if err := errors.Join(missionErr, jurisdictionErr, sourcesErr); err != nil {
		return nil, brief, err
	}
	w, err := e.load(ctx, req.field, req.text, req.at)
	if err != nil {
		return nil, brief, err
	}
	r := &reviewed{work: w}
	if r.settings, err = e.settings(ctx, w); err != nil {
		return nil, brief, err
	}
	r.settings.complete(&brief)
	if w.repo != nil {
		if r.root, err = os.OpenRoot(w.repo.Root); err != nil {
			return nil, brief, err
		}
		brief.Repo = r.root.FS()
	}
	return r, brief, nil
}

// meter returns what follows the review of w, or nil when it is too quick to notice.
func (e *Env) meter(w *work) func(percent int) {
	const slowFrom = 2e6 // bytes
	if w.doc == nil || len(w.doc.Text) < slowFrom {
		return nil
	}
	doing := fmt.Sprintf("checking %.1f MB of text", float64(len(w.doc.Text))/1e6)
	if e.Meter != nil {
		e.Meter(doing, 0)
		return func(percent int) { e.Meter(doing, percent) }
	}
	if e.Progress != nil {
		e.Progress(doing)
	}
	return nil
}

// check runs the rules and builds the report.
func (e *Env) check(ctx context.Context, r *reviewed, brief rule.Brief, families []rule.Family) (err error) {
	r.report = Report{Verdict: assessors.Clear}
	if r.work.doc == nil {
		r.report.NothingToAudit = true
		r.report.Coverage.Checked = []string{"The repository has no change against its base."}
	} else {
		opts := assessors.Options{Families: families, Extra: r.settings.rules, Progress: e.meter(r.work)}
		if r.Review, err = assessors.CheckContext(ctx, r.work.doc, brief, opts); err != nil {
			return err
		}
		r.report.Waived = r.settings.waive(r.Review)
		r.report.Verdict, r.report.Mission, r.report.Coverage = r.Verdict(), r.Pass.Brief.Mission, r.Coverage
		r.report.Findings, r.report.FindingsTotal = r.Findings, len(r.Findings)
	}
	if r.work.change != nil {
		r.report.Coverage.NotChecked = append(r.report.Coverage.NotChecked, r.work.change.Left...)
	}
	r.report.Warnings = r.settings.warnings
	return nil
}

// review is prepare and check in one step.
func (e *Env) review(ctx context.Context, req request) (*reviewed, error) {
	r, brief, err := e.prepare(ctx, req)
	if err != nil {
		return nil, err
	}
	if err := e.check(ctx, r, brief, req.families); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}
