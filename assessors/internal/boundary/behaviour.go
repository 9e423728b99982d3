package boundary

import (
	"cmp"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	// maxBearing bounds the lines that are offered for a person to look at.
	maxBearing = 20
	maxLine    = 1000
)

var (
	call = rx.New(`([\w.]+)!?\(`)
	// Verbs that name an effect, which a call of the same name carries out.
	effects = rootsOf("log email send charge delete cache retry store save print notify track upload refund publish post persist")
)

// checkBehaviour never vouches for a change. It crosses the limit only for a
// new call named after the forbidden effect whose line also names its object.
func (t target) checkBehaviour(p *rule.Pass) outcome {
	r := outcome{Open: true, Inferred: true, Note: "behaviour cannot be checked from the text of a change"}
	for _, want := range t.forbiddenCalls() {
		w := wordings.Of(p)
		for v := range w.ByFile(common(want[1:], w.changed.rowsWith)) {
			if v.Role == doc.RoleSource && t.within(v.File) {
				r.add(effectCalls(w, v, want)...)
			}
		}
	}
	if len(r.Crossed) == 0 {
		r.Bearing = t.bearing(p)
	}
	return r
}

// dataClasses give the fields that code holds for a class of data which it never names.
var dataClasses = []struct {
	called *rx.Pattern
	fields []string
}{
	{rx.New(`(?i)\bpii\b|\b(?:personal|sensitive)\b`), []string{"email", "phone", "ssn", "date of birth", "card number", "passport"}},
	{rx.New(`(?i)\b(?:sensitive|secrets|credentials)\b`), []string{"password", "api key", "access token"}},
}

// forbiddenCalls returns each effect and object that the target rules out, as stems with the effect first.
func (t target) forbiddenCalls() [][]string {
	want := t.roots
	if len(want) < 2 || !slices.Contains(effects, want[0]) {
		return nil
	}
	calls := [][]string{want}
	for _, class := range dataClasses {
		for _, field := range class.fields {
			if want[0] == "log" && class.called.Match(t.phrase) {
				calls = append(calls, append([]string{want[0]}, rootsOf(field)...))
			}
		}
	}
	return calls
}

var (
	definition = rx.New(`^\s*(?:export |async |pub |public |private |static )*(?:def|func|fn|fun|function|void)\b`)
	concealed  = rx.New(`(?i)mask|redact|hash|\blen\b|length|count\b|sanitis|sanitiz|scrub|bool\(|!= *(?:nil|null)|is not none`)
)

func effectCalls(w *wording, v *change.View, want []string) []change.Site {
	does := func(l *doc.Line) bool {
		if !hasAll(lineRoots(l.Bare, want), want[1:]) && !hasAll(lineRoots(interpolated(l.Code), want), want[1:]) || definition.Match(l.Bare) || concealed.Match(l.Bare) {
			return false
		}
		return slices.ContainsFunc(call.AllGroups(l.Bare[:min(len(l.Bare), 16*maxLine)]), func(m []string) bool {
			return slices.ContainsFunc(strings.Split(m[1], "."), func(part string) bool {
				name := rootsOf(part)
				return len(name) > 0 && (name[0] == want[0] && (len(name) == 1 && want[0] != "email" || hasAll(name, want)) || name[0] == "send" && slices.Contains(name, want[0]))
			})
		})
	}
	rows := common(want[1:], func(root string) []int { return w.In(v, w.table.spelling(root)) })
	if l := w.firstNet(rows, doc.Added, does); l != nil && w.firstNet(rows, doc.Removed, does) == nil {
		return []change.Site{{File: v.File, Line: l, Op: change.Add, What: "adds a call that does so"}}
	}
	return nil
}

var placeholder = rx.New(`\{[\w.]+\}`)

// interpolated returns the expressions that a line's strings embed.
func interpolated(code string) string {
	var out []string
	for _, m := range placeholder.AllGroups(code[:min(len(code), maxLine)]) {
		out = append(out, m[0])
	}
	return strings.Join(out, " ")
}

// lineRoots is rootsOf for a line that may hold one of want, and nil for any other: stemming is slow.
func lineRoots(text string, want []string) []string {
	text = text[:min(len(text), maxLine)]
	lower := strings.ToLower(text)
	if !slices.ContainsFunc(want, func(stem string) bool { return strings.Contains(lower, stem[:min(len(stem), 3)]) }) {
		return nil
	}
	return rootsOf(text)
}

// checkUse finds a name that the change starts to use, or to mention.
func (t target) checkUse(p *rule.Pass) outcome {
	names, literal := t.symbols, true
	for _, place := range t.places {
		if len(names)+len(t.words) == 0 {
			names, t.places = []string{strings.Trim(place.Text, "./")}, nil
		}
	}
	if len(names) == 0 && len(t.words) == 1 {
		names, literal = t.words, false
	}
	if len(names) == 0 || t.ops != change.Add {
		return t.checkBehaviour(p)
	}
	r := outcome{Open: !literal && !isPackage(names[0]), Inferred: !literal}
	var sites []change.Site
	for _, name := range names {
		sites = append(sites, t.newUses(wordings.Of(p), name, literal)...)
	}
	views := change.ViewsByFile.Of(p)
	slices.SortStableFunc(sites, func(a, b change.Site) int { return views[a.File].Number - views[b.File].Number })
	r.add(sites...)
	if r.Open {
		r.Note = "it could be used under another name"
	}
	return r
}

// newUses returns the first added use of a name in each file that gains more uses than it loses.
func (t target) newUses(w *wording, name string, literal bool) (sites []change.Site) {
	// A name in a comment counts even on a line that only moves.
	inComments := t.mode == mention || directive.Match(name)
	for v, rows := range w.ByFile(w.Any(name)) {
		if !v.Role.Authored() && t.mode != mention || !t.within(v.File) {
			continue
		}
		var first *doc.Line
		gained := 0
		for _, row := range rows {
			_, i := w.At(row)
			switch {
			case i < 0 || v.Lines[i].Op == doc.Context || !uses(v.File, &v.Lines[i], name, literal, inComments) || !inComments && !v.IsNet(i):
			case v.Lines[i].Op == doc.Removed:
				gained--
			default:
				gained, first = gained+1, cmp.Or(first, &v.Lines[i])
			}
		}
		if gained > 0 {
			sites = append(sites, change.Site{File: v.File, Line: first, Op: change.Add, What: "uses " + name, Unsure: len(t.symbols) > 0 && len(t.words) > 0})
		}
	}
	return sites
}

func uses(f *doc.File, l *doc.Line, name string, literal, inComments bool) bool {
	text := l.Bare
	switch {
	case inComments:
		text = l.Text
	case change.IsImport(l) || f.Role == doc.RoleManifest:
		text = l.Code
	case strings.HasPrefix(name, "@") || strings.Contains(name, " "):
		text = l.Text
	}
	if !literal {
		text = strings.ToLower(text)
	}
	return change.HasWord(text, name)
}
