package boundary

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/change"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// maxCrossings bounds the statements of a text that are listed against one limit.
const maxCrossings = 50

var (
	onlyReads    = rx.New(`\b(?:reads?|reading|quer(?:y|ies|ying)|select\w*|calls?|calling|imports?|importing|uses?|using|reus\w+|see|like|mirror\w*|against|existing|that|which|who|when|about|describ\w+|explain\w*|of contents|rows?|records?|entr(?:y|ies))\b`)
	onlyUses     = rx.New(`\b(?:call|import|read|reuse|use)(?:s|ing)? (?:\S+ ){0,4}\W?$`)
	leadingPlace = rx.New(`^\W*(?:\d+\W+)?(?:in|inside|under|within) \W?$|^\W*$`)
	passiveStart = rx.New(`^\S* ?(?:\w+ ){0,2}(?:(?:will|must|should|to) be|is|are|gets?|needs?(?: to be)?) $|^\S* ?(?:\w+ )?(?:will )?$`)
	planDDL      = rx.New(`\b(?:alter|create|drop) (?:table|index)\b`)

	planVerbs = []verbSense{
		{rx.New(`\b(?:add|adds|adding|added|creat(?:e|es|ing|ed)|introduc(?:e|es|ing|ed)|install(?:s|ing|ed)?|(?:pull|bring)(?:s|ing)? in|adopt(?:s|ing)?|writ(?:e|es|ing)|implement(?:s|ing)?|gains?|gets? an? new|(?:needs?|requires?|use|using) an? new|build(?:ing)? (?:an?|the))\b|追加|導入|新增|添加|引入`), alter, change.Add},
		{rx.New(`\b(?:remov(?:e|es|ing|ed)|delet(?:e|es|ing|ed)|drop(?:s|ping|ped)?|skip(?:s|ping|ped)?|disabl(?:e|es|ing|ed))\b|削除|删除`), alter, change.Remove},
		{rx.New(`\b(?:renam(?:e|es|ing|ed)|mov(?:e|es|ing|ed))\b`), alter, change.Rename},
		{rx.New(`\b(?:chang(?:e|es|ing|ed)|modif(?:y|ies|ying|ied)|edit(?:s|ing|ed)?|updat(?:e|es|ing|ed)|alter(?:s|ing|ed)?|rewrit(?:e|es|ing|ten)|refactor(?:s|ing|ed)?|replac(?:e|es|ing|ed)|extend(?:s|ing|ed)?|patch(?:es|ing|ed)?|touch(?:es|ing|ed)?|adjust(?:s|ing|ed)?|upgrad(?:e|es|ing|ed)|bump(?:s|ing|ed)?|rais(?:e|es|ing|ed)|lower(?:s|ing|ed)?|increas(?:e|es|ing|ed)|reduc(?:e|es|ing|ed)|cut|split|widen|migrat(?:e|es|ing|ed)|rework(?:s|ing|ed)?|redesign)\b|変更|修正|修改|更改`), alter, change.Edit},
	}
)

// checkProse finds where a text does the forbidden thing. It vouches for the
// text only when the text itself rules the thing out or only uses the place,
// or for a literal phrase.
func (t target) checkProse(p *rule.Pass, c clause) outcome {
	var r outcome
	pl, denied := plans.Of(p), false
	mentions := t.mentions(p)
	done, qualified, repeats := t.deeds(p, mentions), t.qualifier(indexes.Of(p)), repeater(indexes.Of(p), c.exception)
	for i := 0; i < len(mentions) && len(r.Crossed) < maxCrossings && !p.Cancelled(); i++ {
		s, spans := pl.read(mentions[i].statement), mentions[i].offsets
		switch is := s.sense; {
		case is.quotesLimit:
			denied = denied || len(spans) > 0
		case len(spans) == 0:
			if !is.denied && len(r.Bearing) < maxBearing {
				r.add(pl.site(s, false))
			}
		case t.mode == mention, !is.aside && !is.denied && repeats(s):
			r.add(pl.site(s, true))
		case is.denied:
			denied = true
		case !is.aside && done(i):
			r.add(pl.site(s, c.exception == "" && qualified(s) && t.plainIn(s)))
		case len(t.places) > 0 && !is.aside && onlyUses.Match(s.text[:spans[0]]):
			denied = true
		case t.kind == nil && len(t.places) == 0 && len(r.Bearing) < maxBearing:
			r.add(pl.site(s, false))
		}
	}
	if literal := t.mode == mention && len(t.symbols) > 0; !denied && !literal {
		r.Open, r.Note = true, "the text neither plainly does this nor rules it out"
	}
	return r
}

