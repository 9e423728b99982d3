package summary

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	// directGap is what may stand between a verb and a file that is its object. "@" stands for another file.
	directGap = rx.New(`^(?:\W|\b(?:the|a|an|new|old|unused|obsolete|both|and|files?|test|config|migration|helper|module|script)\b)*$`)
	placeGap  = rx.New(`\b(?:in|into|inside|to|from|at) (?:\W|\b(?:the|a|new|both|and|files?|the \w+ (?:script|template))\b)*$`)
	citing    = rx.New(`\b(?:see|like|as|per|that|which|when|where|while|because|since|by|using|via|so|than|after|before|for|with|links?|references?|refer\w*|mentions?|paths?|similar|according|following|mirroring|matching|copying|based|modell?ed|same|defined|described|declared|documented|used|found|listed|reported|introduced|seen|shown|specified|set|noted|(?:pointing|linking|referring|writing|reading|loading|saving|looking|searching) (?:in|to|from|into)|to (?:match|use|read|load|call|point|write|look))\b`)
	afterFile = rx.New(`^[\x60"']?(?:$|[,:;.)]|\s+(?:[(-]|(?:files?|and|to|with|for|so|in|by|as|which|that|accordingly|too|covering|from|now|since|because|entirely)\b))`)
	fileLeads = rx.New(`^[\x60"']?(?: now |:\s|\s-\s)`)
	symptom   = rx.New(`\b(?:crash|error|failure|warning|exception|panic|regression|failing|flaky|test|build)s?\b`)
)

// checkFiles holds each file that the statement says is changed to the diff.
func checkFiles(p *rule.Pass, s statement) []verdict {
	if s.verb == "" {
		return checkLeadingFile(p, s)
	}
	if !s.changes() {
		return nil
	}
	var verdicts []verdict
	paths, offsets := change.Paths(s.object)
	gap, from := "", 0
	for i, name := range paths {
		gap, from = gap+strings.ToLower(s.object[from:offsets[i]]), offsets[i]+len(name)
		if direct := directGap.Match(gap); change.IsFile(name) && !strings.Contains(name, "*") && afterFile.Match(s.object[from:]) {
			if direct && acting.Match(s.verb) || !direct && s.actsIn(gap, name) {
				verdicts = append(verdicts, judgeFile(p, name, s, direct && !strings.HasPrefix(strings.Trim(s.object[from:], "` "), "from")))
			}
		}
		gap += "@"
	}
	return verdicts
}

// checkLeadingFile reads an entry in a list of changed files, or "web/limit.go now caps it".
func checkLeadingFile(p *rule.Pass, s statement) []verdict {
	if s.negated || !s.listed && !strings.Contains(s.lower, " now ") {
		return nil
	}
	paths, offsets := change.Paths(s.text)
	if len(paths) == 0 || !change.IsFile(paths[0]) || !directGap.Match(s.lower[:offsets[0]]) {
		return nil
	}
	if after := s.lower[offsets[0]+len(paths[0]):]; s.listed || strings.Contains(paths[0], "/") && fileLeads.Match(after) && strings.Contains(after, " now ") {
		return []verdict{judgeFile(p, paths[0], s, false)}
	}
	return nil
}

// actsIn reports whether the words between the verb and a file make it the place of the change.
func (s statement) actsIn(gap, name string) bool {
	if testObject.Match(gap) && doc.RoleOf(name) == doc.RoleTest {
		gap = strings.Replace(gap, " for ", " ", 1)
	} else if testObject.Match(gap) && s.adds() {
		return false // the file is what the tests are about
	}
	preposition := placeGap.Find(gap)
	switch {
	case preposition == "" || citing.Match(gap):
		return false
	case strings.HasPrefix(preposition, "from"):
		return s.removes()
	case strings.HasPrefix(preposition, "to"):
		return s.adds() || strings.HasPrefix(s.verb, "mov") || strings.HasPrefix(s.verb, "renam")
	}
	// A fault that shows in one file may be mended in another.
	return !strings.HasPrefix(s.verb, "fix") || !symptom.Match(gap)
}

