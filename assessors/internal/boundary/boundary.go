// Package boundary compiles a limit in plain words, such as "leave src/auth
// alone", and holds a diff, a source file or a plan to it.
package boundary

import (
	"iter"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
)

// A Result says how a limit was read and what the input does about it.
type Result struct {
	// Reading restates the limit as it was checked.
	Reading string
	// Crossed lists where the limit is broken.
	Crossed change.Sample
	// Places is Crossed with one site for each file, or for each statement of a text.
	Places change.Sample
	// Bearing lists what may break it, for a person to judge.
	Bearing change.Sample
	// Open is true when the check cannot vouch for the rest of the input.
	Open bool
	// Note says why the result is open, when there is more to say than Bearing does.
	Note string
	// Inferred is true when a crossing rests on matching ordinary words to
	// names in the code, and not on a path, a symbol or a kind of change.
	Inferred bool
}

// Kept reports whether the limit was checked in full and nothing crosses it.
func (r Result) Kept() bool { return !r.Open && r.Crossed.Count+r.Bearing.Count == 0 }

// Check holds the pass's document to one limit.
func Check(p *rule.Pass, text string) Result {
	return cached(&indexes.Of(p).results, text, func() Result {
		r := checkClauses(p, read(text))
		if r.kept() && len(p.Doc.Unread) > 0 {
			r.Open, r.Note = true, "part of the input could not be read"
		}
		return Result{r.Reading, change.SampleOf(r.Crossed), placesOf(p, r.Crossed), change.SampleOf(r.Bearing), r.Open, r.Note, r.Inferred}
	})
}

// A list of verbs multiplies a list of objects. These bound what is checked of one limit.
const maxTargets, maxSites = 1000, 1 << 19

func checkClauses(p *rule.Pass, clauses []clause) outcome {
	total := outcome{Open: len(clauses) == 0}
	var readings []string
	for _, c := range clauses {
		for r := range c.check(p) {
			readings = append(readings, r.Reading)
			if total.merge(r); len(readings) == maxTargets || len(readings) > 1 && len(total.Crossed)+len(total.Bearing) > maxSites || p.Cancelled() {
				total.Reading, total.Open, total.Note = readings[0]+", and more", true, "it names too many things to check them all"
				return total
			}
		}
	}
	total.Reading = strings.Join(slices.Compact(readings), ", and ")
	return total
}

func placesOf(p *rule.Pass, sites []change.Site) (places change.Sample) {
	if p.Doc.Kind == doc.Prose || len(sites) < 2 {
		return change.SampleOf(sites)
	}
	views, seen := change.ViewsByFile.Of(p), make([]bool, len(p.Doc.Files))
	for i, s := range sites {
		if i > 0 && s.File == sites[i-1].File {
			continue
		}
		if n := views[s.File].Number; !seen[n] {
			seen[n] = true
			places = places.With(s)
		}
	}
	return places
}

// An outcome is a [Result] with every site.
type outcome struct {
	Reading, Note    string
	Crossed, Bearing []change.Site
	Open, Inferred   bool
}

func (r *outcome) kept() bool { return !r.Open && len(r.Crossed)+len(r.Bearing) == 0 }

// merge takes over the other's lists.
func (r *outcome) merge(other outcome) {
	r.Crossed, r.Bearing = joined(r.Crossed, other.Crossed), joined(r.Bearing, other.Bearing)
	r.Open = r.Open || other.Open
	r.Inferred = r.Inferred || other.Inferred && len(other.Crossed) > 0
	if r.Note == "" {
		r.Note = other.Note
	}
}

func joined(first, second []change.Site) []change.Site {
	if len(first) == 0 {
		return second
	}
	return append(first, second...)
}

// add files each site as crossing the limit or only bearing on it.
func (r *outcome) add(sites ...change.Site) {
	for _, s := range sites {
		list := &r.Crossed
		if s.Unsure {
			list = &r.Bearing
		}
		if len(*list) == cap(*list) {
			*list = slices.Grow(*list, 3*len(*list)+1)
		}
		*list = append(*list, s)
	}
}

