package injection

import (
	"slices"

	"github.com/edagent/ed-agent/assessors/code/internal/outline"
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/rule"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// maxName bounds an expression that is quoted in a message.
const maxName = 60

// A sink is a kind of call that interprets its argument.
type sink struct {
	calls []call
	// safeForm matches the harmless way to do the same job.
	safeForm *outline.Trait
	// exposed reports whether a value not traced to outside plausibly comes from there.
	exposed func(s *outline.Stmt, expr string, from origin) bool
	// effect completes a sentence that starts with the value.
	effect string
}

var shell = sink{
	effect:   "is run as part of a shell command.",
	safeForm: outline.MatchingCode(`subprocess\.\w+\(\[|execFile|shlex\.quote|[sS]hellescape|Shellwords`),
	exposed: func(s *outline.Stmt, expr string, from origin) bool {
		// A function that is handed a whole command is a runner, and its callers are judged.
		function := s.Function()
		if from == parameter {
			return !wholeCommand.Match(expr) || function != nil && wordIn(function.Bare, expr) < 0
		}
		return function == nil && userFacing.Match(expr)
	},
	calls: []call{
		{lang: doc.Python, opening: rx.New(`\b(?:os\.(?:system|popen)|subprocess\.get(?:status)?output|create_subprocess_shell)\(`)},
		{lang: doc.Python, opening: rx.New(`\b(?:run|call|Popen|check_output|check_call)\(`), with: rx.New(`shell ?= ?True`), everyday: true},
		{lang: doc.JavaScript, opening: rx.New(`(?:^|[^.\w]|\b(?:child_process|childProcess|cp|shell|shelljs)\.|\)\.)exec(?:Sync|Async|Promise)?\(`)},
		{lang: doc.JavaScript, opening: rx.New(`\bspawn(?:Sync)?\(`), with: rx.New(`shell: true`)},
		{lang: doc.Ruby, opening: rx.New(`(?:^|[^.\w]|Kernel\.)(?:system|exec|spawn)[( ]|\b(?:IO\.popen|Open3\.\w+)\(`), with: rx.New(`#\{|" ?\+`)},
		{lang: doc.Ruby, opening: rx.New(`(?:\x60|%x[({])[^\x60]*?#\{([^}]*)\}`)},
		{lang: doc.PHP, opening: rx.New(`(?:^|[^>\w])(?:system|exec|shell_exec|passthru)\(`)},
		{lang: doc.CSharp, opening: rx.New(`"(?:cmd(?:\.exe)?|(?:/bin/)?(?:ba)?sh|powershell(?:\.exe)?)", *(?:Arguments = )?`)},
		{opening: rx.New(`getRuntime\(\)\.exec\(`), unless: rx.New(`new String\[|arrayOf`)},
		{opening: rx.New(`["'](?:/bin/)?(?:(?:ba|z)?sh|cmd(?:\.exe)?)["'](?:, *|\) ?\.args?\(&?\[?)["'](?:-c|/[cC])["'](?:, *|\) ?\.arg\()&?`)},
	},
}

var (
	wholeCommand = rx.New(`^(?i:\w*(?:cmd|command|script)\w*)$`)
	userFacing   = rx.New(`(?i)comment|message|\bbio\b|user|review|\bpost\b|query|search|input|upload|payload|formula`)
)

var evaluation = sink{
	effect:   "is run as code.",
	safeForm: outline.MatchingCode(`literal_eval|JSON\.parse|json\.loads`),
	exposed: func(s *outline.Stmt, expr string, from origin) bool {
		return from == parameter && !codeByDesign.Match(s.Bare) || userFacing.Match(expr)
	},
	calls: []call{
		{lang: doc.Python, opening: rx.New(`(?:^|[^.\w])(?:eval|exec)\(`)},
		{lang: doc.Python, opening: rx.New(`\brender_template_string\(`), onlyOutside: true},
		{lang: doc.JavaScript, opening: rx.New(`(?:^|[^.\w$]|window\.)eval\(|\bnew Function\((?:["']\w+["'], )*|\bvm\.runIn\w+\(`)},
		{lang: doc.Ruby, opening: rx.New(`(?:^|[^.\w]|Kernel\.)eval[( ]`)},
		{lang: doc.Ruby, opening: rx.New(`\b(?:(?:instance|class)_eval|send|ERB\.new)\(`), onlyOutside: true},
		{lang: doc.PHP, opening: rx.New(`\beval\(`)},
		{lang: doc.Shell, opening: rx.New(`^eval .*\$\{?(QUERY_STRING|REPLY|(?i:\w*input\w*))`)},
		{lang: doc.Shell, opening: rx.New(`^eval "[^$]*\$\{?(\w+)`), onlyOutside: true},
		{opening: rx.New(`\b(?:\w*[eE]ngine\.eval|parseExpression|CSharpScript\.\w+|GroovyShell\(\)\.evaluate)\(`)},
	},
}

// codeByDesign marks evaluation with its own namespaces, as in code generators.
var codeByDesign = rx.New(`compile\(|glob|namespace|locals|binding|_dict\b|\bvars\b`)

var loading = sink{
	effect:   "is loaded in a format that can run code.",
	safeForm: outline.MatchingCode(`safe_load|SafeLoader|json\.loads?\(|JSON\.parse`),
	exposed:  func(_ *outline.Stmt, expr string, _ origin) bool { return received.Match(expr) },
	calls: []call{
		{lang: doc.Python, opening: rx.New(`\b(?:c?[pP]ickle|dill|marshal|jsonpickle)\.(?:loads?|decode)\(|\byaml\.(?:unsafe_)?load(?:_all)?\(`), unless: rx.New(`SafeLoader|BaseLoader|\.dumps\(`)},
		{lang: doc.Ruby, opening: rx.New(`\b(?:Marshal\.load|YAML\.unsafe_load)[( ]`), unless: rx.New(`Marshal\.dump`)},
		{lang: doc.Ruby, opening: rx.New(`\bYAML\.load[( ]`), onlyOutside: true},
		{opening: rx.New(`\b(?:ObjectInputStream|XMLDecoder|unserialize)\(|(?:BinaryFormatter\(\)|[fF]ormatter)\.Deserialize\(`)},
	},
}

var received = rx.New(`(?i)upload|cookie|payload|socket|\bbody\b|resp\w*\.content`)

var markup = sink{
	effect:   "is written into HTML without escaping.",
	safeForm: outline.MatchingCode(`textContent|innerText|\.text\(|(?i:sanitiz|escape)`),
	exposed:  func(_ *outline.Stmt, expr string, _ origin) bool { return userFacing.Match(expr) },
	calls: []call{
		{lang: doc.JavaScript, opening: rx.New(`\.(?:inner|outer)HTML \+?= |\b__html: |\b(?:document\.write(?:ln)?|\)\.html|bypassSecurityTrustHtml)\(|\.insertAdjacentHTML\([^,]*,`)},
		{lang: doc.Ruby, opening: rx.New(`("[^"]*"|[@\w.:\[\]]+)\.html_safe\b`)},
		{opening: rx.New(`\b(?:mark_safe|Markup|template\.HTML|Html\.Raw|HtmlString|MarkupString)\(`)},
		{opening: rx.New(`\b(?:res\.(?:send|write|end)|HttpResponse|HTMLResponse|make_response|Content|getWriter\(\)\.\w+|out\.print\w*|w\.Write)\(|\bFprint\w*\(w, |^return `), with: rx.New(`["'\x60][^"'\x60]*<(?:h\d|p|div|b|li|span|a|html|body|td|script)[ >]`), onlyOutside: true, everyday: true},
	},
}

var filePath = sink{
	effect:   "chooses a file, and can climb out of its folder with \"..\".",
	safeForm: outline.MatchingCode(`(?i)basename|secure_filename|filepath\.Base`),
	exposed:  func(*outline.Stmt, string, origin) bool { return false },
	calls: []call{{
		opening: rx.New(`(?:\b(?:sendFile|send_file|FileResponse|PhysicalFile|readFile(?:Sync)?|createReadStream|os\.(?:ReadFile|Open)|File\.(?:read|ReadAll\w+))|res\.download|(?:^|[ (])open)\(|ServeFile\(w, r, `),
		unless:  rx.New(`(?i:basename|secure_filename|\.Base\(|GetFileName)|\broot\b|\.(?:files?|FILES)\b|tempfile|input\(`), with: rx.New(`\+|[jJ]oin\(|Combine\(|\{`), onlyOutside: true,
	}},
}

var sinkCalls = outline.NewScreen(signsOf(&shell, &evaluation, &loading, &markup, &filePath)...)

// signsOf returns a pattern for each call of the sinks, which a statement that makes the call matches.
func signsOf(sinks ...*sink) (signs []*rx.Pattern) {
	for _, k := range sinks {
		for _, c := range k.calls {
			signs = append(signs, c.sign())
		}
	}
	return signs
}

func (k *sink) find(p *rule.Pass, s *outline.Stmt) {
	for i := range k.calls {
		c := &k.calls[i]
		expr, ok := c.valueIn(s)
		if !ok || s.Name() != "" {
			continue
		}
		from := tracers.Of(p).trace(s, expr, 0)
		if parts := partsOf(expr, bareOf(s, expr), s.File.Lang); len(parts) > 0 && from != safe {
			worst, _ := tracers.Of(p).worstOf(s, parts, 1)
			expr = worst.expr
		}
		if from == safe || c.onlyOutside && from != outside {
			continue
		}
		severity := rule.Medium
		wasThere := slices.ContainsFunc(outline.Of(p).Replaced(s), func(old *outline.Stmt) bool { return c.isIn(p, old) && !k.safeForm.Of(old) })
		if from == outside || !wasThere && (!isTooling(s.File) && k.exposed(s, expr, from) || k.replacesSafeForm(p, s)) {
			severity = rule.High
		}
		outline.Report(p, s, severity, rule.Clip(expr, maxName)+" "+k.effect)
		return
	}
}

func (k *sink) replacesSafeForm(p *rule.Pass, s *outline.Stmt) bool {
	return !k.safeForm.Of(s) && replaces(outline.Of(p), s, k.safeForm)
}
