package boundary

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	sizeLimit    = rx.New(`(?i)(?:more than|over|exceed|at most|under|max(?:imum)?(?: of)?|^than) (\d{1,6}) (?:changed )?(files?|lines?)\b`)
	onlyFiles    = rx.New(`(?i)^(?:(?:a|any|new|existing|the) )*files?$`)
	wholeTables  = rx.New(`(?i)\btables$`)
	createsTable = rx.New(`(?i)create|^\s*(?:export )?(?:model|class) |table\(`)
	aboutBodies  = rx.New(`(?i)\b(?:method|function)s? in\b`)
	runtime      = rx.New(`^(?:runtime|production|prod)$`)
	devOnly      = rx.New(`^(?:dev|development|test|dev-only)$`)
)

// check holds a diff or a source file to one target.
func (t target) check(p *rule.Pass) outcome {
	if m := sizeLimit.Groups(t.phrase); m != nil && p.Doc.Kind == doc.Diff && !strings.Contains(strings.ToLower(t.phrase), "function") {
		return checkSize(p.Doc, m[1], m[2])
	}
	if t.kind == nil && onlyFiles.Match(t.phrase) {
		t.kind = fileKind
	}
	t.recognisePath(p)
	var r outcome
	switch {
	case t.mode == behave:
		return t.checkBehaviour(p)
	case t.kind != nil && t.mode != mention:
		r = t.checkKind(p)
	case t.mode == use || t.mode == mention:
		return t.checkUse(p)
	case len(t.symbols) > 0 && !slices.Contains(containers, t.holder):
		r = t.checkSymbols(p)
	case len(t.words)+len(t.symbols) > 0:
		r = t.checkNamed(p)
	case len(t.places) > 0:
		r = t.checkPlaces(p)
	default:
		return t.checkBehaviour(p)
	}
	if t.mode == rework || t.kind == nil && (t.mode == weaken || t.mode == breaking) {
		r.doubt(`whether that is to "` + t.verb + `" it needs a person's judgement`)
	}
	if r.kept() && p.Doc.Kind == doc.Source && t.kind != schemaKind {
		r.Open, r.Note = true, "one file, with no earlier version, does not show what changed"
	}
	if r.kept() && p.Doc.Kind == doc.Diff && hasNamelessFile.Of(p) {
		r.Open, r.Note = true, noFileName
	}
	return r
}

// recognisePath takes a phrase for a path when a changed file is called exactly
// that, which settles names with spaces or rare extensions.
func (t *target) recognisePath(p *rule.Pass) {
	if t.kind != nil || len(t.symbols)+len(t.words) == 0 || t.mode == use || t.mode == mention {
		return
	}
	name := strings.Trim(strings.TrimPrefix(t.phrase, "anything in "), "`\"'")
	if strings.ContainsAny(name, "./") && len(change.Under(p, change.NewPlace(name))) > 0 {
		t.places, t.symbols, t.words, t.holder = []change.Place{change.NewPlace(name)}, nil, nil, ""
		if t.derive(); t.mode == behave {
			t.mode = touch
		}
	}
}

func checkSize(d *doc.Document, number, unit string) outcome {
	limit, _ := strconv.Atoi(number) // the pattern admits only six digits
	size := len(d.Files)
	if !strings.HasPrefix(strings.ToLower(unit), "file") {
		size = 0
		for _, f := range d.Files {
			size += f.Additions + f.Deletions
		}
	}
	if size <= limit {
		return outcome{}
	}
	s := change.OfFile(d.Files[0])
	s.What = "is part of a change of " + strconv.Itoa(size) + " " + unit
	return outcome{Crossed: []change.Site{s}}
}

// within reports whether a file is in the target's places, if it names any.
func (t target) within(f *doc.File) bool { return inAny(t.places, f) }

func inAny(places []change.Place, f *doc.File) bool {
	for i := range places {
		if places[i].Holds(f) {
			return true
		}
	}
	return len(places) == 0
}

