package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/prose"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/assessors/trust"
)

// A Judge holds every version in a loop to the same brief and rules. Its brief
// should name the mission, or a revision could change the rules by changing subject.
type Judge struct {
	Brief rule.Brief
	// Extra holds the project's and the learned rules.
	Extra []rule.Rule
}

// A Part is one source of a version's severity.
type Part struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
}

// One stopping finding, or two medium ones, miss the default target.
var findingPoints = map[rule.Severity]int{rule.Critical: 40, rule.High: 20, rule.Medium: 5, rule.Low: 2}

const (
	ceremonyPoints = 10
	// scorePerPoint is the blind score, below the pass mark, that costs one point.
	scorePerPoint = 3
)

func (j Judge) judge(name, text string) (Round, error) {
	d, err := doc.Parse([]byte(text), doc.Options{Name: name})
	if err != nil {
		return Round{Text: text}, err
	}
	review := assessors.Check(d, j.Brief, assessors.Options{Extra: j.Extra})
	var redTeam, grounding, learned, blind, substance int
	for _, f := range review.Findings {
		switch f.Family {
		case rule.FalseClaim:
			grounding += findingPoints[f.Severity]
		case rule.Learned:
			learned += findingPoints[f.Severity]
		default:
			redTeam += findingPoints[f.Severity]
		}
	}
	if d.Kind == doc.Prose && prose.HasProse(review.Pass) {
		blind = (max(prose.PassMark-prose.Quality(review.Pass, review.Findings).Score, 0) + scorePerPoint - 1) / scorePerPoint
	}
	if weight, _ := trust.Weigh(d, review.Findings); weight == trust.Ceremony {
		substance = ceremonyPoints
	}
	parts := []Part{{"red team", redTeam}, {"grounding", grounding}, {"blind score", blind}, {"substance", substance}, {"learned rules", learned}}
	return Round{
		Text: text, Findings: review.Findings, Severity: redTeam + grounding + blind + substance + learned,
		Parts: slices.DeleteFunc(parts, func(p Part) bool { return p.Points == 0 }), Coverage: new(review.Coverage),
	}, nil
}

func describeParts(parts []Part) string {
	if len(parts) == 0 {
		return "Nothing was found."
	}
	texts := make([]string, len(parts))
	for i, p := range parts {
		texts[i] = fmt.Sprintf("%s %d", p.Name, p.Points)
	}
	return "Severity comes from " + strings.Join(texts, ", ") + "."
}