// judgeFile looks for a named file. whole says that the verb applies to the file itself.
func judgeFile(p *rule.Pass, name string, s statement, whole bool) verdict {
	views, paths := change.Views.Of(p), change.PathIndex.Of(p)
	var sites change.Sample
	deleted := false
	for i := range paths.Rows(name[strings.LastIndexAny(name, `/\`)+1:]) {
		if v := views[i]; sameFile(v.Path, name) || sameFile(v.OldPath, name) {
			sites, deleted = sites.With(v.Site()), deleted || v.Status == doc.Deleted || v.Status == doc.Renamed || v.Additions == 0
		}
	}
	switch {
	case sites.Count > 0 && whole && s.removes() && !deleted:
		sites.First[0].What = "is edited, not deleted"
		return refutedBy(change.SampleOf(sites.First[:1]))
	case sites.Count > 0:
		return shownBy(sites)
	}
	if near := namesake(p, name); near != nil && (!strings.Contains(name, "/") || !existsInRepo(p, name)) {
		return open(fmt.Sprintf("The diff has %s, not %s.", near.Path, name))
	}
	if slices.ContainsFunc(p.Doc.Files, func(f *doc.File) bool { return f.Path == "" }) || showsChanged(p, path.Base(name)) {
		return open(name + " is not among the changed files, though the change may refer to it.")
	}
	return refuted(name + " is not in the diff.")
}

// namesake returns the first file of the same sort that is called the same, but for its directory or extension, or nil.
func namesake(p *rule.Pass, name string) *doc.File {
	stem := func(name string) string { return strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name))) }
	want, role := stem(name), doc.RoleOf(name)
	for i := range change.PathIndex.Of(p).Rows(want) {
		if f := p.Doc.Files[i]; stem(f.Path) == want && change.IsTest(f) == (role == doc.RoleTest) && (f.Role == doc.RoleDocs) == (role == doc.RoleDocs) {
			return f
		}
	}
	return nil
}

func sameFile(inDiff, named string) bool {
	a, b := "/"+strings.ToLower(inDiff), "/"+strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(named, `\`, "/"), "./"))
	return inDiff != "" && (strings.HasSuffix(a, b) || strings.HasSuffix(b, a) && strings.HasPrefix(named, "/"))
}

func existsInRepo(p *rule.Pass, name string) bool {
	if p.Brief.Repo == nil {
		return false
	}
	_, err := fs.Stat(p.Brief.Repo, path.Clean(name))
	return err == nil
}

var fileCount = rx.New(`^\W*(?:in total,? )?(?:only |just )?` + count + ` files? (?:(?:was|were|are) )?(?:changed|modified|touched)(?:$|,| in total)|^\W*(?:i |this |this change )?(?:only )?(?:changed|modified|touched|touches) (?:only |just )?` + count + ` files?(?:$|:| in total)|^\W*(?:i )?(?:updated|edited|changed|modified) ` + count + ` files\b|^\W*(?:the )?changes? (?:spans?|touch(?:es)?) ` + count + ` files$`)

var fileCounts = rule.NewMemo(func(p *rule.Pass) (files struct{ all, edited int }) {
	all, edited := map[string]bool{}, map[string]bool{}
	for _, f := range p.Doc.Files {
		all[f.Path] = true
		if f.Status == doc.Modified && f.Role != doc.RoleLockfile && f.Role != doc.RoleGenerated {
			edited[f.Path] = true
		}
	}
	files.all, files.edited = len(all), len(edited)
	return files
})

func checkFileCount(p *rule.Pass, s statement) []verdict {
	if !speaksForAll(p) || !strings.Contains(s.lower, " file") {
		return nil
	}
	m := fileCount.Groups(s.lower)
	if m == nil {
		return nil
	}
	files := fileCounts.Of(p)
	reason := fmt.Sprintf("The diff changes %s.", plural(files.all, "file"))
	switch said := countOf(m[1] + m[2] + m[3] + m[4]); {
	case said == files.all:
		return []verdict{confirmed(reason)}
	case m[3] != "" && said < files.all:
		return []verdict{open(reason)}
	case said == files.edited:
		return []verdict{open(reason + " The count leaves out new, deleted or generated files.")}
	}
	return []verdict{refuted(reason)}
}

type deliverable struct {
	name  string
	said  mention
	files *rule.Memo[change.Sample]
	// inline is true when the thing may also be written inside a source file.
	inline bool
}

// A mention finds some nouns, and finds them as the object of a verb.
type mention struct{ nouns, object *rx.Pattern }

// mayBeIn leaves the long pattern unread for a lower-case text without the nouns.
func (m mention) mayBeIn(text string) bool {
	literals := m.nouns.Literals()
	return literals == nil || slices.ContainsFunc(literals, func(literal string) bool { return strings.Contains(text, literal) })
}

func object(nouns string) mention {
	return mention{rx.New(nouns), rx.New(`(?:^|, | and )(?:(?:the|a|an|new|corresponding|relevant|matching|api|user|project|database|db) )*(?:(?:entry|note|line|section) (?:to|in) (?:the )?)?(?:` + nouns + `)(?: (?:entry|entries|file|section|note))?(?:$|[,.:]| (?:and|to|for|with|accordingly|too|as well|about|under|noting|that|describing)\b)`)}
}

var docsFiles = change.FilesThat(change.IsDocs)

var deliverables = []deliverable{
	{"changelog", object(`change ?log|release notes`), change.FilesThat(change.IsChangelog), false},
	{"README", object(`readme`), change.FilesThat(change.IsReadme), false},
	{"documentation", object(`docs|documentation`), docsFiles, true},
	{"docstring", object(`docstrings?|jsdoc(?: comments?)?|(?:doc|inline|code) comments?`), docsFiles, true},
	{"workflow", object(`(?:ci|github actions?) (?:workflows?|pipelines?|config(?:uration)?|jobs?)`), change.FilesThat(func(f *doc.File) bool { return f.Role == doc.RoleCI }), false},
	{"migration", object(`migration`), change.FilesThat(func(f *doc.File) bool {
		return f.Role == doc.RoleMigration || f.Lang == doc.SQL || strings.Contains(strings.ToLower(f.Path), "migrat")
	}), false},
}

var (
	documentedIn = rx.New(`^.* in ((?:the )?(?:readme|changelog|docs))$`)
	revising     = rx.New(`^(?:updat|document|revised|refreshed|rewrote|expanded|edited)`)
)

// checkDeliverables looks for a file of the kind that the statement says was written.
func checkDeliverables(p *rule.Pass, s statement) []verdict {
	if !s.adds() && !revising.Match(s.verb) {
		return nil
	}
	text := strings.ToLower(s.object)
	if !slices.ContainsFunc(deliverables, func(d deliverable) bool { return d.said.mayBeIn(text) }) {
		return nil
	}
	if !citing.Match(text) {
		text = documentedIn.Replace(text, "$1")
	}
	var verdicts []verdict
	for _, d := range deliverables {
		if !d.said.mayBeIn(text) {
			continue
		}
		at := d.said.object.Index(text)
		if at == nil || citing.Match(text[:at[0]]) {
			continue
		}
		switch sites := d.files.Of(p); {
		case sites.Count > 0:
			verdicts = append(verdicts, shownBy(sites))
		case d.inline && changesComments.Of(p) || showsChanged(p, d.name) || d.name == "changelog" && docsFiles.Of(p).Count > 0 && !strings.Contains(text, "changelog"):
			verdicts = append(verdicts, open("No "+d.name+" file changes, though other text does."))
		default:
			verdicts = append(verdicts, refuted("No "+d.name+" changes in the diff."))
		}
	}
	return verdicts
}

var changesComments = rule.NewMemo(func(p *rule.Pass) bool {
	return slices.ContainsFunc(p.Doc.Files, func(f *doc.File) bool {
		// Help text and documentation attributes live in strings.
		return change.HasChanged(f, func(l *doc.Line) bool { return l.Comment != "" || proseLine.Match(l.Text) })
	})
})

var proseLine = rx.New(`(?:[A-Za-z]+,? ){6}|"""`)
