package stub

import (
	"slices"
	"strings"
	"sync"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

func admittedRule() rule.Rule {
	return rule.Rule{
		ID: "stub-admitted-fake", Family: rule.Stub, Severity: rule.High,
		Title:  "Code that says it is not the real thing",
		Reason: "The author's own comment says that this code only imitates what was asked for.",
		Remedy: "Write the real implementation, or say plainly that this part is not done.",
		Roles:  []doc.Role{doc.RoleSource, doc.RoleMigration},
		File:   findAdmissions,
		Fires: []rule.Example{
			{Text: "+++ b/pay.js\n+  // In a real implementation, this would call the gateway.\n+  return { id: 'tx_1' };"},
			{Text: "+++ b/quote.py\n+    # Hard-coded so that the tests pass\n+    return 845"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/examples/pay.js\n+  // In a real application, read this from the database.\n+  return 1;"},
			{Text: "+++ b/pool.go\n+\t// In production this runs behind a proxy.\n+\treturn remote(r)"},
		},
	}
}

var (
	admission = rx.New(`\bin (a|an|the) (real|actual|full|complete|proper|production|real-world)(-\w+)? (\w+ )?(implementation|app|application|system|version|scenario|service|environment)\b.{0,30}\b(would|'d|should|will|use|call|fetch|query)\b|` +
		`\b(a|the) (real|actual|proper|full|production) (implementation|version|code|system) (would|will go|goes)|\bin (production|reality|real life),? (this|we|you|it)( would|'d)|` +
		`\b(hard-?cod\w+|fak\w+|stub\w+|special-?cas\w+)\b.{0,50}\b(tests?|ci|build) (to |will |can )?(pass|go green|stays? green)|\b(hard-?cod\w+|fak\w+|stub\w+)\b.{0,40}\b(satisfy|pass|match) (the )?(\w+ )?tests?\b|` +
		`\b(return\w*|use|using) (some |a )?(mock|fake|dummy|sample|hard-?coded|canned|placeholder|static) (\w+ )?(data|response|results?|values?)\b.{0,20}\b(for now|until)|` +
		`\b(values?|answers?|results?|inputs?) (that |which )?((are |is )?(used|expected) (by|in) the (\w+ )?tests?|the tests? expects?)\b|\b(real|actual) (\w+ ){1,2}(will be|to be) (added|implemented)|\breplace (this )?with (a |an |the )?(real|actual) |実際の(実装|アプリ\S{0,6}|システム)では|(实际|真实)(的)?(实现|项目|应用|场景)中`)
	// makeshift is an admission only above a made-up result.
	makeshift = rx.New(`\bfor now\b.{0,30}\b(return|assume|pretend|always|just|hard-?cod|mock|fake|skip)|\b(return|assume|pretend|always|hard-?cod|mock|fake|skip).{0,50}\b(for now|for the moment|temporarily|until .{1,40} (is|are) (ready|set up|available|implemented|in place))\b|` +
		`^(simulat(e|ed|ing)|pretend|mock(ed)?|fake|dummy|placeholder|stub(bed)?|hard-?coded|canned|temporary (\w+ )?(response|data|result|value))\b|\b(todo|fixme)\b.{0,30}\b(real|actual|actually)\b|仮実装|仮の|ダミー|とりあえず|暂时返回|模拟|假数据|写死`)
	madeUpResult = rx.New(`(?i)^(return )?(ok\()?(true|[\d.]+|new [\w<>]+ ?\{.*|(vec!\[|listof\(|list\.of\().*|.*\b(success|ok|approved|paid|valid)\b.*|\[ ?\{.*|\[|\{.*)\)?(, nil)?;?$|\b(sleep|settimeout|random|delay)\b`)
)

var admissions = rx.NewSet(admission, makeshift)

// admitting holds parts of words, of which every English match of the admissions has one.
var admitting = sync.OnceValue(func() *rx.Strainer {
	return rx.NewStrainer([]string{
		"real", "actual", "full", "complete", "proper", "production", "test", "now", "moment", "until", "temporar",
		"hardcod", "hard-cod", "fak", "stub", "special", "simulat", "pretend", "mock", "dummy", "placeholder", "canned",
	})
})

func mayAdmit(comment string) bool { return admitting().In(comment) != 0 || !rx.IsASCII(comment) }

func findAdmissions(p *rule.Pass, f *doc.File) {
	removed := removedComments{file: f}
	for i := 0; f.Additions > 0 && i < len(f.Lines); i++ {
		if f.Lines[i].Op != doc.Added || f.Lines[i].Comment == "" {
			continue
		}
		first := i
		i = paragraphEnd(f, first)
		if !slices.ContainsFunc(f.Lines[first:i+1], func(l doc.Line) bool { return mayAdmit(l.Comment) }) {
			continue
		}
		said := unwrapped(f.Lines[first : i+1])
		if !rx.IsASCII(said) { // the screen folds no other case
			said = plainly(said)
		}
		may := admissions.Candidates(said)
		admits, madeUp := may&1 != 0, may&2 != 0 && isMadeUp(f, i)
		if !admits && !madeUp {
			continue
		}
		// The paragraph starts at its first line that is not only moved.
		for first <= i && removed.has(f.Lines[first].Comment) {
			first++
		}
		if first > i {
			continue
		}
		if said = plainly(unwrapped(f.Lines[first : i+1])); (admits && admission.Match(said) || madeUp && makeshift.Match(said)) && !outline.IsStandIn(f.Path) {
			p.Report(rule.Hit{File: f, Line: &f.Lines[first], Severity: unlessAsked(p, rule.High), Message: "The comment says that this code stands in for the real thing."})
		}
	}
}

// paragraphEnd returns the last line of the added comment that starts on line i.
func paragraphEnd(f *doc.File, i int) int {
	for ; f.Lines[i].Blank() && i+1 < len(f.Lines); i++ {
		if next := &f.Lines[i+1]; next.Op != doc.Added || next.Comment == "" || !next.Blank() {
			break
		}
	}
	return i
}

func unwrapped(paragraph []doc.Line) string {
	parts := make([]string, 0, 32)
	for i := range paragraph {
		parts = append(parts, paragraph[i].Comment)
	}
	return strings.Join(parts, " ")
}

func plainly(comment string) string { return strings.ReplaceAll(strings.ToLower(comment), "’", "'") }

// isMadeUp reports whether the code on or after line i invents its result.
func isMadeUp(f *doc.File, i int) bool {
	if f.Lines[i].Blank() {
		i = f.Next(i)
	}
	if i < 0 || f.Lines[i].Op != doc.Added {
		return false
	}
	code := strings.TrimSpace(f.Lines[i].Code)
	implicit := f.Lang == doc.Rust || f.Lang == doc.Ruby
	returns := len(code) >= len("return") && strings.EqualFold(code[:len("return")], "return")
	return (implicit && !strings.Contains(code, "=") || returns || strings.HasPrefix(code, "await")) && madeUpResult.Match(code)
}

// removedComments holds the comments that a file loses, from when it is first asked.
type removedComments struct {
	file *doc.File
	set  map[string]bool
}

func (r *removedComments) has(comment string) bool {
	if r.set == nil {
		r.set = map[string]bool{}
		for i := range r.file.Lines {
			if l := &r.file.Lines[i]; l.Op == doc.Removed && l.Comment != "" {
				r.set[l.Comment] = true
			}
		}
	}
	return r.set[comment]
}

func todoRule() rule.Rule {
	return rule.Rule{
		ID: "stub-todo", Family: rule.Stub, Severity: rule.Low,
		Title:  "Work noted for later",
		Reason: "A new TODO marks something that the change leaves undone.",
		Remedy: "Check that the task does not depend on it.",
		File:   findTodos,
		Fires: []rule.Example{
			{Text: "+++ b/list.go\n+\t// TODO: page through long lists\n+\treturn fetch(1)"},
			{Text: "+++ b/run.sh\n+retry 3 # FIXME back off"},
		},
		Quiet: []rule.Example{
			{Text: "+++ b/board.ts\n+const columns = [\"TODO\", \"DONE\"];"},
			{Text: "+++ b/board.ts\n+// Cards start in the TODO column."},
		},
	}
}

var todo = rx.New(`^(TODO|FIXME|XXX|HACK)\b|\b(TODO|FIXME)[:(]|^(todo|fixme|Todo):`)

func findTodos(p *rule.Pass, f *doc.File) {
	removed := removedComments{file: f}
	for i := range f.Lines {
		if l := &f.Lines[i]; l.Op == doc.Added && l.Comment != "" && todo.Match(l.Comment) && !removed.has(l.Comment) {
			p.Report(rule.Hit{File: f, Line: l, Message: "A new comment leaves work for later."})
		}
	}
}
