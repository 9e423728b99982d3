package boundary

import (
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	usualDirectories = strings.Fields("src lib pkg cmd internal bin scripts tools examples vendor dist public assets static third_party node_modules")
	// A quantity is changed by giving it another value, not by editing a file named after it.
	quantity   = rx.New(`(?:^| )(?:prices?|pricing|fees?|rates?|timeouts?|limits?|defaults?|thresholds?|values?|ttls?|ports?|sizes?|counts?|amounts?|intervals?|lengths?|durations?|quotas?|colou?rs?|messages?|urls?|constants?)$`)
	emptyNoun  = rx.New(` (?:values?|settings?|numbers?|counts?)$`)
	nameJoints = strings.NewReplacer("::", ".", "#", ".")
)

// namesSymbol reports whether a dotted name is, or belongs to, one of the target's symbols.
func (t target) namesSymbol(name string) bool {
	for i, wanted := range t.parts {
		last := wanted[len(wanted)-1]
		isNamed, isOwned := false, len(wanted) == 1 || !strings.Contains(name, ".")
		for part := range strings.SplitSeq(name, ".") {
			isNamed = isNamed || part == last || t.holder != "" && strings.EqualFold(part, last) && last == strings.ToLower(last)
			isOwned = isOwned || part == wanted[len(wanted)-2]
		}
		// A lower-case qualifier is a package, which a declaration does not repeat.
		if name != "" && (t.symbols[i] == name || isNamed && (isOwned || strings.ToLower(wanted[0]) == wanted[0])) {
			return true
		}
	}
	return false
}

// ownNames returns the symbols without their qualifiers. All that [target.namesSymbol] accepts holds one.
func (t target) ownNames() []string {
	names := make([]string, len(t.symbols))
	for i, symbol := range t.symbols {
		names[i] = symbol[strings.LastIndexAny(symbol, ".:#")+1:]
	}
	return names
}

// checkSymbols finds edits to the definition of a named function, type or setting. A call to it is no edit.
func (t target) checkSymbols(p *rule.Pass) outcome {
	var r outcome
	names := t.ownNames()
	if t.ops == change.Add || t.ops == change.Remove || t.ops == change.Rename {
		named := symbolTable.Of(p)
		r.add(named.keep(named.Any(names...), func(s change.Site) bool {
			return s.Op&t.ops != 0 && t.namesSymbol(s.Name) && t.within(s.File)
		})...)
		if len(r.Crossed) == 0 {
			r.merge(t.checkUse(p))
		}
		return r
	}
	packages, w := dependencyTable.Of(p), wordings.Of(p)
	r.add(packages.keep(packages.Any(names...), func(s change.Site) bool { return slices.Contains(t.symbols, s.Name) })...)
	showing := w.Any(names...)
	for _, v := range t.files(p) {
		if v.IsDocs() || !v.ChangesCode() || p.Cancelled() {
			continue
		}
		if rows := w.In(v, showing); len(rows) > 0 && slices.ContainsFunc(names, func(name string) bool { return w.shows(rows, name) }) {
			if s, found := t.symbolEdit(p, v, rows, names); found {
				r.add(s)
				continue
			}
		}
		if !change.IsTest(v.File) && v.Blind() != nil {
			r.add(change.Site{File: v.File, Line: v.Blind(), What: "is in a function whose name the diff does not show", Unsure: true})
		}
	}
	if len(t.words) > 0 {
		r.doubt(`whether that changes its "` + strings.Join(t.words, " ") + `" needs a person's judgement`)
	}
	return r
}

// symbolEdit looks for an edit to a symbol in a file that shows it in the given rows.
func (t target) symbolEdit(p *rule.Pass, v *change.View, rows []int, names []string) (change.Site, bool) {
	f, latest := v.File, change.Scope{Last: -1}
	for _, i := range indexes.Of(p).scopeTable(v).Any(names...) {
		if scope := v.Scopes()[i]; scope.Last > latest.Last && t.namesSymbol(scope.Name) {
			latest = scope
		}
	}
	if name := latest.Name; name != "" {
		return change.Site{File: f, Line: v.Outline().Edits[latest.Last].Line, Op: change.Edit, Name: name, What: "edits " + name, Unsure: change.IsTest(f)}, true
	}
	sets := func(l *doc.Line) bool {
		return !change.IsTest(f) && settingKey.Match(l.Code) && t.namesSymbol(settingKey.Groups(l.Code)[1])
	}
	if l := wordings.Of(p).firstNet(rows, doc.Removed, sets); l != nil {
		name := settingKey.Groups(l.Code)[1]
		return change.Site{File: f, Line: l, Op: change.Edit, Name: name, What: "edits " + name}, true
	}
	base := strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))
	return v.Site(), t.namesSymbol(base) || slices.ContainsFunc(t.symbols, func(s string) bool { return change.NewPlace(s + "/").Holds(f) })
}