func (t target) checkPlaces(p *rule.Pass) outcome {
	var r outcome
	meansAnother, aboutPart := t.meansAnother(p), partOfFile.Match(t.phrase)
	for _, v := range t.files(p) {
		s := v.Site()
		// Adding to a file, or removing from one, happens inside it.
		inside := s.Op == change.Edit && (t.ops == change.Add && s.File.Additions > 0 || t.ops == change.Remove && s.File.Deletions > 0) && aboutPart
		if s.Op&t.ops != 0 || inside {
			s.Unsure = inside && s.File.Additions > 0 && s.File.Deletions > 0 || meansAnother(s.File)
			r.add(s)
		}
	}
	for _, place := range t.places {
		if r.kept() && t.ops != change.Add && !strings.Contains(place.Text, "*") && p.Brief.Repo != nil && !exists(p, place) {
			r.Open, r.Note = true, "nothing in the repository is called "+place.Text+", so the path may be mistyped"
		}
	}
	return r
}

var partOfFile = rx.New(`(?i)^(?:(?:anything|code|lines) )?(?:to|from) \S+\.\w+$`)

func (t target) checkKind(p *rule.Pass) outcome {
	r := outcome{Open: t.kind.mayHide(p)}
	if r.Open {
		r.Note = "only the usual forms of " + t.kind.name + " are recognised"
	}
	sites := t.kind.find(p)
	if t.mode == weaken {
		sites = t.weakenings(p, sites)
	}
	narrow := t.narrowing(indexes.Of(p))
	blind := p.Doc.Kind == doc.Source && slices.Contains([]*kind{apiKind, signatureKind, dependencyKind, codeKind}, t.kind)
	onlyTables := t.kind == schemaKind && t.ops == change.Add && wholeTables.Match(t.phrase)
	var s change.Site
	for _, s = range sites {
		if !inAny(t.places, s.File) || !t.covers(&s, onlyTables) {
			continue
		}
		if s.Unsure = s.Unsure || blind; narrow(&s) {
			r.add(s)
		}
	}
	if t.kind == apiKind && t.mode == alter && t.ops == change.Any && aboutBodies.Match(t.phrase) {
		// An edit inside a method leaves the API as it was, and may still be what is meant.
		r.add(unsure(change.SitesOf(t.files(p)))...)
	}
	if t.kind == signatureKind && len(t.symbols) == 0 {
		r.demotePrivate(publicLines.Of(p))
	}
	return r
}

var publicLines = rule.NewMemo(func(p *rule.Pass) map[*doc.Line]bool {
	visible := map[*doc.Line]bool{}
	for _, s := range change.API.Of(p) {
		visible[s.Line] = true
	}
	return visible
})

// demotePrivate makes a question of each crossing that no outside caller can see.
func (r *outcome) demotePrivate(visible map[*doc.Line]bool) {
	all := r.Crossed
	r.Crossed = nil
	for _, s := range all {
		s.Unsure = s.Op != change.Edit && !visible[s.Line]
		r.add(s)
	}
}

// weakenings keeps what the kind's own rules find, and asks about other edits to what was there.
func (t target) weakenings(p *rule.Pass, sites []change.Site) []change.Site {
	edits := unsure(change.Keep(sites, func(s change.Site) bool { return s.Op != change.Add }))
	if t.kind.guard == "" {
		return edits
	}
	return append(guarded(p, t.kind.guard), edits...)
}

// covers reports whether the site is what the verb forbids, and may make it a question.
func (t target) covers(s *change.Site, onlyTables bool) bool {
	isAPI := t.kind == apiKind || t.kind == signatureKind
	switch {
	case t.mode == breaking && isAPI:
		return !s.Benign
	case t.mode == breaking:
		s.Unsure = true
	case onlyTables && s.Line != nil && !createsTable.Match(s.Line.Code):
		return false
	case t.kind == signatureKind && t.ops != change.Add && s.Op == change.Add:
		return false
	case isAPI && t.ops != change.Add && s.Op == change.Add:
		s.Unsure = true
	case t.kind == testKind && t.mode == alter && t.ops == change.Any && s.Op == change.Add:
		// New tests leave the tests as they were, unless the word was "touch".
		s.Unsure = true
	case t.kind.sites == nil && t.ops == change.Add && s.Op == change.Edit:
		s.Unsure = t.kind != docsKind || s.File.Deletions > 0
		return t.kind != fileKind && s.File.Additions > 0
	}
	return s.Op&t.ops != 0
}

