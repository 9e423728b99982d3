package tools

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/learned"
	"github.com/edagent/ed-agent/assessors/redact"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/policy"
	"github.com/edagent/ed-agent/internal/project"
	"github.com/edagent/ed-agent/memory"
)

// settings are what the user's memory and the project's configuration add to a call.
type settings struct {
	memory memory.Contents
	// root is the top of the project's working tree, or empty outside one.
	root string
	// config is the part of the project's configuration that is in force; never nil.
	config *project.Config
	// specs are the project's rules and the learned ones, and rules their compiled form.
	specs    []learned.Spec
	rules    []rule.Rule
	facts    policy.Facts
	warnings []string
	now      time.Time
	// secrets are those of the brief, and of the work once it is reviewed.
	secrets secrets
}

func (e *Env) memoryFile() *memory.File {
	return memory.NewFile(cmp.Or(e.MemoryPath, filepath.Join(e.Home, MemoryName)))
}

// settings reads the memory, and the configuration of the project that w is
// from, or else of the one round the working folder.
func (e *Env) settings(ctx context.Context, w *work) (*settings, error) {
	contents, err := e.memoryFile().Read()
	if err != nil {
		return nil, err
	}
	s := &settings{memory: contents, warnings: contents.Warnings, config: &project.Config{}, now: e.now(), secrets: secrets{}}
	s.facts = policy.Facts{
		Assurance: e.Caller.Assurance, Enforcing: e.Caller.Enforcing, Shell: e.Caller.Shell,
		Approvals: policy.Assurance(contents.Preferences().Approvals),
	}
	if err := e.readProject(ctx, w, s); err != nil {
		return nil, err
	}
	s.facts.ProjectApprovals = s.config.Approvals
	s.specs = slices.Concat(s.config.Specs(), contents.Specs())
	if s.rules, err = learned.Compile(s.specs); err != nil {
		s.warnings = append(s.warnings, fmt.Sprintf("Some rules are not in force: %v.", err))
	}
	return s, nil
}

// complete adds the standing non-goals and the preferred jurisdiction to a brief, and notes its secrets.
func (s *settings) complete(brief *rule.Brief) {
	brief.NonGoals = strings.TrimSpace(strings.Join(append([]string{brief.NonGoals}, s.config.NonGoals...), "\n"))
	brief.Jurisdiction = cmp.Or(brief.Jurisdiction, s.memory.Preferences().Jurisdiction)
	s.secrets.note(brief.Intent, brief.Done, brief.NonGoals, brief.Summary)
	for i, source := range brief.Sources {
		s.secrets.note(source.Text)
		brief.Sources[i].Name = redact.Text(source.Name)
	}
}

// waive takes the waived findings out of a review and accounts for them. It hides secrets in the rest.
func (s *settings) waive(r *assessors.Review) []Waived {
	s.secrets.noteFound(r)
	var waived []Waived
	for _, w := range s.config.Waivers {
		if !slices.ContainsFunc(r.Findings, w.Covers) {
			continue
		}
		if w.Expired(s.now) {
			s.warnings = append(s.warnings, fmt.Sprintf("The waiver of %s expired on %s.", w.Rule, w.Expires))
			continue
		}
		before := len(r.Findings)
		r.Findings = slices.DeleteFunc(r.Findings, w.Covers)
		waived = append(waived, Waived{w.Rule, before - len(r.Findings), redact.Text(w.Reason), w.Expires})
	}
	r.Findings, r.Coverage = hideIn(s.secrets, r.Findings), hideIn(s.secrets, r.Coverage)
	return waived
}