var settingKey = rx.New(`^\s*(?:export )?["']?([\w.-]+)["']?\s*(?::|=[^=])`)

// checkNamed ties ordinary words, such as "the parser" or "prices", to the paths, declarations and values that bear them.
func (t target) checkNamed(p *rule.Pass) outcome {
	if name := slices.Concat(t.symbols, t.words); len(name) == 1 && len(t.places) == 0 && t.namesDirectory(p) {
		return t.checkDirectory(p, name[0])
	}
	if last := len(t.words) - 1; last > 0 && t.words[last] == "flow" {
		t.words, t.holder = t.words[:last], "logic" // code is named after what the flow is about
		t.derive()
	}
	r := outcome{Inferred: true}
	if len(t.words) == 1 {
		packages := dependencyTable.Of(p)
		r.add(packages.keep(packages.Any(t.words...), func(s change.Site) bool {
			return s.Op&t.ops != 0 && t.words[0] == s.Name[strings.LastIndexAny(s.Name, ":/")+1:]
		})...)
	}
	if t.ops == change.Add || t.ops == change.Remove || t.ops == change.Rename {
		r.add(t.namedDeclarations(p)...)
	} else {
		r.add(t.namedValues(p)...)
		r.add(t.upgrades(p)...)
		r.add(t.namedModels(p)...)
		r.add(t.namedCode(p)...)
	}
	if len(r.Crossed) == 0 && t.mayConcern(p) {
		r.Open, r.Note = true, "the words name no path, symbol or kind of change that can be checked for certain"
		if len(r.Bearing) == 0 {
			r.Bearing = t.bearing(p)
		}
	} else if len(r.Crossed) == 0 {
		// The words may be about the very tests or documents that change.
		r.Bearing = change.Keep(t.bearing(p), func(s change.Site) bool { return !change.IsTest(s.File) })
		r.Open = t.holder == "" && !t.namesPart() && !quantity.Match(t.phrase) && slices.ContainsFunc(t.files(p), (*change.View).IsDocs)
	}
	return r
}

// namesDirectory reports whether the target's one word is a directory's name.
func (t target) namesDirectory(p *rule.Pass) bool {
	name := slices.Concat(t.symbols, t.words)
	if len(name) != 1 || t.kind != nil {
		return false
	}
	if slices.Contains(containers, t.holder) || slices.Contains(usualDirectories, name[0]) {
		return true
	}
	place := change.NewPlace(name[0] + "/")
	plain := (t.mode == touch || t.mode == behave) && t.holder == "" && !strings.HasPrefix(strings.ToLower(t.phrase), "the ")
	return plain && (len(change.Under(p, place)) > 0 || p.Brief.Repo != nil && exists(p, place))
}

// checkDirectory reads the name as a path, and asks about paths that only resemble it.
func (t target) checkDirectory(p *rule.Pass, name string) outcome {
	want := rootsOf(name)
	t.places = []change.Place{change.NewPlace(name)}
	r := t.checkPlaces(p)
	if !strings.HasPrefix(t.holder, "dir") && !strings.HasPrefix(t.holder, "folder") && !slices.Contains(usualDirectories, name) {
		// Tests and documents that are named after a module may or may not be part of it.
		matched := r.Crossed
		r.Crossed = nil
		for _, s := range matched {
			s.Unsure = (change.IsTest(s.File) || change.ViewsByFile.Of(p)[s.File].IsDocs()) && !t.places[0].MatchesFromRoot(s.File.Path)
			r.add(s)
		}
	}
	for _, i := range pathTable.Of(p).spellingAll(want) {
		v := change.Views.Of(p)[i]
		s := v.Site()
		if closeness := indexes.Of(p).nearness(v.Path, want); closeness > 0 && s.Op&t.ops != 0 && v.IsProduct() && !t.within(v.File) {
			s.Unsure = closeness < exact
			r.add(s)
		}
	}
	return r
}

// How closely a path bears a name.
const (
	resembles = 1 // the words are all somewhere in the path
	exact     = 2 // a directory or the file is called just that
)

// roleWords say what a file is, not what it is about.
var roleWords = []string{"servic", "modul", "control", "handler", "manag", "middlewar", "impl", "compon", "page", "screen"}

func (x *index) nearness(name string, want []string) int {
	if !hasAll(x.rootsOf(name), want) {
		return 0
	}
	for part := range strings.SplitSeq(strings.TrimSuffix(name, path.Ext(name)), "/") {
		have := x.rootsOf(part)
		about := slices.DeleteFunc(slices.Clone(have), func(stem string) bool { return slices.Contains(roleWords, stem) })
		if slices.Equal(have, want) || slices.Equal(about, want) {
			return exact
		}
	}
	return resembles
}

