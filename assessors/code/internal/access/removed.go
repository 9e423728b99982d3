package access

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// maxCheck is the most lines that one check takes. A longer removal is of a feature.
const maxCheck = 8

var (
	declares   = rx.New(`^\s*(?:(?:export|async|pub|static) )*(?:import|from|using|use|def|func|fn|fun|function|class|public|private|protected|internal)\b|\brequire\(`)
	neutered   = rx.New(`(?i)\b(?:false (?:&&|and)|true (?:\|\||or)) |(?:&&|and) false\b|(?:\|\||or) true\b`)
	validation = rx.New(`^(?:await |if .*)?[\w.!]*(?i:validat|verify|sanitiz|sanitis)\w*[.(!]`)
	validating = liftingOf(`valid|verif|sanit|check`)
	// imposes matches a check that stands by itself: an annotation, a condition, a filter or a call.
	imposes = rx.New(`^\s*(?:[@\[.]|#\[|(?:if|unless|raise|throw|return .* (?:if|unless)|before_action|permission_classes)\b|(?:await )?[\w.:!]+(?:\(.*\)\??)?(?:[;,]| [\w:].*)?$)`)
	route   = rx.New(`(?i)^\s*\w+\.(?:get|post|put|patch|delete|handle\w*)\(`)
)

// findRemoved reports a check that goes while the code behind it stays. A change
// that adds a check of the same kind anywhere may have moved it.
func findRemoved(p *rule.Pass) {
	var lost []loss
	var removed, added []*doc.Line
	for _, f := range p.Doc.Files {
		if f.Deletions == 0 || f.Status == doc.Deleted || !isGuarded(f) {
			continue
		}
		for _, e := range f.Edits() {
			if removed = appendCode(removed[:0], f, e, doc.Removed); len(removed) == 0 || len(removed) > maxCheck {
				continue
			}
			findCommentedOut(p, f, e, removed[0])
			var seen uint64
			for at, l := range removed {
				// Each guard is judged by the first line that makes its check.
				for on := guardsOn(l, everyGuard&^seen); on != 0; on &= on - 1 {
					n := bits.TrailingZeros64(on)
					seen, added = seen|1<<n, appendCode(added[:0], f, e, doc.Added)
					if isMadeConditional(removed, added) {
						report(p, f, added[0], guards[n].asked, "The "+guards[n].name+" check here always ran, and now runs only under a condition.")
					}
					if isLost(removed, at, added) {
						lost = append(lost, loss{n, f, l})
					}
				}
			}
		}
	}
	reportLosses(p, lost)
}

func isGuarded(f *doc.File) bool { return f.Role == doc.RoleSource && !outline.IsStandIn(f.Path) }

// A loss is a line that made the check of guards[guard].
type loss struct {
	guard int
	file  *doc.File
	line  *doc.Line
}

func reportLosses(p *rule.Pass, lost []loss) {
	var missing uint64
	for _, l := range lost {
		missing |= 1 << l.guard
	}
	for _, f := range p.Doc.Files {
		if missing == 0 || f.Additions == 0 || !isGuarded(f) {
			continue
		}
		for i := 0; i < len(f.Lines) && missing != 0; i++ {
			if l := &f.Lines[i]; l.Op == doc.Added {
				if on := guardsOn(l, missing); on != 0 && !neutered.Match(l.Bare) {
					missing &^= on
				}
			}
		}
	}
	for _, l := range lost {
		if g := &guards[l.guard]; missing&(1<<l.guard) != 0 {
			report(p, l.file, l.line, g.asked, "The "+g.name+" check here is gone, and the code that it guarded still runs.")
		}
	}
}

// appendCode appends the lines of code on one side of an edit.
func appendCode(lines []*doc.Line, f *doc.File, e doc.Edit, side doc.Op) []*doc.Line {
	for i := e.Start; i < e.End; i++ {
		if l := &f.Lines[i]; l.Op == side && !l.Blank() {
			lines = append(lines, l)
		}
	}
	return lines
}

var (
	condition = rx.New(`(?:^\s*| )(?:if|unless)\b`)
	loneCall  = rx.New(`^\s*(?:await )?[\w.:]+!?(?:\(.*\))?\??;?$`)
	// presence asks only whether there is anything to check.
	presence = rx.New(`\b(?:nil|null|None|undefined)\b`)
)

// isMadeConditional reports whether an edit only puts a call that makes the check under a new condition.
func isMadeConditional(removed, added []*doc.Line) bool {
	if len(removed) != 1 || len(added) == 0 || len(added) > 3 || !loneCall.Match(removed[0].Bare) {
		return false
	}
	return condition.Match(added[0].Bare) && !presence.Match(added[0].Bare) &&
		slices.ContainsFunc(added, func(l *doc.Line) bool {
			code, call := strings.TrimSpace(l.Code), strings.TrimSpace(removed[0].Code)
			return strings.HasPrefix(code, call) || strings.HasSuffix(code, ") "+call)
		})
}

// isLost reports whether an edit is only of the check that removed[at] made.
func isLost(removed []*doc.Line, at int, added []*doc.Line) bool {
	var admitted string
	if admission.Match(removed[at].Bare) {
		admitted = outline.Squeeze(removed[at].Code)
	}
	if slices.ContainsFunc(added, func(now *doc.Line) bool {
		return admitted != "" && isCutFrom(outline.Squeeze(now.Code), admitted) || neutered.Match(now.Bare)
	}) {
		return true
	}
	if at > 1 || len(added) > 1 || slices.ContainsFunc(removed, func(old *doc.Line) bool { return declares.Match(old.Bare) || route.Match(old.Bare) }) {
		return false
	}
	return imposes.Match(removed[0].Bare) && (len(added) == 0 || admitsAll.Match(spaced(added[0].Bare))) || len(added) == 1 && skipsProof.Match(added[0].Bare)
}

var (
	// admission is a line that decides who gets in, and does not merely pass a flag along.
	admission  = rx.New(`(?i)^\s*(?:[@\[]|(?:if|unless|return)\b|[\w.]*\.(?:get|post|put|patch|delete|use|with|group|route|handle\w*)\()|\bDepends\(`)
	admitsAll  = rx.New(`\b(?:allow (?:anonymous|any)|permit all|skip|true)\b`)
	skipsProof = rx.New(`\bjwt\.decode\(\w+\)|ParseUnverified|(?:=|return) [tT]rue;?$`)
)

// isCutFrom reports whether short is long with one stretch taken out.
func isCutFrom(short, long string) bool {
	head := 0
	for head < len(short) && head < len(long) && short[head] == long[head] {
		head++
	}
	return len(short) < len(long) && head > 3 && strings.HasSuffix(long, short[head:])
}

// findCommentedOut reports a call that checked input and now stands in a comment.
func findCommentedOut(p *rule.Pass, f *doc.File, e doc.Edit, old *doc.Line) {
	commented := slices.ContainsFunc(f.Lines[e.Start:e.End], func(l doc.Line) bool { return l.Op == doc.Added && l.Comment != "" })
	if !commented || !validation.Match(strings.TrimSpace(old.Bare)) || guardsOn(old, everyGuard) != 0 {
		return
	}
	call := outline.Squeeze(old.Code)
	for i := e.Start; i < e.End; i++ {
		if l := &f.Lines[i]; l.Op == doc.Added && l.Blank() && strings.HasPrefix(outline.Squeeze(l.Comment), call) {
			report(p, f, l, validating, "This check is commented out, and the code after it still runs.")
			return
		}
	}
}
