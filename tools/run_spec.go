package tools

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/pipeline"
)

// A specChange is the part of a run's spec that one call gives. Its texts are redacted.
type specChange struct {
	requirement, intent, done, nonGoals, jurisdiction string

	mission      rule.Mission
	input        rule.Source
	sources      []rule.Source
	strict, loop *bool
	limits       Limits
}

// typed returns a person's words as they are stored.
func typed(text string) string { return redact.Text(strings.TrimSpace(doc.ParseProse(text).Text)) }

func (e *Env) specChange(args RunArgs) (specChange, error) {
	c := specChange{requirement: typed(args.Requirement), intent: typed(args.Intent), done: typed(args.Done), nonGoals: typed(args.NonGoals), strict: args.Strict}
	c.loop, c.limits = args.Loop, args.Limits
	var errs [4]error
	c.mission, errs[0] = e.runMission(args.Mission)
	c.jurisdiction, errs[1] = oneOf("jurisdiction", args.Jurisdiction, Jurisdictions)
	c.sources, errs[2] = e.loadSources(args.Sources)
	if args.Input != "" || args.Path != "" {
		var input []rule.Source
		if input, errs[3] = e.loadSources([]SourceArg{{Name: path.Base(cmp.Or(args.Path, "input.md")), Text: args.Input, Path: args.Path}}); errs[3] == nil {
			c.input = rule.Source{Name: redact.Text(input[0].Name), Text: redact.Text(input[0].Text)}
		}
	}
	for i := range c.sources {
		c.sources[i].Name, c.sources[i].Text = redact.Text(c.sources[i].Name), redact.Text(c.sources[i].Text)
	}
	if c.requirement == "" && args.RunID == "" && c.input.Text != "" {
		c.requirement = "Review and improve " + c.input.Name
	}
	return c, errors.Join(errs[:]...)
}

// specAfter returns the run's spec with the change made. A new run takes what
// is still unset from the user's preferences.
func (d *driver) specAfter(c specChange) (*pipeline.Spec, error) {
	s := d.run.Spec
	s.Requirement, s.Intent, s.Done = cmp.Or(c.requirement, s.Requirement), cmp.Or(c.intent, s.Intent), cmp.Or(c.done, s.Done)
	s.NonGoals, s.Jurisdiction, s.Input = cmp.Or(c.nonGoals, s.NonGoals), cmp.Or(c.jurisdiction, s.Jurisdiction), cmp.Or(c.input, s.Input)
	if len(c.sources) > 0 {
		s.Sources = c.sources
	}
	if c.mission != "" && c.mission != s.Mission {
		s.Mission, s.MissionReason = c.mission, "it was asked for"
	}
	if d.loaded.ID == "" {
		d.applyPreferences(&s, c)
	}
	switch {
	case c.strict == nil:
	case s.Strict && !*c.strict && !d.env.Caller.Assurance.AtLeast(policy.Confirmed):
		d.warn("The run stays strict: only a person can turn that off, with `ed-agent run --id " + d.run.ID + " --strict=false`.")
	default:
		s.Strict = *c.strict
	}
	return &s, d.setLoop(&s, c)
}

// setLoop turns the loop on or off. Giving a limit turns it on.
func (d *driver) setLoop(s *pipeline.Spec, c specChange) error {
	preferred := d.settings.memory.Preferences()
	on := s.Loop != nil || c.limits != Limits{}
	switch {
	case c.loop != nil:
		on = *c.loop
	case !on && d.loaded.ID == "" && preferred.Loop != nil && *preferred.Loop:
		on, s.Applied = true, append(s.Applied, "loop: true")
	}
	if s.Loop != nil {
		preferred.Target, preferred.LoopMax = &s.Loop.Target, s.Loop.Budget
	}
	target, budget, err := c.limits.resolve(preferred)
	if s.Loop = nil; on {
		s.Loop = &pipeline.LoopLimits{Target: target, Budget: budget}
	}
	return err
}