// namedValues finds a setting that bears the words and gets another value.
func (t target) namedValues(p *rule.Pass) []change.Site {
	phrase := strings.Join(t.words, " ")
	want := rootsOf(emptyNoun.Replace(phrase, ""))
	// A default is the value that a declaration gives, and is seldom called so.
	declared := rootsOf(strings.TrimPrefix(emptyNoun.Replace(phrase, ""), "default "))
	var sites []change.Site
	needed := declared
	if len(needed) == 0 {
		needed = want
	}
	x, files, views := indexes.Of(p), common(declared, wordings.Of(p).filesWith), change.ViewsByFile.Of(p)
	if len(files) == 0 && len(declared) > 0 {
		return nil
	}
	for _, i := range valueTable.Of(p).spellingAll(needed) {
		v := change.Values.Of(p)[i]
		if _, shown := slices.BinarySearch(files, views[v.File].Number); v.Operator || !shown && len(declared) > 0 || !t.within(v.File) {
			continue
		}
		names := v.Line.Bare
		if v.File.Lang.IsData() || !v.Text {
			names = v.Line.Code
		}
		own := hasAll(x.rootsOf(names), want) || hasAll(x.rootsOf(assigned.Find(names)), declared)
		if own || !v.Text && hasAll(slices.Concat(x.rootsOf(names), x.rootsOf(surroundings(v))), want) {
			v.Unsure = !quantity.Match(phrase) && (v.Text || !own) || v.Text && !assignsLiteral.Match(v.Line.Code)
			sites = append(sites, v.Site)
		}
	}
	return sites
}

// assigned matches the name, with its type, that a line gives a value to.
var assigned = rx.New(`^[^(=]*=|^[^(:]*:`)

var assignsLiteral = rx.New(`^[^(]*[:=]\s*["'][^"']*["'][,;]?\s*$`)

// namedModels finds the tables that are called by the words.
func (t target) namedModels(p *rule.Pass) []change.Site {
	if t.holder != "model" {
		return nil
	}
	x, models := indexes.Of(p), schemaTable.Of(p)
	same := func(s change.Site) bool { return slices.Equal(x.rootsOf(s.Name), t.roots) }
	if len(t.roots) == 0 {
		return change.Keep(models.sites, same)
	}
	return models.keep(models.spellingAll(t.roots), same)
}

// namedCode finds code that changes in a file or declaration called by the words.
func (t target) namedCode(p *rule.Pass) []change.Site {
	x, want := indexes.Of(p), t.roots
	isValue := t.mode != touch && t.holder == "" && quantity.Match(strings.Join(t.words, " "))
	// When the task is itself about the thing, only a person can tell its logic from the rest of it.
	asked := t.holder == "logic" && hasAll(x.rootsOf(p.Brief.Intent), want)
	var sites []change.Site
	for _, i := range common(want, wordings.Of(p).filesWith) {
		v, f := change.Views.Of(p)[i], p.Doc.Files[i]
		if !v.IsProduct() || !v.ChangesCode() && !f.Binary || !t.within(f) {
			continue
		}
		s, closeness := v.Site(), x.nearness(f.Path, want)
		if closeness < exact && f.Status != doc.Created {
			for _, n := range x.scopeTable(v).spellingAll(want) {
				scope := v.Scopes()[n]
				if near := x.nearness(strings.ReplaceAll(scope.Name, ".", "/")+".", want); near > closeness {
					closeness, s.Line, s.What = near, v.Outline().Edits[scope.First].Line, "edits "+scope.Name
				}
			}
		}
		if closeness > 0 {
			s.Unsure = closeness < exact || isValue || asked || t.holder == "logic" && change.IsView(f)
			sites = append(sites, s)
		}
	}
	return sites
}

// namedDeclarations finds a declaration or file that bears the words and is added or removed.
func (t target) namedDeclarations(p *rule.Pass) []change.Site {
	x, want := indexes.Of(p), t.roots
	var sites []change.Site
	parts := partTable.Of(p)
	for _, row := range parts.spellingAll(want) {
		s := parts.sites[row]
		name := ownName(s)
		if len(sites) < maxBearing && s.Op&t.ops != 0 && t.within(s.File) && hasAll(x.rootsOf(name), want) {
			s.Unsure = t.ops == change.Add && s.File.Status != doc.Created && mentionedBefore(p, s.File, want) || t.ops != change.Add && x.nearness(name, want) < exact
			sites = append(sites, s)
		}
	}
	return sites
}

func mentionedBefore(p *rule.Pass, f *doc.File, want []string) bool {
	w, v := wordings.Of(p), change.ViewsByFile.Of(p)[f]
	rows := common(want, func(root string) []int { return w.In(v, w.table.spelling(root)) })
	return hasAll(indexes.Of(p).pathRoots(f), want) || slices.ContainsFunc(rows, func(row int) bool {
		l := w.Line(row)
		return l != nil && l.Op != doc.Added && hasAll(lineRoots(l.Bare, want), want)
	})
}
