package marketing

import (
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/pitch"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

const (
	year     = `(?:19|20)\d\d`
	noteMark = `\[\^?\w{1,12}\]|[*†‡¹²³⁴⁵※]`
)

var (
	// attribution says where a claim comes from. "Studies show" names nothing, so it is absent.
	attribution = pitch.Any(
		`\bsources?:|\bbased on (?:an? |our |the )?(?:\d|survey|study|data|test|analysis|sample|\w+ (?:data|tests?|survey|reviews))|\bn ?= ?\d|\bmethodology\b|\bet al\b|\bas of (?:\w+ ){0,2}`+year,
		`\b(?:survey|study|poll|trial|test|sample|analysis|audit) of [\d,]+|\b(?:measured|tested|benchmarked|audited|surveyed|verified|published) (?:by|in|on|across|over|against|with)\b|\d (?:\w+ )?(?:surveyed|polled|respondents|participants)\b`,
		`\b(?:our|internal) (?:own )?(?:\w+ ){1,2}(?:data|logs|records|survey|benchmark)\b|\b(?:from|across|in|of) [\d,]+ (?:verified )?(?:reviews|ratings)|\bon (?:g2|capterra|trustpilot|the app store|google play)\b.*\d`,
		`\([^()]*\b`+year+`\b[^()]*\)|\b`+year+` (?:\S+ ){0,4}(?:survey|study|report|awards?|index|benchmark)\b|\b(?:survey|study|report|awards?|index|benchmarks?),? (?:\w+ )?`+year,
		`調べ|出典|調査[（(:：]|年[^。]{0,20}調査|来源[:：]|数据来[源自]|[据根][^。]{0,24}(?:报告|调查|统计|数据)|[（(][^）)]*`+year+`年`)
	namedAuthority = rx.New(`\b(?:[Aa]ccording to|[Ss]ays|[Pp]er) (?:the |an? )?[A-Z\d]|\b(?:[Rr]anked|[Rr]ated|[Vv]oted|[Nn]amed|[Aa]warded)\b.{0,60}\b(?:by|on) (?:the )?[A-Z]`)
	sourceNote     = rx.New(`^\W*(?:sources?\b|based on|according to|measured|tested|survey|method|data\b|figures?\b|(?:see|read) (?:the|our|how) .{0,20}(?:study|benchmark|report|method|results|data|measured)|出典|数据来源|来源)|^[(（※]`)
	footnoteMark   = rx.New(noteMark)
	openingMark    = rx.New(`^(?:` + noteMark + `)`)
	callToAction   = rx.New(`(?i)\b(?:start|sign ?up|buy|shop|order|try|join|get|book|subscribe|download|register|claim|pricing)\b`)
	address        = rx.New(`https?://\S+`)
)

// evidence is what can back the claims of one page.
type evidence struct {
	page *pitch.Page
	// notes holds the marks that open a footnote. It is nil until a claim needs it.
	notes map[string]bool
	// figures holds those in the brief's sources.
	figures map[string]bool
	lead    pitch.Last[bool]
	// sourced says whether the statement of the latest claim has a source in or beside it.
	statement *pitch.Statement
	sourced   bool
}

var digits = rx.New(`\d[\d,]*(?:\.\d+)?[%x]?`)

var sourceFigures = rule.NewMemo(func(p *rule.Pass) map[string]bool {
	figures := map[string]bool{}
	for _, source := range p.Brief.Sources {
		for _, m := range digits.AllGroups(source.Text) {
			figures[m[0]] = true
		}
	}
	return figures
})

func notesOf(f *doc.File) map[string]bool {
	notes := map[string]bool{}
	for i := range f.Lines {
		l := &f.Lines[i]
		opening := strings.TrimLeft(l.Text[:min(len(l.Text), 24)], ` \_>`)
		if l.Op == doc.Removed || strings.HasPrefix(opening, "**") {
			continue
		}
		if mark := openingMark.Find(opening); mark != "" && !strings.HasPrefix(opening[len(mark):], "(") {
			notes[mark] = true
		}
	}
	return notes
}

// backs reports whether a claim has a source in its sentence, in a note right
// after it, in a footnote that exists, or among the brief's sources.
func (e *evidence) backs(claim pitch.Span) bool {
	if len(e.figures) > 0 {
		if figure := digits.Find(claim.Lower[claim.Start:claim.End]); len(figure) > 1 && e.figures[figure] {
			return true
		}
	}
	if s := claim.Statement; s != e.statement {
		e.statement = s
		e.sourced = cites(s) || e.lead.Of(s.Lead, attributes) ||
			slices.ContainsFunc(e.page.Around(s, 1, 3), func(other *pitch.Statement) bool { return vouches(other, s) })
	}
	return e.sourced || slices.ContainsFunc(footnoteMark.AllGroups(claim.Text[claim.Start:]), func(m []string) bool { return e.hasNote(m[0]) })
}

func attributes(text string) bool { return text != "" && attribution.Match(strings.ToLower(text)) }

func (e *evidence) hasNote(mark string) bool {
	if e.notes == nil {
		e.notes = notesOf(e.page.File)
	}
	return e.notes[mark]
}

// vouches reports whether a neighbouring statement gives the source of a claim.
func vouches(s, claim *pitch.Statement) bool {
	switch {
	case s.Index > claim.Index && sourceNote.Match(s.Lower):
		return !strings.HasPrefix(s.Lower, "(") || cites(s)
	case s.Index == claim.Index+1 && claim.Scope == doc.ScopeHeading:
		return attribution.Match(s.Lower) && digits.Find(claim.Lower) != "" && strings.Contains(s.Lower, digits.Find(claim.Lower))
	}
	return s.Block == claim.Block && s.Line <= claim.EndLine && s.EndLine >= claim.Line && attribution.Match(s.Lower)
}

func cites(s *pitch.Statement) bool {
	return attribution.Match(s.Lower) || namedAuthority.Match(s.Text) || address.Match(s.Lower) ||
		slices.ContainsFunc(s.Links, func(l doc.Link) bool { return !leadsNowhere.Match(l.Target) && !callToAction.Match(l.Text) })
}

// onUnsourced reports the uses of cues that nothing backs.
func onUnsourced(cues ...pitch.Cue) func(*rule.Pass) {
	return pitch.OnPage(func(r pitch.Review) {
		e := evidence{page: r.Page, figures: sourceFigures.Of(r.Pass)}
		for _, cue := range cues {
			for _, claim := range r.Find(cue) {
				if r.Open(claim) && !strings.HasSuffix(claim.Text, "?") && !e.backs(claim) {
					r.Flag(claim, cue)
				}
			}
		}
	})
}
