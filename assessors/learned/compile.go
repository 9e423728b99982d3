package learned

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/internal/search"
	"github.com/edagent/ed-agent/assessors/rule"
)

// A matcher looks for one term. Either function may be nil.
type matcher struct {
	// what names the term in a finding.
	what string
	// anchors are texts of which every match holds one, or nil.
	anchors  []string
	line     func(f *doc.File, l *doc.Line) strength
	sentence func(s *doc.Sentence) bool
}

// strength says how surely a line breaks a rule.
type strength int

const (
	absent strength = iota
	// aside is a match in a comment, which informs but never stops.
	aside
	present
)

func presentIf(found bool) strength {
	if found {
		return present
	}
	return absent
}

// Compile turns specs into rules of the learned family. It returns the rules of
// the valid specs even when it also returns an error naming the others.
func Compile(specs []Spec) ([]rule.Rule, error) {
	var (
		rules []rule.Rule
		errs  []error
	)
	for _, s := range specs {
		if r, err := s.compile(); err != nil {
			errs = append(errs, err)
		} else {
			rules = append(rules, r)
		}
	}
	return rules, errors.Join(errs...)
}

func (s Spec) compile() (rule.Rule, error) {
	matchers, err := s.matchers()
	if err != nil {
		return rule.Rule{}, fmt.Errorf("rule %q: %w", s.ID, err)
	}
	r := rule.Rule{
		ID: s.ID, Family: rule.Learned, Severity: s.Severity, Title: s.Message, Reason: s.Describe(),
		Remedy: "Change the work to follow the rule, or have a person say why it does not apply here.",
	}
	switch s.Trigger {
	case Question:
		r.Document = func(p *rule.Pass) {
			p.NotChecked(fmt.Sprintf("Standing question %s, which only a person can check: %s", s.ID, s.Message))
		}
	case Path:
		r.Document = s.checkPaths
	default:
		c := check{s, matchers, rule.NewMemo(func(*rule.Pass) map[*doc.File]bool { return map[*doc.File]bool{} })}
		r.Line, r.Sentence, r.Keywords = c.line, c.sentence, anchorsOfAll(matchers)
	}
	return r, nil
}

func (s Spec) matchers() ([]matcher, error) {
	if err := s.checkFields(); err != nil || s.Trigger == Question || s.Trigger == Path {
		return nil, err
	}
	matchers := make([]matcher, len(s.Terms))
	for i, term := range s.Terms {
		var err error
		if matchers[i], err = s.matcher(term); err != nil {
			return nil, err
		}
	}
	return matchers, nil
}

func (s Spec) matcher(term string) (matcher, error) {
	if s.Trigger != Regexp {
		term = strings.TrimSpace(straighten(strings.ToValidUTF8(term, "\uFFFD")))
	}
	switch s.Trigger {
	case Phrase:
		return phraseMatcher(term, s.Message), nil
	case Keywords:
		return keywordMatcher(term, s.Message)
	case Regulation:
		return regulationMatcher(term), nil
	case Code:
		return codeMatcher(term), nil
	case Name:
		return nameMatcher(term), nil
	case Regexp:
		return regexpMatcher(term)
	case Style:
		return styleMatcher(term)
	}
	return matcher{}, fmt.Errorf("the trigger %q is unknown: use phrase, keywords, regulation, code, name, regexp, style, path or question", s.Trigger)
}

// A check is a compiled spec.
type check struct {
	Spec
	terms    []matcher
	reported *rule.Memo[map[*doc.File]bool]
}

func (c check) line(p *rule.Pass, f *doc.File, i int) {
	for _, m := range c.terms {
		if m.line == nil {
			continue
		}
		if found := m.line(f, &f.Lines[i]); found != absent {
			hit := rule.Hit{File: f, Line: &f.Lines[i]}
			if found == aside && c.Severity.Stops() {
				hit.Severity = rule.Medium
			}
			c.report(p, m, hit)
			return
		}
	}
}

func (c check) sentence(p *rule.Pass, f *doc.File, s *doc.Sentence) {
	if i := slices.IndexFunc(c.terms, func(m matcher) bool { return m.sentence(s) }); i >= 0 && !s.QuotesLimit() {
		c.report(p, c.terms[i], rule.Hit{File: f, Sentence: s})
	}
}

func (c check) report(p *rule.Pass, m matcher, hit rule.Hit) {
	if holdsRules(hit.File.Path) {
		return
	}
	if !c.covers(hit.File.Path) {
		if hit.File.Path == "" {
			p.NotChecked(fmt.Sprintf("Rule %s applies only to %s, and the input has no file name.", c.ID, strings.Join(c.Paths, ", ")))
		}
		return
	}
	if c.Trigger == Regulation {
		reported := c.reported.Of(p)
		if reported[hit.File] {
			return
		}
		reported[hit.File] = true
	}
	hit.Message = fmt.Sprintf("This %s, and a standing rule says: %s", m.what, c.Message)
	p.Report(hit)
}

func (s Spec) checkPaths(p *rule.Pass) {
	if p.Doc.Kind != doc.Diff {
		return
	}
	literals := make([]string, len(s.Terms))
	for i, glob := range s.Terms {
		literals[i] = search.Literal(strings.TrimPrefix(glob, "./"))
	}
	for _, i := range change.PathIndex.Of(p).Any(literals...) {
		f := p.Doc.Files[i]
		guarded := func(glob string) bool { return GlobMatches(glob, f.Path) || GlobMatches(glob, f.OldPath) }
		if s.covers(f.Path) && slices.ContainsFunc(s.Terms, guarded) {
			p.Report(rule.Hit{File: f, Evidence: f.Path, Message: fmt.Sprintf("%s is %s, and a standing rule says: %s", f.Path, f.Status, s.Message)})
		}
	}
}

// holdsRules reports whether a file states rules, and so has to name what they ban.
func holdsRules(name string) bool {
	return path.Base(name) == "Ed_agents_Claude.md" || strings.HasPrefix(name, ".ed-agent/")
}
