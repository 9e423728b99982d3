package rule

import "github.com/edagent/ed-agent/assessors/doc"

// A walk takes one set's rules through one pass.
type walk struct {
	set   *Set
	p     *Pass
	plans map[fileKind]*plan
	// read counts the lines of the files that are done, and lines those of all the files.
	read, lines int
}

// A fileKind is all that decides which rules see a file.
type fileKind struct {
	role doc.Role
	lang doc.Lang
}

// A plan holds the rules that see one kind of file.
type plan struct {
	file             []int
	lines, sentences *matcher
}

func (s *Set) run(p *Pass) {
	w := walk{set: s, p: p, plans: map[fileKind]*plan{}}
	for _, f := range p.Doc.Files {
		w.lines += len(f.Lines)
	}
	for _, f := range p.Doc.Files {
		if !w.reach(0) {
			return
		}
		w.file(f)
		w.read += len(f.Lines)
	}
	var whole []int
	for i := range s.rules {
		if s.rules[i].Document != nil && s.applies(&s.rules[i], p) {
			whole = append(whole, i)
		}
	}
	for n, i := range whole {
		if !p.watch.goOn(s.lane, len(whole)+n, 2*len(whole)) {
			return
		}
		w.enter(i, 0).Document(p)
	}
	p.watch.goOn(s.lane, 1, 1)
}

// reach notes that the walk has come to a line of its file, and reports whether to go on.
// The files count for half of the work, and the rules that see the whole document for the rest.
func (w *walk) reach(line int) bool { return w.p.watch.goOn(w.set.lane, w.read+line, 2*w.lines) }

func (s *Set) applies(r *Rule, p *Pass) bool {
	return r.inMission(p.Brief.Mission) && r.inFamilies(s.families) && s.lane.runs(r)
}

func (w *walk) planFor(f *doc.File) *plan {
	kind := fileKind{f.Role, f.Lang}
	if known := w.plans[kind]; known != nil {
		return known
	}
	s, authored := w.set, f.Role.Authored()
	made := &plan{
		lines: newMatcher(s.rules, s.lines, func(r *Rule) bool { return r.Line != nil && s.applies(r, w.p) && r.sees(f, authored) }),
		sentences: newMatcher(s.rules, s.sentences, func(r *Rule) bool {
			return r.Sentence != nil && f.Lang.IsProse() && s.applies(r, w.p) && r.sees(f, f.Role == doc.RoleDocs)
		}),
	}
	for i := range s.rules {
		if r := &s.rules[i]; r.File != nil && s.applies(r, w.p) && r.sees(f, authored) {
			made.file = append(made.file, i)
		}
	}
	w.plans[kind] = made
	return made
}

// enter makes a rule the running one, on a line or sentence.
func (w *walk) enter(rule, item int) *Rule {
	w.p.rule, w.p.at.rule, w.p.at.item = &w.set.rules[rule], rule, item
	return w.p.rule
}

func (w *walk) file(f *doc.File) {
	plan, p := w.planFor(f), w.p
	for _, r := range plan.file {
		w.enter(r, 0).File(p, f)
	}
	if p.at.stage++; plan.lines != nil && f.Additions > 0 {
		w.addedLines(f, plan.lines)
	}
	if p.at.stage++; plan.sentences != nil {
		w.sentences(f, plan.sentences)
	}
	p.at.stage++
}

func (w *walk) addedLines(f *doc.File, m *matcher) {
	for i := 0; i < len(f.Lines) && !w.p.Cancelled(); i++ {
		if l := &f.Lines[i]; l.Op == doc.Added && l.Text != "" {
			for _, r := range m.rulesFor(l.Text) {
				w.enter(r, i).Line(w.p, f, i)
			}
		}
	}
}

// sentencesPerStep is how often the progress through one long text is noted.
const sentencesPerStep = 256

func (w *walk) sentences(f *doc.File, m *matcher) {
	sentences := f.Sentences()
	for i := 0; i < len(sentences) && !w.p.Cancelled(); i++ {
		if i%sentencesPerStep == 0 {
			w.reach(len(f.Lines) * i / len(sentences))
		}
		if s := &sentences[i]; s.Changed {
			for _, r := range m.rulesFor(s.Text) {
				w.enter(r, i).Sentence(w.p, f, s)
			}
		}
	}
}