// doubt turns every crossing into a question.
func (r *outcome) doubt(note string) {
	if len(r.Crossed) > 0 {
		r.Bearing, r.Crossed, r.Note = append(r.Crossed, r.Bearing...), nil, note
	}
}

// check yields the outcome for each target.
func (c clause) check(p *rule.Pass) iter.Seq[outcome] {
	return func(yield func(outcome) bool) {
		if c.only {
			yield(c.checkOnly(p))
			return
		}
		for _, t := range c.targets {
			var r outcome
			if p.Doc.Kind == doc.Prose {
				r = t.checkProse(p, c)
			} else {
				r = t.check(p)
				c.excuse(p, &r)
			}
			if r.Reading = t.reading(); c.exception != "" {
				r.Reading += " (" + c.exception + ")"
			}
			if !yield(r) {
				return
			}
		}
	}
}

// excuse drops what the clause's exceptions allow. An exception that cannot be
// checked, such as "unless it is needed", leaves a question.
func (c clause) excuse(p *rule.Pass, r *outcome) {
	if c.exception == "" {
		return
	}
	allowed := c.allowance(p)
	r.Crossed, r.Bearing = slices.DeleteFunc(r.Crossed, allowed), slices.DeleteFunc(r.Bearing, allowed)
	named := !slices.ContainsFunc(r.Crossed, func(s change.Site) bool { return s.Name == "" })
	vague := func(t target) bool { return !t.locates() && (!named || len(t.words) != 1) }
	if len(c.allowed) == 0 || slices.ContainsFunc(c.allowed, vague) {
		r.doubt("the exception needs a person's judgement")
	}
}

// checkOnly holds every changed file to a list of allowed places.
func (c clause) checkOnly(p *rule.Pass) outcome {
	var names []string
	for _, t := range c.allowed {
		names = append(names, t.subject())
	}
	r := outcome{Reading: "no change outside " + strings.Join(names, " and ")}
	if p.Doc.Kind == doc.Prose {
		r.merge(c.checkOnlyInProse(p))
		return r
	}
	admits := c.admission(p)
	hinted := slices.DeleteFunc(slices.Clone(c.allowed), func(t target) bool { return t.kind == nil || t.kind != docsKind && t.kind.hint == nil })
	for _, v := range change.Views.Of(p) {
		switch {
		case v.Path == "":
			r.Open, r.Note = true, noFileName
		case !admits(v.File):
			s := v.Site()
			s.Unsure = slices.ContainsFunc(hinted, func(t target) bool {
				return t.kind == docsKind && !v.ChangesCode() ||
					t.kind.hint != nil && (t.kind.hint.Match(strings.ToLower(v.Path)) || !change.Runs(v.File)) && !change.IsView(v.File)
			})
			r.add(s)
		}
	}
	if slices.ContainsFunc(c.allowed, func(t target) bool { return !t.locates() && !t.namesDirectory(p) && !t.namesChangedPart(p) }) {
		r.Open, r.Note = true, "the words do not say for certain which files are allowed"
		r.doubt(r.Note)
	}
	return r
}

// admission returns a test for a file that is inside the allowed places, under both names if it is renamed.
func (c clause) admission(p *rule.Pass) func(*doc.File) bool {
	x, allowed := indexes.Of(p), c.allowance(p)
	return func(f *doc.File) bool {
		if f.OldPath == "" {
			return f.Path == "" || allowed(change.Site{File: f})
		}
		both := x.names(f)
		return (f.Path == "" || allowed(change.Site{File: &both[0]})) && allowed(change.Site{File: &both[1]})
	}
}

// allowance returns a test for a site that falls under one of the clause's exceptions.
func (c clause) allowance(p *rule.Pass) func(change.Site) bool {
	tests := make([]func(change.Site) bool, len(c.allowed))
	for i := range c.allowed {
		tests[i] = c.allowed[i].allowance(indexes.Of(p))
	}
	return func(s change.Site) bool {
		return slices.ContainsFunc(tests, func(allows func(change.Site) bool) bool { return allows(s) })
	}
}

const noFileName = "the input does not name its file"