func (d *driver) applyPreferences(s *pipeline.Spec, c specChange) {
	preferred := d.settings.memory.Preferences()
	if s.Mission == "" {
		var detected bool
		if s.Mission, s.MissionReason, detected = d.detectMission(s.Requirement, s.Input); !detected {
			s.Mission, s.MissionReason = rule.MissionFinance, "the requirement gives no signal, and this is the default"
		}
		if !detected && preferred.Mission != "" {
			s.Mission, s.MissionReason = rule.Mission(preferred.Mission), "the requirement gives no signal, and you prefer it"
			s.Applied = append(s.Applied, "mission: "+preferred.Mission)
		}
	}
	if s.Jurisdiction == "" && preferred.Jurisdiction != "" {
		s.Jurisdiction, s.Applied = preferred.Jurisdiction, append(s.Applied, "jurisdiction: "+preferred.Jurisdiction)
	}
	if preferred.Strict != nil && *preferred.Strict {
		if s.Strict = true; c.strict == nil {
			s.Applied = append(s.Applied, "strict: true")
		}
	}
}

func (e *Env) loadSubmissions(args []SourceArg) ([]rule.Source, error) {
	submitted := make([]rule.Source, len(args))
	for i, arg := range args {
		name := strings.TrimPrefix(strings.TrimSpace(cmp.Or(arg.Name, path.Base(e.Access.Name(arg.Path)))), pipeline.BuildFolder)
		if arg.Name == "" && arg.Path == "" || !fs.ValidPath(name) || name == "." || len(name) > longestName || strings.ContainsAny(name, "\\:\x00\n") || strings.HasPrefix(name, ".git") {
			return nil, fmt.Errorf("a submission needs a plain relative file name, such as one from the work order, not %q", arg.Name)
		}
		data := []byte(arg.Text)
		var err error
		if arg.Path != "" {
			data, err = e.Access.Read(arg.Path)
		}
		if err == nil {
			submitted[i].Text, err = doc.Decode(data)
		}
		if submitted[i].Name = name; err != nil {
			return nil, fmt.Errorf("the submission %s: %w", name, err)
		}
	}
	return submitted, nil
}

// longestName is the longest path that macOS takes.
const longestName = 1024

// submit replaces deliverables, or adds files beside them, and reviews the result.
func (d *driver) submit(submitted []rule.Source, by string) error {
	layout := layout{}
	for _, f := range d.run.Build.Files {
		layout.add(f.Name)
	}
	var events []pipeline.Event
	given := map[string]bool{}
	for _, s := range submitted {
		name := deliverableName(d.run.Plan.Orders, redact.Text(s.Name))
		if !layout.add(name) {
			return fmt.Errorf("the submission %s would be both a file and a folder", name)
		}
		submission := &pipeline.Submission{Name: name, Text: redact.Text(s.Text), By: by}
		if submission.Text != s.Text {
			if parsed, err := doc.Parse([]byte(s.Text), doc.Options{Name: name}); err == nil {
				submission.Secrets = assessors.Check(parsed, rule.Brief{Mission: rule.MissionCode}, assessors.Options{Families: []rule.Family{rule.Secret}}).Findings
				d.warn("What looks like a credential in " + name + " was redacted before it was stored.")
			}
		}
		if e := (pipeline.Event{At: d.env.now(), Submission: submission}); given[name] || d.run.Differs(e) {
			given[name], events = true, append(events, e)
		}
	}
	d.moveTo(d.run.WithAll(events))
	return d.advance()
}

// A layout says of each path whether it is a folder.
type layout map[string]bool

// add takes a file, and reports whether no path is now both a file and a folder.
func (l layout) add(name string) bool {
	fits := !l[name]
	l[name] = false
	for folder := path.Dir(name); folder != "." && folder != "/"; folder = path.Dir(folder) {
		isFolder, known := l[folder]
		fits, l[folder] = fits && (isFolder || !known), true
	}
	return fits
}

// deliverableName matches a name to an order whatever its case or extension.
func deliverableName(orders []pipeline.Order, name string) string {
	for _, order := range orders {
		if strings.EqualFold(order.Name, name) || strings.EqualFold(strings.TrimSuffix(order.Name, path.Ext(order.Name)), name) {
			return order.Name
		}
	}
	return name
}
