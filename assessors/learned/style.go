package learned

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// A habit is a feature of prose that people name and that can be seen.
type habit struct {
	name        string
	named, seen *rx.Pattern
}

var habits = []habit{
	{"exclamation marks", rx.New(`(?i)exclamation|感嘆符|ビックリマーク|びっくりマーク|感叹号|驚嘆號|感嘆號`), rx.New(`！|[^\s<]!+(?:[\s"')?]|$)`)},
	{"emoji", rx.New(`(?i)emoji|絵文字|表情符[号號]`), rx.New(`[\x{1F1E6}-\x{1F1FF}\x{1F300}-\x{1FAFF}\x{2600}-\x{2604}\x{26A0}\x{26A1}\x{2705}\x{2728}\x{274C}\x{2753}\x{2757}\x{2764}\x{2B50}\x{FE0F}]`)},
	{"em dashes", rx.New(`(?i)\b(?:em|long)[ -]?dash|破折[号號]|全角ダッシュ`), rx.New(`[—―]`)},
	{"semicolons", rx.New(`(?i)semi-?colon|セミコロン|分[号號]`), rx.New(`；|;(?:\s|$)`)},
	{"ellipses", rx.New(`(?i)ellips[ei]s|三点リーダ|省略[号號]`), rx.New(`…|\.\.\.`)},
}

func habitsNamed(text string) []string {
	var names []string
	for _, h := range habits {
		if h.named.Match(text) {
			names = append(names, h.name)
		}
	}
	return names
}

func styleMatcher(term string) (matcher, error) {
	i := slices.IndexFunc(habits, func(h habit) bool { return h.named.Match(term) })
	if i < 0 {
		return matcher{}, fmt.Errorf("the style %q is unknown: use exclamation marks, emoji, em dashes, semicolons or ellipses", term)
	}
	return matcher{
		what: "uses " + habits[i].name, anchors: anchorsOfPattern(habits[i].seen),
		sentence: func(s *doc.Sentence) bool { return s.Authored() && habits[i].seen.Match(s.Own()) },
	}, nil
}

// Dislike returns a rule that informs, and never stops, for a dislike that can
// be checked: a habit such as "exclamation marks", quoted words or named code.
func Dislike(text string) (Spec, bool) {
	text = oneLine(text)
	r := readReason(text)
	for _, c := range r.explicit(r.banned(true)) {
		if c.Trigger != Regulation && c.Trigger != Path {
			c.ID, c.Severity, c.Message = "dislike-"+slug(strings.Join(c.Terms, " ")), rule.Low, "dislike: "+text
			return c, c.Validate() == nil
		}
	}
	return Spec{}, false
}
