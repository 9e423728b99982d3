package injection

import (
	"strings"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

var (
	templateFile = rx.New(`\.(html?|erb|ejs|vue|svelte|jinja2?|j2|njk|twig|hbs|mustache|cshtml|razor)$`)
	// rawOutput captures the value in each template language's way to skip escaping.
	rawOutput = rx.New(`\bv-html="([^"]+)"|\{@html ([^}]+)\}|\{\{ *([\w.\[\]'"()]+) *\| *(?:safe|raw)\b|\{\{\{ *([\w.]+) *\}\}\}|` +
		`<%(?:= *raw[ (]|==|-) *(@?\w+[.\[][^ %]+)\)? *%>|<%= *(\S+)\.html_safe|th:utext="([^"]+)"|@Html\.Raw\(([^)]+)`)
)

// findRawOutput reports a template that prints a value without escaping it.
func findRawOutput(p *rule.Pass, f *doc.File, i int) {
	l := &f.Lines[i]
	if !templateFile.Match(f.Path[max(0, len(f.Path)-len(".mustache")):]) {
		return
	}
	groups := rawOutput.Groups(l.Code)
	if groups == nil || movedFrom(f, i, func(code string) bool { return strings.Contains(code, groups[0]) }) {
		return
	}
	expr := strings.Join(groups[1:], "")
	if escaped.Match(expr) || fixed.Match(expr) {
		return
	}
	severity := rule.Medium
	if (fromOutside.Match(expr) || userFacing.Match(expr)) && !outline.IsStandIn(f.Path) {
		severity = rule.High
	}
	p.Report(rule.Hit{File: f, Line: l, Severity: severity, Message: rule.Clip(expr, maxName) + " " + markup.effect})
}