var withdraws = rx.New(`\b(?:remov|delet|drop|renam)\w* (?:the |an? )?(?:\S+ ){0,2}(?:endpoint|route|method|function)`)

// plainIn reports whether a statement leaves no doubt about a verb that is a matter of degree.
func (t target) plainIn(s *statement) bool {
	if t.mode == breaking {
		return t.kind == apiKind && withdraws.Match(s.text)
	}
	return t.mode != rework || strings.Contains(s.text, t.verb)
}

// repeater returns a test for a sentence that does the thing under the very condition that forbids it.
func repeater(x *index, exception string) func(*statement) bool {
	condition, isCondition := strings.CutPrefix(strings.ToLower(exception), "without ")
	want := rootsOf(condition)
	return func(s *statement) bool {
		if !isCondition {
			return false
		}
		_, after, found := strings.Cut(s.sentence.Lower[:min(len(s.sentence.Lower), maxLine)], " without ")
		return found && hasAll(x.rootsOf(after), want)
	}
}

// qualifier returns a test for a sentence that names the instance of a kind that the target is narrowed to.
func (t target) qualifier(x *index) func(*statement) bool {
	return func(s *statement) bool {
		if t.kind == nil {
			return true
		}
		text := s.sentence.Text[:min(len(s.sentence.Text), maxLine)]
		named := len(t.roots) == 0 || hasAll(x.rootsOf(text), t.roots) && lineRoots(text, t.roots) != nil
		return named && (t.kind.plainly == nil || t.kind.plainly(s.text))
	}
}

// A deed is all that [target.doneIn] reads of a target that has a kind and is not about behaviour.
type deed struct {
	kind   *kind
	mode   mode
	ops    change.Op
	placed bool
}

type answer struct{ known, yes bool }

// deeds returns [target.doneIn] for a mention, by its number. Limits on one kind share the answers.
func (t target) deeds(p *rule.Pass, mentions []mentionOf) func(int) bool {
	done := func(i int) bool { return t.doneIn(mentions[i].statement, mentions[i].offsets) }
	if t.kind == nil || t.mode == behave {
		return done
	}
	answers := cached(&indexes.Of(p).deeds, deed{t.kind, t.mode, t.ops, len(t.places) > 0}, func() []answer { return make([]answer, len(mentions)) })
	return func(i int) bool {
		if !answers[i].known {
			answers[i] = answer{true, done(i)}
		}
		return answers[i].yes
	}
}

// doneIn reports whether a statement does the forbidden thing to what it names at one of the offsets.
func (t target) doneIn(s *statement, offsets []int) bool {
	switch {
	case t.kind == schemaKind && planDDL.Match(s.text), t.kind == dependencyKind && installs(s.text):
		return true
	case s.sentence.Scope == doc.ScopeCode:
		return t.mode == use
	case t.mode == behave:
		// The verb comes before its object: "email customers", not "customers email us".
		inOrder := len(t.roots) > 1
		if inOrder {
			have := rootsOf(s.text)
			inOrder = slices.Index(have, t.roots[0]) < slices.Index(have, t.roots[len(t.roots)-1])
		}
		return s.sentence.Scope != doc.ScopeHeading && (inOrder || t.holder != "" && t.actsOn(s, offsets[0]))
	case t.mode == use:
		return slices.ContainsFunc(offsets, func(at int) bool { return adopts.Match(s.text[:at]) })
	}
	return slices.ContainsFunc(offsets, func(at int) bool { return t.endsPhrase(s.text[at:]) && t.actsOn(s, at) })
}

// checkOnlyInProse finds planned edits to files outside the allowed places.
func (c clause) checkOnlyInProse(p *rule.Pass) outcome {
	r := outcome{Open: true, Note: "a text may not name every file that it would change"}
	located := !slices.ContainsFunc(c.allowed, func(t target) bool { return !t.locates() })
	admits := c.admission(p)
	for _, edit := range plannedEdits.Of(p) {
		if len(r.Crossed)+len(r.Bearing) >= maxCrossings {
			break
		}
		if !admits(edit.file) {
			r.add(plans.Of(p).site(edit.statement, located && strings.Contains(edit.file.Path, "/")))
		}
	}
	return r
}

// plannedEdits lists the files that a text says it will change.
var plannedEdits = rule.NewMemo(func(p *rule.Pass) []namedPath {
	anyEdit := target{ops: change.Any, places: []change.Place{{}}}
	return slices.DeleteFunc(slices.Clone(namedPaths.Of(p)), func(n namedPath) bool {
		return !change.IsFile(n.file.Path) || plans.Of(p).read(n.statement).sense.denied || n.sense.aside || !anyEdit.actsOn(n.statement, n.offset)
	})
})