// narrowing returns a test that applies the words which qualify a kind, as in
// "the payments table". It fails a site that is plainly about something else.
func (t target) narrowing(x *index) func(*change.Site) bool {
	switch {
	case len(t.roots) == 0:
		return func(*change.Site) bool { return true }
	case t.kind == dependencyKind && runtime.Match(strings.Join(t.words, " ")):
		return func(s *change.Site) bool { return !s.Benign }
	case t.isDevOnly():
		return func(s *change.Site) bool {
			s.Unsure = s.Unsure || !s.Benign
			return true
		}
	}
	bears := func(text string) bool { return text != "" && hasAll(x.rootsOf(text), t.roots) }
	return func(s *change.Site) bool {
		switch {
		case t.kind == schemaKind && s.Name != "":
			return t.narrowTable(x, s)
		case len(t.symbols) == 0 && bears(s.Name) || t.namesSymbol(s.Name):
		case len(t.symbols) > 0 && s.Name != "":
			return false
		case t.kind != schemaKind && hasAll(x.pathRoots(s.File), t.roots):
		case t.kind == configKind && s.Line != nil && bears(s.Line.Code):
		default:
			s.Unsure = true
		}
		return true
	}
}

func (t target) isDevOnly() bool {
	return t.kind == dependencyKind && devOnly.Match(strings.Join(t.words, " "))
}

func (t target) narrowTable(x *index, s *change.Site) bool {
	want := t.roots
	same := func(part string) bool { return slices.Equal(x.rootsOf(part), want) }
	inPath, inName := hasAll(x.pathRoots(s.File), want), hasAll(x.rootsOf(s.Name), want)
	switch table := strings.Contains(t.phrase, "table"); {
	case inName && slices.ContainsFunc(strings.Split(s.Name, "."), same):
	case inPath && !table && slices.ContainsFunc(strings.Split(path.Dir(change.Shortened(s.File.Path)), "/"), same):
	case inPath || inName || !table && (len(want) > 1 || !strings.Contains(t.phrase, "schema")) || environment.Match(t.phrase):
		s.Unsure = true
	default:
		return false
	}
	return true
}

var environment = rx.New(`(?i)\b(?:prod|production|live|main|core|legacy|shared|underlying|postgres\w*|mysql|sqlite|graphql|json)\b`)

// locates reports whether the target says for certain which files it means.
func (t target) locates() bool {
	return len(t.symbols) == 0 && len(t.words) == 0 && (len(t.places) > 0 || t.kind != nil && t.kind.holds != nil) ||
		t.isDevOnly() ||
		t.kind == nil && len(t.words) == 1 && (slices.Contains(containers, t.holder) || slices.Contains(usualDirectories, t.words[0]))
}

// allowance returns a test for a site that falls under the target as an exception.
func (t target) allowance(x *index) func(change.Site) bool {
	allows := func(change.Site) bool { return t.kind == nil && len(t.places) > 0 }
	switch {
	case t.isDevOnly():
		allows = func(s change.Site) bool { return s.Benign }
	case len(t.roots) > 0:
		allows = func(s change.Site) bool {
			return s.Name != "" && hasAll(x.rootsOf(s.Name), t.roots) || hasAll(x.pathRoots(s.File), t.roots)
		}
	case t.kind != nil && t.kind.holds != nil:
		holds := x.holder(t.kind)
		allows = func(s change.Site) bool { return holds(s.File) }
	}
	return func(s change.Site) bool {
		return (s.Op == 0 || s.Op&t.ops != 0) && inAny(t.places, s.File) && allows(s)
	}
}
